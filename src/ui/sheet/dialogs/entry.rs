//! The form for a piece of gear, a feat, a spell or any other entry.

use std::cell::RefCell;
use std::rc::Rc;
use std::str::FromStr;

use relm4::gtk::{self, prelude::*};
use smol_str::SmolStr;

use super::{Answer, Seat};
use crate::roster::PlayAction;
use crate::rules::{Bonus, Entry, Operation, Ruleset};
use crate::text;
use crate::ui::dialogs::Decision;
use crate::ui::widgets::{
    Labelled, Named, button, column, drop_down, entry, icon_button, row, text_box, written,
};

type Read<T> = Box<dyn Fn() -> T>;

pub fn form(
    seat: &Seat,
    before: Entry,
    is_new: bool,
    tell: impl Fn(Answer) + 'static,
) -> Decision<Answer> {
    let rules = &seat.ruleset;
    let kind = rules.entry_kind(&before.kind);
    let shown = |number: Option<String>| number.unwrap_or_default();
    let mut rows = Labelled::new("csbm");
    let name = rows.add("Name", entry(&before.name, "Required"));
    let gear = seat.sheet().gear_of(&before);
    let like = pick(
        &mut rows,
        "Counts as",
        "Nothing else",
        rules
            .gear
            .iter()
            .filter(|one| {
                before.is_gear() && !one.innate && (one.is_worn() || one.damage.is_some())
            })
            .map(|one| (one.name.clone(), one.name.to_string())),
        before.like.clone(),
    );
    let quantity = rows.add("Quantity", entry(&before.quantity.to_string(), ""));
    let weight = rows.add(
        "Weight of one",
        entry(
            &shown(before.weight.map(|weight| weight.to_string())),
            &shown(gear.map(|gear| gear.weight.to_string())),
        ),
    );
    [&quantity, &weight].iter().for_each(|control| control.set_visible(before.is_gear()));
    let level = rows.add("Level", entry(&shown(before.level.map(|level| level.to_string())), ""));
    level.set_visible(kind.is_some_and(|kind| kind.levels));
    let usual_dice = gear
        .and_then(|gear| gear.damage.as_ref())
        .map_or("Such as 2d6".into(), |dice| dice.0.to_string());
    let dice = rows
        .add(if before.is_gear() { "Damage" } else { "Dice" }, entry(&before.dice, &usual_dice));
    let uses = rows.add("Uses", entry(&before.uses, "A number or a formula"));
    let rest = pick(
        &mut rows,
        "Restored by",
        "No rest",
        rules.rests.iter().map(|rest| (rest.key.clone(), rest.name.clone())),
        before.rest.clone(),
    );
    let (view, frame) = text_box(&before.text, 72);
    rows.add_in("Text", &view, &frame);

    let body = column(10, &[]);
    body.append(&rows.grid);
    let (bonuses, add) = bonuses(rules, &before.bonuses, &body);
    let buttons = row(8, &[add.upcast_ref()]);
    if !is_new {
        let remove = button("Re_move");
        remove.set_hexpand(true);
        remove.set_halign(gtk::Align::End);
        remove.add_css_class("destructive-action");
        let gone = before.clone();
        remove.connect_clicked(move |remove| {
            remove.activate_action("window.close", None).unwrap_or(());
            tell(Answer::Act(PlayAction::Remove(gone.clone().into())));
        });
        buttons.append(&remove);
    }
    body.append(&buttons);

    let noun = kind.map_or("Gear", |kind| &kind.name);
    let title = format!("{} {noun}", if is_new { "New" } else { "Edit" });
    let (focus, rules) = (name.clone(), rules.clone());
    seat.decision((title, "_Save"), &body, &focus, move || {
        let name = name.text().trim().to_owned();
        // Giving a sword a name of its own must not stop it being a sword.
        let was = rules
            .gear_called(&before.name)
            .filter(|_| before.is_gear() && !is_new && before.like.is_none());
        let was = was.filter(|_| rules.gear_called(&name).is_none()).map(|gear| gear.name.clone());
        let after = Entry {
            name,
            like: like().or(was),
            quantity: number(&quantity, "quantity")?.unwrap_or(1),
            weight: number(&weight, "weight")?,
            level: number(&level, "level")?,
            dice: dice.text().trim().into(),
            uses: uses.text().trim().into(),
            rest: rest(),
            bonuses: bonuses(),
            text: written(&view.buffer()),
            ..before.clone()
        };
        Ok(if is_new {
            PlayAction::Add(after.into())
        } else {
            PlayAction::Replace(before.clone().into(), after.into())
        })
    })
}

fn number<T: FromStr>(control: &gtk::Entry, what: &str) -> Result<Option<T>, String> {
    let typed = text::fold(control.text().trim());
    // A comma before three digits groups them, as the sheet writes numbers. Any other is a point.
    let groups = typed.split(',').skip(1).all(|part| part.len() == 3) && !typed.starts_with('0');
    let typed = typed.replace(',', if groups { "" } else { "." });
    let read = (!typed.is_empty()).then(|| typed.parse());
    read.transpose()
        .map_err(|_| format!("{} is not a {what}. Type a number.", text::quoted(&control.text())))
}

/// A drop-down of keys and their names. A key that it does not list is kept on offer.
fn pick(
    rows: &mut Labelled,
    name: &str,
    none: &str,
    options: impl Iterator<Item = (SmolStr, String)>,
    held: Option<SmolStr>,
) -> Read<Option<SmolStr>> {
    let mut options: Vec<_> = [(None, none.to_owned())]
        .into_iter()
        .chain(options.map(|(key, name)| (Some(key), name)))
        .collect();
    if let Some(held) = held.as_ref().filter(|_| options.iter().all(|(key, _)| *key != held)) {
        options.push((Some(held.clone()), held.to_string()));
    }
    let selected = options.iter().position(|(key, _)| *key == held).unwrap_or(0);
    let control = rows.add(name, drop_down(name, options.iter().map(|(_, name)| name), selected));
    control.set_visible(options.len() > 1);
    Box::new(move || options.get(control.selected() as usize)?.0.clone())
}

/// What a bonus can be to, by key, in the order of their names.
fn targets(rules: &Ruleset) -> Vec<(SmolStr, String)> {
    let groups = rules
        .groups()
        .into_iter()
        .map(|group| (group.clone(), format!("All {}", group.replace('_', " "))));
    let mut targets: Vec<_> = rules
        .values
        .iter()
        .map(|value| (value.key.clone(), text::capitalised(&value.name)))
        .chain(groups)
        .collect();
    targets.sort_by_cached_key(|(_, name)| text::fold(name));
    targets
}

/// A row for each bonus, and the button that adds one more.
fn bonuses(rules: &Ruleset, held: &[Bonus], body: &gtk::Box) -> (Read<Vec<Bonus>>, gtk::Button) {
    let (list, add) = (column(8, &[]), button("Add a _Bonus"));
    body.append(&list);
    let readers: Rc<RefCell<Vec<Read<Option<Bonus>>>>> = Rc::default();
    let (targets, all, adder) = (targets(rules), readers.clone(), add.downgrade());
    let append = move |bonus: &Bonus| {
        let mut targets = targets.clone();
        if targets.iter().all(|(key, _)| *key != bonus.to) && !bonus.to.is_empty() {
            targets.push((bonus.to.clone(), bonus.to.to_string()));
        }
        let to = drop_down(
            "Bonus to",
            targets.iter().map(|(_, name)| name),
            targets.iter().position(|(key, _)| *key == bonus.to).unwrap_or(0),
        );
        let how = drop_down(
            "How it counts",
            Operation::ALL.map(Operation::words),
            Operation::ALL.iter().position(|how| *how == bonus.how).unwrap_or(0),
        );
        let (amount, remove) = (
            entry(&bonus.amount, "1, or 2 * level"),
            icon_button("list-remove-symbolic", "Remove This Bonus"),
        );
        amount.set_spoken("Amount of the bonus");
        to.set_hexpand(true);
        let card = column(6, &["card", "panel"]);
        card.append(&row(6, &[to.upcast_ref(), remove.upcast_ref()]));
        card.append(&row(6, &[how.upcast_ref(), amount.upcast_ref()]));
        list.append(&card);
        let (shown, adder) = (card.downgrade(), adder.clone());
        remove.connect_clicked(move |_| {
            adder.upgrade().map(|add| add.grab_focus());
            shown.upgrade().inspect(|card| card.set_visible(false));
        });
        let (bonus, first) = (bonus.clone(), to.clone());
        all.borrow_mut().push(Box::new(move || {
            let to = targets.get(to.selected() as usize).filter(|_| card.get_visible())?.0.clone();
            Some(Bonus {
                to,
                how: *Operation::ALL.get(how.selected() as usize)?,
                amount: amount.text().trim().into(),
                ..bonus.clone()
            })
        }));
        first
    };
    held.iter().for_each(|bonus| drop(append(bonus)));
    add.connect_clicked(move |_| {
        append(&Bonus::new("", Operation::Add, 1)).grab_focus();
    });
    (Box::new(move || readers.borrow().iter().filter_map(|read| read()).collect()), add)
}
