//! What a feat or an optional feature asks for, and the list that it is picked from.

use serde_json::Value;

use super::values::{field, given, inner, items, pairs, referred};
use crate::exchange::lenient::Lenient;
use crate::exchange::plain;
use crate::exchange::prose::terms;
use crate::text;

/// Each of a list of prerequisites is enough.
pub fn level(prerequisites: &Value) -> Option<i64> {
    items(prerequisites).iter().map(|one| inner(&one["level"], "level").integer()).min()?
}

/// All but the level, in the file's own language.
pub fn words(prerequisites: &Value) -> String {
    let all_of = |one: &Value| match one {
        Value::Object(_) => {
            text::joined(pairs(one).take(20).map(|(key, asked)| part(key, asked)), ", ")
        }
        other => field(other),
    };
    plain::field(&text::joined(items(prerequisites).iter().take(20).map(all_of), "; or "))
}

fn part(key: &str, asked: &Value) -> String {
    let any = |name: &dyn Fn(&Value) -> String| {
        text::joined(items(asked).iter().take(20).map(name), " or ")
    };
    let each = |one: &Value, name: &dyn Fn(&str, String) -> String| {
        text::joined(pairs(one).take(20).map(|(key, value)| name(key, field(value))), " and ")
    };
    match key {
        "level" => text::joined(["class", "subclass"].map(|key| field(&asked[key]["name"])), " "),
        "ability" => any(&|one| {
            each(one, &|key, least| {
                format!("{} {least}+", text::capitalised(terms::ability(key).unwrap_or(key)))
            })
        }),
        "proficiency" => {
            any(&|one| each(one, &|kind, which| format!("{which} {kind} proficiency")))
        }
        "pact" => format!("Pact of the {}", field(asked)),
        "otherSummary" => field(&asked["entry"]),
        "other" | "note" => field(asked),
        "featCategory" | "exclusiveFeatCategory" | "alignment" => String::new(),
        _ if key.starts_with("spellcasting") => "Spellcasting".into(),
        _ if asked == true => text::capitalised(key),
        _ => any(&|one| {
            let name = referred(given(one, "entry").unwrap_or(inner(one, "name")));
            text::capitalised(&text::joined([field(&one["subrace"]), name], " "))
        }),
    }
}

/// The group that a code stands for, and the class whose group it is.
pub fn group(code: &str) -> (&str, &'static str) {
    match code.to_uppercase().split(':').next().unwrap_or_default() {
        "EI" => ("Eldritch Invocations", "Warlock"),
        "PB" => ("Pact Boon", "Warlock"),
        "MM" => ("Metamagic", "Sorcerer"),
        "MV" => ("Maneuvers", ""),
        "AI" => ("Artificer Infusions", "Artificer"),
        "AS" => ("Arcane Shots", ""),
        "ED" => ("Elemental Disciplines", ""),
        "RN" => ("Runes", ""),
        "FS" => ("Fighting Style", ""),
        "O" => ("Origin", ""),
        "G" => ("General", ""),
        "EB" => ("Epic Boon", ""),
        "D" => ("Dragonmark", ""),
        _ => (code, ""),
    }
}
