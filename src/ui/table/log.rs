//! What has happened in a fight, the latest first, with buttons to change the last result.

use std::sync::Arc;

use tr::tr;

use super::messages::Input;
use super::panel::{Piece, Sketched};
use crate::fight::{Blow, Report, Ruling};
use crate::rules::{Rolled, Verdict};
use crate::text::{self, joined};
use crate::ui::widgets::pieces::{column, paragraph, plain_button, readable, wrapping};
use crate::wording::fight::{Line, LineKind, lines};

pub const MOST_STEPS: usize = 40;
/// A breath on a hundred creatures is told in full only on the command line.
const MOST_LINES: usize = 60;

#[derive(Debug)]
pub struct FightLog {
    /// Oldest first, each with a number of its own.
    pub steps: Vec<(u64, Arc<Report>)>,
}

impl Sketched for FightLog {
    fn sketch(&self) -> Piece {
        let card = |(at, (number, report)): (usize, &(u64, Arc<Report>))| {
            let all = lines(&report.events);
            let spoken = joined(all.iter().take(MOST_LINES).map(|line| &line.words), ". ");
            let is_plain_turn =
                all.iter().all(|line| matches!(line.kind, LineKind::Round | LineKind::Turn));
            let card = readable(3, if at == 0 { "latest" } else { "" }, &spoken)
                .known_as(number.to_string());
            let card = if is_plain_turn {
                card.class(&["log-turn"])
            } else {
                card.class(&["card", "log-card"])
            };
            let mut told =
                Told { taken: report.action_taken().unwrap_or_default(), rolls: Vec::new() };
            card.holding(
                all.iter().take(MOST_LINES).flat_map(|line| pieces(line, at == 0, &mut told)),
            )
        };
        column(6).holding(self.steps.iter().rev().enumerate().map(card))
    }
}

/// What a card has said already, and does not say again for each target.
struct Told<'a> {
    taken: &'a str,
    rolls: Vec<&'a Rolled>,
}

fn pieces<'a>(line: &Line<'a>, can_change: bool, told: &mut Told<'a>) -> Vec<Piece> {
    let words = |words: &str| paragraph(&text::line(words));
    match line.kind {
        LineKind::Round | LineKind::News => vec![words(&line.words).class(&["log-save"])],
        LineKind::Turn => vec![words(&line.words).class(&["caption-heading", "dim-label"])],
        LineKind::Action => vec![words(&line.words).class(&["heading"])],
        LineKind::Plain => vec![words(&line.words).class(&["caption"])],
        LineKind::Blow(blow) => {
            let is_foiled = blow.attack.is_some_and(|attack| attack.verdict == Verdict::Miss);
            let mut heading =
                words(&blow.heading_under(told.taken)).class_if("dim-label", is_foiled);
            if !blow.rolls.is_empty() {
                heading = heading.tooltip(blow.workings());
            }
            let is_shared = |rolled: &Rolled| {
                blow.attack.is_none() && !rolled.portions.is_empty() && told.rolls.contains(&rolled)
            };
            let dice = joined(
                blow.rolls.iter().filter(|one| !is_shared(one)).map(Rolled::in_brief),
                " · ",
            );
            told.rolls.extend(&blow.rolls);
            let dice = (can_change && !dice.is_empty())
                .then(|| words(&dice).class(&["caption", "dim-label"]));
            let result = Some(blow.result()).filter(|words| !words.is_empty());
            let result = result.map(|result| words(&result).class(&["caption", "blow-result"]));
            let note = (!blow.note.is_empty()).then(|| words(&blow.note).class(&["caption"]));
            [Some(heading), dice, result, note, can_change.then(|| rulings(blow)).flatten()]
                .into_iter()
                .flatten()
                .collect()
        }
    }
}

/// Every other way that a blow could have gone.
fn rulings(blow: &Blow) -> Option<Piece> {
    let verdicts = [
        (Verdict::Success, Ruling::Hit),
        (Verdict::CriticalHit, Ruling::Critical),
        (Verdict::Miss, Ruling::Miss),
    ];
    let attack = verdicts
        .into_iter()
        .filter(|(verdict, _)| blow.attack.is_some_and(|own| own.verdict != *verdict));
    let save =
        blow.save.as_ref().map(|save| if save.passes { Ruling::Fails } else { Ruling::Saves });
    let all = attack
        .map(|(_, ruling)| ruling)
        .chain(save)
        .chain(blow.can_resist.then_some(Ruling::Resists))
        .chain(blow.can_harm.then_some(Ruling::Damage(0)));
    let buttons: Vec<_> = all
        .map(|ruling| {
            let message = if let Ruling::Damage(_) = ruling {
                Input::AskForDamage(blow.id)
            } else {
                Input::Rule(blow.id, ruling)
            };
            let says =
                tr!("Change the result for {target}: {ruling}", target = blow.target, ruling);
            let button = plain_button(&ruling.to_string()).class(&["follow-up", "amendment"]);
            button.spoken_tooltip(&says).sends(message).placed("latest")
        })
        .collect();
    (!buttons.is_empty()).then(|| wrapping().holding(buttons))
}
