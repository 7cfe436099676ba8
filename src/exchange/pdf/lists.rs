//! A sheet's weapons, gear, proficiencies and features, most of which are free text.

use super::form::Form;
use super::names::Layout;
use crate::exchange::fifth::{Imported5e, modifier, typed};
use crate::exchange::plain;
use crate::exchange::prose::stats::{self, Defence};
use crate::rules::Ruleset;
use crate::text;

const MOST_LISTED: usize = 300;
/// Anything longer in a list is a sentence, and no name.
const LONGEST_NAME: usize = 60;

/// D&D Beyond's features run on from field to field, and each names its book.
fn beyond_features(form: &Form) -> String {
    let parts = form.numbered("featurestraits").map(|(_, field)| field.value.as_str());
    let start = |part: &str| if part.starts_with(['*', '=', '|']) { "\n" } else { " " };
    parts.filter(|part| !part.is_empty()).flat_map(|part| [start(part), part]).collect()
}

/// Whether the first feature of the first class is from a book of the 2024 rules.
pub fn is_of_2024(form: &Form) -> bool {
    let features = beyond_features(form);
    let book =
        features.lines().filter(|line| line.starts_with('*')).find_map(|line| line.split_once('•'));
    book.is_some_and(|(_, book)| book.contains("2024") || book.contains("free-rules"))
}

pub fn read(form: &Form, layout: Layout, rules: &Ruleset, imported: &mut Imported5e) {
    for row in 1..=6 {
        let names = match layout {
            Layout::Of2024 => [0, 1, 2, 3].map(|column| format!("text{}", 26 + 4 * row + column)),
            _ => [
                format!(
                    "wpnname{row}|weaponname{row}|attack{row}{}",
                    if row == 1 { "|wpnname" } else { "" }
                ),
                format!("wpn{row}atkbonus|weaponattackbonus{row}|atkbonus{row}"),
                format!("wpn{row}damage|weapondamage{row}|damage{row}"),
                format!("wpnnotes{row}"),
            ],
        };
        let [name, bonus, damage, notes] = names.map(|name| form.text(&name));
        imported.attack(
            name,
            typed::first_number(bonus)
                .filter(|_| !bonus.contains(char::is_alphabetic) || bonus.starts_with('+')),
            damage,
            notes,
        );
    }
    let (gear, proficiencies, features) = match layout {
        Layout::Of2024 => (
            "text99",
            &["text59", "text60", "text98"][..],
            &["text54", "text55", "text57", "text58"][..],
        ),
        _ => (
            "equipment",
            &["proficiencieslang|profslangs|otherprofs"][..],
            &["featuresandtraits|featurestraits", "feattraits"][..],
        ),
    };
    match layout {
        Layout::Beyond => beyond_lists(form, rules, imported),
        _ => typed_gear(form.text(gear), rules, imported),
    }
    let (shown, dexterity) = (imported.shown_as("armor_class"), modifier(imported.own_scores[1]));
    typed::wear_for(&mut imported.items, shown, dexterity);
    for written in proficiencies.iter().map(|name| form.text(name)) {
        let names = typed::list(written)
            .filter(|name| !name.starts_with("==="))
            .map(|name| name.rsplit(':').next().unwrap_or(name).trim());
        imported.proficiencies.extend(
            names
                .filter(|name| !text::exceeds(name, LONGEST_NAME))
                .take(MOST_LISTED)
                .map(text::capitalised),
        );
    }
    if layout == Layout::Of2024 {
        let armor =
            [(13, "Light armour"), (14, "Medium armour"), (15, "Heavy armour"), (12, "Shields")];
        imported.proficiencies.extend(
            armor
                .iter()
                .filter(|(at, _)| form.is_marked(&format!("checkbox{at}")))
                .map(|(_, name)| (*name).into()),
        );
        for name in
            (101..=103).map(|at| form.text(&format!("text{at}"))).filter(|name| !name.is_empty())
        {
            attune(name, rules, imported);
        }
    }
    for written in features.iter().map(|name| form.text(name)).filter(|written| !written.is_empty())
    {
        // Nothing tells a name from a description here, so the text is kept whole, and searched for names.
        imported.notes.push(format!("Features: {written}"));
        let names = typed::list(written).filter_map(|line| line.split([':', '.']).next());
        imported.mentioned.extend(
            names
                .filter(|name| !text::exceeds(name, LONGEST_NAME))
                .take(MOST_LISTED)
                .map(Into::into),
        );
    }
}

fn typed_gear(written: &str, rules: &Ruleset, imported: &mut Imported5e) {
    let (names, sentences): (Vec<_>, Vec<_>) = written
        .lines()
        .flat_map(|line| {
            // `Rope, Hempen` is one thing.
            let is_one = typed::is_gear(line, rules);
            typed::list(line).filter(move |_| !is_one).chain(is_one.then_some(line.trim()))
        })
        .partition(|name| !text::exceeds(name, LONGEST_NAME));
    if !sentences.is_empty() || names.len() > MOST_LISTED {
        imported.notes.push(format!("Equipment: {written}"));
    }
    imported.items.extend(names.into_iter().take(MOST_LISTED).map(|name| typed::item(name, rules)));
}

/// An attuned item may be in the list of gear too.
fn attune(name: &str, rules: &Ruleset, imported: &mut Imported5e) {
    if imported.items.iter().all(|item| text::loose(&item.entry.name) != text::loose(name)) {
        imported.items.push(typed::named_item(name, None, None, rules));
    }
    for item in
        imported.items.iter_mut().filter(|item| text::loose(&item.entry.name) == text::loose(name))
    {
        (item.needs_attunement, item.is_attuned, item.entry.active) = (true, Some(true), true);
    }
}

fn beyond_lists(form: &Form, rules: &Ruleset, imported: &mut Imported5e) {
    for (row, field) in
        form.numbered("eqname").filter(|(_, field)| !field.value.is_empty()).take(MOST_LISTED)
    {
        let [count, weight] = ["eqqty", "eqweight"]
            .map(|name| form.on_page(field.page, &format!("{name}{row}")).replace(',', ""));
        let count = typed::first_number(&count);
        // The weight is that of the whole lot.
        let each = text::parse_number::<f64>(weight.trim_end_matches(" lb."))
            .map(|all| all / count.unwrap_or(1).max(1) as f64);
        let mut item =
            typed::named_item(&field.value, count, each.filter(|each| each.is_finite()), rules);
        item.is_attuned = Some(false);
        imported.items.push(item);
    }
    for (_, field) in
        form.numbered("attunedname").filter(|(_, field)| !field.value.is_empty()).take(20)
    {
        attune(&field.value, rules, imported);
    }
    let mut kind = "feature";
    for line in beyond_features(form).lines().take(5_000) {
        let name = |rest: &str| rest.split('•').next().unwrap_or_default().trim().to_owned();
        if line.starts_with("===") {
            kind = if line.contains("FEATS") { "feat" } else { "feature" };
        } else if let Some(rest) = line.strip_prefix("* ") {
            imported.entry(kind, &name(rest));
        } else {
            // What was picked for a feature stands under it, after a bar.
            imported.mentioned.extend(line.trim().strip_prefix("| ").map(name));
            imported.entries.last_mut().into_iter().for_each(|last| {
                plain::add_line(&mut last.own.text, line.trim_matches([' ', '|']))
            });
        }
    }
    imported.entries.retain(|one| !typed::is_only_numbers(&one.entry.name));
    for (heading, listed) in form.text("defenses").lines().filter_map(|line| line.split_once(" - "))
    {
        let defence = match heading {
            "Resistances" => Defence::Resistance,
            "Immunities" => Defence::Immunity,
            _ => Defence::Vulnerability,
        };
        stats::read_defences(listed, defence, &mut imported.traits);
    }
    stats::read_senses(&form.text("additionalsenses").replace('\n', ", "), &mut imported.traits);
}
