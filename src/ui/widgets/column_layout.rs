//! A layout that keeps its one child to a readable width, in the middle.
//!
//! libadwaita's clamp does the same, but gives its child a style class in the middle of the layout.
//! That has GTK style and measure all that is in the child a second time.

use std::cell::Cell;

use relm4::gtk::prelude::*;
use relm4::gtk::subclass::prelude::*;
use relm4::gtk::{self, Orientation, glib};

glib::wrapper! {
    pub struct ColumnLayout(ObjectSubclass<Widths>) @extends gtk::LayoutManager;
}

impl ColumnLayout {
    /// Beyond a `comfortable` width the child grows ever more slowly, up to the `widest`.
    pub fn new(comfortable: i32, widest: i32) -> Self {
        let layout: Self = glib::Object::new();
        layout.set_widths(comfortable, widest);
        layout
    }

    pub fn set_widths(&self, comfortable: i32, widest: i32) {
        if self.imp().0.replace((comfortable, widest)) != (comfortable, widest) {
            self.layout_changed();
        }
    }
}

#[derive(Default)]
pub struct Widths(Cell<(i32, i32)>);

#[glib::object_subclass]
impl ObjectSubclass for Widths {
    const NAME: &'static str = "HearthsideColumnLayout";
    type Type = ColumnLayout;
    type ParentType = gtk::LayoutManager;
}

impl ObjectImpl for Widths {}

impl LayoutManagerImpl for Widths {
    fn request_mode(&self, _: &gtk::Widget) -> gtk::SizeRequestMode {
        gtk::SizeRequestMode::HeightForWidth
    }

    fn measure(
        &self,
        parent: &gtk::Widget,
        along: Orientation,
        across: i32,
    ) -> (i32, i32, i32, i32) {
        let Some(child) = child_of(parent) else { return (0, 0, -1, -1) };
        let (least, natural, ..) = match along {
            Orientation::Vertical if across >= 0 => child.measure(along, self.fit(&child, across)),
            _ => child.measure(along, across),
        };
        let most = if along == Orientation::Horizontal { self.0.get().1 } else { natural };
        (least, natural.min(most).max(least), -1, -1)
    }

    fn allocate(&self, parent: &gtk::Widget, room: i32, height: i32, _: i32) {
        if let Some(child) = child_of(parent) {
            let width = self.fit(&child, room);
            child.size_allocate(&gtk::Allocation::new((room - width) / 2, 0, width, height), -1);
        }
    }
}

impl Widths {
    fn fit(&self, child: &gtk::Widget, room: i32) -> i32 {
        let (comfortable, widest) = self.0.get();
        width_within(room, comfortable, widest).max(child.measure(Orientation::Horizontal, -1).0)
    }
}

fn child_of(parent: &gtk::Widget) -> Option<gtk::Widget> {
    super::children(parent).find(WidgetExt::should_layout)
}

/// The growth eases off along a cubic, which starts as steep as the room's own growth.
fn width_within(room: i32, comfortable: i32, widest: i32) -> i32 {
    if room <= comfortable {
        return room;
    }
    let span = f64::from(widest - comfortable);
    let left = (1.0 - f64::from(room - comfortable) / (3.0 * span)).max(0.0);
    widest - (span * left.powi(3)).ceil() as i32
}

#[cfg(test)]
mod tests {
    use super::width_within;

    #[test]
    fn a_column_fills_a_small_room_and_then_grows_to_its_widest_and_no_further() {
        let widths: Vec<_> = (0..2_000).map(|room| width_within(room, 600, 760)).collect();
        assert!(widths.is_sorted() && (0..).zip(&widths).all(|(room, width)| *width <= room));
        assert_eq!([widths[360], widths[600], widths[1_080], widths[1_999]], [360, 600, 760, 760]);
        assert_eq!([336, 337].map(|room| width_within(room, 336, 336)), [336, 336]);
    }
}
