//! Whether a character may take an option, and if not, why.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::build_choice::{BuildChoice, BuildOption, OptionKind};
use crate::rules::compendium::{CompendiumEntry, EntryChoice, SpellChoice, SpellHolding, kind};
use crate::rules::{Class, Details, Power, Readiness, Sheet, Subject};
use crate::text;

#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    AlreadyHas,
    /// With the most points that one attribute can take.
    MostOnOne(u32),
    /// The points cannot go to this attribute.
    NotAmong,
    NotOnList,
    NotProficient,
    Level(u32),
    /// In the entry's own words.
    Prerequisite(String),
    /// With the name of the class that they have, and what it needs.
    CannotLeave(SmolStr, String),
    /// With the highest level that they can pick.
    SpellTooHigh(u32),
    /// So many spells of this level or higher are all that they can have gained by now.
    TooManyHigh {
        most: usize,
        level: u32,
    },
    ScoreAtCap(u32),
}

impl Obstacle {
    /// Whether a table can allow it. The others would do nothing on the sheet.
    pub fn can_be_waived(&self) -> bool {
        !matches!(self, Self::AlreadyHas | Self::MostOnOne(_) | Self::NotAmong)
    }
}

/// Judges the options of one choice. It can be told of further picks, so that a whole choice is
/// filled without making a sheet for each.
pub struct Judge<'s, 'a> {
    sheet: &'s Sheet<'a>,
    all: &'s [BuildChoice],
    choice: &'s BuildChoice,
    picks: Vec<BuildOption>,
    /// How many times the character has each feature, feat and spell, by `KIND/ID`.
    held: FxHashMap<SmolStr, usize>,
    /// The lists and spells that features add to the class's own.
    more_spells: Vec<SmolStr>,
    /// By a level of spell, how many picks can be of that or higher. The last is the highest.
    spell_limits: BTreeMap<u32, usize>,
    /// Each attribute without the points of any choice.
    scores: Vec<i64>,
}

impl<'s, 'a> Judge<'s, 'a> {
    pub fn new(sheet: &'s Sheet<'a>, all: &'s [BuildChoice], choice: &'s BuildChoice) -> Self {
        let mut judge = Self {
            sheet,
            all,
            choice,
            picks: choice.picks.clone(),
            held: FxHashMap::default(),
            more_spells: Vec::new(),
            spell_limits: BTreeMap::new(),
            scores: Vec::new(),
        };
        let Some(written) = choice.written() else { return judge };
        if written.spells.is_some() || !written.feats.is_empty() || !written.features.is_empty() {
            judge.gather_held();
        }
        if let Some(spells) = &written.spells {
            judge.spell_limits = judge.limits(written, spells);
        }
        if written.points.is_some() {
            // At level 1 no feature has raised a score, which could take it past the cap.
            let classes =
                sheet.classes().iter().take(1).map(|one| Class::new(&one.name, 1)).collect();
            let details = Details {
                classes,
                added_options: sheet.details.added_options.clone(),
                ..Details::default()
            };
            let bare =
                Sheet::new(sheet.rules, Subject { level: 1, details: &details, ..sheet.subject });
            judge.scores =
                (0..sheet.rules.attributes.len()).map(|at| bare.value(at).unwrap_or(0)).collect();
        }
        judge
    }

    fn gather_held(&mut self) {
        let (sheet, powers) = (self.sheet, self.sheet.held_powers());
        let given = powers.iter().filter(|power| power.entry.is_none()).map(|power| &power.content);
        let entries =
            sheet.details.entries.iter().filter(|one| !one.is_gear() && one.kind != kind::SPELL);
        let spells = sheet.spells_given(&powers);
        let spells = spells
            .iter()
            .filter(|one| one.spell().is_some_and(|spell| spell.readiness != Readiness::Borrowed));
        let contents = entries.filter_map(|entry| entry.mechanics(sheet.rules));
        for content in given.chain(contents).chain(spells.map(|one| &one.content)) {
            *self.held.entry(without_pack(&content.id).into()).or_default() += 1;
        }
        let is_own = |power: &&Power| sheet.class_giving(&power.content) == self.choice.asker.class;
        let widening = powers.iter().filter(|one| {
            one.content.feature.as_ref().is_some_and(|own| !own.adds_spells.is_empty())
        });
        let features = widening.filter(is_own).filter_map(|power| power.content.feature.as_ref());
        self.more_spells = features.flat_map(|feature| feature.adds_spells.clone()).collect();
    }

    /// A spell could be picked only once its level was in reach, as a new one or by a swap.
    fn limits(&self, written: &EntryChoice, spells: &SpellChoice) -> BTreeMap<u32, usize> {
        let (sheet, now) = (self.sheet, self.choice.asker.level);
        let mut limits = BTreeMap::from([(spells.level, usize::MAX)]);
        let Some(highest) = &spells.highest else { return limits };
        let first = if spells.swaps.is_some() { 1 } else { now };
        for level in first..=now.min(sheet.rules.max_level) {
            let reached = sheet.view().of_class(level).entry_number(highest).clamp(0, 99) as u32;
            let most = spells.swaps.filter(|_| level > 1).map_or(usize::MAX, |swaps| {
                let gained =
                    sheet.count_at(written, now).saturating_sub(sheet.count_at(written, level - 1));
                gained + swaps as usize * (now - level + 1) as usize
            });
            limits.entry(reached.max(spells.level)).or_insert(most);
        }
        limits
    }

    /// Takes `option` as picked from now on.
    pub fn note(&mut self, option: &BuildOption) {
        self.picks.push(option.clone());
        if matches!(option.kind, OptionKind::Feat | OptionKind::Feature | OptionKind::Spell) {
            *self.held.entry(without_pack(&option.id).into()).or_default() += 1;
        }
    }

    pub fn picks(&self) -> &[BuildOption] {
        &self.picks
    }

    /// What stands against picking `option` next.
    pub fn against(&self, option: &BuildOption) -> Option<Obstacle> {
        let is_picked = self.picks.iter().any(|pick| pick.is(option));
        if is_picked && !self.choice.repeats(option) || self.has(option) {
            return Some(Obstacle::AlreadyHas);
        }
        self.by_the_rules(option, 1)
    }

    /// What stands against keeping one of the choice's picks.
    pub fn against_keeping(&self, pick: &BuildOption) -> Option<Obstacle> {
        let sheet = self.sheet;
        let is_groundless = pick.kind == OptionKind::Expertise && {
            let mut picks = self.all.iter().flat_map(|choice| &choice.picks);
            sheet.rules.value_at(&pick.id).is_some_and(|at| sheet.granted_rank(at) == 0)
                && !picks.any(|one| one.kind == OptionKind::Skill && one.id == pick.id)
        };
        match pick.kind {
            _ if is_groundless => Some(Obstacle::NotProficient),
            OptionKind::Proficiency
                if sheet.granted_proficiencies().any(|own| own == pick.name) =>
            {
                Some(Obstacle::AlreadyHas)
            }
            OptionKind::Feat | OptionKind::Feature
                if !pick.is_repeatable() && self.times_held(pick) > 1 =>
            {
                Some(Obstacle::AlreadyHas)
            }
            OptionKind::Skill => None,
            _ => self.by_the_rules(pick, 0),
        }
    }

    fn times_held(&self, option: &BuildOption) -> usize {
        self.held.get(without_pack(&option.id)).copied().unwrap_or(0)
    }

    fn rank(&self, key: &str) -> usize {
        self.sheet.rules.value_at(key).map_or(0, |at| self.sheet.rank(at))
    }

    fn has(&self, option: &BuildOption) -> bool {
        let (sheet, choice) = (self.sheet, self.choice);
        match option.kind {
            OptionKind::Skill => self.rank(&option.id) >= 1,
            OptionKind::Expertise => self.rank(&option.id) >= 2,
            OptionKind::Proficiency => {
                text::find(&sheet.proficiencies(), &option.name, |own| [own]).is_some()
            }
            OptionKind::Mastery => sheet.details.masteries.contains(&option.id),
            OptionKind::Spell if choice.spells().is_some_and(|spells| spells.from_spellbook) => {
                let mut entries = sheet.details.entries.iter();
                entries.any(|one| Some(&one.id) == option.entry.as_ref() && one.given_by.is_some())
            }
            OptionKind::Spell if option.entry.is_some() => self
                .all
                .iter()
                .flat_map(|other| &other.picks)
                .any(|pick| pick.entry == option.entry),
            // A feat that opened itself would never end.
            OptionKind::Feat | OptionKind::Feature
                if choice.id.split('/').rev().skip(1).any(|part| part == option.short_id()) =>
            {
                true
            }
            // Each taking of a feat picks another of its options, so it runs out with them.
            OptionKind::Feat | OptionKind::Feature if option.is_repeatable() => {
                let mut counts = choice.opened_by(option).iter().map(|one| one.options.len());
                counts.any(|count| count > 0 && self.times_held(option) >= count)
            }
            OptionKind::Feat | OptionKind::Feature | OptionKind::Spell => {
                self.times_held(option) > 0
            }
            OptionKind::Written(_) => self.is_taken_by_a_twin(option),
            _ => false,
        }
    }

    /// Whether another taking of the same feat has that option, picked or decided by its giver.
    fn is_taken_by_a_twin(&self, option: &BuildOption) -> bool {
        let Some(feat) = self.choice.asker.content.as_ref().filter(|one| one.kind() == kind::FEAT)
        else {
            return false;
        };
        let opened = self.choice.opened_by(option);
        let twins = self.all.iter().filter(|other| {
            other.asker.content.as_ref().is_some_and(|own| own.id == feat.id)
                && !other.is_under(&self.choice.id)
        });
        let mut theirs = twins.filter_map(BuildChoice::written);
        theirs.any(|theirs| opened.iter().any(|own| std::ptr::eq(&**own, theirs)))
    }

    /// `more` is 1 for an option that is yet to be picked, and 0 for one that is.
    fn by_the_rules(&self, option: &BuildOption, more: usize) -> Option<Obstacle> {
        let (sheet, rules) = (self.sheet, self.sheet.rules);
        let Some(written) = self.choice.written() else {
            return self.choice.asker.class.as_ref().and_then(|_| self.prerequisite(option));
        };
        let is_listed = written.lists(option, rules);
        match option.kind {
            OptionKind::Point if !is_listed => Some(Obstacle::NotAmong),
            OptionKind::Point => self.point(written, option, more),
            // Whoever has all of a list already picks any other.
            OptionKind::Skill if !is_listed => {
                let mut listed = written.skills.iter().flat_map(|key| rules.values_of(key));
                let is_picked =
                    |at: usize| self.picks.iter().any(|one| one.id == rules.values[at].key);
                listed
                    .any(|at| sheet.rank(at) == 0 && !is_picked(at))
                    .then_some(Obstacle::NotOnList)
            }
            _ if !is_listed => Some(Obstacle::NotOnList),
            OptionKind::Expertise => {
                (self.rank(&option.id) == 0).then_some(Obstacle::NotProficient)
            }
            OptionKind::Feat => {
                self.prerequisite(option).or_else(|| self.too_many_late_feats(option, more))
            }
            OptionKind::Feature => self.prerequisite(option),
            OptionKind::Form => {
                let (form, monster, now) =
                    (self.choice.form()?, option.content.as_ref()?, self.choice.asker.level);
                let first = (now..=rules.max_level).find(|level| form.allows(monster, *level));
                first.filter(|first| *first > now).map(Obstacle::Level)
            }
            OptionKind::Spell => self.spell(written.spells.as_ref()?, option, more),
            OptionKind::Written(_) => {
                let kit = self.choice.written_option(option).filter(|kit| kit.if_proficient)?;
                let mut gear = kit.gear.iter().filter_map(|(name, _)| rules.gear.named(name));
                (!gear.all(|gear| sheet.is_trained_with(gear))).then_some(Obstacle::NotProficient)
            }
            _ => None,
        }
    }

    fn prerequisite(&self, option: &BuildOption) -> Option<Obstacle> {
        let (asker, feature) = (&self.choice.asker, option.content.as_ref()?.feature.as_ref()?);
        let level =
            if option.kind == OptionKind::Feat { asker.character_level } else { asker.level };
        if let Some(needed) = feature.level.filter(|needed| *needed > level) {
            return Some(Obstacle::Level(needed));
        }
        let has_one =
            feature.needs.is_empty() || feature.needs.iter().any(|id| self.held.contains_key(id));
        let holds =
            feature.requires.as_ref().is_none_or(|when| self.sheet.view().entry_holds(when));
        (!has_one || !holds).then(|| Obstacle::Prerequisite(feature.prerequisite.clone()))
    }

    /// The order of a character's levels is not kept, but each of them brought one feat at most.
    fn too_many_late_feats(&self, option: &BuildOption, more: usize) -> Option<Obstacle> {
        let level_of = |feat: &BuildOption| feat.content.as_ref()?.feature.as_ref()?.level;
        let needed = level_of(option).filter(|needed| *needed > 1)?;
        let others = self
            .all
            .iter()
            .filter(|other| other.id != self.choice.id)
            .flat_map(|other| &other.picks);
        let late = others
            .chain(&self.picks)
            .filter(|pick| pick.kind == OptionKind::Feat && level_of(pick) >= Some(needed));
        let reached = needed.saturating_add((late.count() + more).saturating_sub(1) as u32);
        (reached > self.sheet.level()).then_some(Obstacle::Level(reached))
    }

    fn spell(&self, spells: &SpellChoice, option: &BuildOption, more: usize) -> Option<Obstacle> {
        let (content, level) = (option.content.as_ref()?, option.spell_level());
        let is_added = || {
            let lists = content.spell.iter().flat_map(|spell| &spell.classes).map(SmolStr::as_str);
            let mut names = lists.chain([content.short_id()]);
            level > 0
                && spells.held != SpellHolding::Always
                && names.any(|name| self.more_spells.iter().any(|own| own == name))
        };
        if !(spells.from_spellbook || spells.has_list_of(content) || is_added()) {
            return Some(Obstacle::NotOnList);
        }
        let highest = *self.spell_limits.keys().next_back()?;
        if level > highest {
            return Some(Obstacle::SpellTooHigh(highest));
        }
        self.spell_limits.range(..=level).rev().find_map(|(&level, &most)| {
            let picked = || self.picks.iter().filter(|pick| pick.spell_level() >= level).count();
            (most < usize::MAX && picked() + more > most)
                .then_some(Obstacle::TooManyHigh { most, level })
        })
    }

    fn point(&self, written: &EntryChoice, option: &BuildOption, more: usize) -> Option<Obstacle> {
        let points = written.points.as_ref()?;
        let own = self.picks.iter().filter(|pick| pick.id == option.id).count() + more;
        if let Some(each) = points.each.filter(|each| own > *each as usize) {
            return Some(Obstacle::MostOnOne(each));
        }
        let cap = points.cap?;
        (self.score_under(cap, &option.id) + more as i64 > i64::from(cap))
            .then_some(Obstacle::ScoreAtCap(cap))
    }

    /// An attribute's score, with the points of every choice whose cap is no higher than `cap`.
    pub fn score_under(&self, cap: u32, key: &str) -> i64 {
        let others = self.all.iter().filter(|other| {
            let points = other.written().and_then(|written| written.points.as_ref());
            other.id != self.choice.id && points.is_some_and(|points| points.cap <= Some(cap))
        });
        let picks = others.flat_map(|other| &other.picks).chain(&self.picks);
        let at = self.sheet.rules.attributes.iter().position(|one| one.key == key);
        let bare = at.and_then(|at| self.scores.get(at)).copied().unwrap_or(0);
        bare.saturating_add(picks.filter(|pick| pick.id == key).count() as i64)
    }
}

fn without_pack(id: &str) -> &str {
    id.split_once('/').map_or(id, |(_, rest)| rest)
}

impl Sheet<'_> {
    /// What stands against a level in `class`, which both it and the classes so far have a say in.
    pub fn against_level_in(&self, class: &BuildOption) -> Option<Obstacle> {
        if self.classes().is_empty() || self.classes().iter().any(|own| own.name == class.name) {
            return None;
        }
        let unmet = |content: &Arc<CompendiumEntry>| {
            let feature = content.feature.as_ref()?;
            (!self.view().entry_holds(feature.requires.as_ref()?))
                .then(|| feature.prerequisite.clone())
        };
        let leaving = self.sources.iter().find_map(|source| {
            let own = source.option.and_then(|option| option.linked_entry(self.rules));
            let own = own
                .or_else(|| source.added?.copy.entry())
                .filter(|own| own.kind() == kind::CLASS)?;
            Some(Obstacle::CannotLeave(source.name.clone(), unmet(own)?))
        });
        class.content.as_ref().and_then(unmet).map(Obstacle::Prerequisite).or(leaving)
    }
}
