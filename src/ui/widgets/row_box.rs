//! The list box that holds a long list's rows in view.
//!
//! GTK tells a screen reader what is selected only in its own kinds of list. This one does nothing
//! else: the long list handles keys, clicks and scrolling, and its owner holds the selection.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use relm4::adw;
use relm4::gtk::{self, prelude::*};

use super::children;

pub struct RowBox {
    /// Directly inside something that scrolls, the list box would scroll it to the focus.
    pub holder: adw::Bin,
    pub list: gtk::ListBox,
    /// The rows in their order, each after its position in the long list.
    placed: Rc<RefCell<Vec<(usize, gtk::ListBoxRow)>>>,
    is_selecting: Rc<Cell<bool>>,
}

impl Default for RowBox {
    fn default() -> Self {
        let list = gtk::ListBox::builder().css_classes(["navigation-sidebar"]).build();
        let controllers: Vec<_> = list.observe_controllers().iter().flatten().collect();
        for controller in
            controllers.into_iter().filter_map(|one: gtk::glib::Object| one.downcast().ok())
        {
            gtk::EventController::set_propagation_phase(&controller, gtk::PropagationPhase::None);
        }
        let placed: Rc<RefCell<Vec<(usize, gtk::ListBoxRow)>>> = Rc::default();
        let order = placed.clone();
        list.set_sort_func(move |first, second| {
            position_of(&order.borrow(), first).cmp(&position_of(&order.borrow(), second)).into()
        });
        let holder = adw::Bin::builder().child(&list).build();
        Self { holder, list, placed, is_selecting: Rc::default() }
    }
}

impl RowBox {
    /// `selected` is given the position of a row that a screen reader has selected.
    pub fn on_select(&self, selected: impl Fn(usize) + 'static) {
        let (placed, is_ours) = (self.placed.clone(), self.is_selecting.clone());
        self.list.connect_row_selected(move |_, row| {
            let row = row.filter(|_| !is_ours.get());
            row.and_then(|row| position_of(&placed.borrow(), row)).map(&selected);
        });
    }

    /// `changed` is called when a screen reader has changed the selection in any way.
    pub fn on_change(&self, changed: impl Fn() + 'static) {
        let is_ours = self.is_selecting.clone();
        self.list.connect_selected_rows_changed(move |_| {
            if !is_ours.get() {
                changed()
            }
        });
    }

    pub fn positions(&self) -> Vec<usize> {
        self.placed.borrow().iter().map(|(position, _)| *position).collect()
    }

    /// Makes these the rows. Those that go are still there for `meanwhile`, which can move the focus.
    pub fn fill(&self, mut rows: Vec<(usize, gtk::ListBoxRow)>, meanwhile: impl FnOnce()) {
        rows.sort_by_key(|(position, _)| *position);
        let before = self.placed.replace(rows.clone());
        rows.iter()
            .filter(|(_, row)| row.parent().is_none())
            .for_each(|(_, row)| self.list.append(row));
        meanwhile();
        for (_, gone) in before.iter().filter(|(_, row)| position_of(&rows, row).is_none()) {
            self.select(gone, false);
            self.list.remove(gone);
        }
        let by_index = (0..).map_while(|at| self.list.row_at_index(at));
        let wanted = || rows.iter().map(|(_, row)| row.clone());
        if !by_index.eq(wanted())
            || !children(&self.list).eq(wanted().map(Cast::upcast::<gtk::Widget>))
        {
            self.list.invalidate_sort();
        }
    }

    pub fn select(&self, row: &gtk::ListBoxRow, is_selected: bool) {
        if row.is_selected() != is_selected {
            self.is_selecting.set(true);
            if is_selected {
                self.list.select_row(Some(row))
            } else {
                self.list.unselect_row(row)
            }
            self.is_selecting.set(false);
        }
    }
}

fn position_of(placed: &[(usize, gtk::ListBoxRow)], row: &gtk::ListBoxRow) -> Option<usize> {
    placed.iter().find(|(_, own)| own == row).map(|(position, _)| *position)
}
