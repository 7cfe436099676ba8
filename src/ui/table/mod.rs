//! The game master's page: the party and the encounters, and one encounter as it is prepared and fought.

mod chart;
mod commands;
mod creature;
mod dialogs;
mod forecast;
mod layout;
mod log;
mod messages;
mod order;
mod overview;
mod page;
mod panel;
mod parts;
mod players;
mod toolbar;

pub use messages::{Input, Output};
pub use page::TablePage;
