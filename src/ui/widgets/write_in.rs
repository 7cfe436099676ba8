//! A drop-down whose last option asks for a name, to be typed in an entry beside it.

use relm4::gtk::{self, gdk, glib, prelude::*};

use super::{descendants, refocus};

/// Sees that what is typed after choosing the last option of `list` reaches `entry`. Left to
/// itself the drop-down keeps the focus, and takes each letter as the first of another option.
pub fn write_in(list: &gtk::DropDown, entry: &gtk::Entry) {
    // Picking the option from the open list moves the focus at once.
    let rows = descendants(list).into_iter().find_map(|part| part.downcast::<gtk::ListView>().ok());
    if let Some(rows) = rows {
        let (list, entry) = (list.downgrade(), entry.clone());
        rows.connect_activate(move |_, _| {
            if list.upgrade().is_some_and(|list| is_on_last(&list)) {
                refocus(&entry);
            }
        });
    }

    // Somebody who steps onto it with the arrows may step off again, so the focus waits for a letter.
    let (keys, entry) = (gtk::EventControllerKey::new(), entry.clone());
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    keys.connect_key_pressed(move |keys, key, _, held| {
        let list = keys.widget().and_then(|button| button.parent()).and_downcast();
        if !writes(key, held) || !list.is_some_and(|list| is_on_last(&list)) {
            return glib::Propagation::Proceed;
        }
        entry.grab_focus();
        if let Some(text) = entry.delegate() {
            keys.forward(&text);
        }
        glib::Propagation::Stop
    });
    if let Some(button) = list.first_child() {
        button.add_controller(keys);
    }
}

fn is_on_last(list: &gtk::DropDown) -> bool {
    list.model().and_then(|options| options.n_items().checked_sub(1)) == Some(list.selected())
}

/// Whether a key begins a name. Space is left to open the list.
fn writes(key: gdk::Key, held: gdk::ModifierType) -> bool {
    let is_shortcut =
        held.intersects(gdk::ModifierType::CONTROL_MASK | gdk::ModifierType::ALT_MASK);
    let is_letter = key.to_unicode().is_some_and(|letter| !letter.is_control() && letter != ' ');
    let is_accent = key.name().is_some_and(|name| name.starts_with("dead_") || name == "Multi_key");
    !is_shortcut && (is_letter || is_accent)
}
