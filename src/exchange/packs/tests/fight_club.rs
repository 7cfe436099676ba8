use serde_json::json;

use super::{COMPENDIUM, action, assert_entries, entry, notes, read};

const OF_2024: &str = include_str!("edition_2024.xml");

#[test]
fn a_spell_has_its_header_and_its_mechanics() {
    let expected = json!({
        "spell/frost-fan": {
            "spell": { "level": 1, "school": "evocation", "ritual": true, "classes": ["Druid", "Wizard"], "components": "V, S, M", "material": "an icicle" },
            "actions": [{
                "activation": "reaction", "trigger": "snow falls on you", "range": "self",
                "area": { "shape": "cone", "size": 15 }, "duration": "1 minute", "concentration": true,
                "save": "constitution", "half": true, "higher_slots": { "every": 2 },
                "failure": { "damage": [{ "dice": "2d8", "type": "cold", "per_slot": "1d8" }] },
            }],
        },
        "spell/sleet-dart": {
            "spell": { "level": 0, "school": "conjuration" },
            "actions": [{
                "activation": "action", "range": 60, "attack": "ranged spell",
                "hit": { "damage": [{ "dice": "1d8", "type": "cold", "by_level": { "5": "2d8", "11": "3d8", "17": "4d8" } }] },
            }],
        },
        "spell/hot-soup": {
            "actions": [{ "activation": "10 minutes", "range": "touch", "result": { "healing": { "dice": "2d4", "plus": "casting_modifier" } } }],
        },
    });
    assert_entries(&read(COMPENDIUM).unwrap(), &expected);
}

#[test]
fn a_monster_has_its_numbers_and_its_actions() {
    let keeper = entry(&read(COMPENDIUM).unwrap(), "monster/pass-keeper");
    assert_eq!(
        keeper["monster"],
        json!({
            "size": ["medium"], "type": "humanoid", "tags": "troll-kin", "alignment": "lawful neutral",
            "armor_class": 16, "armor_from": "furs, shield", "hp": 39, "hit_dice": "6d8+12",
            "attributes": { "strength": 17, "dexterity": 10, "constitution": 14, "intelligence": 9, "wisdom": 15, "charisma": 8 },
            "saves": { "strength": 5, "wisdom": 4 }, "skills": { "animal_handling": 4 },
            "passive_perception": 12, "challenge": "1/2", "xp": 100, "legendary_actions": 2,
        })
    );
    assert_eq!(
        keeper["grants"],
        json!({
            "resistances": ["cold"], "condition_immunities": ["frightened"],
            "senses": { "tremorsense": 30 }, "speeds": { "walk": 30, "climb": 20 },
            "also": [{ "resistances": ["bludgeoning", "slashing"], "only": "from falling ice" }],
        })
    );
    let expected = json!({
        "Spellcasting": {
            "activation": "trait", "to_hit": 4, "dc": 12, "ability": "wisdom", "caster_level": 3, "slots": [4],
            "casts": [{ "spell": "sleet-dart" }, { "spell": "frost-fan" }, { "spell": "hot-soup" }],
        },
        "Ice Axe": {
            "activation": "action", "reach": 5, "attack": "melee", "to_hit": 5,
            "hit": { "damage": [{ "dice": "1d8+3", "type": "slashing" }] },
            "save": "strength", "dc": 13, "failure": { "conditions": ["prone"] },
        },
        "Avalanche": {
            "activation": "action", "recharge": 6, "area": { "shape": "line", "size": 40, "width": 10 },
            "save": "dexterity", "dc": 12, "failure": { "damage": [{ "dice": "4d6", "type": "bludgeoning" }] },
        },
        "Yodel": { "activation": "legendary action", "cost": 2 },
    });
    for (name, expected) in expected.as_object().unwrap() {
        assert_eq!(&action(&keeper, name), expected, "{name}");
    }
}

#[test]
fn items_and_what_characters_choose_come_in_under_their_kinds() {
    let imported = read(COMPENDIUM).unwrap();
    assert_eq!(imported.pack.rulesets, ["5e-2014", "5e-2024"]);
    assert_eq!(notes(&imported), "Left out, as kinds that are not imported: container (1).\n");
    let expected = json!({
        "magic-item/longsword-1": {
            "item": { "category": "weapon", "bases": ["Longsword"], "rarity": "uncommon", "attunement": true, "attuned_by": "a guide", "weight": 3.0 },
            "uses": { "count": 4, "recovers": "dawn", "regains": "1d4" },
            "grants": { "effects": [{ "to": ["to_hit"], "add": 1 }, { "to": ["damage"], "add": 1 }] },
        },
        "gear/snowshoes": { "item": { "cost": "25 sp" }, "text": "Ash & gut—light and wide." },
        "feat/cold-blood": { "feature": { "prerequisite": "Constitution 13" } },
        "species/yeti-kin": { "grants": { "speeds": { "walk": 35 } }, "text": "Size: Medium\nAbility scores: Str 2" },
        "feature/thick-fur": { "feature": { "of": "Yeti-kin" } },
        "background/porter": { "text": "Proficiencies: Athletics\nYou carried loads." },
        "class/guide": { "text": "Hit die: d10" },
        "feature/bowline": { "feature": { "of": "Guide", "level": 1, "group": "Knots" } },
        "subclass/high-road": { "feature": { "of": "Guide", "level": 3 }, "text": "You go over." },
        "feature/thin-air": { "feature": { "of": "High Road", "level": 3 } },
        "feature/long-sight": { "feature": { "of": "High Road", "level": 7 } },
    });
    assert_entries(&imported, &expected);
}

#[test]
fn damage_that_cannot_be_worked_out_or_comes_later_stays_text() {
    for hit in [
        "1d8 + 3 + the spell's level cold damage",
        "7 (1d8 + PB) cold damage",
        "it takes 3 (1d6) cold damage at the start of each turn",
    ] {
        let imported = read(&COMPENDIUM.replace("7 (1d8 + 3) slashing damage", hit)).unwrap();
        let axe = action(&entry(&imported, "monster/pass-keeper"), "Ice Axe");
        assert!(axe["hit"].is_null() && axe["to_hit"] == 5, "{axe}");
    }
}

#[test]
fn a_file_of_2024_is_for_that_ruleset_and_has_plain_names() {
    let imported = read(OF_2024).unwrap();
    assert_eq!(imported.pack.rulesets, ["5e-2024"]);
    assert!(!imported.pack.written().to_string().contains("[5.5e]"));
    let expected = json!({
        "spell/hail-song": { "spell": { "level": 1, "school": "evocation", "classes": ["Bard", "Guide"] } },
        "feature/cold-stare": { "feature": { "of": "Warlock", "group": "Eldritch Invocations" } },
        "feat/hill-born": { "feature": { "group": "Origin" } },
        "feat/old-boots": { "name": "Old Boots" },
        "class/guide": { "text": "Becoming A Guide As A Level 1 Character. Take a rope." },
        "feature/knots": { "feature": { "of": "Guide", "level": 1 } },
        "feature/bowline": { "feature": { "of": "Guide", "level": 1, "group": "Knots" } },
        "feature/thin-air": { "feature": { "of": "High Road", "level": 3 } },
        "feature/call-onward": { "feature": { "of": "High Road", "level": 6 } },
        "feature/trail-sign-cairn": { "feature": { "of": "High Road", "level": 3 } },
    });
    assert_entries(&imported, &expected);
    assert_eq!(imported.pack.entries().iter().filter(|one| one.kind() == "subclass").count(), 1);
}

#[test]
fn the_two_editions_of_an_entry_can_always_be_told_apart() {
    let file = |newer: usize, older: usize| {
        let feats = |count: usize, mark: &'static str| {
            (0..count).map(move |at| format!("<feat><name>Knack {at}{mark}</name></feat>"))
        };
        let all: String = feats(newer, " [2024]").chain(feats(older, "")).collect();
        let pack = read(&format!("<compendium>{all}</compendium>")).unwrap().pack;
        let name = |at: usize| pack.entries()[at].name.clone();
        format!("{}, {}: {}", name(0), name(newer), pack.rulesets.join(" "))
    };
    assert_eq!(file(20, 20), "Knack 0 [2024], Knack 0: 5e-2014 5e-2024");
    assert_eq!(file(1, 20), "Knack 0 [2024], Knack 0: 5e-2014 5e-2024");
    assert_eq!(file(20, 1), "Knack 0, Knack 0 [5e]: 5e-2024");
}

#[test]
fn a_converted_stat_block_has_no_tags_and_only_its_real_traits() {
    let imp = entry(&read(OF_2024).unwrap(), "monster/scree-imp");
    assert_eq!(imp["monster"]["gear"], "Sling, Shield");
    assert_eq!(imp["text"], "Proficiency Bonus. +2");
    assert_eq!(imp["actions"][0]["text"], "At will: light, mending\n1/day: sleep");
    assert_eq!(action(&imp, "Slide"), json!({ "activation": "bonus action", "recharge": 5 }));
    assert_eq!(action(&imp, "Rattle"), json!({ "activation": "action", "recharge": 4 }));
    assert_eq!(action(&imp, "Shriek"), json!({ "activation": "action", "recharge": 5 }));
}

#[test]
fn an_attack_that_has_lost_a_word_keeps_its_numbers() {
    let bite = |text: &str| {
        let file = format!(
            "<compendium><monster><name>Eel</name><action><name>Bite</name><text>{text}</text></action></monster></compendium>"
        );
        action(&entry(&read(&file).unwrap(), "monster/eel"), "Bite")
    };
    let cold = json!({ "dice": "1d6+2", "type": "cold" });
    let acid = json!({ "dice": "1d4", "type": "acid" });
    for (hit, damage) in [
        ("5 (1d6 + 2) cold damage.", json!([cold])),
        ("Hit: 5 (1d6 + 2) cold plus 2 (1d4) acid damage.", json!([cold, acid])),
        ("Hit: 5 (1d6 + 2) plus 2 (1d4) acid damage.", json!([{ "dice": "1d6+2" }, acid])),
        ("Hit.\n5 (1d6 + 2) cold damage.", json!([cold])),
        ("Hit:\n5 (1d6 + 2) cold damage.", json!([cold])),
        ("Hit: 5 (1d6 + 2).", json!([{ "dice": "1d6+2" }])),
        ("Hit: Its speed drops by 5 (1d6 + 2).", json!(null)),
    ] {
        let found = bite(&format!("Melee Weapon Attack: +4 to hit, reach 5 ft., one eel. {hit}"));
        assert_eq!(found["hit"]["damage"], damage, "{hit}");
    }
    let brief = bite("Melee Attack Roll: +4, reach 5 ft. 5 (1d6 + 2) cold damage.");
    assert_eq!((&brief["reach"], &brief["hit"]["damage"]), (&json!(5), &json!([cold])));
    assert_eq!(bite("Weapon Attack: +4 to hit, reach 5 ft., one eel.")["attack"], "melee");
    assert_eq!(
        bite("Spell Attack: +4 to hit, range 20 60 ft., one eel."),
        json!({ "activation": "action", "attack": "ranged spell", "to_hit": 4, "range": 20, "long_range": 60 })
    );
}
