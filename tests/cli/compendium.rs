//! `compendium`, `packs`, and adding their entries to a sheet. The numbers are the SRDs'.

use serde_json::{Value, json};

use crate::home::{Home, assert_kept};

fn show(home: &Home, name: &str, ruleset: &str) -> Value {
    home.json(&["compendium", "show", name, "--ruleset", ruleset])
}

fn with_fighter() -> Home {
    let home = Home::new();
    let fighter = ["--ruleset", "5e-2024", "--profession", "Fighter", "--race", "Human"];
    home.json(&[&["add", "--name", "Mira"][..], &fighter].concat());
    home
}

fn add(home: &Home, arguments: &[&str]) -> Value {
    home.json(&[&["sheet", "Mira", "add"], arguments].concat())
}

fn pack_file(home: &Home, id: &str, bonus: i64) -> String {
    let grants = json!({ "effects": [{ "to": ["armor_class"], "add": bonus }] });
    let pack = json!({
        "format": "hearthside-pack", "version": 1, "id": id, "name": "Our <Table>",
        "compendium": { "magic-item": [{ "name": "Lucky Hat", "grants": grants }] },
    });
    home.write(&format!("../{id}.json"), format!("{pack:#}"))
}

#[test]
fn an_entry_has_the_keys_of_its_kind() {
    let home = Home::new();
    let fireball = json!({
        "id": "srd-2024/spell/fireball", "kind": "spell", "pack": "srd-2024", "automated": "partial",
        "level": 3, "school": "evocation", "concentration": false, "ritual": false, "save": "dexterity",
        "classes": ["Sorcerer", "Wizard"], "damage": [{ "dice": "8d6", "type": "fire" }],
    });
    assert_kept(&fireball, &show(&home, "fireball", "5e-2024"), "");
    let bite =
        json!({ "name": "Bite", "to_hit": 4, "damage": [{ "dice": "2d4+2", "type": "piercing" }] });
    let wolf = json!({
        "challenge": "1/4", "armor_class": 13, "max_hp": 11, "attributes": { "dexterity": 15 }, "attacks": [bite],
    });
    assert_kept(&wolf, &show(&home, "srd-2014/monster/wolf", "5e-2014"), "");
    let staff = json!({ "kind": "magic-item", "rarity": "very rare", "attunement": true });
    assert_kept(&staff, &show(&home, "Staff of Power", "5e-2014"), "");
    // The two editions differ in what it heals.
    for (ruleset, dice) in [("5e-2014", "1d8"), ("5e-2024", "2d8")] {
        let text = home.text(&["compendium", "show", "cure wounds", "--ruleset", ruleset]);
        assert!(text.contains(&format!("{dice} + your spellcasting modifier")), "{text}");
    }
}

#[test]
fn a_list_is_narrowed_by_kind_search_and_filters() {
    let home = Home::new();
    let list = |more: &[&str]| {
        home.json(&[&["compendium", "list", "--ruleset", "5e-2024"], more].concat())
    };
    assert_eq!(list(&["--kind", "spell"]).as_array().expect("an array").len(), 339);
    assert_eq!(list(&["--search", "fierball"])[0]["name"], "Fireball");
    assert_kept(&json!([{ "name": "Tarrasque" }]), &list(&["--where", "challenge=30"]), "");
    assert_eq!(list(&["--where", "ritual=true"]), list(&["--where", "Ritual=Yes"]));
    home.refuses(&["compendium", "list", "--where", "class=wizzard"], 1, "did you mean “Wizard”");
    home.refuses(&["compendium", "list", "--kind", "spel"], 1, "did you mean “spell”");
    home.refuses(&["compendium", "show", "Firebal"], 1, "did you mean “Fireball”");
    home.refuses(&["compendium", "show", "Wolf", "--kind", "spell"], 1, "no entry “Wolf”");
}

#[test]
fn a_name_from_the_compendium_links_its_entry_and_an_item_applies_while_it_is_worn_and_attuned() {
    let home = with_fighter();
    let spell = json!({ "kind": "spell", "level": 3, "content_id": "srd-2024/spell/fireball" });
    assert_kept(&spell, &add(&home, &["fireball"])["sheet"]["entries"][0], "");
    assert_eq!(add(&home, &["Shield"])["sheet"]["entries"][1]["kind"], "gear");
    assert_eq!(add(&home, &["Shield", "--kind", "spell"])["sheet"]["entries"][2]["level"], 1);
    assert_eq!(add(&home, &["Amulet of Health"])["attributes"]["constitution"], 10);
    let worn = home.json(&["sheet", "Mira", "equip", "Amulet of Health"]);
    assert_eq!(worn["attributes"]["constitution"], 10);
    let attuned = home.json(&["sheet", "Mira", "attune", "Amulet of Health"]);
    assert_eq!(attuned["attributes"]["constitution"], 19);
    add(&home, &["Dagger", "--equip"]);
    add(&home, &["+2 Weapon", "--like", "Longsword", "--equip"]);
    let shown = home.text(&["show", "Mira"]);
    assert!(shown.contains("1d8 + 2 slashing") && shown.contains("1d4 piercing"), "{shown}");
    home.refuses(&["sheet", "Mira", "add", "Wolf", "--kind", "monster"], 1, "no kind of entry");
}

#[test]
fn a_typed_entry_keeps_its_numbers_when_it_is_linked() {
    let home = with_fighter();
    let typed = add(&home, &["Ring of Protection", "--bonus", "armor_class=3", "--equip"]);
    assert_kept(&json!({ "armor_class": 13, "wisdom_save": 0 }), &typed["derived"], "");
    let linked = home.json(&["sheet", "Mira", "link", "Ring of Protection"]);
    assert_kept(&typed["derived"], &linked["derived"], "");
    let linked = home.json(&["sheet", "Mira", "attune", "Ring of Protection"]);
    assert_kept(&json!({ "armor_class": 13, "wisdom_save": 1 }), &linked["derived"], "");
    home.refuses(&["sheet", "Mira", "link", "Ring of Protection"], 1, "nothing new");
    // The typed bonus stands for the armour itself: 10 + 10, and no plate on top of that.
    let home = with_fighter();
    add(&home, &["Dwarven Plate", "--bonus", "armor_class=10", "--equip"]);
    assert_eq!(
        home.json(&["sheet", "Mira", "link", "Dwarven Plate"])["derived"]["armor_class"],
        20
    );
}

#[test]
fn a_name_is_linked_only_to_what_it_means() {
    let home = with_fighter();
    add(&home, &["Weapon -1"]);
    add(&home, &["Web", "--dice", "1d4"]);
    add(&home, &["Fireball"]);
    let entries = add(&home, &["Fireball"])["sheet"]["entries"].take();
    let entries = entries.as_array().expect("an array").iter();
    let ids: Vec<_> = entries.map(|entry| entry["content_id"].as_str()).collect();
    assert_eq!(ids, [None, None, Some("srd-2024/spell/fireball")]);
}

#[test]
fn friends_own_entries_replace_neither_each_other_nor_the_users() {
    let homes = [Home::new(), Home::new(), Home::new()];
    for (home, bonus) in homes.iter().zip(1..) {
        home.text(&["packs", "add", &pack_file(home, "personal-5e-2024", bonus)]);
    }
    let [mine, friends @ ..] = &homes;
    let own = mine.read("packs/personal-5e-2024.json");
    for friend in friends {
        let file = friend.write("../my-entries.json", "");
        friend.text(&["packs", "export", "personal-5e-2024", &file]);
        mine.text(&["packs", "add", &file]);
    }
    mine.text(&["packs", "add", &pack_file(&friends[0], "personal-5e-2024", 9)]);
    assert_eq!(mine.read("packs/personal-5e-2024.json"), own);
    let hats = mine.json(&["compendium", "list", "--search", "Lucky Hat", "--kind", "magic-item"]);
    let hats = hats.as_array().expect("an array").iter();
    assert_eq!(hats.filter(|entry| entry["name"] == "Lucky Hat").count(), 4);
}

#[test]
fn a_check_names_links_that_lead_to_nothing() {
    let home = Home::new();
    let casts = json!([{ "casts": [{ "spell": "fireball" }, { "spell": "firebal" }] }]);
    let wand = json!({ "name": "Twig", "item": { "bases": ["Club", "Clob"] }, "actions": casts });
    let pack = json!({
        "format": "hearthside-pack", "version": 1, "id": "ours", "compendium": { "magic-item": [wand] },
    });
    let said = home.text(&["packs", "check", &home.write("../ours.json", pack.to_string())]);
    assert!(said.contains("2 links lead to nothing, such as “spell/firebal”, “Clob”."), "{said}");
}

#[test]
fn a_character_keeps_an_entry_whose_pack_changes_or_goes() {
    let home = with_fighter();
    let added = json!([{ "id": "ours", "name": "Our <Table>", "built_in": false, "entries": 1 }]);
    assert_kept(&added, &home.json(&["packs", "add", &pack_file(&home, "ours", 2)]), "");
    assert_eq!(add(&home, &["lucky hat", "--equip"])["derived"]["armor_class"], 12);
    home.text(&["packs", "add", &pack_file(&home, "ours", 5)]);
    assert_eq!(home.json(&["show", "Mira"])["derived"]["armor_class"], 12);
    assert_eq!(home.json(&["sheet", "Mira", "link", "Lucky Hat"])["derived"]["armor_class"], 15);
    home.text(&["packs", "remove", "ours"]);
    assert_eq!(home.json(&["show", "Mira"])["derived"]["armor_class"], 15);
    home.refuses(&["compendium", "show", "Lucky Hat"], 1, "no entry");
    assert_eq!(std::fs::read_dir(home.path("set-aside")).expect("a folder").count(), 2);
}

#[test]
fn an_exported_pack_adds_again_as_the_same() {
    let (home, friend) = (Home::new(), Home::new());
    home.text(&["packs", "add", &pack_file(&home, "ours", 2), "--ruleset", "5e-2014"]);
    let file = friend.write("../from-a-friend.json", "");
    home.text(&["packs", "export", "ours", &file]);
    friend.text(&["packs", "add", &file]);
    assert_eq!(show(&friend, "Lucky Hat", "5e-2014"), show(&home, "Lucky Hat", "5e-2014"));
    friend.refuses(&["compendium", "show", "Lucky Hat", "--ruleset", "5e-2024"], 1, "no entry");
}

#[test]
fn a_bad_pack_names_the_place_and_changes_nothing() {
    let home = Home::new();
    let good = pack_file(&home, "good", 1);
    let bad =
        home.write("../bad.json", home.read("../good.json").replace("armor_class", "armor_clas"));
    let cause = "(did you mean “armor_class”?), in compendium.magic-item[0].grants.effects[0].to[0] (line 14)";
    home.refuses(&["packs", "check", &bad], 1, cause);
    home.refuses(&["packs", "add", &good, &bad], 1, cause);
    home.refuses(&["packs", "add", &good, &good], 1, "both be the pack “good”");
    home.refuses(&["packs", "add", &pack_file(&home, "srd-2024", 1)], 1, "built-in pack");
    home.refuses(&["packs", "remove", "srd-2024"], 1, "built in");
    home.refuses(&["packs", "remove", "../rosters/Main"], 1, "no pack");
    assert!(!home.path("packs").exists());
}

#[test]
fn classes_and_species_are_called_what_the_sheet_calls_them() {
    let home = Home::new();
    for (ruleset, called, name) in [
        ("classic", "Profession", "Hunter"),
        ("classic", "Race", "Gnome"),
        ("5e-2014", "Race", "Gnome"),
        ("5e-2024", "Species", "Gnome"),
        ("5e-2024", "Class", "Ranger"),
    ] {
        let list = home.text(&["compendium", "list", "--ruleset", ruleset, "--kind", called]);
        let is_its_row = |row: &str| row.split_whitespace().take(2).eq([name, called]);
        assert!(list.lines().any(is_its_row), "{list}");
    }
}
