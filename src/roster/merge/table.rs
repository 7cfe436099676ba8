//! Merging two versions of a roster's table, field by field.
//!
//! Nobody is asked about a field that was changed two ways. Notes keep both texts, and otherwise
//! the other version of the encounter is kept beside ours, under a numbered name.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::fields;
use super::three_way::{Base, merge_trees};
use crate::roster::character::{CharacterId, numbered};
use crate::roster::table::{Encounter, Table};

/// What stands for the table among the ids of characters in a merge history.
pub fn id_in_history() -> CharacterId {
    "#table".into()
}

pub fn tree_of(table: &Table) -> Value {
    let by_id = |list: &mut Value| {
        let items = fields::ungrouped(list.take()).into_iter();
        let id = |item: &Value| item["id"].as_str().or(item.as_str()).map(str::to_owned);
        *list = items.filter_map(|item| Some((id(&item)?, item))).collect::<Map<_, _>>().into();
    };
    let mut tree = serde_json::to_value(table).unwrap_or_default();
    let encounters = tree.get_mut("encounters").and_then(Value::as_array_mut);
    encounters.into_iter().flatten().for_each(|one| by_id(&mut one["combatants"]));
    ["encounters", "party"].into_iter().for_each(|key| by_id(&mut tree[key]));
    tree
}

fn table_of(mut tree: Value) -> Option<Table> {
    let as_list = |list: &mut Value| {
        *list = list.as_object().into_iter().flat_map(Map::values).cloned().collect();
    };
    ["encounters", "party"].into_iter().for_each(|key| as_list(&mut tree[key]));
    tree["encounters"].as_array_mut()?.iter_mut().for_each(|one| as_list(&mut one["combatants"]));
    serde_json::from_value(tree).ok()
}

pub fn merge(ours: &Table, theirs: &Table, base: &impl Base) -> Table {
    let (tree, disputed) = merge_trees(&tree_of(ours), &tree_of(theirs), base);
    let Some(mut merged) = table_of(tree) else {
        let mut both = ours.clone();
        join_notes(&mut both.notes, &theirs.notes);
        theirs.encounters.iter().for_each(|other| keep_beside(&mut both, other));
        return both;
    };
    for path in disputed {
        let keys = fields::keys_of(&path);
        let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
        match keys[..] {
            ["notes"] => join_notes(&mut merged.notes, &theirs.notes),
            ["encounters", id, "notes"] => {
                let own = merged.encounters.iter_mut().find(|own| own.id == id);
                if let Some((own, other)) = own.zip(theirs.encounter(id)) {
                    join_notes(&mut Arc::make_mut(own).notes, &other.notes);
                }
            }
            ["encounters", id, ..] => {
                // Half of one fight and half of another would be a state that nobody played.
                let mixed = merged.encounters.iter_mut().find(|mixed| mixed.id == id);
                if let Some((mixed, own)) = mixed.zip(ours.encounter(id)) {
                    *mixed = Encounter { notes: mixed.notes.clone(), ..(**own).clone() }.into();
                }
                theirs.encounter(id).into_iter().for_each(|other| keep_beside(&mut merged, other))
            }
            _ => {}
        }
    }
    merged.number_repeated_names();
    merged
}

fn join_notes(ours: &mut String, theirs: &str) {
    if theirs.contains(ours.as_str()) {
        theirs.clone_into(ours);
    } else if !ours.contains(theirs) {
        *ours = format!("{ours}\n\n{theirs}");
    }
}

/// The id follows from the contents, so keeping one version twice keeps it once.
fn keep_beside(table: &mut Table, other: &Arc<Encounter>) {
    let contents = serde_json::to_vec(other).unwrap_or_default();
    let id = CharacterId::from(other.id.as_str()).derive(&contents);
    match table.encounter(&other.id) {
        None => table.encounters.push(other.clone()),
        Some(own) if own == other || table.encounter(id.as_str()).is_some() => {}
        Some(_) => {
            let name = numbered(&other.name, table.encounters.iter().map(|one| one.name.as_str()));
            let copy = Encounter { id: id.as_str().into(), name, ..(**other).clone() };
            table.encounters.push(copy.into());
        }
    }
}
