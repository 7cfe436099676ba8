use serde_json::json;

use super::{compendium, pack};
use crate::rules::compendium::{Automated, BUILT_IN_PACKS, CompendiumEntry, kind};

#[test]
fn an_entry_like_another_takes_its_keys_but_those_that_it_gives_or_drops() {
    let frostball = json!({
        "name": "Frostball", "like": "srd-2024/spell/fireball", "note": null, "spell": { "level": 4 },
    });
    let pack = pack(json!({ "spell": [frostball] })).unwrap();
    let entry = pack.with_id("own/spell/frostball").unwrap();
    let spell = entry.spell.as_ref().unwrap();
    assert_eq!(
        (spell.level, spell.school.as_str(), entry.note.as_str()),
        (Some(4), "evocation", "")
    );
    assert_eq!(entry.actions[0].save.as_deref(), Some("dexterity"));
}

#[test]
fn a_fault_is_named_with_its_place() {
    let deep = (0..9).fold(json!({ "hovers": true }), |inner, _| json!({ "also": [inner] }));
    for (entry, place, cause) in [
        (json!({ "name": " " }), "name", "1 to 200"),
        (json!({ "name": "A", "like": "own/feat/b" }), "like", "neither"),
        (json!({ "name": "A", "colour": 1 }), "colour", "unknown field"),
        (
            json!({ "name": "A", "actions": [{ "save": "dexteriy" }] }),
            "actions[0].save",
            "“dexterity”",
        ),
        (
            json!({ "name": "A", "actions": [{ "duration": "soon" }] }),
            "actions[0].duration",
            "10 minutes",
        ),
        (json!({ "name": "A", "actions": [{ "hit": {} }] }), "actions[0].hit", "needs an attack"),
        (json!({ "name": "A", "uses": { "regains": "1d" } }), "uses.regains", "no dice"),
        (json!({ "name": "A", "uses": { "count": "wisdum" } }), "uses.count", "“wisdom”"),
        (
            json!({ "name": "A", "grants": { "effects": [{ "to": ["speed"] }] } }),
            "grants.effects[0]",
            "needs one",
        ),
        (json!({ "name": "A", "note": "x".repeat(300_000) }), "", "256 KB"),
        // It fits as it is given, but not with the id that it is stored with.
        (json!({ "name": "A", "note": "x".repeat((256 << 10) - 25) }), "", "256 KB"),
        (json!({ "name": "A", "grants": deep }), "grants.also", "8 deep"),
    ] {
        let error = pack(json!({ "feat": [{ "name": "Fine" }, entry] })).unwrap_err();
        assert_eq!(error.path, crate::text::joined(["compendium.feat[1]", place], "."));
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_small_file_cannot_grow_without_limit_through_like() {
    let mut feats = vec![json!({ "name": "Long", "note": "x".repeat(250_000) })];
    feats.resize(600, json!({ "name": "Echo", "like": "own/feat/long" }));
    assert!(pack(json!({ "feat": feats })).unwrap_err().to_string().contains("128 MB"));
}

#[test]
fn a_personal_entry_with_the_name_of_ours_stays_an_entry() {
    let own = pack(json!({ "spell": [{ "name": "Fireball", "text": "A bang." }] })).unwrap();
    let all = compendium("5e-2024", vec![own.with_pack_id("personal-5e-2024")]);
    let ids: Vec<_> = all.named(kind::SPELL, "fireball").iter().map(|one| &one.id).collect();
    assert_eq!(ids, ["srd-2024/spell/fireball", "personal-5e-2024/spell/fireball"]);
}

#[test]
fn linking_again_takes_the_new_numbers_and_keeps_the_players_own() {
    let wand = |count: u32, weight: u32| {
        let wand =
            json!({ "name": "Twig", "uses": { "count": count }, "item": { "weight": weight } });
        compendium("5e-2024", vec![pack(json!({ "magic-item": [wand] })).unwrap()])
    };
    let (old, new) = (wand(3, 1), wand(7, 2));
    let mut held = old.entry_for_sheet(old.with_id("own/magic-item/twig").unwrap()).unwrap();
    held.weight = Some(9.0);
    let again = new.link(&held, new.link_on_offer(&held).unwrap());
    assert_eq!((again.uses.as_str(), again.weight), ("7", Some(9.0)));
}

#[test]
fn entries_of_one_name_each_get_an_id_and_one_id_is_refused_twice() {
    let twins =
        pack(json!({ "feat": [{ "name": "Odd" }, { "name": "odd!" }, { "name": "★" }] })).unwrap();
    let ids: Vec<_> = twins.entries().iter().map(|entry| entry.id.as_str()).collect();
    assert_eq!(ids, ["own/feat/odd", "own/feat/odd-2", "own/feat/feat"]);
    let error = pack(json!({ "feat": [{ "name": "A", "id": "a" }, { "name": "B", "id": "a" }] }));
    assert_eq!(error.unwrap_err().path, "compendium.feat[1].id");
}

#[test]
fn every_shipped_entry_reads_back_as_it_is_written() {
    for all in BUILT_IN_PACKS.iter().map(|pack| compendium(pack.ruleset, Vec::new())) {
        for entry in all.all() {
            let again = CompendiumEntry::read(&entry.written()).unwrap();
            assert_eq!(again.written(), entry.written());
        }
    }
}

#[test]
fn a_books_text_attaches_to_our_mechanics_and_homebrew_of_the_same_name_does_not() {
    let damage = json!({ "damage": [{ "dice": "9d9", "type": "cold" }] });
    let entries = json!({ "spell": [
        { "name": "FIREBALL", "text": "A bang." },
        { "name": "Cure Wounds", "text": "A chill.", "actions": [{ "result": damage }] },
    ] });
    let mut lending = pack(entries).unwrap();
    for lends_text in [false, true] {
        lending.lends_text = lends_text;
        let all = compendium("5e-2024", vec![lending.clone()]);
        let [fireball] = all.named(kind::SPELL, "fireball")[..] else { panic!("two fireballs") };
        assert_eq!((&*fireball.id, &*fireball.text), ("srd-2024/spell/fireball", "A bang."));
        assert_eq!(
            fireball.actions[0].damage().next().unwrap().first_dice().unwrap().text(),
            "8d6"
        );
        let cures = all.named(kind::SPELL, "cure wounds");
        assert_eq!(cures.iter().map(|one| one.text.as_str()).collect::<Vec<_>>(), ["", "A chill."]);
    }
}

#[test]
fn an_entry_is_fully_automated_only_if_it_has_data_and_no_rule_in_words() {
    let grants = json!({ "effects": [{ "to": ["speed"], "add": 5 }] });
    let judged = json!({ "effects": [{ "to": ["speed"], "add": 5, "only": "downhill" }] });
    for (entry, automated) in [
        (json!({ "grants": grants }), Automated::Full),
        (json!({ "grants": grants, "note": "You hum." }), Automated::Partial),
        (json!({ "grants": judged }), Automated::Partial),
        (json!({ "actions": [{ "range": 30, "note": "You hum." }] }), Automated::None),
    ] {
        assert_eq!(CompendiumEntry::read(&entry).unwrap().automation(), automated, "{entry}");
    }
}

#[test]
fn a_whole_number_may_be_written_with_a_point() {
    let spark = |level: f64| json!({ "spell": [{ "name": "Spark", "spell": { "level": level } }] });
    let read = pack(spark(2.0)).unwrap();
    assert_eq!(read.entries()[0].spell.as_ref().unwrap().level, Some(2));
    assert!(pack(spark(2.5)).unwrap_err().path.ends_with("spell.level"));
}

#[test]
fn a_key_that_a_file_must_have_is_written_even_if_it_is_empty() {
    let action = json!({ "casts": [{ "spell": "" }], "multiattack": [{ "of": [] }] });
    let entry = CompendiumEntry::read(&json!({ "actions": [action] })).unwrap();
    let again = CompendiumEntry::read(&entry.written()).unwrap();
    assert_eq!(again.written()["actions"][0]["casts"], json!([{ "spell": "" }]));
}
