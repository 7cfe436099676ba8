//! The adventure in words, for the page, the command line, screen readers and the chronicle.

mod choices;
mod help;
mod log;
mod names;
mod status;

pub use choices::{choice_name, detail, door, hint, title, unusable_item};
pub use help::{classic_rules, delve_rules, knack_effect, knack_line};
pub use log::{events, log};
pub use names::{breakdown, summary};
pub use status::{
    best_run, describe, full_result, full_status, last_chance, place, result, status,
};
