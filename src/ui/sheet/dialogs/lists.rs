//! What can be searched for from a sheet: its numbers, conditions and rests, and things to add to it.

use super::{Answer, Ask, Seat};
use crate::roster::PlayAction;
use crate::rules::{Breakdown, Entry, GEAR, ValueRef};
use crate::text::{self, quoted};
use crate::ui::dialogs::{Findable, FinderRequest};

pub fn numbers(seat: &Seat) -> FinderRequest<Answer> {
    let sheet = seat.sheet();
    let values = seat
        .ruleset
        .values
        .iter()
        .enumerate()
        .filter(|(at, value)| !value.hidden && sheet.applies(*at));
    let values = values
        .map(|(_, value)| ValueRef::of(&value.key))
        .filter_map(|number| Some((number.clone(), sheet.explain(&number)?)));
    let weapons = sheet.weapons();
    let attacks =
        weapons.iter().flat_map(|weapon| [sheet.to_hit(weapon), sheet.damage(weapon)]).flatten();
    let findable = |(number, breakdown): (ValueRef, Breakdown)| Findable {
        title: breakdown.name,
        detail: breakdown.shown,
        value: Answer::Ask(Ask::Number(number)),
    };
    let doing = |title: &str, detail: &str, act| Findable {
        title: title.into(),
        detail: detail.into(),
        value: Answer::Act(act),
    };
    let conditions = seat.ruleset.conditions.iter().map(|condition| {
        let holds = sheet.details.conditions.contains(&condition.key);
        let does = if holds { "End this condition" } else { "Gain this condition" };
        doing(&condition.name, does, PlayAction::Condition(condition.key.clone(), !holds))
    });
    let rests = seat.ruleset.rests.iter();
    let rests =
        rests.map(|rest| doing(&rest.name, "Take it now", PlayAction::Rest(rest.key.clone())));
    FinderRequest {
        title: "Roll or Explain".into(),
        all: attacks.chain(values).map(findable).chain(conditions).chain(rests).collect(),
        otherwise: Box::new(|_| None),
    }
}

/// `None` where the ruleset lists nothing of that kind.
pub fn entries(seat: &Seat, kind: &str) -> Option<FinderRequest<Answer>> {
    let rules = &seat.ruleset;
    let offer = |entry: Entry, detail| Findable {
        title: entry.name.clone(),
        detail,
        value: Answer::Act(PlayAction::Add(entry.into())),
    };
    let (noun, all): (&str, Vec<_>) = match rules.entry_kind(kind) {
        Some(own) => (
            &own.name,
            own.known
                .iter()
                .map(|known| offer(Entry::new(kind, &known.name), String::new()))
                .collect(),
        ),
        None => (
            GEAR,
            rules
                .gear
                .iter()
                .filter(|gear| !gear.innate)
                .map(|gear| offer(gear.entry(), gear.summary()))
                .collect(),
        ),
    };
    let kind = kind.to_owned();
    let otherwise = Box::new(move |typed: &str| {
        Some(Findable {
            title: if typed.is_empty() {
                "Something Else…".into()
            } else {
                format!("{}…", quoted(typed))
            },
            detail: "Describe it yourself".into(),
            value: Answer::Ask(Ask::New(Entry::new(&kind, typed).into())),
        })
    });
    (!all.is_empty()).then(|| FinderRequest {
        title: format!("Add {}", text::capitalised(noun)),
        all,
        otherwise,
    })
}
