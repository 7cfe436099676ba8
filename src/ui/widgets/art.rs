//! The vector art in `resources/art`, drawn sharp at any size.

use std::cell::RefCell;

use relm4::gtk::{self, graphene, prelude::*};

/// The icon name of a piece of art.
pub fn icon(name: &str) -> String {
    format!("hearthside-{name}")
}

/// A piece of art at a fixed size, which screen readers pass over.
pub fn image(name: &str, size: i32) -> gtk::Image {
    super::decoration(&icon(name), size)
}

/// Art for a widget that draws itself. It is rendered again only when it changes size by a step.
#[derive(Debug, Default)]
pub struct Scalable(RefCell<Option<(i32, gtk::IconPaintable)>>);

impl Scalable {
    pub fn draw(
        &self,
        name: &str,
        widget: &impl IsA<gtk::Widget>,
        snapshot: &gtk::Snapshot,
        corner: (f32, f32),
        side: f32,
    ) {
        let pixels = (side as i32 / 16 + 1) * 16 * widget.scale_factor();
        let mut rendered = self.0.borrow_mut();
        rendered.take_if(|(size, _)| *size != pixels);
        let (_, paintable) = rendered.get_or_insert_with(|| {
            let theme = gtk::IconTheme::for_display(&widget.display());
            (
                pixels,
                theme.lookup_icon(
                    &icon(name),
                    &[],
                    pixels,
                    1,
                    gtk::TextDirection::Ltr,
                    gtk::IconLookupFlags::empty(),
                ),
            )
        });
        snapshot.save();
        snapshot.translate(&graphene::Point::new(corner.0, corner.1));
        paintable.snapshot(snapshot, side.into(), side.into());
        snapshot.restore();
    }
}
