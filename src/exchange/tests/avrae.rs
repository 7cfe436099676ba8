use serde_json::Value;

use super::one;

pub fn character() -> Value {
    serde_json::from_str(include_str!("../../../tests/fixtures/other-tools/avrae.json")).unwrap()
}

#[test]
fn totals_attacks_counters_and_slots_come_in() {
    let ives = one(&character());
    assert_eq!(ives.character.calling(), "Human Bard 3 / Warlock 2");
    assert_eq!(
        ives.numbers(["charisma", "max_hp", "hp", "sleight_of_hand", "spell_save_dc", "gp"]),
        [16, 33, 30, 8, 14, 17]
    );
    // Of the two level 1 slots that are gone, one is a pact slot.
    assert_eq!(ives.numbers(["spell_slots_1", "pact_slots", "bardic_inspiration"]), [3, 1, 1]);
    assert_eq!(ives.attack("Rapier"), (6, "1d8 + 3".into()));
    assert_eq!(
        ives.entry("Tasha's Hideous Laughter").content_id.as_deref(),
        Some("srd-2014/spell/hideous-laughter")
    );
    assert_eq!((ives.spells(["Eldritch Blast"]), ives.uses("Lucky Coin")), ([(0, true)], (1, 2)));
    assert_eq!(ives.resistances(), ["cold"]);
}

#[test]
fn a_spell_of_no_known_level_is_no_cantrip() {
    let mut file = character();
    file["spellbook"]["spells"] = serde_json::json!([{ "name": "Moth Choir", "level": null }, { "name": "Fireball", "level": null }]);
    let ives = one(&file);
    assert_eq!(ives.spells(["Fireball"]), [(3, true)]);
    assert_eq!(ives.entry("Moth Choir").level, Some(1));
    assert_eq!(ives.notes.matches("does not give the level").count(), 1, "{}", ives.notes);
}
