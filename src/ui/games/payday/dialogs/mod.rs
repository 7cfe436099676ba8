//! The windows that open over the page.

pub mod bills;
mod chart;
mod fairness;
mod game_over;
mod podium;
mod review;
pub mod setup;

pub use fairness::FairnessDialog;
pub use game_over::GameOver;
pub use setup::Setup;
