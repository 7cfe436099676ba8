//! What befalls the target of an action, and what a higher slot adds to that.

use tr::tr;

use super::amount::dice;
use super::timing::feet;
use super::writer::{Writer, all_of, remarked, sentence};
use crate::rules::compendium::{Outcome, RepeatSave};
use crate::text::{self, joined};

impl Writer<'_> {
    pub fn outcome(&self, outcome: &Outcome) -> String {
        let gains = [
            outcome.healing.as_ref().map(|amount| {
                self.amount(amount, |how_much| match amount.plus {
                    Some(_) => tr!("restores hit points equal to {how_much}", how_much),
                    None if how_much == "1" => tr!("restores 1 hit point"),
                    None => tr!("restores {how_much} hit points", how_much),
                })
            }),
            outcome.temporary_hp.as_ref().map(|amount| {
                self.amount(amount, |how_much| match amount.plus {
                    Some(_) => tr!("temporary hit points equal to {how_much}", how_much),
                    None => tr!("{how_much} temporary hit points", how_much),
                })
            }),
        ];
        let limit = outcome.max_size.as_deref().map(text::capitalised);
        let limit = limit.map(|size| tr!("if it is {size} or smaller", size)).unwrap_or_default();
        let rest = gains.into_iter().flatten().chain(self.riders(outcome));
        let (rest, limits) = (joined(rest, "; "), joined([&limit, &outcome.only], ", "));
        // A limit with nothing else to hold back is about the note.
        let (rest, note) = match (limits.is_empty(), rest.is_empty()) {
            (true, _) => (rest, outcome.note.clone()),
            (false, false) => (format!("{limits}: {rest}"), outcome.note.clone()),
            (false, true) => (rest, format!("{}: {}", text::capitalised(&limits), outcome.note)),
        };
        let first = joined([self.damage(&outcome.damage), rest], "; ");
        let first = if first.is_empty() { first } else { format!("{first}.") };
        joined([first, repeat_save(&outcome.repeat_save), note], " ")
    }

    fn riders(&self, outcome: &Outcome) -> Vec<String> {
        let push = outcome.push.map(|push| match push < 0 {
            true => tr!("pulled up to {distance} closer", distance = feet(push.unsigned_abs())),
            false => tr!("pushed {distance} away", distance = feet(push.unsigned_abs())),
        });
        let ends = (!outcome.ends.is_empty()).then(|| {
            let names = all_of(self.conditions(&outcome.ends));
            tr!(
                "ends the {names} condition" | "ends the {names} conditions" % outcome.ends.len(),
                names
            )
        });
        let escape = outcome.escape_dc.map(|dc| tr!("escape DC {dc}", dc)).unwrap_or_default();
        let conditions = match &self.conditions(&outcome.conditions)[..] {
            [] => escape,
            names => remarked(&tr!("becomes {names}", names = all_of(names)), &escape),
        };
        let granted = outcome.grants.iter().flat_map(|grants| self.grants(grants));
        let held: Vec<_> =
            [conditions].into_iter().chain(granted).filter(|one| !one.is_empty()).collect();
        let lasting = outcome.duration.as_ref().map(|span| self.lasting(span)).unwrap_or_default();
        let held = match (held.len(), lasting.is_empty()) {
            (0, false) => tr!("lasts {duration}", duration = lasting),
            (1, _) | (_, true) => joined([held.join("; "), lasting], " "),
            _ => format!("{lasting}: {}", held.join("; ")),
        };
        push.into_iter().chain(ends).chain([held]).collect()
    }

    /// What a higher slot adds to any of a spell's actions.
    pub fn higher_slots(&self) -> String {
        let level = self.entry.spell.as_ref().and_then(|spell| spell.level).unwrap_or(1);
        let mut sentences = indexmap::IndexSet::new();
        for action in &self.entry.actions {
            let higher = action.higher_slots.clone().unwrap_or_default();
            let amounts = action.outcomes().flat_map(|(_, outcome)| outcome.amounts());
            let more_dice = amounts.filter_map(|amount| {
                Some(joined(
                    [format!("+{}", dice(amount.per_slot.as_ref()?)).as_str(), &amount.damage_type],
                    " ",
                ))
            });
            let gains: indexmap::IndexSet<_> = more_dice
                .chain(
                    higher.targets.map(|count| tr!("{n} more target" | "{n} more targets" % count)),
                )
                .chain(higher.repeats.map(|count| tr!("{count} more to resolve", count)))
                .collect();
            if !gains.is_empty() {
                let (gains, every) = (all_of(gains), higher.every.unwrap_or(1));
                let words = tr!(
                    "{gains} for each slot level above {level}"
                        | "{gains} for every {n} slot levels above {level}" % every,
                    gains,
                    level
                );
                let scaling = self.entry.actions.iter().filter(|other| other.damage().count() > 0);
                let name = if scaling.count() > 1 { action.name.as_str() } else { "" };
                sentences.insert(sentence(&joined([name, &words], ": ")));
            }
            sentences.insert(higher.note);
        }
        joined(sentences, " ")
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
