//! What small forms share: Cancel, a button that submits, and a line for what is wrong.

use std::fmt::Display;
use std::rc::Rc;

use relm4::adw::prelude::*;
use relm4::gtk::gdk;
use relm4::gtk::glib::WeakRef;
use relm4::{Sender, adw, gtk};
use tr::tr;

use crate::text;
use crate::ui::compat::Question;
use crate::ui::send;
use crate::ui::widgets::{FieldError, column, focus_within, on_keys, text_page};

pub struct FormFrame {
    window: adw::Window,
    page: gtk::Box,
    error: FieldError,
    /// What last had the focus in the form, before the error took it.
    field: Rc<WeakRef<gtk::Widget>>,
}

impl FormFrame {
    /// `submit` is sent by the button labelled `verb`, by Enter in an entry, and by Ctrl+Enter.
    pub fn new<M: Clone + 'static>(
        window: &adw::Window,
        verb: &str,
        input: &Sender<M>,
        submit: M,
    ) -> Self {
        let (header, accept) = super::deciding_header(window, verb);
        accept.connect_clicked(send(input, submit.clone()));
        on_keys(window, "<Control>Return|<Control>s", send(input, submit))
            .set_propagation_phase(gtk::PropagationPhase::Capture);
        // The error is about the whole form, so it is tied to a box that is never shown.
        let error = FieldError::new(&column(0, &[]), "");
        error.label.set_selectable(true);
        let page = column(12, &["dialog-body"]);
        page.append(&error.label);
        super::fill(window, &header, &page);
        let field = Rc::new(WeakRef::new());
        hand_keys_back(&error.label, field.clone());
        Self { window: window.clone(), page, error, field }
    }

    /// Has Enter submit from a drop-down, a check box or a toggle too, which Space still works.
    pub fn submit_on_enter<M: Clone + 'static>(&self, input: &Sender<M>, submit: M) {
        let (keys, input) = (gtk::EventControllerKey::new(), input.clone());
        keys.set_propagation_phase(gtk::PropagationPhase::Capture);
        keys.connect_key_pressed(move |keys, key, _, _| {
            let focus = keys.widget().and_then(|page| focus_within(&page));
            let takes_enter = focus.is_some_and(|focus| {
                focus.type_() == gtk::Button::static_type()
                    || focus.is::<gtk::Text>()
                    || focus.ancestor(gtk::Popover::static_type()).is_some()
            });
            let submits = matches!(key, gdk::Key::Return | gdk::Key::KP_Enter) && !takes_enter;
            if submits {
                input.emit(submit.clone());
            }
            submits.into()
        });
        self.page.add_controller(keys);
    }

    pub fn fill(&self, body: &impl IsA<gtk::Widget>, focus: &impl IsA<gtk::Widget>) {
        self.page.append(body);
        // With nothing to fill in, the focus would fall to Cancel, and Enter would press that.
        if !focus.grab_focus() {
            self.window.default_widget().map(|accept| accept.grab_focus());
        }
        self.field.set(focus_within(body.as_ref()).as_ref());
    }

    /// Makes the form one page of text, which asks before it closes unsaved.
    pub fn fill_with_text(&self, name: &str, words: &str, hint: &str) -> gtk::TextBuffer {
        let (page, view) = text_page(name, words, hint);
        self.fill(&page, &view);
        self.confirm_discarding(view.buffer());
        view.buffer()
    }

    /// Closes the dialog and sends its answer, or keeps it open and shows the error.
    pub fn finish<T>(&self, answer: Result<T, impl Display>, output: &Sender<T>) {
        match answer {
            // Enter may have been pressed twice.
            _ if !self.window.is_visible() => {}
            Ok(answer) => {
                // Unlike `close`, this does not ask about unsaved text.
                self.window.destroy();
                output.emit(answer);
            }
            Err(error) => self.show_error(Some(&error.to_string())),
        }
    }

    pub fn show_error(&self, error: Option<&str>) {
        self.error.show(error.map(text::line).as_deref());
        if error.is_some() {
            let field = focus_within(&self.page).filter(|one| *one != self.error.label);
            field.inspect(|field| self.field.set(Some(field)));
            // Having the focus is what gets it read out, and scrolled to.
            self.error.label.grab_focus();
            self.error.label.select_region(0, 0);
        }
    }

    /// Once `text` has been edited, the dialog asks before it closes unsaved.
    pub fn confirm_discarding(&self, text: gtk::TextBuffer) {
        text.set_modified(false);
        confirm_discarding(&self.window, move || text.is_modified());
    }
}

/// Whoever goes on typing after an error means the field that they were in.
fn hand_keys_back(error: &gtk::Label, field: Rc<WeakRef<gtk::Widget>>) {
    let keys = gtk::EventControllerKey::new();
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    keys.connect_key_pressed(move |keys, key, _, held| {
        let is_copy = key == gdk::Key::c && held.contains(gdk::ModifierType::CONTROL_MASK);
        let is_typed =
            key == gdk::Key::BackSpace || key.to_unicode().is_some_and(|one| !one.is_control());
        let Some(field) =
            field.upgrade().filter(|field| is_typed && !is_copy && field.grab_focus())
        else {
            return false.into();
        };
        let outwards = std::iter::successors(Some(field), WidgetExt::parent);
        outwards
            .take_while(|one| !one.has_css_class("dialog-body"))
            .any(|one| keys.forward(&one))
            .into()
    });
    error.add_controller(keys);
}

/// Has `window` ask before it closes, while it `is_edited`.
pub fn confirm_discarding(window: &adw::Window, is_edited: impl Fn() -> bool + 'static) {
    let question = || {
        Question::new(
            &tr!("Discard What You Wrote?"),
            &tr!("It has not been saved."),
            &tr!("_Keep Writing"),
        )
    };
    confirm_closing(window, move || is_edited().then(question));
}

/// While there is a `question`, `window` closes only if that is answered with Discard.
pub fn confirm_closing(
    window: &adw::Window,
    question: impl Fn() -> Option<Question<WeakRef<adw::Window>>> + 'static,
) {
    let (discard, confirmed) = relm4::channel();
    window.connect_close_request(move |window| {
        let asked = question()
            .map(|one| one.destructive(&tr!("_Discard"), window.downgrade()).ask(window, &discard));
        asked.is_some().into()
    });
    relm4::spawn_local(async move {
        if let Some(window) = confirmed.recv().await.and_then(|window| window.upgrade()) {
            let parent = window.transient_for();
            super::dismiss(&window);
            // Two windows have closed at once, and the window manager may have given the keyboard
            // to the second as the first went.
            parent.inspect(|parent| parent.present());
        }
    });
}
