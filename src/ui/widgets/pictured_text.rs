//! A text view with a picture beside each line. The pictures are not in the text, where newer
//! toolkits would miscount them, and keep its end from a screen reader.

use std::cell::RefCell;
use std::collections::HashMap;

use relm4::gtk::subclass::prelude::*;
use relm4::gtk::{self, glib, prelude::*};

use super::art::Scalable;

const SIDE: i32 = 18;
const INSET: i32 = 10;

#[derive(Default)]
pub struct Pictures {
    by_line: RefCell<Vec<&'static str>>,
    art: RefCell<HashMap<&'static str, Scalable>>,
}

#[glib::object_subclass]
impl ObjectSubclass for Pictures {
    const NAME: &str = "HearthsidePicturedText";
    type Type = PicturedText;
    type ParentType = gtk::TextView;
}

impl ObjectImpl for Pictures {}
impl WidgetImpl for Pictures {}

impl TextViewImpl for Pictures {
    fn snapshot_layer(&self, layer: gtk::TextViewLayer, snapshot: gtk::Snapshot) {
        if layer != gtk::TextViewLayer::AboveText {
            return;
        }
        let (view, mut art) = (self.obj(), self.art.borrow_mut());
        let seen = view.visible_rect();
        let [first, last] =
            [seen.y(), seen.y() + seen.height()].map(|y| view.line_at_y(y).0.line());
        for (line, name) in (0..=last).zip(self.by_line.borrow().iter()).skip(first as usize) {
            if let Some(start) = view.buffer().iter_at_line(line).map(|at| view.iter_location(&at))
            {
                let corner = (INSET as f32, (start.y() + (start.height() - SIDE) / 2) as f32);
                art.entry(name).or_default().draw(name, &*view, &snapshot, corner, SIDE as f32);
            }
        }
    }
}

glib::wrapper! {
    pub struct PicturedText(ObjectSubclass<Pictures>)
        @extends gtk::TextView, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Scrollable;
}

impl PicturedText {
    pub fn new() -> Self {
        glib::Object::builder().property("left-margin", INSET + SIDE + 8).build()
    }

    /// The name of each line's piece of art.
    pub fn set_pictures(&self, by_line: Vec<&'static str>) {
        self.imp().by_line.replace(by_line);
        self.queue_draw();
    }
}
