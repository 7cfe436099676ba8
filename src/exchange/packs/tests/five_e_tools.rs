use serde_json::json;

use super::{BREW, action, entry, notes, read};
use crate::exchange::ExchangeError;

#[test]
fn the_pack_is_named_by_its_source_and_tells_what_is_left_out() {
    let imported = read(BREW).unwrap();
    let pack = &imported.pack;
    assert_eq!(
        [&*pack.id, &pack.name, &pack.attribution],
        ["marshlore", "Lore of the Marsh", "Ada, Bo"]
    );
    assert!(pack.lends_text && pack.rulesets == ["5e-2014"]);
    assert_eq!(read(&BREW.replace("classic", "one")).unwrap().pack.rulesets, ["5e-2024"]);
    let notes = notes(&imported);
    assert_eq!(imported.notes.len(), 2, "{notes}");
    assert!(
        notes.contains("is a copy of “Nobody Known”") && notes.contains("vehicle (2)"),
        "{notes}"
    );
}

#[test]
fn a_spell_has_plain_text_and_its_mechanics() {
    let imported = read(BREW).unwrap();
    let burst = entry(&imported, "spell/bog-burst");
    assert_eq!(
        burst["spell"],
        json!({ "level": 2, "school": "evocation", "ritual": true, "classes": ["Druid"], "components": "V, M", "material": "a reed" })
    );
    assert_eq!(
        burst["actions"],
        json!([{
            "activation": "bonus action", "range": 90, "area": { "shape": "sphere", "size": 15 },
            "duration": "10 minutes", "concentration": true, "save": "dexterity", "half": true,
            "failure": { "damage": [{ "dice": "3d6+2", "type": "acid", "per_slot": "1d6" }], "conditions": ["prone"] },
        }])
    );
    let lines: Vec<&str> = burst["text"].as_str().unwrap().lines().collect();
    assert!(lines[0].contains("takes 3d6 + 2 acid damage and is knocked prone."));
    assert_eq!(
        lines[1..7],
        [
            "• It smells & sticks.",
            "• Not dispel magic but rain ends it.",
            "Finds",
            "d4 | Find",
            "1-3 | A boot",
            "4 | An eel"
        ]
    );
    assert_eq!(burst["mentions"], json!(["condition/prone", "spell/dispel-magic"]));
    assert_eq!(
        entry(&imported, "spell/midge")["actions"][0]["hit"]["damage"],
        json!([{ "dice": "1d6", "type": "poison", "by_level": { "5": "2d6", "11": "3d6" } }])
    );
}

#[test]
fn a_monster_has_its_numbers_and_its_actions_in_either_style() {
    let stalker = entry(&read(BREW).unwrap(), "monster/reed-stalker");
    assert_eq!(
        stalker["monster"],
        json!({
            "size": ["large"], "type": "fey", "tags": "heron", "alignment": "chaotic neutral",
            "armor_class": 15, "armor_from": "hide armor", "hp": 45, "hit_dice": "6d10+12",
            "attributes": { "strength": 16, "dexterity": 14, "constitution": 15, "intelligence": 8, "wisdom": 13, "charisma": 10 },
            "saves": { "dexterity": 4 }, "skills": { "sleight_of_hand": 6 }, "passive_perception": 11,
            "languages": "Sylvan", "challenge": "3", "xp": 700, "legendary_actions": 2,
        })
    );
    assert_eq!(
        stalker["grants"],
        json!({
            "resistances": ["cold"], "condition_immunities": ["charmed"], "senses": { "darkvision": 60 },
            "speeds": { "walk": 30, "fly": 40 }, "hovers": true,
            "also": [{ "resistances": ["piercing", "slashing"], "only": "from wooden weapons" }],
        })
    );
    let expected = json!({
        "Stubborn": { "activation": "trait", "uses": { "count": 2, "recovers": "day" } },
        "Multiattack": { "activation": "action", "multiattack": [{ "count": 1, "of": ["Beak"] }, { "count": 2, "of": ["Pole"] }] },
        "Beak": {
            "activation": "action", "reach": 10, "attack": "melee", "to_hit": 5,
            "hit": { "damage": [{ "dice": "1d8+3", "type": "piercing" }, { "dice": "1d4", "type": "cold" }] },
        },
        "Pole": {
            "activation": "action", "reach": 5, "range": 20, "long_range": 60, "attack": "melee or ranged", "to_hit": 5,
            "hit": { "damage": [
                { "dice": "1d6+3", "type": "bludgeoning" },
                { "dice": "1d8+3", "type": "bludgeoning", "only": "if swung with both wings", "instead": true },
            ] },
        },
        "Boom": {
            "activation": "action", "recharge": 5, "area": { "shape": "cone", "size": 30 }, "save": "constitution",
            "dc": 12, "failure": { "damage": [{ "dice": "3d6", "type": "thunder" }] }, "half": true,
        },
        "Stride": { "activation": "legendary action", "cost": 2 },
        "Innate Spellcasting": {
            "activation": "trait", "dc": 11, "ability": "wisdom",
            "casts": [{ "spell": "midge" }, { "spell": "fog-cloud", "per_day": 2 }, { "spell": "levitate", "per_day": 2, "only": "self only" }],
        },
    });
    for (name, expected) in expected.as_object().unwrap() {
        assert_eq!(&action(&stalker, name), expected, "{name}");
    }
}

#[test]
fn a_copy_takes_from_the_file_or_from_a_built_in_entry() {
    let imported = read(BREW).unwrap();
    let old = entry(&imported, "monster/old-stalker");
    assert_eq!([&old["monster"]["hp"], &old["monster"]["armor_class"]], [60, 15]);
    assert_eq!(old["monster"]["skills"], json!({ "sleight_of_hand": 6, "stealth": 6 }));
    assert_eq!(old["actions"][0]["text"], "Grandfather shrugs off a charm.");
    assert_eq!(action(&old, "Innate Spellcasting")["casts"][1]["spell"], "light");
    assert!(!old.to_string().contains("Boom"));
    let wolf = entry(&imported, "monster/marsh-wolf");
    assert_eq!(wolf["grants"]["speeds"], json!({ "walk": 20, "swim": 40 }));
    assert_eq!([&wolf["monster"]["hp"], &action(&wolf, "Bite")["to_hit"]], [11, 4]);
    assert_eq!(action(&wolf, "Shake"), json!({ "activation": "action" }));
    assert_eq!(
        entry(&imported, "monster/stray")["monster"],
        json!({ "challenge": "1/4", "xp": 50 })
    );
}

#[test]
fn copies_that_blow_up_are_refused_and_a_circle_of_them_ends() {
    let copy = |at: usize, of: usize| {
        let change = json!({ "mode": "replaceTxt", "replace": "a", "with": "a".repeat(1_000) });
        json!({ "name": at, "entries": (at == 0).then_some("a"), "_copy": { "name": of, "_mod": { "entries": change } } })
    };
    let mut feats: Vec<_> = (0..6).map(|at| copy(at, at.saturating_sub(1))).collect();
    feats[1..].iter_mut().for_each(|feat| drop(feat.as_object_mut().unwrap().remove("entries")));
    assert_eq!(
        read(&json!({ "feat": feats }).to_string()).unwrap_err(),
        ExchangeError::PackTooLarge
    );
    let circle = read(&json!({ "feat": [copy(1, 2), copy(2, 1)] }).to_string()).unwrap();
    assert_eq!([circle.pack.entries().len(), circle.notes.len()], [2, 2]);
}

#[test]
fn items_and_what_characters_choose_come_in_under_their_kinds() {
    let imported = read(BREW).unwrap();
    let expected = json!({
        "magic-item/eel-spear": {
            "item": {
                "category": "weapon", "detail": "spear", "bases": ["Spear"], "rarity": "very rare",
                "attunement": true, "attuned_by": "a druid", "weight": 3.5, "cost": "2,500 gp",
            },
            "uses": { "count": 5, "recovers": "dawn", "regains": "1d4+1" },
            "grants": { "effects": [{ "to": ["to_hit", "damage"], "add": 2 }] },
        },
        "gear/peat-spade": { "item": { "category": "weapon", "cost": "5 sp" }, "text": "Damage: 1d6 slashing" },
        "feat/wader": { "feature": { "level": 4, "group": "General", "prerequisite": "Strength 13+" } },
        "species/newtfolk": {
            "text": "Size: Small\nAge. Forty years.",
            "grants": { "senses": { "darkvision": 30 }, "speeds": { "walk": 25 }, "speeds_as_walking": ["swim"] },
        },
        "species/newtfolk-crested": { "text": "Ability scores: Charisma +1" },
        "feature/regrow": { "feature": { "of": "Newtfolk" } },
        "feature/free-supper": { "feature": { "of": "Eel Catcher" } },
        "class/warden": { "text": "Hit die: d10\nSaving throws: Strength, Wisdom" },
        "subclass/way-of-reeds": { "feature": { "of": "Warden", "level": 3 }, "text": "You bend." },
        "feature/sure-feet": { "feature": { "of": "Warden", "level": 2 } },
        "feature/whistle": { "feature": { "of": "Way of Reeds", "level": 6 } },
        "feature/wisp-light": { "feature": { "of": "Warlock", "group": "Eldritch Invocations" } },
        "condition/soaked": { "text": "You drip." },
    });
    super::assert_entries(&imported, &expected);
}

#[test]
fn a_variant_has_no_blanks_left_in_its_text() {
    let words = "{=baseName/at} {=baseName/l} of bog oak deals {=bonusWeapon} {=dmgType} damage.";
    let inherits = json!({ "rarity": "rare", "bonusWeapon": "+2", "entries": [words] });
    let file = json!({ "magicvariant": [{ "name": "Bog Oak", "inherits": inherits }] });
    let oak = entry(&read(&file.to_string()).unwrap(), "magic-item/bog-oak");
    assert_eq!(oak["text"], "An item of bog oak deals +2 damage.");
}
