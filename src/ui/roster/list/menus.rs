//! The list's two menus: how it is arranged, and what can be done with those who are selected.

use relm4::Sender;
use relm4::gtk::{self, gdk, gio, prelude::*};
use tr::tr;

use crate::roster::Order;
use crate::ui::actions::{Action, CharacterAction};
use crate::ui::widgets::{Named, RadioMenu, Rows};

fn orders() -> [(Order, String); 3] {
    [
        (Order::Name, tr!("By _Name")),
        (Order::Profession, tr!("By _Profession")),
        (Order::Changed, tr!("By _Last Change")),
    ]
}

/// No two of these may share a mnemonic.
const ON_SELECTION: &[&[Action]] = {
    use {Action::Character, CharacterAction::*};
    &[
        &[Character(Party), Character(AddToParty)],
        &[Character(Duplicate), Character(Move), Character(Copy)],
        &[Character(Export), Character(Print)],
        &[Character(Delete)],
    ]
};

#[derive(Clone, Copy, Debug)]
pub enum Arrangement {
    Sort(Order),
    GroupByTag(bool),
}

pub struct SortMenu {
    pub model: gio::Menu,
    orders: RadioMenu<Order>,
    grouping: gio::SimpleAction,
}

impl SortMenu {
    /// It works anywhere within `scope`, and marks only what [`SortMenu::show`] says.
    pub fn new<M: 'static>(
        scope: &gtk::Box,
        owner: &Sender<M>,
        wrap: fn(Arrangement) -> M,
    ) -> Self {
        let (on_sort, on_group) = (owner.clone(), owner.clone());
        let sort = move |order| on_sort.emit(wrap(Arrangement::Sort(order)));
        let orders = RadioMenu::new(scope, "sort", &orders(), sort);
        let grouping = gio::SimpleAction::new_stateful("by-tag", None, &false.to_variant());
        grouping.connect_change_state(move |_, wanted| {
            if let Some(wanted) = wanted.and_then(|wanted| wanted.get()) {
                on_group.emit(wrap(Arrangement::GroupByTag(wanted)));
            }
        });
        let actions = gio::SimpleActionGroup::new();
        actions.add_action(&grouping);
        scope.insert_action_group("group", Some(&actions));
        let (model, groups) = (gio::Menu::new(), gio::Menu::new());
        groups.append(Some(&tr!("Group by _Tag")), Some("group.by-tag"));
        model.append_section(None, &orders.section);
        model.append_section(None, &groups);
        Self { model, orders, grouping }
    }

    pub fn show(&self, order: Order, is_grouped: bool) {
        self.orders.show(order);
        self.grouping.set_state(&is_grouped.to_variant());
    }
}

pub struct ContextMenu(gtk::PopoverMenu);

impl ContextMenu {
    /// `holder` is around `rows`, which get the focus back when the menu closes.
    pub fn new(holder: &gtk::Box, rows: &Rows) -> Self {
        let menu = gtk::PopoverMenu::from_model(Some(&Action::menu_of(ON_SELECTION)));
        menu.set_has_arrow(false);
        menu.set_halign(gtk::Align::Start);
        menu.set_spoken(&tr!("Selected characters"));
        menu.set_parent(holder);
        let rows = rows.downgrade();
        menu.connect_closed(move |_| _ = rows.upgrade().map(|rows| rows.grab_focus()));
        Self(menu)
    }

    /// Opens it at a point of `rows`.
    pub fn open(&self, rows: &Rows, (x, y): (f64, f64)) {
        let point = gtk::graphene::Point::new(x as f32, y as f32);
        if let Some(at) = self.0.parent().and_then(|holder| rows.compute_point(&holder, &point)) {
            self.0.set_pointing_to(Some(&gdk::Rectangle::new(at.x() as i32, at.y() as i32, 1, 1)));
            self.0.popup();
        }
    }
}
