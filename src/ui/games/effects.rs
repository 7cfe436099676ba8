//! What flies over a game's page: numbers, coins, sparks and confetti. None of it takes a click.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::f32::consts::PI;
use std::time::{Duration, Instant};

use relm4::gtk::subclass::prelude::*;
use relm4::gtk::{self, gdk, glib, graphene, pango, prelude::*};

use crate::ui::widgets::art::Scalable;

type Point = (f32, f32);

const CONFETTI: [u32; 5] = [0xF2_B52E, 0xE2_552D, 0x4A_A35A, 0x58_C4E8, 0x9D_72E6];

enum Look {
    /// A piece of art, and its size.
    Art(&'static str, f32),
    /// Words on a pill of that colour.
    Words(pango::Layout, u32),
    Confetti(u32),
}

struct Sprite {
    look: Look,
    from: Point,
    to: Point,
    /// How far above the straight line it rises.
    arc: f32,
    start: Instant,
    lasts: Duration,
}

fn colour(rgb: u32) -> gdk::RGBA {
    let [_, red, green, blue] = rgb.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
    gdk::RGBA::new(red, green, blue, 1.0)
}

#[derive(Default)]
pub struct Sprites {
    sprites: RefCell<Vec<Sprite>>,
    art: RefCell<HashMap<&'static str, Scalable>>,
    is_ticking: Cell<bool>,
}

#[glib::object_subclass]
impl ObjectSubclass for Sprites {
    const NAME: &str = "HearthsideEffects";
    type Type = Effects;
    type ParentType = gtk::Widget;

    fn class_init(class: &mut Self::Class) {
        class.set_accessible_role(gtk::AccessibleRole::Presentation);
    }
}

impl ObjectImpl for Sprites {}

impl WidgetImpl for Sprites {
    fn snapshot(&self, snapshot: &gtk::Snapshot) {
        for Sprite { look, from, to, arc, start, lasts } in self.sprites.borrow().iter() {
            let done = start.elapsed().div_duration_f32(*lasts);
            if done <= 0.0 || done >= 1.0 {
                continue;
            }
            let along =
                if matches!(look, Look::Confetti(_)) { done } else { 1.0 - (1.0 - done).powi(2) };
            let x = from.0 + (to.0 - from.0) * along;
            let y = from.1 + (to.1 - from.1) * along - arc * (along * PI).sin();
            snapshot.save();
            snapshot.translate(&graphene::Point::new(x.round(), y.round()));
            snapshot.push_opacity(((1.0 - done) * 5.0).min(1.0).into());
            self.draw(look, done, snapshot);
            snapshot.pop();
            snapshot.restore();
        }
    }
}

impl Sprites {
    fn draw(&self, look: &Look, done: f32, snapshot: &gtk::Snapshot) {
        match look {
            Look::Art(name, side) => {
                let (mut art, corner) = (self.art.borrow_mut(), (-side / 2.0, -side / 2.0));
                art.entry(name).or_default().draw(name, &*self.obj(), snapshot, corner, *side);
            }
            Look::Words(layout, rgb) => {
                let (width, height) = (layout.pixel_size().0 as f32, layout.pixel_size().1 as f32);
                let pill = graphene::Rect::new(
                    -width / 2.0 - 9.0,
                    -height / 2.0 - 1.0,
                    width + 18.0,
                    height + 2.0,
                );
                snapshot.push_rounded_clip(&gtk::gsk::RoundedRect::from_rect(pill, height / 2.0));
                snapshot.append_color(&colour(*rgb), &pill);
                snapshot.pop();
                snapshot.translate(&graphene::Point::new(-width / 2.0, -height / 2.0));
                snapshot.append_layout(layout, &gdk::RGBA::WHITE);
            }
            Look::Confetti(rgb) => {
                let flutter = (done * 22.0 + *rgb as f32).sin();
                snapshot.rotate(done * 500.0);
                snapshot.append_color(
                    &colour(*rgb),
                    &graphene::Rect::new(-6.0, -3.0, 12.0, 4.0 + 3.0 * flutter),
                );
            }
        }
    }
}

glib::wrapper! {
    pub struct Effects(ObjectSubclass<Sprites>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

/// Whatever is to last no time, as with reduced motion, is not shown.
impl Effects {
    pub fn over(page: &impl IsA<gtk::Widget>) -> (Self, gtk::Overlay) {
        let effects: Self = glib::Object::builder().property("can-target", false).build();
        effects.set_overflow(gtk::Overflow::Hidden);
        let overlay = gtk::Overlay::builder().child(page).build();
        overlay.add_overlay(&effects);
        (effects, overlay)
    }

    fn middle(&self, widget: &impl IsA<gtk::Widget>) -> Option<Point> {
        let bounds = widget.compute_bounds(self).filter(|_| widget.is_mapped())?;
        Some((bounds.center().x(), bounds.center().y()))
    }

    fn add(
        &self,
        look: Look,
        (from, to, arc): (Point, Point, f32),
        after: Duration,
        lasts: Duration,
    ) {
        if lasts.is_zero() || !self.is_mapped() {
            return;
        }
        let start = Instant::now() + after;
        self.imp().sprites.borrow_mut().push(Sprite { look, from, to, arc, start, lasts });
        if !self.imp().is_ticking.replace(true) {
            self.add_tick_callback(|effects, _| {
                let mut sprites = effects.imp().sprites.borrow_mut();
                sprites.retain(|sprite| sprite.start.elapsed() < sprite.lasts);
                effects.imp().is_ticking.set(!sprites.is_empty());
                effects.queue_draw();
                (!sprites.is_empty()).into()
            });
        }
    }

    /// Takes it all away, when the player skips.
    pub fn clear(&self) {
        self.imp().sprites.borrow_mut().clear();
    }

    /// A number that floats off `widget`, in green if it `is_good` and in red if not.
    pub fn float(
        &self,
        widget: &impl IsA<gtk::Widget>,
        words: &str,
        is_good: bool,
        lasts: Duration,
    ) {
        let Some((x, y)) = self.middle(widget) else { return };
        let layout = self.create_pango_layout(None);
        layout.set_markup(&format!("<big><b>{}</b></big>", glib::markup_escape_text(words)));
        let half = layout.pixel_size().0 as f32 / 2.0 + 10.0;
        let x = x.min(self.width() as f32 - half).max(half);
        // At the top of the page there is no room to rise.
        let to = (x, if y < 70.0 { y + 46.0 } else { y - 46.0 });
        let look = Look::Words(layout, if is_good { 0x26_7A3A } else { 0xB8_2E1F });
        self.add(look, ((x, y), to, 0.0), Duration::ZERO, lasts);
    }

    /// A picture that shows on `widget` for a moment.
    pub fn flash(&self, widget: &impl IsA<gtk::Widget>, art: &'static str, lasts: Duration) {
        if let Some(at) = self.middle(widget) {
            self.add(Look::Art(art, 72.0), (at, (at.0, at.1 - 8.0), 0.0), Duration::ZERO, lasts);
        }
    }

    /// So many of a picture go from one widget to another, one after the other.
    pub fn fly(
        &self,
        art: &'static str,
        count: u32,
        [from, to]: [&gtk::Widget; 2],
        lasts: Duration,
    ) {
        let Some((from, to)) = self.middle(from).zip(self.middle(to)) else { return };
        for at in 0..count {
            let (look, arc) =
                (Look::Art(art, if count == 1 { 48.0 } else { 28.0 }), 30.0 + 12.0 * at as f32);
            self.add(look, (from, to, arc), lasts * at / (count * 3), lasts * 2 / 3);
        }
    }

    pub fn celebrate(&self, lasts: Duration) {
        let (width, height) = (self.width() as f32, self.height() as f32);
        for piece in 0..90_u8 {
            // Irrational steps scatter the pieces evenly with no generator.
            let [across, drift, delay] =
                [0.618_034, 0.732_051, 0.414_214].map(|step| (f32::from(piece) * step).fract());
            let path =
                ((across * width, -10.0), ((across + drift * 0.2 - 0.1) * width, height), 0.0);
            let look = Look::Confetti(CONFETTI[usize::from(piece) % CONFETTI.len()]);
            self.add(look, path, lasts.mul_f32(delay * 0.4), lasts.mul_f32(0.4 + drift * 0.2));
        }
    }
}
