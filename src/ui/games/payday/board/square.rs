//! One square of the board, which scales its art and words to the room it is given.

use std::cell::OnceCell;

use relm4::gtk::subclass::prelude::*;
use relm4::gtk::{self, glib, graphene, pango, prelude::*};

use crate::games::payday::{Board, Square};
use crate::ui::compat::named_color;
use crate::ui::games::payday::pictures::{art_name, tint};
use crate::ui::widgets::art::Scalable;
use crate::wording::games::payday as words;

/// The size of the desktop's text in pixels, which the words on a square follow.
pub fn text_size(widget: &impl IsA<gtk::Widget>) -> f32 {
    widget.create_pango_layout(Some("x")).pixel_size().1 as f32 * 0.76
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct SquareWidget {
        /// The square's number, name, price and art.
        pub words: OnceCell<[String; 4]>,
        art: Scalable,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for SquareWidget {
        const NAME: &str = "HearthsideSquare";
        type Type = super::SquareWidget;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_accessible_role(gtk::AccessibleRole::Img);
        }
    }

    impl ObjectImpl for SquareWidget {}

    impl WidgetImpl for SquareWidget {
        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            let (widget, Some([number, name, price, art])) = (self.obj(), self.words.get()) else {
                return;
            };
            let (width, height) = (widget.width() as f32, widget.height() as f32);
            let (text, ink) = (text_size(&*widget), named_color(&*widget, "card_fg_color"));
            let size = (width.min(height) * 0.15)
                .clamp(text * if width < 75.0 { 0.74 } else { 0.92 }, text * 1.6);
            let layout = |words: &str, size: f32, weight| {
                let layout = widget.create_pango_layout(Some(words));
                let mut font = pango::FontDescription::new();
                font.set_absolute_size(f64::from(size) * f64::from(pango::SCALE));
                font.set_weight(weight);
                layout.set_font_description(Some(&font));
                layout.set_width((width as i32 - 2) * pango::SCALE);
                layout.set_height(-2);
                layout.set_ellipsize(pango::EllipsizeMode::End);
                layout.set_line_spacing(0.85);
                layout.set_alignment(pango::Alignment::Center);
                layout
            };
            let draw = |layout: &pango::Layout, x, y: f32, alpha| {
                snapshot.save();
                snapshot.translate(&graphene::Point::new(x, y.round()));
                snapshot.append_layout(layout, &ink.with_alpha(ink.alpha() * alpha));
                snapshot.restore();
            };
            let number = layout(number, size * 0.8, pango::Weight::Normal);
            number.set_alignment(pango::Alignment::Left);
            draw(&number, size * 0.4, size * 0.2, 0.8);

            // A name that does not fit is left to the tooltip and the choices, and never cut short.
            let tall = |layout: &pango::Layout| layout.pixel_size().1 as f32 * 0.92;
            let name = Some(layout(name, size, pango::Weight::Bold))
                .filter(|name| !name.is_ellipsized() && name.pixel_size().0 < width as i32);
            let whole = layout(price, size, pango::Weight::Normal);
            let short =
                || layout(price.split(' ').next().unwrap_or_default(), size, pango::Weight::Normal);
            let price =
                (!price.is_empty()).then(|| if whole.line_count() > 1 { short() } else { whole });
            let below = price.as_ref().map_or(0.0, tall);
            let name = name.filter(|name| height - below - tall(name) >= 18.0);
            let words = below + name.as_ref().map_or(0.0, tall);
            let side = (height - words - 8.0).min(width * 0.56).min(height * 0.56).max(8.0);
            let mut y = ((height - side - words) / 2.0).max(2.0);
            self.art.draw(art, &*widget, snapshot, ((width - side) / 2.0, y), side);
            y += side;
            for line in name.iter().chain(&price) {
                draw(line, 1.0, y, 1.0);
                y += tall(line);
            }
        }
    }
}

glib::wrapper! {
    pub struct SquareWidget(ObjectSubclass<imp::SquareWidget>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl SquareWidget {
    pub fn new(number: usize, square: &Square, board: &Board) -> Self {
        let widget: Self = glib::Object::new();
        widget.imp().words.get_or_init(|| {
            [
                number.to_string(),
                square.name.clone(),
                words::square_amount(square, board),
                art_name(square.art()).into(),
            ]
        });
        widget.set_css_classes(&["square", tint(square.kind)]);
        widget.set_overflow(gtk::Overflow::Hidden);
        widget.set_tooltip_text(Some(&format!(
            "{}: {}",
            square.name,
            words::square_effect(square, board)
        )));
        widget
    }
}
