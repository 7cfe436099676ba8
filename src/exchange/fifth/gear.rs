//! Finding which of our gear another tool's item is.

use crate::exchange::lenient::clean_name;
use crate::rules::{Bonus, Entry, GEAR, Gear, Operation, Ruleset};
use crate::text::loose;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Armor {
    Light,
    Medium,
    Heavy,
    Shield,
}

#[derive(Debug)]
pub struct Item {
    pub entry: Entry,
    /// The plain item that the tool says this is a kind of.
    pub base: String,
    pub is_weapon: bool,
    /// With the armour class that it gives.
    pub armor: Option<(Armor, i64)>,
}

impl Armor {
    pub fn called(name: &str) -> Option<Self> {
        let kinds = [
            ("light", Self::Light),
            ("medium", Self::Medium),
            ("heavy", Self::Heavy),
            ("shield", Self::Shield),
        ];
        kinds.into_iter().find(|(own, _)| loose(name).starts_with(own)).map(|(_, kind)| kind)
    }

    /// The gear that stands in for unknown armour of this kind.
    fn usual(self) -> &'static str {
        match self {
            Self::Light => "Leather Armor",
            Self::Medium => "Chain Shirt",
            Self::Heavy => "Chain Mail",
            Self::Shield => "Shield",
        }
    }
}

impl Item {
    pub fn new(name: &str, quantity: Option<i64>, weight: Option<f64>, is_equipped: bool) -> Self {
        let entry = Entry {
            quantity: quantity.unwrap_or(1).clamp(0, 1_000_000) as u32,
            weight: weight.map(|weight| (weight.clamp(0.0, 1e6) * 1_000.0).round() / 1_000.0),
            active: is_equipped,
            ..Entry::new(GEAR, &clean_name(name))
        };
        Self { entry, base: String::new(), is_weapon: false, armor: None }
    }

    pub fn give(&mut self, to: &str, how: Operation, amount: i64) {
        if (amount != 0 || how != Operation::Add) && self.entry.bonuses.len() < 50 {
            self.entry.bonuses.push(Bonus::new(to, how, amount));
        }
    }

    /// A weapon's or armour's bonus for being magical.
    pub fn enchant(&mut self, bonus: i64) {
        let targets: &[&str] =
            if self.is_weapon { &["to_hit", "damage"] } else { &["armor_class"] };
        targets.iter().for_each(|to| self.give(to, Operation::Add, bonus));
    }

    pub(super) fn into_entry(mut self, rules: &Ruleset) -> Entry {
        let fits = |gear: &&Gear| {
            if self.is_weapon {
                gear.damage.is_some()
            } else {
                gear.slot.is_some() && self.armor.is_some()
            }
        };
        let name = loose(&self.entry.name);
        // `City Guard Chain Mail` is chain mail.
        let within = rules
            .gear
            .iter()
            .filter(fits)
            .filter(|gear| name.contains(loose(&gear.name).trim_end_matches("armor")));
        let found = [&self.base, &self.entry.name]
            .into_iter()
            .find_map(|name| known(name, rules).filter(fits));
        let found = found.or_else(|| within.max_by_key(|gear| gear.name.len()));
        let like = found.or_else(|| rules.gear.named(self.armor?.0.usual()));
        if let (Some(gear), Some((_, own))) = (like, self.armor) {
            self.give(
                "armor_class",
                Operation::Add,
                armor_class(gear).map_or(0, |usual| own - usual),
            );
        }
        let mut entry = self.entry;
        entry.like = like
            .filter(|gear| rules.gear.named(&entry.name).is_none_or(|own| own.name != gear.name))
            .map(|gear| gear.name.clone());
        let gear = like.or_else(|| rules.gear.named(&entry.name));
        entry.weight =
            entry.weight.filter(|weight| *weight != gear.map_or(0.0, |gear| gear.weight));
        let dice = crate::dice::Expression::parse(&entry.dice).ok();
        entry.dice = dice
            .filter(|dice| {
                gear.and_then(|gear| gear.damage.as_ref()).is_none_or(|own| own.0 != *dice)
            })
            .map(|dice| dice.to_string())
            .unwrap_or_default();
        // Tools mark everything as equipped that is not in a chest.
        entry.active &= gear.is_some_and(|gear| gear.is_worn() || gear.damage.is_some())
            || !entry.bonuses.is_empty()
            || !entry.dice.is_empty();
        entry
    }
}

/// Our gear by another tool's name for it: `halfplate`, `Crossbow, Light` or `crossbow-light`.
pub fn known<'a>(name: &str, rules: &'a Ruleset) -> Option<&'a Gear> {
    let turned = name.split_once([',', '-']).map(|(noun, kind)| format!("{kind} {noun}"));
    let names = [Some(name.to_owned()), Some(format!("{name} armor")), turned];
    names
        .into_iter()
        .flatten()
        .filter(|_| !name.is_empty())
        .find_map(|name| rules.gear.named(&name))
}

/// The armour class that other tools list for this gear, before Dexterity.
pub fn armor_class(gear: &Gear) -> Option<i64> {
    Some(match gear.name.trim_end_matches(" Armor") {
        "Shield" => 2,
        "Padded" | "Leather" => 11,
        "Studded Leather" | "Hide" => 12,
        "Chain Shirt" => 13,
        "Scale Mail" | "Breastplate" | "Ring Mail" => 14,
        "Half Plate" => 15,
        "Chain Mail" => 16,
        "Splint" => 17,
        "Plate" => 18,
        _ => return None,
    })
}
