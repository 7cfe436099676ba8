//! The scrolling rows of a long list. There are widgets only for those in view, and they are reused.
//!
//! A `ListView` keeps 200 rows, and on GTK 4.8 builds them all again when a search changes what it
//! lists, which takes ten frames.

use std::cell::Cell;
use std::rc::Rc;

use relm4::gtk::subclass::prelude::*;
use relm4::gtk::{self, gdk, glib, prelude::*};

use super::list_row::{HeadingRow, Listed, Row};
use super::row_event::{RowEvent, SelectionMove, SeveralEvent};
use super::{Named, on_keys};

/// The height of a row, until one can be measured.
const USUAL_ROW: i32 = 54;

/// How many rows the first frame has. So many fit whole in a window of the usual size, and one
/// that is cut off would have OpenGL compile three more shaders before it shows anything.
const FIRST_ROWS: usize = 9;

mod imp {
    use std::cell::{Cell, RefCell};
    use std::marker::PhantomData;
    use std::rc::Rc;

    use relm4::gtk::subclass::prelude::*;
    use relm4::gtk::{self, glib, prelude::*};

    use super::{FIRST_ROWS, HeadingRow, Listed, Row, USUAL_ROW};
    use crate::ui::widgets::row_box::RowBox;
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
        /// The row that has the focus, or would get it.
        pub cursor: Cell<usize>,
        pub allows_several: Cell<bool>,
        /// In the order of the list.
        pub rows: RefCell<Vec<Row>>,
        pub row_box: RowBox,
        headings: RefCell<Vec<HeadingRow>>,
        /// Whether the cursor's row is to be scrolled to at the next layout.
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
            class.set_css_name("long-list");
            class.set_accessible_role(gtk::AccessibleRole::Generic);
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Rows {
        fn constructed(&self) {
            self.parent_constructed();
            self.row_box.holder.set_parent(&*self.obj());
        }

        fn dispose(&self) {
            self.row_box.holder.unparent();
        }
    }

    impl ScrollableImpl for Rows {}

    impl WidgetImpl for Rows {
        fn size_allocate(&self, width: i32, height: i32, _: i32) {
            self.is_laying_out.set(true);
            self.fit_range(height.into());
            self.is_laying_out.set(false);
            let (row_height, top) = (self.row_height(), self.top());
            // The rows follow one another. The cursor's, if it is out of view, is just out of view.
            let (holder, placed) = (&self.row_box.holder, self.row_box.positions());
            let first = (top / row_height) as usize;
            let above = placed.partition_point(|position| *position < first);
            let next = placed.get(above).copied().unwrap_or(first).min(first + 1);
            let y = (next as f64 - above as f64) * row_height - top;
            let wide = width.max(holder.measure(gtk::Orientation::Horizontal, -1).0);
            let tall = holder.measure(gtk::Orientation::Vertical, wide).1;
            holder.size_allocate(&gtk::Allocation::new(0, y as i32, wide, tall), -1);
            // Widgets may not come or go in the middle of a layout.
            if placed != self.wanted() || !self.headings_fit() {
                let rows = self.obj().clone();
                glib::idle_add_local_once(move || rows.imp().fill());
            }
        }

        /// The whole list is one stop for the Tab key.
        fn focus(&self, _: gtk::DirectionType) -> bool {
            !holds_focus(&*self.obj()) && self.grab_focus()
        }

        fn grab_focus(&self) -> bool {
            self.obj().reveal_cursor();
            self.focus_cursor()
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
                    children(&rows.imp().row_box.list)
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

        pub fn is_heading(&self, at: usize) -> bool {
            self.listed.borrow().as_ref().is_some_and(|listed| listed.heading(at).is_some())
        }

        /// A heading must be as tall as a row, which changes with the size of text.
        fn headings_fit(&self) -> bool {
            let height = self.row_height() as i32;
            self.headings.borrow().iter().all(|row| row.widget.height_request() == height)
        }

        /// Tells the scroll bar how long the list is.
        pub fn fit_range(&self, page: f64) {
            let Some(range) = self.vadjustment.borrow().clone().filter(|_| page > 0.0) else {
                return;
            };
            let row_height = self.row_height();
            let mut top = range.value() + self.slide.take() * row_height;
            if self.revealing.take() {
                let cursor = self.cursor.get();
                let first = cursor.checked_sub(1).filter(|above| self.is_heading(*above));
                top = top.min(first.unwrap_or(cursor) as f64 * row_height);
                top = top.max((cursor + 1) as f64 * row_height - page.max(row_height));
            }
            let all = (self.count() as f64 * row_height).max(page);
            range.configure(top.min(all - page), 0.0, all, row_height, page * 0.9, page);
        }

        /// The positions that need a widget: those in view, and the cursor's for its focus.
        fn wanted(&self) -> Vec<usize> {
            let (widget, count) = (self.obj(), self.count());
            let (row_height, top) = (self.row_height(), self.top());
            let first = (top / row_height) as usize;
            let seen = match widget.height() {
                0 => first..first + FIRST_ROWS,
                height => first..((top + f64::from(height)) / row_height) as usize + 2,
            };
            let mut wanted: Vec<usize> =
                seen.chain([self.cursor.get()]).filter(|at| *at < count).collect();
            wanted.sort_unstable();
            wanted.dedup();
            wanted
        }

        pub fn fill(&self) {
            let Some(listed) = self.listed.borrow().clone() else { return };
            let (widget, wanted) = (self.obj(), self.wanted());
            let (had_focus, mut spare) = (holds_focus(&*widget), self.rows.take());
            self.fill_headings(&*listed, &wanted);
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
                row.place(at, listed.peers(at));
                row.show(&*listed);
                rows.push(row);
            }
            let items: Vec<_> = rows.iter().map(|row| (row.position, row.widget.clone())).collect();
            self.rows.replace(rows);
            let headings: Vec<_> = self
                .headings
                .borrow()
                .iter()
                .map(|row| (row.position, row.widget.clone()))
                .collect();
            self.row_box.fill([&items[..], &headings].concat(), || {
                for (at, row) in &items {
                    self.row_box.select(row, listed.is_selected(*at, self.cursor.get()));
                }
                _ = had_focus && self.focus_cursor();
            });
            headings.iter().for_each(|(_, row)| row.set_height_request(self.row_height() as i32));
            widget.queue_allocate();
        }

        fn fill_headings(&self, listed: &dyn Listed, wanted: &[usize]) {
            let mut spare = self.headings.take().into_iter();
            let headings = wanted.iter().filter_map(|at| {
                let words = listed.heading(*at)?;
                let mut heading = spare.next().unwrap_or_else(HeadingRow::new);
                heading.show(*at, words);
                Some(heading)
            });
            self.headings.replace(headings.collect());
        }

        fn focus_cursor(&self) -> bool {
            let is_cursor = |row: &&Row| row.position == self.cursor.get();
            let row = self.rows.borrow().iter().find(is_cursor).map(|row| row.widget.clone());
            row.is_some_and(|row| row.is_focus() || row.grab_focus())
        }
    }
}

glib::wrapper! {
    pub struct Rows(ObjectSubclass<imp::Rows>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Scrollable;
}

impl Rows {
    /// Giving this the focus gives it to the cursor's row.
    pub fn new(on_event: impl Fn(RowEvent) + Clone + 'static) -> Self {
        let rows: Self = glib::Object::new();
        // The rows go back to what the owner has selected, once it has heard of any new row.
        let weak = rows.downgrade();
        rows.imp().row_box.on_change(move || {
            weak.upgrade().map(|rows| glib::idle_add_local_once(move || rows.imp().fill()));
        });
        let on_select = on_event.clone();
        rows.imp().row_box.on_select(move |at| on_select(RowEvent::Move(SelectionMove::To(at))));
        rows.set_overflow(gtk::Overflow::Hidden);
        let (keys, click, pressed) =
            (gtk::EventControllerKey::new(), gtk::GestureClick::new(), on_event.clone());
        keys.connect_key_pressed(move |keys, key, _, held| {
            let rows = keys.widget().and_downcast::<Self>();
            rows.and_then(|rows| rows.event_for(key, held)).map(&pressed).is_some().into()
        });
        let under =
            |click: &gtk::GestureClick, x, y| click.widget().and_downcast::<Self>()?.row_at(x, y);
        let began = Rc::new(Cell::new(None));
        let noted = began.clone();
        click.connect_pressed(move |click, _, x, y| noted.set(under(click, x, y)));
        click.connect_released(move |click, times, x, y| {
            let at = began.take().filter(|at| under(click, x, y) == Some(*at));
            if let Some((at, rows)) = at.zip(click.widget().and_downcast::<Self>()) {
                on_event(rows.event_for_click(at, times, click.current_event_state()));
            }
        });
        rows.add_controller(keys);
        rows.add_controller(click);
        rows
    }

    /// Like [`Rows::new`], for a list in which several rows can be selected and have a menu.
    pub fn for_several(on_event: impl Fn(RowEvent) + Clone + 'static) -> Self {
        let rows = Self::new(on_event.clone());
        rows.imp().allows_several.set(true);
        rows.imp().row_box.list.set_selection_mode(gtk::SelectionMode::Multiple);
        let on_key = on_event.clone();
        on_keys(&rows, "<Control>a", move |_| on_key(RowEvent::Several(SeveralEvent::SelectAll)));
        let ask = move |gesture: &gtk::Gesture, x, y| {
            let rows = gesture.widget().and_downcast::<Self>();
            if let Some(at) = rows.and_then(|rows| rows.row_at(x, y)) {
                gesture.set_state(gtk::EventSequenceState::Claimed);
                let menu = SeveralEvent::Menu(SelectionMove::To(at), Some((x, y)));
                on_event(RowEvent::Several(menu));
            }
        };
        let click = gtk::GestureClick::builder().button(gdk::BUTTON_SECONDARY).build();
        let touch = gtk::GestureLongPress::builder().touch_only(true).build();
        let on_touch = ask.clone();
        click.connect_pressed(move |click, _, x, y| ask(click.upcast_ref(), x, y));
        touch.connect_pressed(move |touch, x, y| on_touch(touch.upcast_ref(), x, y));
        rows.add_controller(click);
        rows.add_controller(touch);
        rows
    }

    /// Names the list for a screen reader.
    pub fn set_spoken(&self, name: &str) {
        self.imp().row_box.list.set_spoken(name);
    }

    /// A point at the foot of the cursor's row, for a menu that a key opens.
    pub fn under_cursor(&self) -> (f64, f64) {
        let this = self.imp();
        let foot = (this.cursor.get() + 1) as f64 * this.row_height() - this.top();
        (f64::from(self.width()) / 4.0, foot.clamp(0.0, self.height().into()))
    }

    fn row_at(&self, x: f64, y: f64) -> Option<usize> {
        let at = ((self.imp().top() + y) / self.imp().row_height()) as usize;
        (self.contains(x, y) && at < self.imp().count()).then_some(at)
    }

    fn event_for(&self, key: gdk::Key, held: gdk::ModifierType) -> Option<RowEvent> {
        let page = (f64::from(self.height()) / self.imp().row_height()).max(1.0) as isize;
        self.if_several(SeveralEvent::of_key(key, held, page)).or(RowEvent::of_key(key, held, page))
    }

    fn event_for_click(&self, at: usize, times: i32, held: gdk::ModifierType) -> RowEvent {
        let plain = match times == 2 && !self.imp().is_heading(at) {
            true => RowEvent::Activate,
            false => RowEvent::Click(at),
        };
        self.if_several(SeveralEvent::of_click(SelectionMove::To(at), held)).unwrap_or(plain)
    }

    fn if_several(&self, event: Option<SeveralEvent>) -> Option<RowEvent> {
        event.filter(|_| self.imp().allows_several.get()).map(RowEvent::Several)
    }

    /// With `reveal`, it scrolls to the cursor's row. Otherwise whatever is at the top stays there.
    pub fn show(&self, listed: Rc<dyn Listed>, cursor: usize, reveal: bool) {
        let this = self.imp();
        let (top, row_height) = (this.top(), this.row_height());
        let shift = |row: &Row| {
            Some(listed.position(row.id()?, row.position)? as f64 - row.position as f64)
        };
        let first = (top / row_height) as usize;
        let first = first + usize::from(this.is_heading(first));
        let is_first = |row: &&Row| !reveal && top > 0.0 && row.position == first;
        this.slide.set(this.rows.borrow().iter().find(is_first).and_then(shift).unwrap_or(0.0));
        this.listed.replace(Some(listed));
        this.cursor.set(cursor);
        this.revealing.set(reveal || this.revealing.get());
        this.fit_range(self.height().into());
        this.fill();
    }

    fn reveal_cursor(&self) {
        self.imp().revealing.set(true);
        self.imp().fit_range(self.height().into());
    }
}
