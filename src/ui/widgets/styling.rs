//! Having GTK style widgets at the start of a frame, and no sooner.
//!
//! There it knows each widget's ancestors, and so which of the theme's rules can never apply. A
//! button that is first styled at another time, as when GTK looks for what is under the pointer, is
//! styled again at every move of the focus for as long as it lasts.

use relm4::RelmWidgetExt;
use relm4::gtk::{self, glib, prelude::*};

/// Keeps the pointer from finding a new widget before its first frame. It has no place until then.
pub fn hide_from_pointer_until_drawn(widget: &gtk::Widget) {
    if widget.can_target() {
        widget.set_can_target(false);
        at_next_frame(widget, |widget| widget.set_can_target(true));
    }
}

/// Has all that is in `widget` styled afresh, for widgets that GTK has measured before any frame.
pub fn restyle_at_next_frame(widget: &impl IsA<gtk::Widget>) {
    const CLASS: &str = "restyled";
    at_next_frame(widget.as_ref(), |widget| {
        widget.set_class_active(CLASS, !widget.has_css_class(CLASS))
    });
}

fn at_next_frame(widget: &gtk::Widget, act: impl Fn(&gtk::Widget) + 'static) {
    widget.add_tick_callback(move |widget, _| {
        act(widget);
        glib::ControlFlow::Break
    });
}
