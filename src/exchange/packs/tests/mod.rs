mod fight_club;
mod five_e_tools;
mod properties;

use std::cell::RefCell;

use serde_json::{Value, json};

use super::{ImportedPack, PackFormat, refusal};
use crate::exchange::{ExchangeError, Progress};
use crate::rules::Rulesets;

const BREW: &str = include_str!("../../../../tests/fixtures/other-tools/5etools.json");
const COMPENDIUM: &str = include_str!("../../../../tests/fixtures/other-tools/fight-club.xml");

fn read_as(text: &str, stem: &str, progress: Progress) -> Result<ImportedPack, ExchangeError> {
    let format = PackFormat::of(text).ok_or_else(|| refusal(text))?;
    let rules = Rulesets::default().or_missing("5e-2014");
    super::read(text, format, stem, &|id| id == "cairn", &rules, progress)
}

fn read(text: &str) -> Result<ImportedPack, ExchangeError> {
    read_as(text, "High Passes", &|_| true)
}

/// The entry with that `KIND/ID`, as a file has it.
#[track_caller]
fn entry(imported: &ImportedPack, id: &str) -> Value {
    imported.pack.with_id(&format!("{}/{id}", imported.pack.id)).expect(id).written()
}

/// A monster's action, without its words.
#[track_caller]
fn action(monster: &Value, name: &str) -> Value {
    let all = monster["actions"].as_array().unwrap();
    let mut found = all.iter().find(|action| action["name"] == name).expect(name).clone();
    found.as_object_mut().unwrap().retain(|key, _| key != "name" && key != "text");
    found
}

/// `expected` has some of the keys of each entry, under its `KIND/ID`.
#[track_caller]
fn assert_entries(imported: &ImportedPack, expected: &Value) {
    for (id, keys) in expected.as_object().unwrap() {
        for (key, value) in keys.as_object().unwrap() {
            assert_eq!(&entry(imported, id)[key], value, "{id}: {key}");
        }
    }
}

fn notes(imported: &ImportedPack) -> String {
    imported.notes.iter().map(|note| format!("{note}\n")).collect()
}

#[test]
fn a_pack_is_known_even_if_it_is_damaged_and_a_character_is_no_pack() {
    for (text, format) in [
        (r#"{"format": "hearthside-pack", "id": oops"#, Some(PackFormat::Own)),
        (r#"{"id": "x, "format" : "hearthside-pack"}"#, Some(PackFormat::Own)),
        (&BREW[..300], Some(PackFormat::FiveETools)),
        (r#"{"monster": [{"name": "Eel"}]}"#, Some(PackFormat::FiveETools)),
        (&COMPENDIUM[..300], Some(PackFormat::FightClub)),
        (include_str!("../../../../tests/fixtures/other-tools/foundry.json"), None),
        (include_str!("../../../../tests/fixtures/other-tools/beyond.json"), None),
        (include_str!("../../../../tests/fixtures/other-tools/roll20.json"), None),
        (include_str!("../../../../tests/fixtures/v1/export.json"), None),
        (include_str!("../../../../tests/fixtures/v1/roster.json"), None),
        (r#"{"name": "hearthside-pack", "class": [{"name": "Bard"}]}"#, None),
        ("<pc version=\"5\"><character><name>compendium</name></character></pc>", None),
    ] {
        assert_eq!(PackFormat::of(text), format, "{text}");
    }
}

#[test]
fn a_refusal_says_what_the_file_is_or_where_it_is_damaged() {
    let refused = |text: &str| read(text).unwrap_err();
    assert_eq!(refused(" \n"), ExchangeError::Empty);
    assert_eq!(refused("<pc/>"), ExchangeError::IsCharacters);
    assert_eq!(refused(r#"{"format": "hearthside-roster"}"#), ExchangeError::IsCharacters);
    assert_eq!(refused("Name,Class"), ExchangeError::NotAPack);
    assert_eq!(refused("{\"spell\": [\n{"), ExchangeError::CutOff { line: 2 });
    assert_eq!(refused("<compendium>\n<spell>\n<na"), ExchangeError::CutOff { line: 3 });
    let crossed = refused("<compendium>\n<spell>\n</item></compendium>");
    assert!(matches!(crossed, ExchangeError::DamagedAt { line: 3, .. }), "{crossed:?}");
    let left_out = vec![("deity".into(), 1)];
    assert_eq!(refused(r#"{"_meta": {}, "deity": [{}]}"#), ExchangeError::NoEntries { left_out });
}

#[test]
fn too_many_entries_and_absurd_nesting_are_refused() {
    let many = format!(r#"{{"feat": [{}{{}}]}}"#, "{},".repeat(100_000));
    assert_eq!(read(&many).unwrap_err(), ExchangeError::TooManyEntries);
    let many = format!("<compendium>{}</compendium>", "<feat/>".repeat(100_001));
    assert_eq!(read(&many).unwrap_err(), ExchangeError::TooManyEntries);
    let deep =
        format!(r#"{{"feat": [{{"entries": {}{}}}]}}"#, "[".repeat(9_999), "]".repeat(9_999));
    assert_eq!(read(&deep).unwrap_err(), ExchangeError::NestedTooDeep);
    let deep = format!("<compendium>{}", "<feat>".repeat(9_999));
    assert_eq!(read(&deep).unwrap_err(), ExchangeError::NestedTooDeep);
}

#[test]
fn what_is_too_long_is_clipped_and_what_has_no_name_is_left_out() {
    let long = json!({ "name": "Saga", "entries": ["\"é\" ".repeat(200_000)] });
    let imported = read(&format!("{{\"feat\": [{long},\n{{}},\n7]}}")).unwrap();
    assert_eq!(imported.pack.entries().len(), 1);
    imported.pack.entries()[0].check_size().unwrap();
    let notes = notes(&imported);
    for part in [
        "Saga”, at line 1, is too long",
        "line 2 is left out: it has no name",
        "line 3 is left out",
    ] {
        assert!(notes.contains(part), "{notes}");
    }
}

#[test]
fn a_pack_never_gets_an_id_that_is_taken_or_personal() {
    let id = |stem| read_as(COMPENDIUM, stem, &|_| true).unwrap().pack.id;
    assert_eq!(id("High Passes"), "high-passes");
    assert_eq!(id("Cairn"), "imported-cairn");
    assert_eq!(id("Personal notes"), "imported-personal-notes");
    assert_ne!(id("魔法"), id("怪物"));
}

#[test]
fn progress_only_rises_and_the_work_can_be_cancelled() {
    for text in [BREW, COMPENDIUM] {
        let told = RefCell::new(Vec::new());
        let record = |done| {
            told.borrow_mut().push(done);
            true
        };
        read_as(text, "x", &record).unwrap();
        let told = told.into_inner();
        assert!(told.is_sorted() && (0.8..=1.0).contains(told.last().unwrap()), "{told:?}");
        assert_eq!(read_as(text, "x", &|done| done < 0.5).unwrap_err(), ExchangeError::Cancelled);
    }
}

#[test]
fn a_file_gives_the_same_however_it_was_saved() {
    let brew = [
        ("\"level\": 2", "\"level\": \"2\""),
        ("\"V\"", "\"v\""),
        ("very rare", "Very Rare"),
        ("\"bonus\"", "\"Bonus\""),
        ("true", "\"TRUE\""),
    ];
    let compendium = [
        ("YES", "yes"),
        (">EV<", "> ev <"),
        ("<cr>", "<action/><trait></trait><cr>"),
        ("<str>17", "<str>17.0"),
    ];
    for (clean, changes) in [(BREW, &brew[..]), (COMPENDIUM, &compendium[..])] {
        let changed =
            changes.iter().fold(clean.to_owned(), |text, (old, new)| text.replace(old, new));
        let saved = format!("\u{FEFF}{}", changed.replace('\n', "\r\n"));
        assert_eq!(read(&saved).unwrap().pack.written(), read(clean).unwrap().pack.written());
    }
}
