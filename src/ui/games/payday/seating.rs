//! Who sits at a new table, and under what names.

use crate::games::PlayerIdentity;
use crate::games::payday::{SeatedPlayer, Style};
use crate::wording::games::payday::players::computer_name;

pub enum Opponent {
    Computer(Style),
    Person(PlayerIdentity),
}

pub fn against_computer(person: PlayerIdentity) -> Vec<SeatedPlayer> {
    seats(person, vec![Opponent::Computer(Style::Normal)])
}

/// Anybody who would share a name has their seat's number after it.
pub fn seats(first: PlayerIdentity, others: Vec<Opponent>) -> Vec<SeatedPlayer> {
    let computers = others.iter().filter(|one| matches!(one, Opponent::Computer(_))).count();
    let mut seats = vec![SeatedPlayer::person(first)];
    for (opponent, number) in others.into_iter().zip(2..) {
        seats.push(match opponent {
            Opponent::Computer(style) => {
                SeatedPlayer::computer(&computer_name((computers > 1).then_some(number)), style)
            }
            Opponent::Person(new) if seats.iter().any(|seat| seat.identity.name == new.name) => {
                SeatedPlayer::person(PlayerIdentity::named(&format!("{} {number}", new.name)))
            }
            Opponent::Person(new) => SeatedPlayer::person(new),
        });
    }
    seats
}
