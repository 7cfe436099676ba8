//! What happens at the game master's table, and what a forecast says of it.

mod errors;
mod events;
mod forecast;
mod states;

pub use events::{Line, LineKind, lines};
pub use forecast::{
    assumptions, by_creature, caveat, in_full, percent, rounds, spending, story, summary,
};
pub use states::{State, foes_in_words, states};
