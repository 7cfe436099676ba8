//! A box whose children run on like words. A `FlowBox` would line them up in columns.

use relm4::gtk::prelude::*;
use relm4::gtk::subclass::prelude::*;
use relm4::gtk::{self, Orientation, glib};

const GAP: i32 = 3;

pub fn wrapping_box() -> gtk::Box {
    gtk::Box::builder().layout_manager(&wrapping_layout()).build()
}

pub fn wrapping_layout() -> gtk::LayoutManager {
    glib::Object::new::<WrapLayout>().upcast()
}

glib::wrapper! {
    pub struct WrapLayout(ObjectSubclass<Lines>) @extends gtk::LayoutManager;
}

#[derive(Default)]
pub struct Lines;

#[glib::object_subclass]
impl ObjectSubclass for Lines {
    const NAME: &'static str = "HearthsideWrapLayout";
    type Type = WrapLayout;
    type ParentType = gtk::LayoutManager;
}

impl ObjectImpl for Lines {}

impl LayoutManagerImpl for Lines {
    fn request_mode(&self, _: &gtk::Widget) -> gtk::SizeRequestMode {
        gtk::SizeRequestMode::HeightForWidth
    }

    fn measure(
        &self,
        parent: &gtk::Widget,
        along: Orientation,
        across: i32,
    ) -> (i32, i32, i32, i32) {
        /// A popover takes the natural width, which must not be that of one endless line.
        const WIDEST: i32 = 260;
        if along == Orientation::Horizontal {
            let widths = || children(parent).map(|child| child.measure(along, -1));
            let least = widths().map(|(least, ..)| least).max().unwrap_or(0);
            let line: i32 = widths().map(|(_, natural, ..)| natural + GAP).sum();
            // To fit a given height it may need the whole line. Newer toolkits warn if it asks for less.
            let widest = if across < 0 { WIDEST } else { line };
            return (least, (line - GAP).min(widest).max(least), -1, -1);
        }
        let places = places(parent, if across < 0 { i32::MAX / 2 } else { across });
        let height = places.last().map_or(0, |(_, place)| place.y() + place.height());
        (height, height, -1, -1)
    }

    fn allocate(&self, parent: &gtk::Widget, width: i32, _: i32, _: i32) {
        places(parent, width).iter().for_each(|(child, place)| child.size_allocate(place, -1));
    }
}

fn children(parent: &gtk::Widget) -> impl Iterator<Item = gtk::Widget> {
    super::children(parent).filter(WidgetExt::should_layout)
}

/// Every line is as tall as the tallest child.
fn places(parent: &gtk::Widget, width: i32) -> Vec<(gtk::Widget, gtk::Allocation)> {
    let heights = children(parent).map(|child| child.measure(Orientation::Vertical, -1).1);
    let height = heights.max().unwrap_or(0);
    let (mut x, mut y) = (0, 0);
    let place = |child: gtk::Widget| {
        let (least, natural, ..) = child.measure(Orientation::Horizontal, -1);
        let wide = natural.min(width).max(least);
        if x > 0 && x + wide > width {
            (x, y) = (0, y + height + GAP);
        }
        let place = gtk::Allocation::new(x, y, wide, height);
        x += wide + GAP;
        (child, place)
    };
    children(parent).map(place).collect()
}
