//! A fifth-edition character as another tool has them, and how they become one of ours.

mod attacks;
mod choices;
mod convert;
mod entry;
mod features;
mod gear;
mod item;
mod names;
mod numbers;
mod own;
mod spells;
mod spent;
mod stat_block;
pub mod typed;

use serde_json::Value;

pub use convert::{MOST_CHARACTERS, reading};
pub use entry::{Comeback, ImportedEntry, Limit};
pub use item::{Armor, Attack, Item, armor_class, by_range};
pub use spells::SpellHeader;

use super::lenient::{Lenient, clean_name};
use super::{LeftOut, Notice, html};
use crate::rules::compendium::{CompendiumEntry, Grants};
use crate::rules::{Class, Ruleset};

const MOST_ENTRIES: usize = 2_000;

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
    /// For a monster: the ability that it casts with, and its level as a full caster.
    pub casting_without_class: Option<(usize, u32)>,
    /// From a tool that does not say which class casts: the ability, and the slots of each level.
    pub casting_ability: Option<usize>,
    pub slots: [i64; 9],
    /// From a tool that gives no total: the walking speed before any bonus.
    pub speed_of_species: Option<i64>,
    /// The scores without what gear does to them, unless `scores_include_gear`.
    pub own_scores: [i64; 6],
    pub scores_include_gear: bool,
    /// Numbers as the tool shows them, by our keys.
    pub shown: Vec<(String, i64)>,
    /// Named amounts that may explain why one of those differs from ours.
    pub reasons: Vec<(String, i64, String)>,
    pub ranks: Vec<(String, f64)>,
    /// How much there is of a resource, or if it is negative how much is spent, by our keys or names.
    pub resources: Vec<(String, i64)>,
    /// What the player counts under a name of their own.
    pub counters: Vec<(String, Limit)>,
    /// How many uses are gone, by the names of features and spells that our rules count.
    pub spent_uses: Vec<(String, i64)>,
    pub conditions: Vec<String>,
    pub proficiencies: Vec<String>,
    pub items: Vec<Item>,
    /// Feats, features and spells.
    pub entries: Vec<ImportedEntry>,
    /// Words from a sheet's free text, which are feats or features if the compendium has them.
    pub mentioned: Vec<String>,
    /// The lines of lists that could be of anything, each with whether it is ticked.
    pub unknown_lists: Vec<Vec<(String, bool)>>,
    /// Attacks that the file lists apart from what they are made with.
    pub attacks: Vec<item::ListedAttack>,
    /// Senses, speeds and defences that come from no item.
    pub traits: Grants,
    /// For a monster, all but its numbers.
    pub stat_block: Option<CompendiumEntry>,
    pub biography: String,
    /// Ideals, looks and the like, each under its heading.
    pub notes: Vec<String>,
    pub left_out: Vec<LeftOut>,
    pub notices: Vec<Notice>,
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

    pub fn shown_as(&self, key: &str) -> Option<i64> {
        self.shown.iter().find(|(own, _)| own == key).map(|(_, number)| *number)
    }

    /// A save or a skill of a sheet that has only its total and one mark. The total tells
    /// expertise, and on a sheet with no marks at all, training too. The scores must have been read.
    pub fn show_check(&mut self, key: &str, total: Option<i64>, is_marked: Option<bool>) {
        let of_skill = SKILLS.iter().find(|skill| skill.0 == key).map(|skill| skill.1);
        let Some(ability) = of_skill.or(ABILITIES.iter().position(|own| key.starts_with(own)))
        else {
            return;
        };
        let bonus = proficiency_bonus(self.level());
        let more = total.map(|total| total - modifier(self.own_scores[ability]));
        let rank = match (is_marked, more) {
            (Some(false), _) => 0.0,
            (_, Some(more)) if more >= 2 * bonus && of_skill.is_some() => 2.0,
            (Some(true), _) => 1.0,
            (None, Some(more)) => f64::from(more >= bonus),
            (None, None) => return,
        };
        self.show(key, total);
        self.ranks.push((key.into(), rank));
    }

    /// Shows the spell save DC and spell attack of each class that casts, from the scores already
    /// shown and the bonuses to those two numbers.
    pub fn show_casting(&mut self, bonuses: impl Fn(&ImportedClass) -> [i64; 2]) {
        let shown = |key: &str| self.shown_as(key);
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

    pub fn count(&mut self, name: &str, left: Option<i64>, most: Option<i64>, comeback: Comeback) {
        let Some(left) = left.or(most).filter(|_| !name.is_empty()) else { return };
        let most = most.unwrap_or(left).max(left);
        self.counters
            .extend(Limit::new(most, most - left, comeback).map(|limit| (clean_name(name), limit)));
    }

    pub fn resource_amount(&mut self, resource: &str, amount: impl Into<Option<i64>>) {
        self.resources.extend(amount.into().map(|amount| (resource.to_owned(), amount)));
    }

    /// Notes that `used` of a resource that starts full are gone.
    pub fn spend(&mut self, resource: &str, used: i64) {
        self.resource_amount(resource, (used > 0).then_some(-used));
    }

    pub fn entry(&mut self, kind: &str, name: &str) -> &mut ImportedEntry {
        let at = self.entries.len();
        self.entries.push(ImportedEntry::new(kind, name));
        &mut self.entries[at]
    }

    pub fn spell(&mut self, name: &str, level: i64, is_prepared: bool) -> &mut ImportedEntry {
        let spell = self.entry("spell", name);
        (spell.entry.level, spell.entry.unprepared) =
            (Some(level.clamp(0, 9) as u32), !is_prepared);
        spell
    }

    /// What is not a number, such as `milestone`, becomes a note.
    pub fn experience(&mut self, written: &Value) {
        match written.integer().or_else(|| crate::text::parse_number(written.as_str()?)) {
            Some(points @ 0..) => self.resources.push(("xp".into(), points)),
            _ => self.note("Experience", written),
        }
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
