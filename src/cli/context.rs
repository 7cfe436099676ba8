//! What every command works with.

use super::output::Output;
use crate::library::{Library, RosterName};

pub struct Context {
    pub library: Library,
    pub roster: RosterName,
    pub out: Output,
}
