//! A conflict in words: which field it is about, and each of its values.

use serde_json::Value;
use tr::tr;

use crate::roster::{Character, Conflict, Version};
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
        let keys = self.keys();
        let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
        let value = |character: &Character| {
            value_words(self.value_in(character).as_ref(), &keys, character, rules)
        };
        let other = character.resolve(self, Version::Other);
        ConflictWords {
            field: field_name(&keys, [character, &other], rules),
            current: value(character),
            other: value(&other),
        }
    }
}

fn field_name(keys: &[&str], versions: [&Character; 2], rules: &Ruleset) -> String {
    let plain = |key: &str| capitalised(&key.replace('_', " "));
    let value = |key: &str| {
        let known = rules.values.iter().find(|value| value.key == key);
        known.map_or_else(|| plain(key), |value| value.name.clone())
    };
    let part = |item: String, rest: &[&str]| match rest {
        ["active"] => tr!("{item}: in use", item),
        _ => text::joined([item, rest.join(" ")], ": "),
    };
    match keys {
        ["attributes", key] => value(key),
        ["choices", key] => {
            let known = rules.choices.iter().find(|choice| choice.key == *key);
            known.map_or_else(|| plain(key), |choice| choice.name.clone())
        }
        ["sheet", "classes"] => tr!("Classes"),
        ["sheet", "marks", key] => {
            let known = rules.resources.iter().find(|resource| resource.key == *key);
            known.map_or_else(|| plain(key), |resource| resource.name.clone())
        }
        ["sheet", "training", key] => tr!("Training in {value}", value = value(key)),
        ["sheet", "placed", _, key] => tr!("Points placed in {score}", score = value(key)),
        ["sheet", "entries", id, rest @ ..] => {
            let mut entries = versions.iter().flat_map(|version| &version.details().entries);
            part(entries.find(|one| one.id == *id).map_or(*id, |one| &one.name).into(), rest)
        }
        ["sheet", "adjustments", item, rest @ ..] => {
            let (to, name) = item.split_once(':').unwrap_or((item, ""));
            let entries = &versions[0].details().entries;
            let names = name.split(':').filter(|part| entries.iter().all(|one| one.id != *part));
            part(format!("{} ({})", value(to), text::joined(names, ", ")), rest)
        }
        ["sheet", rest @ ..] | rest => plain(&rest.join(" ")),
    }
}

fn value_words(
    stored: Option<&Value>,
    keys: &[&str],
    character: &Character,
    rules: &Ruleset,
) -> String {
    let known = match keys {
        ["portrait"] => stored.map(|_| tr!("A portrait")),
        ["sheet", "classes"] => Some(classes(character)),
        ["sheet", "marks", key] => {
            let resource = rules.resources.iter().position(|resource| resource.key == *key);
            resource.map(|at| match character.sheet(rules).resource_amount(at) {
                (now, Some(most)) => tr!("{now} of {most}", now, most),
                (now, None) => now.to_string(),
            })
        }
        ["sheet", "training", _] => match stored.and_then(Value::as_u64) {
            Some(0) => Some(tr!("No training")),
            Some(rank) => rules.ranks.get(rank as usize - 1).map(|rank| capitalised(&rank.name)),
            None => Some(tr!("As granted")),
        },
        ["sheet", "entries", _, "quantity"] if stored.is_none() => Some("1".into()),
        ["sheet", "entries" | "adjustments", _] => Some(stored.map_or(tr!("Removed"), items)),
        _ => None,
    };
    known.unwrap_or_else(|| stored.map_or(tr!("Nothing"), plain_value))
}

/// `Fighter 3 (rolled 7, 4) / Wizard 1`.
fn classes(character: &Character) -> String {
    let class = |class: &Class| {
        let rolls = text::joined(class.rolls.iter().flatten().map(u32::to_string), ", ");
        let class = format!("{} {}", class.name, class.level);
        if rolls.is_empty() { class } else { tr!("{class} (rolled {rolls})", class, rolls) }
    };
    match &character.details().classes[..] {
        [] => format!("{} {}", character.profession().unwrap_or_default(), character.level),
        several => text::joined(several.iter().map(class), " / "),
    }
}

/// Whole entries or adjustments, one a line.
fn items(group: &Value) -> String {
    let item = |item: &Value| {
        let details = item.as_object().into_iter().flatten().map(|(key, value)| match &**key {
            "instance_id" | "content_id" | "kind" | "to" | "weapon_id" => String::new(),
            "name" => plain_value(value),
            "active" => {
                if *value == true {
                    tr!("in use")
                } else {
                    String::new()
                }
            }
            _ => format!("{key} {}", plain_value(value)),
        });
        text::joined(details, ", ")
    };
    let group = group.as_array().map_or(std::slice::from_ref(group), Vec::as_slice);
    text::joined(group.iter().map(item), "\n")
}

fn plain_value(value: &Value) -> String {
    match value {
        Value::String(words) if words.trim().is_empty() => tr!("Nothing"),
        Value::String(words) => words.clone(),
        Value::Bool(true) => tr!("Yes"),
        Value::Bool(false) => tr!("No"),
        Value::Array(items) => text::joined(items.iter().map(plain_value), "; "),
        Value::Object(parts) => text::joined(parts.values().map(plain_value), " "),
        Value::Null => tr!("Nothing"),
        Value::Number(number) => number.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::ConflictWords;

    #[test]
    fn long_values_are_shown_from_where_they_differ() {
        let long = |ending: &str| format!("{}{ending}", "é".repeat(1_000));
        let words =
            ConflictWords { field: String::new(), current: long("north"), other: long("south") };
        assert_eq!(words.excerpts(20), ["…ééénorth", "…ééésouth"]);
    }
}
