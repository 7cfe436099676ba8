//! Choosing by number key.

use std::cell::Cell;
use std::rc::Rc;

use relm4::gtk::{self, gdk, glib, prelude::*};

/// Calls `pressed` for each digit typed on the page. A key that is held down counts once, since
/// each press is a move.
pub fn on_digits(page: &impl IsA<gtk::Widget>, pressed: impl Fn(u8) + 'static) {
    let (keys, down) = (gtk::EventControllerKey::new(), Rc::new(Cell::new(None)));
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    let released = down.clone();
    keys.connect_key_released(move |_, _, _, _| released.set(None));
    // A key that opens a dialog is released there.
    let (focus, left) = (gtk::EventControllerFocus::new(), down.clone());
    focus.connect_leave(move |focus| {
        let window = focus.widget().and_then(|page| page.root()).and_downcast::<gtk::Window>();
        if window.is_none_or(|window| !window.is_active()) {
            left.set(None);
        }
    });
    keys.connect_key_pressed(move |_, key, code, held| {
        let plain = !held.intersects(gdk::ModifierType::CONTROL_MASK | gdk::ModifierType::ALT_MASK);
        let Some(digit) = key.to_unicode().and_then(|letter| letter.to_digit(10)).filter(|_| plain)
        else {
            down.set(None);
            return glib::Propagation::Proceed;
        };
        if down.replace(Some(code)) != Some(code) {
            pressed(digit as u8);
        }
        glib::Propagation::Stop
    });
    page.add_controller(keys);
    page.add_controller(focus);
}
