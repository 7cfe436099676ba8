use serde_json::{Value, json};

use super::one;

pub fn export() -> Value {
    let fields = json!({
        "race": "Dwarf", "subrace": "Hill Dwarf", "class": "Barbarian", "level": 3, "base_level": "2",
        "multiclass1_flag": "1", "multiclass1": "rogue", "multiclass1_lvl": "1", "multiclass2_flag": "0", "multiclass2": "bard",
        "strength": "13", "constitution": 19, "dexterity": 12, "ac": 16, "gp": "200+7",
        "athletics_prof": "(@{pb}*@{athletics_type})", "athletics_type": "2", "stealth_prof": 0,
        "repeating_inventory_-MEzZ_vN5RR9QzbeCg8p_itemname": "Old Scale", "repeating_inventory_-MEzZ_vN5RR9QzbeCg8p_itemcount": "1",
        "repeating_inventory_-MEzZ_vN5RR9QzbeCg8p_itemmodifiers": "Item Type: Medium Armor, AC: 14",
        "repeating_spell-cantrip_a_spellname": "Light", "repeating_damagemod_b_name": "Rage",
    });
    let fields = fields
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, current)| json!({ "name": name, "current": current, "max": "" }));
    let attribs: Vec<Value> =
        fields.chain([json!({ "name": "hp", "current": "32-6", "max": 32 })]).collect();
    json!({ "name": "Ulthar", "bio": "%3Cp%3EHello%3C/p%3E", "attribs": attribs })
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
