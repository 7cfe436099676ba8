//! Telling the user what has just happened. GTK 4.8 cannot announce anything to a screen reader,
//! but a change to the focused control's description is spoken.

use std::cell::RefCell;
use std::time::Duration;

use relm4::gtk::glib::{self, WeakRef};
use relm4::gtk::{self, accessible::Property, prelude::*};

thread_local! {
    /// Each control's own description, which GTK has no way to read back.
    static OWN: RefCell<Vec<(WeakRef<gtk::Widget>, String)>> = RefCell::default();
    /// The control whose description is the latest announcement, and the timer that ends it.
    static ANNOUNCEMENT: RefCell<Option<(WeakRef<gtk::Widget>, glib::SourceId)>> = RefCell::default();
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
fn remark(control: &gtk::Widget, words: Option<&str>) {
    control.update_property(&[Property::Description(words.unwrap_or(&own(control)))]);
}

/// Has a screen reader say `words`, from whatever has the focus in the window of `near`.
pub fn announce(near: &impl IsA<gtk::Widget>, words: &str) {
    if let Some((control, timer)) = ANNOUNCEMENT.take() {
        timer.remove();
        control.upgrade().inspect(|control| remark(control, None));
    }
    let focus = near.root().and_then(|root| root.focus());
    // A screen reader knows an entry, and not the text inside it that has the focus.
    let focus =
        focus.and_then(|focus| if focus.is::<gtk::Text>() { focus.parent() } else { Some(focus) });
    if let Some(focus) = focus {
        remark(&focus, Some(&crate::text::line(words)));
        let timer = glib::timeout_add_local_once(Duration::from_secs(10), || {
            ANNOUNCEMENT
                .take()
                .and_then(|(control, _)| control.upgrade())
                .inspect(|control| remark(control, None));
        });
        ANNOUNCEMENT.set(Some((focus.downgrade(), timer)));
    }
}

/// Makes `widget` glow for a moment, to show where something has changed.
pub fn highlight(widget: &impl IsA<gtk::Widget>) {
    const CLASS: &str = "just-changed";
    let widget = widget.as_ref().clone();
    if !widget.has_css_class(CLASS) && widget.settings().is_gtk_enable_animations() {
        widget.add_css_class(CLASS);
        glib::timeout_add_local_once(Duration::from_millis(900), move || {
            widget.remove_css_class(CLASS)
        });
    }
}
