//! The dice of one roll, with the arithmetic between them.

use relm4::gtk::prelude::*;
use relm4::gtk::{self, pango};
use tr::tr;

use super::wrap::wrapping_box;
use super::{Finish, Named, die_face, label};
use crate::dice::{Part, Roll, Sides, Throw};
use crate::text;

/// Each is a widget, and a history holds many rolls.
const MOST_SHOWN: usize = 100;

enum Piece<'a> {
    Words(&'a str),
    Throw { sides: Sides, throw: Throw, kept: bool },
}

/// What is shown, from left to right, and words for the throws that there is no room for.
fn pieces(roll: &Roll) -> (Vec<Piece<'_>>, Option<String>) {
    let (mut pieces, mut throws) = (Vec::new(), 0);
    for part in &roll.parts {
        match part {
            Part::Arithmetic(words) if throws <= MOST_SHOWN => {
                pieces.push(Piece::Words(words.trim()))
            }
            Part::Arithmetic(_) => {}
            Part::Dice(term) => {
                for die in &term.dice {
                    let piece = |&throw| Piece::Throw { sides: term.sides, throw, kept: die.kept };
                    let room = MOST_SHOWN.saturating_sub(throws);
                    pieces.extend(die.throws.iter().take(room).map(piece));
                    throws += die.throws.len();
                }
            }
        }
    }
    let unseen = throws.saturating_sub(MOST_SHOWN) as u64;
    (pieces, (unseen > 0).then(|| tr!("and {count} more", count = text::grouped(unseen))))
}

/// It wraps to any width, and leaves the total to its owner.
pub fn roll_view(roll: &Roll) -> gtk::Widget {
    let (view, (pieces, more)) = (wrapping_box(), pieces(roll));
    for piece in pieces.into_iter().chain(more.as_deref().map(Piece::Words)) {
        view.append(&piece.widget());
    }
    view.upcast()
}

/// The same in words, such as `17, 4 dropped, + 5`.
pub fn spoken_dice(roll: &Roll) -> String {
    let (pieces, more) = pieces(roll);
    pieces.iter().map(Piece::spoken).chain(more).collect::<Vec<_>>().join(", ")
}

impl Piece<'_> {
    fn spoken(&self) -> String {
        match self {
            Self::Words(words) => (*words).to_owned(),
            Self::Throw { throw, kept, .. } => {
                let face = throw.face;
                match (throw.rerolled, throw.exploded, kept) {
                    (true, ..) => tr!("{face} rerolled", face),
                    (_, true, true) => tr!("{face} exploded", face),
                    (_, true, false) => tr!("{face} exploded and dropped", face),
                    (_, _, false) => tr!("{face} dropped", face),
                    _ => face.to_string(),
                }
            }
        }
    }

    fn widget(&self) -> gtk::Widget {
        let Self::Throw { sides, throw, kept } = *self else {
            let words = self.spoken().replace('*', "×").replace('-', "−");
            let words = label(&words, &["between-dice"]);
            words.set_ellipsize(pango::EllipsizeMode::End);
            return words.upcast();
        };
        let finish = if throw.rerolled || !kept {
            Finish::Struck
        } else if throw.face == *sides.faces().end() {
            Finish::Best
        } else {
            Finish::Plain
        };
        let mut shown = match (sides, throw.face) {
            (Sides::Fate, 1) => "+".to_owned(),
            (Sides::Fate, -1) => "−".to_owned(),
            (_, face) => face.to_string(),
        };
        shown.extend(throw.exploded.then_some('!'));
        let face = die_face(sides, shown, finish, gtk::AccessibleRole::Img);
        let words = format!("{sides}: {}", self.spoken());
        face.set_spoken(&words);
        // Setting a tooltip's text would ask the display where the pointer is.
        face.set_has_tooltip(true);
        face.connect_query_tooltip(move |_, _, _, _, tooltip| {
            tooltip.set_text(Some(&words));
            true
        });
        face.upcast()
    }
}
