//! Brief messages, one at a time, for the eye and for screen readers.

use relm4::adw::prelude::*;
use relm4::gtk::glib::markup_escape_text;
use relm4::{RelmWidgetExt, Sender, adw, gtk};

use super::Input;
use crate::text;
use crate::ui::widgets::{children, name_buttons, paragraph, remark};

const UNDO: &str = "Undo";

pub struct Toasts {
    overlay: adw::ToastOverlay,
    shown: Option<adw::Toast>,
}

impl Toasts {
    pub fn over(child: &impl IsA<gtk::Widget>) -> Self {
        let overlay = adw::ToastOverlay::new();
        overlay.set_child(Some(child));
        Self { overlay, shown: None }
    }

    pub fn widget(&self) -> &adw::ToastOverlay {
        &self.overlay
    }

    pub fn say(&mut self, words: &str) {
        self.replace(self.toast(words), words);
    }

    pub fn offer_undo(&mut self, words: &str, input: &Sender<Input>) {
        let (toast, input) = (self.toast(words), input.clone());
        toast.set_button_label(Some(UNDO));
        toast.connect_button_clicked(move |_| input.emit(Input::UndoEdit));
        self.replace(toast, words);
    }

    /// Escape closes a form without asking, and is easily pressed once too often.
    pub fn offer_reopening(&mut self, input: &Sender<Input>) {
        let (toast, input) = (self.toast("Nothing was saved"), input.clone());
        toast.set_timeout(15);
        toast.set_button_label(Some("_Reopen"));
        toast.connect_button_clicked(move |_| input.emit(Input::ReopenForm));
        self.replace(toast, "Nothing was saved. Alt+R reopens the form");
    }

    /// Called before each edit, since the toast's Undo would take back that one and not its own.
    pub fn dismiss(&mut self) {
        if let Some(old) = self.shown.take() {
            old.dismiss();
        }
    }

    /// Only an offer to undo still means something on another page, or in another roster.
    pub fn leave_page(&mut self) {
        if self.shown.as_ref().is_some_and(|shown| shown.button_label().as_deref() != Some(UNDO)) {
            self.dismiss();
        }
    }

    fn replace(&mut self, toast: adw::Toast, words: &str) {
        self.dismiss();
        let focus = self.overlay.root().and_then(|root| root.focus());
        // A screen reader knows an entry, and not the text inside it that has the focus.
        let focus = focus
            .and_then(|focus| if focus.is::<gtk::Text>() { focus.parent() } else { Some(focus) });
        self.overlay.set_class_active(
            "raised",
            focus.as_ref().is_some_and(|focus| self.would_cover(focus)),
        );
        if let Some(focus) = focus {
            remark(&focus, Some(&text::line(words)));
            toast.connect_dismissed(move |_| remark(&focus, None));
        }
        self.overlay.add_toast(self.shown.insert(toast).clone());
        let pages = self.overlay.child();
        let toasts = children(&self.overlay).filter(|child| Some(child) != pages.as_ref());
        toasts.for_each(|toast| name_buttons(&toast));
    }

    fn would_cover(&self, control: &gtk::Widget) -> bool {
        let (width, height) = (self.overlay.width() as f32, self.overlay.height() as f32);
        let usual = gtk::graphene::Rect::new(width / 2.0 - 190.0, height - 110.0, 380.0, 110.0);
        let place = control.compute_bounds(&self.overlay).filter(|place| place.height() < 90.0);
        place.is_some_and(|place| place.intersection(&usual).is_some())
    }

    fn toast(&self, words: &str) -> adw::Toast {
        let words = text::line(&text::clip(words, 400)).into_owned();
        // What the window has room for beside the toast's two buttons, roughly.
        let room = ((self.overlay.width() - 200) / 9).clamp(14, 70);
        if !text::exceeds(&words, room as usize) {
            return adw::Toast::new(&markup_escape_text(&words));
        }
        // A toast's own title is cut off where the window ends, and the end may be what matters.
        let title = paragraph(&words, &["heading", "toast-words"]);
        title.set_max_width_chars(room);
        adw::Toast::builder().custom_title(&title).timeout(5 + words.len() as u32 / 30).build()
    }
}
