//! PayDay in words, for the page, the command line, screen readers and the chronicle.

mod choices;
mod errors;
mod log;
pub mod players;
mod rules;
mod table;

pub use choices::{choice_effect, choice_name, question};
pub use log::{extend_log, log, standings, statement_lines, verdict};
pub use rules::{rules, square_amount, square_effect};
pub use table::{describe, describe_unstarted, holdings, holdings_in_brief, result_for, round};
