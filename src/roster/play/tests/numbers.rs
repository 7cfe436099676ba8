//! What a sheet makes of a character.

use super::{Loaded, adjustment, draft, hero, place};
use crate::roster::{Field, PlayAction, PlayError};
use crate::rules::{Bonus, Entry, EvalError, Operation};

#[test]
fn armour_class_comes_from_what_is_worn_and_says_so() {
    let cleric = hero("5e-2024", "profession=Cleric, dexterity=16").wears(&[
        "Plate Armor",
        "Chain Shirt",
        "Shield",
    ]);
    assert_eq!(
        cleric.why("armor_class"),
        "AC 17 = Chain Shirt 13 + Dexterity 2 (at most 2) + Shield 2"
    );
    let nimble = |class: &str, gear| {
        hero(
            "5e-2014",
            &format!("race=Tiefling, profession={class}, dexterity=20, constitution=14, wisdom=16"),
        )
        .wears(gear)
        .get("armor_class")
    };
    assert_eq!([nimble("Wizard", &[]), nimble("Wizard", &["Ring Mail"])], [15, 14]);
    assert_eq!(
        [nimble("Barbarian", &["Shield"]), nimble("Monk", &[]), nimble("Monk", &["Shield"])],
        [19, 18, 17]
    );
    assert_eq!(nimble("Barbarian 1 / Monk 1", &[]), 18);
}

#[test]
fn hit_points_count_each_level_of_each_class() {
    let dwarf =
        hero("5e-2014", "race=Hill Dwarf, profession=Druid 2 / Barbarian 1, constitution=12");
    assert_eq!(
        dwarf.why("max_hp"),
        "Max HP 29 = Druid hit dice 13 (d8: 8 + 5) + Barbarian hit dice 7 (d12: 7) + Constitution 6 (2 × 3 levels) + Dwarven Toughness 3 (level 3)"
    );
    assert_eq!(
        (dwarf.has("hit_dice_d8"), dwarf.has("hit_dice_d12"), dwarf.get("speed")),
        (2, 1, 25)
    );
    assert_eq!(
        (dwarf.get("wisdom_save"), dwarf.get("strength_save")),
        (2, 0),
        "only the first class trains saves"
    );
    assert_eq!(hero("5e-2024", "race=Elf, profession=Wizard 3, constitution=1").get("max_hp"), 3);
    assert_eq!(hero("5e-2024", "race=Tortle, profession=Blood Hunter (d10) 3").get("max_hp"), 22);
    let draconic = |level| {
        hero(
            "5e-2024",
            &format!("race=Elf, profession=Sorcerer {level}, subclass=Draconic Sorcery"),
        )
        .get("max_hp")
    };
    assert_eq!([draconic(2), draconic(3)], [10, 17]);
}

#[test]
fn spell_slots_follow_each_edition_s_rules_for_several_classes() {
    let slots = |ruleset, classes: &str| hero(ruleset, &format!("profession={classes}")).slots();
    assert_eq!(slots("5e-2014", "Wizard 20"), [4, 3, 3, 3, 3, 2, 2, 1, 1]);
    assert_eq!([slots("5e-2014", "Paladin 1"), slots("5e-2024", "Paladin 1")], [vec![], vec![2]]);
    assert_eq!(slots("5e-2014", "Paladin 5 / Fighter 1"), [4, 2]);
    assert_eq!(
        [slots("5e-2014", "Paladin 3 / Cleric 1"), slots("5e-2024", "Paladin 3 / Cleric 1")],
        [vec![3], vec![4, 2]]
    );
    let warlock = hero("5e-2024", "profession=Warlock 5, charisma=17");
    assert_eq!(
        (warlock.slots(), warlock.has("pact_slots"), warlock.get("pact_slot_level")),
        (vec![], 2, 3)
    );
    assert_eq!((warlock.get("spell_save_dc"), warlock.get("spell_attack")), (14, 6));
}

#[test]
fn a_weapon_uses_the_right_score_and_only_its_own_bonus() {
    let mut wizard = hero("5e-2024", "profession=Wizard, strength=8, dexterity=16").wears(&[
        "Dagger",
        "Longsword",
        "Longbow",
    ]);
    let bonuses =
        vec![Bonus::new("to_hit", Operation::Add, 1), Bonus::new("damage", Operation::Add, 1)];
    wizard.does(PlayAction::Add(
        Entry { like: Some("Dagger".into()), bonuses, ..Entry::new("gear", "Sting") }.into(),
    ));
    wizard.does(PlayAction::Add(Entry::new("feat", "Archery").into()));
    assert_eq!(
        ["Dagger", "Sting", "Longsword", "Longbow"].map(|name| wizard.attack(name).join(", ")),
        ["+5, 1d4 + 3", "+6, 1d4 + 4", "−1, 1d8 − 1", "+5, 1d8 + 3"]
    );
    assert_eq!(
        hero("5e-2024", "profession=Monk 5, dexterity=16").attack("Unarmed Strike"),
        ["+6", "1d8 + 3"]
    );
}

#[test]
fn training_adds_proficiency_once_or_twice() {
    let mut bard =
        hero("5e-2024", "profession=Bard 5, background=Criminal, dexterity=14, wisdom=9");
    assert_eq!([bard.get("stealth"), bard.get("acrobatics"), bard.get("initiative")], [5, 3, 5]);
    bard.does(PlayAction::Train("Perception".into(), 2));
    assert_eq!(
        bard.why("perception"),
        "Perception +5 = Wisdom −1 + Expertise 6 (2 × Proficiency Bonus 3)"
    );
    assert_eq!(bard.get("passive_perception"), 15);
}

#[test]
fn points_are_placed_only_where_their_offer_allows() {
    assert!(hero("5e-2024", "profession=Cleric").sheet().placings().is_empty());
    let mut cleric = hero("5e-2024", "profession=Cleric 4, background=Acolyte, wisdom=17");
    let refusal = cleric.cannot(place("background", &[("strength", 1)]));
    assert!(
        matches!(refusal, PlayError::PointsNotFor { attributes, .. } if attributes == ["Intelligence", "Wisdom", "Charisma"])
    );
    let refusal = cleric.cannot(place("background", &[("wisdom", 3)]));
    assert!(matches!(refusal, PlayError::TooManyPoints { points: 3, each: 2, .. }));
    cleric.does(place("background", &[("wisdom", 2), ("charisma", 1)]));
    assert!(matches!(
        cleric.cannot(place("improvement", &[("wisdom", 2)])),
        PlayError::PastCap { cap: 20, .. }
    ));
    cleric.does(place("improvement", &[("wisdom", 1)]));
    assert_eq!(
        cleric.why("wisdom"),
        "Wisdom 20 = base score 17 + Ability Score Improvement 1 + Background 2"
    );
}

#[test]
fn a_bonus_or_an_override_is_marked_and_can_be_removed() {
    let mut hero = hero("5e-2024", "");
    let untouched = hero.0.clone();
    hero.does(PlayAction::Adjust(adjustment("dexterity", 4, false).into()));
    hero.does(PlayAction::Adjust(adjustment("initiative", -1, true).into()));
    assert_eq!(hero.why("initiative"), "Initiative −1 = Dexterity 2 − Gift 3 (override to −1)");
    hero.does(PlayAction::Unadjust(adjustment("initiative", -1, true).into()));
    hero.does(PlayAction::Unadjust(adjustment("dexterity", 4, false).into()));
    assert_eq!(hero.0, untouched);
    let circle = Entry {
        bonuses: vec![Bonus::new("dexterity", Operation::Add, "armor_class")],
        ..Entry::new("feat", "Circle")
    };
    assert!(matches!(
        hero.cannot(PlayAction::Add(circle.into())),
        PlayError::BreaksValue { why: EvalError::Circular, .. }
    ));
}

#[test]
fn classes_and_scores_that_break_the_rules_are_refused() {
    let problem = |fields| draft("5e-2024", fields).finish().unwrap_err()[0].to_string();
    assert!(problem("profession=Druid 15 / Monk 6").contains("add up to 21"));
    assert!(problem("profession=Druid 1 / druid 1").contains("given twice"));
    assert!(problem("profession=Druid, subclass=Thief").contains("for the class Rogue"));
    let slashed = hero("5e-2024", "profession=Fighter/Mage 3 / Rogue 2").0;
    assert_eq!((slashed.choice("profession"), slashed.level), (Some("Fighter/Mage"), 5));
    let mut buying = draft("5e-2024", "");
    buying.use_method(1, &mut Loaded(1));
    ["strength", "wisdom", "charisma"]
        .iter()
        .for_each(|key| buying.set(&Field::Attribute((*key).into()), "15"));
    assert_eq!(buying.method().unwrap().points_left(&buying.scores()), Some(0));
    buying.set(&Field::Attribute("dexterity".into()), "9");
    assert_eq!(
        buying.check(&Field::Method).unwrap_err().to_string(),
        "These scores cost 1 point too many."
    );
}
