//! A character's attributes as a shape.

use std::f64::consts::TAU;

use relm4::gtk::prelude::*;
use relm4::gtk::{self, cairo};

use super::pieces::Piece;
use crate::ui::compat::named_color;

const LABEL_ROOM: f64 = 26.0;

/// `spokes` are each a short name and a fraction of the way out. The bars beside the chart say
/// the same to a screen reader.
pub fn radar(spokes: Vec<(String, f64)>) -> Piece {
    let area = Piece::of((), |()| {
        gtk::DrawingArea::builder()
            .content_width(200)
            .content_height(184)
            .css_classes(["caption-heading"])
            .accessible_role(gtk::AccessibleRole::Presentation)
            .build()
    });
    let shown: Vec<_> = spokes.iter().map(|(name, part)| (name.clone(), part.to_bits())).collect();
    area.with(shown, move |area: &gtk::DrawingArea, _| {
        let spokes = spokes.clone();
        // Drawing fails only when cairo is out of memory, and then there is nothing to be done.
        area.set_draw_func(move |area, cr, width, height| {
            draw(area, cr, &spokes, width.into(), height.into()).unwrap_or(())
        });
    })
}

fn draw(
    area: &gtk::DrawingArea,
    cr: &cairo::Context,
    spokes: &[(String, f64)],
    width: f64,
    height: f64,
) -> Result<(), cairo::Error> {
    let (ink, accent) = (named_color(area, "card_fg_color"), named_color(area, "accent_color"));
    let radius = (width.min(height + 16.0) / 2.0 - LABEL_ROOM).max(1.0);
    let point = |spoke: usize, reach: f64| {
        let (sine, cosine) = (TAU * spoke as f64 / spokes.len() as f64).sin_cos();
        (width / 2.0 + sine * reach, height / 2.0 + 6.0 - cosine * reach)
    };
    let outline = |fraction: &dyn Fn(usize) -> f64| {
        for spoke in 0..spokes.len() {
            let (x, y) = point(spoke, radius * fraction(spoke));
            cr.line_to(x, y);
        }
        cr.close_path();
    };
    cr.set_line_join(cairo::LineJoin::Round);
    cr.set_line_width(1.0);
    cr.set_source_color(&ink.with_alpha(0.14));
    for ring in [0.25, 0.5, 0.75, 1.0] {
        outline(&|_| ring);
        cr.stroke()?;
    }
    outline(&|spoke| spokes[spoke].1);
    cr.set_source_color(&accent.with_alpha(0.25));
    cr.fill_preserve()?;
    cr.set_source_color(&accent);
    cr.set_line_width(2.0);
    cr.stroke()?;

    cr.set_source_color(&ink.with_alpha(0.65));
    for (spoke, (name, _)) in spokes.iter().enumerate() {
        let layout = area.create_pango_layout(Some(name));
        let ((x, y), (text_width, text_height)) =
            (point(spoke, radius + LABEL_ROOM / 2.0 + 1.0), layout.pixel_size());
        cr.move_to(x - f64::from(text_width) / 2.0, y - f64::from(text_height) / 2.0);
        pangocairo::functions::show_layout(cr, &layout);
    }
    Ok(())
}
