use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, TestRunner};
use serde_json::{Value, json};

use super::{BREW, COMPENDIUM, read};
use crate::rules::Rulesets;
use crate::rules::compendium::{CompendiumEntry, Pack};

/// A file may be refused, but a tenth must be accepted, or nothing would have been checked.
fn check_mangled(files: impl Strategy<Value = String>) {
    let seeded = crate::testing::seeded();
    let (config, accepted) = (Config { cases: seeded.cases / 2, ..seeded }, Cell::new(0));
    let checked = TestRunner::new(config.clone()).run(&files, |text| {
        let Ok(imported) = read(&text) else { return Ok(()) };
        accepted.update(|count| count + 1);
        for id in Pack::USUAL_RULESETS {
            prop_assert!(imported.pack.check(&Rulesets::default().or_missing(id)).is_ok());
        }
        for entry in imported.pack.entries() {
            prop_assert!(
                entry.check_size().is_ok() && CompendiumEntry::read(&entry.written()).is_ok()
            );
        }
        Ok(())
    });
    checked.unwrap();
    assert!(accepted.get() >= config.cases / 10, "only {accepted:?} files were accepted");
}

fn pointers(value: &Value, here: &str) -> Vec<String> {
    let inside: Vec<(String, &Value)> = match value {
        Value::Array(all) => {
            all.iter().enumerate().map(|(at, one)| (at.to_string(), one)).collect()
        }
        Value::Object(keys) => {
            keys.iter().map(|(key, one)| (key.replace('/', "~1"), one)).collect()
        }
        _ => Vec::new(),
    };
    let deeper = inside.into_iter().flat_map(|(key, one)| pointers(one, &format!("{here}/{key}")));
    deeper.chain([here.to_owned()]).collect()
}

#[test]
fn any_value_anywhere_gives_a_sound_pack_or_a_refusal() {
    let odd = json!([null, true, -1, 0, 1e300, i64::MIN, u64::MAX, "", "é\u{0}{@", "}{@dc", "999999d999999", [], [[1]], {}, { "type": "table", "rows": 1 }]);
    let changes = vec((any::<Index>(), select(odd.as_array().unwrap().clone())), 1..20);
    check_mangled(changes.prop_map(|changes| {
        let mut file: Value = serde_json::from_str(BREW).unwrap();
        let all = pointers(&file, "");
        for (place, value) in changes {
            if let Some(old) = file.pointer_mut(place.get(&all).as_str()) {
                *old = value;
            }
        }
        file.to_string()
    }));
}

#[test]
fn any_words_anywhere_give_a_sound_pack_or_a_refusal() {
    let odd = [
        "",
        "é",
        "İ",
        "(",
        ")",
        ".",
        ":",
        ",",
        "+",
        "-",
        "{@",
        "}",
        "|",
        "&",
        "0",
        "d0",
        "4294967296",
        "1,000",
        "<",
    ];
    for clean in [BREW, COMPENDIUM] {
        check_mangled(vec((any::<Index>(), select(odd.to_vec())), 1..8).prop_map(|changes| {
            let mut words: Vec<&str> = clean.split_inclusive([' ', '>', '<']).collect();
            let is_plain = |at: &usize| {
                !words[*at].trim().is_empty()
                    && !words[*at].contains(['"', '<', '>', '[', ']', '='])
            };
            let plain: Vec<usize> = (0..words.len()).filter(is_plain).collect();
            changes.into_iter().for_each(|(place, word)| words[*place.get(&plain)] = word);
            words.concat()
        }));
    }
}
