//! Who sits at a new table, and under what names.

use crate::games::PlayerIdentity;
use crate::games::payday::{Rival, SeatedPlayer, Style};

pub fn rival(rival: Rival, style: Style) -> SeatedPlayer {
    SeatedPlayer::computer(&rival.to_string(), style, rival)
}

pub fn against_computer(person: PlayerIdentity) -> Vec<SeatedPlayer> {
    vec![SeatedPlayer::person(person), rival(Rival::default(), Style::Normal)]
}

/// Anybody who would share a name has their seat's number after it, and a rival gives way first.
pub fn tell_apart(seats: &mut [SeatedPlayer]) {
    for at in 0..seats.len() {
        let own = &seats[at];
        let comes_first = |(other, seated): (usize, &SeatedPlayer)| {
            seated.identity.name == own.identity.name
                && (seated.computer, other) < (own.computer, at)
        };
        if seats.iter().enumerate().any(comes_first) {
            seats[at].identity =
                PlayerIdentity::named(&format!("{} {}", own.identity.name, at + 1));
        }
    }
}
