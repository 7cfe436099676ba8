//! Spell scrolls: which spells one can hold, and what it does once it holds one.

use std::sync::Arc;

use super::compendium::{BuiltInPack, CompendiumEntry, SpellToCast, kind};
use super::{Entry, Ruleset};

/// The last part of the id of a scroll for a spell of any level. That of one level goes on from it.
const ANY_SCROLL: &str = "spell-scroll";

fn scroll_for(spell: &CompendiumEntry) -> Option<String> {
    Some(match spell.spell.as_ref()?.level? {
        0 => format!("{ANY_SCROLL}-cantrip"),
        level => format!("{ANY_SCROLL}-level-{level}"),
    })
}

fn last_part(id: &str) -> &str {
    id.rsplit('/').next().unwrap_or(id)
}

impl Entry {
    /// The built-in spells that could be written on it. There are none unless it is a scroll.
    pub fn spells_it_can_hold(&self, rules: &Ruleset) -> Vec<&'static Arc<CompendiumEntry>> {
        let own = self.mechanics(rules).map(|content| last_part(&content.id));
        let Some(own) = own.filter(|own| self.is_gear() && own.starts_with(ANY_SCROLL)) else {
            return Vec::new();
        };
        let spells = BuiltInPack::of_ruleset(&rules.id).and_then(|pack| pack.part(kind::SPELL));
        let spells = spells.into_iter().flat_map(|part| part.entries());
        spells.filter(|one| own == ANY_SCROLL || scroll_for(one).as_deref() == Some(own)).collect()
    }

    pub fn written_spell(&self) -> Option<&'static Arc<CompendiumEntry>> {
        BuiltInPack::entry(self.spell.as_ref()?)
    }

    /// The scroll of its spell's level, which has the DC and the attack bonus, made to cast that spell.
    pub(super) fn written_scroll(&self, rules: &Ruleset) -> Option<Arc<CompendiumEntry>> {
        let spell = self.written_spell()?;
        let mut scroll = (**rules.built_in(kind::MAGIC_ITEM, &scroll_for(spell)?)?).clone();
        let cast = SpellToCast { spell: last_part(&spell.id).into(), ..SpellToCast::default() };
        scroll.actions.first_mut()?.casts = vec![cast];
        Some(scroll.into())
    }
}
