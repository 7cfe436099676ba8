//! The plain pieces that a [`Sketch`] is made of.

use relm4::RelmWidgetExt;
use relm4::gtk::{self, pango::EllipsizeMode, prelude::*};

use super::pill::Pill;
use super::{Named, Sketch};
use crate::text::{self, NAME_LIMIT};

/// What a piece sends.
pub trait Message: Clone + 'static {}

impl<M: Clone + 'static> Message for M {}

pub fn column<M: Message>(spacing: i32) -> Sketch<M> {
    Sketch::of(spacing, |spacing| {
        plain_box().orientation(gtk::Orientation::Vertical).spacing(*spacing).build()
    })
}

pub fn row<M: Message>(spacing: i32) -> Sketch<M> {
    Sketch::of(spacing, |spacing| plain_box().spacing(*spacing).build())
}

pub fn wrapping<M: Message>() -> Sketch<M> {
    Sketch::of((), |()| plain_box().layout_manager(&super::wrapping_layout()).build())
}

/// The theme has rules for a `box` that depend on its ancestors' state, so GTK would work out the
/// style of each one afresh whenever the focus moves. It has none for this name.
fn plain_box() -> gtk::builders::BoxBuilder {
    gtk::Box::builder().css_name("part")
}

/// `spacing` is between columns and between rows.
pub fn grid<M: Message>(spacing: (i32, i32), even: bool) -> Sketch<M> {
    Sketch::of((spacing, even), |((across, down), even)| {
        gtk::Grid::builder()
            .column_spacing(*across)
            .row_spacing(*down)
            .column_homogeneous(*even)
            .build()
    })
}

/// A card that the keyboard stops on, so that a screen reader says its `words`.
pub fn readable<M: Message>(spacing: i32, place: &str, words: &str) -> Sketch<M> {
    Sketch::of(spacing, |spacing| super::readable(*spacing, &[])).spoken(words).placed(place)
}

fn with_text<M: Message>(label: Sketch<M>, words: String) -> Sketch<M> {
    label.with(words, |label: &gtk::Label, words| label.set_label(words))
}

pub fn label<M: Message>(words: &str) -> Sketch<M> {
    with_text(Sketch::of((), |()| super::label("", &[])), words.into())
}

pub fn clipped<M: Message>(words: &str) -> Sketch<M> {
    with_text(Sketch::of((), |()| super::clipped("", &[])), text::name(words, NAME_LIMIT))
}

pub fn paragraph<M: Message>(words: &str) -> Sketch<M> {
    with_text(Sketch::of((), |()| super::paragraph("", &[])), words.into())
}

/// One line with a quieter part before or after it. It is one label, since a sheet has dozens.
pub fn annotated<M: Message>(before: &str, words: &str, after: &str) -> Sketch<M> {
    let escaped = |words: &str| gtk::glib::markup_escape_text(&text::name(words, 80)).to_string();
    let quiet = |words: &str| match words {
        "" => String::new(),
        _ => format!("<span size='smaller' alpha='72%'>{}</span>", escaped(words)),
    };
    let markup = text::joined([quiet(before), escaped(words), quiet(after)], "  ");
    // A label that can be cut short is laid out several times over, so a short one never is.
    let is_short =
        [before, words, after].iter().map(|part| part.chars().count()).sum::<usize>() <= 24;
    Sketch::of((), |()| super::label("", &[]))
        .with(is_short, |label: &gtk::Label, is_short| {
            label.set_ellipsize(if *is_short { EllipsizeMode::None } else { EllipsizeMode::End })
        })
        .with(markup, |label: &gtk::Label, markup| label.set_markup(markup))
}

/// A button that looks like an [`annotated`] label in a rounded patch.
pub fn pill<M: Message>(before: &str, words: &str, after: &str) -> Sketch<M> {
    let words = [before, words, after].map(|part| text::name(part, 80));
    Sketch::of((), |()| Pill::new()).with(words, Pill::set_words)
}

pub fn icon<M: Message>(name: &str, size: i32) -> Sketch<M> {
    Sketch::of((name.to_owned(), size), |(name, size)| super::decoration(name, *size))
}

pub fn button<M: Message>(inside: Sketch<M>) -> Sketch<M> {
    Sketch::of((), |()| gtk::Button::new()).and(inside)
}

pub fn plain_button<M: Message>(words: &str) -> Sketch<M> {
    button(clipped(words).centred()).class(&["text-button"]).spoken(&text::name(words, NAME_LIMIT))
}

pub fn icon_button<M: Message>(name: &str, says: &str) -> Sketch<M> {
    button(icon(name, 16)).class(&["flat", "image-button"]).middle().spoken_tooltip(says)
}

/// The flat button at the foot of a card.
pub fn quiet_button<M: Message>(picture: &str, words: &str) -> Sketch<M> {
    worded_button(picture, words).class(&["flat", "quiet"])
}

pub fn worded_button<M: Message>(picture: &str, words: &str) -> Sketch<M> {
    let button = button(row(8).and(icon(picture, 16)).and(clipped(words)));
    button.aligned(gtk::Align::Start).spoken(words.trim_end_matches('…'))
}

pub fn toggle<M: Message>(inside: Sketch<M>, active: bool) -> Sketch<M> {
    let toggle = Sketch::of((), |()| gtk::ToggleButton::new());
    toggle.always(move |toggle: &gtk::ToggleButton| toggle.set_active(active)).and(inside)
}

pub fn check_box<M: Message>(active: bool, says: &str) -> Sketch<M> {
    Sketch::of((), |()| gtk::CheckButton::builder().margin_start(6).build())
        .always(move |check: &gtk::CheckButton| check.set_active(active))
        .middle()
        .spoken_tooltip(says)
}

pub fn bar<M: Message>(fraction: f64, is_read: bool) -> Sketch<M> {
    let bar = Sketch::of(is_read, |is_read| {
        let role =
            if *is_read { gtk::AccessibleRole::Meter } else { gtk::AccessibleRole::Presentation };
        gtk::LevelBar::builder().accessible_role(role).build()
    });
    bar.with(fraction.to_bits(), |bar: &gtk::LevelBar, bits| bar.set_value(f64::from_bits(*bits)))
        .class(&["score-bar"])
}

impl<M: Message> Sketch<M> {
    pub fn class(self, classes: &[&'static str]) -> Self {
        self.fixed(classes.to_vec(), |widget: &gtk::Widget, classes| {
            classes.iter().for_each(|class| widget.add_css_class(class))
        })
    }

    /// A class that comes and goes, with the same widget.
    pub fn class_if(self, class: &'static str, holds: bool) -> Self {
        self.with((class, holds), |widget: &gtk::Widget, (class, holds)| {
            widget.set_class_active(class, *holds)
        })
    }

    /// One of several classes, which can change with the same widget.
    pub fn class_among(self, all: &'static [&'static str], own: &'static str) -> Self {
        self.with(own, move |widget: &gtk::Widget, own| {
            all.iter().for_each(|class| widget.set_class_active(class, class == own))
        })
    }

    /// For a box whose children are all as wide.
    pub fn even(self) -> Self {
        self.fixed((), |line: &gtk::Box, ()| line.set_homogeneous(true))
    }

    /// Keeps its widgets from being reused for a piece with another `identity`.
    pub fn known_as(self, identity: String) -> Self {
        self.fixed(identity, |_: &gtk::Widget, _| ())
    }

    pub fn wide(self) -> Self {
        self.fixed((), |widget: &gtk::Widget, ()| widget.set_hexpand(true))
    }

    pub fn middle(self) -> Self {
        self.fixed((), |widget: &gtk::Widget, ()| widget.set_valign(gtk::Align::Center))
    }

    pub fn aligned(self, align: gtk::Align) -> Self {
        self.fixed(align, |widget: &gtk::Widget, align| widget.set_halign(*align))
    }

    /// For an [`annotated`] label that must give way to what is beside it, however short it is.
    pub fn shortenable(self) -> Self {
        self.always(|label: &gtk::Label| label.set_ellipsize(EllipsizeMode::End))
    }

    /// For a label.
    pub fn centred(self) -> Self {
        self.fixed((), |label: &gtk::Label, ()| {
            label.set_xalign(0.5);
            label.set_justify(gtk::Justification::Center);
        })
    }

    pub fn spoken(self, name: &str) -> Self {
        self.with(text::line(name).into_owned(), |widget: &gtk::Widget, name| {
            widget.set_spoken(name)
        })
    }

    pub fn spoken_tooltip(self, name: &str) -> Self {
        self.spoken(name).tooltip(text::line(name).into_owned())
    }
}
