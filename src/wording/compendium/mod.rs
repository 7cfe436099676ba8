//! Compendium entries in words. A description is made from the mechanics, so the two cannot differ.

mod action;
mod amount;
mod card;
mod casts;
mod describe;
mod formula;
mod grants;
mod kinds;
mod marks;
mod names;
mod outcome;
mod packs;
mod scaling;
mod stat_block;
mod subtitle;
#[cfg(test)]
mod tests;
mod timing;
mod writer;

pub use card::{Card, Paragraph, ScoreCell, Target};
pub use describe::{consequences, describe, opening_of, search_index};
pub use names::{facet_name, facet_value, kind_name, kind_plural};
pub use packs::{field_problem, preview};
pub use subtitle::subtitle;
