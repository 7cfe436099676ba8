//! The window's pages, of which one is in view.

use relm4::adw::prelude::*;
use relm4::{Sender, adw, gtk};
use tr::tr;

use super::message::Input;
use crate::library::Page;
use crate::ui::widgets::children;

/// Each page's name in the stack, which its icon is named after too.
const NAMES: [(Page, &str); 5] = [
    (Page::Roster, "roster"),
    (Page::Adventure, "adventure"),
    (Page::PayDay, "payday"),
    (Page::Compendium, "compendium"),
    (Page::Table, "table"),
];

pub struct Pages {
    pub stack: adw::ViewStack,
}

impl Pages {
    pub fn new(input: &Sender<Input>) -> Self {
        let stack =
            adw::ViewStack::builder().vexpand(true).hhomogeneous(false).vhomogeneous(false).build();
        let input = input.clone();
        stack.connect_visible_child_notify(move |stack| {
            // Screen readers would find the other pages too, each with its own game log.
            for page in children(stack) {
                let is_hidden = stack.visible_child().as_ref() != Some(&page);
                page.update_state(&[gtk::accessible::State::Hidden(is_hidden)]);
            }
            input.emit(Input::PageChanged)
        });
        Self { stack }
    }

    pub fn add(&self, page: Page, widget: &impl IsA<gtk::Widget>) {
        let title = match page {
            Page::Roster => tr!("Roster"),
            Page::Adventure => tr!("Adventure"),
            Page::PayDay => tr!("PayDay"),
            Page::Compendium => tr!("Compendium"),
            Page::Table => tr!("Table"),
        };
        let name = NAMES[page as usize].1;
        let added = self.stack.add_titled(widget, Some(name), &title);
        added.set_icon_name(Some(&format!("hearthside-{name}-symbolic")));
    }

    pub fn show(&self, page: Page) {
        self.stack.set_visible_child_name(NAMES[page as usize].1);
    }

    pub fn current(&self) -> Page {
        let shown = self.stack.visible_child_name();
        let found = NAMES.iter().find(|(_, name)| shown.as_deref() == Some(name));
        found.map_or(Page::Roster, |(page, _)| *page)
    }
}
