//! Asks for one name, and refuses a bad one.

use std::fmt::Debug;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};

use crate::ui::send;
use crate::ui::widgets::FieldError;

type Check<T> = Box<dyn Fn(&str) -> Result<T, String>>;

pub struct NameRequest<T> {
    pub title: &'static str,
    /// The label of the button that accepts.
    pub verb: &'static str,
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

impl<T: Debug + 'static> Component for NameDialog<T> {
    type Init = NameRequest<T>;
    type Input = Input;
    type Output = T;
    type CommandOutput = ();
    type Root = adw::Window;
    type Widgets = ();

    fn init_root() -> adw::Window {
        super::frame(380)
    }

    fn init(
        request: NameRequest<T>,
        window: adw::Window,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let entry = gtk::Entry::builder().text(request.initial).build();
        entry.connect_changed(send(sender.input_sender(), Input::Typed));
        let error = FieldError::new(&entry, "");
        relm4::view! {
            body = gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 6,
                add_css_class: "dialog-body",

                gtk::Label::with_mnemonic("_Name") { set_xalign: 0.0, set_mnemonic_widget: Some(&entry) },
                append: &entry,
                append: &error.label,
            }
        }
        let (header, accept) = super::deciding_header(&window, request.verb);
        accept.connect_clicked(send(sender.input_sender(), Input::Accept));
        entry.connect_activate(send(sender.input_sender(), Input::Accept));
        window.set_title(Some(request.title));
        super::fill(&window, &header, &body);
        GtkWindowExt::set_focus(&window, Some(&entry));
        ComponentParts { model: Self { check: request.check, entry, error }, widgets: () }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, window: &adw::Window) {
        let checked = (self.check)(&self.entry.text());
        self.error.show(checked.as_ref().err().map(String::as_str));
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
