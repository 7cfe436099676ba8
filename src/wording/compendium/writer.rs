//! What every part of a description needs: the entry, and the names of what it refers to.

use smol_str::SmolStr;
use tr::tr;

use crate::rules::Ruleset;
use crate::rules::compendium::{Compendium, CompendiumEntry, kind};
use crate::text;

pub struct Writer<'a> {
    pub entry: &'a CompendiumEntry,
    pub compendium: &'a Compendium,
    pub rules: &'a Ruleset,
}

impl Writer<'_> {
    pub fn attribute(&self, key: &str) -> String {
        self.rules.attribute(key).map_or_else(|| titled(key), |one| one.name.clone())
    }

    pub fn value(&self, key: &str) -> String {
        let known = self.rules.value_at(key).map(|at| self.rules.values[at].name.clone());
        known.unwrap_or_else(|| titled(key))
    }

    pub fn resource(&self, key: &str) -> String {
        let known = self.rules.resource_at(key).map(|at| self.rules.resources[at].name.clone());
        known.unwrap_or_else(|| titled(key))
    }

    pub fn spell(&self, id: &str) -> String {
        let known = self.compendium.linked(self.entry, kind::SPELL, id);
        known.map_or_else(|| titled(id), |spell| spell.name.to_string())
    }

    pub fn conditions(&self, ids: &[SmolStr]) -> Vec<String> {
        let name = |id: &SmolStr| {
            let known = self.compendium.linked(self.entry, kind::CONDITION, id);
            known.map_or_else(|| spaced(id), |one| one.name.to_lowercase())
        };
        ids.iter().map(name).collect()
    }

    /// The dice that roll a value of the ruleset's, such as `1d20+4` for an attack.
    pub fn roll_with(&self, key: &str, bonus: i64) -> Option<String> {
        let value = &self.rules.values[self.rules.value_at(key)?];
        let roll = Some(&self.rules.rolls[value.roll.as_ref()?.at]).filter(|roll| !roll.under)?;
        Some(roll.dice.0.plus(bonus).to_string())
    }
}

/// `sleight_of_hand` as `sleight of hand`.
pub fn spaced(key: &str) -> String {
    key.replace(['_', '-'], " ")
}

pub fn titled(key: &str) -> String {
    text::capitalised(&spaced(key))
}

/// `words` with a capital and a full stop, or nothing if there are none.
pub fn sentence(words: &str) -> String {
    let ends = words.is_empty() || words.ends_with(['.', '!', '?', '…', ':']);
    format!("{}{}", text::capitalised(words), if ends { "" } else { "." })
}

/// `words (remark)`, or with no remark just the words.
pub fn remarked(words: &str, remark: &str) -> String {
    match (words, remark) {
        (only, "") | ("", only) => only.into(),
        _ => format!("{words} ({remark})"),
    }
}

/// `a, b and c`.
pub fn all_of<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<T> = items.into_iter().collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => {
            tr!("{others} and {last}", others = text::joined(others, ", "), last = last.as_ref())
        }
        _ => text::joined(items, ""),
    }
}
