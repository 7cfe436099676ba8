//! Gaining a level, and telling what that changes.

use smol_str::SmolStr;

use super::{Play, Told};
use crate::roster::Character;
use crate::rules::{AND, Choice, Class, Line, PROFESSION, Pick, Ruleset};
use crate::text::{self, quoted};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelUp {
    /// One that the character has or one of the ruleset's. With none, their first.
    pub class: Option<SmolStr>,
    /// What the class's die showed, if it was rolled.
    pub rolled: Option<u32>,
    /// One of the options that [`Character::openings`] gives for the new level.
    pub option: Option<SmolStr>,
}

/// One line of a sheet that is not what it was. What is new was nothing before.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Difference {
    pub name: String,
    pub before: String,
    pub after: String,
}

impl Play<'_> {
    pub(super) fn level_up(&mut self, choice: &LevelUp) -> Told {
        let rules = self.rules;
        if self.character.level >= rules.max_level {
            return Err(format!(
                "{} characters go no higher than level {}.",
                rules.name, rules.max_level
            ));
        }
        let mut classes = self.character.subject().classes(rules).into_owned();
        let Some(first) = classes.first().map(|class| class.name.clone()) else {
            self.character.level += 1;
            return Ok(format!("Reached level {}", self.character.level));
        };
        let typed = choice.class.as_ref().unwrap_or(&first);
        let options = rules.choice(PROFESSION).map_or(&[][..], |choice| &choice.options);
        let own = text::find(&classes, typed, |class| [&class.name]).map(|class| &class.name);
        let name = own.or_else(|| {
            text::find(options, typed, |option| [&option.name]).map(|option| &option.name)
        });
        let name = name.cloned().or((*typed == first).then_some(first.clone()));
        let name = name.ok_or_else(|| {
            text::sentence(&text::unknown("class", typed, options.iter().map(|one| &one.name)))
        })?;
        let at = classes.iter().position(|class| class.name == name).unwrap_or_else(|| {
            classes.push(Class::new(&name, 0));
            classes.len() - 1
        });
        let (die, class) = (self.character.sheet(rules).die_of(&classes[at]), &mut classes[at]);
        if let Some(rolled) = choice.rolled {
            if !(1..=die).contains(&rolled) {
                return Err(format!("A d{die} shows 1 to {die}."));
            }
            class.rolls.resize(class.level.min(rules.max_level) as usize, None);
            class.rolls.push(Some(rolled));
        }
        class.level = class.level.saturating_add(1);
        let told = format!("{name} {}", class.level);
        self.character.set_classes(classes);
        if let Some(wanted) = &choice.option {
            let openings = self.character.openings(rules, &name);
            let (choice, option) = text::find(&openings, wanted, |(_, option)| [&option.name])
                .ok_or_else(|| format!("{} is not open to {told}.", quoted(wanted)))?;
            let all = text::joined(
                self.character.choice(&choice.key).into_iter().chain([option.name.as_str()]),
                AND,
            );
            self.character.choices.set(&choice.key, all.into());
        }
        let reached = format!("Reached level {}, as {told}", self.character.level);
        Ok(match self.character.sheet(rules).points_left() {
            0 => reached,
            left => format!("{reached}, with {} to place", text::count(left, "point")),
        })
    }
}

impl Character {
    /// The options, such as subclasses, that one class has reached and not yet picked among.
    pub fn openings<'a>(&self, rules: &'a Ruleset, class: &str) -> Vec<(&'a Choice, &'a Pick)> {
        let classes = self.subject().classes(rules);
        let level = classes.iter().find(|own| own.name == class).map_or(0, |own| own.level);
        let is_open = |choice: &&Choice| {
            let held = || self.choice(&choice.key).into_iter().flat_map(|held| held.split(AND));
            // A custom option names no class, and is taken for this one's if there is one for each.
            let is_full = held().count() >= classes.len();
            !held().any(|name| {
                choice.find(name).map_or(is_full, |option| option.of.as_deref() == Some(class))
            })
        };
        let options = rules
            .choices
            .iter()
            .filter(is_open)
            .flat_map(|choice| choice.options.iter().map(move |option| (choice, option)));
        options
            .filter(|(_, option)| option.of.as_deref() == Some(class) && option.from_level <= level)
            .collect()
    }

    /// How `other`'s sheet differs from this one's, with the features and points that are new.
    pub fn differences(&self, other: &Self, rules: &Ruleset) -> Vec<Difference> {
        let (old, new) = (self.sheet(rules), other.sheet(rules));
        let numbers = |blocks: Vec<crate::rules::Block>| -> Vec<Line> {
            blocks
                .into_iter()
                .flat_map(|block| block.lines)
                .filter(|line| !line.numbers.is_empty())
                .collect()
        };
        let shown =
            |line: &Line| line.stock.map_or(line.value.clone(), |(_, most)| most.to_string());
        let before = numbers(old.outline());
        let mut differences: Vec<Difference> = Vec::new();
        let mut note = |name: &str, before: String, after: String| {
            if before != after {
                differences.push(Difference { name: name.to_owned(), before, after });
            }
        };
        let known: Vec<_> = old.features().into_iter().flat_map(|(_, names)| names).collect();
        let gained = new
            .features()
            .into_iter()
            .flat_map(|(_, names)| names)
            .filter(|name| !known.contains(name));
        note("New features", String::new(), text::joined(gained, ", "));
        for placing in new.placings() {
            let had = old
                .placings()
                .iter()
                .find(|own| own.offer.key == placing.offer.key)
                .map_or(0, |own| own.points);
            let more = usize::try_from(placing.points - had).ok().filter(|more| *more > 0);
            note(
                &placing.offer.name,
                String::new(),
                more.map(|more| text::count(more, "point") + " to place").unwrap_or_default(),
            );
        }
        let mut lines = numbers(new.outline());
        lines.sort_by_key(|line| line.stock.is_none());
        for line in lines {
            note(
                &line.name,
                before.iter().find(|own| own.name == line.name).map(shown).unwrap_or_default(),
                shown(&line),
            );
        }
        differences
    }
}
