//! What is on a sheet that a choice could have put there.

use std::sync::Arc;

use smol_str::SmolStr;

use super::build_choice::{BuildOption, OptionKind};
use crate::rules::compendium::{CompendiumEntry, kind};
use crate::rules::{Entry, EntryId, Readiness, Sheet};

/// More points than any offer has.
const MOST_POINTS: i32 = 100;

pub struct Holding {
    pub option: BuildOption,
    pub role: Role,
    pub is_claimed: bool,
}

pub enum Role {
    Plain,
    /// A spell is listed once as this, and again as `Ready` if it can be cast.
    InBook(HeldSpell),
    Ready(HeldSpell),
    /// With the key of the offer that the point is from.
    Placed(SmolStr),
    /// With the id of the feat that the point is a bonus of.
    Bonus(EntryId),
}

#[derive(Clone)]
pub struct HeldSpell {
    pub level: u32,
    pub class: Option<SmolStr>,
    pub given_by: Option<SmolStr>,
}

impl Sheet<'_> {
    pub(super) fn holdings(&self) -> Vec<Holding> {
        let (rules, details, mut all) = (self.rules, self.details, Vec::new());
        let mut hold = |option, role| all.push(Holding { option, role, is_claimed: false });
        for (key, rank) in details.training.iter() {
            let Some(at) = rules.value_at(key) else { continue };
            let option = |kind| BuildOption::plain(kind, key, &rules.values[at].name);
            if rank.0 >= 1 && self.granted_rank(at) == 0 {
                hold(option(OptionKind::Skill), Role::Plain);
            }
            if rank.0 >= 2 {
                hold(option(OptionKind::Expertise), Role::Plain);
            }
        }
        for name in &details.proficiencies {
            hold(BuildOption::plain(OptionKind::Proficiency, name, name), Role::Plain);
        }
        for gear in details.masteries.iter().filter_map(|id| rules.gear.with_id(id)) {
            hold(BuildOption::of_gear(OptionKind::Mastery, gear), Role::Plain);
        }
        for (offer, placed) in details.placed.iter() {
            for (attribute, points) in placed.iter() {
                let Some(attribute) = rules.attribute(attribute) else { continue };
                for _ in 0..points.0.min(MOST_POINTS) {
                    let point = BuildOption::of_attribute(OptionKind::Point, attribute);
                    hold(point, Role::Placed(offer.clone()));
                }
            }
        }
        for (offer, points) in details.placed_elsewhere.iter() {
            for _ in 0..points.0.min(MOST_POINTS) {
                hold(BuildOption::as_it_was(), Role::Placed(offer.clone()));
            }
        }
        for entry in &details.entries {
            let kind = match entry.kind.as_str() {
                kind::FEAT => OptionKind::Feat,
                kind::FEATURE => OptionKind::Feature,
                _ => continue,
            };
            hold(held(kind, entry, self.content_by_name(entry)), Role::Plain);
            for bonus in entry.bonuses.iter().filter(|bonus| bonus.amount == "1") {
                let attribute = rules.attributes.iter().find(|one| one.key == bonus.to);
                attribute.inspect(|attribute| {
                    let point = BuildOption::of_attribute(OptionKind::Point, attribute);
                    hold(point, Role::Bonus(entry.id.clone()))
                });
            }
        }
        let has_spells = details.entries.iter().any(|entry| entry.kind == kind::SPELL);
        for power in if has_spells { self.spells() } else { Vec::new() } {
            let Some((at, state)) = power.entry.zip(power.spell()) else { continue };
            let entry = &details.entries[at];
            let option = held(OptionKind::Spell, entry, entry.mechanics(rules));
            let (class, given_by) = (state.class.clone(), entry.given_by.clone());
            let spell = HeldSpell { level: state.level, class, given_by };
            if spell.given_by.is_some() || state.readiness == Readiness::Prepared {
                hold(option.clone(), Role::Ready(spell.clone()));
            }
            hold(option, Role::InBook(spell));
        }
        all
    }

    /// An imported feat or feature may have nothing but its name.
    fn content_by_name<'s>(&'s self, entry: &'s Entry) -> Option<&'s Arc<CompendiumEntry>> {
        let of_a_class = || {
            let names = self.classes().iter().map(|class| format!("{} {}", class.name, entry.name));
            names.into_iter().find_map(|name| self.rules.built_in(&entry.kind, &name))
        };
        let named = || self.rules.built_in(&entry.kind, &entry.name).or_else(of_a_class);
        entry.mechanics(self.rules).or_else(|| named().map(|content| content as _))
    }
}

fn held(kind: OptionKind, entry: &Entry, content: Option<&Arc<CompendiumEntry>>) -> BuildOption {
    let option = match content {
        Some(content) => BuildOption::of(kind, content),
        None => BuildOption::plain(kind, &entry.id, &entry.name),
    };
    BuildOption { entry: Some(entry.id.clone()), ..option }
}
