//! One number: why it is what it is, a roll of it, and the player's bonuses to it.

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, Sender, adw, gtk};
use tr::tr;

use super::roll_buttons::roll_buttons;
use crate::dice::Expression;
use crate::roster::PlayAction;
use crate::rules::{Adjustment, Breakdown, Note, Term, ValueRef};
use crate::text;
use crate::ui::dialogs;
use crate::ui::send;
use crate::ui::sheet::context::SheetContext;
use crate::ui::sheet::messages::DialogOutput;
use crate::ui::sheet::typed::InputError;
use crate::ui::widgets::{
    FieldError, Fields, Named, button, column, entry, fields, icon_button, label, paragraph,
    readable,
};

pub struct NumberDialog {
    context: SheetContext,
    number: ValueRef,
    error: FieldError,
}

#[derive(Clone, Debug)]
pub enum Input {
    Adjust { overrides: bool },
    Answer(DialogOutput),
}

#[relm4::component(pub)]
impl Component for NumberDialog {
    type Init = (SheetContext, ValueRef);
    type Input = Input;
    type Output = DialogOutput;
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(440) -> adw::Window { set_title: Some(&text::name(&title, 60)) },
        body = column(14, &["dialog-body"]) -> gtk::Box {
            append?: terms.as_ref(),
            append?: rolls.as_ref(),
            append: &label(&tr!("Adjust It"), &["heading"]),
            append: form = &fields() -> gtk::Grid {
                add_field[&tr!("_Name")]: name = &entry("", &tr!("Such as Cover")) -> gtk::Entry {
                    connect_activate: send(input, Input::Adjust { overrides: false }),
                },
                add_field[&tr!("A_mount")]: amount = &entry("", &example) -> gtk::Entry {
                    connect_activate: send(input, Input::Adjust { overrides: false }),
                },
                attach[0, 3, 2, 1] = &gtk::Box {
                    set_spacing: 6,
                    set_halign: gtk::Align::End,
                    append = &button(&tr!("Add _Bonus")) -> gtk::Button {
                        connect_clicked: send(input, Input::Adjust { overrides: false }),
                    },
                    append = &button(&tr!("_Override")) -> gtk::Button {
                        connect_clicked: send(input, Input::Adjust { overrides: true }),
                    },
                },
            },
        }
    }

    fn init(
        (context, number): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (input, sheet) = (sender.input_sender(), context.sheet());
        let rolls = roll_buttons(&sheet, &number, input, |roll| Input::Answer(roll.into()));
        let example =
            if rolls.is_some() { tr!("Such as 2, −1 or 1d4") } else { tr!("Such as 2 or −1") };
        let breakdown = sheet.explain(&number);
        let terms = breakdown.as_ref().map(|breakdown| terms(breakdown, input));
        let title = breakdown.map_or(tr!("Number"), |breakdown| breakdown.name);
        let widgets = view_output!();
        let error = FieldError::new(&widgets.amount, "");
        widgets.form.attach(&error.label, 0, 2, 2, 1);
        dialogs::fill(&root, &dialogs::closing_header(), &widgets.body);
        terms.map(|first| first.grab_focus());
        let model = Self { context: context.clone(), number, error };
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        input: Input,
        sender: ComponentSender<Self>,
        window: &adw::Window,
    ) {
        let answer = match input {
            // A button may have been pressed twice.
            _ if !window.is_visible() => return,
            Input::Answer(answer) => Ok(answer),
            Input::Adjust { overrides } => self.adjust(widgets, overrides).map(DialogOutput::Play),
        };
        match answer {
            Ok(answer) => {
                window.close();
                sender.output_sender().emit(answer);
            }
            Err(error) => {
                self.error.show(Some(&error.to_string()));
                widgets.amount.grab_focus();
                crate::ui::widgets::announce(window, &error.to_string());
            }
        }
    }
}

impl NumberDialog {
    fn adjust(
        &self,
        widgets: &NumberDialogWidgets,
        overrides: bool,
    ) -> Result<PlayAction, InputError> {
        let typed = widgets.amount.text();
        let dice = Expression::parse(&text::fold(typed.trim()))
            .ok()
            .filter(|dice| dice.constant().is_none());
        let amount = text::parse_number(&typed).or(dice.as_ref().map(|_| 0));
        let (amount, dice) = (
            amount.ok_or(InputError::Adjustment)?,
            dice.map(|dice| dice.to_string()).unwrap_or_default(),
        );
        let name = match widgets.name.text().trim() {
            "" if overrides => tr!("Override"),
            "" => tr!("Bonus"),
            name => name.to_owned(),
        };
        let ValueRef { key: to, weapon } = self.number.clone();
        let adjustment =
            Adjustment { to, weapon, name, amount, dice, overrides, ..Default::default() };
        self.context.check(PlayAction::Adjust(adjustment.into()))
    }
}

/// The terms in a column over their total, as on a bill.
fn terms(breakdown: &Breakdown, input: &Sender<Input>) -> gtk::Box {
    let rows = breakdown.terms.iter().enumerate().map(|(at, term)| term_row(term, at > 0, input));
    let sum = || paragraph(&text::capitalised(&breakdown.sum()), &["dim-label"]);
    relm4::view! {
        card = readable(8, &["card", "padded"]) -> gtk::Box {
            set_spoken: &text::line(&breakdown.to_string()),
            #[iterate]
            append: &rows.collect::<Vec<_>>(),
            append?: breakdown.terms.is_empty().then(sum).as_ref(),
            gtk::Separator,
            gtk::Box {
                set_spacing: 12,
                append = &paragraph(&text::name(&breakdown.name, 80), &["heading"]) -> gtk::Label { set_hexpand: true },
                append: &label(&breakdown.shown, &["title-1", "numeric"]),
            },
        }
    }
    card
}

fn term_row(term: &Term, signed: bool, input: &Sender<Input>) -> gtk::Box {
    let note = |note: &Note| paragraph(&text::line(&note.to_string()), &["caption", "dim-label"]);
    relm4::view! {
        row = gtk::Box {
            set_spacing: 8,
            append = &column(0, &[]) -> gtk::Box {
                set_hexpand: true,
                append: &paragraph(&text::name(&text::capitalised(&term.name.to_string()), 80), &[]),
                append?: term.note.as_ref().map(note).as_ref(),
            },
        }
    }
    if let Some(adjustment) = &term.adjustment {
        let remove =
            icon_button("user-trash-symbolic", &tr!("Remove {name}", name = adjustment.name));
        let action = PlayAction::Unadjust(adjustment.clone().into());
        remove.connect_clicked(send(input, Input::Answer(DialogOutput::Play(action))));
        row.append(&remove);
        row.add_css_class("adjusted");
    }
    row.append(&label(&text::integer(term.amount, signed), &["score"]));
    row
}
