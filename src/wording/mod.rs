//! Every error and event of the layers below, as sentences that can be translated.
//!
//! Those layers return values. Each file here words one layer's, mostly as their `Display`, for the
//! window and the command line alike. A message is a whole sentence in `tr!`, with names in braces.

pub mod building;

pub mod characters;

pub mod compendium;

pub mod dice;

mod display;

pub mod exchange;

pub mod fight;

mod formula;

pub mod games;

mod language;

pub mod library;

mod names;

pub mod sheet;

pub use language::{is_english, sheet_heading, translate, use_system_language};
