//! Buttons that add one of the usual dice to what is typed.

use relm4::Sender;
use relm4::gtk::{self, prelude::*};
use tr::tr;

use crate::dice::Sides;
use crate::ui::send;
use crate::ui::widgets::{Finish, Named, die_face};

pub fn buttons<M: Clone + 'static>(owner: &Sender<M>, wrap: fn(Sides) -> M) -> gtk::Box {
    let row = gtk::Box::builder().homogeneous(true).css_classes(["quick-dice"]).build();
    for sides in [4, 6, 8, 10, 12, 20, 100].map(Sides::Numbered).into_iter().chain([Sides::Fate]) {
        let words = sides.to_string().replace("100", "%").replace('d', "");
        let face = die_face(sides, words, Finish::Plain, gtk::AccessibleRole::Presentation);
        let button = gtk::Button::builder().child(&face).focus_on_click(false).build();
        button.add_css_class("flat");
        button.set_spoken_tooltip(&tr!("Add a {die}", die = sides));
        button.connect_clicked(send(owner, wrap(sides)));
        row.append(&button);
    }
    row
}

/// `typed` with one more die, which joins the last term if that adds plain dice of its kind.
pub fn with_die(typed: &str, sides: Sides) -> String {
    let (typed, die) = (typed.trim(), sides.to_string());
    let (before, last) = typed.split_at(typed.rfind('+').map_or(0, |plus| plus + 1));
    let count = last.trim().to_lowercase().strip_suffix(&die.to_lowercase()).and_then(|count| {
        if count.is_empty() { Some(1) } else { count.parse::<u16>().ok().map(u32::from) }
    });
    let joined = match count {
        Some(count) => format!("{before} {}{die}", count + 1),
        None if typed.is_empty() || typed.ends_with(['+', '-', '*', '/', '(']) => {
            format!("{typed} 1{die}")
        }
        None => format!("{typed} + 1{die}"),
    };
    joined.trim_start().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_die_joins_only_plain_dice_of_its_kind_that_are_added_last() {
        for (typed, expected) in [
            ("", "1d6"),
            ("D6", "2d6"),
            ("1d4 + 9d6 ", "1d4 + 10d6"),
            ("1d8 -", "1d8 - 1d6"),
            ("5 - 1d6", "5 - 1d6 + 1d6"),
            ("4d6kh3", "4d6kh3 + 1d6"),
        ] {
            assert_eq!(with_die(typed, Sides::Numbered(6)), expected);
        }
    }
}
