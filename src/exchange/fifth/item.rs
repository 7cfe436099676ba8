//! A piece of gear as another tool has it.

use crate::exchange::lenient::clean_name;
use crate::rules::compendium::{Amount, CompendiumEntry};
use crate::rules::{Bonus, Entry, GEAR, Gear, Operation};
use crate::text::loose;

const MOST_BONUSES: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Armor {
    Light,
    Medium,
    Heavy,
    Shield,
}

#[derive(Debug, Default)]
pub struct Item {
    /// Its bonuses are what the item itself gives.
    pub entry: Entry,
    /// What the file says that it is and does. This is kept if the compendium lacks it.
    pub own: CompendiumEntry,
    /// The plain item that the tool says this is a kind of.
    pub base: String,
    pub is_weapon: bool,
    /// With the armour class that it gives.
    pub armor: Option<(Armor, i64)>,
    pub needs_attunement: bool,
    /// `None` where the tool does not keep track, and whatever is equipped works.
    pub is_attuned: Option<bool>,
    pub attack: Attack,
}

/// What a tool says of a weapon's two bonuses: to hit, and then to damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Attack {
    #[default]
    ByTheRules,
    /// The player has added `by` to each, and may use another `ability` where that is better.
    Raised {
        by: [i64; 2],
        ability: Option<&'static str>,
    },
    Shown([Option<i64>; 2]),
    /// Shown by a tool that leaves out some of what the rules add, such as a fighting style.
    AtLeast([Option<i64>; 2]),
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

    /// D&D Beyond and Fight Club number them alike, from 1.
    pub fn numbered(number: i64) -> Option<Self> {
        let kinds = [Self::Light, Self::Medium, Self::Heavy, Self::Shield];
        kinds.get(usize::try_from(number - 1).ok()?).copied()
    }

    /// The gear that stands in for unknown armour of this kind.
    pub(super) fn usual(self) -> &'static str {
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
        Self { entry, ..Self::default() }
    }

    pub fn give(&mut self, to: &str, how: Operation, amount: i64) {
        if amount != 0 || how != Operation::Add {
            self.give_formula(to, how, amount.to_string());
        }
    }

    pub fn give_formula(&mut self, to: &str, how: Operation, formula: String) {
        if self.entry.bonuses.len() < MOST_BONUSES {
            self.entry.bonuses.push(Bonus::new(to, how, formula));
        }
    }

    /// A bonus to the attacks or the damage of every melee weapon, or of every ranged one.
    pub fn give_by_range(&mut self, to: &str, is_ranged: bool, amount: i64) {
        if amount != 0 {
            self.give_formula(to, Operation::Add, by_range(is_ranged, amount));
        }
    }

    /// Damage that a weapon deals besides its own dice.
    pub fn add_damage(&mut self, extra: Vec<Amount>) {
        if !extra.is_empty() {
            self.own.grants.get_or_insert_default().extra_damage.extend(extra);
        }
    }

    /// A weapon's or armour's bonus for being magical.
    pub fn enchant(&mut self, bonus: i64) {
        let targets: &[&str] =
            if self.is_weapon { &["to_hit", "damage"] } else { &["armor_class"] };
        targets.iter().for_each(|to| self.give(to, Operation::Add, bonus));
    }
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

/// The formula of an amount that counts only for ranged weapons, or only for the others.
pub fn by_range(is_ranged: bool, amount: i64) -> String {
    let [ranged, melee] = if is_ranged { [amount, 0] } else { [0, amount] };
    format!("if(is(ranged), {ranged}, {melee})")
}

/// One line of a sheet's list of attacks, which may be a weapon's, a spell's or something else's.
#[derive(Debug)]
pub struct ListedAttack {
    pub name: String,
    pub to_hit: Option<i64>,
    /// As it is written, as in `1d8 + 3 slashing`.
    pub damage: String,
    pub text: String,
}
