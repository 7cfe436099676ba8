//! What happened in a fight, a line at a time.

use std::cmp::Reverse;

use indexmap::IndexSet;
use tr::tr;

use crate::fight::{
    AttackResult, Blow, Difficulty, Event, Outcome, Report, Ruling, SaveResult, Share, Standing,
    Wounds,
};
use crate::roster::{PlayEvent, Side};
use crate::rules::{Rolled, Verdict};
use crate::text::{self, grouped, integer, joined, quoted};
use crate::wording::display::display;

#[derive(Clone, Debug)]
pub struct Line<'a> {
    pub words: String,
    pub kind: LineKind<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum LineKind<'a> {
    Round,
    Turn,
    Action,
    Blow(&'a Blow),
    /// A death or a victory.
    News,
    Plain,
}

/// All the rolls for initiative make one line.
pub fn lines(events: &[Event]) -> Vec<Line<'_>> {
    let is_initiative = |event: &Event| matches!(event, Event::Initiative(_, Some(_)));
    let line = |run| {
        let run: &[Event] = run;
        // One that was typed is told of again when the fight starts.
        let rolled: IndexSet<_> = run
            .iter()
            .filter_map(|event| match event {
                Event::Initiative(who, Some(total)) => Some((
                    Reverse(*total),
                    format!("{} ({})", name(who), integer((*total).into(), false)),
                )),
                _ => None,
            })
            .collect();
        let rolled = rolled.sorted_by(|a, b| a.0.cmp(&b.0)).map(|(_, words)| words);
        let words = match is_initiative(&run[0]) {
            true => tr!("Initiative: {order}", order = joined(rolled, ", ")),
            false => run[0].to_string(),
        };
        let kind = match &run[0] {
            Event::Round(_) => LineKind::Round,
            Event::Turn(_) => LineKind::Turn,
            Event::Acts { .. } => LineKind::Action,
            Event::Blow(blow) => LineKind::Blow(blow),
            Event::Defeated(_)
            | Event::StillDying(_)
            | Event::Died(_)
            | Event::Won(_)
            | Event::Ended(_) => LineKind::News,
            _ => LineKind::Plain,
        };
        Line { words, kind }
    };
    events
        .chunk_by(|a, b| is_initiative(a) && is_initiative(b))
        .map(line)
        .filter(|line| !line.words.is_empty())
        .collect()
}

fn name(who: &str) -> String {
    text::name(who, 60)
}

// The few words of a status line. The log has the rest.
display!(Report, |report| {
    let all = lines(&report.events);
    let blows = report.events.iter().filter_map(|event| match event {
        Event::Blow(blow) => Some(blow.in_brief()),
        _ => None,
    });
    let action = report.action_taken();
    let blows = joined(blows.take(4), ", ");
    let result =
        action.filter(|_| !blows.is_empty()).map(|action| tr!("{action}: {blows}", action, blows));
    let heading = all.iter().find(|line| matches!(line.kind, LineKind::Action | LineKind::Turn));
    let heading = result.or(heading.map(|line| line.words.clone()));
    let brief = heading.unwrap_or_else(|| joined(all.iter().take(4).map(|line| &line.words), ". "));
    // However much is left out, a character's death is not.
    let deaths = report.events.iter().filter(|event| matches!(event, Event::Died(_)));
    let deaths: Vec<_> =
        deaths.map(Event::to_string).filter(|death| !brief.contains(death)).collect();
    joined(deaths.into_iter().chain([brief]), ". ")
});

display!(Event, |event| match event {
    Self::Created(name) => tr!("Created the encounter {name}", name = quoted(name)),
    Self::Renamed(name) => tr!("The encounter is now called {name}", name = quoted(name)),
    Self::Deleted(name) => tr!("Deleted the encounter {name}", name = quoted(name)),
    Self::Reset(name) => tr!("{name} is ready to be fought again", name = quoted(name)),
    Self::NotesSaved => tr!("Saved the notes"),
    Self::PartyChosen(count) =>
        tr!("The party has {n} character" | "The party has {n} characters" % *count),
    Self::TacticsSet => tr!("Changed the tactics"),
    Self::Joined(names) =>
        tr!("Added {names}", names = joined(names.iter().map(|one| name(one)), ", ")),
    Self::Left(who) => tr!("{who} left the encounter", who = name(who)),
    Self::ChangedSide(who, Side::Party) => tr!("{who} is now with the party", who = name(who)),
    Self::ChangedSide(who, Side::Foe) => tr!("{who} is now a foe", who = name(who)),
    Self::Hidden(who, true) => tr!("{who} is hidden from the players", who = name(who)),
    Self::Hidden(who, false) => tr!("{who} is shown to the players", who = name(who)),
    Self::Initiative(who, Some(total)) =>
        tr!("{who} has initiative {total}", who = name(who), total),
    Self::Initiative(who, None) => tr!("{who} will roll for initiative", who = name(who)),
    Self::Round(round) => tr!("Round {round}", round),
    Self::Turn(who) => tr!("{who}’s turn", who = name(who)),
    Self::Surprised(who) => tr!("{who} is surprised, and loses the turn", who = name(who)),
    Self::Recharge { action, shown, is_back: true, .. } =>
        tr!("{action} has recharged: the die shows {shown}", action, shown),
    Self::Recharge { action, shown, .. } =>
        tr!("{action} has not recharged: the die shows {shown}", action, shown),
    Self::Acts { who, action, slot: None } => tr!("{who}: {action}", who = name(who), action),
    Self::Acts { who, action, slot: Some(level) } =>
        tr!("{who}: {action} at level {level}", who = name(who), action, level),
    Self::Blow(blow) => blow.to_string(),
    Self::OnSheet(who, events) =>
        tr!("{who}: {events}", who = name(who), events = events.without_dice()),
    Self::PassedOver(who, why) =>
        tr!("{who}: {why}", who = name(who), why = why.to_string().trim_end_matches('.')),
    Self::Reminder(due) => {
        let (who, action, trigger) = (name(&due.who), &due.action, &due.trigger);
        joined(
            [
                &tr!("{who}: remember {action}, for when {trigger}", who, action, trigger),
                due.note.trim_end_matches('.'),
            ],
            ". ",
        )
    }
    Self::StillDying(who) =>
        tr!("{who} is still dying, and rolls death saves on the sheet", who = name(who)),
    Self::Defeated(who) => tr!("{who} is defeated", who = name(who)),
    Self::Died(who) => tr!("{who} has died", who = name(who)),
    Self::Won(Side::Party) => tr!("No foe is left standing"),
    Self::Won(Side::Foe) => tr!("Nobody in the party is left standing"),
    Self::Ended(name) => tr!("The fight {name} is over", name = quoted(name)),
    Self::Shared(shares) => joined(shares.iter().map(ToString::to_string), ". "),
});

display!(Share, |share| tr!(
    "{who} gains {amounts}",
    who = name(&share.who),
    amounts = amounts(&share.amounts)
));

fn amounts(all: &[(String, i64)]) -> String {
    joined(
        all.iter().map(|(what, amount)| format!("{} {what}", grouped(amount.unsigned_abs()))),
        ", ",
    )
}

display!(Blow, |blow| joined(
    [&blow.heading(), &blow.result(), blow.note.trim_end_matches('.')],
    ". "
));

impl Blow {
    /// Who it was against, and how the dice fell.
    pub fn heading(&self) -> String {
        self.heading_under("")
    }

    /// The same, under a line that names `taken`, which a save then need not repeat.
    pub fn heading_under(&self, taken: &str) -> String {
        let (target, action) = (name(&self.target), &self.action);
        let attack =
            self.attack.map(|AttackResult { total, armor_class, verdict }| match verdict {
                Verdict::CriticalHit => tr!(
                    "{action} critically hits {target}, {total} against AC {armor_class}",
                    action,
                    target,
                    total,
                    armor_class
                ),
                Verdict::Success => tr!(
                    "{action} hits {target}, {total} against AC {armor_class}",
                    action,
                    target,
                    total,
                    armor_class
                ),
                _ => tr!(
                    "{action} misses {target}, {total} against AC {armor_class}",
                    action,
                    target,
                    total,
                    armor_class
                ),
            });
        let save = self.save.as_ref().map(|SaveResult { name: save, total, dc, passes }| {
            let rolled =
                dc.map_or(total.to_string(), |dc| tr!("{total} against DC {dc}", total, dc));
            match (passes, action.is_empty() || action == taken || attack.is_some()) {
                (true, true) => tr!("{target} passes a {save}, {rolled}", target, save, rolled),
                (false, true) => tr!("{target} fails a {save}, {rolled}", target, save, rolled),
                (true, false) => tr!(
                    "{action}: {target} passes a {save}, {rolled}",
                    action,
                    target,
                    save,
                    rolled
                ),
                (false, false) => {
                    tr!("{action}: {target} fails a {save}, {rolled}", action, target, save, rolled)
                }
            }
        });
        let plain = (attack.is_none() && save.is_none()).then(|| match action == taken {
            true => tr!("On {target}", target),
            false => tr!("{action} on {target}", action, target),
        });
        let heading = joined([attack, save, plain].into_iter().flatten(), ". ");
        if self.is_ruled { tr!("{heading} (as ruled)", heading) } else { heading }
    }

    /// As in `Ilse takes 7`.
    fn in_brief(&self) -> String {
        let target = name(&self.target);
        let taken = self.events.0.iter().find_map(|event| match event {
            PlayEvent::Damaged { taken, .. } => Some(*taken),
            _ => None,
        });
        match (taken, self.attack.map(|one| one.verdict), self.save.as_ref().map(|one| one.passes))
        {
            (Some(amount), ..) => tr!("{target} takes {amount}", target, amount),
            (_, Some(Verdict::Miss), _) => tr!("{target} is missed", target),
            (.., Some(true)) => tr!("{target} saves", target),
            (.., Some(false)) => tr!("{target} fails a save", target),
            _ => target,
        }
    }

    /// What came of it, with the parts of its damage if anything joined it.
    pub fn result(&self) -> String {
        let portions = self.rolls.iter().flat_map(|rolled| rolled.portions.iter().skip(1));
        let joining: Vec<_> =
            portions.filter(|one| !self.action.contains(one.source.as_str())).collect();
        match self.events.without_dice() {
            result if joining.is_empty() || result.is_empty() => result,
            result => tr!(
                "{result}. The roll had {parts}",
                result,
                parts = joined(joining.iter().map(ToString::to_string), ", ")
            ),
        }
    }

    /// Each roll with its dice and its reasons.
    pub fn workings(&self) -> String {
        joined(self.rolls.iter().map(Rolled::to_string), "\n")
    }
}

// As a button says it.
display!(Ruling, |ruling| match ruling {
    Self::Hit => tr!("Hit"),
    Self::Critical => tr!("Critical"),
    Self::Miss => tr!("Miss"),
    Self::Saves => tr!("Passes"),
    Self::Resists => tr!("Legendary Resistance"),
    Self::Fails => tr!("Fails"),
    Self::Damage(_) => tr!("Damage…"),
});

display!(Outcome, |Outcome { encounter, rounds, has_won, standing, amounts: gained }| {
    let encounter = quoted(encounter);
    let how = match (standing, has_won) {
        (Standing::Dead, _) => tr!("Died in {encounter}", encounter),
        (_, Some(true)) => tr!(
            "Won {encounter} in {n} round" | "Won {encounter} in {n} rounds" % *rounds,
            encounter
        ),
        (_, Some(false)) => tr!(
            "Lost {encounter} in {n} round" | "Lost {encounter} in {n} rounds" % *rounds,
            encounter
        ),
        (_, None) => tr!(
            "Fought {n} round of {encounter}" | "Fought {n} rounds of {encounter}" % *rounds,
            encounter
        ),
    };
    if gained.is_empty() {
        how
    } else {
        tr!("{how}, and gained {amounts}", how, amounts = amounts(gained))
    }
});

display!(Difficulty, |difficulty| match difficulty {
    Self::Low => tr!("Low"),
    Self::Moderate => tr!("Moderate"),
    Self::High => tr!("High"),
    Self::BeyondHigh => tr!("Beyond High"),
});

display!(Wounds, |wounds| match wounds {
    Self::Unhurt => tr!("Unhurt"),
    Self::Hurt => tr!("Hurt"),
    Self::Bloodied => tr!("Bloodied"),
    Self::Failing => tr!("Barely standing"),
    Self::Out => tr!("Down"),
});

display!(Side, |side| if *side == Self::Party { tr!("Party") } else { tr!("Foes") });
