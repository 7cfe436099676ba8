//! What GTK's drop-down lacks for the keyboard and for screen readers.

use relm4::gtk::{self, gdk, glib, prelude::*};

use super::{Named, children};
use crate::text;

/// Names a drop-down of strings, and lets arrows and first letters choose without opening it.
pub fn make_steppable(drop_down: &gtk::DropDown, name: &str) {
    drop_down.set_spoken(name);
    // The focus goes to the button inside, so that is what must say the name and the value.
    let name = name.to_owned();
    let announce = move |drop_down: &gtk::DropDown| {
        if let Some(button) = drop_down.first_child() {
            button.set_spoken(&format!("{name}: {}", option(drop_down, drop_down.selected())));
        }
    };
    announce(drop_down);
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
    // GTK opens the list with the focus on its first row, whichever is chosen.
    if let Some(popover) = drop_down.last_child() {
        popover.connect_map(|popover| _ = selected_row(popover).map(|row| row.grab_focus()));
    }
}

fn selected_row(within: &gtk::Widget) -> Option<gtk::Widget> {
    match within.state_flags().contains(gtk::StateFlags::SELECTED) {
        true => Some(within.clone()),
        false => children(within).find_map(|child| selected_row(&child)),
    }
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
