//! Reads mechanics out of the English in which 5E books state them, in the style of 2014 or 2024.
//! Whatever is not put in a usual way is left alone, since the text itself is always kept.

pub mod action;
mod amounts;
pub mod item;
pub mod multiattack;
mod outcome;
pub mod rider;
pub mod spell;
pub mod spellcasting;
pub mod stats;
pub mod terms;
mod words;
