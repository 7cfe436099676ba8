//! An entry as JSON, which the form changes one key at a time. Keys that it has no field for stay.

use serde_json::Value;

/// Leads to a key, as in `actions[0].failure.damage[1].dice`. Errors name their place the same way.
pub type Path = String;

pub fn join(path: &str, key: &str) -> Path {
    crate::text::joined([path, key], ".")
}

fn steps(path: &str) -> impl Iterator<Item = Result<usize, &str>> {
    let steps = path.split(['.', '[']).filter(|step| !step.is_empty());
    steps.map(|step| step.strip_suffix(']').and_then(|at| at.parse().ok()).ok_or(step))
}

pub fn get<'a>(entry: &'a Value, path: &str) -> &'a Value {
    steps(path).fold(entry, |value, step| step.map_or_else(|key| &value[key], |at| &value[at]))
}

/// Makes whatever objects and items lead to it.
pub fn get_mut<'a>(entry: &'a mut Value, path: &str) -> &'a mut Value {
    steps(path).fold(entry, |value, step| match step {
        Ok(at) => {
            let mut items = value.as_array_mut().map(std::mem::take).unwrap_or_default();
            items.resize(items.len().max(at + 1), Value::Null);
            *value = items.into();
            &mut value[at]
        }
        Err(key) => {
            if !value.is_object() {
                *value = Value::Null;
            }
            &mut value[key]
        }
    })
}

/// Without the keys that were left empty. An empty item of a list stays, so that places hold.
pub fn filled(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(filled).collect(),
        Value::Object(keys) => {
            let keys = keys.iter().map(|(key, value)| (key.clone(), filled(value)));
            let says_something = |(key, value): &(String, Value)| match value {
                Value::Null => false,
                Value::Array(items) => !items.is_empty(),
                Value::Object(keys) => !keys.is_empty() || key == "spell" || key == "monster",
                _ => true,
            };
            Value::Object(keys.filter(says_something).collect())
        }
        other => other.clone(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_field_makes_the_way_to_its_key_and_an_emptied_one_leaves_no_trace() {
        let mut entry = json!({ "name": "Bite", "mentions": ["spell/light"] });
        *get_mut(&mut entry, "actions[0].hit.damage[0].dice") = "1d6".into();
        *get_mut(&mut entry, "actions[0].area.size") = Value::Null;
        assert_eq!(get(&entry, "actions[0].hit.damage[0].dice"), "1d6");
        let action = json!({ "hit": { "damage": [{ "dice": "1d6" }] } });
        let whole = json!({ "name": "Bite", "mentions": ["spell/light"], "actions": [action] });
        assert_eq!(filled(&entry), whole);
    }
}
