//! The forecast's small charts. The words beside them say the same to a screen reader.

use relm4::gtk::{self, cairo, prelude::*};

use crate::ui::compat::named_color;
use crate::ui::widgets::Sketch;
use crate::ui::widgets::pieces::Message;

fn canvas<M: Message>(height: i32) -> Sketch<M> {
    Sketch::of(height, |height| {
        let area = gtk::DrawingArea::builder().accessible_role(gtk::AccessibleRole::Presentation);
        area.content_height(*height)
            .content_width(60)
            .hexpand(true)
            .valign(gtk::Align::Center)
            .build()
    })
}

fn paint(area: &gtk::DrawingArea, pen: &cairo::Context, color: &str, alpha: f64) {
    let color = named_color(area, color);
    pen.set_source_rgba(
        color.red().into(),
        color.green().into(),
        color.blue().into(),
        alpha * f64::from(color.alpha()),
    );
    // A surface that has failed shows nothing, and there is nobody to tell.
    let _ = pen.fill();
}

/// Shares from 0 to 1, each in a named colour and over the one before, with whiskers for the
/// first one's margin of error.
pub fn share_bar<M: Message>(
    shares: &[(f64, &'static str)],
    margin: f64,
    height: i32,
) -> Sketch<M> {
    let shares: Vec<_> = shares.iter().map(|(share, color)| (share.to_bits(), *color)).collect();
    canvas(height).with((shares, margin.to_bits()), |area: &gtk::DrawingArea, (shares, margin)| {
        let (shares, margin) = (shares.clone(), f64::from_bits(*margin));
        area.set_draw_func(move |area, pen, width, height| {
            let (width, height) = (f64::from(width), f64::from(height));
            let bar = |share: f64, color, alpha| {
                pen.rectangle(0.0, 2.0, width * share, height - 4.0);
                paint(area, pen, color, alpha);
            };
            bar(1.0, "window_fg_color", 0.12);
            shares.iter().for_each(|(share, color)| bar(f64::from_bits(*share), color, 1.0));
            let share = shares.first().map_or(0.0, |(share, _)| f64::from_bits(*share));
            let [left, right] = [share - margin, share + margin]
                .map(|end| ((width - 1.0) * end.clamp(0.0, 1.0)).round());
            pen.rectangle(left, 0.0, 1.0, height);
            pen.rectangle(right, 0.0, 1.0, height);
            pen.rectangle(left, (height / 2.0).floor(), right - left, 1.0);
            paint(area, pen, "window_fg_color", 0.9);
        })
    })
}

/// A column for each count, from the first.
pub fn columns<M: Message>(counts: &[u32]) -> Sketch<M> {
    canvas(26).with(counts.to_vec(), |area: &gtk::DrawingArea, counts| {
        let counts = counts.clone();
        area.set_draw_func(move |area, pen, width, height| {
            let (most, height) =
                (f64::from(counts.iter().copied().max().unwrap_or(0).max(1)), f64::from(height));
            let step = (f64::from(width) / counts.len().max(1) as f64).min(14.0);
            for (at, count) in counts.iter().enumerate() {
                let tall = (height * f64::from(*count) / most).max(1.0);
                pen.rectangle(at as f64 * step, height - tall, step * 0.8, tall);
            }
            paint(area, pen, "accent_color", 0.75);
        })
    })
}
