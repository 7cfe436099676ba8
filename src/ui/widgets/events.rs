//! Running something on a key, or after a frame.

use relm4::gtk::{self, prelude::*};

/// Runs `act` on any of `keys` while the focus is inside `widget`, unless the focused widget
/// takes the key itself.
pub fn on_keys(
    widget: &impl IsA<gtk::Widget>,
    keys: &str,
    act: impl Fn(&gtk::Widget) + 'static,
) -> gtk::ShortcutController {
    let action = gtk::CallbackAction::new(move |widget, _| {
        act(widget);
        gtk::glib::Propagation::Stop
    });
    let shortcuts = gtk::ShortcutController::new();
    shortcuts
        .add_shortcut(gtk::Shortcut::new(gtk::ShortcutTrigger::parse_string(keys), Some(action)));
    widget.add_controller(shortcuts.clone());
    shortcuts
}

/// Runs `then` once `widget` has been drawn. Work that the first frame can do without waits for this.
pub fn after_first_frame(widget: &impl IsA<gtk::Widget>, then: impl FnOnce() + 'static) {
    let then = std::cell::Cell::new(Some(then));
    widget.add_tick_callback(move |_, _| {
        then.take().map(gtk::glib::idle_add_local_once);
        gtk::glib::ControlFlow::Break
    });
}
