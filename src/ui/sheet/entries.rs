//! Lists of gear, feats, spells and the like.

use relm4::gtk::{self, prelude::*};

use super::cards::Cards;
use super::messages::{Input, SheetDialog};
use super::numbers::titled;
use super::pieces::{Piece, button, column, icon_button, label, quiet_button, row};
use crate::roster::PlayAction;
use crate::rules::{Entry, GEAR, Part};
use crate::text;

impl Cards<'_> {
    pub fn entries(&self, part: &Part) -> Piece {
        let (entries, kinds) = (self.sheet.entries_in(part), &self.sheet.rules.entries);
        let has_switches = entries.iter().any(|(_, entry)| self.sheet.can_switch(entry));
        let (kind, noun) = match part {
            Part::Entries(at) => (kinds[*at].key.clone(), kinds[*at].name.as_str()),
            _ => (GEAR.into(), "Gear"),
        };
        let add = quiet_button("list-add-symbolic", &format!("Add {noun}…"));
        column(0)
            .holding(entries.iter().map(|(at, entry)| self.entry(*at, entry, has_switches)))
            .and(add.opens(&format!("add {kind}"), SheetDialog::FindEntry(kind)))
    }

    fn entry(&self, at: usize, entry: &Entry, has_switches: bool) -> Piece {
        let (name, copy, active) =
            (text::name(&entry.name, 80), || Box::new(entry.clone()), entry.active);
        let switch = self.sheet.can_switch(entry).then(|| {
            Piece::of((), |()| gtk::CheckButton::builder().margin_start(6).build())
                .always(move |switch: &gtk::CheckButton| switch.set_active(active))
                .middle()
                .spoken_tooltip(&format!(
                    "{name} {}",
                    if entry.is_gear() { "equipped" } else { "in force" }
                ))
                .plays(&format!("switch {at}"), PlayAction::Switch(entry.id.clone(), !active))
        });
        let gutter = has_switches.then(|| row(0).class(&["gutter"]).holding(switch));

        let title = match entry.quantity {
            1 => name.clone(),
            quantity => format!("{name} ×{}", text::grouped(quantity.into())),
        };
        let about = text::joined(
            [&self.sheet.summary(entry).to_string(), text::head(entry.text.trim(), 100)],
            " · ",
        );
        let open = button(titled(&title, &about))
            .class(&["flat", "entry-row"])
            .spoken(&text::joined([&title, &about], ", "))
            .opens(&format!("entry {at}"), SheetDialog::for_entry(entry, self.sheet.rules));
        let roll = (!entry.is_gear() && !entry.dice.is_empty()).then(|| {
            icon_button("hearthside-payday-symbolic", &format!("Roll {} for {name}", entry.dice))
                .triggers(&format!("roll {at}"), Input::RollEntry(copy()))
        });
        let line = row(2).holding(gutter).and(open).holding(roll);
        let steps = |spoken: &str, less: PlayAction, more: PlayAction| {
            [("list-remove-symbolic", "less", less), ("list-add-symbolic", "more", more)].map(
                |(icon, way, action)| {
                    icon_button(icon, &format!("One {way}: {spoken}"))
                        .plays(&format!("{way} {at}"), action)
                },
            )
        };
        match self.sheet.uses(entry) {
            Some((now, most)) => line
                .and(self.pips(now, Some(most)))
                .and(label(&format!("{now} / {most}")).class(&["score", "inset"]))
                .holding(steps(
                    &format!("{name} {now} of {most}"),
                    PlayAction::Use(entry.id.clone(), 1),
                    PlayAction::Use(entry.id.clone(), -1),
                )),
            None if entry.quantity != 1 => {
                let with =
                    |quantity| PlayAction::Replace(Entry { quantity, ..entry.clone() }.into());
                let (less, more) =
                    (entry.quantity.saturating_sub(1), entry.quantity.saturating_add(1));
                line.holding(steps(&title, with(less), with(more)))
            }
            None => line,
        }
    }
}
