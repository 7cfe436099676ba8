//! Fitting another tool's character to our rules, and keeping its numbers where ours would differ.

use super::{ABILITIES, Imported5e, gear, is_fifth};
use crate::exchange::lenient::clean_name;
use crate::exchange::{ExchangeError, ImportedCharacter, Label, LeftOut, Notice};
use crate::roster::{
    Character, CharacterId, DESCRIPTION_LIMIT, Difference, PlayAction, check_name,
};
use crate::rules::{AND, Adjustment, Class, PROFESSION, RACE, Ruleset, Rulesets, Score};
use crate::text::{self, loose};

const MOST_ENTRIES: usize = 2_000;

fn resource_called(rules: &Ruleset, name: &str) -> Option<usize> {
    let plain = loose(text::head(name, 100));
    rules.resources.iter().position(|own| own.key == name || loose(&own.name) == plain)
}

impl Imported5e {
    pub fn into_character(
        mut self,
        rulesets: &Rulesets,
        asked: Option<&Ruleset>,
    ) -> Result<ImportedCharacter, ExchangeError> {
        let own = rulesets.or_missing(if self.is_2024 { "5e-2024" } else { "5e-2014" });
        let rules = asked.unwrap_or(&own);
        if !is_fifth(rules) {
            return Err(ExchangeError::NotFifth { ruleset: rules.name.clone() });
        }
        let mut character = Character::blank(CharacterId::default(), rules);
        let name = check_name(&clean_name(&self.name)).map(String::from).ok();
        let mut notes = Vec::from_iter(name.is_none().then_some(Notice::NoName));
        character.name = name.unwrap_or_else(|| Label::Unnamed.to_string());
        character.description = self.cut(self.biography.clone(), LeftOut::EndOfBiography);
        self.set_choices(&mut character, rules);
        self.place_counters(&character, rules);
        self.set_details(&mut character, rules);
        let mut differences = character.unlisted(rules);
        differences.extend(self.keep_numbers(&mut character, rules));
        notes.extend(differences.into_iter().map(Notice::Difference));
        let resources = self.resources.iter().take(MOST_ENTRIES);
        let resources: indexmap::IndexMap<usize, &i64> = resources
            .filter_map(|(name, amount)| Some((resource_called(rules, name)?, amount)))
            .collect();
        for (at, amount) in resources {
            let (_, most) = character.sheet(rules).resource_amount(at);
            let now = if *amount < 0 { most.unwrap_or(0) + amount } else { *amount };
            let now = now.clamp(0, most.unwrap_or(1_000_000_000));
            let act = PlayAction::Set(rules.resources[at].key.clone(), now);
            character = character.apply(rules, &act).map_or(character, |(after, _)| after);
        }
        let left_out = self.left_out.into_iter().take(50).chain([LeftOut::PictureAndRulesText]);
        notes.extend(left_out.map(Notice::LeftOut));
        character.replace_nuls();
        character.change_details(|details| details.link(rules));
        Ok(ImportedCharacter { character: character.into(), notes })
    }

    /// A counter is the resource of its name if they have one, and otherwise a feature with uses.
    fn place_counters(&mut self, character: &Character, rules: &Ruleset) {
        let sheet = character.sheet(rules);
        for (name, left, most) in std::mem::take(&mut self.counters).into_iter().take(50) {
            if resource_called(rules, &name).is_some_and(|at| sheet.has_resource(at)) {
                self.resource_amount(&name, left);
                continue;
            }
            let at = self.entries.iter().position(|one| one.kind != "spell" && one.name == name);
            let entry = match at {
                Some(at) => &mut self.entries[at],
                None => self.entry("feature", &name),
            };
            if entry.uses.is_empty() && most > 0 {
                (entry.uses, entry.spent) = (most.to_string(), (most - left) as u32);
            }
        }
    }

    /// As much of `words` as a description can hold. If that is not all, `rest` is left out.
    fn cut(&mut self, words: String, rest: LeftOut) -> String {
        self.left_out.extend(text::exceeds(&words, DESCRIPTION_LIMIT).then_some(rest));
        text::head(&words, DESCRIPTION_LIMIT).to_owned()
    }

    fn set_choices(&mut self, character: &mut Character, rules: &Ruleset) {
        let listed = |key: &str, name: &str| rules.choice(key).and_then(|choice| choice.find(name));
        let ours = |key: &str, name: &str| {
            listed(key, name).map_or(clean_name(name).into(), |option| option.name.clone())
        };
        self.classes.retain(|taken| !taken.class.name.is_empty());
        self.classes.truncate(20);
        let mut classes: Vec<Class> = Vec::new();
        for taken in &self.classes {
            let usual = listed(PROFESSION, &taken.class.name).and_then(|option| option.die);
            let (name, die) = (
                ours(PROFESSION, &taken.class.name),
                taken.class.die.filter(|die| Some(*die) != usual),
            );
            match classes.iter_mut().find(|class| class.name == name) {
                Some(class) => class.level += taken.class.level,
                None => classes.push(Class { name, die, ..taken.class.clone() }),
            }
        }
        character.set_classes(classes);
        let subclasses =
            self.classes.iter().map(|taken| ours("subclass", &taken.subclass.replace(AND, "/")));
        for (key, name) in [
            ("subclass", text::joined(subclasses, AND).into()),
            (RACE, ours(RACE, &self.race)),
            ("background", ours("background", &self.background)),
        ] {
            if !name.is_empty() {
                character.choices.set(key, name);
            }
        }
        // Magic that our rules do not know of: a class that we lack, or a subclass such as a knight's.
        let casters = self.classes.iter().filter(|taken| taken.casting.is_some()).count();
        for taken in &self.classes {
            let Some((ability, share)) = taken.casting else { continue };
            if listed(PROFESSION, &taken.class.name).is_some() && share != 3 {
                continue;
            }
            character.choices.set(
                "spellcasting",
                ours("spellcasting", &format!("{} caster", ABILITIES[ability])),
            );
            let level = taken.class.level;
            let amount =
                if casters == 1 || share == 2 { level.div_ceil(share) } else { level / share }
                    as i32;
            let bonus = Adjustment {
                to: "caster_level".into(),
                name: taken.class.name.to_string(),
                amount,
                ..Adjustment::default()
            };
            character.change_details(|details| details.adjustments.push(bonus));
        }
    }

    /// Gear, entries, proficiencies and notes, but for what our own rules already grant.
    fn set_details(&mut self, character: &mut Character, rules: &Ruleset) {
        let sheet = character.sheet(rules);
        let granted: Vec<String> =
            sheet.features().into_iter().flat_map(|(_, names)| names).map(loose).collect();
        let mut seen = std::collections::HashSet::new();
        self.entries.retain(|entry| {
            let is_granted = entry.kind != "spell" && granted.contains(&loose(&entry.name));
            !is_granted && seen.insert((entry.kind.clone(), entry.name.clone()))
        });
        let count = self.items.len() + self.entries.len();
        if count > MOST_ENTRIES {
            self.left_out.push(LeftOut::Entries(count - MOST_ENTRIES));
        }
        let gear = self.items.drain(..).map(|item| item.into_entry(rules));
        let mut entries: Vec<_> = gear.chain(self.entries.drain(..)).take(MOST_ENTRIES).collect();
        entries.retain(|entry| !entry.name.is_empty());
        let mut seen: std::collections::HashSet<String> =
            sheet.proficiencies().into_iter().map(loose).collect();
        let ours = |name: &String| {
            let name = clean_name(&name.replace(" Armor", " armour"));
            gear::known(&name, rules).map_or(name, |gear| gear.name.to_string())
        };
        let proficiencies = self
            .proficiencies
            .iter()
            .take(500)
            .map(ours)
            .filter(|name| !name.is_empty() && seen.insert(loose(name)))
            .collect();
        let conditions = rules
            .conditions
            .iter()
            .filter(|own| self.conditions.iter().any(|name| own.key == loose(name)));
        let conditions = conditions.map(|condition| condition.key.clone()).collect();
        let rank = |(key, rank): &(String, f64)| {
            let rank = rank.clamp(0.0, 2.0) as usize;
            (sheet.granted_rank(rules.value_at(key)?) != rank)
                .then(|| (key.clone(), Score(rank as i32)))
        };
        let ranks: Vec<_> = self.ranks.iter().filter_map(rank).collect();
        let notes = self.cut(self.notes.join("\n"), LeftOut::EndOfNotes);
        character.change_details(|details| {
            (details.entries, details.proficiencies, details.conditions, details.notes) =
                (entries, proficiencies, conditions, notes);
            ranks.iter().for_each(|(key, rank)| details.training.set(key, *rank));
        });
    }

    /// Makes each number what the tool shows, those that others depend on first.
    fn keep_numbers(&mut self, character: &mut Character, rules: &Ruleset) -> Vec<Difference> {
        let source = Label::AsInTool(self.tool).to_string();
        // The tools give their numbers as they are before conditions wear them down.
        let held = character.change_details(|details| {
            (std::mem::take(&mut details.entries), std::mem::take(&mut details.conditions))
        });
        let own = ABILITIES
            .iter()
            .zip(self.own_scores)
            .filter_map(|(key, score)| character.show_as(rules, key, score, &source));
        let mut notes: Vec<_> = own.collect();
        character.change_details(|details| details.entries = held.0);
        character.count_points_as_placed(rules);
        let stage = |key: &str| match key {
            _ if ABILITIES.contains(&key) => 0,
            "proficiency_bonus" => 1,
            "passive_perception" => 3,
            _ => 2,
        };
        self.shown.sort_by_key(|(key, _)| stage(key));
        for (key, number) in &self.shown {
            let Some(gap) = character.sheet(rules).get(key).map(|ours| number - ours) else {
                continue;
            };
            let reason = self
                .reasons
                .iter()
                .find(|(to, amount, name)| to == key && *amount == gap && !name.is_empty());
            notes.extend(character.adjust_to(
                rules,
                key,
                *number,
                &reason.map_or(source.clone(), |(.., name)| clean_name(name)),
            ));
        }
        character.change_details(|details| details.conditions = held.1);
        notes
    }
}
