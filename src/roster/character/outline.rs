//! A whole character as plain lines, for paper and for notes.

use super::Character;
use crate::rules::{Block, Line, Ruleset};

impl Character {
    /// The sheet's blocks, scores that the ruleset has no place for, the description and the chronicle.
    pub fn outline(&self, rules: &Ruleset) -> Vec<Block> {
        let sheet = self.sheet(rules);
        let strays = self.scores(&sheet).filter(|scored| scored.attribute.is_none());
        let strays = strays.map(|scored| Line {
            name: scored.key.into(),
            value: scored.score.to_string(),
            ..Line::default()
        });
        let paragraph = |detail: String| Line { detail, ..Line::default() };
        let description = Some(self.description.trim()).filter(|words| !words.is_empty());
        let deeds = self.chronicle.iter().map(|deed| {
            paragraph(format!(
                "{}: {}",
                deed.when.to_string().split('T').next().unwrap_or_default(),
                deed.text
            ))
        });
        let block = |title: &str, is_story: bool, lines: Vec<Line>| Block {
            title: title.into(),
            tiles: !is_story,
            is_story,
            lines,
        };
        let own = [
            block("Other Scores", false, strays.collect()),
            block(
                "Description",
                true,
                description.map(|words| paragraph(words.into())).into_iter().collect(),
            ),
            block("Chronicle", true, deeds.collect()),
        ];
        sheet.outline().into_iter().chain(own).filter(|block| !block.lines.is_empty()).collect()
    }
}
