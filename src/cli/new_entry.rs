//! `sheet add`: an entry from the compendium, or one of the player's own.

use clap::Args;
use tr::tr;

use super::flags::{Limit, assignment, whole};
use super::warn;
use crate::rules::compendium::{Compendium, kind};
use crate::rules::{Bonus, Entry, GEAR, Gear, Operation, Ruleset};
use crate::text::{UnknownName, quoted};

#[derive(Debug, Args)]
pub struct NewEntry {
    /// A name or an id in the compendium, or a name of your own
    name: String,
    /// Such as spell, feat or magic-item [default: whichever has that name, or else gear]
    #[arg(long)]
    kind: Option<String>,
    /// The ruleset's gear that it counts as
    #[arg(long, value_name = "GEAR")]
    like: Option<String>,
    /// Up to 1,000,000
    #[arg(long, value_parser = whole::<u32>(Limit::UpTo(1_000_000)))]
    quantity: Option<u32>,
    /// Of one piece, up to 1,000,000
    #[arg(long)]
    weight: Option<f64>,
    /// Up to 99
    #[arg(long, value_parser = whole::<u32>(Limit::UpTo(99)))]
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
    /// Such as max_hp=2*level; may be repeated. An entry with these is your own, and is not linked
    #[arg(long, value_name = "NUMBER=FORMULA", value_parser = assignment)]
    bonus: Vec<(String, String)>,
    #[arg(long, allow_hyphen_values = true)]
    text: Option<String>,
    /// For a spell: the class whose spell it is, or the attribute that it is cast with
    #[arg(long, value_name = "CLASS")]
    cast_as: Option<String>,
    /// For a spell scroll: the spell that is written on it
    #[arg(long)]
    spell: Option<String>,
    /// Equip it at once
    #[arg(long)]
    equip: bool,
}

impl NewEntry {
    pub fn entry(&self, compendium: &Compendium) -> Entry {
        let plain = self.listed(compendium).unwrap_or_else(|| self.own(compendium));
        let bonuses = self.bonus.iter().map(|(to, amount)| Bonus::new(to, Operation::Add, amount));
        Entry {
            like: self.like.as_deref().map(Into::into).or(plain.like),
            quantity: self.quantity.unwrap_or(plain.quantity),
            active: plain.active || self.equip,
            level: self.level.or(plain.level),
            weight: self.weight.or(plain.weight),
            dice: self.dice.clone().unwrap_or_default(),
            uses: self.uses.clone().unwrap_or(plain.uses),
            rest: self.rest.as_deref().map(Into::into).or(plain.rest),
            bonuses: bonuses.collect(),
            cast_as: self.cast_as.as_deref().map(Into::into),
            spell: self.spell.as_deref().map(Into::into),
            text: self.text.clone().unwrap_or_default(),
            ..plain
        }
    }

    /// The kinds to look in. Gear is first, so that `Shield` is not the spell.
    fn kinds<'a>(&'a self, compendium: &'a Compendium) -> Vec<&'a str> {
        let is_carried = self.like.is_some()
            || self.weight.is_some()
            || self.quantity.is_some()
            || self.dice.is_some();
        match self.kind.as_deref() {
            Some(GEAR) => vec![GEAR, kind::MAGIC_ITEM],
            None if is_carried => vec![GEAR, kind::MAGIC_ITEM],
            Some(kind) => vec![kind],
            None => {
                let own = compendium.rules.entries.iter().map(|kind| kind.key.as_str());
                [GEAR, kind::MAGIC_ITEM, kind::SPELL].into_iter().chain(own).collect()
            }
        }
    }

    fn listed(&self, compendium: &Compendium) -> Option<Entry> {
        let (rules, kinds) = (&compendium.rules, self.kinds(compendium));
        match rules.gear.named(&self.name).filter(|_| kinds[0] == GEAR) {
            Some(gear) => Some(gear.entry()),
            None if !self.bonus.is_empty() => None,
            None => {
                let content = compendium.find(&self.name, &kinds).ok()?;
                let entry = compendium.entry_for_sheet(content)?;
                self.remark_on_base(&entry, &content.bases(rules), rules);
                Some(entry)
            }
        }
    }

    /// Says which gear a magic item was taken for, or that `--like` is none that it can be.
    fn remark_on_base(&self, entry: &Entry, bases: &[&Gear], rules: &Ruleset) {
        let name = quoted(&entry.name);
        match (self.like.as_deref().and_then(|like| rules.gear.named(like)), bases) {
            (None, [first, _, ..]) if self.like.is_none() => warn(&tr!(
                "{name} counts as {gear}. To have another, give --like.",
                name,
                gear = quoted(&first.name)
            )),
            (Some(asked), [_, ..]) if bases.iter().all(|base| base.id != asked.id) => {
                warn(&tr!(
                    "By the rules, {name} cannot be {gear}.",
                    name,
                    gear = quoted(&asked.name)
                ));
            }
            _ => {}
        }
    }

    fn own(&self, compendium: &Compendium) -> Entry {
        let (rules, kinds) = (&compendium.rules, self.kinds(compendium));
        let list = if kinds[0] == kind::MAGIC_ITEM { GEAR } else { kinds[0] };
        if list == GEAR && self.like.is_none() && !rules.gear.is_empty() {
            let known = kinds.iter().flat_map(|kind| compendium.of_kind(kind));
            let known = known.map(|entry| &entry.name).filter(|name| **name != self.name);
            let (name, ruleset) = (UnknownName::new(&self.name, known), &rules.name);
            if self.bonus.is_empty() || compendium.find(&self.name, &kinds).is_err() {
                warn(&tr!(
                    "In {ruleset} there is no gear {name}, so this is gear of your own.",
                    ruleset,
                    name
                ));
            }
        }
        Entry::new(list, &self.name)
    }
}
