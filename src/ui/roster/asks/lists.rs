//! What can be searched for from a sheet: its numbers, and things to add to it.

use super::{Answer, Ask, Seat};
use crate::roster::Act;
use crate::rules::{Breakdown, Entry, GEAR, Number};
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
        .map(|(_, value)| Number::of(&value.key))
        .filter_map(|number| Some((number.clone(), sheet.explain(&number)?)));
    let weapons = sheet.weapons();
    let attacks =
        weapons.iter().flat_map(|weapon| [sheet.to_hit(weapon), sheet.damage(weapon)]).flatten();
    let findable = |(number, breakdown): (Number, Breakdown)| Findable {
        title: breakdown.name,
        detail: breakdown.shown,
        value: Answer::Ask(Ask::Number(number)),
    };
    FinderRequest {
        title: "Roll or Explain".into(),
        all: attacks.chain(values).map(findable).collect(),
        otherwise: Box::new(|_| None),
    }
}

/// `None` where the ruleset lists nothing of that kind.
pub fn entries(seat: &Seat, kind: &str) -> Option<FinderRequest<Answer>> {
    let rules = &seat.ruleset;
    let offer = |entry: Entry, detail| Findable {
        title: entry.name.clone(),
        detail,
        value: Answer::Act(Act::Add(entry.into())),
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
