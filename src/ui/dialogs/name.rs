//! Asks for one name or number, and refuses a bad one.

use std::fmt::Debug;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};

use crate::ui::send;
use crate::ui::widgets::FieldError;

type Check<T> = Box<dyn Fn(&str) -> Result<T, Box<dyn std::error::Error>>>;

pub struct NameRequest<T> {
    pub title: String,
    /// What stands over the entry, with `_` before its mnemonic.
    pub caption: String,
    /// The label of the button that accepts.
    pub verb: String,
    pub initial: String,
    /// Turns the text into the dialog's output, or says why it cannot.
    pub check: Check<T>,
}

pub struct NameDialog<T> {
    check: Check<T>,
    entry: gtk::Entry,
    error: FieldError,
}

#[derive(Clone, Debug)]
pub enum Input {
    Typed,
    Accept,
}

#[relm4::component(pub)]
impl<T: Debug + 'static> Component for NameDialog<T> {
    type Init = NameRequest<T>;
    type Input = Input;
    type Output = T;
    type CommandOutput = ();

    view! {
        #[root]
        super::frame(380) -> adw::Window {
            set_title: Some(&title),
        },
        body = gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 6,
            add_css_class: "dialog-body",

            gtk::Label::with_mnemonic(&caption) { set_xalign: 0.0, set_mnemonic_widget: Some(&entry) },
            #[local]
            entry -> gtk::Entry {
                connect_changed: send(sender.input_sender(), Input::Typed),
                connect_activate: send(sender.input_sender(), Input::Accept),
            },
            append: &model.error.label,
        }
    }

    fn init(
        request: NameRequest<T>,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let NameRequest { title, caption, verb, initial, check } = request;
        let entry = gtk::Entry::builder().text(initial).build();
        let model = Self { check, error: FieldError::new(&entry, ""), entry: entry.clone() };
        let widgets = view_output!();
        let (header, accept) = super::deciding_header(&root, &verb);
        accept.connect_clicked(send(sender.input_sender(), Input::Accept));
        super::fill(&root, &header, &widgets.body);
        GtkWindowExt::set_focus(&root, Some(&model.entry));
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, window: &adw::Window) {
        let checked = (self.check)(&self.entry.text());
        self.error.show(checked.as_ref().err().map(ToString::to_string).as_deref());
        match (input, checked) {
            (Input::Accept, Ok(name)) if window.is_visible() => {
                window.close();
                sender.output_sender().emit(name);
            }
            (Input::Accept, Err(_)) => drop(self.entry.grab_focus()),
            _ => {}
        }
    }
}
