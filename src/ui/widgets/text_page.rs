//! The body of a dialog that is only written in.

use relm4::gtk::{self, prelude::*};

use super::{Named, column, paragraph, text_box};

/// A box holding `words` with the cursor at their end, over a hint. `name` is for screen readers.
pub fn text_page(name: &str, words: &str, hint: &str) -> (gtk::Box, gtk::TextView) {
    let (view, scroller) = text_box(words, 240);
    view.set_spoken(name);
    view.buffer().place_cursor(&view.buffer().end_iter());
    let page = column(8, &[]);
    page.append(&scroller);
    page.append(&paragraph(hint, &["caption", "dim-label"]));
    (page, view)
}
