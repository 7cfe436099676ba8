//! What befalls the target of an action.

use tr::tr;

use super::timing::feet;
use super::writer::{Writer, all_of, remarked};
use crate::rules::compendium::{Outcome, RepeatSave, Restores, SlotsBack};
use crate::text::{self, joined};

impl Writer<'_> {
    pub fn outcome(&self, outcome: &Outcome) -> String {
        let points = self.health_name().to_lowercase();
        let healing = outcome.healing.as_ref().map(|amount| {
            self.amount(amount, |how_much| match amount.plus {
                Some(_) => tr!("restores {points} equal to {how_much}", points, how_much),
                None if how_much == "1" => {
                    format!("{} 1 {}", tr!("restores"), points.trim_end_matches('s'))
                }
                None => tr!("restores {how_much} {points}", how_much, points),
            })
        });
        let temporary = outcome.temporary_hp.as_ref().map(|amount| {
            self.amount(amount, |how_much| match amount.plus {
                Some(_) => tr!("temporary hit points equal to {how_much}", how_much),
                None => tr!("{how_much} temporary hit points", how_much),
            })
        });
        let size = outcome.max_size.as_deref().map(text::capitalised);
        let size = size.map(|size| tr!("if it is {size} or smaller", size));
        let limits =
            all_of(size.into_iter().chain([outcome.only.clone()]).filter(|one| !one.is_empty()));
        let blocks = outcome.blocks.as_ref().map(|amount| {
            self.amount(amount, |how_much| tr!("takes {how_much} off the damage", how_much))
        });
        let amounts = healing.into_iter().chain(temporary).chain(blocks);
        let rest = joined(amounts.chain(self.restored(outcome)).chain(self.riders(outcome)), "; ");
        // A limit with nothing else to hold back is about the note.
        let (rest, note) = match (limits.is_empty(), rest.is_empty()) {
            (true, _) => (rest, outcome.note.clone()),
            (false, false) if rest.contains(';') => {
                (format!("{limits}: {rest}"), outcome.note.clone())
            }
            (false, false) => (format!("{rest}, {limits}"), outcome.note.clone()),
            (false, true) => (rest, format!("({}) {}", text::capitalised(&limits), outcome.note)),
        };
        let first = joined([self.damage(&outcome.damage), rest], "; ");
        let first = if first.is_empty() { first } else { format!("{first}.") };
        let broken = if outcome.ends_on_damage { tr!("Damage ends this.") } else { String::new() };
        joined([first, note.trim_end().into(), broken, repeat_save(&outcome.repeat_save)], " ")
    }

    fn restored(&self, outcome: &Outcome) -> Vec<String> {
        let one = |Restores { resource, amount, .. }: &Restores| {
            let what = resource
                .as_ref()
                .map_or_else(|| tr!("this feature's uses"), |key| self.resource(key));
            match amount.as_ref().map(|amount| self.number(amount)) {
                None => tr!("brings {what} to the full", what),
                Some(amount) => match amount.strip_prefix('−') {
                    Some(amount) => tr!("lowers {what} by {amount}", what, amount),
                    None => tr!("raises {what} by {amount}", what, amount),
                },
            }
        };
        let slots = outcome.slots_back.as_ref().map(|SlotsBack { levels, highest }| {
            tr!("brings back spent spell slots of level {highest} at most, whose levels add up to no more than {levels}", highest, levels = self.number(levels))
        });
        outcome.restores.iter().map(one).chain(slots).collect()
    }

    fn riders(&self, outcome: &Outcome) -> Vec<String> {
        let push = outcome.push.map(|push| match push < 0 {
            true => tr!("pulled up to {distance} closer", distance = feet(push.unsigned_abs())),
            false if self.entry.monster.is_some() => {
                tr!("pushed up to {distance} away", distance = feet(push.unsigned_abs()))
            }
            false => tr!("pushed {distance} away", distance = feet(push.unsigned_abs())),
        });
        let ends = (!outcome.ends.is_empty()).then(|| {
            if outcome.ends_one {
                return tr!(
                    "ends one condition: {names}",
                    names = text::one_of(self.conditions(&outcome.ends))
                );
            }
            let names = all_of(self.conditions(&outcome.ends));
            tr!(
                "ends the {names} condition" | "ends the {names} conditions" % outcome.ends.len(),
                names
            )
        });
        let escape = outcome.escape_dc.map(|dc| tr!("escape DC {dc}", dc)).unwrap_or_default();
        // A condition that the ruleset counts, such as exhaustion, comes in levels.
        let (counted, plain): (Vec<_>, Vec<_>) =
            outcome.conditions.iter().cloned().partition(|id| self.rules.resource_at(id).is_some());
        let levels =
            self.conditions(&counted).into_iter().map(|name| tr!("gains a level of {name}", name));
        let conditions = match &self.conditions(&plain)[..] {
            [] => escape,
            names => remarked(&tr!("becomes {names}", names = all_of(names)), &escape),
        };
        let granted = outcome.grants.iter().flat_map(|grants| self.grants(grants));
        let held: Vec<_> = [conditions]
            .into_iter()
            .chain(levels)
            .chain(granted)
            .filter(|one| !one.is_empty())
            .collect();
        let lasting = outcome.duration.as_ref().map(|span| self.lasting(span)).unwrap_or_default();
        let held = match (held.len(), lasting.is_empty()) {
            (0, false) => tr!("this lasts {duration}", duration = lasting),
            (1, _) | (_, true) => joined([held.join("; "), lasting], " "),
            _ => format!("{lasting}: {}", held.join("; ")),
        };
        push.into_iter().chain(ends).chain([held]).collect()
    }
}

fn repeat_save(times: &[RepeatSave]) -> String {
    let time = |time: &RepeatSave| match time {
        RepeatSave::EndOfTurn => tr!("at the end of each of its turns"),
        RepeatSave::StartOfTurn => tr!("at the start of each of its turns"),
        RepeatSave::Damage => tr!("whenever it takes damage"),
    };
    match times {
        [] => String::new(),
        _ => tr!(
            "The target saves again {when}; a success ends this.",
            when = all_of(times.iter().map(time))
        ),
    }
}
