//! Running something on a key, or after a frame.

use std::cell::Cell;
use std::rc::Rc;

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
    let then = Cell::new(Some(then));
    widget.add_tick_callback(move |_, _| {
        then.take().map(gtk::glib::idle_add_local_once);
        gtk::glib::ControlFlow::Break
    });
}

/// Has Enter and Space click a button in `area` at once, and once however long they are held. GTK
/// would first show it pressed for a quarter of a second.
pub fn click_without_delay(area: &impl IsA<gtk::Widget>) {
    use gtk::gdk::{Key, ModifierType};
    let (keys, is_held) = (gtk::EventControllerKey::new(), Rc::new(Cell::new(false)));
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    let was_held = is_held.clone();
    keys.connect_key_pressed(move |keys, key, _, modifiers| {
        let is_plain =
            (modifiers & gtk::accelerator_get_default_mod_mask()) == ModifierType::empty();
        let focus = keys.widget().and_then(|area| super::focus_within(&area));
        // One that opens a menu would never hear that the key was let go of.
        let opens_menu =
            |owner: gtk::Widget| owner.is::<gtk::MenuButton>() || owner.is::<gtk::DropDown>();
        let focus = focus.filter(|focus| !focus.parent().is_some_and(opens_menu));
        let button = focus.and_downcast::<gtk::Button>();
        let button =
            button.filter(|_| is_plain && matches!(key, Key::Return | Key::KP_Enter | Key::space));
        if let Some(button) = button.as_ref().filter(|_| !was_held.replace(true)) {
            button.emit_clicked();
        }
        button.is_some().into()
    });
    let released = is_held.clone();
    keys.connect_key_released(move |_, _, _, _| released.set(false));
    // A key that opens a dialog is let go of there.
    let focus = gtk::EventControllerFocus::new();
    focus.connect_leave(move |_| is_held.set(false));
    area.add_controller(keys);
    area.add_controller(focus);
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
