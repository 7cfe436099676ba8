use proptest::prelude::*;
use serde_json::{Value, json};

use super::{Card, Paragraph, Target, describe};
use crate::rules::Rulesets;
use crate::rules::compendium::{BUILT_IN_PACKS, Compendium, CompendiumEntry};
use crate::testing::seeded;

fn compendium(ruleset: &str) -> Compendium {
    Compendium::new(Rulesets::default().or_missing(ruleset), Vec::new())
}

fn card(entry: &Value) -> Card {
    let entry =
        CompendiumEntry { id: "own/feat/a".into(), ..CompendiumEntry::read(entry).unwrap() };
    describe(&entry, &compendium("5e-2024"))
}

/// What each marked piece of a card's paragraphs does.
fn marks(card: &Card) -> Vec<(String, Target)> {
    let paragraphs = card.sections.iter().flat_map(|section| &section.paragraphs);
    let pieces = paragraphs.flat_map(|paragraph| card.marked(paragraph));
    pieces.filter_map(|(words, target)| Some((words.into(), target?))).collect()
}

#[test]
fn a_description_says_each_number_of_the_mechanics() {
    let text = card(&json!({
        "spell": { "level": 2, "school": "evocation" },
        "actions": [{
            "activation": "bonus action", "range": 90, "duration": "10 minutes", "concentration": true,
            "area": { "shape": "cylinder", "size": 10, "height": 40 }, "save": "dexterity", "half": true,
            "failure": {
                "damage": [{ "dice": "3d8", "type": "fire", "per_slot": "1d8" }],
                "conditions": ["prone"], "push": 15, "max_size": "large",
            },
        }],
    }))
    .to_string();
    for part in [
        "Level 2 evocation",
        "Casting Time: Bonus action",
        "Range: 90 ft",
        "Duration: 10 minutes, concentration",
        "10-ft-radius cylinder, 40 ft high",
        "Dexterity save. Failure: 3d8 fire damage; if it is Large or smaller: pushed 15 ft away; becomes prone.",
        "Success: half damage only.",
        "+1d8 damage for each slot level above 2.",
    ] {
        assert!(text.contains(part), "{part} is not in\n{text}");
    }
}

#[test]
fn what_grows_with_level_starts_where_the_rule_starts_it() {
    let all = compendium("5e-2024");
    for (spell, words) in [
        ("eldritch-blast", "Strikes: 1 (2 from level 5, 3 from level 11, 4 from level 17)"),
        (
            "fire-bolt",
            "1d10 fire damage (2d10 from level 5, 3d10 from level 11, 4d10 from level 17)",
        ),
        ("true-strike", "damage from level 5 (2d6 from level 11, 3d6 from level 17)"),
        ("chromatic-orb", "+1d8 damage for each slot level above 1"),
    ] {
        let text = describe(all.in_kind("spell", spell).unwrap(), &all).to_string();
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn a_formula_is_said_as_a_player_would() {
    for (formula, words) in [
        ("max(wisdom_modifier, 1)", "Your Wisdom modifier (at least 1)"),
        ("2 * proficiency_bonus", "2 × your proficiency bonus"),
        ("(level + 1) / 2", "Half your level (rounded up)"),
        ("slot_level - 1", "The slot's level − 1"),
    ] {
        assert_eq!(card(&json!({ "uses": { "count": formula } })).details[0].text, words);
    }
}

#[test]
fn dice_and_bonuses_roll_and_conditions_and_spells_open() {
    let card = card(&json!({
        "monster": {},
        "mentions": ["spell/light"],
        "actions": [{
            "name": "Bite", "attack": "melee", "to_hit": 4,
            "hit": { "damage": [{ "dice": "1d8-1" }], "conditions": ["prone"] },
            "note": "In dim light or Light, add 2d6 + 3 or d4. The 3rd and d6x are no dice; unprone is none.",
        }],
    }));
    let roll = |dice: &str| Target::Roll(dice.into());
    let wanted = [
        ("+4 to hit", roll("1d20 + 4")),
        ("1d8−1", roll("1d8-1")),
        ("prone", Target::Entry("srd-2024/condition/prone".into())),
        ("Light", Target::Entry("srd-2024/spell/light".into())),
        ("2d6 + 3", roll("2d6 + 3")),
        ("d4", roll("d4")),
    ];
    assert_eq!(marks(&card), wanted.map(|(words, target)| (words.to_owned(), target)));
}

#[test]
fn every_shipped_description_has_its_dice_and_no_keys_or_stray_punctuation() {
    let mut faults = Vec::new();
    for all in BUILT_IN_PACKS.iter().map(|pack| compendium(pack.ruleset)) {
        for entry in all.all() {
            let text = describe(entry, &all).to_string();
            let amounts = entry.outcomes().flat_map(|outcome| outcome.amounts());
            let dice = amounts.filter_map(|one| Some(one.first_dice()?.text().replace('-', "−")));
            let lost = dice.filter(|dice| !text.contains(dice));
            let stray = ["_", "..", "  ", " .", " ,", "()", "{", ": .", ":."].map(String::from);
            let stray = stray.into_iter().filter(|stray| text.contains(stray));
            faults.extend(lost.chain(stray).map(|fault| format!("{}: {fault:?}", entry.id)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn marking_a_paragraph_keeps_every_letter() {
    let card = card(&json!({}));
    proptest!(seeded(), |(text in "(prone|[0-9d+− é龍-]){0,24}")| {
        let paragraph = Paragraph::new("", &text);
        let pieces = card.marked(&paragraph);
        prop_assert_eq!(pieces.iter().map(|(words, _)| *words).collect::<String>(), text.as_str());
    });
}
