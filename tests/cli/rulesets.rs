//! Adding rulesets, and what happens to characters when one changes.

use serde_json::{Value, json};

use crate::home::Home;

const VERSION_1: &str = include_str!("../fixtures/v1/ruleset.json");

/// The manual's example after each of its steps.
fn tutorial() -> [Value; 2] {
    let blocks = include_str!("../../docs/rulesets.md").split("```json\n").skip(1);
    let blocks: Vec<Value> = blocks
        .map(|block| {
            serde_json::from_str(block.split("```").next().expect("a block")).expect("JSON")
        })
        .collect();
    let mut whole = blocks[0].clone();
    whole
        .as_object_mut()
        .expect("an object")
        .extend(blocks[1].as_object().expect("an object").clone());
    [blocks[0].clone(), whole]
}

fn add(home: &Home, ruleset: impl ToString) -> String {
    home.text(&["rulesets", "add", &home.write("mine.json", ruleset.to_string())])
}

#[test]
fn the_manual_s_example_works_at_each_step() {
    let (home, [first, whole]) = (Home::new(), tutorial());
    assert!(add(&home, first).starts_with("Added"));
    let ada = home.json(&["add", "--ruleset", "approaches", "--name", "Ada", "--set", "quick=3"]);
    assert_eq!(
        [&ada["race"], &ada["profession"], &ada["attributes"]["quick"]],
        [&json!(null), &json!(null), &json!(3)]
    );
    assert_eq!(home.json(&["sheet", "Ada", "roll", "quick"])["expression"], "4dF + 3");

    assert!(add(&home, whole).starts_with("Replaced"));
    let ada = home.json(&["edit", "Ada", "--choose", "role=veteran"]);
    assert_eq!(ada["derived"], json!({"refresh": 2, "dodge": 3}));
    home.text(&["sheet", "Ada", "spend", "fate points"]);
    home.text(&["sheet", "Ada", "gain", "stress", "2"]);
    assert_eq!(
        home.json(&["sheet", "Ada", "rest", "breather"])["resources"],
        json!({"fate_points": 1, "stress": 0})
    );
    for made in
        home.json(&["generate", "--ruleset", "approaches", "--count", "20"]).as_array().unwrap()
    {
        let scores = made["base_attributes"].as_object().unwrap().values();
        assert_eq!(scores.filter_map(Value::as_i64).sum::<i64>(), 9);
    }
}

#[test]
fn a_ruleset_of_format_version_1_loads() {
    let home = Home::new();
    add(&home, VERSION_1);
    let listed = home.json(&["rulesets"]);
    let ids: Vec<_> = listed.as_array().unwrap().iter().map(|ruleset| &ruleset["id"]).collect();
    assert_eq!(ids, ["classic", "5e-2014", "5e-2024", "cairn", "approaches"]);
}

#[test]
fn a_faulty_ruleset_is_refused_with_its_line_and_not_kept() {
    let home = Home::new();
    let faulty = VERSION_1.replace("max(quick", "max(quik");
    let line = faulty.lines().position(|line| line.contains("quik")).unwrap() + 1;
    let cause = format!(
        "(did you mean “quick”?), at character 5 of the formula, in values[1].formula (line {line})"
    );
    let file = home.write("faulty.json", faulty);
    home.refuses(&["rulesets", "check", &file], 1, &cause);
    home.refuses(&["rulesets", "add", &file], 1, &cause);
    let taken = home.write("taken.json", home.text(&["rulesets", "show", "cairn"]));
    home.text(&["rulesets", "check", &taken]);
    home.refuses(&["rulesets", "add", &taken], 1, "built-in");
    let large = home.write("large.json", format!("{VERSION_1}{}", " ".repeat(1 << 20)));
    home.refuses(&["rulesets", "add", &large], 1, "limit of 1 MB");
    assert_eq!(home.json(&["rulesets"]).as_array().unwrap().len(), 4);
}

#[test]
fn a_character_loses_nothing_when_their_ruleset_shrinks_or_goes() {
    let (home, [first, whole]) = (Home::new(), tutorial());
    add(&home, &whole);
    home.text(&["add", "--ruleset", "approaches", "--name", "Ada", "--choose", "role=Veteran"]);
    home.text(&["sheet", "Ada", "gain", "stress"]);
    let before = home.json(&["sheet", "Ada", "add", "Old Scars", "--kind", "aspect"]);

    add(&home, first);
    assert!(
        home.text(&["show", "Ada"]).contains("no place for them: “Veteran”, “stress”, “Old Scars”")
    );
    home.text(&["edit", "Ada", "--tags", "one"]);
    std::fs::remove_file(home.path("rulesets/approaches.json")).unwrap();
    assert!(home.text(&["show", "Ada"]).contains("is not installed"));
    home.text(&["edit", "Ada", "--tags", "two"]);

    add(&home, whole);
    let after = home.json(&["show", "Ada"]);
    for key in ["choices", "attributes", "derived", "resources", "sheet"] {
        assert_eq!(after[key], before[key]);
    }
}
