//! Making a character: typed in field by field, built choice by choice, or generated.

mod choosing;
mod classes;
mod draft;
mod error;
mod generate;
mod names;
mod scores;
#[cfg(test)]
mod tests;

pub use choosing::{BuildAction, BuildError, Builder, Reopened};
pub use classes::ClassPick;
#[cfg(test)]
pub use draft::sample;
pub use draft::{Draft, Field, Problem, split_tags};
pub use error::{DraftError, GenerateError};
pub use generate::{check_generation, generate};
