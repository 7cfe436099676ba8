//! The distribution as bars, with the mean marked and the totals that reach the target lit.

use std::sync::Arc;

use relm4::gtk::prelude::*;
use relm4::gtk::{self, cairo};
use tr::tr;

use crate::dice::{Bar, Odds};
use crate::ui::compat::named_color;
use crate::ui::widgets::Named;
use crate::wording::dice as words;

const MOST_BARS: usize = 101;
/// Few totals make a narrower chart, not fat bars.
const WIDEST_BAR: f64 = 44.0;

#[derive(Debug)]
pub struct Chart {
    pub odds: Odds,
    /// Never empty.
    bars: Vec<Bar>,
    mean: f64,
}

impl Chart {
    pub fn new(odds: Odds) -> Self {
        Self { bars: odds.bars(MOST_BARS), mean: odds.mean(), odds }
    }

    pub fn show(self: Arc<Self>, area: &gtk::DrawingArea, target: Option<i64>) {
        let peak = self.peak();
        area.set_spoken(&tr!(
            "Chart of the odds, {range}. The tallest bar is {totals}, at {chance}.",
            range = words::range(&self.odds),
            totals = words::totals(&peak),
            chance = words::percent(peak.chance)
        ));
        area.set_draw_func(move |area, cr, width, height| {
            self.draw(area, cr, target, width.into(), height.into()).unwrap_or(())
        });
    }

    pub fn bar_at(&self, x: f64, width: f64) -> Option<Bar> {
        let (left, pitch) = self.spacing(width);
        self.bars.get(((x - left) / pitch) as usize).filter(|_| x >= left).copied()
    }

    fn peak(&self) -> Bar {
        let taller = |peak: Bar, bar: &Bar| if bar.chance > peak.chance { *bar } else { peak };
        self.bars.iter().fold(self.bars[0], taller)
    }

    /// Where the first bar starts, and how far it is to the next.
    fn spacing(&self, width: f64) -> (f64, f64) {
        let count = self.bars.len() as f64;
        let pitch = (width / count).min(WIDEST_BAR);
        ((width - pitch * count) / 2.0, pitch)
    }

    fn draw(
        &self,
        area: &gtk::DrawingArea,
        cr: &cairo::Context,
        target: Option<i64>,
        width: f64,
        height: f64,
    ) -> Result<(), cairo::Error> {
        let ink = named_color(area, "view_fg_color");
        let (top, bottom) = (20.0, height - 20.0);
        let (left, pitch) = self.spacing(width);
        let (first, last) = (self.bars[0], self.bars[self.bars.len() - 1]);
        let scale = pitch / (first.highest.abs_diff(first.lowest) as f64 + 1.0);
        let x = |total: f64| left + (total - first.lowest as f64 + 0.5) * scale;
        let wide = |words: &str| f64::from(area.create_pango_layout(Some(words)).pixel_size().0);
        let write = |words: &str, middle: f64, y: f64| {
            cr.set_source_color(&ink.with_alpha(0.7));
            cr.move_to((middle - wide(words) / 2.0).min(width - wide(words)).max(0.0), y);
            pangocairo::functions::show_layout(cr, &area.create_pango_layout(Some(words)));
            cr.new_path();
        };

        let lit = cairo::LinearGradient::new(0.0, bottom, 0.0, top);
        for (at, name) in [(0.0, "accent_bg_color"), (1.0, "ember_color")] {
            let color = named_color(area, name);
            lit.add_color_stop_rgb(
                at,
                color.red().into(),
                color.green().into(),
                color.blue().into(),
            );
        }
        // One bar may hold totals on both sides of the target, so the light is clipped to it.
        let reach = target.map_or(0.0, |target| x(target as f64 - 0.5).round().clamp(0.0, width));
        for (from, to) in [(0.0, reach), (reach, width)] {
            cr.rectangle(from, 0.0, to - from, bottom);
            cr.clip();
            cr.set_source_color(&ink.with_alpha(0.18));
            if to > reach {
                cr.set_source(&lit)?;
            }
            self.trace(cr, width, top, bottom);
            cr.fill()?;
            cr.reset_clip();
        }
        cr.set_source_color(&ink.with_alpha(0.2));
        cr.rectangle(0.0, bottom, width, 1.0);
        cr.fill()?;

        let room = wide(&first.lowest.to_string()).max(wide(&last.highest.to_string())) + 16.0;
        let step = round_step(room / scale);
        let start = i128::from(first.lowest) + (-i128::from(first.lowest)).rem_euclid(step);
        let ticks = (0..).map(|tick| start + tick * step);
        for total in ticks.take_while(|total| *total <= last.highest.into()) {
            write(&total.to_string().replace('-', "−"), x(total as f64), bottom + 4.0);
        }

        let mean = x(self.mean).clamp(0.0, width - 1.0).floor() + 0.5;
        write(&tr!("mean"), mean, 0.0);
        cr.set_line_width(1.0);
        cr.set_dash(&[3.0, 3.0], 0.0);
        cr.move_to(mean, top - 4.0);
        cr.line_to(mean, bottom);
        cr.stroke()
    }

    /// Adds the bars to the path. One that can happen is never too low to see.
    fn trace(&self, cr: &cairo::Context, width: f64, top: f64, bottom: f64) {
        use std::f64::consts::PI;
        let ((left, pitch), peak) = (self.spacing(width), self.peak().chance);
        let gap = if pitch < 5.0 { 0.0 } else { (pitch / 8.0).round().min(3.0) };
        for (index, bar) in self.bars.iter().enumerate().filter(|(_, bar)| bar.chance > 0.0) {
            let edge = |index: usize| (left + pitch * index as f64 + gap / 2.0).round();
            let (from, to) = (edge(index), edge(index + 1) - gap);
            let tall = ((bottom - top) * bar.chance / peak).max(1.0);
            let radius = (gap * 1.5).min(tall);
            cr.move_to(from, bottom);
            cr.arc(from + radius, bottom - tall + radius, radius, PI, 1.5 * PI);
            cr.arc(to - radius, bottom - tall + radius, radius, 1.5 * PI, 2.0 * PI);
            cr.line_to(to, bottom);
            cr.close_path();
        }
    }
}

/// The first of 1, 2, 5, 10, 20 and so on that is at least `least`.
fn round_step(least: f64) -> i128 {
    let mut steps = (0..30).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
    steps.find(|step| *step as f64 >= least).unwrap_or(1)
}
