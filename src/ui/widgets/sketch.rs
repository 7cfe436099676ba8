//! Widgets described as values. Showing one sketch after another changes only what differs, which
//! spares GTK from styling and measuring everything afresh.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use relm4::Sender;
use relm4::gtk::{self, prelude::*};

/// A widget and all that is in it. Activating it sends an `M`.
///
/// A closure given to a sketch stands for the place where it is written, so it must do the same
/// whenever its value is the same.
pub struct Sketch<M> {
    make: Box<dyn Fn() -> gtk::Widget>,
    /// A widget can take on another sketch only if these are equal.
    shape: Vec<Key>,
    steps: Vec<Step>,
    answers: Answers<M>,
    /// Its column and row, if it is in a grid.
    cell: (i32, i32),
    children: Vec<Self>,
}

struct Step {
    /// With none, the step is taken every time.
    value: Option<Key>,
    take: Box<dyn Fn(&gtk::Widget)>,
}

/// What the widget's signal handlers look up.
struct Answers<M> {
    message: Option<M>,
    tooltip: Option<String>,
}

struct Key(Box<dyn Comparable>);

trait Comparable: Any {
    fn is(&self, other: &dyn Any) -> bool;
}

impl<T: Any + PartialEq> Comparable for T {
    fn is(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).is(&*other.0)
    }
}

fn key(value: impl Any + PartialEq) -> Key {
    Key(Box::new(value))
}

pub trait Value: Any + Clone + PartialEq {}

impl<T: Any + Clone + PartialEq> Value for T {}

impl<M: Clone + 'static> Sketch<M> {
    pub fn of<V: Value, W: IsA<gtk::Widget>, F: Fn(&V) -> W + 'static>(value: V, make: F) -> Self {
        Self {
            shape: vec![key((TypeId::of::<F>(), value.clone()))],
            make: Box::new(move || make(&value).upcast()),
            steps: Vec::new(),
            answers: Answers { message: None, tooltip: None },
            cell: (0, 0),
            children: Vec::new(),
        }
    }

    /// Something that is set again when `value` changes.
    pub fn with<V: Value, W: IsA<gtk::Widget>>(
        self,
        value: V,
        set: impl Fn(&W, &V) + 'static,
    ) -> Self {
        self.step(Some(key(value.clone())), move |widget: &W| set(widget, &value))
    }

    /// Something that cannot be taken back, so that another `value` needs another widget.
    pub fn fixed<V: Value, W: IsA<gtk::Widget>>(
        mut self,
        value: V,
        set: impl Fn(&W, &V) + 'static,
    ) -> Self {
        self.shape.push(key(value.clone()));
        self.with(value, set)
    }

    /// Something that the user can change too, and that is therefore set every time.
    pub fn always<W: IsA<gtk::Widget>>(self, set: impl Fn(&W) + 'static) -> Self {
        self.step(None, set)
    }

    fn step<W: IsA<gtk::Widget>, F: Fn(&W) + 'static>(
        mut self,
        value: Option<Key>,
        set: F,
    ) -> Self {
        self.shape.push(key(TypeId::of::<F>()));
        let take = move |widget: &gtk::Widget| {
            set(widget.dynamic_cast_ref().expect("a step for this widget"))
        };
        self.steps.push(Step { value, take: Box::new(take) });
        self
    }

    /// For a button, a check button or an entry.
    pub fn sends(mut self, message: M) -> Self {
        self.shape.push(key("sends"));
        self.answers.message = Some(message);
        self
    }

    /// It is looked up when needed, since setting one asks the display where the pointer is.
    pub fn tooltip(mut self, words: String) -> Self {
        self.shape.push(key("tooltip"));
        self.answers.tooltip = Some(words);
        self
    }

    pub fn at(mut self, column: usize, row: usize) -> Self {
        self.cell = (column as i32, row as i32);
        self.shape.push(key(self.cell));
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

/// A widget, and the sketch that it last took on.
pub struct Shown<M> {
    pub widget: gtk::Widget,
    shape: Vec<Key>,
    values: Vec<Option<Key>>,
    answers: Rc<RefCell<Answers<M>>>,
    children: Vec<Self>,
}

impl<M: Clone + 'static> Shown<M> {
    /// Reuses as much of `old` as it can.
    pub fn new(sketch: Sketch<M>, old: Option<Self>, to: &Sender<M>) -> Self {
        let mut shown =
            old.filter(|old| old.shape == sketch.shape).unwrap_or_else(|| Self::blank(&sketch, to));
        // Ticking a check button from here must send nothing.
        shown.answers.borrow_mut().message = None;
        let mut before = std::mem::take(&mut shown.values).into_iter();
        for Step { value, take } in sketch.steps {
            if before.next().flatten() != value || value.is_none() {
                take(&shown.widget);
            }
            shown.values.push(value);
        }
        shown.answers.replace(sketch.answers);
        shown.shape = sketch.shape;
        shown.fill(sketch.children, to);
        shown
    }

    fn blank(sketch: &Sketch<M>, to: &Sender<M>) -> Self {
        let widget = (sketch.make)();
        let answers = Rc::new(RefCell::new(Answers { message: None, tooltip: None }));
        if sketch.answers.message.is_some() {
            let (answers, to) = (answers.clone(), to.clone());
            let send = move || {
                answers.borrow().message.iter().for_each(|message: &M| to.emit(message.clone()))
            };
            if let Some(button) = widget.downcast_ref::<gtk::Button>() {
                button.connect_clicked(move |_| send());
            } else if let Some(check) = widget.downcast_ref::<gtk::CheckButton>() {
                check.connect_toggled(move |_| send());
            } else if let Some(entry) = widget.downcast_ref::<gtk::Entry>() {
                entry.connect_activate(move |_| send());
            }
        }
        if sketch.answers.tooltip.is_some() {
            let answers = answers.clone();
            widget.set_has_tooltip(true);
            widget.connect_query_tooltip(move |_, _, _, _, tooltip| {
                tooltip.set_text(answers.borrow().tooltip.as_deref());
                true
            });
        }
        Self { widget, shape: Vec::new(), values: Vec::new(), answers, children: Vec::new() }
    }

    fn fill(&mut self, sketches: Vec<Sketch<M>>, to: &Sender<M>) {
        let mut spare = VecDeque::from(std::mem::take(&mut self.children));
        for sketch in sketches {
            let fitting = spare.iter().position(|old| old.shape == sketch.shape);
            let (column, row) = sketch.cell;
            let child = Self::new(sketch, fitting.and_then(|at| spare.remove(at)), to);
            let previous = self.children.last().map(|previous| &previous.widget);
            match (
                self.widget.downcast_ref::<gtk::Button>(),
                self.widget.downcast_ref::<gtk::Grid>(),
            ) {
                (Some(button), _) if fitting.is_none() => button.set_child(Some(&child.widget)),
                (_, Some(grid)) if fitting.is_none() => {
                    grid.attach(&child.widget, column, row, 1, 1)
                }
                _ => {}
            }
            if child.widget.parent().is_none() || child.widget.prev_sibling().as_ref() != previous {
                child.widget.insert_after(&self.widget, previous);
            }
            self.children.push(child);
        }
        spare.iter().for_each(|old| old.widget.unparent());
    }
}
