//! A character as a tree of fields, so that two versions can be compared field by field.
//!
//! The tree is the stored JSON, but for its lists. Those become objects with a key for each item,
//! so that an item is found by what it is and not by its position. A field is named by its JSON
//! pointer, such as `/attributes/agility` or `/sheet/entries/ID/quantity`.

use serde_json::{Map, Value, json};
use xxhash_rust::xxh3::xxh3_64;

use crate::roster::Character;

/// JSON that is nested much deeper could be saved, but not read again.
const MOST_DEPTH: usize = 100;

pub const CONFLICTS: &str = "/merge_conflicts";
pub const ENTRIES: &str = "/sheet/entries";
pub const ADJUSTMENTS: &str = "/sheet/adjustments";

/// Each list, and the keys that tell its items apart. With none, the whole item does.
const LISTS: &[(&str, &[&str])] = &[
    ("/tags", &[]),
    (CONFLICTS, &[]),
    ("/sheet/proficiencies", &[]),
    ("/sheet/conditions", &[]),
    ("/sheet/masteries", &[]),
    ("/sheet/favourites", &[]),
    ("/sheet/extras", &[]),
    ("/sheet/added_options", &["choice", "name"]),
    ("/sheet/effects", &["instance_id"]),
    (ENTRIES, &["instance_id"]),
    (ADJUSTMENTS, &["to", "weapon", "name", "weapon_id"]),
];

/// The time of the last change and the chronicle are left out, since neither can be in conflict.
pub fn tree_of(character: &Character) -> Value {
    let comparable = Character { modified: None, chronicle: Vec::new(), ..character.clone() };
    let mut tree = serde_json::to_value(comparable).unwrap_or_default();
    for (path, keys) in LISTS {
        if let Some(list) = tree.pointer_mut(path)
            && let Value::Array(items) = list.take()
        {
            *list = by_key(items, keys).into();
        }
    }
    tree
}

/// The character that `tree` describes, with the time of change and the chronicle of `like`.
pub fn character_of(mut tree: Value, like: &Character) -> Option<Character> {
    if depth(&tree) > MOST_DEPTH {
        return None;
    }
    for (path, _) in LISTS {
        if let Some(list) = tree.pointer_mut(path)
            && let Value::Object(items) = list.take()
        {
            *list = items.into_iter().flat_map(|(_, item)| ungrouped(item)).collect();
        }
    }
    let mut character: Character = serde_json::from_value(tree).ok()?;
    // This drops a sheet that has become empty.
    character.change_details(|_| ());
    character.replace_nuls();
    Some(Character { modified: like.modified, chronicle: like.chronicle.clone(), ..character })
}

/// Items with the same key cannot be told apart. They make one array, which is one field.
fn by_key(items: Vec<Value>, keys: &[&str]) -> Map<String, Value> {
    let mut map = Map::new();
    for item in items {
        let key = match &item {
            Value::String(text) => text.clone(),
            _ if keys.is_empty() => fingerprint(Some(&item)),
            _ => keys.iter().filter_map(|key| item[key].as_str()).collect::<Vec<_>>().join(":"),
        };
        match map.get_mut(&key) {
            Some(Value::Array(group)) => group.push(item),
            Some(first) => *first = vec![first.take(), item].into(),
            None => drop(map.insert(key, item)),
        }
    }
    map
}

/// The items that share one key.
pub fn ungrouped(item: Value) -> Vec<Value> {
    match item {
        Value::Array(group) => group,
        one => vec![one],
    }
}

pub fn is_list_item(path: &str) -> bool {
    let Some((parent, _)) = path.rsplit_once('/') else { return false };
    let is_of_table = ["/party", "/encounters"].contains(&parent)
        || parent.starts_with("/encounters/") && parent.ends_with("/combatants");
    is_of_table || LISTS.iter().any(|(list, _)| *list == parent)
}

/// The keys by which two values at `path` are compared further, or `None` if they are one field.
pub fn inner_keys<'a>(
    path: &str,
    first: Option<&'a Value>,
    second: Option<&'a Value>,
) -> Option<Vec<&'a String>> {
    match (first, second) {
        (Some(Value::Object(first)), Some(Value::Object(second))) => Some(
            first.keys().chain(second.keys().filter(|key| !first.contains_key(*key))).collect(),
        ),
        // An empty section is not stored, but an item of a list comes and goes whole.
        (Some(Value::Object(only)), None) | (None, Some(Value::Object(only))) => {
            (!is_list_item(path)).then(|| only.keys().collect())
        }
        _ => None,
    }
}

pub fn inner_path(path: &str, key: &str) -> String {
    format!("{path}/{}", key.replace('~', "~0").replace('/', "~1"))
}

/// The keys that lead to `path`.
pub fn keys_of(path: &str) -> Vec<String> {
    path.split('/').skip(1).map(|key| key.replace("~1", "/").replace("~0", "~")).collect()
}

/// Whether one of two paths is the other, or inside it.
pub fn overlap(first: &str, second: &str) -> bool {
    let (short, long) = if first.len() < second.len() { (first, second) } else { (second, first) };
    long.strip_prefix(short).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The paths of the fields that differ between two trees.
pub fn differences(first: &Value, second: &Value) -> Vec<String> {
    fn compare(path: &str, first: Option<&Value>, second: Option<&Value>) -> Vec<String> {
        if first == second {
            return Vec::new();
        }
        let inner = |key: &String| {
            let [first, second] = [first, second].map(|side| side?.get(key));
            compare(&inner_path(path, key), first, second)
        };
        match inner_keys(path, first, second) {
            Some(keys) => keys.into_iter().flat_map(inner).collect(),
            None => vec![path.to_owned()],
        }
    }
    compare("", Some(first), Some(second))
}

/// The value at `path`. Of several items with one key, the path means the first.
pub fn get<'a>(tree: &'a Value, path: &str) -> Option<&'a Value> {
    keys_of(path).iter().try_fold(tree, |here, key| here.get(0).unwrap_or(here).get(key))
}

/// Puts `value` where [`get`] finds it, or with `None` removes what is there. This gives `None` if
/// there is no place for it, as when its entry has been removed.
pub fn set(tree: &mut Value, path: &str, value: Option<Value>) -> Option<()> {
    let mut keys = keys_of(path);
    let last = keys.pop().filter(|_| keys.len() < MOST_DEPTH)?;
    let (mut here, mut reached) = (tree.as_object_mut()?, String::new());
    for key in keys {
        reached = inner_path(&reached, &key);
        if !here.contains_key(&key) {
            if value.is_none() || is_list_item(&reached) {
                return value.is_none().then_some(());
            }
            here.insert(key.clone(), json!({}));
        }
        here = match here.get_mut(&key)? {
            Value::Array(group) => group.first_mut()?.as_object_mut()?,
            one => one.as_object_mut()?,
        };
    }
    match value {
        Some(value) => here.insert(last, value),
        None => here.shift_remove(&last),
    };
    Some(())
}

fn depth(value: &Value) -> usize {
    let deepest = match value {
        Value::Array(items) => items.iter().map(depth).max(),
        Value::Object(parts) => parts.values().map(depth).max(),
        _ => None,
    };
    deepest.map_or(0, |deepest| deepest + 1)
}

/// A short text by which a value is recognised later, without keeping the value. Absence has the
/// empty one.
pub fn fingerprint(value: Option<&Value>) -> String {
    value.map_or(String::new(), |value| format!("{:016x}", xxh3_64(value.to_string().as_bytes())))
}
