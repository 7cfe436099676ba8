//! Small files, each written for one trap.

mod again;
mod avrae;
mod beyond;
mod fight_club;
mod foundry;
mod foundry_items;
mod imported;
mod monsters;
mod pdf;
mod properties;
mod roll20;
mod table;

use self::imported::{Imported, from_bytes, one, read, read_with, worded};
use super::{ExchangeError, OtherKind};
use crate::roster::Character;
use crate::rules::{Entry, GEAR, Rulesets, Score};

#[test]
fn a_file_of_another_kind_or_a_cut_off_one_is_called_so() {
    let actor = foundry::actor().to_string();
    let other = ExchangeError::OtherKind;
    for (bytes, error) in [
        (&b""[..], ExchangeError::Empty),
        (b"%PDF-1.7", ExchangeError::Pdf(super::PdfError::Damaged)),
        (b"<html>", other(OtherKind::Markup)),
        (b"\x7FELF\x02\x01\x01\0\0\0\0\0\0\0\0\0", other(OtherKind::Binary)),
        (b"Dear diary,\nnothing happened.", other(OtherKind::Text)),
        (br#"{"name": "left-pad", "version": "1.0.0"}"#, other(OtherKind::Json)),
        (br#"{"type": "map", "system": {}}"#, ExchangeError::FoundryItem { kind: "map".into() }),
        (br#"{"success": false}"#, ExchangeError::BeyondRefusal { message: String::new() }),
        (br#"{"format": "hearthside-export", "version": 9}"#, ExchangeError::Newer { version: 9 }),
        (include_bytes!("../../../tests/fixtures/v1/ruleset.json"), ExchangeError::IsRuleset),
        (&actor.as_bytes()[..actor.len() / 2], ExchangeError::CutOff { line: 1 }),
        (b"\xEF\xBB\xBFname\nZo\xC3", ExchangeError::InvalidText { encoding: "UTF-8" }),
        (b"PK\x03\x04 and no more", ExchangeError::DamagedWorkbook),
        ("[".repeat(100_000).as_bytes(), ExchangeError::NestedTooDeep),
        (format!("[{}0]", "0,".repeat(1_000_000)).as_bytes(), ExchangeError::JsonTooLarge),
    ] {
        assert_eq!(read(bytes).unwrap_err(), error);
    }
}

#[test]
fn json_in_a_code_fence_is_not_taken_for_a_spreadsheet() {
    let fenced = format!("```json\n{:#}\n```", foundry::actor());
    assert!(matches!(read(fenced), Err(ExchangeError::Damaged(_))));
}

#[test]
fn a_missing_name_or_score_is_told() {
    for (mut file, score) in
        [(foundry::actor(), "/system/abilities/str/value"), (beyond::character(), "/stats/0/value")]
    {
        assert!(!one(&file).notes.contains("no name") && !one(&file).notes.contains("as 10"));
        (file["name"], *file.pointer_mut(score).unwrap()) = ("".into(), "n/a".into());
        let notes = one(&file).notes;
        assert!(notes.contains("no name") && notes.contains("the strength score"), "{notes}");
    }
}

#[test]
fn armour_is_listed_with_the_armour_class_that_our_rules_give_it() {
    for rules in ["5e-2014", "5e-2024"].map(|id| Rulesets::default().or_missing(id)) {
        for gear in rules.gear.iter().filter(|gear| gear.slot.is_some()) {
            let mut wearer = Character::blank(Default::default(), &rules);
            wearer.attributes.set("dexterity", Score(10));
            let worn = Entry { active: true, ..Entry::new(GEAR, &gear.name) };
            wearer.change_details(|details| details.entries.push(worn));
            let bare = if gear.name == "Shield" { 10 } else { 0 };
            let listed = super::fifth::armor_class(gear).map(|listed| bare + listed);
            assert_eq!(listed, wearer.sheet(&rules).get("armor_class"), "{}", gear.name);
        }
    }
}

#[test]
fn a_biography_becomes_plain_text() {
    let html = "<h1>Early&nbsp;life</h1>\n<p>1 < 2 &amp; <b>bold</b>,<br/>sister of Mira</p>\
                <script>alert('<p>')</SCRIPT><ul><li><p>One</p></li><li>a@b</li></ul><img src='file:///etc/passwd'>";
    for (html, plain) in [
        (html, "Early life\n\n1 < 2 & bold,\nsister of Mira\n• One\n• a@b"),
        ("<p>Kind<!-- alignment > evil, <b>a spy</b> --></p>", "Kind"),
        ("No tags,\n  1 <b &amp; 2", "No tags,\n  1 <b & 2"),
    ] {
        assert_eq!(super::html::to_text(html), plain);
    }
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
