//! What GTK's drop-down lacks for the keyboard and for screen readers.

use relm4::gtk::{self, gdk, glib, prelude::*};

use super::{Named, descendants, focus_within};
use crate::text;

/// Names a drop-down of strings, and lets arrows and first letters choose without opening it.
pub fn make_steppable(drop_down: &gtk::DropDown, name: &str) {
    // The focus goes to the button inside, so that is what must say the name and the value. GTK 4.8
    // reads the button's own name, and later versions read the drop-down's in its place.
    let name = name.to_owned();
    let announce = move |drop_down: &gtk::DropDown| {
        let spoken = format!("{name}: {}", option(drop_down, drop_down.selected()));
        drop_down.set_spoken(&spoken);
        drop_down.first_child().inspect(|button| button.set_spoken(&spoken));
    };
    // By the time that it is shown, a caption has given it a name without the value.
    drop_down.connect_map(announce.clone());
    drop_down.connect_selected_notify(announce);

    let keys = gtk::EventControllerKey::new();
    keys.connect_key_pressed(|keys, key, _, held| {
        let plain = !held.intersects(gdk::ModifierType::CONTROL_MASK | gdk::ModifierType::ALT_MASK);
        let drop_down =
            keys.widget().and_then(|button| button.parent()).and_downcast::<gtk::DropDown>();
        match drop_down
            .filter(|_| plain)
            .and_then(|drop_down| Some((step(&drop_down, key)?, drop_down)))
        {
            Some((position, drop_down)) => {
                drop_down.set_selected(position);
                glib::Propagation::Stop
            }
            None => glib::Propagation::Proceed,
        }
    });
    if let Some(button) = drop_down.first_child() {
        button.add_controller(keys);
    }
    drop_down.last_child().inspect(fix_popup_list);
}

/// GTK opens the list on its first row, names no row, and on Enter takes the row under the pointer.
fn fix_popup_list(popover: &gtk::Widget) {
    popover.connect_map(|popover| {
        for row in descendants(popover).iter().filter(|widget| widget.css_name() == "row") {
            for part in descendants(row) {
                part.downcast_ref::<gtk::Label>().inspect(|label| row.set_spoken(&label.text()));
                part.update_state(&[gtk::accessible::State::Hidden(true)]);
            }
            if row.state_flags().contains(gtk::StateFlags::SELECTED) {
                row.grab_focus();
            }
        }
    });
    let keys = gtk::EventControllerKey::new();
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    keys.connect_key_pressed(|keys, _, _, _| {
        if let Some(row) = keys.widget().and_then(|popover| focus_within(&popover)) {
            _ = row.activate_action("listitem.select", Some(&(false, false).to_variant()));
        }
        glib::Propagation::Proceed
    });
    popover.add_controller(keys);
}

fn option(drop_down: &gtk::DropDown, position: u32) -> String {
    let options = drop_down.model().and_downcast::<gtk::StringList>();
    options.and_then(|options| options.string(position)).unwrap_or_default().into()
}

fn step(drop_down: &gtk::DropDown, key: gdk::Key) -> Option<u32> {
    let (count, now) = (drop_down.model()?.n_items(), drop_down.selected());
    let last = count.checked_sub(1)?;
    match key {
        gdk::Key::Up => Some(now.saturating_sub(1).min(last)),
        gdk::Key::Down => Some(now.saturating_add(1).min(last)),
        _ => {
            let letter = text::fold(
                &key.to_unicode().filter(|letter| letter.is_alphanumeric())?.to_string(),
            );
            let mut onward = (1..=count).map(|ahead| (now.min(last) + ahead) % count);
            onward.find(|position| text::loose(&option(drop_down, *position)).starts_with(&letter))
        }
    }
}
