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

/// Runs `act` on whatever in `area` gets a right click, a long touch, Shift+Enter or the Menu key.
pub fn on_asking_for_more(
    area: &impl IsA<gtk::Widget>,
    act: impl Fn(gtk::Widget) + Clone + 'static,
) {
    let on_pointer = act.clone();
    let at = move |gesture: &gtk::Gesture, x, y| {
        let picked = gesture.widget().and_then(|area| area.pick(x, y, gtk::PickFlags::DEFAULT));
        // An entry has a menu of its own.
        if let Some(button) = picked.and_then(|picked| picked.ancestor(gtk::Button::static_type()))
        {
            gesture.set_state(gtk::EventSequenceState::Claimed);
            on_pointer(button);
        }
    };
    let (click, clicked_at) = (gtk::GestureClick::builder().button(3).build(), at.clone());
    click.connect_released(move |click, _, x, y| clicked_at(click.upcast_ref(), x, y));
    let touch = gtk::GestureLongPress::builder().touch_only(true).build();
    touch.connect_pressed(move |touch, x, y| at(touch.upcast_ref(), x, y));
    for gesture in [click.upcast::<gtk::Gesture>(), touch.upcast()] {
        gesture.set_propagation_phase(gtk::PropagationPhase::Capture);
        area.add_controller(gesture);
    }
    on_keys(area, "<Shift>Return|<Shift>KP_Enter|Menu|<Shift>F10", move |area| {
        super::focus_within(area).into_iter().for_each(&act)
    });
}
