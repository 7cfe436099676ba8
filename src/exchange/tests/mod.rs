//! Small files, each written for one trap.

mod beyond;
mod foundry;
mod properties;
mod roll20;
mod table;

use super::{Options, Reading};
use crate::roster::Character;
use crate::rules::{Rulesets, ValueRef};

fn read(bytes: impl AsRef<[u8]>) -> Result<Reading, String> {
    super::read(bytes.as_ref(), &Rulesets::default(), &Options::default(), &|_| true)
        .map_err(|why| why.to_string())
}

struct Imported {
    character: Character,
    notes: String,
}

fn one(file: &serde_json::Value) -> Imported {
    let arrival = read(file.to_string()).unwrap().arrivals.remove(0);
    Imported { character: (*arrival.character).clone(), notes: arrival.notes.join("\n") }
}

impl Imported {
    fn numbers<const N: usize>(&self, keys: [&str; N]) -> [i64; N] {
        let rules = Rulesets::default().or_missing(&self.character.ruleset);
        let sheet = self.character.sheet(&rules);
        keys.map(|key| {
            sheet
                .get(key)
                .unwrap_or_else(|| sheet.resource_amount(rules.resource_at(key).unwrap()).0)
        })
    }

    fn why(&self, key: &str) -> String {
        let rules = Rulesets::default().or_missing(&self.character.ruleset);
        self.character.sheet(&rules).explain(&ValueRef::of(key)).unwrap().to_string()
    }

    fn entries(&self) -> Vec<String> {
        self.character
            .details()
            .entries
            .iter()
            .map(|entry| format!("{} {}", entry.kind, entry.name))
            .collect()
    }
}

#[test]
fn a_file_of_another_kind_or_a_cut_off_one_is_called_so() {
    let actor = foundry::actor().to_string();
    for (bytes, words) in [
        (&b""[..], "is empty"),
        (b"%PDF-1.7", "is a PDF"),
        (b"<html>", "a web page"),
        (b"\x7FELF\x02\x01\x01\0\0\0\0\0\0\0\0\0", "not text"),
        (b"Dear diary,\nnothing happened.", "not a list of characters"),
        (br#"{"name": "left-pad", "version": "1.0.0"}"#, "holds no character"),
        (br#"{"type": "weapon", "system": {}}"#, "not a character"),
        (br#"{"success": false, "message": "Unauthorized"}"#, "Make the character public"),
        (br#"{"format": "hearthside-export", "version": 2, "characters": 7}"#, "newer Hearthside"),
        (include_bytes!("../../../resources/rulesets/cairn.json"), "is a ruleset"),
        (&actor.as_bytes()[..actor.len() / 2], "is cut off"),
        (b"PK\x03\x04 and no more", "damaged or cut off"),
        ("[".repeat(100_000).as_bytes(), "nested more than 128 deep"),
        (format!("[{}0]", "0,".repeat(1_000_000)).as_bytes(), "too large"),
    ] {
        let refusal = read(bytes).unwrap_err();
        assert!(refusal.contains(words), "{refusal} lacks {words}");
    }
}

#[test]
fn a_biography_becomes_plain_text() {
    let html = "<h1>Early&nbsp;life</h1>\n<p>1 < 2 &amp; <b>bold</b>,<br/>sister of @UUID[Actor.x]{Mira}</p>\
                <script>alert('<p>')</SCRIPT><ul><li><p>One</p></li><li>a@b</li></ul><img src='file:///etc/passwd'>";
    assert_eq!(
        super::html::to_text(html),
        "Early life\n\n1 < 2 & bold,\nsister of Mira\n\n• One\n\n• a@b"
    );
}

#[test]
fn markdown_keeps_people_s_text_as_text() {
    let mut character = (*crate::roster::sample(1, "*[x](y)* <b>")).clone();
    character.description = "# Not a heading\n- nor a list\n1. nor this".into();
    let written = super::markdown(&[character.into()], &Rulesets::default(), &|_| true).unwrap();
    let written = String::from_utf8(written).unwrap();
    assert!(written.starts_with("# \\*\\[x\\](y)\\* \\<b\\>\n"), "{written}");
    assert!(
        written.ends_with("\\# Not a heading  \n\\- nor a list  \n1\\. nor this\n"),
        "{written}"
    );
}
