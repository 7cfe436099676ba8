//! The pages of the two games, and what they share.

mod adventure;
mod columns;
mod new_game;
mod page;
mod payday;
mod player_choices;

pub use adventure::AdventurePage;
pub use page::{GameContext, GameInput, GameOutput, GamePage};
pub use payday::PayDayPage;
pub use player_choices::PlayerChoices;
