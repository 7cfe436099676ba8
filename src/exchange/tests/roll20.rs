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

/// A Warlock 5 with Dexterity 14 and Wisdom 12.
fn warlock(more: &[(&str, Value)]) -> Value {
    let usual = [
        ("class", json!("Warlock")),
        ("base_level", json!(5)),
        ("dexterity", json!(14)),
        ("wisdom", json!(12)),
        ("wisdom_save_prof", json!("(@{pb})")),
    ];
    let fields: Vec<_> = usual
        .iter()
        .chain(more)
        .map(|(name, value)| json!({ "name": name, "current": value }))
        .collect();
    json!({ "name": "Corvin", "attribs": fields })
}

#[test]
fn an_item_s_bonuses_go_with_it() {
    let corvin = one(&warlock(&[
        ("strength", json!(19)),
        ("ac", json!(13)),
        ("wisdom_save_bonus", json!(6)),
        ("stealth_bonus", json!(7)),
        ("repeating_inventory_a_itemname", json!("Moth Cloak")),
        (
            "repeating_inventory_a_itemmodifiers",
            json!("Item Type: Wondrous Item, AC +1, Saving Throws +1, Wisdom Save +1, Stealth +5"),
        ),
    ]));
    let keys = ["armor_class", "wisdom_save", "stealth"];
    assert_eq!(
        [corvin.numbers(keys), corvin.without("Moth Cloak").numbers(keys)],
        [[13, 6, 7], [12, 4, 2]]
    );
}

#[test]
fn a_warlock_s_slots_are_pact_slots() {
    let left =
        |count: u8| one(&warlock(&[("lvl3_slots_expended", json!(count))])).numbers(["pact_slots"]);
    assert_eq!([left(0), left(1)], [[0], [1]]);
}

#[test]
fn the_sheet_of_2024_is_refused_by_name() {
    let file = json!({ "attribs": [{ "name": "store", "current": { "integrants": {} } }] });
    assert_eq!(
        super::read(file.to_string()).unwrap_err(),
        crate::exchange::ExchangeError::Roll20Of2024
    );
}

#[test]
fn a_bonus_to_every_bow_is_the_item_s_that_gives_it() {
    let corvin = one(&warlock(&[
        ("repeating_inventory_a_itemname", json!("Moth Bracers")),
        ("repeating_inventory_a_itemmodifiers", json!("Ranged Damage +2")),
        ("repeating_attack_b_atkname", json!("Shortbow")),
        ("repeating_attack_b_atkdmgtype", json!("1d6+4 Piercing")),
    ]));
    assert_eq!(
        [corvin.attack("Shortbow").1, corvin.without("Moth Bracers").attack("Shortbow").1],
        ["1d6 + 4", "1d6 + 2"]
    );
}
