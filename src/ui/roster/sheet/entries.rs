//! Lists of gear, feats, spells and the like.

use relm4::gtk::{self, prelude::*};

use super::cards::Cards;
use super::numbers::titled;
use super::{Input, PLACE};
use crate::roster::Act;
use crate::rules::{Entry, GEAR, Part};
use crate::text;
use crate::ui::roster::asks::Ask;
use crate::ui::send;
use crate::ui::widgets::{Named, column, icon_button, label, row};

impl Cards<'_> {
    pub fn entries(&self, part: &Part) -> gtk::Box {
        let list = column(0, &[]);
        let entries = self.sheet.entries_in(part);
        let has_switches = entries.iter().any(|(_, entry)| self.sheet.can_switch(entry));
        entries.iter().for_each(|(at, entry)| list.append(&self.entry(*at, entry, has_switches)));
        let (kind, noun) = match part {
            Part::Entries(at) => (
                self.sheet.rules.entries[*at].key.clone(),
                self.sheet.rules.entries[*at].name.as_str(),
            ),
            _ => (GEAR.into(), "Gear"),
        };
        let add = self.quiet_button("list-add-symbolic", &format!("Add {noun}…"));
        list.append(&self.asking(add, &format!("add {kind}"), Ask::Add(kind)));
        list
    }

    fn entry(&self, at: usize, entry: &Entry, has_switches: bool) -> gtk::Box {
        let (line, name, seen) =
            (row(2, &[]), text::name(&entry.name, 80), || Box::new(entry.clone()));
        let gutter = gtk::Box::builder().width_request(32).visible(has_switches).build();
        if self.sheet.can_switch(entry) {
            let switch = gtk::CheckButton::builder()
                .active(entry.active)
                .margin_start(6)
                .valign(gtk::Align::Center)
                .name(format!("{PLACE}switch {at}"))
                .build();
            switch.set_spoken_tooltip(&format!(
                "{name} {}",
                if entry.is_gear() { "equipped" } else { "in force" }
            ));
            switch
                .connect_toggled(send(self.input, Input::Act(Act::Switch(seen(), !entry.active))));
            gutter.append(&switch);
        }
        line.append(&gutter);

        let title = if entry.quantity == 1 {
            name.clone()
        } else {
            format!("{name} ×{}", text::grouped(entry.quantity.into()))
        };
        let about =
            text::joined([&self.sheet.about(entry), text::head(entry.text.trim(), 100)], " · ");
        let open = gtk::Button::builder()
            .child(&titled(&title, &about))
            .css_classes(["flat", "entry-row"])
            .build();
        open.set_spoken(&text::line(&text::joined([&title, &about], ", ")));
        line.append(&self.asking(open, &format!("entry {at}"), Ask::Change(seen())));

        if !entry.is_gear() && !entry.dice.is_empty() {
            let roll = icon_button(
                "hearthside-payday-symbolic",
                &format!("Roll {} for {name}", entry.dice),
            );
            line.append(&self.wire(roll, &format!("roll {at}"), Input::RollEntry(seen())));
        }
        let steps = match self.sheet.uses(entry) {
            Some((now, most)) => {
                line.append(&self.pips(now, Some(most)));
                line.append(&label(&format!("{now} / {most}"), &["score", "inset"]));
                Some((format!("{name} {now} of {most}"), Act::Use(seen(), 1), Act::Use(seen(), -1)))
            }
            None if entry.quantity != 1 => {
                let with =
                    |quantity| Act::Replace(seen(), Entry { quantity, ..entry.clone() }.into());
                Some((
                    title,
                    with(entry.quantity.saturating_sub(1)),
                    with(entry.quantity.saturating_add(1)),
                ))
            }
            None => None,
        };
        if let Some((standing, less, more)) = steps {
            line.append(&self.acting(
                icon_button("list-remove-symbolic", &format!("One less: {standing}")),
                &format!("less {at}"),
                less,
            ));
            line.append(&self.acting(
                icon_button("list-add-symbolic", &format!("One more: {standing}")),
                &format!("more {at}"),
                more,
            ));
        }
        line
    }
}
