//! Places a board's squares and tokens at any size, and rains coins over them.

use std::cell::{Cell, RefCell};
use std::f32::consts::PI;

use relm4::gtk::subclass::prelude::*;
use relm4::gtk::{self, glib, graphene, gsk, prelude::*};

use super::square::{SquareWidget, text_size};
use crate::ui::widgets::Avatar;
use crate::ui::widgets::art::Scalable;

/// A square's height for its width, when there is room to choose, and the least it may be.
const SHAPE: f32 = 1.05;
const FLATTEST: f32 = 0.56;
const LEAST_HEIGHT: i32 = 66;
/// A board of many rows makes them lower, down to the second of these, to stay within the first.
const COMPACT: (i32, i32) = (220, 40);
/// Those heights are for text of this size, and grow with larger text.
const USUAL_TEXT: f32 = 15.0;
const COINS: u16 = 36;

/// A token part of the way through a hop from one square to another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hop {
    pub from: usize,
    pub to: usize,
    pub progress: f32,
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct BoardLayout {
        pub columns: Cell<usize>,
        pub squares: RefCell<Vec<SquareWidget>>,
        pub tokens: RefCell<Vec<(Avatar, Hop)>>,
        /// How far the coins have fallen, from 0 to 1.
        pub shower: Cell<f32>,
        coin: Scalable,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for BoardLayout {
        const NAME: &str = "HearthsideBoard";
        type Type = super::BoardLayout;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }
    }

    impl ObjectImpl for BoardLayout {
        fn dispose(&self) {
            self.obj().clear();
        }
    }

    impl BoardLayout {
        fn grid(&self) -> (usize, usize) {
            let columns = self.columns.get().max(1);
            (columns, self.squares.borrow().len().div_ceil(columns).max(1))
        }
    }

    impl WidgetImpl for BoardLayout {
        fn measure(&self, orientation: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
            let least = match orientation {
                gtk::Orientation::Vertical => {
                    let rows = self.grid().1 as i32;
                    let height = (COMPACT.0 / rows).clamp(COMPACT.1, LEAST_HEIGHT) * rows;
                    (height as f32 * (text_size(&*self.obj()) / USUAL_TEXT).max(1.0)) as i32
                }
                _ => 300,
            };
            (least, least, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _: i32) {
            let (columns, rows) = self.grid();
            let (most_wide, most_high) =
                (width as f32 / columns as f32, height as f32 / rows as f32);
            let (wide, high) = (
                most_wide.min(most_high / FLATTEST),
                most_high.min(most_wide * SHAPE).max(most_high.min(LEAST_HEIGHT as f32)),
            );
            let (left, top) = (
                (width as f32 - wide * columns as f32) / 2.0,
                (height as f32 - high * rows as f32) / 2.0,
            );
            let corner = |square: usize| {
                (left + (square % columns) as f32 * wide, top + (square / columns) as f32 * high)
            };
            let gap = (wide * 0.055).round();
            let place = |child: &gtk::Widget,
                         (x, y): (f32, f32),
                         (width, height): (f32, f32),
                         scale: f32| {
                child.measure(gtk::Orientation::Horizontal, -1);
                let transform = gsk::Transform::new()
                    .translate(&graphene::Point::new(x.round(), y.round()))
                    .scale(scale, scale);
                child.allocate(width as i32, height as i32, -1, Some(transform));
            };
            for (number, square) in self.squares.borrow().iter().enumerate() {
                let (x, y) = corner(number);
                place(
                    square.upcast_ref(),
                    (x + gap / 2.0, y + gap / 2.0),
                    (wide - gap, high - gap),
                    1.0,
                );
            }
            // Seats take the two sides of a square in turn, so tokens that share one can all be seen.
            let side = (wide.min(high) * 0.32).max((high * 0.42).min(22.0));
            let below = (self.tokens.borrow().len().saturating_sub(1) / 2) as f32;
            // On a narrow square they keep to its upper part, clear of its name.
            let (top, reach) = if wide < 75.0 { (0.0, 0.66) } else { (0.2, 1.0) };
            let step = (side + 2.0).min((high * reach - gap - side) / below.max(1.0));
            let first = (high * top).min(high - gap / 2.0 - side - step * below);
            for (seat, (token, hop)) in self.tokens.borrow().iter().enumerate() {
                let (from, to, natural) =
                    (corner(hop.from), corner(hop.to), token.width_request() as f32);
                let x = from.0
                    + (to.0 - from.0) * hop.progress
                    + if seat % 2 == 0 { gap } else { wide - side - gap };
                let y = from.1 + (to.1 - from.1) * hop.progress + first + (seat / 2) as f32 * step;
                let lift = (hop.progress * PI).sin() * high * 0.2;
                place(token.upcast_ref(), (x, y - lift), (natural, natural), side / natural);
            }
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            self.parent_snapshot(snapshot);
            let (widget, fallen) = (self.obj(), self.shower.get());
            let (width, height) = (widget.width() as f32, widget.height() as f32);
            let side = width / 16.0;
            for coin in (0..COINS).map(f32::from) {
                // Irrational steps scatter the coins evenly with no generator.
                let (across, delay) = ((coin * 0.618_034).fract(), (coin * 0.414_214).fract());
                let flight = (fallen - delay * 0.45) / 0.55;
                if flight > 0.0 && flight < 1.0 {
                    let x = width / 2.0 + (across - 0.5) * width * flight;
                    let y = height
                        * (1.0
                            - (0.6 + 0.35 * (coin * 0.732).fract())
                                * 4.0
                                * flight
                                * (1.0 - flight));
                    self.coin.draw("coin", &*widget, snapshot, (x - side / 2.0, y - side), side);
                }
            }
        }
    }
}

glib::wrapper! {
    pub struct BoardLayout(ObjectSubclass<imp::BoardLayout>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl BoardLayout {
    pub fn new() -> Self {
        glib::Object::new()
    }

    pub fn fill(&self, columns: usize, squares: &[SquareWidget], tokens: &[Avatar]) {
        self.clear();
        squares.iter().for_each(|square| square.set_parent(self));
        tokens.iter().for_each(|token| token.set_parent(self));
        self.imp().columns.set(columns);
        self.imp().squares.replace(squares.to_vec());
        self.imp()
            .tokens
            .replace(tokens.iter().map(|token| (token.clone(), Hop::default())).collect());
    }

    pub fn place(&self, seat: usize, hop: Hop) {
        if let Some((_, place)) = self.imp().tokens.borrow_mut().get_mut(seat) {
            *place = hop;
        }
        self.queue_allocate();
    }

    pub fn set_shower(&self, fallen: f32) {
        self.imp().shower.set(fallen);
        self.queue_draw();
    }

    fn clear(&self) {
        while let Some(child) = self.first_child() {
            child.unparent();
        }
    }
}
