//! News of a rare event, which floats over the page for a few seconds.
//!
//! libadwaita 1.2 crashes when an `AdwToast` is dismissed or replaced while it slides in or out.
//! This is one widget in a toast's style, which stays in place and only changes its words.

use std::time::Duration;

use relm4::gtk::prelude::*;
use relm4::gtk::{self, glib};
use relm4::{Component, ComponentParts, ComponentSender};
use tr::tr;

use crate::text;
use crate::ui::send;
use crate::ui::widgets::{announce, button, icon_button, paragraph};

#[derive(Default)]
pub struct Toast {
    words: String,
    is_shown: bool,
    offers_reopening: bool,
    /// Counts the messages, so that an earlier one's timer does not hide a later one.
    number: u64,
}

#[derive(Clone, Debug)]
pub enum Input {
    Say(String),
    /// Escape closes a form without asking, and is easily pressed once too often.
    OfferReopening,
    Reopen,
    Expire(u64),
    Dismiss,
}

/// The user wants the closed form back.
#[derive(Debug)]
pub struct Reopen;

#[relm4::component(pub)]
impl Component for Toast {
    type Init = ();
    type Input = Input;
    type Output = Reopen;
    type CommandOutput = ();

    view! {
        gtk::Revealer {
            set_transition_type: gtk::RevealerTransitionType::Crossfade,
            set_halign: gtk::Align::Center,
            set_valign: gtk::Align::End,
            set_visible: false,
            #[watch]
            set_reveal_child: model.is_shown,
            #[watch]
            set_can_target: model.is_shown,
            // Screen readers and mnemonics would still find a toast that is only transparent.
            connect_child_revealed_notify => |toast| toast.set_visible(toast.reveals_child()),

            gtk::Box::builder().css_name("toast").build() {
                set_spacing: 6,

                append = &paragraph("", &["heading", "toast-words"]) -> gtk::Label {
                    set_max_width_chars: 60,
                    #[watch]
                    set_label: &model.words,
                },
                append = &button(&tr!("_Reopen")) -> gtk::Button {
                    set_valign: gtk::Align::Center,
                    set_focus_on_click: false,
                    #[watch]
                    set_visible: model.offers_reopening,
                    connect_clicked: send(sender.input_sender(), Input::Reopen),
                },
                append = &icon_button("window-close-symbolic", &tr!("Dismiss")) -> gtk::Button {
                    add_css_class: "circular",
                    set_focus_on_click: false,
                    connect_clicked: send(sender.input_sender(), Input::Dismiss),
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Self::default();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        let (words, spoken, seconds) = match &input {
            Input::Say(words) => (words.clone(), words.clone(), 5 + words.len() as u64 / 30),
            Input::OfferReopening => {
                (tr!("Nothing was saved"), tr!("Nothing was saved. Alt+R reopens the form"), 15)
            }
            Input::Expire(number) if *number != self.number => return,
            Input::Reopen | Input::Expire(_) | Input::Dismiss => {
                if matches!(input, Input::Reopen) {
                    sender.output_sender().emit(Reopen);
                }
                self.is_shown = false;
                return;
            }
        };
        self.words = text::line(&text::clip(&words, 400)).into_owned();
        self.offers_reopening = matches!(input, Input::OfferReopening);
        self.is_shown = true;
        self.number += 1;
        root.set_visible(true);
        announce(root, &spoken);
        let (timer, number) = (sender.input_sender().clone(), self.number);
        glib::timeout_add_local_once(Duration::from_secs(seconds), move || {
            timer.emit(Input::Expire(number))
        });
    }
}
