//! `encounter`: preparing an encounter, and running its fight a step at a time.

use std::io;

use clap::{Args, Subcommand};
use serde_json::{Value, json};
use tr::tr;

use super::creatures::Sides;
use super::flags::{Limit, SeedFlag, whole};
use super::{Context, Failure, Output};
use crate::dice::Seed;
use crate::fight::{
    Act, Creature, Event, Fight, FightError, Means, Move, Spoils, Step, TableAction,
    encounter_named,
};
use crate::library::{Error, new_encounter_id, random_seed};
use crate::roster::{Encounter, Hit, PlayAction, Roster, Side, UseRequest};
use crate::rules::usable_named;
use crate::text::{self, joined};
use crate::wording::fight::lines;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// List the roster's encounters
    List,
    /// Show who is in an encounter, and how they stand
    Show { name: String },
    /// Delete an encounter
    Delete { name: String },
    /// Make an encounter
    New {
        name: String,
        /// The game that it is for
        #[arg(long, value_name = "ID")]
        ruleset: String,
        #[command(flatten)]
        sides: Sides,
    },
    /// Add creatures, before the fight or during it
    Add {
        name: String,
        #[command(flatten)]
        sides: Sides,
    },
    /// Take a creature out
    Remove { name: String, target: String },
    /// Give a creature its initiative, so that it is not rolled
    Initiative {
        name: String,
        target: String,
        #[arg(allow_negative_numbers = true, value_parser = whole::<i16>(Limit::SuchAs(15)))]
        total: i16,
    },
    /// Roll initiative, and begin the first turn
    Start {
        name: String,
        #[command(flatten)]
        seed_flag: SeedFlag,
    },
    /// End this turn, and begin the next
    Next {
        name: String,
        #[command(flatten)]
        seed_flag: SeedFlag,
    },
    /// Attack, cast a spell or take an action, and resolve it against its targets
    Act(Acting),
    /// Deal damage to a creature
    Damage {
        name: String,
        target: String,
        #[arg(value_parser = whole::<i64>(Limit::SuchAs(7)))]
        amount: i64,
        /// Its type, for resistances
        #[arg(long = "type", value_name = "TYPE")]
        damage_type: Option<String>,
        #[command(flatten)]
        seed_flag: SeedFlag,
    },
    /// Heal a creature
    Heal {
        name: String,
        target: String,
        #[arg(value_parser = whole::<i64>(Limit::SuchAs(7)))]
        amount: i64,
    },
    /// Put a creature under a condition, or end one
    Condition {
        name: String,
        target: String,
        condition: String,
        #[arg(long)]
        end: bool,
    },
    /// End the fight, share out experience and treasure, and write to each chronicle
    End {
        name: String,
        /// The experience to share [default: that of the defeated foes]
        #[arg(long, value_name = "N", value_parser = whole::<u32>(Limit::SuchAs(200)))]
        xp: Option<u32>,
        /// The gold to share
        #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole::<u32>(Limit::SuchAs(120)))]
        treasure: u32,
    },
}

#[derive(Debug, Args)]
pub struct Acting {
    name: String,
    /// A weapon, a spell, a feature or a monster's action
    action: String,
    /// Whom it is against, or for; may be repeated
    #[arg(long, value_name = "TARGET", num_args = 1..)]
    on: Vec<String>,
    /// Who takes it [default: whoever's turn it is]
    #[arg(long, value_name = "CREATURE")]
    by: Option<String>,
    /// The level of the slot to spend [default: the lowest that is left]
    #[arg(long, value_name = "LEVEL", value_parser = whole::<u32>(Limit::SpellLevel))]
    slot: Option<u32>,
    /// How many attacks to make with a weapon [default: 1]
    #[arg(long, value_name = "N", value_parser = super::flags::up_to(20_u32))]
    attacks: Option<u32>,
    /// A rider for a weapon's first hit, such as Sneak Attack; may be repeated
    #[arg(long, value_name = "NAME")]
    with: Vec<String>,
    /// How to roll it, such as advantage, besides what the rules call for
    #[arg(long)]
    mode: Option<String>,
    /// Spend nothing, and let no rule stand in the way
    #[arg(long)]
    free: bool,
    #[command(flatten)]
    seed_flag: SeedFlag,
}

pub fn run(context: &mut Context, command: &Command) -> Result<(), Failure> {
    let rulesets = context.library.rulesets();
    let (name, roster, events) = match command {
        Command::List => return list(context),
        Command::Show { name } => (name, context.library.read(&context.roster)?, Vec::new()),
        Command::Delete { name } => return delete(context, name),
        Command::New { name, ruleset, sides } => {
            let rules = context.library.ruleset(Some(ruleset))?;
            let (roster, events) = context.library.at_table(&context.roster, |roster| {
                let [party, foes] = sides.joiners(context, roster, &rules)?;
                Ok(TableAction::New {
                    id: new_encounter_id(),
                    name: name.clone(),
                    ruleset: rules.id.clone(),
                    party,
                    foes,
                })
            })?;
            (name, roster, events)
        }
        Command::Add { name, .. }
        | Command::Remove { name, .. }
        | Command::Initiative { name, .. }
        | Command::Start { name, .. }
        | Command::Next { name, .. }
        | Command::Act(Acting { name, .. })
        | Command::Damage { name, .. }
        | Command::Heal { name, .. }
        | Command::Condition { name, .. }
        | Command::End { name, .. } => {
            let (roster, events) = context.library.at_table(&context.roster, |roster| {
                let fight = Fight::of(encounter_named(roster.table(), name)?, roster, &rulesets);
                let step = Step::new(command.as_move(context, roster, &fight)?, command.seed());
                Ok(TableAction::Step(fight.encounter.id, step))
            })?;
            (name, roster, events)
        }
    };
    let fight =
        Fight::of(encounter_named(roster.table(), name).map_err(Error::from)?, &roster, &rulesets);
    print(&mut context.out, &fight, &events)
}

impl Command {
    fn seed(&self) -> Seed {
        match self {
            Self::Start { seed_flag, .. }
            | Self::Next { seed_flag, .. }
            | Self::Damage { seed_flag, .. }
            | Self::Act(Acting { seed_flag, .. }) => seed_flag.seed(),
            _ => random_seed(),
        }
    }

    fn as_move(&self, context: &Context, roster: &Roster, fight: &Fight) -> Result<Move, Error> {
        let id = |typed: &str| fight.named(typed).map(|one| one.id().clone());
        let on = |target: &str, action| Ok::<_, Error>(Move::Play(vec![id(target)?], action));
        Ok(match self {
            Self::Add { sides, .. } => {
                let [party, foes] = sides.joiners(context, roster, &fight.rules)?;
                let sided = |side, all: Vec<_>| all.into_iter().map(move |one| (side, one));
                Move::Join(sided(Side::Party, party).chain(sided(Side::Foe, foes)).collect())
            }
            Self::Remove { target, .. } => Move::Leave(id(target)?),
            Self::Initiative { target, total, .. } => {
                Move::Initiative(id(target)?, Some((*total).into()))
            }
            Self::Act(acting) => Move::Act(acting.as_act(fight)?),
            Self::Damage { target, amount, damage_type, .. } => {
                let parts = vec![(*amount, damage_type.as_deref().unwrap_or_default().into())];
                on(target, PlayAction::Damage(Hit { parts, ..Hit::default() }))?
            }
            Self::Heal { target, amount, .. } => on(target, PlayAction::Heal(*amount))?,
            Self::Condition { target, condition, end, .. } => {
                on(target, PlayAction::Condition(condition.into(), !end))?
            }
            Self::End { xp, treasure, .. } => Move::End(Spoils {
                experience: *xp,
                treasure: *treasure,
                when: jiff::Timestamp::now(),
            }),
            Self::Start { .. } => Move::Start,
            _ => Move::Next,
        })
    }
}

impl Acting {
    fn as_act(&self, fight: &Fight) -> Result<Act, FightError> {
        let actor = match (&self.by, fight.current()) {
            (Some(who), _) => fight.named(who)?,
            (None, Some(current)) => current,
            (None, None) if fight.encounter.is_running() => return Err(FightError::NobodysTurn),
            (None, None) => return Err(FightError::NotStarted(fight.encounter.name.clone())),
        };
        let (sheet, mut means) =
            (actor.sheet(), fight.offer_named(actor.id(), &self.action)?.means);
        let mut riders = Vec::new();
        match &mut means {
            Means::Action(request) if self.slot.is_some() => {
                **request = UseRequest {
                    key: request.key.clone(),
                    slot: self.slot,
                    ..UseRequest::default()
                }
            }
            Means::Action(_) => {}
            Means::Weapon(id) => {
                let all = sheet.riders(Some(&sheet.weapon(id)?));
                for typed in &self.with {
                    let rider = usable_named(&all, typed, None)?;
                    let takes_slot =
                        rider.power.spell().is_some() || rider.action().spends_slot.is_some();
                    riders.push(UseRequest {
                        slot: self.slot.filter(|_| takes_slot),
                        ..UseRequest::of(rider)
                    });
                }
            }
        }
        let targets = self
            .on
            .iter()
            .map(|who| Ok(fight.named(who)?.id().clone()))
            .collect::<Result<_, FightError>>()?;
        let act = Act::new(actor.id().clone(), means, targets);
        Ok(Act { attacks: self.attacks, riders, mode: self.mode.clone(), anyway: self.free, ..act })
    }
}

fn state(encounter: &Encounter) -> String {
    match encounter.round {
        0 => tr!("not started"),
        _ if encounter.is_over => tr!("over"),
        round => tr!("round {round}", round),
    }
}

fn list(context: &mut Context) -> Result<(), Failure> {
    let (roster, rulesets) = (context.library.read(&context.roster)?, context.library.rulesets());
    let fights: Vec<_> =
        roster.table().encounters.iter().map(|one| Fight::of(one, &roster, &rulesets)).collect();
    let all: Vec<_> = fights.iter().map(|fight| as_json(fight, &[])).collect();
    context.out.either(&all, |out| match fights.is_empty() {
        true => out.say(&tr!("There are no encounters.")),
        false => out.table(fights.iter().map(|fight| {
            let creatures = tr!("{n} creature" | "{n} creatures" % fight.combatants().count());
            vec![
                fight.encounter.name.clone(),
                fight.rules.name.clone(),
                creatures,
                state(&fight.encounter),
            ]
        })),
    })
}

fn delete(context: &mut Context, name: &str) -> Result<(), Failure> {
    let mut deleted = String::new();
    let (_, events) = context.library.at_table(&context.roster, |roster| {
        let encounter = encounter_named(roster.table(), name)?;
        deleted.clone_from(&encounter.name);
        Ok(TableAction::Delete(encounter.id.clone()))
    })?;
    context.out.either(&json!({ "deleted": deleted }), |out| tell(out, &events))
}

fn conditions(creature: &Creature) -> Vec<&str> {
    creature
        .sheet()
        .conditions()
        .iter()
        .map(|at| creature.rules.conditions[*at].key.as_str())
        .collect()
}

fn as_json(fight: &Fight, events: &[Event]) -> Value {
    let (encounter, rating) = (&fight.encounter, fight.rating());
    let combatants = fight.combatants().map(|(one, creature)| {
        let (health, sheet) = (creature.health(), creature.sheet());
        let effects: Vec<_> = sheet.details.effects.iter().map(|one| json!({"name": one.name, "rounds": one.rounds})).collect();
        json!({
            "id": one.id, "name": creature.name(), "side": one.side, "initiative": one.initiative,
            "hp": health.map(|(now, _)| now), "max_hp": health.map(|(_, most)| most),
            "armor_class": sheet.armor_class(), "standing": creature.standing(), "hidden": one.hidden,
            "conditions": conditions(creature), "effects": effects,
            "concentrating": sheet.concentrating_on().map(|effect| &effect.name),
            "legendary_actions": fight.legendary_actions(&one.id).map(|(left, _)| left),
        })
    });
    // The turn of a character who has been deleted is about to be the next one's.
    let place =
        encounter.combatants.iter().position(|one| Some(&one.id) == encounter.turn.as_ref());
    let earlier = encounter.combatants[..place.unwrap_or(0)].iter();
    let turn = earlier
        .filter(|one| fight.creature(&one.id).is_ok())
        .count()
        .checked_rem(fight.combatants().count());
    json!({
        "id": encounter.id, "name": encounter.name, "ruleset": encounter.ruleset, "notes": encounter.notes,
        "round": encounter.round, "turn": turn.unwrap_or(0), "over": encounter.is_over,
        "xp": rating.experience, "difficulty": rating.difficulty(), "budgets": rating.budgets,
        "combatants": combatants.collect::<Vec<_>>(),
        "events": lines(events).into_iter().map(|line| line.words).collect::<Vec<_>>(),
    })
}

fn tell(out: &mut Output, events: &[Event]) -> io::Result<()> {
    lines(events).iter().try_for_each(|line| out.say(&text::line(&line.words)))
}

fn print(out: &mut Output, fight: &Fight, events: &[Event]) -> Result<(), Failure> {
    out.either(&as_json(fight, events), |out| {
        tell(out, events)?;
        let rating = fight.rating();
        let experience = (rating.experience > 0)
            .then(|| tr!("{amount} XP", amount = text::grouped(rating.experience.into())));
        let facts = [
            Some(state(&fight.encounter)),
            experience,
            rating.difficulty().map(|one| one.to_string()),
        ];
        let gap = if events.is_empty() { "" } else { "\n" };
        out.say(&format!(
            "{gap}{}: {}",
            text::line(&fight.encounter.name),
            joined(facts.into_iter().flatten(), " · ")
        ))?;
        out.table(fight.combatants().map(|(one, creature)| {
            let is_current = fight.current().is_some_and(|current| current.id() == creature.id());
            let states =
                crate::wording::fight::states(creature).into_iter().map(|state| state.words);
            vec![
                if is_current { "▶" } else { "" }.into(),
                one.initiative.map(|total| total.to_string()).unwrap_or_default(),
                creature.name().into(),
                one.side.to_string(),
                creature.health().map(|(now, most)| format!("{now}/{most}")).unwrap_or_default(),
                joined(states, ", "),
            ]
        }))
    })
}
