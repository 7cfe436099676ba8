//! The line under the page that says what the last action did, and offers to undo it.
//!
//! It is always there, so that it covers nothing and no control moves under the pointer.

use std::time::Duration;

use relm4::gtk::{self, glib, pango, prelude::*};
use relm4::{Component, ComponentParts, ComponentSender, RelmWidgetExt};
use tr::tr;

use crate::text;
use crate::ui::send;
use crate::ui::widgets::{Named, announce, button, highlight, paragraph};

const REMARK_LASTS: Duration = Duration::from_secs(20);

/// What the buttons' padding and bolder letters add to their words, in pixels.
const AROUND_BUTTONS: i32 = 90;

pub struct StatusLine {
    status: Option<Status>,
    is_brief: bool,
    can_undo: bool,
    can_redo: bool,
    is_saved: bool,
    /// From an edit until the user turns to another page or roster, whatever is said meanwhile.
    offers_undo: bool,
    /// Counts the messages, so that an earlier one's timer does not clear a later one.
    number: u64,
    /// Whether the words take one line. They then change with no new layout of the window.
    is_one_line: bool,
}

#[derive(Debug, PartialEq)]
pub enum Status {
    /// An edit to a roster, which is now on disk.
    Edit(String),
    Remark(String),
}

#[derive(Debug)]
pub enum Input {
    Show(Status),
    /// On one line and with no glow, because it is told in full elsewhere.
    ShowBriefly(Status),
    Session {
        can_undo: bool,
        can_redo: bool,
        is_saved: bool,
    },
    ClearRemark,
    Clear,
    Expire(u64),
    Resized,
}

#[derive(Clone, Debug)]
pub enum Output {
    Undo,
    Redo,
}

#[relm4::component(pub)]
impl Component for StatusLine {
    type Init = ();
    type Input = Input;
    type Output = Output;
    type CommandOutput = ();

    view! {
        gtk::Box {
            add_css_class: "status-line",

            gtk::Inscription {
                set_hexpand: true,
                set_valign: gtk::Align::Center,
                set_height_request: 20,
                set_text_overflow: gtk::InscriptionOverflow::EllipsizeEnd,
                #[watch]
                set_visible: model.is_one_line,
                #[watch]
                set_text: Some(&model.words_if(model.is_one_line)),
                #[watch]
                set_class_active: ("dim-label", model.status.is_none()),
            },
            append = &paragraph("", &[]) -> gtk::Label {
                set_hexpand: true,
                set_lines: 4,
                set_ellipsize: pango::EllipsizeMode::End,
                #[watch]
                set_visible: !model.is_one_line,
                #[watch]
                set_label: &model.words_if(!model.is_one_line),
                #[watch]
                set_class_active: ("dim-label", model.status.is_none()),
            },
            // Undo keeps its place at the end, so that a second click is another undo.
            append = &flat_button(&tr!("Redo")) -> gtk::Button {
                #[watch]
                set_visible: model.offers_undo && model.can_redo,
                connect_clicked: send(sender.output_sender(), Output::Redo),
            },
            append = &flat_button(&tr!("Undo")) -> gtk::Button {
                #[watch]
                set_label: &model.undo_label(),
                #[watch]
                set_spoken: &model.undo_label(),
                #[watch]
                set_visible: model.offers_undo,
                #[watch]
                set_sensitive: model.can_undo,
                connect_clicked: send(sender.output_sender(), Output::Undo),
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let input = sender.input_sender().clone();
        root.connect_realize(move |line| {
            let (surface, input) =
                (line.native().and_then(|window| window.surface()), input.clone());
            surface
                .map(|surface| surface.connect_width_notify(move |_| input.emit(Input::Resized)));
        });
        let model = Self {
            status: None,
            is_brief: false,
            can_undo: false,
            can_redo: false,
            is_saved: true,
            offers_undo: false,
            number: 0,
            is_one_line: true,
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        let is_brief = matches!(input, Input::ShowBriefly(_));
        let (words_before, is_resized) = (self.words(), matches!(input, Input::Resized));
        let was_brief = self.is_brief;
        match input {
            Input::Show(status) | Input::ShowBriefly(status) => {
                self.is_brief = is_brief;
                // An edit lights up where it happened. A remark has only this place to be seen in.
                self.number += 1;
                if matches!(status, Status::Remark(_)) {
                    if !is_brief {
                        highlight(root);
                    }
                    let (timer, number) = (sender.input_sender().clone(), self.number);
                    glib::timeout_add_local_once(REMARK_LASTS, move || {
                        timer.emit(Input::Expire(number))
                    });
                } else {
                    self.offers_undo = true;
                }
                self.status = Some(status);
                announce(root, &self.words());
            }
            Input::Session { can_undo, can_redo, is_saved } => {
                (self.can_undo, self.can_redo, self.is_saved) = (can_undo, can_redo, is_saved);
                // Undo would take back the edit that is not saved, and not the one in words here.
                if !is_saved && self.shows_edit() {
                    self.status = None;
                }
            }
            Input::Resized => {}
            Input::ClearRemark if self.shows_edit() => {}
            Input::ClearRemark | Input::Clear => (self.status, self.offers_undo) = (None, false),
            Input::Expire(number) => drop(self.status.take_if(|_| number == self.number)),
        }
        if is_resized || self.is_brief != was_brief || self.words() != words_before {
            self.is_one_line = self.is_brief && self.status.is_some() || self.fits_in(root);
        }
    }
}

impl StatusLine {
    /// Whether the words fit on one line, beside any buttons that may appear.
    fn fits_in(&self, line: &gtk::Box) -> bool {
        let all = format!("{} {} {}", self.words(), self.undo_label(), tr!("Redo"));
        line.create_pango_layout(Some(&all)).pixel_size().0 + AROUND_BUTTONS <= line.width()
    }

    fn shows_edit(&self) -> bool {
        matches!(self.status, Some(Status::Edit(_)))
    }

    /// Beside a remark, such as that a file was exported, a plain Undo would seem to be about that.
    fn undo_label(&self) -> String {
        if matches!(self.status, Some(Status::Remark(_))) {
            tr!("Undo Last Edit")
        } else {
            tr!("Undo")
        }
    }

    fn words_if(&self, is_shown: bool) -> String {
        if is_shown { self.words() } else { String::new() }
    }

    fn words(&self) -> String {
        match &self.status {
            Some(Status::Edit(words) | Status::Remark(words)) => text::name(words, 400),
            None if self.is_saved => tr!("Everything is saved as you go"),
            None => tr!("Not saved yet"),
        }
    }
}

fn flat_button(label: &str) -> gtk::Button {
    let button = button(label);
    button.add_css_class("flat");
    button.set_valign(gtk::Align::Center);
    button.set_focus_on_click(false);
    button
}
