use serde_json::{Value, json};

use crate::rules::{BuiltIn, Ruleset, Rulesets};

fn fault(more: Value) -> String {
    let mut file = json!({
        "format": "hearthside-ruleset", "version": 1, "id": "mine", "name": "Mine",
        "attributes": [{ "key": "might", "name": "Might", "min": 1, "max": 9, "start": 5 }],
    });
    file.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    match serde_json::from_value::<Ruleset>(file) {
        Ok(read) => read.link().map(drop).unwrap_err().to_string(),
        Err(error) => error.to_string(),
    }
}

fn as_one_file(id: &str) -> Value {
    serde_json::from_slice(&BuiltIn::with_id(id).unwrap().as_one_file()).unwrap()
}

fn value(key: &str, formula: &str) -> Value {
    json!({ "key": key, "name": key, "formula": formula })
}

#[test]
fn every_built_in_ruleset_loads_and_the_manual_has_its_attribution() {
    let rulesets = Rulesets::default();
    assert_eq!(rulesets.listed(), "classic, 5e-2014, 5e-2024 or cairn");
    for ruleset in rulesets.iter().skip(1) {
        assert!(ruleset.attribution.contains("creativecommons.org"));
        assert!(include_str!("../../../docs/rulesets.md").contains(&ruleset.attribution));
    }
    assert_eq!(rulesets.get("cairn").unwrap().licence, "CC-BY-SA-4.0");
}

#[test]
fn every_whole_number_may_have_been_rewritten_with_a_fraction() {
    fn rewrite(json: &mut Value) {
        match json {
            Value::Number(number) => *json = json!(number.as_f64()),
            Value::Array(items) => items.iter_mut().for_each(rewrite),
            Value::Object(fields) => fields.values_mut().for_each(rewrite),
            _ => {}
        }
    }
    for id in ["5e-2024", "cairn"] {
        let mut file = as_one_file(id);
        let read = |file: &Value| {
            let Ruleset { attributes, methods, choices, gear, .. } =
                serde_json::from_value(file.clone()).unwrap();
            format!("{attributes:?} {methods:?} {choices:?} {gear:?}")
        };
        let plain = read(&file);
        rewrite(&mut file);
        assert_eq!(read(&file), plain);
    }
}

#[test]
fn a_built_in_ruleset_as_one_file_has_all_that_its_pack_has_in_the_same_order() {
    let names = |rules: &Ruleset| {
        let options = rules.choices.iter().flat_map(|choice| choice.names());
        let known = rules.entries.iter().flat_map(|kind| kind.known.iter().map(|one| &one.name));
        options
            .chain(known)
            .chain(rules.gear.iter().map(|gear| &gear.name))
            .cloned()
            .collect::<Vec<_>>()
    };
    for built_in in Rulesets::default().iter() {
        let copy = serde_json::from_value::<Ruleset>(as_one_file(&built_in.id)).unwrap();
        assert_eq!(names(&copy.link().unwrap()), names(built_in));
    }
}

#[test]
fn content_is_found_by_its_id_its_name_or_an_alias() {
    let mut file = as_one_file("classic");
    file["gear"] = json!([
        { "name": "Dirk", "id": "dagger", "aliases": ["Dagger", "Smith's Tools"] },
        { "name": "Smith's Tools" },
    ]);
    let rules = serde_json::from_value::<Ruleset>(file).unwrap().link().unwrap();
    let ids = ["DIRK", "dagger", "smiths tools"].map(|name| &rules.gear.named(name).unwrap().id);
    assert_eq!(ids, ["classic/gear/dagger", "classic/gear/dagger", "classic/gear/smiths-tools"]);
    assert_eq!(rules.gear.with_id("classic/gear/dagger").unwrap().name, "Dirk");
    let fifth = Rulesets::default().or_missing("5e-2024");
    assert_eq!(fifth.gear.named("Dagger").unwrap().id, "srd-2024/gear/dagger");
}

#[test]
fn names_that_differ_only_in_punctuation_keep_their_ids_in_any_order() {
    let id_of_plus = |names: [&str; 2]| {
        let mut file = as_one_file("classic");
        file["entries"] = json!([{ "key": "feat", "name": "Feat", "known": names.map(|name| json!({ "name": name })) }]);
        let rules = serde_json::from_value::<Ruleset>(file).unwrap().link().unwrap();
        rules.entries[0].known.named("Ward +1").unwrap().id.clone()
    };
    assert_eq!(id_of_plus(["Ward +1", "Ward -1"]), id_of_plus(["Ward -1", "Ward +1"]));
}

#[test]
fn classic_is_the_default_and_has_five_attributes_from_1_to_100() {
    let rulesets = Rulesets::default();
    let classic = rulesets.usual();
    let ranges: Vec<_> = classic.attributes.iter().map(|a| (a.min, a.start, a.max)).collect();
    assert_eq!(ranges, [(1, 50, 100); 5]);
    assert_eq!(classic.choices[1].find("half-elf").unwrap().name, "Half Elf");
    assert!(classic.choices[1].find("orc").is_none());
    assert_eq!(classic.attribute("AGI").unwrap().key, "agility");
}

#[test]
fn a_cycle_is_spelled_out_even_when_it_runs_through_an_effect() {
    let plain = fault(json!({ "values": [value("a", "b + 1"), value("b", "a")] }));
    assert!(plain.contains("(a → b → a)") && plain.ends_with("in values[1]"), "{plain}");
    let effects = json!({ "effects": [{ "to": "might", "add": 1, "when": "a > 3" }] });
    let hidden = fault(json!({ "values": [value("a", "might")], "grants": effects }));
    assert!(hidden.contains("(might → a → might)"), "{hidden}");
}

#[test]
fn a_chain_of_values_is_limited_in_whichever_order_it_is_written() {
    let link = |at: usize| {
        value(&format!("v{at}"), &if at == 0 { "1".into() } else { format!("v{}", at - 1) })
    };
    for values in [(0..25).map(link).collect::<Vec<_>>(), (0..25).rev().map(link).collect()] {
        assert!(fault(json!({ "values": values })).contains("more than 24 deep"));
    }
}

#[test]
fn each_fault_names_its_place() {
    let option = |option: Value| json!({ "choices": [{ "key": "race", "name": "Race", "options": [option] }] });
    for (more, words) in [
        (json!({ "id": "../up" }), "in id"),
        (json!({ "values": [value("might", "1")] }), "“might” is taken, in values[0].key"),
        (json!({ "values": [value("level", "1")] }), "“level” is taken"),
        (json!({ "values": [value("max hp", "1")] }), "cannot be a key"),
        (
            json!({ "skills": [value("lift", "migth")] }),
            "“might”?), at character 1 of the formula, in skills[0].formula",
        ),
        (
            json!({ "resources": [{ "key": "luck", "name": "Luck", "max": "might >" }] }),
            "in resources[0].max",
        ),
        (json!({ "resources": [{ "key": "luck", "name": "Luck" }] }), "needs max or counts_up"),
        (json!({ "sheet": [{ "show": "atributes" }] }), "“attributes”?), in sheet[0].show"),
        (json!({ "methods": [{ "name": "Array", "array": [1, 2] }] }), "in methods[0]"),
        (json!({ "rolls": [{ "key": "r", "dice": "1d0" }] }), "are no dice"),
        (json!({ "gear": [{ "name": "A", "id": "a/b" }] }), "in gear[0].id"),
        (json!({ "gear": [{ "name": "A" }, { "name": "B", "id": "a" }] }), "twice, in gear[1].id"),
        (json!({ "formulas": [] }), "unknown field `formulas`"),
        (option(json!({ "name": "Elf", "like": "Elf" })), "in choices[0].options[0].like"),
        (
            option(json!({ "name": "Elf", "grants": { "effects": [{ "to": "mite", "add": 1 }] } })),
            "in choices[0].options[0].grants.effects[0].to",
        ),
        (
            option(json!({ "name": "Elf", "grants": { "effects": [{ "to": "might" }] } })),
            "needs one of add",
        ),
    ] {
        let fault = fault(more);
        assert!(fault.contains(words), "{fault}");
    }
}
