//! The changes that a copy's `_mod` makes to what it took from its parent.

use serde_json::{Map, Value, json};

use super::replacement::{Allowance, Replacement};
use super::values::{field, inner, items, lower, pairs, referred, written};
use crate::exchange::ExchangeError;
use crate::exchange::lenient::Lenient;
use crate::exchange::prose::terms;
use crate::text;

/// What a change to `*` is made to.
const TEXT_KEYS: [&str; 10] = [
    "action",
    "bonus",
    "reaction",
    "trait",
    "legendary",
    "mythic",
    "variant",
    "spellcasting",
    "legendaryHeader",
    "entries",
];

/// Skills and saves that are added wait here, since their bonuses need the finished numbers.
pub const ADDED_TRAINING: &str = "_addedTraining";
pub const ADDED_SENSES: &str = "_addedSenses";

/// Gives the modes of the changes that could not be made.
pub fn apply(
    changes: &Value,
    entry: &mut Map<String, Value>,
    allowance: &mut Allowance,
) -> Result<Vec<String>, ExchangeError> {
    let mut not_made = Vec::new();
    let mut ordered: Vec<_> = pairs(changes).collect();
    // As in 5etools, a change to everything reaches what the others have added.
    ordered.sort_by_key(|(key, _)| ["_", "*"].iter().position(|last| last == key));
    for (key, listed) in ordered {
        for change in items(listed) {
            let mode = lower(inner(change, "mode"));
            let keys = if key == "*" { &TEXT_KEYS[..] } else { &[key.as_str()] };
            let mut is_made = true;
            for key in keys {
                allowance.spend(change.to_string().len())?;
                is_made &= match *key {
                    "_" => change_whole(&mode, change, entry, allowance)?,
                    _ => change_key(
                        &mode,
                        change,
                        entry.entry(*key).or_insert(Value::Null),
                        allowance,
                    )?,
                };
            }
            let mode = field(inner(change, "mode"));
            if !is_made && !not_made.contains(&mode) && not_made.len() < 10 {
                not_made.push(mode);
            }
        }
    }
    Ok(not_made)
}

fn change_key(
    mode: &str,
    change: &Value,
    target: &mut Value,
    allowance: &mut Allowance,
) -> Result<bool, ExchangeError> {
    match mode {
        "remove" => *target = json!([]),
        "replacetxt" | "replacename" => {
            let Some(replacement) = Replacement::new(change) else { return Ok(false) };
            let names_too = items(&change["props"]).iter().take(20).any(|key| key == "name");
            let is_text = |key: &str| match key {
                "name" => mode == "replacename" || names_too,
                _ => {
                    mode == "replacetxt"
                        && (key.ends_with("ntries") || ["entry", "items"].contains(&key))
                }
            };
            replacement.apply(target, &is_text, allowance)?;
        }
        "appendstr" => {
            allowance.spend(written(target).len())?;
            *target = text::joined(
                [written(target), written(&change["str"])],
                &written(&change["joiner"]),
            )
            .into();
        }
        "setprop" => return Ok(set(target, change)),
        "scalaraddprop" | "scalarmultprop" => {
            let (Some(keys), Some(by)) = (target.as_object_mut(), change["scalar"].float()) else {
                return Ok(false);
            };
            allowance.spend(16 * keys.len())?;
            let wanted = change["prop"].text();
            for (_, value) in keys.iter_mut().filter(|(key, _)| wanted == "*" || wanted == *key) {
                if let Some(old) = value.float() {
                    *value =
                        json!((if mode == "scalaraddprop" { old + by } else { old * by }).floor());
                }
            }
        }
        _ if mode.ends_with("arr") => {
            let mut all = match target.take() {
                Value::Array(all) => all,
                other => items(&other).to_vec(),
            };
            let named = ["items", "names", "renames"].map(|key| items(&change[key]).len());
            allowance.spend(64 * (all.len() + 1) * named.iter().sum::<usize>().max(1))?;
            let is_made = change_list(mode, change, &mut all);
            *target = all.into();
            return Ok(is_made);
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// A built-in action's name has none of the brackets that the book's has.
fn place_of(all: &[Value], name: &Value) -> Option<usize> {
    let own = |one: &Value| text::head(inner(one, "name").text(), 200).to_lowercase();
    let whole = text::head(name.text(), 200).to_lowercase();
    let short = whole.split(['(', '{']).next().unwrap_or_default().trim();
    let at = |wanted: &str| all.iter().position(|one| !wanted.is_empty() && own(one) == wanted);
    at(&whole).or_else(|| at(short))
}

fn change_list(mode: &str, change: &Value, all: &mut Vec<Value>) -> bool {
    let new = items(&change["items"]);
    let index = |value: &Value| usize::try_from(value["index"].integer()?).ok();
    match mode {
        "appendarr" => all.extend_from_slice(new),
        "prependarr" => drop(all.splice(0..0, new.iter().cloned())),
        "appendifnotexistsarr" => {
            let missing: Vec<Value> =
                new.iter().filter(|one| !all.contains(one)).cloned().collect();
            all.extend(missing);
        }
        "insertarr" => {
            let at = index(change).unwrap_or(all.len()).min(all.len());
            all.splice(at..at, new.iter().cloned());
        }
        "replacearr" | "replaceorappendarr" => {
            let old = &change["replace"];
            let at = index(old)
                .filter(|at| *at < all.len())
                .or_else(|| place_of(all, inner(old, "regex")));
            // With nothing to replace, the author's words are still kept.
            all.splice(at.map_or(all.len()..all.len(), |at| at..at + 1), new.iter().cloned());
            return at.is_some() || mode == "replaceorappendarr" || old.is_object();
        }
        "removearr" => {
            for name in items(&change["names"]).iter().chain(new) {
                if let Some(at) = place_of(all, name) {
                    all.remove(at);
                }
            }
        }
        "renamearr" => {
            for rename in items(&change["renames"]) {
                if let Some(keys) =
                    place_of(all, &rename["rename"]).and_then(|at| all[at].as_object_mut())
                {
                    keys.insert("name".into(), rename["with"].clone());
                }
            }
        }
        _ => return false,
    }
    true
}

/// `prop` is a path with dots. It is kept short, so that the tree cannot grow ever deeper.
fn set(target: &mut Value, change: &Value) -> bool {
    let path: Vec<&str> =
        change["prop"].text().split('.').filter(|key| !key.is_empty()).take(9).collect();
    let place = path.iter().try_fold(target, |value, key| match value {
        Value::Array(all) => all.get_mut(key.parse::<usize>().ok()?),
        Value::Null | Value::Object(_) => Some(&mut value[*key]),
        _ => None,
    });
    place.filter(|_| path.len() < 9).map(|place| *place = change["value"].clone()).is_some()
}

fn change_whole(
    mode: &str,
    change: &Value,
    entry: &mut Map<String, Value>,
    allowance: &mut Allowance,
) -> Result<bool, ExchangeError> {
    let mut append = |key: &str, new: Vec<Value>| {
        let list = entry.entry(key).or_insert(json!([]));
        list.as_array_mut().map(|list| list.extend(new)).is_some()
    };
    Ok(match mode {
        "addsenses" => append(ADDED_SENSES, items(&change["senses"]).to_vec()),
        "addskills" => append(ADDED_TRAINING, vec![change["skills"].clone()]),
        "addsaves" => append(ADDED_TRAINING, vec![change["saves"].clone()]),
        "setprop" => {
            let mut whole = Value::from(std::mem::take(entry));
            let is_made =
                change["prop"].text().starts_with(char::is_alphabetic) && set(&mut whole, change);
            if let Value::Object(keys) = whole {
                *entry = keys;
            }
            is_made
        }
        "maxsize" => {
            let rank = |size: &Value| "tsmlhg".find(terms::size(size.text())?.get(..1)?);
            let Some(sizes) = entry.get_mut("size") else { return Ok(false) };
            let mut kept: Vec<Value> = items(sizes)
                .iter()
                .take(6)
                .filter(|size| rank(size) <= rank(&change["max"]))
                .cloned()
                .collect();
            if kept.is_empty() {
                kept.push(change["max"].clone());
            }
            *sizes = kept.into();
            true
        }
        "addspells" | "removespells" | "replacespells" => {
            let casting = entry.get_mut("spellcasting").and_then(|all| all.get_mut(0));
            match casting.filter(|casting| pairs(casting).nth(2).is_some()) {
                Some(casting) => change_spells(mode, change, casting, allowance)?,
                None => false,
            }
        }
        _ => false,
    })
}

fn change_spells(
    mode: &str,
    change: &Value,
    casting: &mut Value,
    allowance: &mut Allowance,
) -> Result<bool, ExchangeError> {
    let mut lists: Vec<(Vec<&str>, &Value)> = Vec::new();
    for (key, group) in pairs(change) {
        match group {
            Value::Array(_) => lists.push((vec![key], group)),
            _ if key == "spells" => {
                lists.extend(
                    pairs(group)
                        .map(|(level, new)| (vec![&**key, level, "spells"], inner(new, "spells"))),
                );
            }
            _ => lists.extend(pairs(group).map(|(times, new)| (vec![&**key, times], new))),
        }
    }
    for (path, named) in lists {
        let place = path.iter().try_fold(&mut *casting, |value, key| {
            (value.is_null() || value.is_object()).then(|| &mut value[*key])
        });
        let Some(place) = place else { return Ok(false) };
        let mut all = match place.take() {
            Value::Array(all) => all,
            _ => Vec::new(),
        };
        allowance.spend(256 * (all.len() + 1) * items(named).len())?;
        for one in items(named) {
            let old = referred(inner(one, "replace"));
            if mode != "addspells" {
                all.retain(|own| !referred(own).eq_ignore_ascii_case(&old));
            }
            all.extend((mode != "removespells").then(|| inner(one, "with").clone()));
        }
        *place = all.into();
    }
    Ok(true)
}
