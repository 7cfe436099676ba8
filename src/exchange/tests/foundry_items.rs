//! What an actor's items link to, and what those that we lack keep.

use serde_json::{Value, json};

use super::{Imported, foundry, one};

/// The Sorcerer 3, with Dexterity 14 and Charisma 16, under the rules of 2024.
fn with(items: Value) -> Imported {
    let mut actor = foundry::actor();
    actor["items"][0]["name"] = "Elf, Wood".into();
    actor["items"][1]["system"]["source"] = json!({ "rules": "2024" });
    actor["system"]["attributes"]["spellcasting"] = "cha".into();
    actor["items"].as_array_mut().unwrap().extend(items.as_array().unwrap().clone());
    one(&actor)
}

fn uses(most: &str, spent: u8) -> Value {
    json!({ "max": most, "spent": spent, "recovery": [{ "period": "lr", "type": "recoverAll" }] })
}

#[test]
fn spent_uses_stay_spent_whoever_counts_them() {
    let borin = with(json!([
        { "name": "Innate Sorcery", "type": "feat", "system": { "uses": uses("2", 1) } },
        { "name": "Font of Magic", "type": "feat", "system": { "uses": uses("@classes.sorcerer.levels", 2) } },
        { "name": "Moth Lantern", "type": "feat", "system": { "uses": uses("ceil(@classes.sorcerer.levels / 2)", 1) } },
        { "name": "Longstrider", "type": "spell", "system": { "level": 1, "prepared": 2, "uses": uses("1", 1) } },
        { "name": "Trance", "type": "feat", "system": { "uses": uses("1", 1) } },
    ]));
    assert_eq!(borin.character.choice("race"), Some("Wood Elf"));
    assert_eq!(
        ["Innate Sorcery", "Moth Lantern", "Longstrider"].map(|name| borin.uses(name)),
        [(1, 2), (1, 2), (0, 1)]
    );
    assert_eq!(borin.numbers(["sorcery_points"]), [1]);
    assert!(borin.notes.contains("the spent uses of “Trance”"), "{}", borin.notes);
}

#[test]
fn a_spell_is_ours_unless_we_lack_it_or_its_dice_are_others() {
    let spell = |name: &str, prepared: u8, number: u8| {
        let part = json!({ "number": number, "denomination": 6, "types": ["fire"], "scaling": { "mode": "whole", "number": 1 } });
        let save = json!({ "type": "save", "save": { "ability": ["dex"] }, "damage": { "parts": [part] } });
        json!({ "name": name, "type": "spell", "system": { "level": 1, "prepared": prepared, "description": { "value": "<p>Hot.</p>" }, "activities": { "a": save } } })
    };
    let borin = with(json!([
        spell("Burning Hands", 1, 3),
        spell("Thunderwave", 0, 5),
        spell("Ember Fan", 1, 2)
    ]));
    assert_eq!(
        borin.entry("Burning Hands").content_id.as_deref(),
        Some("srd-2024/spell/burning-hands")
    );
    assert_eq!(borin.spells(["Burning Hands", "Thunderwave"]), [(1, true), (1, false)]);
    assert_eq!([borin.dice_of("Thunderwave"), borin.dice_of("Ember Fan")], [["5d6"], ["2d6"]]);
    let own = borin.content("Ember Fan");
    assert_eq!((own.text.as_str(), own.actions[0].save.as_deref()), ("Hot.", Some("dexterity")));
    assert!(own.actions[0].scales());
}

#[test]
fn magic_items_come_with_their_charges_and_work_only_while_attuned() {
    let cloak = |name: &str, attuned: bool| {
        let effect = json!({ "name": name, "transfer": true, "changes": [{ "key": "system.attributes.ac.bonus", "mode": 2, "value": "1" }] });
        json!({ "name": name, "type": "equipment", "effects": [effect], "system": { "equipped": true, "attunement": "required", "attuned": attuned } })
    };
    for name in ["Cloak of Protection", "Cloak of Moths"] {
        let (attuned, dormant) =
            (with(json!([cloak(name, true)])), with(json!([cloak(name, false)])));
        assert_eq!(
            [
                attuned.numbers(["armor_class"]),
                attuned.without(name).numbers(["armor_class"]),
                dormant.numbers(["armor_class"])
            ],
            [[13], [12], [12]]
        );
        assert_eq!(dormant.changed(|entry| entry.attuned = true).numbers(["armor_class"]), [13]);
    }
    let wand = json!({ "name": "Wand of Magic Missiles", "type": "consumable", "system": { "uses": uses("7", 2) } });
    let scroll = json!({ "name": "Spell Scroll: Sleep", "type": "consumable", "system": {} });
    let borin = with(json!([wand, scroll]));
    assert_eq!(borin.uses("Wand of Magic Missiles"), (5, 7));
    assert_eq!(borin.entry("Spell Scroll: Sleep").spell.as_deref(), Some("srd-2024/spell/sleep"));
}

#[test]
fn only_an_enchantment_that_was_applied_changes_its_weapon() {
    let dagger = |origin: &str| {
        let change =
            |key: &str, mode: u8, value: &str| json!({ "key": key, "mode": mode, "value": value });
        let changes = [
            change("name", 5, "{} of Dusk"),
            change("system.magicalBonus", 4, "2"),
            change("system.damage.base.denomination", 5, "8"),
            change("activities[attack].attack.ability", 5, "spellcasting"),
        ];
        let system = json!({
            "type": { "value": "simpleM", "baseItem": "dagger" }, "proficient": 1, "properties": ["fin"],
            "damage": { "base": { "number": 1, "denomination": 4 } }, "activities": { "a": { "type": "attack" } },
        });
        with(
            json!([{ "_id": "d", "name": "Dagger", "type": "weapon", "system": system, "effects": [{ "type": "enchantment", "origin": origin, "changes": changes }] }]),
        )
    };
    // Charisma 3, proficiency 2 and the enchantment's 2.
    assert_eq!(dagger("Actor.a.Item.spell").attack("Dagger of Dusk"), (7, "1d8 + 5".into()));
    for offered in ["", "Actor.a.Item.d"] {
        assert_eq!(dagger(offered).attack("Dagger"), (4, "1d4 + 2".into()));
    }
}

#[test]
fn an_exported_actor_can_be_played() {
    let bow = json!({ "name": "Longbow +1", "type": "weapon", "system": { "type": { "baseItem": "longbow" }, "magicalBonus": 1 } });
    let borin = with(
        json!([bow, { "name": "Burning Hands", "type": "spell", "system": { "level": 1 } }, { "name": "Font of Magic", "type": "feat", "system": { "uses": uses("3", 2) } }]),
    );
    let actor = borin.exported();
    let item = |name: &str| {
        actor["items"].as_array().unwrap().iter().find(|item| item["name"] == name).unwrap()["system"].clone()
    };
    let activity =
        |name: &str| item(name)["activities"].as_object().unwrap().values().next().unwrap().clone();
    let (bow, spell) = (item("Longbow +1"), activity("Burning Hands"));
    assert_eq!(
        [
            &bow["range"]["value"],
            &bow["range"]["long"],
            &bow["magicalBonus"],
            &activity("Longbow +1")["type"]
        ],
        [&json!(150), &json!(600), &json!("1"), &json!("attack")]
    );
    assert_eq!(
        [
            &spell["save"]["ability"],
            &spell["damage"]["onSave"],
            &item("Burning Hands")["target"]["template"]["size"]
        ],
        [&json!(["dex"]), &json!("half"), &json!("15")]
    );
    let fire = &spell["damage"]["parts"][0];
    assert_eq!([&fire["number"], &fire["denomination"], &fire["scaling"]["number"]], [3, 6, 1]);
    let back = one(&actor);
    assert_eq!(
        (back.numbers(["sorcery_points"]), back.attack("Longbow +1")),
        ([1], (3, "1d8 + 3".into()))
    );
}
