//! Characters and monsters from other tools, from their files to play.

use serde_json::{Value, json};

use crate::home::Home;

const ACTOR: &str = include_str!("../fixtures/other-tools/foundry.json");
const MONSTER: &str = include_str!("../fixtures/other-tools/foundry-monster.json");
const SHEET: &[u8] = include_bytes!("../fixtures/other-tools/sheet.pdf");

#[test]
fn a_caster_from_a_pdf_can_cast() {
    let home = Home::new();
    home.text(&["import", &home.write("wren.pdf", SHEET)]);
    // With no seed, one cast in twenty is a critical hit.
    let cast = home.json(&["sheet", "Wren Alder", "cast", "Fire Bolt", "--seed", "1"]);
    assert_eq!([&cast["rolls"][0]["dice"], &cast["rolls"][0]["type"]], ["1d10", "fire"]);
}

#[test]
fn a_newer_copy_says_what_changed_and_keeps_what_was_added() {
    let home = Home::new();
    home.text(&["import", &home.write("old.json", ACTOR)]);
    home.text(&["sheet", "Borin", "add", "Dagger"]);
    let mut actor: Value = serde_json::from_str(ACTOR).unwrap();
    actor["system"]["abilities"]["str"]["value"] = 12.into();
    actor["items"][2] = json!({ "name": "Shield", "type": "spell", "system": { "level": 1 } });
    let said =
        home.text(&["import", &home.write("new.json", actor.to_string()), "--existing", "replace"]);
    for words in
        ["Strength 10 → 12", "Gains Shield.", "Loses Light.", "kept if they are replaced: Dagger."]
    {
        assert!(said.contains(words), "{said}");
    }
    let entries = home.json(&["show", "Borin"])["sheet"]["entries"].clone();
    assert_eq!(
        [&entries[0]["name"], &entries[1]["name"], &entries[2]],
        [&json!("Shield"), &json!("Dagger"), &Value::Null]
    );
}

#[test]
fn an_npc_fights_from_the_roster_and_can_be_kept_in_a_pack() {
    let home = Home::new();
    let file = home.write("matron.json", MONSTER);
    home.text(&["import", &file]);
    home.text(&[
        "add",
        "--name",
        "Ash",
        "--ruleset",
        "5e-2024",
        "--profession",
        "Fighter",
        "--race",
        "Human",
    ]);
    let sides = ["--party", "Ash", "--foe", "Fen Matron=2"];
    let encounter =
        home.json(&[&["encounter", "new", "Fen", "--ruleset", "5e-2024"][..], &sides].concat());
    let second = &encounter["combatants"][2];
    assert_eq!(
        [&second["name"], &second["hp"], &second["armor_class"]],
        [&json!("Fen Matron 2"), &json!(65), &json!(14)]
    );
    assert_eq!(encounter["xp"], 2 * 1_800);

    let show = ["compendium", "show", "Fen Matron", "--ruleset", "5e-2024"];
    home.refuses(&show, 1, "Fen Matron");
    for _ in 0..2 {
        home.text(&["import", &file, "--keep-monsters"]);
    }
    assert_eq!(home.json(&show)["attacks"][0]["to_hit"], 7);
    assert_eq!(
        home.json(&["compendium", "list", "--ruleset", "5e-2024", "--search", "Fen Matron"])
            .as_array()
            .unwrap()
            .len(),
        1
    );

    let other = Home::new();
    other.text(&["packs", "add", &other.write("matron.json", MONSTER)]);
    assert_eq!(other.json(&show)["max_hp"], 65);
}

#[test]
fn a_monster_of_the_compendium_is_exported_as_an_npc() {
    let home = Home::new();
    let asked = ["export", "--monster", "Ogre", "--output", "-", "--format"];
    let ogre: Value =
        serde_json::from_str(&home.text(&[&asked[..], &["foundry"]].concat())).unwrap();
    assert_eq!(
        [&ogre["type"], &ogre["system"]["attributes"]["hp"]["max"]],
        [&json!("npc"), &json!(68)]
    );
    home.refuses(&[&asked[..], &["csv"]].concat(), 2, "--format foundry");
}

#[test]
fn a_file_past_a_limit_is_refused_in_little_memory() {
    let mut home = Home::new();
    home.limit = Some("-d 409600");
    // 40 streams of objects, each of which unpacks to four million numbers.
    let mut stream = lopdf::Stream::new(
        lopdf::Dictionary::new(),
        format!("99 0 [{}]", "0 ".repeat(4_000_000)).into(),
    );
    stream.compress().unwrap();
    let head = |id| {
        format!(
            "{id} 0 obj\n<</Type /ObjStm /N 1 /First 5 /Filter /FlateDecode /Length {}>>\nstream\n",
            stream.content.len()
        )
    };
    let packed = (20..60)
        .flat_map(|id| [head(id).as_bytes(), &stream.content, b"\nendstream\nendobj\n"].concat());
    let end = SHEET.windows(5).position(|word| word == b"xref\n").unwrap();
    let bomb = [&SHEET[..end], &packed.collect::<Vec<u8>>(), b"trailer\n<</Root 1 0 R>>\n%%EOF\n"]
        .concat();
    for (bytes, cause) in [
        (bomb, "a million values"),
        ([SHEET, &vec![b'%'; 32 << 20]].concat(), "32 MB"),
        (
            format!("<pc><character>{}</character></pc>", "<mod/>".repeat(200_001)).into(),
            "200,000 elements",
        ),
        (format!("<characters>{}</characters>", "<pc/>".repeat(1_001)).into(), "1,000 characters"),
        (format!("<pc>{}", "<a>".repeat(200)).into(), "128 deep"),
    ] {
        home.refuses(&["import", &home.write("file", bytes)], 1, cause);
    }
}

#[test]
fn experience_comes_in_as_a_number_and_goes_out_again() {
    let home = Home::new();
    let mut actor: Value = serde_json::from_str(ACTOR).unwrap();
    actor["system"]["details"]["xp"] = json!({ "value": 6_557 });
    home.text(&["import", &home.write("actor.json", actor.to_string())]);
    assert_eq!(home.json(&["show", "Borin"])["resources"]["xp"], 6_557);
    let exported = home.json(&["export", "--format", "foundry", "--output", "-"]);
    assert_eq!(exported["system"]["details"]["xp"]["value"], 6_557);
}

#[test]
fn an_edit_gives_a_monster_no_class_unless_it_names_one() {
    let home = Home::new();
    let before =
        home.json(&["import", &home.write("monster.json", MONSTER)]).as_array().unwrap()[0].clone();
    let after = home.json(&["edit", before["id"].as_str().unwrap(), "--name", "Renamed"]);
    for key in ["profession", "race", "level", "attributes", "derived"] {
        assert_eq!(after[key], before[key], "{key}");
    }
    let trained = home.json(&["edit", "Renamed", "--profession", "Wizard"]);
    assert_eq!([&trained["profession"], &trained["race"]], [&json!("Wizard"), &Value::Null]);
}
