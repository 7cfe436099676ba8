use serde_json::{Value, json};

use super::one;

fn modifier(kind: &str, subject: &str, value: Value, component: u32) -> Value {
    json!({ "type": kind, "subType": subject, "value": value, "componentId": component, "isGranted": false })
}

/// A Goliath Sorcerer 2 / Fighter 3 who began as the fighter.
pub fn character() -> Value {
    serde_json::from_str(include_str!("../../../tests/fixtures/other-tools/beyond.json")).unwrap()
}

#[test]
fn a_character_is_read_bare_or_wrapped() {
    for file in [
        character(),
        json!({ "success": true, "message": "", "data": character() }),
        json!({ "character": character() }),
    ] {
        let xyr = one(&file);
        assert_eq!(
            (xyr.character.calling().as_str(), xyr.character.description.as_str()),
            ("Goliath Fighter 3 / Sorcerer 2", "One\nTwo")
        );
        assert_eq!(xyr.numbers(["max_hp", "hp", "armor_class", "sp"]), [35, 31, 12, 7]);
        assert_eq!(xyr.entries(), ["feature Scales", "spell Shield"]);
    }
}

#[test]
fn a_score_is_capped_then_raised_then_set_then_overridden() {
    let mut file = character();
    let charisma = |file: &Value| one(file).numbers(["charisma"])[0];
    file["modifiers"]["race"] = json!([modifier("bonus", "charisma-score", 3.into(), 0)]);
    assert_eq!(charisma(&file), 20);
    file["modifiers"]["feat"] = json!([modifier("bonus", "ability-score-maximum", 1.into(), 0)]);
    assert_eq!(charisma(&file), 21);
    file["bonusStats"] = json!([{ "id": 6, "value": 2 }]);
    assert_eq!(charisma(&file), 23);
    for (set, score) in [(19, 23), (25, 25)] {
        file["modifiers"]["class"] = json!([modifier("set", "charisma-score", set.into(), 0)]);
        assert_eq!(charisma(&file), score);
    }
    file["overrideStats"] = json!([{ "id": 6, "value": 3 }]);
    assert_eq!(charisma(&file), 3);
}

#[test]
fn the_2024_rules_are_told_from_the_class_and_offer_no_points_twice() {
    let mut file = character();
    file["classes"][0]["definition"]["sources"] = json!([{ "sourceId": 148 }]);
    file["modifiers"]["feat"] = json!([modifier("bonus", "constitution-score", 2.into(), 0)]);
    let xyr = one(&file);
    assert_eq!(
        (xyr.character.ruleset.as_str(), xyr.numbers(["constitution", "max_hp"])),
        ("5e-2024", [14, 40])
    );
    let rules = crate::rules::Rulesets::default().or_missing("5e-2024");
    assert_eq!(
        xyr.character
            .sheet(&rules)
            .placings()
            .iter()
            .map(|one| (one.points, one.left()))
            .collect::<Vec<_>>(),
        [(3, 0)]
    );
}

#[test]
fn hit_points_follow_class_levels_and_no_potion() {
    let mut file = character();
    file["modifiers"]["class"] = json!([
        modifier("bonus", "hit-points-per-level", 1.into(), 1),
        modifier("bonus", "hit-points-per-level", 9.into(), 2)
    ]);
    file["modifiers"]["item"] = json!([modifier("bonus", "hit-points", 7.into(), 50)]);
    file["inventory"] =
        json!([{ "equipped": true, "definition": { "id": 50, "name": "Potion of Healing" } }]);
    assert!(one(&file).why("max_hp").ends_with("+ Scales 2 (bonus)"));
    file["bonusHitPoints"] = 5.into();
    assert_eq!(one(&file).numbers(["max_hp"]), [42]);
    file["overrideHitPoints"] = 50.into();
    assert_eq!(one(&file).numbers(["max_hp"]), [50]);
}

#[test]
fn an_item_counts_only_while_it_is_in_use() {
    let set = modifier("set", "strength-score", 21.into(), 60);
    let strength = |equipped: bool, attuned: bool| {
        let mut file = character();
        file["modifiers"]["item"] = json!([set]);
        file["inventory"] = json!([{ "equipped": equipped, "isAttuned": attuned, "definition": { "id": 60, "name": "Belt", "canAttune": true, "grantedModifiers": [set] } }]);
        one(&file).why("strength")
    };
    assert_eq!(strength(true, true), "Strength 21 = base score 15 + Belt 6 (at least 21)");
    assert_eq!([strength(true, false), strength(false, true)], ["Strength 15 = base score 15"; 2]);
}

#[test]
fn a_new_background_takes_the_place_of_an_old_race_s_scores() {
    let mut file = character();
    file["modifiers"]["race"] = json!([modifier("bonus", "strength-score", 2.into(), 0)]);
    assert_eq!(one(&file).numbers(["strength"]), [17]);
    file["background"]["definition"]["grantedFeats"] =
        json!([{ "name": "Sage Ability Score Improvements" }]);
    assert_eq!(one(&file).numbers(["strength"]), [15]);
}

#[test]
fn a_stated_maximum_a_class_s_spell_bonus_and_a_pouch_s_coins_count() {
    let mut file = character();
    let mut boon = modifier("bonus", "charisma-score", 3.into(), 0);
    boon["restriction"] = "Maximum of 30".into();
    file["modifiers"]["feat"] =
        json!([boon, modifier("bonus", "sorcerer-spell-save-dc", 1.into(), 0)]);
    file["classes"][0]["definition"] = json!({ "name": "Sorcerer", "hitDice": 6, "canCastSpells": true, "spellCastingAbilityId": 6 });
    file["inventory"] = json!([{ "definition": { "name": "Pouch" }, "currency": { "sp": 5 } }]);
    file["alignmentId"] = 3.into();
    let xyr = one(&file);
    assert_eq!(xyr.numbers(["charisma", "spell_save_dc", "spell_attack", "sp"]), [22, 18, 9, 12]);
    assert_eq!(xyr.character.details().notes, "Alignment: Chaotic Good");
}

#[test]
fn a_list_of_characters_has_a_limit() {
    let many = json!(vec![json!({ "stats": [], "classes": [] }); 1_001]);
    assert_eq!(super::read(many.to_string()).unwrap_err(), super::ExchangeError::TooManyCharacters);
}

#[test]
fn a_character_is_found_in_any_wrapper_that_holds_just_one() {
    assert_eq!(
        one(&json!({ "saved": { "sheet": character() }, "by": "x" })).numbers(["max_hp"]),
        [35]
    );
    let two = json!({ "mine": character(), "yours": character() });
    assert!(super::read(two.to_string()).is_err());
    let other = json!({ "success": true, "build": { "name": "Kel", "ancestry": "Leshy" } });
    assert_eq!(super::read(other.to_string()).unwrap_err(), super::ExchangeError::Pathbuilder);
}

#[test]
fn fixed_hit_points_come_from_the_classes_dice() {
    let mut file = character();
    file["baseHitPoints"] = 10.into();
    let rolled = one(&file).numbers(["max_hp"])[0];
    file["preferences"] = json!({ "hitPointType": 1 });
    // A fighter's 10, 6 and 6, and a sorcerer's 4 and 4, take the place of the stale 10.
    assert_eq!(one(&file).numbers(["max_hp"])[0] - rolled, 30 - 10);
}

#[test]
fn an_item_with_a_decimal_id_gives_its_bonuses_and_charges_and_takes_them_away_with_it() {
    let (mut file, luck) = (character(), modifier("bonus", "ability-checks", 1.into(), 12));
    let plain = one(&file).numbers(["initiative"])[0];
    file["modifiers"]["item"] = json!([luck]);
    file["inventory"] = json!([{
        "equipped": true, "limitedUse": { "maxUses": 7, "numberUsed": 2 },
        "definition": { "id": 12.0, "name": "Pebble", "grantedModifiers": [luck] },
    }]);
    let mut xyr = one(&file);
    assert_eq!(xyr.numbers(["initiative"]), [plain + 1]);
    let pebble = xyr.character.change_details(|details| details.entries.remove(0));
    assert_eq!((pebble.uses.as_str(), pebble.spent), ("7", 2));
    assert_eq!(xyr.numbers(["initiative"]), [plain]);
}

#[test]
fn a_later_book_is_for_the_2024_rules_and_its_placeholders_are_no_feats() {
    let mut file = character();
    let feat =
        |name, tag| json!({ "definition": { "name": name, "categories": [{ "tagName": tag }] } });
    file["feats"] = json!([feat("Options", "__DISGUISE_FEAT"), feat("Brawn", "General")]);
    for (books, ruleset) in [
        (json!([{ "sourceId": 191 }]), "5e-2024"),
        (json!([{ "sourceId": 2 }, { "sourceId": 191 }]), "5e-2014"),
    ] {
        file["classes"][0]["definition"]["sources"] = books;
        let xyr = one(&file);
        assert_eq!(xyr.character.ruleset, ruleset);
        let feats: Vec<_> =
            xyr.entries().into_iter().filter(|one| one.starts_with("feat ")).collect();
        assert_eq!(feats, ["feat Brawn"]);
    }
}

#[test]
fn a_custom_origin_takes_the_place_of_the_races_increases() {
    let mut file = character();
    file["race"]["racialTraits"] =
        json!([{ "definition": { "id": 42, "name": "Ability Score Increase" } }]);
    let raising = |component| modifier("bonus", "strength-score", 2.into(), component);
    for all in [json!([raising(42)]), json!([raising(42), raising(142)])] {
        file["modifiers"]["race"] = all;
        assert_eq!(one(&file).numbers(["strength"]), [17]);
    }
}

#[test]
fn a_pool_stays_spent_and_a_fighting_style_and_added_training_count() {
    let mut file = character();
    let feature =
        |id, name| json!({ "definition": { "id": id, "name": name, "requiredLevel": 1 } });
    file["classes"] = json!([{
        "level": 3, "definition": { "name": "Paladin", "hitDice": 10 },
        "classFeatures": [feature(24, "Lay on Hands"), feature(22, "Fighting Style")],
    }]);
    let pool = json!({ "maxUses": 15, "numberUsed": 11 });
    file["actions"] =
        json!({ "class": [{ "name": "Healing Pool", "componentId": 24, "limitedUse": pool }] });
    file["options"] =
        json!({ "class": [{ "componentId": 22, "definition": { "name": "Dueling" } }] });
    let musket =
        json!({ "name": "Old Bess", "filterType": "Weapon", "type": "Arquebus", "baseItemId": 9 });
    file["inventory"] = json!([{ "definition": musket }]);
    file["characterValues"] = json!([{ "typeId": 33, "value": 3, "valueId": 9 }]);
    let xyr = one(&file);
    assert_eq!(xyr.numbers(["lay_on_hands"]), [4]);
    assert!(xyr.entries().contains(&"feature Fighting Style: Dueling".into()));
    assert!(xyr.character.details().proficiencies.iter().any(|one| one == "Arquebus"));
}

fn carrying(definition: Value) -> Value {
    let mut file = character();
    file["race"]["weightSpeeds"] = json!({ "normal": { "walk": 30 } });
    file["modifiers"]["item"] = definition["grantedModifiers"].clone();
    file["inventory"] = json!([{ "id": 9, "quantity": 1, "equipped": true, "isAttuned": true, "definition": definition }]);
    file
}

#[test]
fn a_warlock_s_rod_raises_the_dc_while_it_is_held() {
    let rod = json!({ "id": 5, "name": "Moth Rod", "canAttune": true, "grantedModifiers": [modifier("bonus", "warlock-spell-save-dc", 1.into(), 5)] });
    let mut file = carrying(rod);
    file["classes"][0]["definition"] = json!({ "name": "Warlock", "hitDice": 8, "canCastSpells": true, "spellCastingAbilityId": 6 });
    // 8, proficiency 3 and Charisma 4.
    let xyr = one(&file);
    assert_eq!(
        [xyr.numbers(["spell_save_dc"]), xyr.without("Moth Rod").numbers(["spell_save_dc"])],
        [[16], [15]]
    );
}

#[test]
fn heavy_armour_leaves_no_bonus_to_speed_behind() {
    for name in ["Mithral Plate", "Plate"] {
        let mut file = carrying(
            json!({ "id": 5, "name": name, "baseArmorName": "Plate", "armorTypeId": 3, "armorClass": 18 }),
        );
        file["stats"][0]["value"] = 10.into();
        let xyr = one(&file);
        assert_eq!([xyr.numbers(["speed"]), xyr.without(name).numbers(["speed"])], [[30], [30]]);
        assert_eq!(
            xyr.entry(name).content_id.as_deref().unwrap().ends_with("mithral-armor"),
            name != "Plate"
        );
    }
}

#[test]
fn a_kensei_s_weapon_takes_dexterity() {
    let mut file = carrying(
        json!({ "id": 5, "name": "Longsword", "type": "Longsword", "filterType": "Weapon" }),
    );
    file["stats"][0]["value"] = 8.into();
    assert_eq!(one(&file).attack("Longsword"), (2, "1d8 − 1".into()));
    file["modifiers"]["class"] = json!([modifier("kensei", "longsword", Value::Null, 0)]);
    assert_eq!(one(&file).attack("Longsword"), (5, "1d8 + 2".into()));
}

#[test]
fn coins_weigh_nothing_if_the_player_has_said_so() {
    let mut file = character();
    file["currencies"] = json!({ "gp": 500 });
    assert_eq!(one(&file).numbers(["carried_weight"]), [10]);
    file["preferences"] = json!({ "ignoreCoinWeight": true });
    assert_eq!(one(&file).numbers(["carried_weight"]), [0]);
}

#[test]
fn a_spell_that_we_lack_is_cast_by_its_own_words() {
    let mut file = character();
    let text = "<p>Each creature must make a Wisdom saving throw, taking 3d8 psychic damage on a failed save.</p>";
    file["classSpells"][0]["spells"][0]["definition"] =
        json!({ "name": "Moth Choir", "level": 1, "description": text });
    assert_eq!(one(&file).dice_of("Moth Choir"), ["3d8"]);
}

#[test]
fn a_spell_whose_text_names_no_roll_has_those_of_its_fields() {
    let damage = |kind: &str, dice: &str, growth: Value| {
        json!({
            "type": "damage", "subType": kind, "die": { "diceString": dice },
            "atHigherLevels": { "higherLevelDefinitions": growth },
        })
    };
    let step = |level: u32, dice: &str| json!({ "level": level, "dice": { "diceString": dice } });
    let bolt = json!({
        "name": "Wild Dart", "level": 1, "requiresAttackRoll": true, "attackType": 2, "scaleType": "spellscale",
        "modifiers": [
            damage("acid", "2d8", json!([])), damage("cold", "2d8", json!([])), damage("fire", "2d8", json!([])),
            damage("additional", "1d6", json!([step(1, "1d6")])),
        ],
    });
    let ache = json!({
        "name": "Headache", "level": 0, "requiresSavingThrow": true, "saveDcAbilityId": 4, "scaleType": "characterlevel",
        "modifiers": [damage("psychic", "1d6", json!([step(5, "2d6")]))],
    });
    let casting = |mut definition: Value| {
        definition["activation"] = json!({ "activationTime": 1, "activationType": 1 });
        let mut file = character();
        file["spells"] = json!({ "feat": [{ "definition": definition }] });
        let character = one(&file).character;
        let spell = character.details().entries.iter().find(|one| one.name == definition["name"]);
        serde_json::to_value(&spell.unwrap().copy).unwrap()["actions"][0].take()
    };
    // Two amounts may add up or be a choice, so only the save is taken.
    for dice in ["1d6", "4d6"] {
        let mut unclear = ache.clone();
        unclear["modifiers"].as_array_mut().unwrap().push(damage("cold", dice, json!([])));
        let unclear = casting(unclear);
        assert_eq!((&unclear["save"], &unclear["failure"]), (&json!("intelligence"), &Value::Null));
    }
    let (bolt, ache) = (casting(bolt), casting(ache));
    assert_eq!(bolt["attack"], "ranged spell");
    assert_eq!(
        bolt["hit"]["damage"],
        json!([
            { "dice": "2d8", "type": "acid", "or_types": ["cold", "fire"] },
            { "dice": "1d6", "type": "acid", "or_types": ["cold", "fire"], "per_slot": "1d6" },
        ])
    );
    assert_eq!(ache["save"], "intelligence");
    let growing = json!([{ "dice": "1d6", "type": "psychic", "by_level": { "5": "2d6" } }]);
    assert_eq!(ache["failure"]["damage"], growing);
}
