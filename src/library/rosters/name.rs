//! A roster's name, and the file name that stands for it.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

use crate::roster::{NameError, check_name};
use crate::store::stem_from_name;

/// Two names are equal when they lead to the same file.
#[derive(Clone, Debug)]
pub struct RosterName {
    name: String,
    stem: String,
}

impl RosterName {
    pub(in crate::library) const MAIN: &str = "Main";

    /// The default roster, which exists even before anything is written to it.
    pub fn main() -> Self {
        Self::on_disk(Self::MAIN.into(), Self::MAIN.into())
    }

    /// The name for a roster that may not exist yet.
    pub(in crate::library) fn new(typed: &str) -> Result<Self, NameError> {
        let name: String = check_name(typed)?.nfc().collect();
        Ok(Self { stem: stem_from_name(&name), name })
    }

    pub(in crate::library) fn on_disk(name: String, stem: String) -> Self {
        Self { name, stem }
    }

    pub fn is_main(&self) -> bool {
        *self == Self::main()
    }

    pub fn as_str(&self) -> &str {
        &self.name
    }

    pub(in crate::library) fn stem(&self) -> &str {
        &self.stem
    }
}

impl PartialEq for RosterName {
    fn eq(&self, other: &Self) -> bool {
        self.stem == other.stem
    }
}

/// Shows the name on one line, safe for a label or a terminal.
impl fmt::Display for RosterName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&crate::text::line(&self.name))
    }
}
