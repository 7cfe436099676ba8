//! A fifth-edition character as another tool has them, and how they become one of ours.

mod convert;
mod gear;

use serde_json::Value;

pub use gear::{Armor, Item, armor_class};

use super::lenient::{Lenient, clean_name};
use super::{LeftOut, html};
use crate::rules::{Class, Entry, Ruleset};

pub const ABILITIES: [&str; 6] =
    ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];

pub const COINS: [&str; 5] = ["pp", "gp", "ep", "sp", "cp"];

/// Each skill's key, the place of its ability, Foundry's name for it and D&D Beyond's number.
pub const SKILLS: [(&str, usize, &str, i64); 18] = [
    ("acrobatics", 1, "acr", 3),
    ("animal_handling", 4, "ani", 11),
    ("arcana", 3, "arc", 6),
    ("athletics", 0, "ath", 2),
    ("deception", 5, "dec", 16),
    ("history", 3, "his", 7),
    ("insight", 4, "ins", 12),
    ("intimidation", 5, "itm", 17),
    ("investigation", 3, "inv", 8),
    ("medicine", 4, "med", 13),
    ("nature", 3, "nat", 9),
    ("perception", 4, "prc", 14),
    ("performance", 5, "prf", 18),
    ("persuasion", 5, "per", 19),
    ("religion", 3, "rel", 10),
    ("sleight_of_hand", 1, "slt", 4),
    ("stealth", 1, "ste", 5),
    ("survival", 4, "sur", 15),
];

/// Whether a ruleset has the classes and the six scores that other tools' characters need.
pub fn is_fifth(rules: &Ruleset) -> bool {
    rules.classes.is_some() && ABILITIES.iter().all(|key| rules.attribute(key).is_some())
}

pub fn modifier(score: i64) -> i64 {
    (score - 10).div_euclid(2)
}

pub fn proficiency_bonus(level: i64) -> i64 {
    2 + (level.max(1) - 1) / 4
}

/// `rank` times the proficiency bonus, where a rank may be a half.
pub fn trained(rank: f64, bonus: i64) -> i64 {
    (rank.clamp(0.0, 2.0) * bonus as f64).floor() as i64
}

#[derive(Debug, Default)]
pub struct Imported5e {
    /// As in `Foundry VTT`.
    pub tool: &'static str,
    pub is_2024: bool,
    pub name: String,
    pub race: String,
    pub background: String,
    pub classes: Vec<ImportedClass>,
    /// The scores without what gear does to them.
    pub own_scores: [i64; 6],
    /// Numbers as the tool shows them, by our keys.
    pub shown: Vec<(String, i64)>,
    /// Named amounts that may explain why one of those differs from ours.
    pub reasons: Vec<(String, i64, String)>,
    pub ranks: Vec<(String, f64)>,
    /// How much there is of a resource, or if it is negative how much is spent, by our keys or names.
    pub resources: Vec<(String, i64)>,
    /// What the player counts under a name of their own: how much is left, and of how much.
    pub counters: Vec<(String, i64, i64)>,
    pub conditions: Vec<String>,
    pub proficiencies: Vec<String>,
    pub items: Vec<Item>,
    /// Feats, features and spells.
    pub entries: Vec<Entry>,
    pub biography: String,
    /// Ideals, looks and the like, each under its heading.
    pub notes: Vec<String>,
    pub left_out: Vec<LeftOut>,
}

#[derive(Debug, Default)]
pub struct ImportedClass {
    pub class: Class,
    pub subclass: String,
    /// The ability that it casts with, and how many levels make one of a full caster's.
    pub casting: Option<(usize, u32)>,
}

impl ImportedClass {
    pub fn new(name: &str, level: i64, die: Option<i64>) -> Self {
        let die = die.filter(|die| (1..=1_000).contains(die)).map(|die| die as u32);
        Self {
            class: Class { die, ..Class::new(&clean_name(name), level.clamp(1, 1_000) as u32) },
            ..Self::default()
        }
    }
}

impl Imported5e {
    pub fn level(&self) -> i64 {
        self.classes
            .iter()
            .take(100)
            .map(|taken| i64::from(taken.class.level))
            .sum::<i64>()
            .clamp(1, 1_000)
    }

    /// The score that the file gives an ability, or else 10, with a note.
    pub fn score_or_ten(&mut self, ability: usize, given: Option<i64>) -> i64 {
        self.left_out.extend(given.is_none().then_some(LeftOut::Score(ABILITIES[ability])));
        given.unwrap_or(10)
    }

    pub fn show(&mut self, key: &str, number: impl Into<Option<i64>>) {
        self.shown.extend(number.into().map(|number| (key.to_owned(), number)));
    }

    /// Shows the spell save DC and spell attack of each class that casts, from the scores already
    /// shown and the bonuses to those two numbers.
    pub fn show_casting(&mut self, bonuses: impl Fn(&ImportedClass) -> [i64; 2]) {
        let shown = |key: &str| self.shown.iter().find(|(own, _)| own == key).map(|one| one.1);
        let numbers = |taken: &ImportedClass| {
            let ability = ABILITIES[taken.casting?.0];
            let base = shown("proficiency_bonus")? + modifier(shown(ability)?);
            let [save, attack] = bonuses(taken);
            Some((ability, 8 + base + save, base + attack))
        };
        let casters: Vec<_> = self.classes.iter().take(20).filter_map(numbers).collect();
        for (at, (ability, save, attack)) in casters.iter().enumerate() {
            if casters[..at].iter().all(|other| other.0 != *ability) {
                self.show(&format!("{ability}_spell_save_dc"), *save);
                self.show(&format!("{ability}_spell_attack"), *attack);
            }
        }
        if let Some((_, save, attack)) = casters.first() {
            self.show("spell_save_dc", *save);
            self.show("spell_attack", *attack);
        }
    }

    pub fn count(&mut self, name: &str, left: Option<i64>, most: Option<i64>) {
        if let Some(left) = left.or(most).filter(|_| !name.is_empty()) {
            let left = left.clamp(0, 1_000_000);
            self.counters.push((
                clean_name(name),
                left,
                most.unwrap_or(left).clamp(left, 1_000_000),
            ));
        }
    }

    pub fn resource_amount(&mut self, resource: &str, amount: impl Into<Option<i64>>) {
        self.resources.extend(amount.into().map(|amount| (resource.to_owned(), amount)));
    }

    /// Notes that `used` of a resource that starts full are gone.
    pub fn spend(&mut self, resource: &str, used: i64) {
        self.resource_amount(resource, (used > 0).then_some(-used));
    }

    pub fn entry(&mut self, kind: &str, name: &str) -> &mut Entry {
        let at = self.entries.len();
        self.entries.push(Entry::new(kind, &clean_name(name)));
        &mut self.entries[at]
    }

    /// Keeps what is written under a heading, in HTML or not.
    pub fn note(&mut self, heading: &str, written: &Value) {
        let words = written.as_str().map_or_else(
            || written.integer().map(|number| number.to_string()),
            |html| Some(html::to_text(html)),
        );
        self.notes.extend(
            words.filter(|words| !words.is_empty()).map(|words| format!("{heading}: {words}")),
        );
    }
}
