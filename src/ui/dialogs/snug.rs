//! Keeps a dialog exactly as tall as its contents.
//!
//! A scrolled window asks its child for a height without saying how wide the child will be. A
//! wrapping label then answers for more lines than it needs, and the rest shows as blank space.

use relm4::adw::{self, prelude::*};
use relm4::gtk::subclass::prelude::*;
use relm4::gtk::{self, Orientation, glib};

/// Wraps `body` in a widget that always asks for the height that it needs at its present width.
pub fn snug(body: &impl IsA<gtk::Widget>) -> adw::Bin {
    let holder = adw::Bin::builder().child(body).build();
    holder.set_layout_manager(Some(glib::Object::new::<SnugLayout>()));
    holder
}

glib::wrapper! {
    pub struct SnugLayout(ObjectSubclass<Layout>) @extends gtk::LayoutManager;
}

#[derive(Default)]
pub struct Layout;

#[glib::object_subclass]
impl ObjectSubclass for Layout {
    const NAME: &'static str = "HearthsideSnugLayout";
    type Type = SnugLayout;
    type ParentType = gtk::LayoutManager;
}

impl ObjectImpl for Layout {}

impl LayoutManagerImpl for Layout {
    fn request_mode(&self, _: &gtk::Widget) -> gtk::SizeRequestMode {
        gtk::SizeRequestMode::HeightForWidth
    }

    fn measure(
        &self,
        holder: &gtk::Widget,
        orientation: Orientation,
        width: i32,
    ) -> (i32, i32, i32, i32) {
        let Some(body) = holder.first_child() else { return (0, 0, -1, -1) };
        let (narrowest, widest, ..) = body.measure(Orientation::Horizontal, -1);
        if orientation == Orientation::Horizontal {
            return (narrowest, widest, -1, -1);
        }
        let width = if width < 0 { expected_width(holder) } else { width };
        let (least, natural, ..) = body.measure(orientation, width.max(narrowest));
        (least, natural, -1, -1)
    }

    fn allocate(&self, holder: &gtk::Widget, width: i32, height: i32, baseline: i32) {
        holder.first_child().inspect(|body| body.allocate(width, height, baseline, None));
    }
}

/// A dialog's width seldom changes, and until it is first shown, it is that of its window.
fn expected_width(holder: &gtk::Widget) -> i32 {
    match holder.width() {
        0 => holder.root().and_downcast::<gtk::Window>().map_or(0, |window| window.default_width()),
        width => width,
    }
}
