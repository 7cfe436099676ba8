//! Names for the items of any menu, which GTK 4.22 leaves without.

use relm4::gtk::{self, AccessibleRole, prelude::*};
use tr::tr;

use super::{Named, children, descendants};

/// Names what is in the menu that `focus` is in, if it is in one.
pub fn name_menu_around(focus: &gtk::Widget) {
    let Some(menu) = focus.ancestor(gtk::PopoverMenu::static_type()) else { return };
    for part in descendants(&menu) {
        let is_item = matches!(
            part.accessible_role(),
            AccessibleRole::MenuItem
                | AccessibleRole::MenuItemCheckbox
                | AccessibleRole::MenuItemRadio
        );
        if is_item {
            // A second label holds the shortcut, which GTK reports by itself.
            let title = children(&part).find_map(|child| child.downcast::<gtk::Label>().ok());
            title.inspect(|title| part.set_spoken(&title.text()));
        } else if part.is::<gtk::ScrolledWindow>() {
            // It takes the focus when every item is disabled.
            part.set_spoken(&tr!("Menu"));
        }
    }
}
