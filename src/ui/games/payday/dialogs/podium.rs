//! The podium at the end of a game, and the turning points that led to it.

use std::cmp::Reverse;

use relm4::gtk::{self, prelude::*};
use tr::tr;

use crate::games::payday::Table;
use crate::text;
use crate::ui::games::payday::{pictures, scene::faces};
use crate::ui::widgets::{
    Avatar, AvatarSize, Named, Portraits, art, centred, column, label, paragraph, readable, row,
};
use crate::wording::games::payday::{self as words, players};

/// The first three, with the winner in the middle. Players who tie share a step.
pub fn podium(table: &Table, portraits: &Portraits) -> gtk::Box {
    let (players, names, faces) =
        (&table.record.state().players, players::names(table), faces(table));
    let mut order: Vec<usize> = (0..players.len()).collect();
    order.sort_by_key(|seat| Reverse(players[*seat].net_worth()));
    let podium =
        gtk::Box::builder().spacing(4).homogeneous(true).halign(gtk::Align::Center).build();
    for &seat in [1, 0, 2].into_iter().filter_map(|at| order.get(at)) {
        let worth = players[seat].net_worth();
        let place = players.iter().filter(|other| other.net_worth() > worth).count();
        let avatar = Avatar::new(AvatarSize::Medium);
        avatar.show_face(faces[seat].clone(), portraits);
        relm4::view! {
            stand = column(4, &[]) -> gtk::Box {
                set_valign: gtk::Align::End,
                set_width_request: 96,

                append?: (place == 0).then(|| art::image("trophy", 32)).as_ref(),
                append: &avatar,
                gtk::Label { set_label: &names[seat], set_max_width_chars: 1, set_ellipsize: gtk::pango::EllipsizeMode::End, add_css_class: "heading" },
                append = &column(0, &["podium-step", ["first", "second", "third"][place]]) -> gtk::Box {
                    append: &centred(&(place + 1).to_string(), "title-2"),
                    append: &centred(&worth.to_string(), "numeric"),
                },
            }
        }
        podium.append(&stand);
    }
    podium
}

pub fn turning_points(table: &Table) -> gtk::Box {
    let (card, names, title) =
        (readable(6, &["card", "panel"]), players::names(table), tr!("Turning Points"));
    card.append(&label(&title, &["heading"]));
    let mut spoken = vec![format!("{title}.")];
    for point in table.turning_points() {
        let words = words::turning_point(&point, table.board(), &names);
        let (picture, line) =
            (art::image(pictures::event(&point.event, table.board()), 28), paragraph(&words, &[]));
        line.set_max_width_chars(1);
        line.set_hexpand(true);
        card.append(&row(10, &[picture.upcast_ref(), line.upcast_ref()]));
        spoken.push(words);
    }
    card.set_visible(spoken.len() > 1);
    card.set_spoken(&text::joined(spoken, " "));
    card
}
