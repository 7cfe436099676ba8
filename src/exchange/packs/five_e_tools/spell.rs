//! A spell. Each key that it has takes the place of what a built-in parent says.

use serde_json::Value;

use super::markup::describe;
use super::values::{field, given, inner, is_on, items, lower, pairs, whole};
use crate::exchange::lenient::{Lenient, clean_name};
use crate::exchange::prose::{spell, stats, terms};
use crate::rules::compendium::{
    Action, Activation, Area, CompendiumEntry, Range, Shape, Span, Spell,
};
use crate::text;

pub fn read(value: &Value, mut entry: CompendiumEntry) -> CompendiumEntry {
    let header = entry.spell.get_or_insert_default();
    read_header(value, header);
    let level = header.level;
    describe(&mut entry, &value["entries"]);
    describe(&mut entry, &value["entriesHigherLevel"]);
    if entry.actions.is_empty() {
        entry.actions.push(Action::default());
    }
    let casting = &mut entry.actions[0];
    if let Some(time) = items(&value["time"]).first() {
        spell::read_time(&measure(&time["number"], &time["unit"]), casting);
        let condition = field(&time["condition"]);
        if casting.activation != Activation::Action {
            casting.trigger = spell::trigger(&condition);
        }
    }
    if let Some(range) = given(value, "range") {
        read_range(range, casting);
    }
    if let Some(duration) = items(&value["duration"]).first() {
        read_duration(duration, casting);
    }
    // A built-in parent's mechanics are better than any that its words would give.
    if casting.outcomes().next().is_none() {
        spell::read_text(&entry.text, level, casting);
        read_scaling(&value["scalingLevelDice"], casting);
    }
    entry
}

fn measure(amount: &Value, unit: &Value) -> String {
    format!("{} {}", whole(amount).unwrap_or(1), lower(unit))
}

fn read_header(value: &Value, header: &mut Spell) {
    header.level = whole(&value["level"]).filter(|level| *level <= 99).or(header.level);
    if let Some(school) = given(value, "school") {
        header.school = terms::school(&field(school));
    }
    header.ritual |= is_on(value.at("meta.ritual"));
    if let Some(components) = given(value, "components") {
        let needed = ["v", "s", "m"].into_iter().filter(|letter| is_on(&components[*letter]));
        header.components = text::joined(needed, ", ").to_uppercase().into();
        let material = field(inner(&components["m"], "text"));
        header.material =
            if material.eq_ignore_ascii_case("true") { String::new() } else { material };
    }
    if let Some(classes) = given(value, "classes") {
        header.classes.clear();
        let lists = ["fromClassList", "fromClassListVariant"].map(|key| items(&classes[key]));
        for class in lists.into_iter().flatten().take(100) {
            let name: smol_str::SmolStr = clean_name(&field(inner(class, "name"))).into();
            if !name.is_empty() && !header.classes.contains(&name) {
                header.classes.push(name);
            }
        }
    }
}

fn read_range(range: &Value, casting: &mut Action) {
    let (unit, amount) = (lower(range.at("distance.type")), whole(range.at("distance.amount")));
    let shape = match lower(&range["type"]).as_str() {
        "cone" => Shape::Cone,
        "line" => Shape::Line,
        "cube" => Shape::Cube,
        "cylinder" => Shape::Cylinder,
        "sphere" | "hemisphere" => Shape::Sphere,
        "radius" | "emanation" => Shape::Emanation,
        _ => {
            casting.range = Some(match (unit.as_str(), amount) {
                ("feet", Some(feet)) => Range::Feet(feet),
                ("miles", Some(miles)) => Range::Miles(miles),
                (other, _) => Range::try_from(Value::from(other)).unwrap_or(Range::Special),
            });
            return;
        }
    };
    let size = amount.map(|size| if unit == "miles" { size.saturating_mul(5_280) } else { size });
    casting.range = Some(Range::OnSelf);
    casting.area = size.map(|size| Area { shape, size, width: None, height: None });
}

fn read_duration(duration: &Value, casting: &mut Action) {
    casting.concentration = is_on(&duration["concentration"]);
    let timed = measure(duration.at("duration.amount"), duration.at("duration.type"));
    casting.duration = match lower(&duration["type"]).as_str() {
        "instant" => None,
        "permanent" => Some(Span::UntilDispelled),
        _ => Some(Span::try_from(timed.replace("turn", "round")).unwrap_or(Span::Special)),
    };
}

/// It counts only if it starts with the dice that the text gave.
fn read_scaling(scaling: &Value, casting: &mut Action) {
    let Some(amount) = spell::growing(casting, &[]) else { return };
    for one in items(scaling) {
        let step = |(level, dice): (&String, &Value)| {
            Some((level.parse::<u32>().ok()?, stats::dice(&field(dice))?))
        };
        let mut steps: std::collections::BTreeMap<_, _> =
            pairs(&one["scaling"]).take(30).filter_map(step).collect();
        if steps.pop_first().is_some_and(|(_, first)| Some(first) == amount.dice) {
            amount.by_level = steps;
            return;
        }
    }
}
