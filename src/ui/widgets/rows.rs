//! The scrolling rows of a long list. There are widgets only for those in view, and they are reused.
//!
//! A `ListView` keeps 200 rows, and on GTK 4.8 builds them all again when a search changes what it
//! lists, which takes ten frames.

use std::cell::Cell;
use std::rc::Rc;

use relm4::gtk::subclass::prelude::*;
use relm4::gtk::{self, gdk, glib, prelude::*};

use super::list_row::{Listed, Row};

/// The heights of the list and of a row, until they can be measured.
const USUAL_HEIGHT: i32 = 520;
const USUAL_ROW: i32 = 54;

/// What the user does to a row. Nothing changes until the owner calls [`Rows::show`].
#[derive(Clone, Copy, Debug)]
pub enum RowEvent {
    Move(SelectionMove),
    Click(usize),
    Activate,
    /// The Right key, for what the list stands beside.
    GoRight,
}

#[derive(Clone, Copy, Debug)]
pub enum SelectionMove {
    By(isize),
    To(usize),
}

mod imp {
    use std::cell::{Cell, RefCell};
    use std::marker::PhantomData;
    use std::rc::Rc;

    use relm4::gtk::subclass::prelude::*;
    use relm4::gtk::{self, glib, prelude::*};

    use super::{Listed, Row, USUAL_HEIGHT, USUAL_ROW};
    use crate::ui::widgets::{children, holds_focus};

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Rows)]
    pub struct Rows {
        #[property(get, set = Self::set_vadjustment, override_interface = gtk::Scrollable)]
        vadjustment: RefCell<Option<gtk::Adjustment>>,
        #[property(get, set, override_interface = gtk::Scrollable)]
        hadjustment: RefCell<Option<gtk::Adjustment>>,
        #[property(name = "hscroll-policy", get = Self::policy, set = |_, _: gtk::ScrollablePolicy| (), override_interface = gtk::Scrollable)]
        #[property(name = "vscroll-policy", get = Self::policy, set = |_, _: gtk::ScrollablePolicy| (), override_interface = gtk::Scrollable)]
        _policy: PhantomData<gtk::ScrollablePolicy>,
        pub listed: RefCell<Option<Rc<dyn Listed>>>,
        pub selected: Cell<usize>,
        /// In the order of the list.
        pub rows: RefCell<Vec<Row>>,
        /// Whether the selected row is to be scrolled to at the next layout.
        pub revealing: Cell<bool>,
        /// By how many rows it is to scroll then.
        pub slide: Cell<f64>,
        is_laying_out: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Rows {
        const NAME: &str = "HearthsideRows";
        type Type = super::Rows;
        type ParentType = gtk::Widget;
        type Interfaces = (gtk::Scrollable,);

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("listview");
            class.set_accessible_role(gtk::AccessibleRole::List);
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Rows {
        fn dispose(&self) {
            self.rows.take().iter().for_each(|row| row.widget.unparent());
        }
    }

    impl ScrollableImpl for Rows {}

    impl WidgetImpl for Rows {
        fn size_allocate(&self, width: i32, height: i32, _: i32) {
            self.is_laying_out.set(true);
            self.fit_range(height.into());
            self.is_laying_out.set(false);
            let (row_height, top) = (self.row_height(), self.top());
            for row in self.rows.borrow().iter() {
                let y = (row.position as f64 * row_height - top)
                    .clamp(-2.0 * row_height, f64::from(height) + row_height);
                let wide = width.max(row.widget.measure(gtk::Orientation::Horizontal, -1).0);
                row.widget
                    .size_allocate(&gtk::Allocation::new(0, y as i32, wide, row_height as i32), -1);
            }
            // Widgets may not come or go in the middle of a layout.
            if !self.rows.borrow().iter().map(|row| row.position).eq(self.wanted()) {
                let rows = self.obj().clone();
                glib::idle_add_local_once(move || rows.imp().fill());
            }
        }

        /// The whole list is one stop for the Tab key.
        fn focus(&self, _: gtk::DirectionType) -> bool {
            !holds_focus(&*self.obj()) && self.grab_focus()
        }

        fn grab_focus(&self) -> bool {
            self.obj().reveal_selected();
            self.focus_selected()
        }
    }

    impl Rows {
        fn policy(&self) -> gtk::ScrollablePolicy {
            gtk::ScrollablePolicy::Minimum
        }

        fn set_vadjustment(&self, range: Option<gtk::Adjustment>) {
            let rows = self.obj().downgrade();
            let scrolled = move |_: &gtk::Adjustment| {
                if let Some(rows) = rows.upgrade().filter(|rows| !rows.imp().is_laying_out.get()) {
                    rows.imp().fill();
                    // GTK does not notice that the pointer is now over another row.
                    children(&rows)
                        .for_each(|row| row.unset_state_flags(gtk::StateFlags::PRELIGHT));
                }
            };
            range.as_ref().map(|range| range.connect_value_changed(scrolled));
            self.vadjustment.replace(range);
        }

        pub fn count(&self) -> usize {
            self.listed.borrow().as_ref().map_or(0, |listed| listed.count())
        }

        pub fn top(&self) -> f64 {
            self.vadjustment.borrow().as_ref().map_or(0.0, AdjustmentExt::value)
        }

        pub fn row_height(&self) -> f64 {
            let rows = self.rows.borrow();
            rows.first()
                .map_or(USUAL_ROW, |row| row.widget.measure(gtk::Orientation::Vertical, -1).1)
                .into()
        }

        /// Tells the scroll bar how long the list is.
        pub fn fit_range(&self, page: f64) {
            let Some(range) = self.vadjustment.borrow().clone().filter(|_| page > 0.0) else {
                return;
            };
            let row_height = self.row_height();
            let mut top = range.value() + self.slide.take() * row_height;
            if self.revealing.take() {
                let selected = self.selected.get() as f64 * row_height;
                top = top.max(selected + row_height - page).min(selected);
            }
            let all = (self.count() as f64 * row_height).max(page);
            range.configure(top.min(all - page), 0.0, all, row_height, page * 0.9, page);
        }

        /// The positions that need a widget: those in view, and the selected one for its focus.
        fn wanted(&self) -> Vec<usize> {
            let (widget, count) = (self.obj(), self.count());
            let height = if widget.height() > 0 { widget.height() } else { USUAL_HEIGHT };
            let (row_height, top) = (self.row_height(), self.top());
            let seen =
                (top / row_height) as usize..((top + f64::from(height)) / row_height) as usize + 2;
            let mut wanted: Vec<usize> =
                seen.chain([self.selected.get()]).filter(|at| *at < count).collect();
            wanted.sort_unstable();
            wanted.dedup();
            wanted
        }

        pub fn fill(&self) {
            let Some(listed) = self.listed.borrow().clone() else { return };
            let (widget, wanted) = (self.obj(), self.wanted());
            let (had_focus, mut spare) = (holds_focus(&*widget), self.rows.take());
            let wanted = wanted.into_iter().filter_map(|at| Some((at, listed.item(at)?.0)));
            // Whatever has a row keeps it, so that a screen reader hears of no change to it.
            let kept: Vec<_> = wanted
                .map(|(at, id)| {
                    let own = spare.iter().position(|row| row.id() == Some(id));
                    (at, own.map(|own| spare.remove(own)))
                })
                .collect();
            let mut rows: Vec<Row> = Vec::new();
            for (at, own) in kept {
                let mut row =
                    own.or_else(|| spare.pop()).unwrap_or_else(|| Row::new(listed.new_badge()));
                row.place(at, listed.count());
                row.show(&*listed, at == self.selected.get());
                let previous = rows.last().map(|row| row.widget.upcast_ref::<gtk::Widget>());
                if row.widget.parent().is_none() || row.widget.prev_sibling().as_ref() != previous {
                    row.widget.insert_after(&*widget, previous);
                }
                rows.push(row);
            }
            self.rows.replace(rows);
            _ = had_focus && self.focus_selected();
            spare.iter().for_each(|row| row.widget.unparent());
            widget.queue_allocate();
        }

        fn focus_selected(&self) -> bool {
            let is_selected = |row: &&Row| row.position == self.selected.get();
            let selected =
                self.rows.borrow().iter().find(is_selected).map(|row| row.widget.clone());
            selected.is_some_and(|row| row.is_focus() || row.grab_focus())
        }
    }
}

glib::wrapper! {
    pub struct Rows(ObjectSubclass<imp::Rows>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Scrollable;
}

impl Rows {
    /// Giving this the focus gives it to the selected row.
    pub fn new(on_event: impl Fn(RowEvent) + Clone + 'static) -> Self {
        let rows: Self = glib::Object::new();
        rows.add_css_class("navigation-sidebar");
        rows.set_overflow(gtk::Overflow::Hidden);
        let (keys, click, pressed) =
            (gtk::EventControllerKey::new(), gtk::GestureClick::new(), on_event.clone());
        keys.connect_key_pressed(move |keys, key, _, held| {
            let plain =
                !held.intersects(gdk::ModifierType::CONTROL_MASK | gdk::ModifierType::ALT_MASK);
            let rows = keys.widget().and_downcast::<Self>().filter(|_| plain);
            rows.and_then(|rows| rows.event_for(key)).map(&pressed).is_some().into()
        });
        let under =
            |click: &gtk::GestureClick, x, y| click.widget().and_downcast::<Self>()?.row_at(x, y);
        let began = Rc::new(Cell::new(None));
        let noted = began.clone();
        click.connect_pressed(move |click, _, x, y| noted.set(under(click, x, y)));
        click.connect_released(move |click, times, x, y| {
            if let Some(at) = began.take().filter(|at| under(click, x, y) == Some(*at)) {
                on_event(if times == 2 { RowEvent::Activate } else { RowEvent::Click(at) });
            }
        });
        rows.add_controller(keys);
        rows.add_controller(click);
        rows
    }

    fn row_at(&self, x: f64, y: f64) -> Option<usize> {
        let at = ((self.imp().top() + y) / self.imp().row_height()) as usize;
        (self.contains(x, y) && at < self.imp().count()).then_some(at)
    }

    fn event_for(&self, key: gdk::Key) -> Option<RowEvent> {
        use gdk::Key;
        let page = (f64::from(self.height()) / self.imp().row_height()).max(1.0) as isize;
        Some(match key {
            Key::Up | Key::KP_Up => RowEvent::Move(SelectionMove::By(-1)),
            Key::Down | Key::KP_Down => RowEvent::Move(SelectionMove::By(1)),
            Key::Page_Up | Key::KP_Page_Up => RowEvent::Move(SelectionMove::By(-page)),
            Key::Page_Down | Key::KP_Page_Down => RowEvent::Move(SelectionMove::By(page)),
            Key::Home | Key::KP_Home => RowEvent::Move(SelectionMove::To(0)),
            Key::End | Key::KP_End => RowEvent::Move(SelectionMove::To(usize::MAX)),
            Key::Return | Key::KP_Enter | Key::ISO_Enter => RowEvent::Activate,
            Key::Right | Key::KP_Right => RowEvent::GoRight,
            _ => return None,
        })
    }

    /// With `reveal`, it scrolls to the selected row. Otherwise whatever is at the top stays there.
    pub fn show(&self, listed: Rc<dyn Listed>, selected: usize, reveal: bool) {
        let this = self.imp();
        let (top, row_height) = (this.top(), this.row_height());
        let shift = |row: &Row| Some(listed.position(row.id()?)? as f64 - row.position as f64);
        let is_first =
            |row: &&Row| !reveal && top > 0.0 && row.position == (top / row_height) as usize;
        this.slide.set(this.rows.borrow().iter().find(is_first).and_then(shift).unwrap_or(0.0));
        this.listed.replace(Some(listed));
        this.selected.set(selected);
        this.revealing.set(reveal || this.revealing.get());
        this.fit_range(self.height().into());
        this.fill();
    }

    fn reveal_selected(&self) {
        self.imp().revealing.set(true);
        self.imp().fit_range(self.height().into());
    }
}
