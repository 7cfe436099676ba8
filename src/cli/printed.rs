//! A character as the commands print them.

use std::io;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::json;
use tr::tr;

use super::output::Output;
use crate::library::local_time;
use crate::roster::{Character, PlayEvents};
use crate::rules::{
    Block, DefenceKind, RACE, Readiness, Rolled, Rulesets, SaveDc, Sheet, ValueRef,
};
use crate::text;
use crate::wording::building::house_rules;

pub struct Printed<'a> {
    pub character: &'a Character,
    pub rulesets: &'a Rulesets,
    pub explain: bool,
    /// What an import did with them, and what it left out or adjusted.
    pub import: Option<(&'static str, &'a [String])>,
    /// What an action that rolls dice, or calls for a save, came to.
    pub results: Option<&'a PlayEvents>,
    /// The picks that a change to another has taken back.
    pub reopened: Option<&'a [String]>,
}

#[derive(Serialize)]
pub struct PrintedRoll<'a> {
    #[serde(flatten)]
    pub rolled: Option<&'a Rolled>,
    pub save: Option<&'a SaveDc>,
    pub told: String,
}

/// Pairs as a JSON object.
struct Object<I>(std::cell::Cell<Option<I>>);

fn object<I>(pairs: I) -> Object<I> {
    Object(Some(pairs).into())
}

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)>> Serialize for Object<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.take().into_iter().flatten())
    }
}

impl<'a> Printed<'a> {
    pub fn new(character: &'a Character, rulesets: &'a Rulesets) -> Self {
        Self { character, rulesets, explain: false, import: None, results: None, reopened: None }
    }

    pub fn write(&self, out: &mut Output) -> io::Result<()> {
        let character = self.character;
        let ruleset = self.rulesets.or_missing(&character.ruleset);
        let sheet = character.sheet(&ruleset);
        let rules = match self.rulesets.get(&character.ruleset) {
            Some(_) => ruleset.name.clone(),
            None => tr!("the ruleset {name} is not installed", name = ruleset.name),
        };
        out.say(&text::line(&character.name))?;
        let id = tr!("id {id}", id = character.id);
        out.say(&text::line(&text::joined(
            [character.calling(), character.particulars(), rules, id],
            " · ",
        )))?;
        for warning in sheet.warnings() {
            out.say(&text::line(&format!("! {warning}")))?;
        }
        for conflict in &character.conflicts {
            let field = conflict.in_words(character, &ruleset).field;
            let words = tr!(
                "{field} was changed two ways. `hearthside conflicts` shows both values.",
                field
            );
            out.say(&text::line(&format!("! {words}")))?;
        }
        for placing in sheet.placings().iter().filter(|placing| placing.left() > 0) {
            let offer = &placing.offer.name;
            let words = tr!(
                "{offer}: {n} point to place." | "{offer}: {n} points to place." % placing.left(),
                offer
            );
            out.say(&text::line(&format!("! {words}")))?;
        }
        if let open @ 1.. = sheet.open_choices() {
            let words = tr!("{n} choice left. `hearthside choices` lists it."
                | "{n} choices left. `hearthside choices` lists them." % open);
            out.say(&format!("! {words}"))?;
        }
        for line in house_rules(&sheet, &sheet.choices()) {
            out.say(&text::line(&format!("! {}", tr!("House rule. {line}", line))))?;
        }
        sheet.outline().iter().try_for_each(|block| self.write_block(block, &sheet, out))?;
        let why = if self.explain {
            tr!("= as stored; the ruleset does not know this attribute")
        } else {
            String::new()
        };
        let strays = character.scores(&sheet).filter(|scored| scored.attribute.is_none());
        let strays: Vec<_> = strays
            .map(|scored| vec![scored.key.to_owned(), scored.score.to_string(), why.clone()])
            .collect();
        if !strays.is_empty() {
            out.say("")?;
            out.table(strays)?;
        }
        if !character.tags.is_empty() {
            out.say(&format!(
                "\n{}",
                tr!("Tags: {tags}", tags = text::line(&character.tags.join(", ")))
            ))?;
        }
        if !character.description.is_empty() {
            out.say(&format!("\n{}", character.description))?;
        }
        if !character.chronicle.is_empty() {
            out.say(&format!("\n{}", tr!("Chronicle")))?;
            out.table(
                character
                    .chronicle
                    .iter()
                    .map(|deed| vec![local_time(deed.when), deed.text.clone()]),
            )?;
        }
        Ok(())
    }

    fn write_block(&self, block: &Block, sheet: &Sheet, out: &mut Output) -> io::Result<()> {
        out.say(
            format!("\n{}", text::line(&crate::wording::sheet_heading(&block.title))).trim_end(),
        )?;
        let mut rows = Vec::new();
        for line in &block.lines {
            let rank = line.rank.and_then(|rank| sheet.rules.ranks.get(rank.checked_sub(1)?));
            let beside = line
                .beside
                .as_ref()
                .map(|(name, value)| format!("{name} {value}"))
                .unwrap_or_default();
            let detail =
                text::joined([rank.map_or("", |rank| &rank.name), &beside, &line.detail], ", ");
            if line.name.is_empty() {
                out.table(std::mem::take(&mut rows))?;
                out.say(&format!("  {}", detail.replace('\n', "\n  ")))?;
            } else if self.explain && !line.numbers.is_empty() {
                out.table(std::mem::take(&mut rows))?;
                let stock = line.stock.map(|_| format!("{} {}", line.name, line.value));
                let words = stock.into_iter().chain(line.numbers.iter().map(ToString::to_string));
                words
                    .into_iter()
                    .try_for_each(|words| out.say(&format!("  {}", text::line(&words))))?;
            } else {
                rows.push(vec![format!("  {}", line.name), format!("{:>3}", line.value), detail]);
            }
        }
        out.table(rows)
    }
}

impl Serialize for Printed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let character = self.character;
        let ruleset = self.rulesets.or_missing(&character.ruleset);
        let sheet = character.sheet(&ruleset);
        let shown = || {
            ruleset
                .values
                .iter()
                .enumerate()
                .filter(|(at, value)| !value.hidden && sheet.applies(*at))
        };
        let is_derived =
            |at: usize| ruleset.attributes.get(at).is_none_or(|attribute| attribute.minor);
        let derived = shown()
            .filter(|(at, _)| is_derived(*at))
            .map(|(at, value)| (&value.key, sheet.value(at).ok()));
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("id", &character.id)?;
        map.serialize_entry("name", &character.name)?;
        map.serialize_entry("ruleset", &character.ruleset)?;
        map.serialize_entry("profession", &character.profession())?;
        map.serialize_entry("race", &character.choice(RACE))?;
        map.serialize_entry("level", &character.level)?;
        map.serialize_entry("description", &character.description)?;
        map.serialize_entry(
            "attributes",
            &object(character.scores(&sheet).map(|one| (one.key, one.score))),
        )?;
        map.serialize_entry("derived", &object(derived))?;
        map.serialize_entry("tags", &character.tags)?;
        map.serialize_entry("portrait", &character.portrait)?;
        map.serialize_entry("modified", &character.modified)?;
        map.serialize_entry("chronicle", &character.chronicle)?;
        // A ruleset with nothing to work out has nothing more to say.
        if ruleset.values.len() > ruleset.attributes.len() || character.details.is_some() {
            let held =
                ruleset.resources.iter().enumerate().filter(|(at, _)| sheet.has_resource(*at));
            map.serialize_entry("choices", &character.choices)?;
            map.serialize_entry("base_attributes", &character.attributes)?;
            map.serialize_entry(
                "resources",
                &object(held.map(|(at, one)| (&one.key, sheet.resource_amount(at).0))),
            )?;
            map.serialize_entry("sheet", character.details())?;
            serialize_standing(&sheet, &mut map)?;
        }
        if let Some(events) = self.results {
            serialize_results(events, &mut map)?;
        }
        if let Some(reopened) = self.reopened {
            map.serialize_entry("reopened", reopened)?;
        }
        if let Some((outcome, notes)) = self.import {
            map.serialize_entry("outcome", outcome)?;
            map.serialize_entry("notes", notes)?;
        }
        if self.explain {
            let breakdowns =
                shown().map(|(_, value)| (&value.key, sheet.explain(&ValueRef::of(&value.key))));
            map.serialize_entry("explain", &object(breakdowns))?;
        }
        map.end()
    }
}

fn serialize_standing<M: SerializeMap>(sheet: &Sheet, map: &mut M) -> Result<(), M::Error> {
    let spells = sheet.spells();
    let spells = spells.iter().filter_map(|power| {
        let spell = power.spell()?;
        let prepared = spell.readiness != Readiness::Unprepared;
        Some(json!({ "name": power.name, "level": spell.level, "prepared": prepared, "class": spell.class }))
    });
    map.serialize_entry("spells", &spells.collect::<Vec<_>>())?;
    let mut effects: Vec<_> = sheet
        .details
        .effects
        .iter()
        .filter(|effect| effect.outcome.is_some() || !effect.concentration)
        .collect();
    effects.sort_by_key(|effect| &effect.name);
    effects.dedup_by_key(|effect| &effect.name);
    let effects =
        effects.iter().map(|effect| json!({ "name": effect.name, "rounds": effect.rounds }));
    map.serialize_entry("effects", &effects.collect::<Vec<_>>())?;
    // Concentration on something that has a name is told by that name.
    let named = sheet.concentrating_on().and(sheet.rules.actions.concentration.as_ref());
    let conditions =
        sheet.conditions().iter().filter(|at| named.is_none_or(|own| own.condition.at != **at));
    map.serialize_entry(
        "conditions",
        &conditions.map(|at| &sheet.rules.conditions[*at].key).collect::<Vec<_>>(),
    )?;
    map.serialize_entry("concentrating", &sheet.concentrating_on().map(|effect| &effect.name))?;
    map.serialize_entry("open_choices", &sheet.open_choices())?;
    map.serialize_entry("attacks_per_action", &sheet.attacks_per_action())?;
    map.serialize_entry("resistances", &sheet.defended(DefenceKind::Resistance))?;
    map.serialize_entry("immunities", &sheet.defended(DefenceKind::Immunity))?;
    map.serialize_entry("vulnerabilities", &sheet.defended(DefenceKind::Vulnerability))
}

fn serialize_results<M: SerializeMap>(events: &PlayEvents, map: &mut M) -> Result<(), M::Error> {
    let portions = events.rolls().flat_map(|rolled| &rolled.portions);
    map.serialize_entry("rolls", &portions.collect::<Vec<_>>())?;
    let attacks = events.rolls().filter(|rolled| rolled.portions.is_empty());
    map.serialize_entry("attacks", &attacks.collect::<Vec<_>>())?;
    map.serialize_entry("save", &events.save())?;
    map.serialize_entry("told", &events.to_string())
}
