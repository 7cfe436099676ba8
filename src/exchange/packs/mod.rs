//! Other tools' compendium files, read as packs.

mod builder;
mod fight_club;
mod five_e_tools;
mod format;
mod options;
#[cfg(test)]
mod tests;

pub use builder::ImportedPack;
use builder::PackBuilder;
pub use format::{PackFormat, refusal};

use super::{ExchangeError, Options, Progress, json};
use crate::rules::compendium::kind;
use crate::rules::{Ruleset, Rulesets};

/// Reads a file that is not our own. `stem` is its name, `is_taken` tells the ids that no pack can
/// have, and `rules` is a 5E ruleset.
pub fn read(
    text: &str,
    format: PackFormat,
    stem: &str,
    is_taken: &dyn Fn(&str) -> bool,
    rules: &Ruleset,
    progress: Progress,
) -> Result<ImportedPack, ExchangeError> {
    let text = text.trim_start_matches('\u{FEFF}');
    let mut builder = PackBuilder::new(text, stem, is_taken, rules);
    match format {
        PackFormat::Own => return Err(ExchangeError::IsPack),
        PackFormat::FiveETools => five_e_tools::read(text, &mut builder, progress)?,
        PackFormat::FightClub => fight_club::read(text, &mut builder, progress)?,
        PackFormat::FoundryMonsters => {
            let reading = json::read(text, &Rulesets::default(), &Options::default(), progress)?;
            let mut editions = Vec::new();
            for (ruleset, block) in reading.monsters() {
                editions.extend((!editions.contains(ruleset)).then(|| ruleset.clone()));
                builder.add(kind::MONSTER, block, 0)?;
            }
            builder.pack.rulesets = editions;
        }
    }
    builder.finish()
}
