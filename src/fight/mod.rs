//! The game master's table: preparing encounters, running them on real sheets, and forecasting them.

mod acting;
mod budget;
mod clock;
mod ending;
mod event;
pub mod forecast;
mod joining;
mod moves;
mod offers;
mod reminders;
mod run;
mod state;
mod table;
#[cfg(test)]
mod tests;
mod turns;

pub use budget::{Difficulty, Rating, creature_types, suggest};
pub use ending::{Outcome, shares};
pub use event::{AttackResult, Blow, BlowId, Event, FightError, SaveResult, Share};
pub use joining::MOST_COMBATANTS;
pub use moves::{Act, Joiner, Means, Move, Ruling, Spoils, Step};
pub use offers::{Offer, Whom};
pub use state::{Creature, Fight, Standing, Wounds};
pub use table::{Report, TableAction, check_notes, encounter_named, free_name};
