//! Widgets described as values. Showing one sketch after another changes only what differs, which
//! spares GTK from styling and measuring everything afresh.

use std::any::TypeId;
use std::hash::{BuildHasher, Hash};

use relm4::gtk::{self, prelude::*};

use rustc_hash::FxBuildHasher;

/// A widget and all that is in it. Activating it sends an `M`.
///
/// Closures are compared by their type and by the value given with them, so what one does must
/// depend on that value alone.
pub struct Sketch<M> {
    pub(super) make: Box<dyn Fn() -> gtk::Widget>,
    /// A widget is reused for another sketch only if these are equal.
    pub(super) shape: Fingerprint,
    pub(super) setters: Vec<Setter>,
    pub(super) signals: SignalData<M>,
    /// Its column and row, if it is in a grid.
    pub(super) cell: (i32, i32),
    pub(super) place: Option<String>,
    pub(super) children: Vec<Self>,
}

pub(super) struct Setter {
    /// It runs when this changes, and with none, every time.
    pub(super) value: Option<Fingerprint>,
    pub(super) run: Box<dyn Fn(&gtk::Widget)>,
}

/// What the widget's signal handlers look up.
pub(super) struct SignalData<M> {
    pub(super) message: Option<Box<M>>,
    /// For a right click and its like, which the owner listens for.
    pub(super) other_message: Option<Box<M>>,
    pub(super) tooltip: Option<String>,
    pub(super) links: Vec<M>,
}

impl<M> SignalData<M> {
    pub(super) const EMPTY: Self =
        Self { message: None, other_message: None, tooltip: None, links: Vec::new() };
}

/// Stands for a value when two sketches are compared. A sheet has thousands, so none is kept whole.
pub(super) type Fingerprint = u64;

fn fingerprint(value: impl Hash) -> Fingerprint {
    FxBuildHasher.hash_one(value)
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
        self.signals.message = Some(message.into());
        self
    }

    /// For a label whose links have their places in `messages` as their addresses.
    pub fn links(mut self, messages: Vec<M>) -> Self {
        if !messages.is_empty() {
            self.shape_by("links");
        }
        self.signals.links = messages;
        self
    }

    /// What `Rendered::other_message` gives for it.
    pub fn or_sends(mut self, message: M) -> Self {
        self.signals.other_message = Some(message.into());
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
