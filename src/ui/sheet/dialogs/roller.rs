//! The part of a number's dialog that rolls it.

use relm4::Sender;
use relm4::gtk::{self, prelude::*};

use super::number::Input;
use crate::roster::PlayAction;
use crate::rules::{Rolled, Sheet, ValueRef};
use crate::text;
use crate::ui::send;
use crate::ui::widgets::{
    Mnemonics, Named, button, clear, column, label, paragraph, readable, roll_view, row,
    spoken_dice, wrapping_box,
};

/// One press of one of the buttons.
#[derive(Clone, Debug)]
pub struct Throw {
    pub number: ValueRef,
    pub mode: Option<String>,
    /// With none, it is critical if the attack before it was.
    pub critical: Option<bool>,
}

pub struct Roller {
    pub widget: gtk::Box,
    /// It takes the focus after each roll, so that the result is read out.
    result: gtk::Box,
    /// Why the first roll has the mode that it has.
    cause: Option<gtk::Label>,
    input: Sender<Input>,
    /// What is rolled when the dialog opens.
    pub first: Throw,
}

impl Roller {
    /// `None` for a number that is not rolled.
    pub fn new(sheet: &Sheet, number: &ValueRef, input: &Sender<Input>) -> Option<Self> {
        let modes = sheet.modes(number)?;
        let called_for = sheet.called_for(number);
        let (own, follow_ups, mut mnemonics) =
            (wrapping_box(), wrapping_box(), Mnemonics("bnmot".into()));
        let plain =
            |number: &ValueRef| Throw { number: number.clone(), mode: None, critical: Some(false) };
        let mut offer = |name: &str, throw: Throw| {
            let button = button(&mnemonics.mark(name));
            if throw.number == *number { &own } else { &follow_ups }.append(&button);
            button.connect_clicked(send(input, Input::Roll(throw)));
        };
        offer("Roll", plain(number));
        modes.iter().for_each(|mode| {
            offer(&mode.name, Throw { mode: Some(mode.name.clone()), ..plain(number) })
        });
        let weapon =
            sheet.weapons().into_iter().find(|weapon| Some(&weapon.name) == number.weapon.as_ref());
        match weapon.and_then(|weapon| sheet.damage(&weapon)) {
            Some((damage, _)) if damage != *number => {
                offer("Damage", Throw { critical: None, ..plain(&damage) });
                for mode in sheet.modes(&damage).unwrap_or_default() {
                    offer(
                        &mode.name,
                        Throw {
                            number: damage.clone(),
                            mode: Some(mode.name.clone()),
                            critical: None,
                        },
                    );
                }
            }
            Some(_) if sheet.has_critical_hits() => {
                offer("Critical", Throw { critical: Some(true), ..plain(number) })
            }
            _ => {}
        }
        let result = readable(16, &["roll-result"]);
        result.set_orientation(gtk::Orientation::Horizontal);
        let widget = column(10, &["card", "padded", "tint-gold"]);
        widget.append(&result);
        let cause = called_for.as_ref().map(|(mode, causes)| {
            paragraph(&text::line(&format!("{mode}, because of: {causes}")), &["caption"])
        });
        cause.iter().for_each(|cause| widget.append(cause));
        follow_ups.set_visible(follow_ups.first_child().is_some());
        widget.append(&own);
        widget.append(&follow_ups);
        Some(Self {
            widget,
            result,
            cause,
            input: input.clone(),
            first: Throw { mode: called_for.map(|(mode, _)| mode), ..plain(number) },
        })
    }

    pub fn show(&self, number: &ValueRef, rolled: &Result<Rolled, String>) {
        self.cause.iter().for_each(|cause| cause.set_child_visible(*number == self.first.number));
        clear(&self.result);
        // Focus that stays where it is tells a screen reader nothing.
        self.result.root().inspect(|root| root.set_focus(gtk::Widget::NONE));
        match rolled {
            Err(why) => {
                self.result.append(&paragraph(why, &["field-error"]));
                self.result.set_spoken(why);
            }
            Ok(Rolled { name, roll, verdict, counts, .. }) => {
                let total = label(&text::integer(roll.total, false), &["roll-total-large"]);
                let words = column(4, &[]);
                words.set_hexpand(true);
                words.append(&paragraph(
                    &text::line(&text::joined([verdict.unwrap_or_default(), name], " · ")),
                    &["heading"],
                ));
                words.append(&roll_view(roll));
                if let Some((resource, by)) = counts {
                    let count = button("Coun_t It");
                    count.add_css_class("suggested-action");
                    count.set_halign(gtk::Align::Start);
                    count.connect_clicked(send(
                        &self.input,
                        Input::Act(PlayAction::Count(resource.clone(), *by)),
                    ));
                    words.append(&count);
                }
                self.result.append(&row(16, &[total.upcast_ref(), words.upcast_ref()]));
                let spoken = [
                    &format!("{name}: {}", roll.total),
                    verdict.unwrap_or_default(),
                    &spoken_dice(roll),
                ];
                self.result.set_spoken(&text::line(&text::joined(spoken, ". ")));
            }
        }
        self.result.grab_focus();
    }
}
