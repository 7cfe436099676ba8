//! The typefaces, and measuring text in them.

use pangocairo::pango::{self, prelude::*};

pub type Colour = (f64, f64, f64);

pub const INK: Colour = (0.13, 0.11, 0.10);
pub const FAINT: Colour = (0.40, 0.37, 0.35);
pub const ACCENT: Colour = (0.62, 0.23, 0.04);
pub const RULE: Colour = (0.80, 0.76, 0.71);
pub const TINT: Colour = (0.984, 0.965, 0.94);

const SANS: &str = "Noto Sans, DejaVu Sans, Sans";
const SERIF: &str = "Noto Serif, DejaVu Serif, Serif";

#[derive(Clone, Copy, Debug)]
pub struct Style {
    family: &'static str,
    pub size: f64,
    bold: bool,
    pub colour: Colour,
}

impl Style {
    pub const NAME: Self = Self { family: SERIF, size: 24.0, bold: true, colour: INK };
    pub const HEADING: Self = Self { family: SERIF, size: 10.5, bold: true, colour: ACCENT };
    pub const PROSE: Self = Self { family: SERIF, size: 9.5, bold: false, colour: INK };
    pub const BODY: Self = Self { family: SANS, size: 8.5, bold: false, colour: INK };
    pub const STRONG: Self = Self { bold: true, ..Self::BODY };
    pub const SMALL: Self = Self { size: 7.0, colour: FAINT, ..Self::BODY };

    pub fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    /// From one line to the next.
    pub fn leading(self) -> f64 {
        self.size * 1.4
    }
}

pub struct Pen(pango::Context);

impl Pen {
    pub fn new() -> Self {
        let context = pangocairo::FontMap::default().create_context();
        pangocairo::functions::context_set_resolution(&context, 72.0);
        // Paper has no pixels to fit letters to.
        context.set_round_glyph_positions(false);
        if let Ok(mut options) = cairo::FontOptions::new() {
            options.set_hint_style(cairo::HintStyle::None);
            options.set_hint_metrics(cairo::HintMetrics::Off);
            pangocairo::functions::context_set_font_options(&context, Some(&options));
        }
        Self(context)
    }

    pub fn layout(&self, text: &str, style: Style) -> pango::Layout {
        let mut font = pango::FontDescription::new();
        font.set_family(style.family);
        font.set_size(pango::units_from_double(style.size));
        font.set_weight(if style.bold { pango::Weight::Bold } else { pango::Weight::Normal });
        let layout = pango::Layout::new(&self.0);
        layout.set_font_description(Some(&font));
        layout.set_text(text);
        layout
    }

    pub fn width(&self, text: &str, style: Style) -> f64 {
        pango::units_to_double(self.layout(text, style).size().0)
    }

    /// The lines that `text` breaks into. Each is set by itself, so that a page can end between any two.
    pub fn wrap(&self, text: &str, style: Style, width: f64) -> Vec<String> {
        let text = crate::text::lines(text).replace('\t', " ");
        let lines = text.lines().flat_map(|paragraph| {
            let layout = self.layout(paragraph, style);
            layout.set_width(pango::units_from_double(width.max(20.0)));
            layout.set_wrap(pango::WrapMode::WordChar);
            let words = |line: &pango::LayoutLine| {
                paragraph
                    .get(line.start_index() as usize..(line.start_index() + line.length()) as usize)
            };
            layout
                .lines_readonly()
                .iter()
                .map(|line| match words(line).unwrap_or_default().trim_end() {
                    // Set by itself, a line would take its direction from its own first word.
                    line if is_right_to_left(line) == is_right_to_left(paragraph) => {
                        line.to_owned()
                    }
                    line => format!(
                        "{}{line}",
                        if is_right_to_left(paragraph) { '\u{200F}' } else { '\u{200E}' }
                    ),
                })
                .collect::<Vec<_>>()
        });
        lines.collect()
    }
}

pub fn is_right_to_left(line: &str) -> bool {
    pango::find_base_dir(line) == pango::Direction::Rtl
}
