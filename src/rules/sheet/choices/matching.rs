//! Which options, and which things on a sheet, belong to a choice.

use smol_str::SmolStr;

use super::build_choice::{BuildChoice, BuildOption, OptionKind};
use super::holdings::{Holding, Role};
use crate::rules::Ruleset;
use crate::rules::compendium::{CompendiumEntry, EntryChoice, SpellChoice, SpellHolding};
use crate::text;

impl Ruleset {
    /// The names that `names` stand for. Each is that of a list, of a kind of gear, or of one thing.
    pub fn listed<'r>(&'r self, names: &'r [SmolStr]) -> Vec<&'r SmolStr> {
        let meant = |name: &'r SmolStr| match self.lists.get(name) {
            Some(list) => list.iter().collect(),
            None => {
                let of_kind = self.gear.iter().filter(|gear| gear.kind == *name);
                let of_kind: Vec<_> = of_kind.map(|gear| &gear.name).collect();
                if of_kind.is_empty() { vec![name] } else { of_kind }
            }
        };
        names.iter().flat_map(meant).collect()
    }

    /// Whether the value with `key` is among `keys`, itself or by its group.
    fn is_among(&self, keys: &[SmolStr], key: &str) -> bool {
        let group = self.value_at(key).and_then(|at| self.values[at].group.as_ref());
        keys.iter().any(|own| own == key || Some(own) == group)
    }
}

impl SpellChoice {
    pub(super) fn has_list_of(&self, content: &CompendiumEntry) -> bool {
        let mut classes = content.spell.iter().flat_map(|spell| &spell.classes);
        self.lists.is_empty() || classes.any(|class| self.lists.contains(class))
    }

    /// Whether it is the right sort of spell, whoever's list it is on.
    pub(super) fn suits(&self, content: &CompendiumEntry) -> bool {
        content.spell.as_ref().is_some_and(|spell| {
            (self.school.is_empty() || self.school == spell.school)
                && (spell.ritual || !self.ritual)
        })
    }

    /// A level that only time will bring within reach counts too.
    pub(super) fn spans(&self, level: u32) -> bool {
        level == self.level || level > self.level && self.highest.is_some()
    }
}

impl EntryChoice {
    /// Whether `option` is on this choice's list. Spells are judged apart.
    pub(super) fn lists(&self, option: &BuildOption, rules: &Ruleset) -> bool {
        let feature = option.content.as_ref().and_then(|content| content.feature.as_ref());
        let is_named = |names: &[SmolStr]| {
            let group = feature.map(|feature| &feature.group);
            names.iter().any(|name| Some(name) == group || name == option.short_id())
        };
        let is_listed = |names: &[SmolStr]| {
            text::find(&rules.listed(names), &option.name, |name| [name.as_str()]).is_some()
        };
        match option.kind {
            OptionKind::Skill => rules.is_among(&self.skills, &option.id),
            OptionKind::Expertise => rules.is_among(&self.expertise, &option.id),
            OptionKind::Proficiency => is_listed(&self.proficiencies),
            OptionKind::Mastery => is_listed(&self.masteries),
            OptionKind::Feat => {
                self.feats.iter().any(|own| own == Self::ANY) || is_named(&self.feats)
            }
            OptionKind::Feature => is_named(&self.features),
            OptionKind::Point => self
                .points
                .as_ref()
                .is_some_and(|points| points.among.is_empty() || points.among.contains(&option.id)),
            _ => true,
        }
    }
}

impl BuildChoice {
    /// Whether a pick that is noted for this choice could be `holding`.
    pub(super) fn could_hold(&self, holding: &Holding) -> bool {
        let Some(written) = self.written() else { return false };
        match (&holding.role, &written.spells, &written.points) {
            (Role::InBook(_), Some(spells), _) => spells.held == SpellHolding::Spellbook,
            (Role::Ready(spell), Some(spells), _) => match spells.held {
                SpellHolding::Prepared => spell.given_by.is_none(),
                SpellHolding::Spellbook => false,
                SpellHolding::Always => true,
            },
            (Role::Placed(offer), _, Some(points)) => points.offer.as_ref() == Some(offer),
            (Role::Bonus(feat), _, Some(points)) => {
                points.offer.is_none() && self.asker.entry.as_ref() == Some(feat)
            }
            (Role::Plain, ..) => !match holding.option.kind {
                OptionKind::Skill => &written.skills,
                OptionKind::Expertise => &written.expertise,
                OptionKind::Proficiency => &written.proficiencies,
                OptionKind::Mastery => &written.masteries,
                OptionKind::Feat => &written.feats,
                _ => &written.features,
            }
            .is_empty(),
            _ => false,
        }
    }

    /// Whether `holding` counts as a pick for this choice, though nothing says that it is.
    pub(super) fn would_count(&self, holding: &Holding, rules: &Ruleset) -> bool {
        let Some(written) = self.written().filter(|_| self.could_hold(holding)) else {
            return false;
        };
        let (Role::InBook(spell) | Role::Ready(spell), Some(wanted)) =
            (&holding.role, &written.spells)
        else {
            return written.lists(&holding.option, rules);
        };
        let content = holding.option.content.as_deref();
        let fits = wanted.spans(spell.level)
            && content.map_or(wanted.school.is_empty(), |content| wanted.suits(content));
        fits && match (wanted.held, &spell.given_by) {
            (SpellHolding::Always, Some(giver)) => giver == self.source(),
            (SpellHolding::Always, None) => {
                !wanted.from_spellbook && content.is_some_and(|one| wanted.has_list_of(one))
            }
            (_, giver) => giver.is_none() && spell.class == self.asker.class,
        }
    }
}
