//! The adventure in words, for the page, the command line, screen readers and the chronicle.

mod advice;
mod choices;
mod depths;
mod help;
mod log;
mod names;
mod sharing;
mod status;

pub use advice::{breakage, hint, hopeless, tips};
pub use choices::{choice_name, detail, door, door_rules, more_detail, title, unusable_item};
pub use depths::{depth, effect, locked};
pub use help::{classic_rules, delve_rules, knack_effect, knack_line};
pub use log::{brief, broken, events};
pub use names::{breakdown, summary};
pub use sharing::to_share;
pub use status::{
    best_run, describe, floors_below, full_result, full_status, headline, last_chance, place,
    result, status,
};
