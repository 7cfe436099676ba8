//! A roster's encounters: finding them and their creatures, and saving what is done at the table.

use std::sync::Arc;

use smol_str::SmolStr;

use super::rosters::characters::stamped;
use super::{Error, Library, RosterName, new_id};
use crate::fight::{Creature, Event, FightError, Joiner, TableAction};
use crate::roster::{Change, Roster};
use crate::rules::Ruleset;
use crate::rules::compendium::kind;

pub fn new_encounter_id() -> SmolStr {
    new_id().as_str().into()
}

impl Library {
    /// Does what `decide` makes of the roster as it is while it is locked, and gives it as it is afterwards.
    pub fn at_table(
        &self,
        name: &RosterName,
        decide: impl FnOnce(&Roster) -> Result<TableAction, Error>,
    ) -> Result<(Roster, Vec<Event>), Error> {
        let mut outcome = Default::default();
        self.change_all(name, |roster| {
            let (changes, events) = self.changes_at_table(roster, &decide(roster)?)?;
            outcome = (roster.clone(), events);
            outcome.0.apply(&changes);
            Ok(changes)
        })?;
        Ok(outcome)
    }

    pub(super) fn changes_at_table(
        &self,
        roster: &Roster,
        action: &TableAction,
    ) -> Result<(Vec<Change>, Vec<Event>), FightError> {
        let (changes, events) = action.plan(roster, &self.rulesets())?;
        let stamp = |change| match change {
            Change::Edit { before, after } => {
                Change::Edit { before, after: stamped(Arc::unwrap_or_clone(after)) }
            }
            other => other,
        };
        Ok((changes.into_iter().map(stamp).collect(), events))
    }

    /// The roster's character with that name or id, or else so many of the compendium's monster.
    pub fn joiner(
        &self,
        roster: &Roster,
        name: &RosterName,
        rules: &Arc<Ruleset>,
        who: &str,
        count: usize,
    ) -> Result<Joiner, Error> {
        let nobody = match super::rosters::characters::only(roster, name, who) {
            Ok(character) => {
                return Ok(Joiner { creature: Creature::of(character, &self.rulesets()), count });
            }
            Err(nobody @ Error::Nobody { .. }) => nobody,
            Err(other) => return Err(other),
        };
        let compendium = self.compendium(rules);
        if compendium.of_kind(kind::MONSTER).is_empty() {
            return Err(nobody);
        }
        let content = compendium
            .find(who, &[kind::MONSTER])
            .map_err(|missing| Error::NoCreature(missing.name))?;
        Ok(Joiner::monsters(content, count, &compendium)?)
    }
}
