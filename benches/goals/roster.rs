//! Large rosters to measure with.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::Outcome;

#[derive(Clone, Copy)]
pub enum Kind {
    Classic,
    Fifth,
    /// Wizards and clerics of level 20, each with all the spells that they can prepare.
    Casters,
}

const CASTERS: [(&str, &str); 2] = [
    (
        "Wizard",
        "Chill Touch, Fire Bolt, Light, Mage Hand, Ray of Frost, Detect Magic, Mage Armor, Magic Missile, \
         Shield, Hold Person, Misty Step, Scorching Ray, Web, Counterspell, Dispel Magic, Fireball, Fly, \
         Haste, Banishment, Ice Storm, Polymorph, Cone of Cold, Wall of Force, Chain Lightning, \
         Disintegrate, Forcecage, Teleport, Maze, Meteor Swarm, Wish",
    ),
    (
        "Cleric",
        "Guidance, Light, Sacred Flame, Spare the Dying, Thaumaturgy, Bless, Cure Wounds, Guiding Bolt, \
         Healing Word, Aid, Hold Person, Lesser Restoration, Spiritual Weapon, Dispel Magic, Revivify, \
         Spirit Guardians, Banishment, Death Ward, Flame Strike, Mass Cure Wounds, Blade Barrier, Harm, \
         Heal, Fire Storm, Holy Aura, Gate, Mass Heal",
    ),
];

fn spell(name: &str) -> Value {
    let id = name.to_lowercase().replace(' ', "-");
    json!({ "instance_id": id, "content_id": format!("srd-2024/spell/{id}"), "kind": "spell", "name": name })
}

/// Writes `Main` into the data folder `home`, and gives its path.
pub fn write(home: &Path, kind: Kind, count: usize) -> Outcome<PathBuf> {
    let character = |number: usize| {
        let pick = |options: &[&'static str], step: usize| options[number / step % options.len()];
        let first = pick(&["Mira", "Borin", "Zoë", "Łucja", "Ash", "Émile", "Tam"], 1);
        let last = pick(&["Thornwood", "Ironfoot", "of the Vale", "Núñez", "Reed"], 7);
        let (ruleset, level, attributes) = match kind {
            Kind::Classic => (
                "classic",
                1,
                json!({"strength": number % 100 + 1, "intelligence": 61, "agility": 72, "constitution": 45, "charisma": 50}),
            ),
            Kind::Fifth | Kind::Casters => (
                "5e-2024",
                if matches!(kind, Kind::Casters) { 20 } else { number % 5 + 1 },
                json!({"strength": number % 11 + 8, "dexterity": 14, "constitution": 13, "intelligence": 12, "wisdom": 10, "charisma": 8}),
            ),
        };
        let mut character = json!({
            "id": format!("{number:016x}"), "name": format!("{first} {last} {}", number * 7919 % count), "ruleset": ruleset, "level": level,
            "choices": {"profession": pick(&["Fighter", "Rogue", "Wizard"], 3), "race": pick(&["Dwarf", "Elf", "Gnome", "Human"], 1)},
            "attributes": attributes,
            "description": "Came to town with the spring caravan, and has owed the innkeeper ever since.",
            "tags": ["townsfolk"], "modified": "2026-01-01T12:00:00Z",
        });
        if matches!(kind, Kind::Casters) {
            let (class, spells) = CASTERS[number % 2];
            character["choices"]["profession"] = class.into();
            character["sheet"] =
                json!({ "entries": spells.split(", ").map(spell).collect::<Value>() });
        }
        character
    };
    let characters: Value = (0..count).map(character).collect();
    let roster = json!({"format": "hearthside-roster", "version": 2, "characters": characters});
    let folder = home.join("hearthside/rosters");
    std::fs::create_dir_all(&folder)?;
    std::fs::write(folder.join("Main.json"), serde_json::to_vec_pretty(&roster)?)?;
    Ok(folder.join("Main.json"))
}
