//! The adventure: one model of items and weapons, played as Classic or as a Delve.

mod answer;
mod choices;
mod classic;
mod delve;
mod event;
mod held;
pub mod help;
mod item;
mod rules;
mod run;
mod spot;
mod state;
#[cfg(test)]
mod tests;
mod weapon;
pub mod words;

pub use answer::{Answer, Arm, Side};
pub use choices::{Choice, Prospect, Risk, Subject};
pub use classic::Classic;
pub use delve::{Bot, Delve, Door, Knack, Laws, Monster, MonsterKind, Sight, simulate};
pub use event::{Event, Outcome};
pub use held::Held;
pub use item::{Enhancement, Food, Item, Items, Stats};
pub use rules::Adventure;
pub use run::{LastChance, Run};
pub use spot::Spot;
pub use state::State;
