//! The menu bar, made from the table of actions.

use std::cell::RefCell;
use std::rc::Rc;

use relm4::gtk::prelude::*;
use relm4::gtk::{self, gio, glib};

use crate::ui::actions::MENUS;
use crate::ui::widgets::{
    after_first_frame, children, holds_focus, restore_focus, wrapping_layout,
};

pub fn menu_bar() -> gtk::PopoverMenuBar {
    let (titles, menus) =
        (gio::Menu::new(), MENUS.iter().map(|_| gio::Menu::new()).collect::<Vec<_>>());
    for (menu, items) in MENUS.iter().zip(&menus) {
        titles.append_submenu(Some(&menu.label), items);
    }
    let bar = gtk::PopoverMenuBar::from_model(Some(&titles));
    // Long titles or large text take a second line, and do not force the window wider.
    bar.set_layout_manager(Some(wrapping_layout()));
    hand_focus_back(&bar);
    // GTK builds a widget for each item as soon as it is added.
    after_first_frame(&bar, move || {
        MENUS.iter().zip(&menus).for_each(|(menu, items)| menu.fill(items))
    });
    bar
}

/// GTK leaves the focus on the bar when a menu closes, and puts it there when the pointer passes
/// over. This returns it to where it came from.
fn hand_focus_back(bar: &gtk::PopoverMenuBar) {
    let before = Rc::new(LastFocus::default());
    for menu in menus_of(bar) {
        let (bar, before) = (bar.clone(), before.clone());
        menu.connect_closed(move |_| leave_when_closed(&bar, &before));
    }
    bar.connect_realize(move |bar| {
        let Some(window) = bar.root().and_downcast::<gtk::Window>() else { return };
        let (bar, before) = (bar.clone(), before.clone());
        window.connect_focus_widget_notify(move |window| match GtkWindowExt::focus(window) {
            Some(focus) if focus.is_ancestor(&bar) => leave_when_closed(&bar, &before),
            Some(focus) => before.note(focus),
            None => {}
        });
    });
}

fn leave_when_closed(bar: &gtk::PopoverMenuBar, before: &Rc<LastFocus>) {
    let (bar, before) = (bar.clone(), before.clone());
    // By then the next menu is open, if an arrow key closed this one.
    glib::idle_add_local_once(move || {
        if holds_focus(&bar) && !menus_of(&bar).any(|menu| menu.get_visible()) {
            before.restore();
        }
    });
}

/// The widget that last had the focus, and then each widget around it.
#[derive(Default)]
struct LastFocus(RefCell<Vec<glib::WeakRef<gtk::Widget>>>);

impl LastFocus {
    fn note(&self, focus: gtk::Widget) {
        let outwards = std::iter::successors(Some(focus), WidgetExt::parent);
        self.0.replace(outwards.map(|widget| widget.downgrade()).collect());
    }

    /// If the widget has gone, as a deleted character's row does, the focus goes to one near it.
    fn restore(&self) {
        let noted = self.0.borrow().clone();
        let mut shown = noted.iter().map(|weak| weak.upgrade().filter(WidgetExt::is_mapped));
        match shown.next().flatten() {
            Some(focus) => restore_focus(&focus),
            None => {
                _ = shown.flatten().any(|around| around.child_focus(gtk::DirectionType::TabForward))
            }
        }
    }
}

fn menus_of(bar: &gtk::PopoverMenuBar) -> impl Iterator<Item = gtk::Popover> {
    children(bar).filter_map(|title| title.last_child().and_downcast())
}
