//! What the log shows: the ways to make the next roll, and a card for each result.

use indexmap::{IndexMap, IndexSet};
use relm4::gtk;
use tr::tr;

use super::history::{History, LoggedResult};
use super::messages::Input;
use crate::roster::{FollowUp, FollowUpKind, PlayEvent, PlayEvents, RollEvent};
use crate::rules::compendium::{Compendium, kind};
use crate::rules::{Part, RollRequest, Rolled, Ruleset, Sheet, Usable, ValueRef, Verdict};
use crate::text::{self, joined};
use crate::ui::compendium::Subject;
use crate::ui::sheet::context::SheetContext;
use crate::ui::sheet::messages::{Input as SheetInput, SheetDialog};
use crate::ui::sheet::pieces::{
    button, clipped, column, icon, label, paragraph, plain_button, readable, row, toggle, wrapping,
};
use crate::ui::widgets::{Sketch, roll_view, spoken_dice};
use crate::wording::compendium::{consequences, opening_of};

pub type LogPiece = Sketch<Input>;

/// The place of the button for what usually comes next.
pub const USUAL: &str = "usual";

/// Older results than so many offer nothing more.
const MOST_WITH_BUTTONS: usize = 4;

pub fn modes(rules: &Ruleset, chosen: Option<&str>) -> LogPiece {
    let of_damage = rules.attack.iter().flat_map(|attack| &attack.modes);
    let all = rules.rolls.iter().flat_map(|kind| &kind.modes).chain(of_damage);
    let names: IndexSet<&String> = all.map(|mode| &mode.name).collect();
    let toggle = |name: &&String| {
        toggle(clipped(name).centred(), chosen == Some(name))
            .class(&["flat", "mode-toggle"])
            .spoken_tooltip(&tr!("Next roll: {name}", name))
            .sends(Input::Mode((*name).clone()))
    };
    row(2).holding(names.iter().take(4).map(toggle))
}

pub fn cards(context: &SheetContext, history: Option<&History>, is_beside: bool) -> LogPiece {
    let list = column(6).class(&["log-cards"]);
    let Some(history) = history else {
        let hint = column(10)
            .class(&["dim-label", "log-hint"])
            .and(icon("hearthside-payday-symbolic", 40))
            .and(
                paragraph(&tr!(
                    "Press a bonus to roll it, or an action to take it. The result appears here."
                ))
                .centred(),
            )
            .and(
                paragraph(&tr!("For more, right-click it or press Shift+Enter."))
                    .centred()
                    .class(&["caption"]),
            );
        return list.holding(is_beside.then_some(hint));
    };
    let (sheet, compendium) =
        (context.sheet(), Compendium::new(context.ruleset.clone(), Vec::new()));
    let followed = history.results().next().and_then(|newest| Some(newest.follows?.0));
    let mut has_usual = false;
    let card = |(age, result): (usize, &LoggedResult)| {
        let (sheet, compendium) = (&sheet, &compendium);
        let is_followed = followed == Some(result.number);
        let card = Card { sheet, compendium, history, result, age, is_followed, is_beside };
        // After one ray's damage the focus goes on to the next ray. Under the sheet, that would
        // scroll the damage out of view.
        match age == 0 || is_followed && is_beside {
            true => card.sketch(&mut has_usual),
            false => card.sketch(&mut true),
        }
    };
    list.holding(history.results().enumerate().map(card))
}

struct Card<'a> {
    sheet: &'a Sheet<'a>,
    compendium: &'a Compendium,
    history: &'a History,
    result: &'a LoggedResult,
    /// How many results have come since.
    age: usize,
    /// Whether the newest result goes on from it. It then keeps its buttons, however many rays it has.
    is_followed: bool,
    is_beside: bool,
}

impl Card<'_> {
    fn sketch(&self, has_usual: &mut bool) -> LogPiece {
        let (events, number) = (self.result.events(), self.result.number);
        let (mut parts, mut remarks) = (Vec::new(), IndexMap::new());
        for (at, event) in events.iter().enumerate() {
            let words = event.without_dice();
            let mut follow_ups = self.follow_ups(at, event, has_usual);
            match event {
                PlayEvent::Rolled(event) => parts.push(self.roll(event, follow_ups.take())),
                PlayEvent::TargetsSave { .. } => parts.push(paragraph(&words).class(&["log-save"])),
                PlayEvent::Restored(amounts) => {
                    parts.push(paragraph(&joined(amounts.iter().map(ToString::to_string), "\n")))
                }
                PlayEvent::ResourceIsNow(amount) if at > 0 => {
                    _ = remarks.insert(&amount.name, words)
                }
                _ if words.is_empty() => {}
                _ => parts.push(paragraph(&text::name(&words, 600)).class_if("heading", at == 0)),
            }
            parts.extend(follow_ups);
        }
        let used = events.iter().filter_map(|event| match event {
            PlayEvent::Took { usable, .. } => Some(usable),
            _ => None,
        });
        let are_several = used.clone().count() > 1;
        let rules = used.flat_map(|usable| self.rules_of(usable, are_several));
        let remarks = (!remarks.is_empty()).then(|| {
            paragraph(&text::name(&joined(remarks.values(), " · "), 600)).class(&["caption", "why"])
        });
        let undone = self.result.is_undone().then(|| tr!("Undone"));
        let above: Vec<_> = undone.iter().chain(&self.result.origin).cloned().collect();
        let spoken =
            joined(above.iter().cloned().chain(events.iter().map(PlayEvent::without_dice)), ". ");
        readable(4, &format!("result {number}"), &text::clip(&spoken, 1_000))
            .known_as(number.to_string())
            .class(&["card", "log-card"])
            .class_if("undone", undone.is_some())
            .holding(above.iter().map(|words| paragraph(words).class(&["caption-heading"])))
            .holding(parts)
            .holding(total_of_darts(&events))
            .holding(self.prepare_button(&events))
            .holding(self.roll_when_down())
            .holding(rules)
            .holding(remarks)
    }

    /// What the table still has to apply, with a button for the rest if that is long.
    fn rules_of(&self, usable: &Usable, is_named: bool) -> Vec<LogPiece> {
        let whole = consequences(usable, self.compendium);
        let (opening, has_more) = opening_of(&whole);
        let name = if is_named { usable.name() } else { "" };
        let words = (!opening.is_empty())
            .then(|| paragraph(&text::line(&joined([name, opening], ". "))).class(&["caption"]));
        let more = has_more.then(|| {
            let dialog = SheetDialog::Describe(Subject::Content(usable.power.content.clone()));
            plain_button(&tr!("Read It All…"))
                .class(&["follow-up", "amendment"])
                .aligned(gtk::Align::Start)
                .sends(Input::Sheet(SheetInput::Open(dialog).into()))
        });
        words.into_iter().chain(more).collect()
    }

    fn roll(
        &self,
        RollEvent { rolled, again, action }: &RollEvent,
        buttons: Option<LogPiece>,
    ) -> LogPiece {
        let Rolled { name, roll, verdict, .. } = rolled;
        let is_bad =
            matches!(verdict, Some(Verdict::Failure | Verdict::CriticalFailure | Verdict::Miss));
        let total =
            label(&text::integer(roll.total, false)).centred().middle().class(&["log-total"]);
        let verdict = verdict.map(|verdict| {
            label(&verdict.to_string())
                .class(&["caption-heading", "verdict"])
                .class_if("bad", is_bad)
        });
        // A spell's attack and its damage have the same name.
        let to_hit = (again.is_some() && action.is_some() && verdict.is_none())
            .then(|| label(&tr!("To hit")).class(&["caption", "why"]));
        let title = column(0)
            .wide()
            .middle()
            .and(paragraph(&text::name(name, 80)).class(&["heading"]))
            .holding(verdict.or(to_hit));
        let explain = again
            .as_ref()
            .filter(|again| again.request.fixed.is_none() && self.age == 0)
            .map(|again| {
                let dialog = SheetDialog::Number(again.request.number.clone());
                button(icon("view-more-symbolic", 16))
                    .class(&["flat", "image-button"])
                    .middle()
                    .spoken_tooltip(&tr!("Explain or Adjust It"))
                    .sends(Input::Sheet(SheetInput::Open(dialog).into()))
            });
        let dice = roll.terms().next().map(|_| {
            let own = roll.clone();
            LogPiece::of((roll.to_string(), spoken_dice(roll)), move |_| roll_view(&own))
        });
        let why = rolled.explanation();
        let why =
            (!why.is_empty()).then(|| paragraph(&text::name(&why, 600)).class(&["caption", "why"]));
        // Under the sheet little of a card is in view, and its buttons must be.
        let rest = if self.is_beside { [why, buttons] } else { [buttons, why] };
        column(3)
            .and(row(8).and(total).and(title).holding(explain))
            .holding(dice)
            .holding(rest.into_iter().flatten())
    }

    /// The first button that is for what usually comes next gets the focus.
    fn follow_ups(&self, at: usize, event: &PlayEvent, has_usual: &mut bool) -> Option<LogPiece> {
        let place = (self.result.number, at);
        if self.age >= MOST_WITH_BUTTONS && !self.is_followed || self.result.is_undone() {
            return None;
        }
        let mut all = event.follow_ups(self.sheet);
        all.retain(|one| self.age == 0 || !one.amends);
        // A multiattack still has its other parts after the first.
        if self.history.is_dealt_with(place) {
            all.retain(|one| matches!(one.kind, FollowUpKind::Next(_)));
        }
        let buttons = all.into_iter().map(|one| {
            let is_usual = one.is_usual() && !std::mem::replace(has_usual, true);
            let name = if is_usual { USUAL.to_owned() } else { format!("{place:?} {}", one.kind) };
            plain_button(&one.kind.to_string())
                .class(&["follow-up"])
                .class_if("suggested-action", one.is_usual())
                .class_if(
                    "amendment",
                    one.amends
                        && !matches!(one.kind, FollowUpKind::Rider(_) | FollowUpKind::With(_)),
                )
                .tooltip(hint(&one, self.compendium))
                .placed(&name)
                .sends(Input::Follow(place, one.into()))
        });
        let buttons: Vec<_> = buttons.collect();
        (!buttons.is_empty()).then(|| wrapping().holding(buttons))
    }

    /// A death save or its like: the roll that stands beside the health while none is left.
    fn roll_when_down(&self) -> Option<LogPiece> {
        let (sheet, rules) = (self.sheet, self.sheet.rules);
        if self.age > 0 || sheet.resource_amount(rules.health.as_ref()?.resource.at).0 > 0 {
            return None;
        }
        let section = rules.sheet.iter().find(|section| section.parts.contains(&Part::Health))?;
        let mut values = section.parts.iter().flat_map(|part| match part {
            Part::Values(values) => &values[..],
            _ => &[],
        });
        let value = &rules.values[*values.find(|at| sheet.applies(**at))?];
        let counts = &rules.rolls[value.roll.as_ref()?.at].counts;
        // A full count has settled it, one way or the other.
        let is_settled =
            [&counts.success, &counts.failure].into_iter().flatten().any(|(key, _)| {
                let (now, most) = sheet.resource_amount(key.at);
                most == Some(now)
            });
        if is_settled {
            return None;
        }
        let roll = RollRequest::of(ValueRef::of(&value.key)).into();
        let button = plain_button(&tr!("Roll the {name}", name = value.name)).class(&["follow-up"]);
        Some(button.aligned(gtk::Align::Start).sends(Input::Sheet(SheetInput::Play(roll).into())))
    }

    /// After the longest rest, for a class that can then change its spells.
    fn prepare_button(&self, events: &[PlayEvent]) -> Option<LogPiece> {
        let (sheet, rules) = (self.sheet, self.sheet.rules);
        let longest = PlayEvent::Rested(rules.rests.last()?.name.clone());
        let can_change = self.age == 0
            && events.contains(&longest)
            && sheet.class_spells(&sheet.spells()).iter().any(|class| class.changes);
        let spells = Part::Entries(rules.entries.iter().position(|own| own.key == kind::SPELL)?);
        let section =
            rules.sheet.iter().find(|section| can_change && section.parts.contains(&spells))?;
        let button = plain_button(&tr!("Change Prepared Spells")).class(&["follow-up"]);
        let message = SheetInput::Page(section.page.clone());
        Some(button.aligned(gtk::Align::Start).sends(Input::Sheet(message.into())))
    }
}

/// For an action that rolls the same damage several times over, with no attack.
fn total_of_darts(events: &[PlayEvent]) -> Option<LogPiece> {
    let events = PlayEvents(events.to_vec());
    let rolls: Vec<_> = events.rolls().collect();
    let are_alike = rolls.iter().all(|one| !one.portions.is_empty() && one.name == rolls[0].name);
    let total = rolls.iter().map(|one| one.roll.total).fold(0, i64::saturating_add);
    (rolls.len() > 1 && are_alike)
        .then(|| label(&tr!("{total} in all", total)).class(&["log-save"]))
}

fn hint(follow_up: &FollowUp, compendium: &Compendium) -> String {
    match &follow_up.kind {
        FollowUpKind::With(offer) if !offer.only.is_empty() => text::capitalised(&offer.only),
        // Most are taken at a press, so this is where a new player learns what Sap or Trip does.
        FollowUpKind::Rider(usable)
        | FollowUpKind::Use(usable)
        | FollowUpKind::SecondChance(usable) => {
            let trigger = &usable.action().trigger;
            let when = (!trigger.is_empty()).then(|| tr!("When {trigger}", trigger));
            let rules = opening_of(&consequences(usable, compendium)).0.to_owned();
            joined([usable.full_name()].into_iter().chain(when).chain([rules]), "\n")
        }
        _ if follow_up.amends => tr!("Keeps the dice that were rolled"),
        other => other.to_string(),
    }
}
