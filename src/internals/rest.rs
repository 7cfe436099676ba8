//! A long rest, for the benchmarks to time.

use std::error::Error;
use std::hint::black_box;

use serde_json::{Value, json};

use crate::roster::{Character, PlayAction};
use crate::rules::{BuiltIn, Ruleset};

/// The long rest of a worn-out wizard who has the last 20 of the `known` spells in her ruleset.
pub fn long_rest(known: usize) -> Result<impl Fn(), Box<dyn Error>> {
    let fifth = BuiltIn::with_id("5e-2024").ok_or("no such ruleset")?;
    let mut file: Value = serde_json::from_slice(&fifth.as_one_file())?;
    let names = (0..known).map(|number| format!("Spell {number}"));
    let spells = names.clone().map(|name| json!({ "name": name })).collect::<Value>();
    file["entries"] = json!([{ "key": "spell", "name": "Spell", "known": spells }, file["entries"][0], file["entries"][1]]);
    let rules = serde_json::from_value::<Ruleset>(file)?.link()?;
    let held =
        names.rev().take(20).map(|name| json!({ "kind": "spell", "name": name, "active": true }));
    let wizard: Character = serde_json::from_value(json!({
        "name": "Mira", "ruleset": "5e-2024", "level": 10, "choices": { "profession": "Wizard" },
        "sheet": { "marks": { "hp": 20, "spell_slots_1": 4 }, "entries": held.collect::<Value>() },
    }))?;
    let rest = PlayAction::Rest("long".into());
    wizard.apply(&rules, &rest)?;
    Ok(move || drop(black_box(wizard.apply(&rules, &rest))))
}
