//! Holds `data/schemas/` and the references to the Rust types.
//!
//! After changing a stored type, run these tests with `INSTA_UPDATE=always` to rewrite the schemas.

use std::collections::BTreeSet;
use std::path::Path;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::roster_file::RosterFile;
use crate::games::payday::Board;
use crate::rules::compendium::PackFile;
use crate::rules::{Ruleset, RulesetPack};

/// Draft 7 is the one that most editors know.
fn schema_of<T: JsonSchema>(format: &str) -> Value {
    let mut schema =
        SchemaSettings::draft07().into_generator().into_root_schema_for::<T>().to_value();
    schema["title"] = format.into();
    schema["properties"]["format"] = json!({ "const": format });
    schema["properties"]["version"] = json!({ "type": "integer", "minimum": 1 });
    schema
}

#[test]
fn the_schemas_are_those_of_the_types() {
    for (name, schema) in [
        ("ruleset", schema_of::<Ruleset>("hearthside-ruleset")),
        ("pack", schema_of::<PackFile>("hearthside-pack")),
        ("board", schema_of::<Board>("hearthside-payday-board")),
        ("roster", schema_of::<RosterFile>("hearthside-roster")),
    ] {
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("data/schemas/{name}.schema.json"));
        let generated = format!("{schema:#}\n");
        if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
            std::fs::write(&path, &generated).unwrap();
        }
        assert!(
            std::fs::read_to_string(&path).unwrap() == generated,
            "{} is outdated",
            path.display()
        );
    }
}

#[test]
fn the_references_have_a_table_with_an_example_for_each_key_of_each_object() {
    let of_rulesets = [schema_of::<Ruleset>(""), schema_of::<RulesetPack>("")];
    assert_describes(include_str!("../../docs/rulesets.md"), &of_rulesets);
    assert_describes(include_str!("../../docs/pack-format.md"), &[schema_of::<PackFile>("")]);
}

/// The first of `schemas` defines every object inside any of them.
fn assert_describes(reference: &str, schemas: &[Value]) {
    let sections = reference.split("| Key | Type | Default | Example |").skip(1);
    let key_of = |row: &str| {
        let cells: Vec<_> =
            row.split(" | ").map(|cell| cell.trim_matches(['|', ' ', '`'])).collect();
        let example = serde_json::from_str::<Value>(&cells[3].replace("\\|", "|"));
        assert!(example.is_ok(), "{row}");
        cells[0].to_owned()
    };
    let keys_of = |section: &str| {
        section.lines().skip(2).take_while(|row| row.starts_with('|')).map(key_of).collect()
    };
    let tables: Vec<BTreeSet<String>> = sections.map(keys_of).collect();
    let objects = schemas[0]["definitions"].as_object().unwrap().values().chain(schemas);
    let objects: Vec<_> = objects.filter_map(|object| object["properties"].as_object()).collect();
    for object in &objects {
        let keys = object.keys().cloned().collect();
        assert!(tables.contains(&keys), "no table has just the keys {keys:?}");
    }
    assert_eq!(objects.len(), tables.len());
}
