//! `sheet cast`, `use` and `roll`: what is typed, as a request to the sheet.

use std::sync::Arc;

use clap::Args;
use smol_str::SmolStr;

use super::flags::{Limit, SeedFlag, whole};
use crate::dice::Face;
use crate::library::{Error, FindCharacter, Library};
use crate::roster::{Character, PlayAction, PlayError, SheetRoll, UseRequest};
use crate::rules::compendium::{StoredCopy, kind};
use crate::rules::{
    NameKind, NotFound, Payment, PowerKind, RollRequest, Sheet, Usable, Weapon, usable_named,
};
use crate::text;

#[derive(Debug, Args)]
pub struct Acting {
    /// Its name, or its id in the compendium
    name: String,
    /// One of its several actions, or a spell that it casts
    #[arg(long, value_name = "NAME")]
    action: Option<String>,
    /// The level of the slot to spend [default: the lowest that is left]
    #[arg(long, value_name = "LEVEL", value_parser = whole::<u32>(Limit::SpellLevel))]
    slot: Option<u32>,
    /// Cast it as a ritual, with no slot
    #[arg(long, conflicts_with = "slot")]
    ritual: bool,
    /// A character in the roster whom it is for; may be repeated [default: oneself, if it helps]
    #[arg(long, value_name = "WHO")]
    on: Vec<String>,
    /// It is for somebody who is not in the roster
    #[arg(long, conflicts_with = "on")]
    on_outsider: bool,
    /// A type of damage, or whatever else it lets you pick
    #[arg(long, value_name = "OPTION")]
    choose: Option<String>,
    /// A word from the condition of some extra dice that count, such as undead; may be repeated
    #[arg(long, value_name = "WORD")]
    when: Vec<String>,
    /// How many points to spend, as with Lay on Hands [default: all that are of use]
    #[arg(long, value_parser = whole::<u32>(Limit::UpTo(1_000_000)))]
    amount: Option<u32>,
    /// The weapon that it is put on, or whose mastery it is
    #[arg(long)]
    weapon: Option<String>,
    /// The beast to become
    #[arg(long, value_name = "MONSTER")]
    form: Option<String>,
    /// The levels of the slots to get back, such as 2,1 [default: the highest that fit]
    #[arg(long, value_name = "LEVELS", value_delimiter = ',', value_parser = whole::<u32>(Limit::SpellLevel))]
    slots: Vec<u32>,
    /// How to roll its attack, such as advantage
    #[arg(long)]
    mode: Option<String>,
    /// Spend nothing, and let no rule stand in the way
    #[arg(long, conflicts_with = "ritual")]
    free: bool,
    #[command(flatten)]
    pub dice: DiceFlags,
}

#[derive(Debug, Args)]
pub struct Rolling {
    number: String,
    #[arg(long)]
    weapon: Option<String>,
    /// One of the ruleset's ways to roll, such as advantage. It cancels with any disadvantage
    #[arg(long)]
    mode: Option<String>,
    /// Roll the damage of a critical hit
    #[arg(long)]
    critical: bool,
    /// A rider such as Sneak Attack, or a bonus that counts only sometimes; may be repeated
    #[arg(long, value_name = "NAME")]
    with: Vec<String>,
    /// Something that is not to count this time, such as Poisoned; may be repeated
    #[arg(long, value_name = "NAME")]
    without: Vec<String>,
    /// The level of the slot for a rider that takes one
    #[arg(long, value_name = "LEVEL", value_parser = whole::<u32>(Limit::SpellLevel))]
    slot: Option<u32>,
    /// A word from the condition of a rider's extra dice, such as undead; may be repeated
    #[arg(long, value_name = "WORD")]
    when: Vec<String>,
    /// A rider's type of damage, where it lets you pick
    #[arg(long, value_name = "OPTION")]
    choose: Option<String>,
    /// The total that succeeds
    #[arg(long, value_parser = whole::<i64>(Limit::SuchAs(15)))]
    dc: Option<i64>,
    /// Mark the result on the sheet, as for a death save
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    pub dice: DiceFlags,
}

#[derive(Debug, Args)]
pub struct DiceFlags {
    /// What your own dice showed, in order, such as 17,3
    #[arg(long, value_name = "FACES", value_delimiter = ',', value_parser = whole::<i64>(Limit::DieFace))]
    rolled: Vec<i64>,
    #[command(flatten)]
    pub seed_flag: SeedFlag,
}

impl DiceFlags {
    /// The action with the player's own dice. `try_out` gives the faces that an action would throw.
    pub fn applied(
        &self,
        action: PlayAction,
        try_out: impl Fn(&PlayAction) -> Result<Vec<Face>, PlayError>,
    ) -> Result<PlayAction, PlayError> {
        let mut faces = Vec::new();
        // Which die comes next can depend on the last, as after a critical hit.
        for shown in self.rolled.iter().take(1_000).copied() {
            let thrown = try_out(&PlayAction::WithDice(faces.clone(), action.clone().into()))?;
            let sides = thrown
                .get(faces.len())
                .ok_or(PlayError::TooManyFaces { most: thrown.len() })?
                .sides;
            if !(1..=sides).contains(&shown) {
                return Err(PlayError::NotOnDie { sides: sides as u32 });
            }
            faces.push(Face { sides, shown });
        }
        Ok(PlayAction::WithDice(faces, action.into()))
    }
}

/// The `only` of each of an action's amounts that one of `words` is found in.
fn asked(usable: &Usable, words: &[String]) -> Vec<SmolStr> {
    let is_named =
        |only: &&str| words.iter().any(|word| text::fold(only).contains(&text::fold(word)));
    usable.action().questions().into_iter().filter(is_named).map(Into::into).collect()
}

impl Acting {
    /// `cast` looks among spells, and `use` among features and items first.
    fn usable(&self, sheet: &Sheet, is_cast: bool) -> Result<Usable, NotFound> {
        let weapon = self.weapon.as_ref().map(|typed| sheet.weapon(typed)).transpose()?;
        let powers =
            sheet.powers().into_iter().chain(weapon.and_then(|weapon| sheet.mastery(&weapon)));
        let mut all: Vec<_> = powers.flat_map(|power| sheet.actions_of(&power)).collect();
        all.retain(|one| {
            !is_cast
                || one.power.spell().is_some()
                || self.action.is_some() && matches!(one.power.kind, PowerKind::Ongoing(_))
        });
        let is_ongoing = |one: &Usable| matches!(one.power.kind, PowerKind::Ongoing(_));
        all.sort_by_key(|one| {
            (one.power.spell().is_some(), is_ongoing(one), !sheet.is_on_offer(one, None))
        });
        let first = usable_named(&all, &self.name, None).map_err(|error| NotFound {
            kind: if is_cast { NameKind::Spell } else { error.kind },
            ..error
        })?;
        let casts =
            |one: &&Usable| one.power.key == first.power.key && self.cast_among(one).is_some();
        match usable_named(&all, &self.name, self.action.as_deref()) {
            Err(error) => all.iter().find(casts).ok_or(error).cloned(),
            found => found.cloned(),
        }
    }

    /// The place of the spell that is asked for among those that an action casts.
    fn cast_among(&self, usable: &Usable) -> Option<usize> {
        let named =
            self.action.as_deref().filter(|name| text::loose(name) != text::loose(usable.name()));
        let casts = usable.action().casts.iter().enumerate();
        let casts = casts.filter(|(_, cast)| {
            named.is_none_or(|name| text::loose(name) == text::loose(&cast.spell))
        });
        casts
            .min_by_key(|(_, cast)| self.slot.is_some() && cast.level != self.slot)
            .map(|(at, _)| at)
    }

    pub fn action(
        &self,
        sheet: &Sheet,
        is_cast: bool,
        find: FindCharacter,
        library: &Library,
    ) -> Result<PlayAction, Error> {
        let (mut usable, mut payment) = (self.usable(sheet, is_cast)?, Payment::Usual);
        // An action that casts a spell is that spell, paid for by the action.
        if let Some(cast) = self.cast_among(&usable) {
            let source = (usable.clone(), cast);
            let spell = sheet
                .spells()
                .into_iter()
                .find(|one| one.spell().is_some_and(|spell| spell.free.contains(&source)));
            if let Some(spell) = spell {
                (usable, payment) = (spell.usable(0), Payment::From(source.0.key(), cast));
            }
        }
        let targets = self.on.iter().map(|who| find(who)).collect::<Result<Vec<_>, _>>()?;
        let form = self.form.as_ref().map(|name| {
            let found = library
                .compendium(&library.ruleset_or_missing(&sheet.rules.id))
                .find(name, &[kind::MONSTER])
                .map(|monster| StoredCopy::of(monster));
            found.map_err(|error| NotFound { kind: NameKind::Form, ..error })
        });
        let of_use = || {
            let of_other = |other: &Arc<Character>| {
                other.sheet(&library.ruleset_or_missing(&other.ruleset)).missing_health()
            };
            let missing = targets.first().map_or_else(|| sheet.missing_health(), of_other);
            sheet.times_to_heal(&usable, missing).filter(|_| !self.on_outsider)
        };
        Ok(UseRequest {
            payment: if self.free {
                Payment::Nothing
            } else if self.ritual {
                Payment::Ritual
            } else {
                payment
            },
            slot: self.slot,
            times: self.amount.or_else(of_use),
            targets: targets.iter().map(|target| target.id.clone()).collect(),
            is_for_outsider: self.on_outsider,
            option: self.choose.as_deref().map(Into::into),
            asked: asked(&usable, &self.when),
            weapon: self.weapon.as_deref().map(Into::into),
            form: form.transpose()?,
            slots_back: self.slots.clone(),
            mode: self.mode.clone(),
            ..UseRequest::of(&usable)
        }
        .into())
    }
}

impl Rolling {
    pub fn action(&self, sheet: &Sheet) -> Result<PlayAction, PlayError> {
        let number = sheet.value_ref(&self.number, self.weapon.as_deref())?;
        let weapon: Option<Weapon> =
            number.weapon.as_ref().map(|id| sheet.weapon(id)).transpose()?;
        let mut riders = sheet.riders(weapon.as_ref());
        riders.retain(|rider| sheet.is_damage(&number) && rider.action().is_rider());
        let names = sheet.sources_of(&number);
        let named = |typed: &str| NameKind::Rider.find(&names, typed, |name| [name]).cloned();
        let request = RollRequest {
            mode: self.mode.clone(),
            critical: self.critical,
            dc: self.dc,
            ..RollRequest::of(number)
        };
        let mut roll = SheetRoll { request, is_counted: self.count, ..SheetRoll::default() };
        for typed in &self.with {
            match (usable_named(&riders, typed, None), named(typed)) {
                (Ok(rider), _) => {
                    let takes_slot =
                        rider.power.spell().is_some() || rider.action().spends_slot.is_some();
                    let slot = self.slot.filter(|_| takes_slot);
                    roll.riders.push(UseRequest {
                        slot,
                        asked: asked(rider, &self.when),
                        option: self
                            .choose
                            .as_deref()
                            .filter(|_| !rider.action().options().is_empty())
                            .map(Into::into),
                        ..UseRequest::of(rider)
                    });
                }
                (_, Ok(name)) => roll.request.with.push(name),
                _ => {
                    let known =
                        riders.iter().map(Usable::name).chain(names.iter().map(SmolStr::as_str));
                    return Err(NameKind::Rider.not_found(typed, known).into());
                }
            }
        }
        roll.request.without =
            self.without.iter().map(|typed| named(typed)).collect::<Result<_, _>>()?;
        Ok(PlayAction::Roll(roll.into()))
    }
}
