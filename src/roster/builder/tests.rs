use proptest::prelude::*;

use super::{ClassPick, Draft, DraftError, Field, sample};
use crate::roster::{Character, check_name};
use crate::rules::{Class, Rulesets};

fn draft() -> Draft {
    Draft::of((*sample(1, "Mira")).clone(), Rulesets::default().usual().clone())
}

fn agility() -> Field {
    Field::Attribute("agility".into())
}

#[test]
fn a_new_character_starts_on_the_first_choices_and_the_middle_scores() {
    let mira = sample(1, "Mira");
    assert_eq!(mira.calling(), "Dwarf Fighter");
    assert_eq!(mira.attributes.iter().map(|(_, score)| score.0).collect::<Vec<_>>(), [50; 5]);
}

#[test]
fn a_bad_score_is_an_error_and_stays_as_typed() {
    let mut draft = draft();
    for bad in ["0", "101", "abc", "", "5.5", "-1", "99999999999999999999"] {
        draft.set(&agility(), bad);
        assert_eq!(
            draft.check(&agility()),
            Err(DraftError::ScoreOutOfRange { attribute: "Agility".into(), min: 1, max: 100 })
        );
        assert_eq!(draft.text(&agility()), bad);
    }
    for good in ["1", " 100 ", "７２"] {
        draft.set(&agility(), good);
        assert_eq!(draft.check(&agility()), Ok(()));
    }
}

#[test]
fn every_problem_is_reported_in_the_order_of_the_fields() {
    let mut draft = draft();
    let fields = [
        Field::Name,
        Field::Choice("race".into()),
        agility(),
        Field::Description,
        Field::Attribute("luck".into()),
    ];
    for field in fields.iter().rev() {
        draft.set(field, &"x".repeat(100_001));
    }
    let found: Vec<Field> =
        draft.finish().unwrap_err().into_iter().map(|problem| problem.field).collect();
    assert_eq!(found, fields);
}

#[test]
fn tags_are_trimmed_and_given_once() {
    let mut draft = draft();
    draft.set(&Field::Tags, " npc,, Harbour gang ,NPC");
    assert_eq!(draft.finish().unwrap().tags, ["npc", "Harbour gang"]);
}

#[test]
fn an_edit_keeps_a_homebrew_race_and_tags_that_it_did_not_touch() {
    let mut mira = draft().so_far();
    mira.choices.set("race", "Goblin".into());
    mira.tags = vec!["one, tag".into()];
    assert_eq!(Draft::of(mira.clone(), draft().ruleset().clone()).finish(), Ok(mira));
}

fn fifth_edition() -> Draft {
    let rules = Rulesets::default().or_missing("5e-2024");
    let mut draft = Draft::of(Character::blank("1".into(), &rules), rules);
    draft.set(&Field::Name, "Mira");
    draft.allow_custom();
    draft
}

fn pick(class: &str, level: u32, subclass: &str) -> ClassPick {
    ClassPick { class: Class::new(class, level), options: vec![subclass.into()] }
}

#[test]
fn picked_classes_come_back_each_with_its_own_subclass_whatever_they_are_called() {
    let picks = [pick("Rogue", 3, "Thief"), pick("Mage 2/Monk (d6)", 4, "Lycan")];
    let mut draft = fifth_edition();
    draft.pick_classes(&picks);
    let mira = draft.finish().unwrap();
    assert_eq!(mira.level, 7);
    assert_eq!(Draft::of(mira, draft.ruleset().clone()).class_picks(), picks);
}

#[test]
fn picked_classes_are_held_to_the_rules() {
    let error = |picks: &[ClassPick]| {
        let mut draft = fifth_edition();
        draft.pick_classes(picks);
        draft.finish().unwrap_err().remove(0).error
    };
    assert_eq!(
        error(&[pick("Monk", 1, ""), pick("Monk", 2, "")]),
        DraftError::ClassRepeated("Monk".into())
    );
    assert_eq!(
        error(&[pick("Monk", 20, ""), pick("Bard", 1, "")]),
        DraftError::ClassLevelsTooHigh { sum: 21, most: 20 }
    );
    assert_eq!(
        error(&[pick("", 1, "")]),
        DraftError::CustomOptionUnnamed { choice: "Class".into() }
    );
    assert_eq!(
        error(&[pick("Monk", 3, "Thief")]),
        DraftError::OptionOfOtherClass { option: "Thief".into(), class: "Rogue".into() }
    );
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn a_valid_character_survives_being_stored(name in ".{0,30}", about in "(?s).{0,60}", score in -5..110_i32) {
        let mut draft = draft();
        draft.set(&Field::Name, &name);
        draft.set(&Field::Description, &about);
        draft.set(&agility(), &score.to_string());
        let valid = check_name(&name).is_ok() && (1..=100).contains(&score);
        prop_assert_eq!(draft.finish().is_ok(), valid);
        if let Ok(character) = draft.finish() {
            let stored = serde_json::to_string(&character).unwrap();
            prop_assert_eq!(serde_json::from_str::<Character>(&stored).unwrap(), character);
        }
    }
}
