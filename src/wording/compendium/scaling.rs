//! What a higher slot adds to a spell.

use indexmap::IndexMap;
use tr::tr;

use super::amount::dice;
use super::writer::{Writer, all_of, sentence};
use crate::rules::compendium::{Action, Amount, Outcome};
use crate::text::joined;

impl Writer<'_> {
    /// Actions that grow alike share a sentence, and are named only if others grow differently.
    pub fn higher_slots(&self) -> String {
        let level = self.entry.spell.as_ref().and_then(|spell| spell.level).unwrap_or(1);
        let mut growths = IndexMap::<String, Vec<&str>>::new();
        for action in &self.entry.actions {
            let every = action.higher_slots.as_ref().and_then(|higher| higher.every).unwrap_or(1);
            let (gains, level) = (all_of(self.gains(action)), action.spends_slot.unwrap_or(level));
            let words = tr!(
                "{gains} for each slot level above {level}"
                    | "{gains} for every {n} slot levels above {level}" % every,
                gains,
                level
            );
            let words = match action.higher_slots.as_ref().and_then(|higher| higher.up_to) {
                Some(most) => tr!("{words}, up to level {most}", words, most),
                None => words,
            };
            if !gains.is_empty() {
                growths.entry(words).or_default().push(&action.name);
            }
        }
        let named =
            growths.iter().map(|(words, names)| match growths.len() > 1 && !names.contains(&"") {
                true => sentence(&format!("{}: {words}", names.join(", "))),
                false => sentence(words),
            });
        let notes = self.entry.actions.iter().filter_map(|action| action.higher_slots.as_ref());
        let notes: indexmap::IndexSet<_> = notes.map(|higher| higher.note.clone()).collect();
        joined(named.chain(notes), " ")
    }

    fn gains(&self, action: &Action) -> indexmap::IndexSet<String> {
        let higher = action.higher_slots.clone().unwrap_or_default();
        let outcomes = action.outcomes().flat_map(|(_, outcome)| more_dice(outcome));
        outcomes
            .chain(higher.targets.map(|count| tr!("{n} more target" | "{n} more targets" % count)))
            .chain(higher.repeats.map(|count| tr!("{n} more strike" | "{n} more strikes" % count)))
            .collect()
    }
}

fn more_dice(outcome: &Outcome) -> Vec<String> {
    let more = |amount: &Amount| Some(format!("+{}", dice(amount.per_slot.as_ref()?)));
    let granted = outcome.grants.iter().flat_map(|grants| grants.parts());
    let damage: Vec<_> =
        outcome.damage.iter().chain(granted.flat_map(|one| &one.extra_damage)).collect();
    // The type matters only where it tells which of several amounts grows.
    let is_mixed = damage.iter().filter(|amount| !amount.instead).count() > 1;
    let damage = damage.into_iter().filter_map(|amount| {
        let kind =
            if is_mixed && amount.or_types.is_empty() { amount.damage_type.as_str() } else { "" };
        let more = joined([&more(amount)?, kind], " ");
        Some(tr!("{more} damage", more))
    });
    let healing = outcome.healing.as_deref().and_then(more).map(|more| tr!("{more} healing", more));
    let temporary = outcome.temporary_hp.as_deref().and_then(more);
    damage
        .chain(healing)
        .chain(temporary.map(|more| tr!("{more} temporary hit points", more)))
        .collect()
}
