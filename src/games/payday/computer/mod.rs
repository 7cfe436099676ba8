//! The computer's players, and the hints and reviews that come from the same look-ahead.

mod lookahead;
mod review;
mod rival;
mod rules_of_thumb;
mod style;

pub use lookahead::{chances, hint};
pub use review::{Review, review};
pub use rival::Rival;
pub use style::Style;
