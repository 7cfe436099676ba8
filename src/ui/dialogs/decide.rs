//! A small form with Cancel and one other button, which stays open while its answer is refused.

use std::fmt::Debug;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};

use crate::text;
use crate::ui::compat::Question;
use crate::ui::send;
use crate::ui::widgets::{FieldError, column, on_keys};

pub struct Decision<T> {
    pub title: String,
    /// The label of the button that accepts.
    pub verb: &'static str,
    pub body: gtk::Widget,
    pub focus: gtk::Widget,
    /// Writing that must not be thrown away without a question.
    pub writing: Option<gtk::TextBuffer>,
    /// Reads the form, or says what is wrong with it.
    pub decide: Box<dyn Fn() -> Result<T, String>>,
}

pub struct Decide<T> {
    decide: Box<dyn Fn() -> Result<T, String>>,
    writing: Option<gtk::TextBuffer>,
    error: FieldError,
}

#[derive(Clone, Debug)]
pub enum Input {
    Accept,
    Discard,
}

impl<T: Debug + 'static> Component for Decide<T> {
    type Init = Decision<T>;
    type Input = Input;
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
        let Decision { title, verb, body, focus, writing, decide } = decision;
        let (header, accept) = super::deciding_header(&window, verb);
        accept.connect_clicked(send(sender.input_sender(), Input::Accept));
        on_keys(&window, "<Control>Return|<Control>s", send(sender.input_sender(), Input::Accept))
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
        if let Some(writing) = writing.clone() {
            writing.set_modified(false);
            let input = sender.input_sender().clone();
            window.connect_close_request(move |window| {
                if writing.is_modified() {
                    Question::new(
                        "Discard What You Wrote?",
                        "It has not been saved.",
                        "_Keep Writing",
                    )
                    .destructive("_Discard", Input::Discard)
                    .ask(window, &input);
                }
                writing.is_modified().into()
            });
        }
        ComponentParts { model: Self { decide, writing, error }, widgets: () }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, window: &adw::Window) {
        let close = || {
            self.writing.iter().for_each(|writing| writing.set_modified(false));
            window.close();
        };
        if matches!(input, Input::Discard) {
            return close();
        }
        match (self.decide)() {
            // Enter may have been pressed twice.
            _ if !window.is_visible() => {}
            Ok(answer) => {
                close();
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
