//! A conflict in words: which field it is about, and each of its values.

use serde_json::Value;

use super::conflict::Version;
use super::fields::{self, ADJUSTMENTS, ENTRIES};
use crate::roster::{Character, Conflict};
use crate::rules::{Class, Ruleset};
use crate::text::{self, capitalised};

#[derive(Debug, PartialEq)]
pub struct ConflictWords {
    /// Such as `Agility`, or `Rope: quantity`.
    pub field: String,
    pub current: String,
    pub other: String,
}

impl ConflictWords {
    /// The current value and the other, cut to `limit` characters from shortly before they differ.
    pub fn excerpts(&self, limit: usize) -> [String; 2] {
        let values = [&self.current, &self.other];
        let pairs = self.current.bytes().zip(self.other.bytes());
        let shared = pairs.take_while(|(current, other)| current == other).count();
        let is_long = values.iter().any(|value| text::exceeds(value, limit));
        let start = if is_long { shared.saturating_sub(limit / 4) } else { 0 };
        let start = self.current.floor_char_boundary(start);
        let ellipsis = if start > 0 { "…" } else { "" };
        values.map(|value| format!("{ellipsis}{}", text::clip(&value[start..], limit)))
    }
}

impl Conflict {
    pub fn in_words(&self, character: &Character, rules: &Ruleset) -> ConflictWords {
        let keys = fields::keys_of(self.path());
        let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
        let value = |character: &Character| value_words(self.path(), &keys, character, rules);
        ConflictWords {
            field: field_name(&keys, rules),
            current: value(character),
            other: value(&character.resolve(self, Version::Other)),
        }
    }
}

fn field_name(keys: &[&str], rules: &Ruleset) -> String {
    let plain = |key: &str| capitalised(&key.replace('_', " "));
    let value = |key: &str| {
        let known = rules.values.iter().find(|value| value.key == key);
        known.map_or_else(|| plain(key), |value| value.name.clone())
    };
    let part = |item: String, rest: &[&str]| match rest {
        ["active"] => format!("{item}: in use"),
        _ => text::joined([item, rest.join(" ")], ": "),
    };
    match keys {
        ["attributes", key] => value(key),
        ["choices", key] => {
            let known = rules.choices.iter().find(|choice| choice.key == *key);
            known.map_or_else(|| plain(key), |choice| choice.name.clone())
        }
        ["sheet", "classes"] => "Classes".into(),
        ["sheet", "marks", key] => {
            let known = rules.resources.iter().find(|resource| resource.key == *key);
            known.map_or_else(|| plain(key), |resource| resource.name.clone())
        }
        ["sheet", "training", key] => format!("Training in {}", value(key)),
        ["sheet", "placed", _, key] => format!("Points placed in {}", value(key)),
        ["sheet", "entries", item, rest @ ..] => {
            part(item.split_once(':').map_or(*item, |(_, name)| name).into(), rest)
        }
        ["sheet", "adjustments", item, rest @ ..] => {
            let (to, name) = item.split_once(':').unwrap_or((item, ""));
            part(format!("{} ({})", value(to), name.replace(':', ", ")), rest)
        }
        ["sheet", rest @ ..] | rest => plain(&rest.join(" ")),
    }
}

fn value_words(path: &str, keys: &[&str], character: &Character, rules: &Ruleset) -> String {
    let tree = fields::tree_of(character);
    let stored = fields::get(&tree, path);
    let known = match keys {
        ["portrait"] => stored.map(|_| "A portrait".into()),
        ["sheet", "classes"] => Some(classes(character)),
        ["sheet", "marks", key] => {
            let resource = rules.resources.iter().position(|resource| resource.key == *key);
            resource.map(|at| match character.sheet(rules).resource_amount(at) {
                (now, Some(most)) => format!("{now} of {most}"),
                (now, None) => now.to_string(),
            })
        }
        ["sheet", "training", _] => match stored.and_then(Value::as_u64) {
            Some(0) => Some("No training".into()),
            Some(rank) => rules.ranks.get(rank as usize - 1).map(|rank| capitalised(&rank.name)),
            None => Some("As granted".into()),
        },
        ["sheet", "entries", _, "quantity"] if stored.is_none() => Some("1".into()),
        _ if [ENTRIES, ADJUSTMENTS].iter().any(|list| path.starts_with(list))
            && keys.len() == 3 =>
        {
            Some(stored.cloned().map_or("Removed".into(), items))
        }
        _ => None,
    };
    known.unwrap_or_else(|| stored.map_or("Nothing".into(), plain_value))
}

/// `Fighter 3 (rolled 7, 4) / Wizard 1`.
fn classes(character: &Character) -> String {
    let class = |class: &Class| {
        let rolls = text::joined(class.rolls.iter().flatten().map(u32::to_string), ", ");
        let rolled = if rolls.is_empty() { rolls } else { format!(" (rolled {rolls})") };
        format!("{} {}{rolled}", class.name, class.level)
    };
    match &character.details().classes[..] {
        [] => format!("{} {}", character.profession().unwrap_or_default(), character.level),
        several => text::joined(several.iter().map(class), " / "),
    }
}

/// Whole entries or adjustments, one a line.
fn items(group: Value) -> String {
    let item = |item: Value| {
        let details = item.as_object().into_iter().flatten().map(|(key, value)| match &**key {
            "kind" | "to" => String::new(),
            "name" => plain_value(value),
            "active" => if *value == true { "in use" } else { "" }.into(),
            _ => format!("{key} {}", plain_value(value)),
        });
        text::joined(details, ", ")
    };
    text::joined(fields::ungrouped(group).into_iter().map(item), "\n")
}

fn plain_value(value: &Value) -> String {
    match value {
        Value::String(words) if words.trim().is_empty() => "Nothing".into(),
        Value::String(words) => words.clone(),
        Value::Bool(is_so) => if *is_so { "Yes" } else { "No" }.into(),
        Value::Array(items) => text::joined(items.iter().map(plain_value), "; "),
        Value::Object(parts) => text::joined(parts.values().map(plain_value), " "),
        Value::Null => "Nothing".into(),
        Value::Number(number) => number.to_string(),
    }
}
