//! Enchantments, which are effects that change the item that they are on.

use std::borrow::Cow;

use serde_json::{Value, json};

use super::effects::{Mode, changes};
use crate::exchange::lenient::Lenient;
use crate::text;

/// For a whole actor.
const MOST_CHANGES: usize = 300;
const LONGEST_VALUE: usize = 500;
const DEEPEST_PATH: usize = 8;

/// One that an item only offers has no origin, or has the item itself as that.
fn applied(item: &Value) -> impl Iterator<Item = &Value> {
    let own = format!("Item.{}", item["_id"].text());
    item["effects"].children().into_iter().filter(move |effect| {
        let origin = effect["origin"].text();
        effect["type"] == "enchantment"
            && !origin.is_empty()
            && !origin.ends_with(&own)
            && !effect["disabled"].is_truthy()
    })
}

/// The actor with each item as its enchantments make it.
pub fn apply(actor: &Value) -> Cow<'_, Value> {
    let mut enchanted = Cow::Borrowed(actor);
    let items = actor["items"].as_array().into_iter().flatten().enumerate();
    let all =
        items.flat_map(|(at, item)| applied(item).flat_map(changes).map(move |one| (at, one)));
    let all = all.filter(|(_, (.., change))| change["value"].to_string().len() <= LONGEST_VALUE);
    for (at, (path, mode, one)) in all.take(MOST_CHANGES) {
        change(&mut enchanted.to_mut()["items"][at], path, mode, &one["value"]);
    }
    enchanted
}

fn change(item: &mut Value, path: &str, mode: Mode, value: &Value) {
    let of_activities = match path {
        "name" => {
            let name = item["name"].text();
            let changed = if mode == Mode::Add {
                format!("{name}{}", value.as_str().unwrap_or_default())
            } else {
                value.text().replacen("{}", name, 1)
            };
            item["name"] = text::head(&changed, 500).into();
            return;
        }
        "ability" => Some(("attack", "attack.ability")),
        "attack.bonus" | "attack.flat" | "damage.parts" => Some(("attack", path)),
        "damage.bonus" => return change(item, "damageBonus", mode, value),
        "damage.types" => return change(item, "damage.base.types", mode, value),
        _ => path.strip_prefix("activities[").and_then(|rest| rest.split_once("].")),
    };
    let Some(system) = item.get_mut("system") else { return };
    let Some((kind, path)) = of_activities else { return set(system, path, mode, value) };
    let activities = system.get_mut("activities").and_then(Value::as_object_mut);
    for activity in activities
        .into_iter()
        .flat_map(|all| all.values_mut())
        .filter(|one| one["type"] == kind)
        .take(20)
    {
        set(activity, path, mode, value);
    }
}

fn set(root: &mut Value, path: &str, mode: Mode, value: &Value) {
    let mut keys = path.split('.').take(DEEPEST_PATH);
    let place = keys
        .try_fold(root, |here, key| (here.is_object() || here.is_null()).then(|| &mut here[key]));
    let Some(old) = place else { return };
    // A value is text, which may hold JSON.
    let written = value.as_str().map_or(value.to_string(), Into::into);
    let new = serde_json::from_str(&written).unwrap_or(value.clone());
    if let Value::Array(held) = old {
        held.retain(|_| mode != Mode::Override);
        held.extend(new.as_array().cloned().unwrap_or(vec![new]));
    } else if mode == Mode::Override {
        *old = new;
    } else if let Some(by) = new.float().filter(|_| old.float().is_some() || old.text().is_empty())
    {
        *old = json!(mode.apply(old.float().unwrap_or(0.0), by));
    } else if mode == Mode::Add {
        // One of the two is a formula.
        let own = old.integer().map_or(old.text().into(), |number| number.to_string());
        *old = text::joined([own, written], " + ").into();
    }
}
