//! A monster's trait or action, from its heading and its text.

use super::outcome::{self, Save};
use super::spellcasting;
use super::words::{Found, Phrases, Word, words};
use crate::exchange::lenient::clean_name;
use crate::rules::Formula;
use crate::rules::compendium::{Action, Activation, AttackKind, Range, Recovery, Uses};

/// `text` is plain, with a line a paragraph.
pub fn read(heading: &str, text: &str, activation: Activation) -> Action {
    let mut action = Action { activation, text: text.into(), ..Action::default() };
    read_heading(&clean_name(heading), &mut action);
    let all = words(text);
    if !spellcasting::read(text, &all, &mut action) && !read_attack(&all, &mut action) {
        read_save(&all, &mut action);
    }
    action
}

/// Limits in brackets leave the name, so that it is the same as that of a built-in action.
fn read_heading(heading: &str, action: &mut Action) {
    let (mut heading, mut kept) = (heading.trim_end_matches(['.', ':', ' ']), String::new());
    while let Some((name, limits)) =
        heading.strip_suffix(')').and_then(|rest| rest.rsplit_once('('))
    {
        let all = words(limits);
        let parts = all.split(|word| word == ";" || word == ",");
        let understood: Vec<bool> = parts.map(|part| read_limit(part, action)).collect();
        let name = name.trim_end();
        if name.is_empty() {
            break;
        } else if !understood.contains(&true) {
            kept.insert_str(0, &heading[name.len()..]);
        } else if understood.contains(&false) {
            action.text = format!("({limits}) {}", action.text);
        }
        heading = name;
    }
    action.name = format!("{heading}{kept}");
}

fn read_limit(limit: &[Word], action: &mut Action) -> bool {
    let whole = |phrase| limit.starting(phrase).filter(|found| found.after.is_empty());
    if let Some(found) = whole("recharge|recharges on? a? # -? 6?") {
        // A converter that drops the dash leaves `56`.
        let least = found.number(0);
        let least = if least > 10 && least % 10 == 6 { least / 10 } else { least };
        action.recharge = Some(least).filter(|least| (1..=6).contains(least));
        return action.recharge.is_some();
    } else if let Some(found) = whole("costs|cost? # legendary? action|actions") {
        action.cost = Some(found.number(0));
    } else if let Some(found) = whole("# /|per day") {
        action.uses = Some(uses(found.number(0), Recovery::Day));
    } else if let Some(found) = whole("# /|per turn") {
        action.uses = Some(uses(found.number(0), Recovery::Turn));
    } else if whole("recharge|recharges after|on a? short or? long? rest").is_some() {
        action.uses = Some(uses(1, Recovery::ShortRest));
    } else if whole("recharge|recharges after|on a? long rest").is_some() {
        action.uses = Some(uses(1, Recovery::LongRest));
    } else if whole("bonus action").is_some() {
        action.activation = Activation::BonusAction;
    } else {
        return false;
    }
    true
}

pub fn uses(count: u32, recovers: Recovery) -> Box<Uses> {
    Uses { count: Some(Formula::new(&count.to_string())), recovers, ..Uses::default() }.into()
}

/// Says whether the text is that of an attack, even one whose bonus is no plain number.
fn read_attack(all: &[Word], action: &mut Action) -> bool {
    let labelled = all.find("attack roll? :").or_else(|| {
        all.each("attack").find(|found| found.after.starting(".? +|- # to hit").is_some())
    });
    let Some(found) = labelled else { return false };
    let named = &found.before[found.before.len().saturating_sub(5)..];
    let kind = outcome::attack_kind(named).or_else(|| kind_by_distance(named, found.after));
    let Some(kind) = kind else { return false };
    let Some(bonus) = found.after.starting(".? +|-? #") else { return true };
    if bonus.after.starting("+|plus").is_some() {
        return true;
    }
    let sign = if found.after.starting(".? -").is_some() { -1 } else { 1 };
    (action.attack, action.to_hit) = (Some(kind), Some(sign * bonus.number(0) as i32));
    let rest = bonus.after.starting("to hit").map_or(bonus.after, |found| found.after);
    let hit =
        rest.find("hit : .?").or_else(|| rest.find(". hit .?")).or_else(|| unlabelled_hit(rest));
    let aim = hit.as_ref().map_or(rest, |hit| hit.before);
    action.reach = aim.find("reach #").map(|found| found.number(0));
    action.range = aim.find("range|ranged #").map(|found| Range::Feet(found.number(0)));
    action.long_range = aim.find("range|ranged # ft? /? #").map(|found| found.number(1));
    let Some(hit) = hit else { return true };
    // A save that comes much later is about something else, such as a swallowed creature.
    let save = Save::all(hit.after).into_iter().next();
    let save = save.filter(|save| save.dc.is_some() && save.before.sentences().count() <= 3);
    action.hit = outcome::outcome(save.as_ref().map_or(hit.after, |save| save.before).until("."));
    if let Some(save) = save {
        save.apply_to(action);
    }
    true
}

/// Some files have lost `Hit:`, and go straight on to the damage. `ft.` may have ended the sentence.
fn unlabelled_hit(rest: &[Word]) -> Option<Found<'_>> {
    rest.each("ft|.")
        .find(|found| rest[found.before.len()] == "." || found.after.starting("# (").is_some())
}

/// For a label such as `Weapon Attack:`, which does not say whether it is melee or ranged.
fn kind_by_distance(named: &[Word], after: &[Word]) -> Option<AttackKind> {
    let aim = after.starting("+|-? # to? hit?")?.after.until(".");
    let implied = [("reach #", "melee"), ("range #", "ranged")].into_iter();
    let implied = implied.filter(|(phrase, _)| aim.has(phrase)).map(|(_, kind)| kind.into());
    outcome::attack_kind(&named.iter().cloned().chain(implied).collect::<Vec<_>>())
}

fn read_save(all: &[Word], action: &mut Action) {
    let mut saves = Save::all(all);
    saves.retain(|save| save.dc.is_some() && !save.after.until(".").has("regurgitate"));
    // With several, it is a choice of powers, for which no single one can stand.
    let is_alone = |first: &&Save| saves.iter().all(|save| save.ability == first.ability);
    if let Some(save) = saves.first().filter(is_alone) {
        save.apply_to(action);
        action.area =
            outcome::area(&all[..all.len() - save.after.len() + save.after.until(".").len()]);
    }
}
