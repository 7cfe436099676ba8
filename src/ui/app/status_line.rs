//! The line under the page that says what the last action did, and offers to undo it.
//!
//! It is always there, so that it covers nothing and no control moves under the pointer.

use relm4::gtk::{self, pango, prelude::*};
use relm4::{Component, ComponentParts, ComponentSender, RelmWidgetExt};

use crate::text;
use crate::ui::send;
use crate::ui::widgets::{announce, button, highlight, paragraph};

pub struct StatusLine {
    status: Option<Status>,
    can_undo: bool,
    can_redo: bool,
    is_saved: bool,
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
    Session { can_undo: bool, can_redo: bool, is_saved: bool },
    ClearRemark,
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

            append = &paragraph("", &[]) -> gtk::Label {
                set_hexpand: true,
                set_lines: 4,
                set_width_chars: 3,
                set_ellipsize: pango::EllipsizeMode::End,
                #[watch]
                set_label: &model.words(),
                #[watch]
                set_class_active: ("dim-label", model.status.is_none()),
            },
            // Undo keeps its place at the end, so that a second click is another undo.
            append = &flat_button("Redo") -> gtk::Button {
                #[watch]
                set_visible: model.shows_edit() && model.can_redo,
                connect_clicked: send(sender.output_sender(), Output::Redo),
            },
            append = &flat_button("Undo") -> gtk::Button {
                #[watch]
                set_visible: model.shows_edit(),
                #[watch]
                set_sensitive: model.can_undo,
                connect_clicked: send(sender.output_sender(), Output::Undo),
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Self { status: None, can_undo: false, can_redo: false, is_saved: true };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, _: ComponentSender<Self>, root: &Self::Root) {
        match input {
            Input::Show(status) => {
                // An edit lights up where it happened. A remark has only this place to be seen in.
                if matches!(status, Status::Remark(_)) {
                    highlight(root);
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
            Input::ClearRemark if self.shows_edit() => {}
            Input::ClearRemark => self.status = None,
        }
    }
}

impl StatusLine {
    fn shows_edit(&self) -> bool {
        matches!(self.status, Some(Status::Edit(_)))
    }

    fn words(&self) -> String {
        match &self.status {
            Some(Status::Edit(words) | Status::Remark(words)) => text::name(words, 400),
            None if self.is_saved => "Everything is saved as you go".into(),
            None => "Not saved yet".into(),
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
