//! The choices that a character's classes, species, background and features ask.

use std::sync::Arc;

use smol_str::{SmolStr, format_smolstr};

use super::build_choice::{Asker, Asks, BuildChoice, BuildOption, OptionKind};
use crate::rules::compendium::{
    ClassOrder, CompendiumEntry, EntryChoice, PointChoice, at_level, kind,
};
use crate::rules::ruleset::id_from_name;
use crate::rules::{AND, Choice, Class, PROFESSION, Sheet};

/// More picks than any choice has.
const MOST_PICKS: i64 = 200;

impl Sheet<'_> {
    /// The class, the species and their like, each with its pick.
    pub(super) fn choices_of_the_ruleset(&self) -> Vec<BuildChoice> {
        let mut all = Vec::new();
        let asked = self.rules.choices.iter().filter(|choice| !choice.by_hand);
        for choice in asked.filter(|choice| !choice.is_per_class() && !choice.options.is_empty()) {
            let held = self.subject.choices.get(&choice.key);
            let family: Vec<_> = held
                .and_then(|name| choice.find(name))
                .map_or(Vec::new(), |option| choice.lineage(option).collect());
            let (id, eldest) = (id_from_name(&choice.name), family.last().map(|one| &one.name));
            let asks = Asks::Option(choice.key.clone());
            all.push(self.giver_choice(
                choice,
                id.clone(),
                asks,
                eldest.or(held),
                Asker::default(),
            ));
            if let Some(eldest) = eldest.filter(|name| choice.kinds_of(name).next().is_some()) {
                let asks = Asks::Lineage(choice.key.clone(), eldest.clone());
                let asker = Asker { giver: eldest.clone(), ..Asker::default() };
                let (id, own) =
                    (format_smolstr!("{id}/lineage"), held.filter(|_| family.len() > 1));
                all.push(self.giver_choice(choice, id, asks, own, asker));
            }
        }
        all
    }

    /// A subclass for each class that has reached the level for one.
    pub(super) fn choices_for_each_class(&self) -> Vec<BuildChoice> {
        let mut all = Vec::new();
        for choice in self.rules.choices.iter().filter(|choice| choice.is_per_class()) {
            let held = self.subject.choices.get(&choice.key).into_iter();
            let mut held: Vec<SmolStr> =
                held.flat_map(|all| all.split(AND)).map(Into::into).collect();
            let class_of = |name: &str| match choice.find(name) {
                Some(option) => option.of.as_deref(),
                None => self.details.added_option(&choice.key, name)?.class(),
            };
            for class in self.classes() {
                let own = choice
                    .options
                    .iter()
                    .filter(|one| one.of.as_ref().is_some_and(|of| class.is(of)));
                let added = || self.details.added_option(PROFESSION, &class.name)?.subclass_level;
                let from = own.map(|option| option.from_level).min().or_else(added);
                if from.is_none_or(|from| class.level < from) {
                    continue;
                }
                // A custom option names no class, and goes to the first that has none of its own.
                let at = held.iter().position(|name| class_of(name).is_some_and(|of| class.is(of)));
                let at = at.or_else(|| held.iter().position(|name| class_of(name).is_none()));
                let id =
                    format_smolstr!("{}/{}", id_from_name(&class.name), id_from_name(&choice.name));
                let (asks, pick) = (Asks::Option(choice.key.clone()), at.map(|at| held.remove(at)));
                all.push(self.giver_choice(
                    choice,
                    id,
                    asks,
                    pick.as_ref(),
                    self.class_asker(class),
                ));
            }
        }
        all
    }

    fn giver_choice(
        &self,
        choice: &Choice,
        id: SmolStr,
        asks: Asks,
        pick: Option<&SmolStr>,
        asker: Asker,
    ) -> BuildChoice {
        let name = if matches!(asks, Asks::Lineage(..)) { "" } else { &choice.name };
        let pick = pick.map(|name| BuildOption::plain(OptionKind::Giver, name, name));
        BuildChoice {
            id,
            name: name.into(),
            asks,
            count: 1,
            picks: pick.into_iter().collect(),
            asker,
        }
    }

    fn class_asker(&self, class: &Class) -> Asker {
        let (giver, level, character_level) = (class.name.clone(), class.level, self.level());
        Asker { class: Some(giver.clone()), giver, level, character_level, ..Asker::default() }
    }

    /// Those of the built-in pack's entries for the character's options, and of added ones.
    pub(super) fn choices_of_givers(&self) -> Vec<BuildChoice> {
        let mut all = Vec::new();
        for source in &self.sources {
            let (own, class, features): (_, _, Vec<_>) = match (source.option, source.added) {
                (Some(option), _) => {
                    let reached = option.linked_features(self.rules).iter();
                    let reached = reached.filter(|one| one.level <= source.level);
                    let features = reached.map(|one| one.content).collect();
                    (option.linked_entry(self.rules), option.of.as_deref(), features)
                }
                (_, Some(added)) => {
                    (added.copy.entry(), added.class(), added.features_at(source.level).collect())
                }
                _ => continue,
            };
            let named = class.unwrap_or(&source.name);
            let asker = match self.classes().iter().find(|class| class.name == named) {
                Some(class) => self.class_asker(class),
                None => Asker {
                    giver: source.name.clone(),
                    level: self.level(),
                    character_level: self.level(),
                    ..Asker::default()
                },
            };
            for content in own.into_iter().chain(features).filter(|one| !one.choices.is_empty()) {
                let path = match content.kind() {
                    kind::FEAT => {
                        format_smolstr!("{}/{}", id_from_name(&source.name), content.short_id())
                    }
                    _ if own.is_some_and(|own| own.id == content.id) => id_from_name(&content.name),
                    _ if source.added.is_some() => content.id.clone(),
                    _ => content.short_id().into(),
                };
                let asker = Asker { path, content: Some(content.clone()), ..asker.clone() };
                self.ask(&choices_left_by_giver(content, own), &asker, &mut all);
            }
        }
        all
    }

    /// Adds those of `written` that have been reached.
    pub(super) fn ask(
        &self,
        written: &[Arc<EntryChoice>],
        asker: &Asker,
        all: &mut Vec<BuildChoice>,
    ) {
        let is_first = self.classes().first().map(|first| &first.name) == asker.class.as_ref();
        let order = if is_first { ClassOrder::First } else { ClassOrder::Later };
        for one in written.iter().filter(|one| one.only_as.is_none_or(|only| only == order)) {
            let count = self.count_at(one, asker.level);
            let id = format_smolstr!("{}/{}", asker.path, one.id);
            let mut add = |id, asker| {
                let (name, asks) = (one.name.clone(), Asks::Written(one.clone()));
                all.extend((count > 0).then(|| BuildChoice {
                    id,
                    name,
                    asks,
                    count,
                    picks: Vec::new(),
                    asker,
                }));
            };
            if one.levels.is_empty() {
                add(id.clone(), asker.clone());
            }
            for level in one.levels.iter().copied().filter(|level| *level <= asker.level) {
                let character_level = asker.character_level.saturating_sub(asker.level - level);
                add(
                    format_smolstr!("{id}-{level}"),
                    Asker { level, character_level, ..asker.clone() },
                );
            }
        }
    }

    pub(super) fn count_at(&self, choice: &EntryChoice, level: u32) -> usize {
        let count = match (at_level(&choice.count_by_level, level), &choice.count) {
            (Some(count), _) => i64::from(*count),
            (None, Some(formula)) => formula
                .text()
                .parse()
                .unwrap_or_else(|_| self.view().of_class(level).entry_number(formula)),
            (None, None) => choice.count_by_level.is_empty().into(),
        };
        count.clamp(0, MOST_PICKS) as usize
    }

    /// The points of each offer that none of `others` stands for.
    pub(super) fn choices_of_points(&self, others: &[BuildChoice]) -> Vec<BuildChoice> {
        let mut all = Vec::new();
        for placing in self.placings() {
            let offer = placing.offer;
            let taken = others.iter().filter_map(|one| one.written()?.stands_for.get(&offer.key));
            let taken = taken.fold(0, |sum: u32, points| sum.saturating_add(*points));
            let left = (placing.points as u32).saturating_sub(taken);
            let points = PointChoice {
                offer: Some(offer.key.clone()),
                among: offer
                    .among
                    .at
                    .iter()
                    .map(|at| self.rules.attributes[*at].key.clone())
                    .collect(),
                each: offer.each.and_then(|each| each.try_into().ok()),
                cap: offer.cap.and_then(|cap| cap.try_into().ok()),
            };
            let written = EntryChoice {
                id: offer.key.clone(),
                count_by_level: [(0, left)].into(),
                points: Some(points),
                ..EntryChoice::default()
            };
            let giver = offer.name.as_str().into();
            let asker = Asker { path: "points".into(), giver, ..Asker::default() };
            self.ask(&[written.into()], &asker, &mut all);
        }
        all
    }
}

/// The choices of `content`. Where its giver `decides` one, that option's own choices stand in.
fn choices_left_by_giver(
    content: &CompendiumEntry,
    giver: Option<&Arc<CompendiumEntry>>,
) -> Vec<Arc<EntryChoice>> {
    let left = |choice: &Arc<EntryChoice>| {
        let decided = giver.and_then(|giver| giver.decides.get(&choice.id));
        let option = choice.options.iter().find(|option| Some(&option.name) == decided);
        option.map_or_else(|| vec![choice.clone()], |option| option.choices.clone())
    };
    content.choices.iter().flat_map(left).collect()
}
