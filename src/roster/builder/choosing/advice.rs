//! Choosing as a sensible player would.

use smol_str::SmolStr;

use super::settling::Standing;
use super::{Builder, Reopened};
use crate::dice::Chance;
use crate::roster::builder::scores::priorities;
use crate::rules::compendium::{EntryChoice, SpellHolding};
use crate::rules::{Asks, BuildChoice, BuildOption, Entry, Judge, OptionKind, Sheet};

/// Settling can reopen a pick, and picking again can unsettle another. Two rounds are usual.
const MOST_ROUNDS: usize = 5;

/// A pack whose feats open each other could otherwise fill a sheet without end.
const MOST_ENTRIES: usize = 1_000;

impl Builder {
    /// Fills the choice with the id `only` and those that it opens, or else all. Whatever is on
    /// offer of the `wanted` names is taken first. Gives the earlier picks that this undid.
    pub(in crate::roster::builder) fn choose_sensibly(
        &mut self,
        only: Option<&str>,
        wanted: &[SmolStr],
        chance: &mut impl Chance,
    ) -> Vec<Reopened> {
        let is_asked = |choice: &&BuildChoice| {
            choice.left() > 0 && only.is_none_or(|only| choice.is_under(only))
        };
        let mut reopened = Vec::new();
        for _ in 0..MOST_ROUNDS {
            let (before, mut tried) = (Standing::of(self), Vec::new());
            while self.character.details().entries.len() < MOST_ENTRIES {
                let sheet = self.sheet();
                let all = sheet.noted_choices();
                let open = all
                    .iter()
                    .filter(is_asked)
                    .filter(|one| !tried.contains(&(one.id.clone(), one.count)));
                let Some(choice) = open.min_by_key(|choice| urgency(choice)) else { break };
                tried.push((choice.id.clone(), choice.count));
                let advisor = Advisor::new(self, &sheet, choice, wanted);
                for option in advisor.picks(&all, chance) {
                    self.pick(choice, &option, false);
                }
            }
            let undone = self.settle(before);
            if undone.is_empty() {
                break;
            }
            reopened.extend(undone);
        }
        reopened
    }
}

/// Whatever can give something, or open up other options, is chosen before those are.
fn urgency(choice: &BuildChoice) -> u8 {
    let Some(written) = choice.written() else { return 0 };
    match &written.spells {
        None if written.points.is_some() => 1,
        None if written.is_equipment() => 6,
        None if !written.masteries.is_empty() || !written.expertise.is_empty() => 7,
        None if !written.skills.is_empty() || !written.proficiencies.is_empty() => {
            // A choice of any skill can wait until the narrow ones have had theirs.
            if written.skills.len() > 1 { 4 } else { 5 }
        }
        // A class's features can ask for a cantrip, and a species' can give one.
        None if choice.asker.class.is_some() => 3,
        None => 1,
        Some(spells) if spells.level == 0 && spells.highest.is_none() => 2,
        Some(spells) if !spells.school.is_empty() => 8,
        Some(spells) if !spells.from_spellbook => 9,
        Some(spells) if spells.held == SpellHolding::Always => 10,
        Some(_) => 11,
    }
}

struct Advisor<'s, 'a> {
    builder: &'s Builder,
    sheet: &'s Sheet<'a>,
    choice: &'s BuildChoice,
    wanted: &'s [SmolStr],
    suggested: Vec<&'s SmolStr>,
    /// The places of the attributes, the one that matters most first.
    priorities: Vec<usize>,
}

impl<'s, 'a> Advisor<'s, 'a> {
    fn new(
        builder: &'s Builder,
        sheet: &'s Sheet<'a>,
        choice: &'s BuildChoice,
        wanted: &'s [SmolStr],
    ) -> Self {
        let rules = builder.rules();
        let suggested =
            choice.written().map_or(Vec::new(), |written| rules.listed(&written.suggest));
        Self {
            builder,
            sheet,
            choice,
            wanted,
            suggested,
            priorities: priorities(&builder.character, rules),
        }
    }

    fn picks(&self, all: &[BuildChoice], chance: &mut impl Chance) -> Vec<BuildOption> {
        let mut judge = Judge::new(self.sheet, all, self.choice);
        let options = self.sheet.options_of(self.choice, &self.builder.compendium).into_iter();
        // An invocation may come within reach with another, and a skill once its list is used up.
        let may_come =
            |one: &BuildOption| one.kind != OptionKind::Spell || judge.against(one).is_none();
        let options: Vec<_> = options
            .filter(may_come)
            .map(|one| (self.worth(&one) + chance.pick(20) as i64, one))
            .collect();
        for _ in 0..self.choice.left() {
            let allowed = options.iter().filter(|(_, option)| judge.against(option).is_none());
            let best =
                allowed.max_by_key(|(worth, option)| worth + self.worth_beside(&judge, option));
            let Some((_, best)) = best else { break };
            judge.note(best);
        }
        judge.picks()[self.choice.picks.len()..].to_vec()
    }

    /// Chance adds up to 20, so options that are nearer than that are picked by turns.
    fn worth(&self, option: &BuildOption) -> i64 {
        let (sheet, rules) = (self.sheet, self.sheet.rules);
        let place = self.suggested.iter().position(|name| **name == option.name);
        let suggested =
            place.map_or(0, |place| if place == 0 { 130 } else { 100 - (place as i64).min(10) });
        let is_added =
            option.content.as_ref().is_some_and(|one| !self.builder.compendium.ships(one));
        let is_wanted = self.wanted.contains(&option.name);
        let carried = |entry: &&Entry| entry.gear(rules).is_some_and(|gear| gear.id == option.id);
        let own = match option.kind {
            OptionKind::Giver => self.worth_of_giver(option),
            OptionKind::Skill | OptionKind::Expertise => {
                6 * sheet.get(&option.id).unwrap_or(0) - suggested * 4 / 5
            }
            OptionKind::Form => option
                .content
                .as_ref()
                .and_then(|form| form.monster.as_ref()?.hp)
                .map_or(0, i64::from),
            OptionKind::Ability => 30 * sheet.get(&option.id).unwrap_or(0),
            OptionKind::Mastery => sheet
                .details
                .entries
                .iter()
                .find(carried)
                .map_or(0, |held| if held.active { 400 } else { 300 }),
            OptionKind::Gear
                if sheet.details.proficiencies.iter().any(|name| *name == option.name) =>
            {
                200
            }
            OptionKind::Written(0)
                if self.choice.written().is_some_and(EntryChoice::is_equipment) =>
            {
                50
            }
            _ if EntryChoice::place_an_offer(self.choice.opened_by(option)) => 50,
            _ => 0,
        };
        own + suggested + 1_000 * i64::from(is_wanted) - 30 * i64::from(is_added)
    }

    /// A background whose points cannot go where they matter most is a poor one.
    fn worth_of_giver(&self, option: &BuildOption) -> i64 {
        let (Asks::Option(key) | Asks::Lineage(key, _)) = &self.choice.asks else { return 0 };
        let own = self.sheet.rules.choice(key).and_then(|choice| choice.find(&option.name));
        let among =
            own.and_then(|own| own.grants.place.as_ref()).map_or(&[][..], |offer| &offer.among.at);
        if among.is_empty() || self.priorities.first().is_none_or(|first| among.contains(first)) {
            0
        } else {
            -30
        }
    }

    /// What it gains or loses by the picks so far.
    fn worth_beside(&self, judge: &Judge, option: &BuildOption) -> i64 {
        let picks = judge.picks().iter();
        match option.kind {
            // Spells are spread over the levels.
            OptionKind::Spell => {
                let level = option.spell_level();
                5 * i64::from(level)
                    - 60 * picks.filter(|pick| pick.spell_level() == level).count() as i64
            }
            // Only an even score raises a modifier.
            OptionKind::Point => {
                let attributes = &self.sheet.rules.attributes;
                let place = self.priorities.iter().position(|at| attributes[*at].key == option.id);
                let is_last = judge.picks().len() + 1 == self.choice.count;
                let parity = match judge.score_under(u32::MAX, &option.id) % 2 {
                    0 if is_last => -150,
                    0 => 0,
                    _ => 50,
                };
                parity - 100 * place.unwrap_or(attributes.len()) as i64
            }
            OptionKind::Gear => 0,
            _ => -200 * picks.filter(|pick| pick.id == option.id).count() as i64,
        }
    }
}
