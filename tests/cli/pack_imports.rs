//! Other tools' compendium files, added as packs.

use crate::home::Home;

const BREW: &str = include_str!("../fixtures/other-tools/5etools.json");
const COMPENDIUM: &str = include_str!("../fixtures/other-tools/fight-club.xml");

#[test]
fn a_file_of_either_tool_is_added_and_its_entries_can_be_looked_up() {
    let home = Home::new();
    let files = [home.write("marsh.json", BREW), home.write("passes.xml", COMPENDIUM)];
    let said = home.text(&["packs", "add", &files[0], &files[1]]);
    assert!(said.contains("Lore of the Marsh") && said.contains("vehicle (2)"), "{said}");
    let show = |id| home.text(&["compendium", "show", id, "--ruleset", "5e-2014"]);
    assert!(show("marshlore/spell/bog-burst").contains("It smells & sticks."));
    assert!(show("passes/monster/pass-keeper").contains("Snow fills a 40-foot line"));
}

#[test]
fn a_book_s_text_goes_to_the_built_in_entry() {
    let home = Home::new();
    let book = "<compendium><spell><name>Fireball</name><level>3</level><text>Whoosh.</text></spell></compendium>";
    home.text(&["packs", "add", &home.write("book.xml", book)]);
    assert!(
        home.text(&["compendium", "show", "srd-2024/spell/fireball", "--ruleset", "5e-2024"])
            .contains("Whoosh.")
    );
}

#[test]
fn the_text_of_a_2024_book_goes_to_that_edition_alone() {
    let home = Home::new();
    let book = "<compendium><spell><name>Fireball [5.5e]</name><level>3</level><text>Whoosh.</text></spell></compendium>";
    home.text(&["packs", "add", &home.write("book.xml", book)]);
    let show = |id, ruleset| home.text(&["compendium", "show", id, "--ruleset", ruleset]);
    assert!(show("srd-2024/spell/fireball", "5e-2024").contains("Whoosh."));
    assert!(!show("srd-2014/spell/fireball", "5e-2014").contains("Whoosh."));
}

#[test]
fn a_file_given_to_the_wrong_command_is_sent_to_the_right_one() {
    let home = Home::new();
    for pack in [BREW, COMPENDIUM, r#"{"format": "hearthside-pack", "version": 1, "id": "x"}"#] {
        home.refuses(&["import", &home.write("file", pack)], 1, "hearthside packs add");
    }
    let export = home.write("export.json", include_str!("../fixtures/v1/export.json"));
    home.refuses(&["packs", "add", &export], 1, "hearthside import");
}

#[test]
fn a_damaged_file_is_refused_with_its_line() {
    let home = Home::new();
    let brew = home.write("marsh.json", BREW.replace("\"edition\":", "\"edition\""));
    home.refuses(&["packs", "add", &brew], 1, "line 4");
    let compendium = home.write("passes.xml", COMPENDIUM.replacen("</level>", "</levle>", 1));
    home.refuses(&["packs", "add", &compendium], 1, "line 5");
}
