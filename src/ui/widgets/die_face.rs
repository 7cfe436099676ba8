//! One die, drawn in the outline that it has on a table.

use std::f64::consts::TAU;

use relm4::gtk::prelude::*;
use relm4::gtk::{self, cairo};

use crate::dice::Sides;
use crate::ui::compat::named_color;

#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    Plain,
    /// It shows its highest face.
    Best,
    /// It does not count.
    Struck,
}

const SIZE: i32 = 36;

/// A picture, which the caller names for screen readers or hides from them by `role`.
pub fn die_face(
    sides: Sides,
    words: String,
    finish: Finish,
    role: gtk::AccessibleRole,
) -> gtk::DrawingArea {
    let letters = words.chars().count() as i32;
    // Only the round outline can stretch, and a die with a shape of its own never needs to.
    let width = if corners(sides).is_empty() { SIZE.max(letters * 9 + 12) } else { SIZE };
    let area = gtk::DrawingArea::builder()
        .content_width(width)
        .content_height(SIZE)
        .halign(gtk::Align::Center)
        .valign(gtk::Align::Center)
        .css_classes(if letters > 2 { ["die-face", "long"].as_slice() } else { &["die-face"] })
        .accessible_role(role)
        .build();
    area.set_draw_func(move |area, cr, width, _| {
        draw(area, cr, sides, &words, finish, width.into()).unwrap_or(())
    });
    area
}

/// From the middle, in pixels.
fn corners(sides: Sides) -> Vec<(f64, f64)> {
    let regular = |count: u8, radius: f64, drop: f64| {
        let angles = (0..count).map(|corner| TAU * f64::from(corner) / f64::from(count));
        angles.map(|angle| (radius * angle.sin(), drop - radius * angle.cos())).collect()
    };
    match sides {
        Sides::Numbered(4) => vec![(0.0, -18.5), (19.0, 13.5), (-19.0, 13.5)],
        Sides::Numbered(6) | Sides::Fate => {
            vec![(-14.0, -14.0), (14.0, -14.0), (14.0, 14.0), (-14.0, 14.0)]
        }
        Sides::Numbered(8) => regular(4, 18.0, 0.0),
        Sides::Numbered(10) => {
            vec![(0.0, -17.5), (16.5, -2.0), (16.5, 7.0), (0.0, 16.5), (-16.5, 7.0), (-16.5, -2.0)]
        }
        Sides::Numbered(12) => regular(5, 17.5, 0.5),
        Sides::Numbered(20) => regular(6, 17.5, 0.0),
        Sides::Numbered(_) => Vec::new(),
    }
}

fn outline(cr: &cairo::Context, sides: Sides, width: f64) {
    const ROUNDING: f64 = 4.0;
    let corners = corners(sides);
    if corners.is_empty() {
        let reach = (width - f64::from(SIZE)) / 2.0;
        cr.arc(reach, 0.0, 16.0, -TAU / 4.0, TAU / 4.0);
        cr.arc(-reach, 0.0, 16.0, TAU / 4.0, -TAU / 4.0);
    }
    for (index, &(x, y)) in corners.iter().enumerate() {
        let towards = |step: usize| {
            let (other_x, other_y) = corners[(index + step) % corners.len()];
            let share = ROUNDING / (other_x - x).hypot(other_y - y);
            (x + (other_x - x) * share, y + (other_y - y) * share)
        };
        let (from, to) = (towards(corners.len() - 1), towards(1));
        cr.line_to(from.0, from.1);
        cr.curve_to(x, y, x, y, to.0, to.1);
    }
    cr.close_path();
}

fn draw(
    area: &gtk::DrawingArea,
    cr: &cairo::Context,
    sides: Sides,
    words: &str,
    finish: Finish,
    width: f64,
) -> Result<(), cairo::Error> {
    let color = |name: &str, alpha: f32| named_color(area, name).with_alpha(alpha);
    let ink = |alpha| color("view_fg_color", alpha);
    let (body, edge, lettering) = match finish {
        Finish::Plain => (color("accent_bg_color", 0.13), color("accent_color", 0.75), ink(0.9)),
        Finish::Best => (
            color("accent_bg_color", 1.0),
            color("accent_color", 1.0),
            color("accent_fg_color", 1.0),
        ),
        Finish::Struck => (ink(0.03), ink(0.22), ink(0.58)),
    };
    cr.translate(width / 2.0, f64::from(SIZE) / 2.0);
    outline(cr, sides, width);
    cr.set_source_color(&body);
    cr.fill_preserve()?;
    cr.set_source_color(&edge);
    cr.set_line_width(1.5);
    cr.stroke()?;

    let layout = area.create_pango_layout(Some(words));
    let (wide, high) = layout.pixel_size();
    // A triangle has its room low down.
    let drop = if sides == Sides::Numbered(4) { 3.0 } else { 0.0 };
    cr.move_to(-f64::from(wide) / 2.0, drop - f64::from(high) / 2.0);
    cr.set_source_color(&lettering);
    pangocairo::functions::show_layout(cr, &layout);
    if finish == Finish::Struck {
        let reach = width / 2.0 - 4.0;
        cr.move_to(-reach, 10.0);
        cr.line_to(reach, -10.0);
        cr.set_line_cap(cairo::LineCap::Round);
        cr.set_source_color(&color("error_color", 0.75));
        cr.stroke()?;
    }
    Ok(())
}
