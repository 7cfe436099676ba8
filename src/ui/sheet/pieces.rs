//! The plain pieces that a sheet is sketched from.

use relm4::gtk::{self, prelude::*};

use super::messages::{Input, SheetDialog};
use crate::roster::PlayAction;
use crate::text::{self, NAME_LIMIT};
use crate::ui::widgets::{self, Named, Sketch};

pub type Piece = Sketch<Input>;

/// The prefix of the widget names that [`Piece::placed`] gives.
pub const PLACE: &str = "place-";

pub fn column(spacing: i32) -> Piece {
    Piece::of(spacing, |spacing| widgets::column(*spacing, &[]))
}

pub fn row(spacing: i32) -> Piece {
    Piece::of(spacing, |spacing| widgets::row(*spacing, &[]))
}

pub fn wrapping() -> Piece {
    Piece::of((), |()| widgets::wrapping_box())
}

/// `spacing` is between columns and between rows.
pub fn grid(spacing: (i32, i32), even: bool) -> Piece {
    Piece::of((spacing, even), |((across, down), even)| {
        gtk::Grid::builder()
            .column_spacing(*across)
            .row_spacing(*down)
            .column_homogeneous(*even)
            .build()
    })
}

/// A card that the keyboard stops on, so that a screen reader says its `words`.
pub fn readable(spacing: i32, place: &str, words: &str) -> Piece {
    Piece::of(spacing, |spacing| widgets::readable(*spacing, &[])).spoken(words).placed(place)
}

fn with_text(label: Piece, words: String) -> Piece {
    label.with(words, |label: &gtk::Label, words| label.set_label(words))
}

pub fn label(words: &str) -> Piece {
    with_text(Piece::of((), |()| widgets::label("", &[])), words.into())
}

pub fn clipped(words: &str) -> Piece {
    with_text(Piece::of((), |()| widgets::clipped("", &[])), text::name(words, NAME_LIMIT))
}

pub fn paragraph(words: &str) -> Piece {
    with_text(Piece::of((), |()| widgets::paragraph("", &[])), words.into())
}

pub fn icon(name: &str, size: i32) -> Piece {
    Piece::of((name.to_owned(), size), |(name, size)| widgets::decoration(name, *size))
}

pub fn button(inside: Piece) -> Piece {
    Piece::of((), |()| gtk::Button::new()).and(inside)
}

pub fn plain_button(words: &str) -> Piece {
    button(clipped(words).centred()).class(&["text-button"]).spoken(&text::name(words, NAME_LIMIT))
}

pub fn icon_button(name: &str, says: &str) -> Piece {
    button(icon(name, 16)).class(&["flat", "image-button"]).middle().spoken_tooltip(says)
}

/// The flat button at the foot of a card.
pub fn quiet_button(picture: &str, words: &str) -> Piece {
    worded_button(picture, words).class(&["flat", "quiet"])
}

pub fn worded_button(picture: &str, words: &str) -> Piece {
    let button = button(row(8).and(icon(picture, 16)).and(clipped(words)));
    button.aligned(gtk::Align::Start).spoken(words.trim_end_matches('…'))
}

pub fn toggle(inside: Piece, active: bool) -> Piece {
    let toggle = Piece::of((), |()| gtk::ToggleButton::new());
    toggle.always(move |toggle: &gtk::ToggleButton| toggle.set_active(active)).and(inside)
}

pub fn bar(fraction: f64, is_read: bool) -> Piece {
    let bar = Piece::of(is_read, |is_read| {
        let role =
            if *is_read { gtk::AccessibleRole::Meter } else { gtk::AccessibleRole::Presentation };
        gtk::LevelBar::builder().accessible_role(role).build()
    });
    bar.with(fraction, |bar: &gtk::LevelBar, fraction| bar.set_value(*fraction))
        .class(&["score-bar"])
}

impl Piece {
    pub fn class(self, classes: &[&'static str]) -> Self {
        self.fixed(classes.to_vec(), |widget: &gtk::Widget, classes| {
            classes.iter().for_each(|class| widget.add_css_class(class))
        })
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

    /// `place` is how a control is found again, to keep the focus, when the sheet changes.
    pub fn placed(self, place: &str) -> Self {
        let name = format!("{PLACE}{}", text::line(place));
        self.with(name, |widget: &gtk::Widget, name| widget.set_widget_name(name))
    }

    pub fn triggers(self, place: &str, message: Input) -> Self {
        self.placed(place).sends(message)
    }

    pub fn plays(self, place: &str, action: PlayAction) -> Self {
        self.triggers(place, Input::Play(action))
    }

    pub fn opens(self, place: &str, dialog: SheetDialog) -> Self {
        self.triggers(place, Input::Open(dialog))
    }
}
