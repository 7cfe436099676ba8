use std::cell::Cell;
use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, TestRunner};
use serde_json::{Value, json};

use super::{
    Imported, avrae, beyond, fight_club, foundry, monsters, one, pdf, read, roll20, table,
};
use crate::dice::{Generator, Seed};
use crate::exchange::{self, ImportedCharacter, forms, workbooks};
use crate::roster::{Character, CharacterId, PlayAction, check_name, generate};
use crate::rules::Rulesets;

fn rosters() -> impl Strategy<Value = Vec<Arc<Character>>> {
    let text = "(?s)([=+'\", ;\t\r\nae\u{308}1]|.){0,12}";
    let member = (0..4_usize, any::<u16>(), text, text, vec(text, 0..2));
    vec(member, 1..4).prop_map(|members| {
        let make = |(id, (which, seed, name, description, tags)): (
            u64,
            (usize, u16, String, String, Vec<String>),
        )| {
            let rules = Rulesets::default().iter().nth(which).unwrap().clone();
            let made = generate(
                &rules,
                1,
                rules.max_level.min(1 + u32::from(seed) % 9),
                &mut Generator::new(&Seed::new(&seed.to_string())),
                &|_| true,
            )
            .remove(0);
            let name = check_name(&name).map_or(made.name.clone(), str::to_owned);
            let mut character =
                Character { id: CharacterId::from_bits(id), name, description, tags, ..made };
            character.replace_nuls();
            Arc::new(character)
        };
        (0..).zip(members).map(make).collect()
    })
}

fn back(bytes: Vec<u8>) -> Vec<Arc<Character>> {
    read(bytes).unwrap().characters.into_iter().map(|imported| imported.character).collect()
}

fn pointers(value: &Value, here: String, all: &mut Vec<String>) {
    let inside: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(at, item)| (at.to_string(), item)).collect()
        }
        Value::Object(map) => map.iter().map(|(key, item)| (key.clone(), item)).collect(),
        _ => Vec::new(),
    };
    inside.into_iter().for_each(|(key, item)| pointers(item, format!("{here}/{key}"), all));
    all.push(here);
}

proptest! {
    #![proptest_config(Config { cases: 96, ..crate::testing::seeded() })]

    #[test]
    fn json_and_csv_come_back_the_same(characters in rosters()) {
        prop_assert_eq!(&back(exchange::own(&characters, |_| None).unwrap()), &characters);
        prop_assert_eq!(&back(exchange::csv(&characters, &Rulesets::default(), &|_| true).unwrap()), &characters);
    }
}

proptest! {
    #![proptest_config(Config { cases: 32, ..crate::testing::seeded() })]

    #[test]
    fn a_foundry_actor_comes_back_with_its_numbers(is_new in any::<bool>(), seed in any::<u16>(), level in 1..=20_u32) {
        let rules = Rulesets::default().or_missing(if is_new { "5e-2024" } else { "5e-2014" });
        let made = generate(&rules, 1, level, &mut Generator::new(&Seed::new(&seed.to_string())), &|_| true).remove(0);
        let ours = Imported { character: made.apply(&rules, &PlayAction::Damage(2.into())).unwrap().0, notes: String::new() };
        let theirs = one(&ours.exported());
        let keys = ["strength", "wisdom", "max_hp", "hp", "armor_class", "speed", "initiative", "stealth", "arcana", "nature", "religion", "dexterity_save", "passive_perception", "spell_slots_1", "gp"];
        prop_assert_eq!(theirs.numbers(keys), ours.numbers(keys));
        prop_assert_eq!((theirs.character.calling(), &theirs.character.ruleset), (ours.character.calling(), &rules.id));
        prop_assert_eq!(&theirs.character.details().adjustments, &[]);
    }
}

/// Whoever comes in from a spoilt file has a name and can be stored. A file may be refused, but at
/// least a tenth must give somebody, or nothing would have been checked.
fn check_spoilt(files: impl Strategy<Value = Vec<u8>>) {
    let (config, accepted) = (Config { cases: 48, ..crate::testing::seeded() }, Cell::new(0));
    let checked = TestRunner::new(config.clone()).run(&files, |bytes| {
        let characters = read(bytes).map(|reading| reading.characters).unwrap_or_default();
        accepted.update(|count| count + u32::from(!characters.is_empty()));
        for ImportedCharacter { character, .. } in characters {
            let stored = serde_json::to_string(&character).unwrap();
            prop_assert_eq!(&serde_json::from_str::<Character>(&stored).unwrap(), &*character);
            prop_assert!(check_name(&character.name).is_ok());
        }
        Ok(())
    });
    checked.unwrap();
    assert!(accepted.get() >= config.cases / 10, "only {accepted:?} files were accepted");
}

#[test]
fn any_value_anywhere_gives_a_character_who_can_be_stored_or_a_refusal() {
    let odd = json!([null, -1, 0, 1e300, i64::MIN, i64::MAX, "", "é\u{0}<@", "9999999999 * 9999999999", [], [[1]], { "value": "x" }]);
    for clean in [
        foundry::actor(),
        beyond::character(),
        roll20::export(),
        avrae::character(),
        monsters::npc(),
    ] {
        check_spoilt(vec((any::<Index>(), 0..12_usize), 1..6).prop_map(|changes| {
            let mut file = clean.clone();
            for (place, value) in changes {
                let mut all = Vec::new();
                pointers(&file, String::new(), &mut all);
                *file.pointer_mut(&all[place.index(all.len())]).unwrap() = odd[value].clone();
            }
            file.to_string().into()
        }));
    }
}

#[test]
fn any_bytes_anywhere_give_named_characters_or_a_refusal() {
    let rows = |row: fn(&str) -> String| ["Name", "Mira"].map(row).concat();
    let xlsx = rows(|text| format!(r#"<row><c t="inlineStr"><is><t>{text}</t></is></c></row>"#));
    let ods = rows(|text| format!("<table-row><table-cell><p>{text}</p></table-cell></table-row>"));
    let changes = (vec(any::<(Index, u8)>(), 0..4), prop::option::weighted(0.2, any::<Index>()));
    for clean in [
        table::CLEAN.into(),
        workbooks::xlsx(&xlsx),
        workbooks::ods(&ods),
        fight_club::CHARACTER.into(),
        forms::pdf(pdf::OF_2014),
    ] {
        check_spoilt(changes.clone().prop_map(|(changes, end)| {
            let mut bytes = clean.clone();
            changes.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
            bytes.truncate(end.map_or(bytes.len(), |end| end.index(bytes.len())));
            bytes
        }));
    }
}
