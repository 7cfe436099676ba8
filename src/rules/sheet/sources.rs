//! Everything that grants a character something: choices, gear, entries and conditions.

use smol_str::SmolStr;

use super::{Sheet, Subject};
use crate::rules::ruleset::{Grant, Offer};
use crate::rules::{AND, AddedOption, Choice, Class, Details, PROFESSION, Pick};
use crate::text;

#[derive(Clone, Debug)]
pub struct Source<'a> {
    pub name: SmolStr,
    pub grant: &'a Grant,
    /// In the class that it comes from, or else the character's.
    pub level: u32,
    /// The entry that it is.
    pub entry: Option<usize>,
    /// The option that it is.
    pub option: Option<&'a Pick>,
    pub added: Option<&'a AddedOption>,
}

/// Points on offer, and where the player has put them.
#[derive(Clone, Debug)]
pub struct Placing<'a> {
    pub offer: &'a Offer,
    pub points: i32,
    /// Those that are already in the base scores, or that went on something else.
    pub elsewhere: i32,
    /// Each attribute that can take some, by its place, with those that it has.
    pub placed: Vec<(usize, i32)>,
}

impl Placing<'_> {
    pub fn left(&self) -> i32 {
        self.points - self.elsewhere - self.placed.iter().map(|(_, points)| points).sum::<i32>()
    }
}

impl<'a> Sheet<'a> {
    pub(super) fn gather(&mut self) {
        let (rules, level) = (self.rules, self.subject.level);
        self.grant(&rules.name, &rules.grants, level, None);
        for choice in &rules.choices {
            self.gather_choice(choice);
        }
        self.gather_features();
        self.gather_entries();
        self.placings = self.gather_placings();
        self.gather_effects();
        self.gather_conditions();
        self.has_effects = self.values_with_effects();
    }

    fn values_with_effects(&self) -> Vec<bool> {
        let granted = self.sources.iter().flat_map(|source| &source.grant.effects);
        let effects = granted.chain(self.benefits.iter().flat_map(|one| &one.part.effects));
        let mut has_effects = vec![false; self.rules.values.len()];
        effects.flat_map(|effect| &effect.to.at).for_each(|at| has_effects[*at] = true);
        has_effects
    }

    pub(super) fn grant(&mut self, name: &str, grant: &'a Grant, level: u32, entry: Option<usize>) {
        self.sources.push(Source {
            name: name.into(),
            grant,
            level,
            entry,
            option: None,
            added: None,
        });
    }

    fn gather_choice(&mut self, choice: &'a Choice) {
        let level = self.subject.level;
        let chosen = self.subject.choices.get(&choice.key).map(SmolStr::as_str);
        let picked: Vec<(SmolStr, u32)> = match chosen {
            _ if choice.key == PROFESSION && !self.classes.is_empty() => {
                self.classes.iter().map(|class| (class.name.clone(), class.level)).collect()
            }
            Some(names) if choice.is_per_class() => {
                names.split(AND).map(|name| (name.into(), level)).collect()
            }
            _ => chosen.map(|name| (name.into(), level)).into_iter().collect(),
        };
        for (at, (name, level)) in picked.into_iter().enumerate() {
            let Some(option) = choice.find(&name) else {
                let added = self.details.added_option(&choice.key, &name);
                let class = |of| self.classes.iter().find(|class| class.is(of));
                let of = added.and_then(AddedOption::class).filter(|_| choice.is_per_class());
                let level = of.map_or(level, |of| class(of).map_or(0, |class| class.level));
                let custom = choice.custom.as_ref().filter(|_| level > 0 || of.is_none());
                let source =
                    |grant| Source { name, grant, level, entry: None, option: None, added };
                self.sources.extend(custom.map(source));
                continue;
            };
            // The character may hold the class under a name that is now one of its aliases.
            let listed = |class: &Class| self.rules.choice(PROFESSION)?.find(&class.name);
            let class = |of: &SmolStr| {
                self.classes
                    .iter()
                    .find(|own| own.is(of) || listed(own).is_some_and(|it| it.name == *of))
            };
            let level =
                option.of.as_ref().map_or(level, |of| class(of).map_or(0, |class| class.level));
            for option in choice.lineage(option).filter(|_| level >= option.from_level.max(1)) {
                let (name, grant) = (option.name.clone(), &option.grants);
                let own = Some(option);
                self.sources.push(Source {
                    name,
                    grant,
                    level,
                    entry: None,
                    option: own,
                    added: None,
                });
                if at == 0 {
                    self.grant(&option.name, &option.first, level, None);
                }
            }
        }
    }

    /// Points that no longer fit their offer, after a change of background, count for nothing.
    fn gather_placings(&self) -> Vec<Placing<'a>> {
        let mut placings: Vec<Placing> = Vec::new();
        for source in &self.sources {
            let Some(offer) = &source.grant.place else { continue };
            let points = offer.points.number(&self.view().of_class(source.level));
            let points = points.unwrap_or(0).clamp(0, 1_000) as i32;
            match placings.iter_mut().find(|placing| placing.offer.key == offer.key) {
                Some(placing) => placing.points += points,
                None => placings.push(Placing { offer, points, elsewhere: 0, placed: Vec::new() }),
            }
        }
        placings.retain(|placing| placing.points > 0);
        for placing in &mut placings {
            let elsewhere = self.details.placed_elsewhere.get(&placing.offer.key);
            placing.elsewhere = elsewhere.map_or(0, |points| points.0.clamp(0, placing.points));
            let (among, stored) =
                (&placing.offer.among.at, self.details.placed.get(&placing.offer.key));
            for (at, attribute) in self.rules.attributes.iter().enumerate() {
                if among.contains(&at) || (among.is_empty() && !attribute.minor) {
                    let wanted = stored
                        .and_then(|stored| stored.get(&attribute.key))
                        .map_or(0, |points| points.0);
                    let most = placing.left().min(placing.offer.each.unwrap_or(i32::MAX));
                    placing.placed.push((at, wanted.min(most).max(0)));
                }
            }
        }
        placings
    }

    pub fn placings(&self) -> &[Placing<'a>] {
        &self.placings
    }

    /// How many points are still to be placed, of all the offers together.
    pub fn points_left(&self) -> usize {
        self.placings.iter().map(Placing::left).sum::<i32>().try_into().unwrap_or(0)
    }

    /// A score as the character's choices and placed points make it, without what gear, entries
    /// and adjustments do. This is what an offer's cap holds down.
    pub fn own_score(&self, attribute: usize) -> i64 {
        let details = Details {
            classes: self.details.classes.clone(),
            placed: self.details.placed.clone(),
            placed_elsewhere: self.details.placed_elsewhere.clone(),
            ..Details::default()
        };
        Sheet::new(self.rules, Subject { details: &details, ..self.subject })
            .value(attribute)
            .unwrap_or(0)
    }

    /// The rank of training that the character's choices give in a value.
    pub fn granted_rank(&self, value: usize) -> usize {
        let by_feature = || {
            self.benefits
                .iter()
                .any(|one| one.part.trains.contains(&value) && !one.part.grants.waits_to_be_asked())
        };
        (self.sources.iter().any(|source| source.grant.trains.at.contains(&value)) || by_feature())
            .into()
    }

    /// From 0, for none, to the number of the ruleset's ranks.
    pub fn rank(&self, value: usize) -> usize {
        let value_of = &self.rules.values[value];
        match self.details.training.get(&value_of.key) {
            _ if !value_of.trained => 0,
            Some(rank) => usize::try_from(rank.0).unwrap_or(0).min(self.rules.ranks.len()),
            None => self.granted_rank(value),
        }
    }

    /// Those granted, then the character's own.
    pub fn proficiencies(&self) -> Vec<&str> {
        let mut seen = std::collections::HashSet::new();
        let all = self
            .granted_proficiencies()
            .chain(self.details.proficiencies.iter().map(String::as_str));
        all.filter(|name| seen.insert(text::fold(name))).collect()
    }

    pub(super) fn granted_proficiencies(&self) -> impl Iterator<Item = &str> {
        let granted = self.sources.iter().flat_map(|source| &source.grant.proficiencies);
        let certain =
            self.benefits.iter().map(|one| &one.part.grants).filter(|one| !one.waits_to_be_asked());
        granted.chain(certain.flat_map(|grants| &grants.proficiencies)).map(String::as_str)
    }

    /// The names of the features that have been reached, under what grants them.
    pub fn features(&self) -> Vec<(SmolStr, Vec<&'a str>)> {
        let reached = |source: &Source<'a>| {
            let names = source.grant.features.range(..=source.level).flat_map(|(_, names)| names);
            let added = source.added.into_iter().flat_map(|added| added.features_at(source.level));
            let names = names.map(String::as_str).chain(added.map(|one| one.name.as_str()));
            (source.name.clone(), names.collect::<Vec<_>>())
        };
        self.sources.iter().map(reached).filter(|(_, names)| !names.is_empty()).collect()
    }
}
