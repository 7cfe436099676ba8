//! Going through a character's choices, matching picks to them and opening what those lead to.

use std::sync::Arc;

use indexmap::IndexSet;
use smol_str::{SmolStr, format_smolstr};

use super::build_choice::{Asker, BuildChoice, BuildOption, OptionKind};
use super::holdings::{Holding, Role};
use crate::rules::Sheet;
use crate::rules::compendium::{BuiltInPack, CompendiumEntry, EntryChoice, SpellHolding, kind};

/// Packs whose choices open each other without end stop here.
const MOST_CHOICES: usize = 500;

pub struct Walk<'s, 'a> {
    sheet: &'s Sheet<'a>,
    holdings: Vec<Holding>,
    /// Each has its place in the order, which is that of its parent and then its own.
    choices: Vec<(Vec<usize>, BuildChoice)>,
}

impl<'s, 'a> Walk<'s, 'a> {
    pub fn new(sheet: &'s Sheet<'a>) -> Self {
        let mut walk = Self { sheet, holdings: Vec::new(), choices: Vec::new() };
        if sheet.rules.classes.is_none() {
            return walk;
        }
        walk.holdings = sheet.holdings();
        let of_givers = sheet.choices_of_givers();
        let first = [sheet.choices_of_the_ruleset(), sheet.choices_for_each_class()].concat();
        let points = sheet.choices_of_points(&of_givers);
        for (place, choice) in first.into_iter().chain(points).chain(of_givers).enumerate() {
            walk.add(vec![place], choice);
        }
        walk
    }

    pub fn finish(mut self) -> Vec<BuildChoice> {
        for at in 0..self.choices.len() {
            let choice = &self.choices[at].1;
            let room = (choice.left() > 0).then(|| self.room_in(choice)).flatten();
            let choice = &mut self.choices[at].1;
            room.inspect(|room| choice.count = choice.count.min(choice.picks.len() + room));
        }
        self.choices.sort_by(|one, other| one.0.cmp(&other.0));
        self.choices.into_iter().map(|(_, choice)| choice).filter(|one| one.count > 0).collect()
    }

    pub fn extras(mut self) -> Vec<SmolStr> {
        self.count_what_is_held();
        let fits_a_choice = |one: &Holding| {
            self.choices.iter().any(|(_, choice)| choice.would_count(one, self.sheet.rules))
        };
        let is_extra = |one: &&Holding| match one.role {
            Role::Plain => true,
            Role::InBook(_) => fits_a_choice(one) || !self.is_twin_claimed(one),
            Role::Ready(_) => !self.is_twin_claimed(one),
            Role::Placed(_) | Role::Bonus(_) => false,
        };
        let spare = self.holdings.iter().filter(|one| !one.is_claimed).filter(is_extra);
        spare.map(|one| one.option.id.clone()).collect::<IndexSet<_>>().into_iter().collect()
    }

    /// For a spell, whether it is picked in its other role.
    fn is_twin_claimed(&self, spell: &Holding) -> bool {
        let is_twin = |other: &Holding| {
            other.option.entry.is_some() && other.option.entry == spell.option.entry
        };
        self.holdings.iter().any(|other| other.is_claimed && is_twin(other))
    }

    /// Adds a choice with its noted picks, and all that those open.
    fn add(&mut self, place: Vec<usize>, choice: BuildChoice) {
        let (at, sheet) = (self.choices.len(), self.sheet);
        let noted = sheet.details.chosen.get(&choice.id).filter(|_| choice.written().is_some());
        self.choices.push((place, choice));
        for id in noted.into_iter().flatten() {
            let choice = &self.choices[at].1;
            if choice.left() == 0 {
                break;
            }
            let is_it = |one: &Holding| one.option.id == *id && choice.could_hold(one);
            let held = self.holdings.iter().position(|one| !one.is_claimed && is_it(one));
            match (held, self.noted_alone(choice, id)) {
                (Some(held), _) => self.claim(at, held),
                (None, Some(option)) => self.pick(at, option),
                (None, None) => {}
            }
        }
    }

    /// A pick that leaves nothing on the sheet, or nothing that has to stay there.
    fn noted_alone(&self, choice: &BuildChoice, id: &str) -> Option<BuildOption> {
        let (rules, written) = (self.sheet.rules, choice.written()?);
        let options = written.options.iter().enumerate();
        let options = options.map(|(at, option)| BuildOption::of_written(at, option));
        let gear = rules.gear.with_id(id).filter(|_| !written.gear.is_empty());
        let ability = rules.attribute(id).filter(|one| written.abilities.contains(&one.key));
        let kit =
            (id == BuildOption::AS_IT_WAS && written.is_equipment()).then(BuildOption::as_it_was);
        let form =
            (written.forms && id.contains(kind::MONSTER)).then(|| match BuiltInPack::entry(id) {
                Some(monster) => BuildOption::of(OptionKind::Form, monster),
                None => {
                    BuildOption::plain(OptionKind::Form, id, id.rsplit('/').next().unwrap_or(id))
                }
            });
        options
            .chain(form)
            .chain(gear.map(|gear| BuildOption::of_gear(OptionKind::Gear, gear)))
            .chain(ability.map(|one| BuildOption::of_attribute(OptionKind::Ability, one)))
            .chain(kit)
            .chain(self.improvement(written))
            .find(|option| option.id == id)
    }

    /// The option that places the points which a choice stands for, as against giving them up.
    fn improvement(&self, written: &EntryChoice) -> Option<BuildOption> {
        written.stands_for.iter().next()?;
        let places = |choices: &[Arc<EntryChoice>]| EntryChoice::place_an_offer(choices);
        let own = written.options.iter().position(|option| places(&option.choices));
        let own = own.map(|at| BuildOption::of_written(at, &written.options[at]));
        let is_it = |feat: &&Arc<CompendiumEntry>| places(&feat.choices);
        let feat = || self.sheet.rules.all_built_in(kind::FEAT).iter().find(is_it);
        own.or_else(|| feat().map(|feat| BuildOption::of(OptionKind::Feat, feat)))
    }

    fn claim(&mut self, at: usize, held: usize) {
        self.holdings[held].is_claimed = true;
        let option = self.holdings[held].option.clone();
        let choice = &self.choices[at].1;
        // The points that a feat was taken for are not there for another choice.
        for (offer, points) in choice.written().iter().flat_map(|one| one.stands_for.iter()) {
            let given_up = self.holdings.iter_mut().filter(|one| {
                !one.is_claimed
                    && one.option.kind == OptionKind::AsItWas
                    && matches!(&one.role, Role::Placed(own) if own == offer)
            });
            given_up.take(*points as usize).for_each(|one| one.is_claimed = true);
        }
        self.pick(at, option);
    }

    fn pick(&mut self, at: usize, option: BuildOption) {
        let (place, choice) = &self.choices[at];
        let (opened, mut nested) = (choice.opened_by(&option), Vec::new());
        if !opened.is_empty() && self.choices.len() < MOST_CHOICES {
            let path = match choice.picks.iter().filter(|one| one.id == option.id).count() {
                0 => format_smolstr!("{}/{}", choice.id, option.short_id()),
                earlier => format_smolstr!("{}/{}-{}", choice.id, option.short_id(), earlier + 1),
            };
            let mut asker = Asker { path, ..choice.asker.clone() };
            if option.content.is_some() {
                (asker.content, asker.entry) = (option.content.clone(), option.entry.clone());
            }
            // A feat is the character's, whichever class it came by.
            if option.kind == OptionKind::Feat {
                (asker.class, asker.level) = (None, self.sheet.level());
            }
            self.sheet.ask(opened, &asker, &mut nested);
        }
        let place = [place.as_slice(), &[choice.picks.len()]].concat();
        self.choices[at].1.picks.push(option);
        for (own, choice) in nested.into_iter().enumerate() {
            self.add([place.as_slice(), &[own]].concat(), choice);
        }
    }

    /// Narrow choices go first, so that one of any skill does not take another's only fit.
    pub fn count_what_is_held(&mut self) {
        let (rules, details) = (self.sheet.rules, self.sheet.details);
        let breadth = |choice: &BuildChoice| {
            let Some(written) = choice.written() else { return 0 };
            let skills = written.skills.iter().map(|key| rules.values_of(key).len()).sum::<usize>();
            skills
                + 10 * written.feats.iter().filter(|one| *one == EntryChoice::ANY).count()
                + usize::from(choice.spells().is_none_or(|one| one.school.is_empty()))
                + 2 * usize::from(
                    choice.spells().is_some_and(|one| one.held == SpellHolding::Always),
                )
        };
        // Whoever has things, and was never asked, had them from the start.
        let came_equipped = details.chosen.iter().next().is_none() && details.has_belongings(rules);
        let mut next = 0;
        while next < self.choices.len() && (came_equipped || !self.holdings.is_empty()) {
            let mut open: Vec<usize> = (next..self.choices.len()).collect();
            open.retain(|at| self.choices[*at].1.left() > 0);
            open.sort_by_cached_key(|at| breadth(&self.choices[*at].1));
            next = self.choices.len();
            open.into_iter().for_each(|at| self.fill(at, came_equipped));
        }
    }

    fn fill(&mut self, at: usize, came_equipped: bool) {
        let (rules, extras) = (self.sheet.rules, &self.sheet.details.extras);
        while self.choices[at].1.left() > 0 {
            let choice = &self.choices[at].1;
            let Some(written) = choice.written() else { return };
            // Only a choice among the spells in a book can have one that is picked already.
            let is_from_book = choice.spells().is_some_and(|spells| spells.from_spellbook);
            let counts = |one: &Holding| {
                let is_taken = || {
                    extras.contains(&one.option.id)
                        && !matches!(one.role, Role::Placed(_) | Role::Bonus(_))
                        || matches!(one.role, Role::Ready(_) | Role::InBook(_))
                            && self.is_twin_claimed(one)
                };
                !one.is_claimed && choice.would_count(one, rules) && (is_from_book || !is_taken())
            };
            let is_placed = |one: &Holding| {
                let is_own = |offer| written.stands_for.get(offer).is_some();
                !one.is_claimed && matches!(&one.role, Role::Placed(offer) if is_own(offer))
            };
            let improvement =
                || self.improvement(written).filter(|_| self.holdings.iter().any(is_placed));
            if let Some(held) = self.holdings.iter().position(counts) {
                self.claim(at, held);
            } else if came_equipped && written.is_equipment() {
                self.pick(at, BuildOption::as_it_was());
            } else if let Some(option) = improvement() {
                // Its points are claimed at once, so that the next such choice sees what is left.
                let first = self.choices.len();
                self.pick(at, option);
                (first..self.choices.len()).for_each(|nested| self.fill(nested, came_equipped));
            } else {
                return;
            }
        }
    }

    /// For a choice among the character's own things, how many are left to pick.
    fn room_in(&self, choice: &BuildChoice) -> Option<usize> {
        let (sheet, rules, written) = (self.sheet, self.sheet.rules, choice.written()?);
        if !written.options.is_empty() && written.sources() == 1 {
            return Some(written.options.len().saturating_sub(choice.picks.len()));
        }
        if !written.expertise.is_empty() {
            let skills = written.expertise.iter().flat_map(|key| rules.values_of(key));
            return Some(skills.filter(|at| sheet.rank(*at) == 1).count());
        }
        if let Some((points, cap)) = written.points.as_ref().and_then(|one| Some((one, one.cap?))) {
            let among = rules.attributes.iter().enumerate();
            let among =
                among.filter(|(_, one)| points.among.is_empty() || points.among.contains(&one.key));
            let is_full = |(at, _)| {
                sheet.value(at).is_ok_and(|score| score >= i64::from(cap))
                    && sheet.own_score(at) >= i64::from(cap)
            };
            return among.into_iter().all(is_full).then_some(0);
        }
        let spells = written.spells.as_ref().filter(|spells| spells.from_spellbook)?;
        let is_spare = |one: &&Holding| match &one.role {
            Role::InBook(spell) => {
                spell.class == choice.asker.class
                    && spell.given_by.is_none()
                    && spells.spans(spell.level)
                    && choice.picks.iter().all(|pick| pick.id != one.option.id)
            }
            _ => false,
        };
        Some(self.holdings.iter().filter(is_spare).count())
    }
}
