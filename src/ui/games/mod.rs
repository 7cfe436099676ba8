//! The pages of the two games, and what they share.

mod adventure;
mod coach;
mod columns;
mod effects;
mod new_game;
mod options;
mod page;
mod payday;
mod player_choices;
mod records;
mod sound;

pub use adventure::AdventurePage;
pub use page::{GameContext, GameInput, GameOutput, GamePage};
pub use payday::PayDayPage;
pub use player_choices::PlayerChoices;
pub use records::RecordsDialog;
