//! Several characters side by side.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::roster::Character;
use crate::rules::{Breakdown, Ruleset, Rulesets, ValueRef};
use crate::text;

/// The characters of one ruleset, whose numbers can therefore be compared.
#[derive(Clone, Debug)]
pub struct Party {
    pub ruleset: Arc<Ruleset>,
    /// Each a short name and a full one.
    pub columns: Vec<(String, String)>,
    pub rows: Vec<(Arc<Character>, Vec<Cell>)>,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub shown: String,
    pub breakdown: Option<Breakdown>,
}

impl Party {
    /// One table for each ruleset among `characters`.
    pub fn of(characters: &[Arc<Character>], rulesets: &Rulesets) -> Vec<Self> {
        let mut parties: IndexMap<&str, Self> = IndexMap::new();
        for character in characters {
            let party = parties
                .entry(&character.ruleset)
                .or_insert_with(|| Self::empty(rulesets.or_missing(&character.ruleset)));
            party.rows.push((character.clone(), party.cells(character)));
        }
        parties.into_values().collect()
    }

    fn values(rules: &Ruleset) -> impl Iterator<Item = usize> {
        let scores = (0..rules.attributes.len()).filter(|at| !rules.attributes[*at].minor);
        rules.party.at.iter().copied().chain(scores)
    }

    fn empty(ruleset: Arc<Ruleset>) -> Self {
        let abbreviated = |name: &str| match name.split_whitespace().count() {
            0 | 1 => name.to_owned(),
            _ => text::joined(name.split_whitespace().map(|word| text::head(word, 1)), "")
                .to_uppercase(),
        };
        let health =
            ruleset.health.iter().map(|health| &ruleset.resources[health.resource.at].name);
        let health = health.map(|name| (abbreviated(name), name.clone()));
        let values = Self::values(&ruleset).map(|at| {
            let value = &ruleset.values[at];
            (
                ruleset.attributes.get(at).map_or(value.short(), |one| &one.short).to_owned(),
                value.name.clone(),
            )
        });
        Self { columns: health.chain(values).collect(), rows: Vec::new(), ruleset: ruleset.clone() }
    }

    fn cells(&self, character: &Character) -> Vec<Cell> {
        let (rules, sheet) = (&self.ruleset, character.sheet(&self.ruleset));
        let explain = |at: usize| sheet.explain(&ValueRef::of(&rules.values[at].key));
        let health = rules.health.iter().map(|health| {
            let (now, most) = sheet.resource_amount(health.resource.at);
            Cell {
                shown: format!("{now}/{}", most.unwrap_or(now)),
                breakdown: rules.resources[health.resource.at].limit.and_then(explain),
            }
        });
        let values = Self::values(rules).map(|at| match sheet.applies(at) {
            true => {
                // A score that can be worn down is shown with what is left of it.
                let worn = rules
                    .resources
                    .iter()
                    .position(|one| one.limit == Some(at) && !one.counts_up)
                    .map(|one| sheet.resource_amount(one));
                let left = worn
                    .filter(|(now, most)| Some(*now) != *most)
                    .map(|(now, _)| format!("{now}/"));
                Cell { shown: left.unwrap_or_default() + &sheet.shown(at), breakdown: explain(at) }
            }
            false => Cell { shown: "–".into(), breakdown: None },
        });
        health.chain(values).collect()
    }
}
