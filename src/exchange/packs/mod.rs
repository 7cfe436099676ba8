//! Other tools' compendium files, read as packs.

use super::{ExchangeError, Notice, Progress};
use crate::rules::Ruleset;
use crate::rules::compendium::Pack;

/// Whose format a file of compendium entries is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PackFormat {
    Own,
    FiveETools,
    FightClub,
}

#[derive(Debug)]
pub struct ImportedPack {
    pub pack: Pack,
    /// What was left out, or taken as text only.
    pub notes: Vec<Notice>,
}

impl PackFormat {
    /// `None` for a file that holds no compendium entries, such as a character's.
    pub fn of(text: &str) -> Option<Self> {
        text.contains("hearthside-pack").then_some(Self::Own)
    }
}

/// Why a file that is in none of the formats is refused.
pub fn refusal(_text: &str) -> ExchangeError {
    ExchangeError::Empty
}

/// Reads a file that is not our own. `stem` is its name, `is_taken` tells the ids that no pack can
/// have, and `rules` is a 5E ruleset.
pub fn read(
    _text: &str,
    _format: PackFormat,
    _stem: &str,
    _is_taken: &dyn Fn(&str) -> bool,
    _rules: &Ruleset,
    _progress: Progress,
) -> Result<ImportedPack, ExchangeError> {
    Err(ExchangeError::Empty)
}
