//! What an entry that is linked to the compendium does to a sheet.

use crate::rules::compendium::{self, kind};
use crate::rules::ruleset::Effect;
use crate::rules::{Entry, Ruleset};

impl Entry {
    /// Those that hold all the time, and that a sheet can judge. A bonus that the player has
    /// typed takes the place of any on the same value, so that none counts twice.
    pub(super) fn linked_effects(&self, rules: &Ruleset) -> Vec<Effect> {
        // A spell does nothing until it is cast, so no sheet needs to read the spells.
        let content = (self.kind != kind::SPELL).then(|| self.content(rules)).flatten();
        let Some(grants) = content.and_then(|content| content.grants.as_ref()) else {
            return Vec::new();
        };
        let typed: Vec<usize> =
            self.bonuses.iter().flat_map(|bonus| rules.values_of(&bonus.to)).collect();
        let link = |effect: &compendium::Effect| {
            let mut to = rules.targets(&effect.to).ok()?;
            to.at.retain(|at| !typed.contains(at));
            let when = effect.when.as_ref().map(|when| rules.condition(when.text()));
            let change = effect.changes().next();
            let change = change.map(|(how, by)| rules.formula(by.text()).map(|by| (how, by)));
            let (when, change) = (when.transpose().ok()?, change.transpose().ok()?);
            let mode = effect.mode.as_ref().map(ToString::to_string);
            Some(Effect { to, name: None, when, change, mode })
        };
        let always = grants.parts().into_iter().filter(|grants| grants.only.is_empty());
        let effects = always.flat_map(|grants| &grants.effects);
        effects
            .filter(|one| !one.needs_judgement() && one.dice.is_none())
            .filter_map(link)
            .collect()
    }
}
