//! The menu bar, made from the table of actions.

use std::rc::Rc;

use relm4::gtk::prelude::*;
use relm4::gtk::{self, gio, glib};

use crate::ui::actions::MENUS;
use crate::ui::widgets::after_first_frame;

pub fn menu_bar() -> gtk::PopoverMenuBar {
    let (titles, menus) =
        (gio::Menu::new(), MENUS.iter().map(|_| gio::Menu::new()).collect::<Vec<_>>());
    for (menu, items) in MENUS.iter().zip(&menus) {
        titles.append_submenu(Some(menu.label), items);
    }
    let bar = gtk::PopoverMenuBar::from_model(Some(&titles));
    hand_focus_back(&bar);
    // GTK builds a widget for each item as soon as it is added.
    after_first_frame(&bar, move || {
        MENUS.iter().zip(&menus).for_each(|(menu, items)| menu.fill(items))
    });
    bar
}

/// GTK leaves the focus on the bar when a menu closes. This returns it to where it came from.
fn hand_focus_back(bar: &gtk::PopoverMenuBar) {
    let before = Rc::new(glib::WeakRef::<gtk::Widget>::new());
    let noted = before.clone();
    bar.connect_realize(move |bar| {
        let noted = noted.clone();
        if let Some(window) = bar.root().and_downcast::<gtk::Window>() {
            window.connect_focus_widget_notify(move |window| {
                let outside = |focus: &gtk::Widget| {
                    focus.ancestor(gtk::PopoverMenuBar::static_type()).is_none()
                };
                GtkWindowExt::focus(window).filter(outside).inspect(|focus| noted.set(Some(focus)));
            });
        }
    });
    let titles = crate::ui::widgets::children(bar);
    let menus = titles.filter_map(|title| title.last_child().and_downcast::<gtk::Popover>());
    for menu in menus {
        let (bar, before) = (bar.clone(), before.clone());
        menu.connect_closed(move |_| {
            let (bar, before) = (bar.clone(), before.clone());
            // By then the next menu is open, if an arrow key closed this one.
            glib::idle_add_local_once(move || {
                let open = bar
                    .focus_child()
                    .and_then(|title| title.last_child())
                    .map(|menu| menu.get_visible());
                if open == Some(false) {
                    before.upgrade().map(|before| before.grab_focus());
                }
            });
        });
    }
}
