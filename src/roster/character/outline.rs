//! A whole character as plain lines, for paper and for notes.

use super::Character;
use crate::rules::{Block, Line, Ruleset};

/// The blocks that are no part of a ruleset's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    OtherScores,
    Description,
    Chronicle,
}

impl Character {
    /// The sheet's blocks, scores that the ruleset has no place for, the description and the chronicle.
    pub fn outline(&self, rules: &Ruleset) -> Vec<Block> {
        let sheet = self.sheet(rules);
        let other_scores = self.scores(&sheet).filter(|scored| scored.attribute.is_none());
        let other_scores = other_scores.map(|scored| Line {
            name: scored.key.into(),
            value: scored.score.to_string(),
            ..Line::default()
        });
        let paragraph = |detail: String| Line { detail, ..Line::default() };
        let description = Some(self.description.trim()).filter(|words| !words.is_empty());
        let deeds = self.chronicle.iter();
        let deeds =
            deeds.map(|deed| paragraph(format!("{}: {}", deed.when.strftime("%F"), deed.text)));
        let own = [
            (Heading::OtherScores, other_scores.collect()),
            (
                Heading::Description,
                description.map(|words| paragraph(words.into())).into_iter().collect(),
            ),
            (Heading::Chronicle, deeds.collect()),
        ];
        let own = own.map(|(heading, lines)| {
            let is_story = heading != Heading::OtherScores;
            Block { title: heading.to_string(), tiles: !is_story, is_story, lines }
        });
        sheet.outline().into_iter().chain(own).filter(|block| !block.lines.is_empty()).collect()
    }
}
