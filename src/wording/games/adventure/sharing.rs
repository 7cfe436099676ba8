//! A daily's result as a few lines to send to a friend. They give away no door.

use tr::tr;

use crate::games::adventure::{Event, Outcome, Run};
use crate::games::records::daily_date;
use crate::text::joined;

/// A row for each floor, and in it a square for each room.
pub fn to_share(run: &Run) -> Option<String> {
    let state = Some(run.state()).filter(|state| state.is_over())?;
    let day = daily_date(run.record.seed())
        .filter(|_| run.rules().delve().is_some_and(|delve| delve.depth() == 0))?;
    let mut floors = vec![Vec::new()];
    for event in run.record.events() {
        let rooms = floors.last_mut()?;
        match *event {
            Event::Entered { .. } => rooms.push('⬜'),
            Event::Fought(fight) => {
                *rooms.last_mut()? = if fight.hurt == 0 { '🟩' } else { '🟨' }
            }
            Event::Ended { outcome: Outcome::Lost } => *rooms.last_mut()? = '🟥',
            Event::Descended { .. } => floors.push(Vec::new()),
            _ => {}
        }
    }
    let result = match state.outcome {
        Outcome::Won => tr!("Won with {health} health", health = state.health),
        _ if run.is_poisoned() => tr!("Poisoned on floor {floor}", floor = state.floor + 1),
        _ => tr!("Fell on floor {floor}", floor = state.floor + 1),
    };
    let result = if run.assisted { tr!("{result} (assisted)", result) } else { result };
    let rows = floors.into_iter().map(String::from_iter);
    Some(joined(
        [tr!("Hearthside daily, {day}", day)].into_iter().chain(rows).chain([result]),
        "\n",
    ))
}
