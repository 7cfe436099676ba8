//! What is on a page, and drawing it.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use pangocairo::pango;

use super::pen::{ACCENT, Colour, FAINT, Pen, RULE, Style, TINT};

/// A square portrait, as red, green, blue and alpha bytes.
#[derive(Clone, Debug)]
pub struct Picture {
    pub side: u32,
    pub pixels: Arc<[u8]>,
}

#[derive(Clone, Debug)]
pub enum Mark {
    /// One line, cut short at `width`. `align` is 0 for the left and 1 for the right.
    Text {
        text: String,
        style: Style,
        width: f64,
        align: f64,
    },
    Rule {
        width: f64,
        colour: Colour,
    },
    Frame {
        width: f64,
        height: f64,
    },
    /// Empty, filled, or from 2 up, filled and ringed.
    Dot(usize),
    /// A box to tick, crossed if it is used.
    Tick(bool),
    Portrait {
        picture: Option<Picture>,
        initials: String,
        side: f64,
    },
}

/// Marks, each with the place of its top left corner.
#[derive(Clone, Debug, Default)]
pub struct Page(pub(super) Vec<(f64, f64, Mark)>);

impl Page {
    pub(super) fn put(&mut self, x: f64, y: f64, mark: Mark) {
        self.0.push((x, y, mark));
    }

    pub(super) fn text(
        &mut self,
        (x, y): (f64, f64),
        width: f64,
        align: f64,
        style: Style,
        text: &str,
    ) {
        self.put(
            x,
            y,
            Mark::Text {
                text: crate::text::line(crate::text::head(text, 1_000)).into(),
                style,
                width,
                align,
            },
        );
    }

    pub(super) fn place(&mut self, left: f64, top: f64, marks: Self) {
        self.0.extend(marks.0.into_iter().map(|(x, y, mark)| (left + x, top + y, mark)));
    }

    pub fn draw(&self, cr: &cairo::Context) -> Result<(), cairo::Error> {
        let pen = Pen::new();
        for (x, y, mark) in &self.0 {
            cr.save()?;
            cr.translate(*x, *y);
            cr.set_line_width(0.6);
            cr.new_path();
            mark.draw(cr, &pen)?;
            cr.restore()?;
        }
        Ok(())
    }
}

fn ink(cr: &cairo::Context, (red, green, blue): Colour) {
    cr.set_source_rgb(red, green, blue);
}

impl Mark {
    fn draw(&self, cr: &cairo::Context, pen: &Pen) -> Result<(), cairo::Error> {
        match self {
            Self::Text { text, style, width, align } => {
                let layout = pen.layout(text, *style);
                if pango::units_to_double(layout.size().0) > width + 1.0 {
                    layout.set_width(pango::units_from_double(*width));
                    layout.set_ellipsize(pango::EllipsizeMode::End);
                }
                let extent = layout.extents().1;
                let spare = width - pango::units_to_double(extent.width());
                // Fonts of other scripts are taller, so it is the baselines that are lined up.
                cr.move_to(
                    spare * align - pango::units_to_double(extent.x()),
                    style.size * 1.05 - pango::units_to_double(layout.baseline()),
                );
                ink(cr, style.colour);
                pangocairo::functions::show_layout(cr, &layout);
                Ok(())
            }
            Self::Rule { width, colour } => {
                ink(cr, *colour);
                cr.rectangle(0.0, 0.0, *width, 0.6);
                cr.fill()
            }
            Self::Frame { width, height } => {
                const ROUND: f64 = 6.0;
                let corners = [
                    (width - ROUND, height - ROUND),
                    (ROUND, height - ROUND),
                    (ROUND, ROUND),
                    (width - ROUND, ROUND),
                ];
                for (turn, (x, y)) in (0..).zip(corners) {
                    cr.arc(
                        x,
                        y,
                        ROUND,
                        f64::from(turn) * FRAC_PI_2,
                        f64::from(turn + 1) * FRAC_PI_2,
                    );
                }
                cr.close_path();
                ink(cr, TINT);
                cr.fill_preserve()?;
                ink(cr, RULE);
                cr.stroke()
            }
            Self::Dot(rank) => {
                ink(cr, if *rank == 0 { FAINT } else { ACCENT });
                cr.arc(3.5, 6.0, 2.3, 0.0, TAU);
                if *rank > 0 {
                    cr.fill_preserve()?;
                }
                if *rank > 1 {
                    cr.new_sub_path();
                    cr.arc(3.5, 6.0, 3.9, 0.0, TAU);
                }
                cr.stroke()
            }
            Self::Tick(is_used) => {
                ink(cr, FAINT);
                cr.rectangle(0.0, 3.0, 6.0, 6.0);
                for (from, to) in [(3.0, 9.0), (9.0, 3.0)].into_iter().filter(|_| *is_used) {
                    cr.move_to(0.0, from);
                    cr.line_to(6.0, to);
                }
                cr.stroke()
            }
            Self::Portrait { picture, initials, side } => {
                cr.arc(side / 2.0, side / 2.0, side / 2.0, 0.0, TAU);
                ink(cr, TINT);
                cr.fill_preserve()?;
                ink(cr, ACCENT);
                cr.stroke_preserve()?;
                cr.clip();
                let Some(picture) = picture else {
                    let style = Style::HEADING.sized(side * 0.36);
                    cr.translate(0.0, side * 0.25);
                    return Self::Text { text: initials.clone(), style, width: *side, align: 0.5 }
                        .draw(cr, pen);
                };
                cr.scale(side / f64::from(picture.side), side / f64::from(picture.side));
                cr.set_source_surface(picture.surface()?, 0.0, 0.0)?;
                cr.paint()
            }
        }
    }
}

impl Picture {
    /// On white, since a printer has no use for transparency.
    fn surface(&self) -> Result<cairo::ImageSurface, cairo::Error> {
        let flat = |[red, green, blue, alpha]: &[u8; 4]| {
            let on_white = |part: &u8| 255 - (255 - u32::from(*part)) * u32::from(*alpha) / 255;
            (on_white(red) << 16 | on_white(green) << 8 | on_white(blue)).to_ne_bytes()
        };
        let (data, side): (Vec<u8>, _) =
            (self.pixels.as_chunks().0.iter().flat_map(flat).collect(), self.side as i32);
        cairo::ImageSurface::create_for_data(data, cairo::Format::Rgb24, side, side, side * 4)
    }
}
