//! Marking what a character had spent in the other tool: hit points, slots, uses and coins.

use indexmap::IndexMap;

use super::entry::ImportedEntry;
use super::{Imported5e, MOST_ENTRIES, names};
use crate::exchange::LeftOut;
use crate::roster::{Character, PlayAction};
use crate::rules::{Cost, Counter, Ruleset, Score, Sheet};
use crate::text::{self, loose};

fn resource_called(rules: &Ruleset, name: &str) -> Option<usize> {
    let plain = loose(text::head(name, 100));
    rules.resources.iter().position(|own| own.key == name || loose(&own.name) == plain)
}

/// Where a sheet counts the uses of the resource, the feature or the free spell of that name.
fn counter_called(sheet: &Sheet, name: &str) -> Option<Cost> {
    let powers = sheet.powers();
    let forms = names::short_forms(name);
    forms.into_iter().chain([forms[3].trim_end_matches('s')]).map(loose).find_map(|wanted| {
        let resource = resource_called(sheet.rules, &wanted).filter(|at| sheet.has_resource(*at));
        let named = powers.iter().filter(|power| {
            [&power.name].into_iter().chain(power.content.names()).any(|own| loose(own) == wanted)
        });
        let mut of_powers = named.filter_map(|power| {
            let ways =
                || sheet.actions_of(power).into_iter().flat_map(|usable| sheet.ways(&usable));
            let is_slot = |cost: &Cost| {
                sheet.slots().iter().any(|(at, _)| cost.counter == Counter::Resource(*at))
            };
            sheet
                .shared_uses(power)
                .or_else(|| ways().flat_map(|way| way.costs).find(|cost| !is_slot(cost)))
        });
        resource.map(|at| sheet.resource_cost(at, 1)).or_else(|| of_powers.next())
    })
}

impl Imported5e {
    /// A counter is the resource or the feature of its name if they have one, and otherwise a
    /// feature with uses.
    pub(super) fn place_counters(&mut self, sheet: &Sheet) {
        for (name, limit) in std::mem::take(&mut self.counters).into_iter().take(50) {
            if let Some(Cost { counter: Counter::Resource(at), .. }) = counter_called(sheet, &name)
            {
                self.resource_amount(&sheet.rules.resources[at].key, limit.most - limit.spent);
                continue;
            }
            if counter_called(sheet, &name).is_some() {
                self.spent_uses.extend((limit.spent > 0).then_some((name, limit.spent)));
                continue;
            }
            let is_it = |one: &ImportedEntry| loose(&one.entry.name) == loose(&name);
            let entry = match self.entries.iter().position(is_it) {
                Some(at) => &mut self.entries[at],
                None => self.entry("feature", &name),
            };
            entry.limited(entry.entry.uses.is_empty().then_some(limit));
        }
    }

    pub(super) fn mark_what_is_spent(&mut self, character: &mut Character, rules: &Ruleset) {
        self.count_pact_slots(&character.sheet(rules));
        let resources = self.resources.iter().take(MOST_ENTRIES);
        let mut resources: IndexMap<usize, i64> = resources
            .filter_map(|(name, amount)| Some((resource_called(rules, name)?, *amount)))
            .collect();
        for (name, spent) in std::mem::take(&mut self.spent_uses).into_iter().take(100) {
            match counter_called(&character.sheet(rules), &name).map(|cost| cost.counter) {
                Some(Counter::Resource(at)) => drop(resources.entry(at).or_insert(-spent)),
                Some(Counter::Spent(key)) => {
                    character.change_details(|details| details.spent.set(&key, Score(spent as i32)))
                }
                Some(Counter::Uses(at)) => {
                    character.change_details(|details| details.entries[at].spent = spent as u32)
                }
                _ => self.left_out.push(LeftOut::SpentUses(name)),
            }
        }
        for (at, amount) in resources {
            let (_, most) = character.sheet(rules).resource_amount(at);
            let now = if amount < 0 { most.unwrap_or(0) + amount } else { amount };
            let now = now.clamp(0, most.unwrap_or(1_000_000_000));
            let act = PlayAction::Set(rules.resources[at].key.clone(), now);
            if let Ok((after, _)) = character.apply(rules, &act) {
                *character = after;
            }
        }
    }

    /// A tool with no place for pact slots has them among the slots of their level.
    fn count_pact_slots(&mut self, sheet: &Sheet) {
        const PACT: &str = "pact_slots";
        let slots = sheet.slots();
        let is_pact = |at: &usize| sheet.rules.resources[*at].key == PACT;
        let Some((_, level)) = slots.iter().find(|(at, _)| is_pact(at)) else { return };
        let is_shared = slots.iter().any(|(at, own)| own == level && !is_pact(at));
        if !is_shared && self.resources.iter().all(|(name, _)| name != PACT) {
            let of_level = format!("spell_slots_{level}");
            let counted = self.resources.iter_mut().filter(|(name, _)| *name == of_level);
            counted.for_each(|(name, _)| *name = PACT.into());
        }
    }
}
