//! A monster's numbers. Each key that it has takes the place of what a built-in parent says.
//! What the numbers cannot hold becomes a line of `text`.

use serde_json::Value;

use super::changes::{ADDED_SENSES, ADDED_TRAINING};
use super::values::{field, fields, given, inner, is_on, items, lower, pairs, referred, whole};
use crate::exchange::Stat;
use crate::exchange::fifth::modifier;
use crate::exchange::lenient::Lenient;
use crate::exchange::plain;
use crate::exchange::prose::stats::{self, Defence};
use crate::exchange::prose::terms;
use crate::rules::Keyed;
use crate::rules::compendium::{Grants, Monster};
use crate::text;

const DEFENCES: [(&str, Defence, Stat); 4] = [
    ("resist", Defence::Resistance, Stat::Resistances),
    ("immune", Defence::Immunity, Stat::Immunities),
    ("vulnerable", Defence::Vulnerability, Stat::Vulnerabilities),
    ("conditionImmune", Defence::ConditionImmunity, Stat::Immunities),
];

pub fn read_numbers(value: &Value, monster: &mut Monster, text: &mut String) {
    read_description(value, monster);
    if let [first, others @ ..] = items(&value["ac"]) {
        monster.armor_class = whole(inner(first, "ac"));
        let other = |one: &Value| {
            text::joined(["ac", "condition", "special"].map(|key| field(&one[key])), " ")
        };
        let asides = [fields(&first["from"]), field(&first["condition"])];
        let asides = asides.into_iter().chain(others.iter().take(5).map(other));
        monster.armor_from = text::joined(asides, ", ").replace(['(', ')'], "");
        if monster.armor_class.is_none() {
            plain::add_line(text, Stat::ArmorClass.line(&field(inner(first, "special"))));
        }
    }
    if let Some(hp) = given(value, "hp") {
        monster.hp = whole(inner(hp, "average")).or(whole(&hp["special"]));
        monster.hit_dice = stats::dice(&field(&hp["formula"]));
        if monster.hp.is_none() {
            plain::add_line(text, Stat::HitPoints.line(&field(inner(hp, "special"))));
        }
    }
    for key in terms::ABILITIES {
        if let Some(score) = value[&key[..3]].integer() {
            monster.attributes.set(key, score.clamp(0, 999) as i32);
            monster.initiative.take_if(|_| key == "dexterity");
        }
    }
    if let Some(rating) = given(value, "cr") {
        (monster.challenge, monster.xp) = terms::challenge(&field(inner(rating, "cr")));
        monster.xp = whole(&rating["xp"]).or(monster.xp);
    }
    monster.passive_perception = whole(&value["passive"]).or(monster.passive_perception);
    read_bonuses(value, monster);
}

fn read_description(value: &Value, monster: &mut Monster) {
    if let Some(sizes) = given(value, "size") {
        let known = items(sizes).iter().filter_map(|size| terms::size(size.text()));
        monster.size = known.take(6).map(Into::into).collect();
    }
    if let Some(described) = given(value, "type") {
        let kinds = items(inner(inner(described, "type"), "choose")).iter().take(20).map(lower);
        let kind = text::joined(kinds, " or ");
        monster.creature_type = match terms::size(described["swarmSize"].text()) {
            Some(size) => format!("swarm of {size} {kind}s").into(),
            None => kind.into(),
        };
        let tag =
            |tag: &Value| text::joined([lower(&tag["prefix"]), lower(inner(tag, "tag"))], " ");
        monster.tags = text::joined(items(&described["tags"]).iter().take(20).map(tag), ", ");
    }
    if let Some(written) = given(value, "alignment") {
        monster.alignment =
            text::joined([lower(&value["alignmentPrefix"]), alignment(written)], " ");
    }
    if let Some(languages) = given(value, "languages") {
        monster.languages = fields(languages);
    }
    if let Some(gear) = given(value, "gear") {
        monster.gear =
            text::joined(items(gear).iter().take(50).map(|one| referred(inner(one, "item"))), ", ");
    }
}

fn alignment(written: &Value) -> String {
    let all = items(written);
    if all.iter().any(Value::is_object) {
        let one =
            |one: &Value| given(one, "special").map_or_else(|| alignment(&one["alignment"]), lower);
        return plain::field(&text::joined(all.iter().take(9).map(one), " or "));
    }
    let codes: Vec<String> = all.iter().take(9).map(lower).collect();
    let names = [("l", "lawful"), ("c", "chaotic"), ("g", "good"), ("e", "evil")];
    let has = |code: &str| codes.iter().any(|own| own == code);
    // More than two letters list all that it may be.
    if codes.len() > 2 {
        let missing: Vec<usize> = (0..4).filter(|at| !has(names[*at].0)).collect();
        return match missing[..] {
            [at] if has("nx") && has("ny") || codes.len() > 4 => {
                format!("any non-{} alignment", names[at].1)
            }
            [at] => format!("any {} alignment", names[at ^ 1].1),
            [] => "any alignment".into(),
            _ => "any neutral alignment".into(),
        };
    }
    let name = |code: &String| match code.as_str() {
        "n" | "nx" | "ny" => "neutral".to_owned(),
        "u" => "unaligned".into(),
        "a" => "any alignment".into(),
        other => names.iter().find(|(own, _)| *own == other).map_or(other, |(_, name)| name).into(),
    };
    text::joined(codes.iter().map(name), " ")
}

fn read_bonuses(value: &Value, monster: &mut Monster) {
    let bonuses = |listed: &Value, key: fn(&str) -> Option<&'static str>| -> Keyed<i32> {
        pairs(listed)
            .filter_map(|(name, bonus)| Some((key(name)?, bonus.integer()? as i32)))
            .collect()
    };
    if let Some(saves) = given(value, "save") {
        monster.saves = bonuses(saves, terms::ability);
    }
    if let Some(skills) = given(value, "skill") {
        monster.skills = bonuses(skills, terms::skill);
    }
    let proficiency = monster.proficiency_bonus();
    let trained = |ability: &str, times: &Value| {
        let score = monster.attributes.get(ability).map_or(10, |score| (*score).into());
        modifier(score) as i32 + proficiency * times.or_zero().clamp(0, 2) as i32
    };
    let initiative = &value["initiative"];
    let from_training = given(initiative, "proficiency").map(|times| trained("dexterity", times));
    let stated = inner(initiative, "initiative").integer().map(|bonus| bonus as i32);
    monster.initiative = stated.or(from_training).or(monster.initiative);
    for (name, times) in items(&value[ADDED_TRAINING]).iter().flat_map(pairs) {
        let (list, key, ability) = match (terms::ability(name), terms::skill(name)) {
            (Some(ability), _) => (&mut monster.saves, ability, ability),
            (_, Some(skill)) => (&mut monster.skills, skill, terms::ability_of_skill(skill)),
            _ => continue,
        };
        list.set(key, trained(ability, times).max(list.get(key).copied().unwrap_or(i32::MIN)));
    }
}

/// Speeds, senses and defences, which a species and an item write in the same way.
pub fn read_grants(value: &Value, grants: &mut Grants, text: &mut String) {
    if let Some(speed) = given(value, "speed") {
        read_speeds(speed, grants, text);
    }
    if let Some(senses) = given(value, "senses").map(fields) {
        grants.senses = Keyed::default();
        if !stats::read_senses(&senses, grants) {
            plain::add_line(text, Stat::Senses.line(&senses));
        }
    }
    for sense in items(&value[ADDED_SENSES]).iter().take(10) {
        grants.senses.set(&lower(&sense["type"]), whole(&sense["range"]).unwrap_or(0));
    }
    for (key, defence, stat) in DEFENCES {
        let Some(listed) = given(value, key) else { continue };
        defence.list(grants).clear();
        grants.also.retain_mut(|more| defence.list(more).is_empty());
        let written = defences(listed, key, "; ");
        if !stats::read_defences(&written, defence, grants) {
            plain::add_line(text, stat.line(&written));
        }
    }
}

/// As a stat block has them. A choice among some is left to the text.
fn defences(listed: &Value, key: &str, between: &str) -> String {
    let one = |one: &Value| match given(one, key) {
        Some(inside) => text::joined(
            [field(&one["preNote"]), defences(inside, key, ", "), field(&one["note"])],
            " ",
        ),
        None => field(inner(one, "special")),
    };
    plain::field(&text::joined(items(listed).iter().take(40).map(one), between))
}

fn read_speeds(speed: &Value, grants: &mut Grants, text: &mut String) {
    (grants.speeds, grants.hovers) = (Keyed::default(), is_on(&speed["canHover"]));
    grants.speeds_as_walking.clear();
    if !speed.is_object() {
        if !stats::read_speeds(&field(speed), grants) {
            plain::add_line(text, Stat::Speed.line(&field(speed)));
        }
        return;
    }
    for mode in stats::SPEEDS {
        let (feet, condition) =
            (whole(inner(&speed[mode], "number")), field(&speed[mode]["condition"]));
        match feet {
            Some(feet) => grants.speeds.set(mode, feet),
            None if is_on(&speed[mode]) && !speed[mode].is_object() => {
                grants.speeds_as_walking.push(mode.into())
            }
            None => {}
        }
        let is_hovering = condition.eq_ignore_ascii_case("(hover)");
        grants.hovers |= is_hovering;
        if let Some(feet) = feet.filter(|_| !condition.is_empty() && !is_hovering) {
            plain::add_line(text, Stat::Speed.line(&format!("{mode} {feet} ft. {condition}")));
        }
    }
}
