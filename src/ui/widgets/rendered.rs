//! The widgets that show a [`Sketch`], and changing them to show the next.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use relm4::adw::prelude::*;
use relm4::{Sender, adw, gtk};

use super::holds_focus;
use super::sketch::{Fingerprint, Setter, SignalData, Sketch};
use super::styling::hide_from_pointer_until_drawn;

/// How many hidden children one widget keeps.
const MOST_SPARES: usize = 16;

/// A widget, and the sketch that it shows.
pub struct Rendered<M> {
    pub widget: gtk::Widget,
    pub place: Option<String>,
    shape: Fingerprint,
    values: Vec<Option<Fingerprint>>,
    signals: Rc<RefCell<SignalData<M>>>,
    pub children: Vec<Self>,
    /// Children that earlier sketches had, the latest first. They are hidden, and kept for reuse.
    spares: VecDeque<Self>,
}

impl<M: Clone + 'static> Rendered<M> {
    /// Reuses as much of `old` as it can.
    pub fn new(sketch: Sketch<M>, old: Option<Self>, to: &Sender<M>) -> Self {
        if let Some(old) = old.filter(|old| old.shape == sketch.shape) {
            return Self::showing(sketch, Some(old), to);
        }
        let this = Self::showing(sketch, None, to);
        hide_from_pointer_until_drawn(&this.widget);
        this
    }

    /// Shows `sketch`, or else nothing, in `bin`. What the bin holds is kept in `shown`.
    pub fn show_in(
        bin: &adw::Bin,
        shown: &mut Option<Self>,
        sketch: Option<Sketch<M>>,
        to: &Sender<M>,
    ) {
        *shown = sketch.map(|sketch| Self::new(sketch, shown.take(), to));
        let widget = shown.as_ref().map(|shown| &shown.widget);
        if bin.child().as_ref() != widget {
            bin.set_child(widget);
        }
    }

    /// `old` has the shape of `sketch`.
    fn showing(sketch: Sketch<M>, old: Option<Self>, to: &Sender<M>) -> Self {
        let is_new = old.is_none();
        let mut this = old.unwrap_or_else(|| Self::blank(&sketch, to));
        // Ticking a check button from here must send nothing.
        this.signals.borrow_mut().message = None;
        for (Setter { value, run }, before) in sketch.setters.into_iter().zip(&mut this.values) {
            if std::mem::replace(before, value) != value || value.is_none() {
                run(&this.widget);
            }
        }
        this.signals.replace(sketch.signals);
        this.place = sketch.place;
        this.fill(sketch.children, is_new, to);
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
        self.around(widget).find_map(|part| part.signals.borrow().other_message.as_deref().cloned())
    }

    fn blank(sketch: &Sketch<M>, to: &Sender<M>) -> Self {
        let widget = (sketch.make)();
        let signals = Rc::new(RefCell::new(SignalData::EMPTY));
        if sketch.signals.message.is_some() {
            let (signals, to) = (signals.clone(), to.clone());
            let send = move || {
                signals.borrow().message.iter().for_each(|message| to.emit(M::clone(message)))
            };
            if let Some(button) = widget.downcast_ref::<gtk::Button>() {
                button.connect_clicked(move |_| send());
            } else if let Some(check) = widget.downcast_ref::<gtk::CheckButton>() {
                check.connect_toggled(move |_| send());
            } else if let Some(entry) = widget.downcast_ref::<gtk::Entry>() {
                entry.connect_activate(move |_| send());
            }
        }
        if let Some(label) =
            widget.downcast_ref::<gtk::Label>().filter(|_| !sketch.signals.links.is_empty())
        {
            let (signals, to) = (signals.clone(), to.clone());
            label.connect_activate_link(move |_, address| {
                let message = address
                    .parse()
                    .ok()
                    .and_then(|at: usize| signals.borrow().links.get(at).cloned());
                message.into_iter().for_each(|message| to.emit(message));
                gtk::glib::Propagation::Stop
            });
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
            spares: VecDeque::new(),
        }
    }

    fn fill(&mut self, sketches: Vec<Sketch<M>>, is_new: bool, to: &Sender<M>) {
        let room = Vec::with_capacity(sketches.len());
        let mut before = VecDeque::from(std::mem::replace(&mut self.children, room));
        let mut has_moved = false;
        for sketch in sketches {
            let (shape, (column, row)) = (sketch.shape, sketch.cell);
            has_moved |= before.front().is_none_or(|next| next.shape != shape);
            let take = |from: &mut VecDeque<Self>| {
                from.remove(from.iter().position(|old| old.shape == shape)?)
            };
            let old = take(&mut before)
                .or_else(|| take(&mut self.spares).inspect(|spare| spare.widget.set_visible(true)));
            let has_parent = old.is_some();
            let child =
                if is_new { Self::showing(sketch, None, to) } else { Self::new(sketch, old, to) };
            if !has_parent && let Some(button) = self.widget.downcast_ref::<gtk::Button>() {
                button.set_child(Some(&child.widget));
            } else if !has_parent && let Some(grid) = self.widget.downcast_ref::<gtk::Grid>() {
                grid.attach(&child.widget, column, row, 1, 1);
            }
            self.children.push(child);
        }
        before.into_iter().rev().for_each(|old| self.put_away(old));
        if has_moved {
            self.put_in_order();
        }
    }

    /// GTK styles afresh all that is in a widget that moves, so none moves that need not.
    fn put_in_order(&self) {
        let mut wanted = None;
        for Self { widget, .. } in &self.children {
            let mut earlier = std::iter::successors(widget.prev_sibling(), WidgetExt::prev_sibling);
            if widget.parent().is_none() || earlier.find(WidgetExt::get_visible).as_ref() != wanted
            {
                widget.insert_after(&self.widget, wanted);
            }
            wanted = Some(widget);
        }
    }

    fn put_away(&mut self, old: Self) {
        // A grid would keep room for a hidden child. And the owner can tell that the focus needs
        // a new place only if it has left the window.
        if !self.widget.is::<gtk::Box>() || holds_focus(&old.widget) {
            return old.widget.unparent();
        }
        old.widget.set_visible(false);
        self.spares.push_front(old);
        if self.spares.len() > MOST_SPARES {
            self.spares.pop_back().inspect(|oldest| oldest.widget.unparent());
        }
    }
}
