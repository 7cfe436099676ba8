//! What changes in play: health, resources, rests and conditions.

use relm4::gtk::{self, prelude::*};

use super::cards::Cards;
use super::{Blow, Input, PLACE};
use crate::roster::Act;
use crate::text::{self, grouped};
use crate::ui::roster::asks::Ask;
use crate::ui::widgets::{
    Named, clipped, column, icon_button, label, plain_button, row, wrapping_box,
};

/// The place of the entry for damage and healing.
pub const AMOUNT: &str = "amount";

/// More than this many are not drawn one by one.
const MOST_PIPS: i64 = 6;

impl Cards<'_> {
    pub fn health(&self) -> gtk::Box {
        let (rules, all) = (self.sheet.rules, column(8, &["inset"]));
        let Some(health) = &rules.health else { return all };
        let (resource, (now, most)) =
            (&rules.resources[health.resource.at], self.sheet.stock(health.resource.at));
        let name = clipped(&resource.name, &["heading"]);
        name.set_hexpand(true);
        let top = row(8, &[name.upcast_ref()]);
        let temporary =
            health.temporary.as_ref().map_or(0, |temporary| self.sheet.stock(temporary.at).0);
        if temporary > 0 {
            let chip = label(&format!("+{temporary} temporary"), &["chip"]);
            chip.set_valign(gtk::Align::Center);
            top.append(&chip);
        }
        if let Some(limit) = resource.limit {
            let button = self.value(limit, |shown| {
                label(&format!("{now} / {shown}"), &["tile-number"]).upcast()
            });
            button.set_spoken(&text::line(&format!(
                "{} {now} of {}",
                resource.name,
                most.unwrap_or(now)
            )));
            top.append(&button);
        }
        all.append(&top);
        let fraction = now as f64 / most.unwrap_or(now).max(1) as f64;
        let bar = gtk::LevelBar::builder()
            .value(fraction)
            .accessible_role(gtk::AccessibleRole::Presentation)
            .build();
        bar.set_css_classes(&[
            "horizontal",
            "continuous",
            "score-bar",
            if fraction > 0.5 { "hale" } else { "hurt" },
        ]);
        all.append(&bar);

        let amount = gtk::Entry::builder()
            .placeholder_text("Amount")
            .width_chars(7)
            .max_width_chars(10)
            .name(format!("{PLACE}{AMOUNT}"))
            .build();
        amount.set_spoken("Amount of damage or healing");
        amount.set_tooltip_text(Some("A number or dice. Enter takes damage."));
        let input = self.input.clone();
        amount.connect_activate(move |_| input.emit(Input::Blow(Blow::Damage)));
        let controls = wrapping_box();
        controls.append(&amount);
        let blows =
            [("Damage", Blow::Damage), ("Heal", Blow::Heal), ("Temporary", Blow::Temporary)];
        for (name, blow) in blows.into_iter().take(2 + usize::from(health.temporary.is_some())) {
            controls.append(&self.wire(plain_button(name), name, Input::Blow(blow)));
        }
        all.append(&controls);
        all
    }

    pub fn resource(&self, at: usize) -> gtk::Box {
        let (resource, (now, most)) = (&self.sheet.rules.resources[at], self.sheet.stock(at));
        let (key, name) = (&resource.key, &resource.name);
        let title = clipped(name, &["inset"]);
        title.set_hexpand(true);
        let line = row(2, &[title.upcast_ref()]);
        line.append(&self.pips(now, most));
        let standing =
            most.map_or(format!("{name} {now}"), |most| format!("{name} {now} of {most}"));
        let count = match resource.limit {
            Some(limit) if !resource.counts_up => {
                self.value(limit, |shown| label(&format!("{now} / {shown}"), &["score"]).upcast())
            }
            _ => {
                let shown =
                    most.map_or(grouped(now.unsigned_abs()), |most| format!("{now} / {most}"));
                let button = gtk::Button::builder()
                    .child(&label(&shown, &["score"]))
                    .css_classes(["flat", "number"])
                    .build();
                self.asking(button, &format!("count {key}"), Ask::Amount(at))
            }
        };
        count.set_spoken(&text::line(&standing));
        line.append(&count);
        if !resource.counts_up
            && most.is_some_and(|most| most > MOST_PIPS)
            && resource.heals.is_none()
        {
            line.append(&self.asking(
                icon_button(
                    "view-more-horizontal-symbolic",
                    &format!("Spend or gain much: {name}"),
                ),
                &format!("much {key}"),
                Ask::Amount(at),
            ));
        }
        let (less, more) = (format!("less {key}"), format!("more {key}"));
        line.append(&match resource.heals {
            Some(_) => self.wire(
                icon_button("hearthside-payday-symbolic", &format!("Roll one to heal: {standing}")),
                &less,
                Input::Recover(at),
            ),
            None => self.acting(
                icon_button("list-remove-symbolic", &format!("One less: {standing}")),
                &less,
                Act::Count(key.clone(), -1),
            ),
        });
        line.append(&self.acting(
            icon_button("list-add-symbolic", &format!("One more: {standing}")),
            &more,
            Act::Count(key.clone(), 1),
        ));
        line
    }

    /// The count beside them says the same to a screen reader.
    pub fn pips(&self, now: i64, most: Option<i64>) -> gtk::Box {
        let pips = gtk::Box::builder().spacing(4).valign(gtk::Align::Center).margin_end(4).build();
        for pip in 0..most.filter(|most| self.roomy && *most <= MOST_PIPS).unwrap_or(0) {
            pips.append(&column(0, &["rank", if pip < now { "rank-1" } else { "rank-0" }]));
        }
        pips
    }

    pub fn rests(&self) -> gtk::Box {
        let buttons = wrapping_box();
        buttons.add_css_class("inset");
        for rest in &self.sheet.rules.rests {
            buttons.append(&self.acting(
                plain_button(&rest.name),
                &format!("rest {}", rest.key),
                Act::Rest(rest.key.clone()),
            ));
        }
        buttons
    }

    pub fn conditions(&self) -> gtk::Box {
        let toggles = wrapping_box();
        toggles.add_css_class("inset");
        for condition in &self.sheet.rules.conditions {
            let holds = self.sheet.details.conditions.contains(&condition.key);
            let name = text::name(&condition.name, 28);
            let toggle = gtk::ToggleButton::builder()
                .label(if holds { format!("✓ {name}") } else { name.clone() })
                .active(holds)
                .build();
            toggle.add_css_class("condition");
            toggle.set_spoken(&name);
            let act = Input::Act(Act::Condition(condition.key.clone(), !holds));
            toggles.append(&self.wire(toggle, &format!("condition {}", condition.key), act));
        }
        toggles
    }
}
