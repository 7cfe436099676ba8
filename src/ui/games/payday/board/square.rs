//! One square of the board, which scales its art and words to the room it is given.

use std::cell::OnceCell;

use relm4::gtk::subclass::prelude::*;
use relm4::gtk::{self, glib, graphene, pango, prelude::*};

use crate::games::payday::{Art, Board, Square, SquareKind};
use crate::ui::compat::named_color;
use crate::ui::widgets::art::Scalable;
use crate::wording::games::payday as words;

pub fn art_name(art: Art) -> String {
    format!("{art:?}").to_lowercase()
}

/// The style class that tints whatever stands for this kind of square.
pub fn tint(kind: SquareKind) -> &'static str {
    match kind {
        SquareKind::Start | SquareKind::Rest => "tint-calm",
        SquareKind::Mail => "tint-mail",
        SquareKind::Income => "tint-income",
        SquareKind::Expense => "tint-expense",
        SquareKind::Prize | SquareKind::Gamble => "tint-chance",
        SquareKind::Deal | SquareKind::Buyer => "tint-trade",
        SquareKind::Insurance => "tint-calm",
        SquareKind::PayDay => "tint-gold",
    }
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
            let (size, ink) = (
                (width.min(height) * 0.112).clamp(9.5, 24.0),
                named_color(&*widget, "card_fg_color"),
            );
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
            let number = layout(number, size * 0.85, pango::Weight::Normal);
            number.set_alignment(pango::Alignment::Left);
            draw(&number, size * 0.5, size * 0.25, 0.8);

            // The smallest squares have room for no name. The tooltip and the choices give it.
            if height < 56.0 || width < 52.0 {
                let price = layout(
                    price.split(' ').next().unwrap_or_default(),
                    size,
                    pango::Weight::Normal,
                );
                let side = (height - size * 2.0).min(width * 0.6).max(8.0);
                self.art.draw(art, &*widget, snapshot, ((width - side) * 0.6, size * 0.6), side);
                return draw(&price, 1.0, side + size * 0.55, 1.0);
            }
            let name = layout(name, size, pango::Weight::Bold);
            let name_height = name.pixel_size().1 as f32;
            let side = (height - size * 4.2).min(width * 0.56).max(8.0);
            let top = ((height - side - name_height - size * 1.4) / 2.0).max(2.0);
            self.art.draw(art, &*widget, snapshot, ((width - side) / 2.0, top), side);
            draw(&name, 1.0, top + side + size * 0.1, 1.0);
            draw(&layout(price, size, pango::Weight::Normal), 1.0, top + side + name_height, 1.0);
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
                art_name(square.art()),
            ]
        });
        widget.set_css_classes(&["square", tint(square.kind)]);
        widget.set_overflow(gtk::Overflow::Hidden);
        widget.set_tooltip_text(Some(&words::square_effect(square, board)));
        widget
    }
}
