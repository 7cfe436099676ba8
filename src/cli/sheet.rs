//! `sheet`: playing a character, as from their sheet in the window.

use clap::{Args, Subcommand};

use super::acting::{Acting, DiceFlags, Rolling};
use super::flags::{Limit, SeedFlag, assignment, whole};
use super::new_entry::NewEntry;
use super::printed::{Printed, PrintedRoll};
use super::{Context, Failure};
use crate::dice::{Expression, Generator, Luck};
use crate::library::{Error, FindCharacter, Library, random_generator};
use crate::roster::{BuildAction, Hit, LevelUp, PlayAction, PlayError, read_price};
use crate::rules::{
    Adjustment, EntryId, Keyed, NameKind, NotFound, PROFESSION, Rulesets, Score, Sheet,
};
use crate::text;
use crate::wording::sheet::SheetChangeRow;

#[derive(Debug, Subcommand)]
pub enum Command {
    #[command(flatten)]
    Change(Change),
    /// Roll a skill, a save, or with --weapon to_hit or damage
    Roll(Box<Rolling>),
    #[command(flatten)]
    Build(super::choosing::Command),
}

#[derive(Debug, Subcommand)]
pub enum Change {
    /// Take damage
    Damage {
        /// Up to 1,000,000,000
        #[arg(value_parser = whole::<i64>(AMOUNTS))]
        amount: i64,
        /// Such as fire. Resistances, immunities and vulnerabilities apply
        #[arg(long = "type", value_name = "TYPE")]
        damage_type: Option<String>,
        /// From a critical hit, which counts twice against somebody who is down
        #[arg(long)]
        critical: bool,
        /// Apply no resistance or the like
        #[arg(long)]
        exact: bool,
    },
    /// Cast a spell
    Cast(Box<Acting>),
    /// Use a feature or an item, such as Rage or a potion
    Use(Box<Acting>),
    /// End an effect, or concentration on it
    End { effect: String },
    /// Begin a new turn, so that effects lose a round
    Turn,
    /// Prepare a spell, or stop having it prepared
    Prepare(Switching),
    /// Attune to an item and equip it, or end the attunement
    Attune(Switching),
    /// Master a kind of weapon, or give that up
    Master(Switching),
    /// Pay a price such as "15 gp" or "3 sp 5 cp", and take change
    Pay {
        #[arg(required = true)]
        amount: Vec<String>,
    },
    /// Heal
    Heal {
        /// Up to 1,000,000,000
        #[arg(value_parser = whole::<i64>(AMOUNTS))]
        amount: i64,
    },
    /// Spend a resource, such as spell_slots_1 or gp, or uses of an entry; a hit die is rolled, and heals
    Spend(Counting),
    /// Gain or regain a resource, or uses of an entry
    Gain(Counting),
    /// Set a resource, such as temporary_hp
    Set {
        resource: String,
        /// Up to the resource's maximum, or 1,000,000,000 if it has none
        #[arg(value_parser = whole::<i64>(AMOUNTS))]
        amount: i64,
    },
    /// Take a rest, such as short or long
    Rest {
        rest: String,
        #[command(flatten)]
        seed_flag: SeedFlag,
    },
    /// Begin a condition, or end it
    Condition {
        condition: String,
        #[arg(long)]
        end: bool,
    },
    /// Set a skill's training: 0 for none, 1 for proficiency, 2 for expertise
    Train {
        skill: String,
        #[arg(default_value_t = 1)]
        rank: usize,
    },
    /// Give a number a named bonus
    Bonus(Adjusting),
    /// Override a number
    Override(Adjusting),
    /// Remove the bonus or override of that name
    Unadjust { name: String },
    /// Place the points of an offer, such as background or improvement; elsewhere=2 spends two on a feat
    Place {
        offer: String,
        #[arg(value_name = "ATTRIBUTE=POINTS", value_parser = assignment)]
        points: Vec<(String, String)>,
    },
    /// Add gear, a magic item, a spell, a feat or another entry
    Add(Box<NewEntry>),
    /// Link an entry that was typed to the compendium's of its name, keeping its numbers
    Link { name: String },
    /// Remove an entry
    Remove { name: String },
    /// Equip gear, or switch an entry's bonuses on
    Equip { name: String },
    /// Put gear away, or switch an entry's bonuses off
    Unequip { name: String },
    /// Replace the notes
    Notes {
        #[arg(allow_hyphen_values = true)]
        text: String,
    },
    /// Replace the proficiencies that no choice grants
    Proficiencies { names: Vec<String> },
    /// Gain a level
    LevelUp {
        /// The class to gain it in [default: the first]
        #[arg(long)]
        class: Option<String>,
        /// What the class's die showed [default: the average]
        #[arg(long, value_name = "FACE", value_parser = whole::<u32>(Limit::DieFace))]
        rolled: Option<u32>,
        /// Say what would change, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
}

#[derive(Debug, Args)]
pub struct Switching {
    name: String,
    #[arg(long)]
    end: bool,
}

#[derive(Debug, Args)]
pub struct Counting {
    what: String,
    /// A resource holds up to its maximum, or 1,000,000,000 if it has none
    #[arg(default_value_t = 1, value_parser = whole::<u32>(AMOUNTS))]
    amount: u32,
    #[command(flatten)]
    dice: DiceFlags,
}

#[derive(Debug, Args)]
pub struct Adjusting {
    /// Its key or name, such as armor_class
    number: String,
    /// Up to 2,147,483,647 either side of 0. A bonus to a roll can be dice, such as 1d4
    #[arg(allow_hyphen_values = true, value_parser = number_or_dice)]
    amount: (i32, String),
    /// What the breakdown calls it
    #[arg(long, default_value = "By hand")]
    name: String,
    /// Whose to_hit or damage it is
    #[arg(long)]
    weapon: Option<String>,
}

const AMOUNTS: Limit = Limit::UpTo(1_000_000_000);

fn number_or_dice(typed: &str) -> Result<(i32, String), String> {
    match Expression::parse(typed).ok().filter(|dice| dice.constant().is_none()) {
        Some(dice) => Ok((0, dice.to_string())),
        None => Ok((whole::<i32>(Limit::EitherSide(2_147_483_647))(typed)?, String::new())),
    }
}

pub fn run(context: &mut Context, who: &str, command: &Command) -> Result<(), Failure> {
    if let Command::Change(Change::LevelUp { class: Some(class), dry_run, .. }) = command
        && is_new_added_class(context, who, class)?
    {
        let action = BuildAction::AddLevel { class: class.into(), is_house_rule: true };
        return super::choosing::perform(context, who, &action, *dry_run);
    }
    let change = match command {
        Command::Build(asked) => return super::choosing::run(context, who, asked),
        Command::Roll(asked) => return roll(context, who, asked),
        Command::Change(change @ Change::LevelUp { dry_run: true, .. }) => {
            return preview(context, who, change);
        }
        Command::Change(change) => change,
    };
    let luck = Luck::new(
        change.seed_flag().map_or_else(random_generator, |flag| Generator::new(&flag.seed())),
    );
    let (library, roster) = (&context.library, &context.roster);
    let (character, events) =
        library.play(roster, who, luck.clone(), |character, sheet, find| {
            let action = change.action(sheet, library, find)?;
            let try_out = |action: &PlayAction| {
                Ok(character.apply_with(sheet.rules, action, &mut luck.clone())?.1.faces())
            };
            match change {
                Change::Cast(asked) | Change::Use(asked) => {
                    Ok(asked.dice.applied(action, try_out)?)
                }
                Change::Spend(counting) => Ok(counting.dice.applied(action, try_out)?),
                _ => Ok(action),
            }
        })?;
    let rulesets = Rulesets::with([context.library.ruleset(Some(&character.ruleset))?]);
    let has_results = matches!(change, Change::Cast(_) | Change::Use(_) | Change::Damage { .. });
    let printed =
        Printed { results: has_results.then_some(&events), ..Printed::new(&character, &rulesets) };
    context.out.either(&printed, |out| out.say(&text::line(&format!("{events}."))))
}

/// Only the builder can give a character their copy of such a class.
fn is_new_added_class(context: &Context, who: &str, class: &str) -> Result<bool, Error> {
    let character = context.library.character(&context.roster, who)?;
    let rules = context.library.ruleset(Some(&character.ruleset))?;
    let is_held = character.subject().classes(&rules).iter().any(|own| own.is(class));
    Ok(!is_held && context.library.has_added_option(&rules, PROFESSION, class))
}

/// The roster is only read, unless the roll uses something up.
fn roll(context: &mut Context, who: &str, asked: &Rolling) -> Result<(), Failure> {
    let character = context.library.character(&context.roster, who)?;
    let ruleset = context.library.ruleset(Some(&character.ruleset))?;
    let luck = Luck::new(Generator::new(&asked.dice.seed_flag.seed()));
    let apply = |action: &PlayAction| character.apply_with(&ruleset, action, &mut luck.clone());
    let action = asked.action(&character.sheet(&ruleset));
    let action = action
        .and_then(|action| asked.dice.applied(action, |action| Ok(apply(action)?.1.faces())))
        .map_err(Error::from)?;
    let (after, mut events) = apply(&action).map_err(Error::from)?;
    if after != *character {
        events = context
            .library
            .play(&context.roster, character.id.as_str(), luck, |_, _, _| Ok(action))?
            .1;
    }
    let printed = PrintedRoll {
        rolled: events.rolls().next(),
        save: events.save(),
        told: events.to_string(),
    };
    context.out.either(&printed, |out| out.say(&text::line(&events.to_string())))
}

fn preview(context: &mut Context, who: &str, change: &Change) -> Result<(), Failure> {
    let character = context.library.character(&context.roster, who)?;
    let ruleset = context.library.ruleset(Some(&character.ruleset))?;
    let sheet = character.sheet(&ruleset);
    let find = |who: &str| context.library.character(&context.roster, who);
    let after = character.apply(&ruleset, &change.action(&sheet, &context.library, &find)?);
    let rows = SheetChangeRow::between(&sheet, &after.map_err(Error::from)?.0.sheet(&ruleset));
    let cells = |row: &SheetChangeRow| {
        vec![row.name.clone(), text::joined([&row.before, &row.after], " → ")]
    };
    context.out.either(&rows, |out| out.table(rows.iter().map(cells)))
}

/// The id of the entry with that name, id, or numbered name such as `Dagger 2`.
fn entry_id(sheet: &Sheet, typed: &str) -> Result<EntryId, NotFound> {
    let entries = &sheet.details.entries;
    let at = NameKind::Entry.position(entries, typed, |entry| [&entry.name, &entry.id]).or_else(
        |error| {
            NameKind::Entry.position(&sheet.numbered_names(), typed, |name| [name]).or(Err(error))
        },
    )?;
    Ok(entries[at].id.clone())
}

impl Counting {
    fn action(&self, sheet: &Sheet, sign: i64) -> Result<PlayAction, PlayError> {
        let (by, resources) = (i64::from(self.amount) * sign, &sheet.rules.resources);
        match NameKind::ResourceOrEntry.position(resources, &self.what, |one| [&one.key, &one.name])
        {
            Ok(at) if by < 0 && resources[at].heals.is_some() => {
                let action = PlayAction::RollToHeal(resources[at].key.clone());
                (by == -1).then_some(action).ok_or(PlayError::HealingDiceOneAtATime)
            }
            Ok(at) => Ok(PlayAction::Count(resources[at].key.clone(), by)),
            Err(error) => Ok(PlayAction::Use(entry_id(sheet, &self.what).or(Err(error))?, -by)),
        }
    }
}

impl Change {
    fn seed_flag(&self) -> Option<&SeedFlag> {
        match self {
            Self::Cast(asked) | Self::Use(asked) => Some(&asked.dice.seed_flag),
            Self::Rest { seed_flag, .. } => Some(seed_flag),
            Self::Spend(counting) => Some(&counting.dice.seed_flag),
            _ => None,
        }
    }

    fn action(
        &self,
        sheet: &Sheet,
        library: &Library,
        find: FindCharacter,
    ) -> Result<PlayAction, Error> {
        let compendium = || library.compendium(&library.ruleset_or_missing(&sheet.rules.id));
        Ok(match self {
            Self::Damage { amount, damage_type, critical, exact } => PlayAction::Damage(Hit {
                parts: vec![(*amount, damage_type.as_deref().unwrap_or_default().into())],
                critical: *critical,
                is_final: *exact,
                ..Hit::default()
            }),
            Self::Cast(asked) => asked.action(sheet, true, find, library)?,
            Self::Use(asked) => asked.action(sheet, false, find, library)?,
            Self::End { effect }
                if text::loose(effect).starts_with("concentrat")
                    && sheet.concentrating_on().is_some() =>
            {
                PlayAction::EndConcentration
            }
            Self::End { effect } => {
                let named = NameKind::Effect.find(&sheet.details.effects, effect, |one| {
                    [&one.name, one.content().map_or("", |content| &content.name), &one.id]
                });
                PlayAction::End(named?.id.clone())
            }
            Self::Turn => PlayAction::NextTurn,
            Self::Prepare(Switching { name, end }) => {
                let spells = sheet.spells();
                let spell = NameKind::Spell
                    .find(&spells, name, |one| [&one.name, &one.key, &one.content.id])?;
                PlayAction::Prepare(spell.key.clone(), !end)
            }
            Self::Attune(Switching { name, end }) => {
                PlayAction::Attune(entry_id(sheet, name)?, !end)
            }
            Self::Master(Switching { name, end }) => PlayAction::Master(
                NameKind::Gear.find(&sheet.rules.gear, name, |one| [&one.name])?.id.clone(),
                !end,
            ),
            Self::Pay { amount } => PlayAction::Pay(read_price(&amount.join(" "), sheet.rules)?),
            Self::Heal { amount } => PlayAction::Heal(*amount),
            Self::Spend(counting) => counting.action(sheet, -1)?,
            Self::Gain(counting) => counting.action(sheet, 1)?,
            Self::Set { resource, amount } => PlayAction::Set(resource.into(), *amount),
            Self::Rest { rest, .. } => PlayAction::Rest(rest.into()),
            Self::Condition { condition, end } => PlayAction::Condition(condition.into(), !end),
            Self::Train { skill, rank } => PlayAction::Train(skill.into(), *rank),
            Self::Bonus(asked) | Self::Override(asked) => PlayAction::Adjust(
                Adjustment {
                    to: asked.number.as_str().into(),
                    weapon: asked.weapon.as_deref().map(Into::into),
                    name: asked.name.clone(),
                    amount: asked.amount.0,
                    dice: asked.amount.1.clone(),
                    overrides: matches!(self, Self::Override(_)),
                    ..Adjustment::default()
                }
                .into(),
            ),
            Self::Unadjust { name } => {
                let held = &sheet.details.adjustments;
                PlayAction::Unadjust(
                    NameKind::Adjustment.find(held, name, |one| [&one.name])?.clone().into(),
                )
            }
            Self::Place { offer, points } => {
                let (mut own, mut placed) = (Keyed::default(), Keyed::default());
                for (attribute, points) in points {
                    own.set(
                        attribute,
                        Score(text::parse_number(points).ok_or(PlayError::PointsNotWhole)?),
                    );
                }
                placed.set(offer, own);
                PlayAction::Place(placed)
            }
            Self::Add(new) => PlayAction::Add(new.entry(&compendium()).into()),
            Self::Link { name } => {
                let (id, compendium) = (entry_id(sheet, name)?, compendium());
                let mut held = sheet.details.entries.iter().filter(|entry| entry.id == id);
                let linked = held.find_map(|entry| {
                    Some(compendium.link(entry, compendium.link_on_offer(entry)?))
                });
                PlayAction::Replace(linked.ok_or(PlayError::NothingToLink(name.clone()))?.into())
            }
            Self::Remove { name } => PlayAction::Remove(entry_id(sheet, name)?),
            Self::Equip { name } => PlayAction::Switch(entry_id(sheet, name)?, true),
            Self::Unequip { name } => PlayAction::Switch(entry_id(sheet, name)?, false),
            Self::Notes { text } => PlayAction::Notes(text.clone()),
            Self::Proficiencies { names } => PlayAction::Proficiencies(names.clone()),
            Self::LevelUp { class, rolled, .. } => PlayAction::LevelUp(LevelUp {
                class: class.as_deref().map(Into::into),
                rolled: *rolled,
            }),
        })
    }
}
