//! A small form with Cancel and one other button, which stays open while its answer is refused.

use std::fmt::Debug;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};

use crate::text;
use crate::ui::send;
use crate::ui::widgets::{FieldError, column, on_keys};

pub struct Decision<T> {
    pub title: String,
    /// The label of the button that accepts.
    pub verb: &'static str,
    pub body: gtk::Widget,
    pub focus: gtk::Widget,
    /// Reads the form, or says what is wrong with it.
    pub decide: Box<dyn Fn() -> Result<T, String>>,
}

pub struct Decide<T> {
    decide: Box<dyn Fn() -> Result<T, String>>,
    error: FieldError,
}

impl<T: Debug + 'static> Component for Decide<T> {
    type Init = Decision<T>;
    /// The answer is given.
    type Input = ();
    type Output = T;
    type CommandOutput = ();
    type Root = adw::Window;
    type Widgets = ();

    fn init_root() -> adw::Window {
        super::frame(460)
    }

    fn init(
        decision: Decision<T>,
        window: adw::Window,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let Decision { title, verb, body, focus, decide } = decision;
        let (header, accept) = super::deciding_header(&window, verb);
        accept.connect_clicked(send(sender.input_sender(), ()));
        on_keys(&window, "<Control>Return|<Control>s", send(sender.input_sender(), ()))
            .set_propagation_phase(gtk::PropagationPhase::Capture);
        // The message describes a box that nobody sees, so that no control is outlined for it.
        let error = FieldError::new(&column(0, &[]), "");
        error.label.set_selectable(true);
        let page = column(12, &["dialog-body"]);
        page.append(&error.label);
        page.append(&body);
        window.set_title(Some(&text::name(&title, 60)));
        super::fill(&window, &header, &page);
        focus.grab_focus();
        ComponentParts { model: Self { decide, error }, widgets: () }
    }

    fn update(&mut self, (): (), sender: ComponentSender<Self>, window: &adw::Window) {
        match (self.decide)() {
            // Enter may have been pressed twice.
            _ if !window.is_visible() => {}
            Ok(answer) => {
                window.close();
                sender.output_sender().emit(answer);
            }
            Err(why) => {
                self.error.show(Some(&text::line(&why)));
                // Having the focus is what gets it read out, and scrolled to.
                self.error.label.grab_focus();
                self.error.label.select_region(0, 0);
            }
        }
    }
}
