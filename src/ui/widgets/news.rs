//! Telling a screen reader what has happened. GTK 4.8 cannot announce anything, but a change to the
//! focused control's description is spoken.

use std::cell::RefCell;

use relm4::gtk::{self, accessible::Property, glib::WeakRef, prelude::*};

thread_local! {
    /// Each control's own description, which GTK has no way to read back.
    static OWN: RefCell<Vec<(WeakRef<gtk::Widget>, String)>> = RefCell::default();
}

fn own(control: &gtk::Widget) -> String {
    let is_it = |(known, _): &&(WeakRef<_>, String)| known.upgrade().as_ref() == Some(control);
    OWN.with_borrow(|all| {
        all.iter().find(is_it).map(|(_, words)| words.clone()).unwrap_or_default()
    })
}

/// Gives `control` a description of its own. The same one again does not cut a remark short.
pub fn describe(control: &impl IsA<gtk::Widget>, words: &str) {
    let control = control.as_ref();
    if own(control) != words {
        OWN.with_borrow_mut(|all| {
            all.retain(|(known, _)| known.upgrade().is_some_and(|known| known != *control));
            all.push((control.downgrade(), words.into()));
        });
        remark(control, Some(words));
    }
}

/// Puts `words` in the place of the control's own description, or with `None` puts that back.
pub fn remark(control: &gtk::Widget, words: Option<&str>) {
    control.update_property(&[Property::Description(words.unwrap_or(&own(control)))]);
}
