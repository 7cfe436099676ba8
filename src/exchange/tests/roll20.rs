use serde_json::{Value, json};

use super::one;

pub fn export() -> Value {
    serde_json::from_str(include_str!("../../../tests/fixtures/other-tools/roll20.json")).unwrap()
}

#[test]
fn fields_are_numbers_text_or_sums() {
    for file in
        [export(), json!({ "schema_version": 3, "type": "character", "character": export() })]
    {
        let ulthar = one(&file);
        assert_eq!(
            (ulthar.character.calling().as_str(), ulthar.character.description.as_str()),
            ("Hill Dwarf Barbarian 2 / Rogue 1", "Hello")
        );
        assert_eq!(
            ulthar.numbers(["constitution", "max_hp", "hp", "gp", "athletics", "stealth"]),
            [19, 32, 26, 207, 5, 1]
        );
        assert_eq!(
            ulthar.why("armor_class"),
            "AC 16 = Old Scale 13 + Dexterity 1 (at most 2) + Old Scale 1 + As in Roll20 1 (bonus)"
        );
        assert_eq!(ulthar.entries(), ["gear Old Scale", "spell Light"]);
        assert!(ulthar.notes.contains("Left out: the list “damagemod”"));
    }
}
