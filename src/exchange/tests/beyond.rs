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
