//! What can be searched for from a sheet: what is on it, the compendium, and things to add to it.

use tr::tr;

use crate::roster::PlayAction;
use crate::rules::compendium::{CompendiumEntry, kind};
use crate::rules::{Breakdown, Casting, Entry, GEAR, Sheet, ValueRef};
use crate::text::{self, quoted};
use crate::ui::compendium::{Subject, look_up, search};
use crate::ui::dialogs::{Findable, FinderRequest, SlowSearch};
use crate::ui::sheet::context::SheetContext;
use crate::ui::sheet::messages::{DialogOutput, Input, SheetDialog};
use crate::wording;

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
        value: DialogOutput::Sheet(Input::for_number(&number, &sheet).into()),
    };
    let doing = |title: &str, detail, message: Input| Findable {
        title: title.into(),
        detail,
        value: DialogOutput::Sheet(message.into()),
    };
    let usables = sheet.usables().into_iter().map(|usable| {
        let way = sheet.usual_way(&usable).unwrap_or_default();
        let verb = if usable.power.spell().is_some() { tr!("Cast it") } else { tr!("Use it") };
        let detail = text::joined(
            [verb, wording::sheet::numbers(&sheet, &Casting::plain(&usable, &way), false)],
            " · ",
        );
        doing(&usable.full_name(), detail, Input::Use(usable.key()))
    });
    let rests = context.ruleset.rests.iter().enumerate();
    let rests = rests.map(|(at, rest)| doing(&rest.name, tr!("Take it now"), Input::Rest(at)));
    let turn = (context.ruleset.actions.rounds_a_minute > 0).then(|| {
        doing(
            &tr!("New Turn"),
            tr!("Takes a round off each effect"),
            Input::Play(PlayAction::NextTurn),
        )
    });
    let has_coins = context.ruleset.resources.iter().any(|resource| resource.worth.is_some());
    let pay = has_coins.then(|| {
        doing(&tr!("Pay…"), tr!("Takes coins, and makes change"), Input::Open(SheetDialog::Pay))
    });
    let endings = sheet.details.effects.iter().map(|effect| {
        let title = tr!("End {name}", name = effect.name);
        doing(&title, String::new(), Input::Play(PlayAction::End(effect.id.clone())))
    });
    let describing = |title: &str, detail, subject| Findable {
        title: title.into(),
        detail,
        value: DialogOutput::Open(SheetDialog::Describe(subject)),
    };
    let whose = tr!("On {name}’s sheet", name = text::name(&context.character.name, 40));
    let held = sheet.details.entries.iter().filter(|entry| !entry.is_weapon(&context.ruleset));
    let held = held.map(|entry| Findable {
        title: entry.name.clone(),
        detail: whose.clone(),
        value: DialogOutput::Open(SheetDialog::for_entry(entry, &context.ruleset)),
    });
    let features = sheet.features().into_iter().flat_map(|(giver, names)| {
        names.into_iter().map(move |name| (name, Subject::Feature(giver.clone(), name.into())))
    });
    let features = features.map(|(name, subject)| describing(name, whose.clone(), subject));
    // The compendium's entry for a condition is found too, under its bare name.
    let switches = condition_switches(&sheet, |name, holds| match holds {
        true => tr!("End {name}", name),
        false => tr!("Gain {name}", name),
    });
    let own = attacks.chain(values).map(findable).chain(usables).chain(switches);
    let own = own.chain(rests).chain(turn).chain(pay).chain(endings);
    let (library, ruleset) = (context.library.clone(), context.ruleset.clone());
    FinderRequest {
        title: tr!("Roll, Explain or Look Up"),
        all: own.chain(held).chain(features).collect(),
        further: Some(look_up(library, ruleset, |subject| {
            DialogOutput::Open(SheetDialog::Describe(subject))
        })),
        otherwise: Box::new(|_| None),
    }
}

/// `title` is given a condition's name, and whether it holds.
fn condition_switches(
    sheet: &Sheet,
    title: impl Fn(&str, bool) -> String,
) -> Vec<Findable<DialogOutput>> {
    let switches = sheet.rules.conditions.iter().enumerate().map(|(at, condition)| {
        let holds = sheet.conditions().contains(&at);
        Findable {
            title: title(&condition.name, holds),
            detail: if holds { tr!("End this condition") } else { tr!("Gain this condition") },
            value: DialogOutput::Play(PlayAction::Condition(condition.key.clone(), !holds)),
        }
    });
    switches.collect()
}

pub fn switch_condition(context: &SheetContext) -> FinderRequest<DialogOutput> {
    let all = condition_switches(&context.sheet(), |name, _| name.into());
    FinderRequest { title: tr!("Conditions"), all, further: None, otherwise: Box::new(|_| None) }
}

pub fn conditions(context: &SheetContext) -> FinderRequest<DialogOutput> {
    let offer = |name: &str| Findable {
        title: name.into(),
        detail: String::new(),
        value: DialogOutput::Open(SheetDialog::Describe(Subject::Condition(name.into()))),
    };
    FinderRequest {
        title: tr!("What Conditions Do"),
        all: context.ruleset.conditions.iter().map(|condition| offer(&condition.name)).collect(),
        further: None,
        otherwise: Box::new(|_| None),
    }
}

/// What can be added to one of the sheet's lists, or `None` where nothing is on offer.
pub fn entries(context: &SheetContext, list: &str) -> Option<FinderRequest<DialogOutput>> {
    let (library, rules) = (context.library.clone(), context.ruleset.clone());
    let kind = rules.entry_kind(list);
    let may_have_some = kind.is_none_or(|kind| !kind.known.is_empty())
        || kind::ALL.contains(&list)
        || library.has_added_packs();
    let noun = text::capitalised(kind.map_or(GEAR, |kind| &kind.name));
    let gear = rules.gear.iter().filter(|gear| list == GEAR && !gear.innate).map(|gear| Findable {
        title: gear.name.to_string(),
        detail: gear.summary(),
        value: DialogOutput::Play(PlayAction::Add(gear.entry().into())),
    });
    let (all, own, list) = (gear.collect(), list.to_owned(), list.to_owned());
    let further: SlowSearch<_> = Box::new(move || {
        let compendium = library.compendium(&rules);
        let is_wanted = move |entry: &CompendiumEntry| {
            entry.list_on_sheet(&rules) == Some(&list) && rules.gear.with_id(&entry.id).is_none()
        };
        search(compendium, is_wanted, |compendium, entry| {
            // Which weapon or armour it is has to be asked, and its description does that.
            Some(match entry.bases(&compendium.rules).len() {
                0 | 1 => {
                    DialogOutput::Play(PlayAction::Add(compendium.entry_for_sheet(entry)?.into()))
                }
                _ => DialogOutput::Open(SheetDialog::Describe(Subject::Found(
                    compendium.clone(),
                    entry.clone(),
                ))),
            })
        })
    });
    let otherwise = Box::new(move |typed: &str| {
        Some(Findable {
            title: if typed.is_empty() {
                tr!("Something Else…")
            } else {
                format!("{}…", quoted(typed))
            },
            detail: tr!("Describe it yourself"),
            value: DialogOutput::Open(SheetDialog::NewEntry(Entry::new(&own, typed).into())),
        })
    });
    let title = tr!("Add {noun}", noun);
    may_have_some.then(|| FinderRequest { title, all, further: Some(further), otherwise })
}
