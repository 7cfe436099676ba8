//! What happens at the game master's table, and what a forecast says of it.

mod errors;
mod events;
mod forecast;
mod states;

pub use events::{Line, LineKind, lines};
pub use forecast::{assumptions, by_creature, caveat, percent, rounds, spending, summary};
pub use states::states;
