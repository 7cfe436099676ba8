//! Choices and their options in words, and what an option would do.

use indexmap::IndexMap;
use tr::tr;

use super::compendium::subtitle;
use super::display::display;
use super::sheet::{SheetChangeRow, numbers};
use crate::roster::{BuildError, Reopened, SheetChange};
use crate::rules::compendium::{Compendium, EntryChoice, WrittenOption, kind};
use crate::rules::{
    Asks, BuildChoice, BuildOption, Casting, Obstacle, OptionKind, PROFESSION, Ruleset, Sheet, Way,
};
use crate::text::{self, joined, quoted};

/// What damage is compared against.
const USUAL_ARMOR_CLASS: i64 = 15;

pub fn choice_name(choice: &BuildChoice) -> String {
    match choice.asks {
        Asks::Lineage(..) => tr!("Lineage"),
        _ if choice.name.is_empty() => tr!("Ability Points"),
        _ => choice.name.to_string(),
    }
}

/// Who asks it, as in `Fighter 4` or `Sage · Magic Initiate`.
pub fn choice_origin(choice: &BuildChoice) -> String {
    let (asker, source) = (&choice.asker, choice.source());
    let by_level = choice.written().is_some_and(|written| !written.levels.is_empty());
    let giver =
        if by_level { format!("{} {}", asker.giver, asker.level) } else { asker.giver.to_string() };
    let says_more = *source != asker.giver && *source != choice.name && !by_level;
    joined([giver.as_str(), if says_more { source } else { "" }], " · ")
}

/// The one name that tells it from others of its own name.
pub fn short_origin(choice: &BuildChoice) -> String {
    let is_feat = choice.asker.content.as_ref().is_some_and(|content| content.kind() == kind::FEAT);
    let origin = choice_origin(choice);
    let mut names = origin.split(" · ");
    if is_feat { names.last() } else { names.next() }.unwrap_or_default().into()
}

pub fn choice_title(choice: &BuildChoice) -> String {
    match choice_origin(choice) {
        origin if origin.is_empty() => choice_name(choice),
        origin => format!("{} ({origin})", choice_name(choice)),
    }
}

pub fn choices_left(count: usize) -> String {
    tr!("{n} Choice Left…" | "{n} Choices Left…" % count)
}

pub fn option_name(option: &BuildOption) -> String {
    match option.kind {
        OptionKind::AsItWas => tr!("What they came with"),
        _ => option.name.to_string(),
    }
}

/// A choice's picks, with one that is there several times counted.
pub fn picks(picks: &[BuildOption]) -> String {
    let mut counts = IndexMap::<_, usize>::new();
    picks.iter().for_each(|pick| *counts.entry((option_name(pick), pick.kind)).or_default() += 1);
    let counted = counts.into_iter().map(|((name, kind), count)| match (kind, count) {
        (OptionKind::Point, _) => format!("{name} +{count}"),
        (OptionKind::AsItWas, _) | (_, 1) => name,
        _ => format!("{count} × {name}"),
    });
    joined(counted, ", ")
}

/// A line about an option, to go under its name.
pub fn option_detail(
    choice: &BuildChoice,
    option: &BuildOption,
    compendium: &Compendium,
) -> String {
    let rules = &compendium.rules;
    let own = match (option.kind, &option.content) {
        (OptionKind::Written(_), _) => choice.written_option(option).map(|own| kit(own, rules)),
        (OptionKind::Giver, _) => what_it_gives(choice, option, rules),
        (OptionKind::Mastery, _) => {
            let mastery = rules.gear.with_id(&option.id).and_then(|gear| gear.mastery.as_ref());
            mastery.map(|mastery| text::capitalised(mastery))
        }
        (OptionKind::Spell | OptionKind::Form, Some(content)) => {
            Some(subtitle(content, rules, false))
        }
        (OptionKind::Gear, _) => rules.gear.with_id(&option.id).and_then(|gear| {
            Some(joined([gear.damage.as_ref()?.0.to_string(), gear.damage_type.clone()], " "))
        }),
        _ => rules.value_at(&option.id).map(|at| rules.values[at].about.clone()),
    };
    let suggested = choice.written().map_or(Vec::new(), |written| rules.listed(&written.suggest));
    let is_popular = option.kind != OptionKind::Proficiency && suggested.contains(&&option.name);
    joined(own.into_iter().chain(is_popular.then(|| tr!("A sound pick"))), " · ")
}

/// For a class, what it is like to play. For a species or its like, its skills and first features.
fn what_it_gives(choice: &BuildChoice, option: &BuildOption, rules: &Ruleset) -> Option<String> {
    let (Asks::Option(key) | Asks::Lineage(key, _)) = &choice.asks else { return None };
    let mut models = rules.ready_made.iter().filter(|_| key == PROFESSION);
    if let Some(model) = models.find(|model| model.choices.get(key) == Some(&option.name)) {
        return Some(model.about.clone());
    }
    let grants = &rules.choice(key)?.find(&option.name)?.grants;
    let skills = grants.trains.at.iter().map(|at| &rules.values[*at].name);
    Some(joined(skills.chain(grants.features.values().take(1).flatten()), ", "))
}

/// What a kit holds, unless its name says just that.
fn kit(option: &WrittenOption, rules: &Ruleset) -> String {
    let gear = option.gear.iter().map(|(name, count)| match count {
        1 => name.to_string(),
        _ => format!("{count} × {name}"),
    });
    let coins = option.coins.iter().filter(|(coin, _)| rules.resource_at(coin).is_some());
    let coins = coins.map(|(coin, amount)| format!("{amount} {coin}"));
    let opened =
        option.choices.iter().filter(|_| option.is_equipment()).map(|one| one.name.to_string());
    let contents = joined(gear.chain(opened).chain(coins), ", ");
    joined([if contents == option.name { "" } else { &contents }, &option.note], ". ")
}

/// A line for each choice that has lost picks.
pub fn reopened(all: &[Reopened]) -> Vec<String> {
    let mut by_choice = IndexMap::<_, Vec<_>>::new();
    for Reopened { choice, pick } in all {
        by_choice.entry(choice_title(choice)).or_default().push(pick.clone());
    }
    by_choice.into_iter().map(|(title, lost)| format!("{title}: {}", picks(&lost))).collect()
}

/// What a question says before those picks are taken back. With none, nothing.
pub fn going_with_it(lost: &[Reopened]) -> String {
    let lines = reopened(lost).join("\n");
    let heading = (!lost.is_empty()).then(|| tr!("These would go with the change:"));
    joined(heading.into_iter().chain([text::clip(&lines, 700).into_owned()]), "\n")
}

/// A line for each choice with picks that the rules do not allow, and one for such classes.
pub fn house_rules(sheet: &Sheet, choices: &[BuildChoice]) -> Vec<String> {
    let of_choice = |choice: &BuildChoice| {
        let own: Vec<_> =
            choice.picks.iter().filter(|pick| sheet.is_house_rule(choice, pick)).cloned().collect();
        (!own.is_empty()).then(|| format!("{}: {}", choice_title(choice), picks(&own)))
    };
    let classes = sheet.details.house_rules.get(PROFESSION);
    let classes = classes.map(|names| {
        tr!("Added without the prerequisites: {classes}", classes = joined(names, ", "))
    });
    choices.iter().filter_map(of_choice).chain(classes).collect()
}

/// A line for each choice whose picks show nowhere else on the sheet, such as a favoured terrain.
pub fn picks_without_effect(choices: &[BuildChoice]) -> Vec<String> {
    let is_plain = |choice: &BuildChoice, pick: &BuildOption| {
        let written = choice.written_option(pick);
        pick.kind == OptionKind::Form
            || written.is_some_and(|own| {
                !own.is_equipment() && !EntryChoice::place_an_offer(&own.choices)
            })
    };
    let listed =
        choices.iter().filter(|choice| choice.picks.iter().any(|pick| is_plain(choice, pick)));
    listed.map(|choice| format!("{}: {}", choice_title(choice), picks(&choice.picks))).collect()
}

pub fn damage_a_round(sheet: &Sheet) -> Option<String> {
    let mean =
        format!("{:.1}", sheet.damage_a_round(USUAL_ARMOR_CLASS).filter(|mean| *mean >= 1.0)?);
    Some(tr!("{mean} damage a round against AC {armour}", mean, armour = USUAL_ARMOR_CLASS))
}

/// Such as `Armour Class 16 → 17`, with what matters most in a fight first.
pub fn effects(before: &Sheet, after: &Sheet) -> Vec<String> {
    let rules = after.rules;
    let [old, new] = [before, after]
        .map(|sheet| sheet.damage_a_round(USUAL_ARMOR_CLASS).map(|mean| format!("{mean:.1}")));
    let damage = old.zip(new).filter(|(old, new)| old != new).map(|(old, new)| {
        tr!(
            "Damage a round against AC {armour}: {old} → {new}",
            armour = USUAL_ARMOR_CLASS,
            old,
            new
        )
    });
    let armour = rules.actions.armor_class.as_ref().map(|value| &rules.values[value.at].name);
    let mut rows: Vec<_> = SheetChange::between(before, after)
        .into_iter()
        .filter(|change| matches!(change, SheetChange::Number { before: Some(_), .. }))
        .map(SheetChangeRow::from)
        .collect();
    // Scores come before all that follows from them. What is carried is no news.
    let value = |row: &SheetChangeRow| rules.values.iter().position(|value| value.name == row.name);
    let is_weight =
        |at: usize| !rules.weight_unit.is_empty() && rules.values[at].unit == rules.weight_unit;
    rows.retain(|row| value(row).is_none_or(|at| !is_weight(at)));
    rows.sort_by_key(|row| value(row).is_none_or(|at| at >= rules.attributes.len()));
    let first = rows.iter().position(|row| Some(&row.name) == armour).map(|at| rows.remove(at));
    let arrow = |row: SheetChangeRow| format!("{} {} → {}", row.name, row.before, row.after);
    first.map(arrow).into_iter().chain(damage).chain(rows.into_iter().map(arrow)).collect()
}

/// The dice, attack and DC of a spell, as the character would cast it.
pub fn spell_numbers(sheet: &Sheet, spell: &BuildOption) -> Option<String> {
    let power = sheet.spells().into_iter().find(|power| power.content.id == spell.id)?;
    let usable = sheet.actions_of(&power).into_iter().next()?;
    let way = Way { slot: spell.spell_level(), ..Default::default() };
    Some(numbers(sheet, &Casting::plain(&usable, &way), false)).filter(|words| !words.is_empty())
}

display!(Obstacle, |obstacle| match obstacle {
    Self::AlreadyHas => tr!("They have it already"),
    Self::MostOnOne(most) => tr!("One ability can take at most {most} of these points", most),
    Self::NotAmong => tr!("These points are for other abilities"),
    Self::NotOnList => tr!("It is not on this list"),
    Self::NotProficient => tr!("They are not proficient with it"),
    Self::Level(level) => tr!("It needs level {level}", level),
    Self::Prerequisite(words) if words.is_empty() => tr!("They lack its prerequisite"),
    Self::Prerequisite(words) => tr!("It needs {words}", words),
    Self::CannotLeave(class, words) =>
        tr!("To add a class, their {class} needs {words}", class, words),
    Self::SpellTooHigh(level) => tr!("They can pick spells of up to level {level}", level),
    Self::TooManyHigh { most, level } => tr!(
        "By now they can have learned only {n} spell of level {level} or higher"
            | "By now they can have learned only {n} spells of level {level} or higher" % *most,
        level
    ),
    Self::ScoreAtCap(cap) => tr!("It cannot be raised past {cap}", cap),
});

display!(BuildError, |error| match error {
    Self::NotFound(error) => error.sentence(),
    Self::NotAllowed(name, why) if why.can_be_waived() => {
        tr!("{name} can be taken only as a house rule. {why}.", name = quoted(name), why)
    }
    Self::NotAllowed(name, why) => tr!("{name} cannot be taken. {why}.", name = quoted(name), why),
    Self::Full(choice) => tr!(
        "{choice} has room for {n} pick. Give one up first."
            | "{choice} has room for {n} picks. Give one up first." % choice.count,
        choice = quoted(&choice_title(choice))
    ),
    Self::AtHighestLevel(level) => tr!("Level {level} is the highest.", level),
    Self::AtLowestLevel => tr!("Level 1 is the lowest."),
    Self::ClassIsNeeded =>
        tr!("A class cannot be given up, but another can be chosen in its place."),
    Self::WhichClass(names) =>
        tr!("Say which class to take the level from: {classes}.", classes = text::one_of(names)),
    Self::NotOnDie { sides } => tr!("A d{sides} shows a number from 1 to {sides}.", sides),
});
