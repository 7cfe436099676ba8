//! What the benchmarks and the fuzzer reach in for. It is offered to nobody else.

mod encounters;
mod readers;
mod rest;
mod saving;
mod timed;

pub use readers::{READERS, Reader};
pub use rest::long_rest;
pub use saving::Saving;
pub use timed::{deal, each_hard_decision, mean};
