use serde_json::{Value, json};

use super::one;

fn effect(name: &str, key: &str, mode: u8, value: &str) -> Value {
    json!({ "name": name, "transfer": true, "disabled": false, "changes": [{ "key": key, "mode": mode, "value": value }] })
}

/// A Hill Dwarf Sorcerer 3 with Constitution 14, who rolled a 2 at level 3.
pub fn actor() -> Value {
    serde_json::from_str(include_str!("../../../tests/fixtures/other-tools/foundry.json")).unwrap()
}

fn with_item(mut actor: Value, item: Value) -> Value {
    actor["items"].as_array_mut().unwrap().push(item);
    actor
}

#[test]
fn a_new_actor_is_rebuilt_from_its_items() {
    let borin = one(&actor());
    assert_eq!(
        (borin.character.calling().as_str(), borin.character.description.as_str()),
        ("Hill Dwarf Sorcerer 3", "A & B")
    );
    assert_eq!(
        borin.numbers(["constitution", "wisdom", "max_hp", "hp", "stealth", "gp"]),
        [14, 12, 18, 9, 6, 12]
    );
    assert!(borin.why("max_hp").ends_with("6 + 4 + 2) + Constitution 6 (2 × 3 levels) + Dwarven Toughness 3 (level 3) − As in Foundry VTT 3 (bonus)"));
    assert!(borin.notes.contains("Hit Point Maximum stays 18, where our rules give 21"));
    assert_eq!(borin.entries(), ["spell Light"]);
    assert_eq!(borin.character.details().proficiencies, ["Giant", "Old Tongue", "Slang"]);
}

#[test]
fn an_old_actor_has_data_a_race_in_words_and_a_typed_armour_class() {
    let mut system = actor()["system"].clone();
    system["details"]["race"] = "Tortle".into();
    system["attributes"] = json!({ "hp": { "value": "5", "max": "31" }, "ac": { "value": 17 } });
    let class = |name: &str, levels: u8| json!({ "name": name, "type": "class", "data": { "levels": levels, "hitDice": "d10" } });
    let old = one(
        &json!({ "name": "Old", "type": "character", "data": system, "items": [class("Blood Hunter", 2), class("Fighter", 3)] }),
    );
    assert_eq!(
        (old.character.calling().as_str(), old.character.level),
        ("Tortle Blood Hunter 2 / Fighter 3", 5)
    );
    assert_eq!(old.numbers(["max_hp", "hp", "armor_class", "hit_dice_d10"]), [31, 5, 17, 5]);
    assert!(
        old.notes
            .contains("Class “Blood Hunter” is not in 5E (2014), and comes in as a custom choice")
    );
}

#[test]
fn an_item_s_effect_counts_only_while_it_is_worn_and_attuned() {
    let strength = |system: Value, effect: Value| {
        one(&with_item(
            actor(),
            json!({ "name": "Belt", "type": "equipment", "system": system, "effects": [effect] }),
        ))
        .numbers(["strength"])[0]
    };
    let (worn, at_least) =
        (json!({ "equipped": true }), effect("Belt", "system.abilities.str.value", 4, "19"));
    let but = |key: &str, value: bool| {
        let mut effect = at_least.clone();
        effect[key] = value.into();
        effect
    };
    assert_eq!(
        strength(
            json!({ "equipped": true, "attunement": "required", "attuned": true }),
            at_least.clone()
        ),
        19
    );
    for unused in [
        json!({ "equipped": false }),
        json!({ "equipped": true, "attunement": 1 }),
        json!({ "equipped": true, "attunement": "required" }),
    ] {
        assert_eq!(strength(unused, at_least.clone()), 10);
    }
    assert_eq!(
        [but("transfer", false), but("disabled", true)]
            .map(|effect| strength(worn.clone(), effect)),
        [10, 10]
    );
    let by_mode = [(1, "2"), (2, "+3"), (3, "8"), (5, "7")].map(|(mode, value)| {
        strength(worn.clone(), effect("Belt", "system.abilities.str.value", mode, value))
    });
    assert_eq!(by_mode, [20, 13, 8, 7]);
}

#[test]
fn a_formula_in_an_effect_is_worked_out_and_an_old_copy_counts_once() {
    let resilience =
        effect("Scales", "system.attributes.hp.bonuses.overall", 2, "2 * @classes.sorcerer.levels");
    let mut scaled = with_item(
        actor(),
        json!({ "_id": "f1", "name": "Scales", "type": "feat", "system": {}, "effects": [resilience] }),
    );
    assert_eq!(one(&scaled).numbers(["max_hp"]), [24]);
    scaled["effects"] = json!([resilience]);
    scaled["effects"][0]["origin"] = "Actor.a.Item.f1".into();
    assert_eq!(one(&scaled).numbers(["max_hp"]), [24]);
    scaled["effects"] = json!([effect(
        "Loop",
        "system.abilities.str.value",
        2,
        "@abilities.str.mod + @abilities.str.mod"
    )]);
    assert!(one(&scaled).notes.contains("Left out: the formula"));
}

#[test]
fn named_armour_and_weapons_are_known_by_their_kind() {
    let plate = json!({ "name": "Dragon Scale", "type": "equipment", "system": {
        "equipped": true, "type": { "value": "medium", "baseItem": "halfplate" }, "armor": { "value": 15, "dex": 2, "magicalBonus": 1 },
    } });
    let borin = one(&with_item(actor(), plate));
    assert_eq!(
        borin.why("armor_class"),
        "AC 18 = Dragon Scale 15 + Dexterity 2 (at most 2) + Dragon Scale 1"
    );
}

#[test]
fn an_exported_actor_has_what_foundry_insists_on() {
    let borin = one(&actor()).character;
    let rules = crate::rules::Rulesets::default().or_missing("5e-2014");
    let written: Value =
        serde_json::from_slice(&crate::exchange::foundry(&borin, &rules).unwrap()).unwrap();
    assert!(written["effects"].is_array() && written["prototypeToken"].is_object());
    for item in written["items"].as_array().unwrap() {
        let id = item["_id"].as_str().unwrap();
        assert!(
            id.len() == 16
                && id.chars().all(|letter| letter.is_ascii_alphanumeric())
                && item["effects"].is_array()
        );
    }
    assert_eq!(written["system"]["details"]["race"], written["items"][0]["_id"]);
}

#[test]
fn coins_in_containers_and_the_player_s_own_counters_come_in() {
    let bag =
        json!({ "name": "Bag", "type": "container", "system": { "currency": { "gp": 2000 } } });
    let mut file = with_item(actor(), bag);
    file["system"]["resources"] = json!({ "primary": { "label": "Luck", "value": 2, "max": 3 } });
    let borin = one(&file);
    assert_eq!(borin.numbers(["gp"]), [2012]);
    let luck = borin.character.details().entries.iter().find(|one| one.name == "Luck").unwrap();
    assert_eq!((luck.uses.as_str(), luck.spent), ("3", 1));
}

#[test]
fn flags_advantage_and_a_stored_speed_of_nothing_count_as_in_foundry() {
    let mut file = actor();
    file["flags"] = json!({ "dnd5e": { "remarkableAthlete": true } });
    file["system"]["skills"]["prc"] = json!({ "roll": { "mode": 1 } });
    file["system"]["attributes"]["movement"] = json!({ "walk": 0 });
    let keys = ["acrobatics", "arcana", "stealth", "initiative", "passive_perception", "speed"];
    assert_eq!(one(&file).numbers(keys), [3, 0, 6, 3, 16, 25]);
}

#[test]
fn what_cannot_be_worked_out_is_reported() {
    let mut file = actor();
    file["system"]["attributes"]["ac"] = json!({ "calc": "custom", "formula": "12 + 1d4" });
    file["effects"] = json!([effect("Macro", "system.attributes.ac.bonus", 0, "x")]);
    let notes = one(&file).notes;
    assert!(notes.contains("12 + 1d4") && notes.contains("Macro"), "{notes}");
}

#[test]
fn spell_bonuses_and_magic_armour_come_in_and_go_out() {
    let shield = json!({ "name": "Shield +1", "type": "equipment", "system": { "equipped": true, "type": { "value": "shield" }, "armor": { "value": 2, "magicalBonus": 1 } } });
    let mut file = with_item(actor(), shield);
    file["items"][1]["system"]["spellcasting"] = json!({ "progression": "full", "ability": "cha" });
    file["system"]["bonuses"] = json!({ "spell": { "dc": "2" }, "rsak": { "attack": "+1" } });
    let (borin, keys) = (one(&file), ["spell_save_dc", "spell_attack", "armor_class"]);
    assert_eq!(borin.numbers(keys), [15, 6, 15]);
    let rules = crate::rules::Rulesets::default().or_missing("5e-2014");
    let written = crate::exchange::foundry(&borin.character, &rules).unwrap();
    let written: Value = serde_json::from_slice(&written).unwrap();
    assert_eq!(one(&written).numbers(keys), [15, 6, 15]);
    assert_eq!(written["effects"], json!([]), "the shield's bonus is the shield's");
}
