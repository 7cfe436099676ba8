//! What can be searched for from a sheet: its numbers, conditions and rests, and things to add to it.

use tr::tr;

use crate::roster::PlayAction;
use crate::rules::{Breakdown, Entry, GEAR, ValueRef};
use crate::text::{self, quoted};
use crate::ui::dialogs::{Findable, FinderRequest};
use crate::ui::sheet::context::SheetContext;
use crate::ui::sheet::messages::{DialogOutput, SheetDialog};

pub fn numbers(context: &SheetContext) -> FinderRequest<DialogOutput> {
    let sheet = context.sheet();
    let values = context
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
        value: DialogOutput::Open(SheetDialog::Number(number)),
    };
    let doing = |title: &str, detail, action| Findable {
        title: title.into(),
        detail,
        value: DialogOutput::Play(action),
    };
    let conditions = context.ruleset.conditions.iter().map(|condition| {
        let holds = sheet.details.conditions.contains(&condition.key);
        let does = if holds { tr!("End this condition") } else { tr!("Gain this condition") };
        doing(&condition.name, does, PlayAction::Condition(condition.key.clone(), !holds))
    });
    let rests = context.ruleset.rests.iter();
    let rests =
        rests.map(|rest| doing(&rest.name, tr!("Take it now"), PlayAction::Rest(rest.key.clone())));
    FinderRequest {
        title: tr!("Roll or Explain"),
        all: attacks.chain(values).map(findable).chain(conditions).chain(rests).collect(),
        otherwise: Box::new(|_| None),
    }
}

/// `None` where the ruleset lists nothing of that kind.
pub fn entries(context: &SheetContext, kind: &str) -> Option<FinderRequest<DialogOutput>> {
    let rules = &context.ruleset;
    let offer = |entry: Entry, detail| Findable {
        title: entry.name.clone(),
        detail,
        value: DialogOutput::Play(PlayAction::Add(entry.into())),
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
                tr!("Something Else…")
            } else {
                format!("{}…", quoted(typed))
            },
            detail: tr!("Describe it yourself"),
            value: DialogOutput::Open(SheetDialog::NewEntry(Entry::new(&kind, typed).into())),
        })
    });
    (!all.is_empty()).then(|| FinderRequest {
        title: tr!("Add {noun}", noun = text::capitalised(noun)),
        all,
        otherwise,
    })
}
