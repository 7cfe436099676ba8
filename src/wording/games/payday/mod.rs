//! PayDay in words, for the page, the command line, screen readers and the chronicle.

mod choices;
mod errors;
mod log;
pub mod players;
mod rivals;
mod rules;
mod table;
mod tips;

pub use choices::{choice_effect, choice_name, question};
pub use log::{brief, log, standings, statement_lines, turning_point, two_dice, verdict};
pub use rivals::{manner, reactions};
pub use rules::{rules, square_amount, square_effect};
pub use table::{describe, describe_unstarted, holdings, prices, result_for, round};
pub use tips::tips;
