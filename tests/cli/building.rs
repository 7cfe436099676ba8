//! `choices` and `choose`, with what added packs and earlier releases bring.

use serde_json::{Value, json};

use crate::home::Home;

fn add(home: &Home, name: &str, class: &str) {
    home.text(&[
        "add",
        "--name",
        name,
        "--ruleset",
        "5e-2024",
        "--profession",
        class,
        "--race",
        "Human",
    ]);
}

fn open_choices(home: &Home, who: &str) -> Vec<Value> {
    home.json(&["choices", who]).as_array().expect("a list").clone()
}

fn offered(home: &Home, who: &str, id: &str) -> Vec<Value> {
    let all = open_choices(home, who);
    let options =
        all.iter().filter(|choice| choice["id"] == id).filter_map(|one| one["options"].as_array());
    options.flatten().map(|option| option["name"].clone()).collect()
}

#[test]
fn a_script_that_takes_the_first_options_of_the_first_choice_comes_to_an_end() {
    let home = Home::new();
    add(&home, "Ada", "Wizard 5");
    for _ in 0..60 {
        let Some(choice) = open_choices(&home, "Ada").into_iter().next() else { break };
        let options = choice["options"].as_array().expect("options").iter();
        let ids = options
            .take(choice["count"].as_u64().expect("a count") as usize)
            .filter_map(|one| one["id"].as_str());
        let start = ["sheet", "Ada", "choose", choice["id"].as_str().expect("an id")];
        home.text(&start.into_iter().chain(ids).collect::<Vec<_>>());
    }
    assert_eq!(home.json(&["show", "Ada"])["open_choices"], 0);
}

#[test]
fn a_subclass_from_an_added_pack_is_offered_at_its_level_and_outlasts_the_pack() {
    let home = Home::new();
    let pack = json!({
        "format": "hearthside-pack", "version": 1, "id": "marsh",
        "compendium": {
            "subclass": [{ "name": "Marsh Warden", "feature": { "of": "Fighter", "level": 3 } }],
            "feature": [
                { "name": "Reed Lore", "feature": { "of": "Marsh Warden", "level": 3 },
                  "choices": [{ "id": "skill", "name": "Marsh Skill", "skills": ["nature", "survival"] }] },
                { "name": "Mud Hide", "feature": { "of": "Marsh Warden", "level": 4 },
                  "grants": { "effects": [{ "to": ["armor_class"], "add": 1 }] } },
            ],
        },
    });
    home.text(&["packs", "add", &home.write("marsh.json", pack.to_string())]);
    add(&home, "Tam", "Fighter 2");
    assert!(offered(&home, "Tam", "fighter/subclass").is_empty());
    home.text(&["sheet", "Tam", "level-up"]);
    assert_eq!(offered(&home, "Tam", "fighter/subclass"), ["Champion", "Marsh Warden"]);
    home.text(&["sheet", "Tam", "choose", "Subclass", "Marsh Warden"]);
    let tam = home.json(&["sheet", "Tam", "choose", "Marsh Skill", "Nature"]);
    assert_eq!([&tam["derived"]["nature"], &tam["derived"]["armor_class"]], [2, 10]);
    home.text(&["packs", "remove", "marsh"]);
    assert_eq!(home.json(&["sheet", "Tam", "level-up"])["derived"]["armor_class"], 11);
    home.text(&["sheet", "Tam", "level-down"]);
    let tam = home.json(&["sheet", "Tam", "level-down"]);
    assert_eq!((&tam["derived"]["nature"], &tam["choices"]["subclass"]), (&json!(0), &Value::Null));
}

#[test]
fn what_a_character_was_given_by_hand_counts_as_chosen() {
    let home = Home::new();
    add(&home, "Tam", "Fighter 4");
    for action in [
        &["train", "athletics"][..],
        &["train", "stealth"],
        &["train", "history"],
        &["add", "Defense", "--kind", "feat"],
        &["add", "Longsword"],
        &["place", "improvement", "strength=2"],
    ] {
        home.text(&[&["sheet", "Tam"], action].concat());
    }
    let open: Vec<_> =
        open_choices(&home, "Tam").iter().map(|choice| choice["id"].clone()).collect();
    let left = [
        "background",
        "fighter/subclass",
        "fighter-weapon-mastery/weapons",
        "human/size",
        "human/languages",
        "human-versatile/feat",
    ];
    assert_eq!(open, left);
}

#[test]
fn experience_says_when_a_level_is_due() {
    let home = Home::new();
    add(&home, "Tam", "Fighter 4");
    assert!(!home.text(&["sheet", "Tam", "gain", "xp", "6499"]).contains("level up"));
    assert!(home.text(&["sheet", "Tam", "gain", "xp"]).contains("Enough experience for level 5"));
}

#[test]
fn generated_clerics_are_complete_although_their_cantrips_can_run_out() {
    let command =
        ["generate", "--count", "100", "--ruleset", "5e-2024", "--level", "13", "--seed", "c"];
    let made = Home::new().json(&command);
    let made = made.as_array().expect("characters");
    assert!(made.iter().any(|one| one["profession"] == "Cleric"));
    // A tiefling knows Thaumaturgy already, which can leave too few whatever is picked.
    for one in made.iter().filter(|one| one["race"] != "Tiefling") {
        assert_eq!(one["open_choices"], 0, "{}", one["name"]);
    }
}
