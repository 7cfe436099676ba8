//! Why something could not be done at the table.

use tr::tr;

use crate::fight::FightError;
use crate::roster::Side;
use crate::text::{grouped, quoted};
use crate::wording::display::display;

display!(FightError, |error| match error {
    Self::Play(error) => error.to_string(),
    Self::NotFound(error) => error.sentence(),
    Self::Name(error) => error.to_string(),
    Self::EncounterGone => tr!("That encounter is no longer here."),
    Self::CombatantGone => tr!("That creature is no longer in the encounter."),
    Self::NameTaken(name) =>
        tr!("There is already an encounter called {name}.", name = quoted(name)),
    Self::TooManyEncounters { most } =>
        tr!("A roster can have at most {most} encounters. Delete one first.", most),
    Self::TooManyCombatants { most } =>
        tr!("An encounter or a party can have at most {most} creatures.", most),
    Self::TooManyFights { most } =>
        tr!("A forecast can play at most {most} fights.", most = grouped((*most).into())),
    Self::NotAMonster(name) => tr!("{name} has no stat block to fight with.", name = quoted(name)),
    Self::OtherGame { who, ruleset } => {
        tr!(
            "{who} plays another game, and this encounter is for {ruleset}.",
            who = quoted(who),
            ruleset
        )
    }
    Self::AlreadyThere(who) => tr!("{who} can be in an encounter only once.", who = quoted(who)),
    Self::NobodyOn(Side::Party) => tr!("A forecast needs somebody in the party."),
    Self::NobodyOn(Side::Foe) => tr!("A forecast needs at least one foe."),
    Self::NobodyToFight => tr!("Nobody is in this encounter yet."),
    Self::NobodyToAdd => tr!("Name somebody to add."),
    Self::NobodysTurn => tr!("The one whose turn it was has gone. Go on to the next turn."),
    Self::NoParty => tr!("Nobody is in the party yet."),
    Self::NotStarted(name) =>
        tr!("The fight {name} is not under way. Start it first.", name = quoted(name)),
    Self::AlreadyRunning(name) =>
        tr!("The fight {name} is already under way.", name = quoted(name)),
    Self::CannotAct(who) =>
        tr!("{who} is down or incapacitated, and cannot act.", who = quoted(who)),
    Self::NeedsTarget(action) => tr!("{action} needs a target.", action = quoted(action)),
    Self::NotRecharged(action) => tr!("{action} has not recharged yet.", action = quoted(action)),
    Self::UsedThisTurn(action) => tr!("{action} has been used this turn.", action = quoted(action)),
    Self::IsDead(who) =>
        tr!("{who} is dead, and only a spell that raises the dead can help.", who = quoted(who)),
    Self::NoExperience { ruleset } => tr!("{ruleset} has no experience to share.", ruleset),
    Self::NoLegendaryActions { who, left } => tr!(
        "{who} has only {n} legendary action left this round."
            | "{who} has only {n} legendary actions left this round." % *left,
        who = quoted(who)
    ),
    Self::NoHealthRules { ruleset } =>
        tr!("{ruleset} has no rules for damage, so its fights cannot be forecast.", ruleset),
    Self::NoBudget => tr!(
        "A suggestion needs a character in the party, and a ruleset with budgets of experience."
    ),
    Self::NothingFits => tr!("No monster of that type fits the budget."),
});
