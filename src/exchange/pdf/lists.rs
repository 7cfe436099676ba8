//! A sheet's weapons, gear, proficiencies and features, most of which are free text.

use super::form::Form;
use super::names::Layout;
use crate::exchange::fifth::{Imported5e, modifier, typed};
use crate::exchange::prose::stats::{self, Defence};
use crate::exchange::{Notice, plain};
use crate::rules::Ruleset;
use crate::text;

const MOST_LISTED: usize = 300;
/// Anything longer in a list is a sentence, and no name.
const LONGEST_NAME: usize = 60;
/// How the names end of the features that give a subclass.
const SUBCLASS_FEATURES: [&str; 11] = [
    "Subclass",
    "Archetype",
    "Tradition",
    "Primal Path",
    "Bard College",
    "Divine Domain",
    "Druid Circle",
    "Sacred Oath",
    "Sorcerous Origin",
    "Otherworldly Patron",
    "Specialist",
];

/// D&D Beyond's features run on from field to field, and each names its book.
fn beyond_features(form: &Form) -> String {
    let parts = form.numbered("featurestraits").map(|(_, field)| field.value.as_str());
    let start = |part: &str| if part.starts_with(['*', '=', '|']) { "\n" } else { " " };
    parts.filter(|part| !part.is_empty()).flat_map(|part| [start(part), part]).collect()
}

/// Whether the first feature of the first class is from a book of the 2024 rules.
pub fn is_of_2024(form: &Form) -> bool {
    let features = beyond_features(form);
    let first = features.lines().find(|line| line.starts_with('*') && line.contains('•'));
    first.is_some_and(|line| !is_from_2014(line))
}

/// Of a line such as `Darkvision • BR 20`.
fn is_from_2014(line: &str) -> bool {
    line.split_once('•')
        .is_some_and(|(_, book)| !book.contains("2024") && !book.contains("free-rules"))
}

/// What was picked for the feature that gives a subclass is that of the class named in `section`.
fn note_subclass(section: &str, picked: &str, imported: &mut Imported5e) {
    let feature = imported.entries.last().map_or("", |last| &last.entry.name);
    let gives_one = SUBCLASS_FEATURES.iter().any(|ending| feature.ends_with(ending));
    let mut classes =
        imported.classes.iter_mut().filter(|one| gives_one && one.subclass.is_empty());
    if let Some(class) = classes.find(|one| section.starts_with(&*one.class.name.to_lowercase())) {
        class.subclass = picked.into();
    }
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
        // D&D Beyond notes a weapon's extra damage, as `+2d6 Lightning`.
        let extra = typed::list(notes)
            .filter(|part| part.starts_with('+') && typed::dice_and_bonus(part).is_some());
        let damage = &text::joined([damage].into_iter().chain(extra), " ");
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
    let (mut kind, mut section, mut is_older_species) = ("feature", String::new(), false);
    for line in beyond_features(form).lines().take(5_000) {
        let name = |rest: &str| rest.split('•').next().unwrap_or_default().trim().to_owned();
        if line.starts_with("===") {
            kind = if line.contains("FEATS") { "feat" } else { "feature" };
            section = line.trim_matches(['=', ' ']).to_lowercase();
        } else if let Some(rest) = line.strip_prefix("* ") {
            imported.entry(kind, &name(rest));
            is_older_species |= section.ends_with("traits") && is_from_2014(rest);
        } else {
            // What was picked for a feature stands under it, after a bar.
            let picked = line.trim().strip_prefix("| ").map(name);
            if let Some(picked) = &picked {
                note_subclass(&section, picked, imported);
            }
            imported.mentioned.extend(picked);
            imported.entries.last_mut().into_iter().for_each(|last| {
                plain::add_line(&mut last.own.text, line.trim_matches([' ', '|']))
            });
        }
    }
    imported.notices.extend((is_older_species && is_of_2024(form)).then_some(Notice::OlderSpecies));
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
    for speed in typed::list(form.text("speed")) {
        let mode = ["burrow", "climb", "fly", "swim"]
            .into_iter()
            .find(|mode| speed.to_lowercase().contains(mode));
        if let Some((mode, feet)) = mode.zip(typed::first_number(speed)) {
            imported.traits.speeds.set(mode, feet.clamp(0, 10_000) as u32);
        }
    }
    stats::read_senses(&form.text("additionalsenses").replace('\n', ", "), &mut imported.traits);
}
