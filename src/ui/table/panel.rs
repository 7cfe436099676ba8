//! A part of the page that is sketched afresh from a value, and keeps the focus where it was.

use std::fmt::Debug;
use std::marker::PhantomData;

use relm4::gtk::{self, prelude::*};
use relm4::{Component, ComponentParts, ComponentSender, Sender};

use super::messages::Input;
use crate::ui::widgets::{
    Rendered, Sketch, click_without_delay, column, focus_within, holds_focus, refocus,
};

pub type Piece = Sketch<Input>;

pub trait Sketched: Debug + 'static {
    fn sketch(&self) -> Piece;
}

/// A box that shows one sketch after another.
pub struct Canvas<M> {
    pub widget: gtk::Box,
    rendered: Option<Rendered<M>>,
}

impl<M: Clone + 'static> Canvas<M> {
    pub fn new(widget: gtk::Box) -> Self {
        click_without_delay(&widget);
        Self { widget, rendered: None }
    }

    pub fn show(&mut self, sketch: Sketch<M>, to: &Sender<M>) {
        let (old, focus) = (self.rendered.take(), focus_within(&self.widget));
        let place = old.as_ref().zip(focus.as_ref()).and_then(|(old, focus)| old.place_of(focus));
        let new = Rendered::new(sketch, old, to);
        if new.widget.parent().is_none() {
            self.widget.first_child().inspect(|old| self.widget.remove(old));
            self.widget.append(&new.widget);
        }
        place.and_then(|place| new.find(&place)).filter(|same| !holds_focus(same)).inspect(refocus);
        // The keys of the page work only while the focus is on it.
        if focus.is_some()
            && !holds_focus(&self.widget)
            && !self.widget.child_focus(gtk::DirectionType::TabForward)
        {
            self.widget.parent().map(|around| around.child_focus(gtk::DirectionType::TabForward));
        }
        self.rendered = Some(new);
    }

    pub fn find(&self, place: &str) -> Option<gtk::Widget> {
        self.rendered.as_ref()?.find(place)
    }
}

pub struct Panel<V> {
    canvas: Canvas<Input>,
    shows: PhantomData<V>,
}

#[derive(Debug)]
pub enum PanelInput<V> {
    Show(V),
    /// Gives the focus to the piece with that place.
    Focus(String),
}

impl<V: Sketched> Component for Panel<V> {
    type Init = ();
    type Input = PanelInput<V>;
    type Output = Input;
    type CommandOutput = ();
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        column(0, &[])
    }

    fn init((): (), root: gtk::Box, _: ComponentSender<Self>) -> ComponentParts<Self> {
        ComponentParts {
            model: Self { canvas: Canvas::new(root), shows: PhantomData },
            widgets: (),
        }
    }

    fn update(&mut self, message: PanelInput<V>, sender: ComponentSender<Self>, root: &gtk::Box) {
        match message {
            PanelInput::Show(value) => self.canvas.show(value.sketch(), sender.output_sender()),
            PanelInput::Focus(place) => match self.canvas.find(&place) {
                // One that is new has no position to scroll to until it has been drawn.
                Some(piece) if piece.width() == 0 => refocus(&piece),
                Some(piece) => _ = piece.grab_focus(),
                None => _ = root.child_focus(gtk::DirectionType::TabForward),
            },
        }
    }
}
