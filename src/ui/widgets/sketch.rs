//! Widgets described as values. Showing one sketch after another changes only what differs, which
//! spares GTK from styling and measuring everything afresh.

use std::any::TypeId;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use relm4::Sender;
use relm4::gtk::{self, prelude::*};

/// A widget and all that is in it. Activating it sends an `M`.
///
/// Closures are compared by their type and by the value given with them, so what one does must
/// depend on that value alone.
pub struct Sketch<M> {
    make: Box<dyn Fn() -> gtk::Widget>,
    /// A widget is reused for another sketch only if these are equal.
    shape: Fingerprint,
    setters: Vec<Setter>,
    signals: SignalData<M>,
    /// Its column and row, if it is in a grid.
    cell: (i32, i32),
    place: Option<String>,
    children: Vec<Self>,
}

struct Setter {
    /// It runs when this changes, and with none, every time.
    value: Option<Fingerprint>,
    run: Box<dyn Fn(&gtk::Widget)>,
}

/// What the widget's signal handlers look up.
struct SignalData<M> {
    message: Option<M>,
    /// For a right click and its like, which the owner listens for.
    other_message: Option<M>,
    tooltip: Option<String>,
}

impl<M> SignalData<M> {
    const EMPTY: Self = Self { message: None, other_message: None, tooltip: None };
}

/// Stands for a value when two sketches are compared. A sheet has thousands, so none is kept whole.
type Fingerprint = u64;

fn fingerprint(value: impl Hash) -> Fingerprint {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub trait Value: Hash + 'static {}

impl<T: Hash + 'static> Value for T {}

impl<M: Clone + 'static> Sketch<M> {
    pub fn of<V: Value, W: IsA<gtk::Widget>, F: Fn(&V) -> W + 'static>(value: V, make: F) -> Self {
        Self {
            shape: fingerprint((TypeId::of::<F>(), &value)),
            make: Box::new(move || make(&value).upcast()),
            setters: Vec::new(),
            signals: SignalData::EMPTY,
            cell: (0, 0),
            place: None,
            children: Vec::new(),
        }
    }

    fn shape_by(&mut self, value: impl Hash) {
        self.shape = fingerprint((self.shape, value));
    }

    /// A property that is set again when `value` changes.
    pub fn with<V: Value, W: IsA<gtk::Widget>>(
        self,
        value: V,
        set: impl Fn(&W, &V) + 'static,
    ) -> Self {
        self.setter(Some(fingerprint(&value)), move |widget: &W| set(widget, &value))
    }

    /// A property that cannot be unset, so that another `value` needs another widget.
    pub fn fixed<V: Value, W: IsA<gtk::Widget>>(
        mut self,
        value: V,
        set: impl Fn(&W, &V) + 'static,
    ) -> Self {
        self.shape_by(&value);
        self.with(value, set)
    }

    /// A property that the user can change too, and that is therefore set every time.
    pub fn always<W: IsA<gtk::Widget>>(self, set: impl Fn(&W) + 'static) -> Self {
        self.setter(None, set)
    }

    fn setter<W: IsA<gtk::Widget>, F: Fn(&W) + 'static>(
        mut self,
        value: Option<Fingerprint>,
        set: F,
    ) -> Self {
        self.shape_by(TypeId::of::<F>());
        let run = move |widget: &gtk::Widget| {
            set(widget.dynamic_cast_ref().expect("a setter for this type of widget"))
        };
        self.setters.push(Setter { value, run: Box::new(run) });
        self
    }

    /// For a button, a check button or an entry.
    pub fn sends(mut self, message: M) -> Self {
        self.shape_by("sends");
        self.signals.message = Some(message);
        self
    }

    /// What [`Rendered::other_message`] gives for it.
    pub fn or_sends(mut self, message: M) -> Self {
        self.signals.other_message = Some(message);
        self
    }

    /// It is looked up when needed, since setting one asks the display where the pointer is.
    pub fn tooltip(mut self, words: String) -> Self {
        self.shape_by("tooltip");
        self.signals.tooltip = Some(words);
        self
    }

    /// `place` is how the widget is found again, as to keep the focus on it. A widget's own name
    /// would do, but GTK works out the style of each named widget afresh.
    pub fn placed(mut self, place: &str) -> Self {
        self.place = Some(place.into());
        self
    }

    pub fn at(mut self, column: usize, row: usize) -> Self {
        self.cell = (column as i32, row as i32);
        self.shape_by(self.cell);
        self
    }

    /// For a box, a grid or a button.
    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn and(self, child: Self) -> Self {
        self.holding([child])
    }
}

/// A widget, and the sketch that it shows.
pub struct Rendered<M> {
    pub widget: gtk::Widget,
    pub place: Option<String>,
    shape: Fingerprint,
    values: Vec<Option<Fingerprint>>,
    signals: Rc<RefCell<SignalData<M>>>,
    pub children: Vec<Self>,
}

impl<M: Clone + 'static> Rendered<M> {
    /// Reuses as much of `old` as it can.
    pub fn new(sketch: Sketch<M>, old: Option<Self>, to: &Sender<M>) -> Self {
        let mut this =
            old.filter(|old| old.shape == sketch.shape).unwrap_or_else(|| Self::blank(&sketch, to));
        // Ticking a check button from here must send nothing.
        this.signals.borrow_mut().message = None;
        for (Setter { value, run }, before) in sketch.setters.into_iter().zip(&mut this.values) {
            if std::mem::replace(before, value) != value || value.is_none() {
                run(&this.widget);
            }
        }
        this.signals.replace(sketch.signals);
        this.place = sketch.place;
        this.fill(sketch.children, to);
        this
    }

    /// The widget that was sketched with `placed(place)`.
    pub fn find(&self, place: &str) -> Option<gtk::Widget> {
        let own = (self.place.as_deref() == Some(place)).then(|| self.widget.clone());
        own.or_else(|| self.children.iter().find_map(|part| part.find(place)))
    }

    /// The parts that `widget` is in, the innermost first.
    fn around(&self, widget: &gtk::Widget) -> impl Iterator<Item = &Self> {
        let holds = |part: &&Self| *widget == part.widget || widget.is_ancestor(&part.widget);
        let parts = std::iter::successors(Some(self).filter(holds), |part| {
            part.children.iter().find(holds)
        });
        parts.collect::<Vec<_>>().into_iter().rev()
    }

    pub fn place_of(&self, widget: &gtk::Widget) -> Option<String> {
        self.around(widget).find_map(|part| part.place.clone())
    }

    pub fn other_message(&self, widget: &gtk::Widget) -> Option<M> {
        self.around(widget).find_map(|part| part.signals.borrow().other_message.clone())
    }

    fn blank(sketch: &Sketch<M>, to: &Sender<M>) -> Self {
        let widget = (sketch.make)();
        let signals = Rc::new(RefCell::new(SignalData::EMPTY));
        if sketch.signals.message.is_some() {
            let (signals, to) = (signals.clone(), to.clone());
            let send = move || {
                signals.borrow().message.iter().for_each(|message: &M| to.emit(message.clone()))
            };
            if let Some(button) = widget.downcast_ref::<gtk::Button>() {
                button.connect_clicked(move |_| send());
            } else if let Some(check) = widget.downcast_ref::<gtk::CheckButton>() {
                check.connect_toggled(move |_| send());
            } else if let Some(entry) = widget.downcast_ref::<gtk::Entry>() {
                entry.connect_activate(move |_| send());
            }
        }
        if sketch.signals.tooltip.is_some() {
            let signals = signals.clone();
            widget.set_has_tooltip(true);
            widget.connect_query_tooltip(move |_, _, _, _, tooltip| {
                tooltip.set_text(signals.borrow().tooltip.as_deref());
                true
            });
        }
        Self {
            widget,
            place: None,
            shape: sketch.shape,
            values: vec![None; sketch.setters.len()],
            signals,
            children: Vec::new(),
        }
    }

    fn fill(&mut self, sketches: Vec<Sketch<M>>, to: &Sender<M>) {
        let room = Vec::with_capacity(sketches.len());
        let mut spare = VecDeque::from(std::mem::replace(&mut self.children, room));
        let mut has_moved = false;
        for sketch in sketches {
            let fitting = spare.iter().position(|old| old.shape == sketch.shape);
            has_moved |= fitting != Some(0);
            let (column, row) = sketch.cell;
            let child = Self::new(sketch, fitting.and_then(|at| spare.remove(at)), to);
            let previous = self.children.last().map(|previous| &previous.widget);
            if fitting.is_none() {
                if let Some(button) = self.widget.downcast_ref::<gtk::Button>() {
                    button.set_child(Some(&child.widget));
                } else if let Some(grid) = self.widget.downcast_ref::<gtk::Grid>() {
                    grid.attach(&child.widget, column, row, 1, 1);
                }
            }
            let widget = &child.widget;
            if has_moved
                && (widget.parent().is_none() || widget.prev_sibling().as_ref() != previous)
            {
                child.widget.insert_after(&self.widget, previous);
            }
            self.children.push(child);
        }
        spare.iter().for_each(|old| old.widget.unparent());
    }
}
