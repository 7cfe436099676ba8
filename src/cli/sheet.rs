//! `sheet`: playing a character, as from their sheet in the window.

use std::str::FromStr;

use clap::{Args, Subcommand};

use super::flags::{Luck, assignment};
use super::printed::Printed;
use super::{Context, Failure};
use crate::dice::Generator;
use crate::roster::{LevelUp, PlayAction};
use crate::rules::{Adjustment, Bonus, Entry, GEAR, Keyed, Operation, Score, Sheet, ValueRef};
use crate::text;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Take damage
    Damage {
        /// Up to 1,000,000,000
        #[arg(value_parser = whole::<i64>(AMOUNTS))]
        amount: i64,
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
    Rest { rest: String },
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
    /// Add gear, or with --kind a feat, a spell or another entry
    Add(Box<NewEntry>),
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
        #[arg(long, value_name = "FACE", value_parser = whole::<u32>("that the die can show"))]
        rolled: Option<u32>,
        /// Say what would change, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Roll a skill, a save, or with --weapon to_hit or damage
    Roll {
        number: String,
        #[arg(long)]
        weapon: Option<String>,
        /// One of the ruleset's ways to roll, such as advantage [default: what conditions call for]
        #[arg(long)]
        mode: Option<String>,
        /// Roll the damage of a critical hit
        #[arg(long)]
        critical: bool,
        #[command(flatten)]
        luck: Luck,
    },
}

#[derive(Debug, Args)]
pub struct Counting {
    what: String,
    /// A resource holds up to its maximum, or 1,000,000,000 if it has none
    #[arg(default_value_t = 1, value_parser = whole::<u32>(AMOUNTS))]
    amount: u32,
    #[command(flatten)]
    luck: Luck,
}

#[derive(Debug, Args)]
pub struct Adjusting {
    /// Its key or name, such as armor_class
    number: String,
    /// Up to 2,147,483,647 either side of 0
    #[arg(allow_negative_numbers = true, value_parser = whole::<i32>("up to 2,147,483,647 either side of 0"))]
    amount: i32,
    /// What the breakdown calls it
    #[arg(long, default_value = "By hand")]
    name: String,
    /// Whose to_hit or damage it is
    #[arg(long)]
    weapon: Option<String>,
}

#[derive(Debug, Args)]
pub struct NewEntry {
    name: String,
    #[arg(long, default_value = GEAR)]
    kind: String,
    /// The ruleset's gear that it counts as
    #[arg(long, value_name = "GEAR")]
    like: Option<String>,
    /// Up to 1,000,000
    #[arg(long, value_parser = whole::<u32>("up to 1,000,000"))]
    quantity: Option<u32>,
    /// Of one piece, up to 1,000,000
    #[arg(long)]
    weight: Option<f64>,
    /// Up to 99
    #[arg(long, value_parser = whole::<u32>("up to 99"))]
    level: Option<u32>,
    /// A weapon's damage, or what a spell rolls
    #[arg(long)]
    dice: Option<String>,
    /// A number, or a formula such as proficiency_bonus
    #[arg(long)]
    uses: Option<String>,
    /// The rest that restores its uses
    #[arg(long)]
    rest: Option<String>,
    /// Such as max_hp=2*level; may be repeated
    #[arg(long, value_name = "NUMBER=FORMULA", value_parser = assignment)]
    bonus: Vec<(String, String)>,
    #[arg(long, allow_hyphen_values = true)]
    text: Option<String>,
    /// Equip it at once
    #[arg(long)]
    equip: bool,
}

const AMOUNTS: &str = "up to 1,000,000,000";

/// Reads a number whose limit the sheet enforces. One too long even to be read is refused here, by
/// that `limit` and not by the size of its type.
fn whole<T: FromStr>(limit: &'static str) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |typed| typed.parse().map_err(|_| format!("use a whole number {limit}"))
}

pub fn run(context: &mut Context, who: &str, command: &Command) -> Result<(), Failure> {
    if let Command::Roll { .. } | Command::LevelUp { dry_run: true, .. } = command {
        return look(context, who, command);
    }
    let (character, told) =
        context.library.play(&context.roster, who, |sheet| command.act(sheet))?;
    let rulesets = context.library.rulesets();
    context.out.either(&Printed::new(&character, &rulesets), |out| {
        out.say(&text::line(&format!("{told}.")))
    })
}

/// The commands that change nothing.
fn look(context: &mut Context, who: &str, command: &Command) -> Result<(), Failure> {
    let character = context.library.character(&context.roster, who)?;
    let ruleset = context.library.ruleset(Some(&character.ruleset))?;
    let sheet = character.sheet(&ruleset);
    if let Command::Roll { number, weapon, mode, critical, luck } = command {
        let number = number_of(&sheet, number, weapon.as_deref()).map_err(Failure::Refused)?;
        let mode = mode.clone().or_else(|| Some(sheet.called_for(&number)?.0));
        let rolled =
            sheet.roll(&number, mode.as_deref(), *critical, &mut Generator::new(&luck.seed()));
        let rolled = rolled.map_err(Failure::Refused)?;
        let told = text::joined(
            [&format!("{}: {}", rolled.name, rolled.roll), rolled.verdict.unwrap_or_default()],
            ". ",
        );
        return context.out.either(&rolled, |out| out.say(&text::line(&told)));
    }
    let after = command.act(&sheet).and_then(|act| character.apply(&ruleset, &act));
    let differences = character.differences(&after.map_err(Failure::Refused)?.0, &ruleset);
    context.out.either(&differences, |out| {
        out.table(
            differences
                .iter()
                .map(|one| vec![one.name.clone(), text::joined([&one.before, &one.after], " → ")]),
        )
    })
}

fn pick<'a, T>(
    noun: &str,
    items: &'a [T],
    typed: &str,
    names: impl Fn(&'a T) -> [&'a str; 2],
) -> Result<&'a T, String> {
    let exact = items.iter().find(|item| names(item).contains(&typed));
    exact.or_else(|| text::find(items, typed, &names)).ok_or_else(|| {
        text::sentence(&text::unknown(noun, typed, items.iter().map(|item| names(item)[0])))
    })
}

fn number_of(sheet: &Sheet, typed: &str, weapon: Option<&str>) -> Result<ValueRef, String> {
    let value = pick("number", &sheet.rules.values, typed, |value| [&value.key, &value.name])?;
    let weapons = sheet.weapons();
    let weapon = weapon
        .map(|typed| pick("weapon", &weapons, typed, |weapon| [weapon.name.as_str(); 2]))
        .transpose()?;
    match (value.of_weapon, weapon) {
        (true, None) => {
            Err(format!("{} belongs to a weapon. Say which with --weapon.", value.name))
        }
        (false, Some(_)) => Err(format!("{} belongs to no weapon.", value.name)),
        _ => Ok(ValueRef {
            key: value.key.clone(),
            weapon: weapon.map(|weapon| weapon.name.clone()),
        }),
    }
}

impl Command {
    fn act(&self, sheet: &Sheet) -> Result<PlayAction, String> {
        let entry = |name: &str| {
            pick("entry", &sheet.details.entries, name, |entry| [entry.name.as_str(); 2])
                .map(|entry| Box::new(entry.clone()))
        };
        Ok(match self {
            Self::Damage { amount } => PlayAction::Damage(*amount),
            Self::Heal { amount } => PlayAction::Heal(*amount),
            Self::Spend(counting) | Self::Gain(counting) => {
                let by =
                    i64::from(counting.amount) * if matches!(self, Self::Gain(_)) { 1 } else { -1 };
                let resource =
                    pick("resource or entry", &sheet.rules.resources, &counting.what, |one| {
                        [&one.key, &one.name]
                    });
                match (resource, entry(&counting.what)) {
                    (Ok(resource), _) if by < 0 && resource.heals.is_some() => {
                        let at = sheet.rules.resource_at(&resource.key).filter(|_| by == -1);
                        let rolled = at.and_then(|at| {
                            sheet.roll_healing(at, &mut Generator::new(&counting.luck.seed()))
                        });
                        PlayAction::Recover(
                            resource.key.clone(),
                            rolled.ok_or("Dice that heal are spent one at a time.")?.1,
                        )
                    }
                    (Err(_), Ok(entry)) => PlayAction::Use(entry, -by),
                    (resource, _) => PlayAction::Count(resource?.key.clone(), by),
                }
            }
            Self::Set { resource, amount } => PlayAction::Set(resource.into(), *amount),
            Self::Rest { rest } => PlayAction::Rest(rest.into()),
            Self::Condition { condition, end } => PlayAction::Condition(condition.into(), !end),
            Self::Train { skill, rank } => PlayAction::Train(skill.into(), *rank),
            Self::Bonus(asked) | Self::Override(asked) => {
                let ValueRef { key, weapon } =
                    number_of(sheet, &asked.number, asked.weapon.as_deref())?;
                let overrides = matches!(self, Self::Override(_));
                PlayAction::Adjust(Adjustment {
                    to: key,
                    weapon,
                    name: asked.name.clone(),
                    amount: asked.amount,
                    overrides,
                    ..Adjustment::default()
                })
            }
            Self::Unadjust { name } => PlayAction::Unadjust(
                pick("bonus or override", &sheet.details.adjustments, name, |one| {
                    [one.name.as_str(); 2]
                })?
                .clone(),
            ),
            Self::Place { offer, points } => {
                let (mut own, mut placed) = (Keyed::default(), Keyed::default());
                for (attribute, points) in points {
                    own.set(
                        attribute,
                        Score(points.parse().map_err(|_| "Points must be whole numbers.")?),
                    );
                }
                placed.set(offer, own);
                PlayAction::Place(placed)
            }
            Self::Add(new) => PlayAction::Add(new.entry(sheet).into()),
            Self::Remove { name } => PlayAction::Remove(entry(name)?),
            Self::Equip { name } => PlayAction::Switch(entry(name)?, true),
            Self::Unequip { name } => PlayAction::Switch(entry(name)?, false),
            Self::Notes { text } => PlayAction::Notes(text.clone()),
            Self::Proficiencies { names } => PlayAction::Proficiencies(names.clone()),
            Self::LevelUp { class, rolled, .. } => PlayAction::LevelUp(LevelUp {
                class: class.as_deref().map(Into::into),
                rolled: *rolled,
                option: None,
            }),
            Self::Roll { .. } => return Err("A roll changes nothing on the sheet.".into()),
        })
    }
}

impl NewEntry {
    fn entry(&self, sheet: &Sheet) -> Entry {
        let known = sheet.rules.gear_called(&self.name).filter(|_| self.kind == GEAR);
        if known.is_none()
            && self.kind == GEAR
            && self.like.is_none()
            && !sheet.rules.gear.is_empty()
        {
            let unknown =
                text::unknown("gear", &self.name, sheet.rules.gear.iter().map(|gear| &gear.name));
            super::warn(&format!(
                "In {} {unknown}, so this is gear of your own.",
                sheet.rules.name
            ));
        }
        let plain = known.map_or_else(|| Entry::new(&self.kind, &self.name), |gear| gear.entry());
        Entry {
            like: self.like.as_deref().map(Into::into),
            quantity: self.quantity.unwrap_or(plain.quantity),
            active: plain.active || self.equip,
            level: self.level,
            weight: self.weight,
            dice: self.dice.clone().unwrap_or_default(),
            uses: self.uses.clone().unwrap_or_default(),
            rest: self.rest.as_deref().map(Into::into),
            bonuses: self
                .bonus
                .iter()
                .map(|(to, amount)| Bonus::new(to, Operation::Add, amount))
                .collect(),
            text: self.text.clone().unwrap_or_default(),
            ..plain
        }
    }
}
