//! Making a character: typed in field by field, or generated.

mod classes;
mod draft;
mod generate;

#[cfg(test)]
pub use draft::sample;
pub use draft::{Draft, Field, Problem, split_tags};
pub use generate::generate;
