//! One number: why it is what it is, a roll of it, and the player's bonuses to it.

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, Sender, adw, gtk};

use super::roller::{Roller, Throw};
use super::{Answer, Seat};
use crate::library::random_generator;
use crate::roster::PlayAction;
use crate::rules::{Adjustment, Breakdown, Term, ValueRef};
use crate::text;
use crate::ui::widgets::{
    FieldError, Labelled, Named, button, column, entry, icon_button, label, paragraph, readable,
    row,
};
use crate::ui::{dialogs, send};

pub struct NumberDialog {
    seat: Seat,
    number: ValueRef,
    roller: Option<Roller>,
    /// Whether the last attack was a critical hit.
    critical: bool,
    name: gtk::Entry,
    amount: gtk::Entry,
    error: FieldError,
}

#[derive(Clone, Debug)]
pub enum Input {
    Roll(Throw),
    Adjust { overrides: bool },
    Act(PlayAction),
}

impl Component for NumberDialog {
    type Init = (Seat, ValueRef);
    type Input = Input;
    type Output = Answer;
    type CommandOutput = ();
    type Root = adw::Window;
    type Widgets = ();

    fn init_root() -> adw::Window {
        dialogs::frame(440)
    }

    fn init(
        (seat, number): Self::Init,
        window: adw::Window,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (input, body) = (sender.input_sender(), column(14, &["dialog-body"]));
        let (roller, breakdown) = {
            let sheet = seat.sheet();
            (Roller::new(&sheet, &number, input), sheet.explain(&number))
        };
        roller.iter().for_each(|roller| body.append(&roller.widget));
        let terms = breakdown.as_ref().map(|breakdown| terms(breakdown, input));
        terms.iter().for_each(|terms| body.append(terms));

        let mut rows = Labelled::new("boa");
        let name = rows.add("Name", entry("", "Such as Cover"));
        let amount = rows.add("Amount", entry("", "Such as 2 or −1"));
        let (bonus, force) = (button("Add _Bonus"), button("_Override"));
        bonus.connect_clicked(send(input, Input::Adjust { overrides: false }));
        force.connect_clicked(send(input, Input::Adjust { overrides: true }));
        for entry in [&name, &amount] {
            entry.connect_activate(send(input, Input::Adjust { overrides: false }));
        }
        let (error, buttons) =
            (FieldError::new(&amount, ""), row(6, &[bonus.upcast_ref(), force.upcast_ref()]));
        buttons.set_halign(gtk::Align::End);
        rows.add_across(&error.label);
        rows.add_across(&buttons);
        body.append(&label("Adjust It", &["heading"]));
        body.append(&rows.grid);

        window.set_title(Some(&text::name(
            breakdown.as_ref().map_or("Number", |breakdown| &breakdown.name),
            60,
        )));
        dialogs::fill(&window, &dialogs::closing_header(), &body);
        terms.map(|terms| terms.grab_focus());
        let first = roller.as_ref().map(|roller| roller.first.clone());
        let mut model = Self { seat, number, roller, critical: false, name, amount, error };
        // Rolled before the window is shown, so that it is sized for the result.
        first.into_iter().for_each(|throw| model.roll(throw, sender.output_sender()));
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, window: &adw::Window) {
        let answer = match message {
            _ if !window.is_visible() => return,
            Input::Roll(throw) => return self.roll(throw, sender.output_sender()),
            Input::Act(act) => Ok(Answer::Act(act)),
            Input::Adjust { overrides } => {
                self.adjustment(overrides).and_then(|act| self.seat.allowing(act))
            }
        };
        match answer {
            Ok(answer) => {
                window.close();
                sender.output_sender().emit(answer);
            }
            Err(why) => {
                self.error.show(Some(&why));
                self.amount.grab_focus();
            }
        }
    }
}

impl NumberDialog {
    fn roll(&mut self, Throw { number, mode, critical }: Throw, output: &Sender<Answer>) {
        let rolled = self.seat.sheet().roll(
            &number,
            mode.as_deref(),
            critical.unwrap_or(self.critical),
            &mut random_generator(),
        );
        self.roller.iter().for_each(|roller| roller.show(&number, &rolled));
        if let Ok(rolled) = rolled {
            self.critical = rolled.critical;
            output.emit(Answer::Rolled(rolled.name, rolled.roll));
        }
    }

    fn adjustment(&self, overrides: bool) -> Result<PlayAction, String> {
        let typed = text::fold(self.amount.text().trim()).replace('−', "-");
        let amount =
            typed.parse().map_err(|_| "The amount must be a whole number, such as 2 or −1.")?;
        let name = match self.name.text().trim() {
            "" => if overrides { "Override" } else { "Bonus" }.to_owned(),
            name => name.to_owned(),
        };
        let ValueRef { key: to, weapon } = self.number.clone();
        Ok(PlayAction::Adjust(Adjustment {
            to,
            weapon,
            name,
            amount,
            overrides,
            ..Adjustment::default()
        }))
    }
}

/// The terms in a column over their total, as on a bill.
fn terms(breakdown: &Breakdown, input: &Sender<Input>) -> gtk::Box {
    let card = readable(8, &["card", "padded"]);
    card.set_spoken(&text::line(&breakdown.to_string()));
    for (at, term) in breakdown.terms.iter().enumerate() {
        card.append(&term_row(term, at > 0, input));
    }
    if breakdown.terms.is_empty() {
        card.append(&paragraph(&text::capitalised(&breakdown.sum()), &["dim-label"]));
    }
    card.append(&gtk::Separator::new(gtk::Orientation::Horizontal));
    let name = paragraph(&text::name(&breakdown.name, 80), &["heading"]);
    name.set_hexpand(true);
    card.append(&row(
        12,
        &[name.upcast_ref(), label(&breakdown.shown, &["title-1", "numeric"]).upcast_ref()],
    ));
    card
}

fn term_row(term: &Term, signed: bool, input: &Sender<Input>) -> gtk::Box {
    let words = column(0, &[]);
    words.set_hexpand(true);
    words.append(&paragraph(&text::name(&text::capitalised(&term.name), 80), &[]));
    if !term.note.is_empty() {
        words.append(&paragraph(&text::line(&term.note), &["caption", "dim-label"]));
    }
    let line = row(8, &[words.upcast_ref()]);
    if let Some(adjustment) = &term.adjustment {
        let remove = icon_button("user-trash-symbolic", &format!("Remove {}", adjustment.name));
        remove.connect_clicked(send(input, Input::Act(PlayAction::Unadjust(adjustment.clone()))));
        line.append(&remove);
        line.add_css_class("adjusted");
    }
    line.append(&label(&text::integer(term.amount, signed), &["score"]));
    line
}
