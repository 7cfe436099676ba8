//! Sheets for notes apps.

use std::sync::Arc;

use super::error::report;
use super::{ExchangeError, Label, Progress};
use crate::roster::Character;
use crate::rules::{Block, Line, Ruleset, Rulesets};
use crate::text::{self, joined};

pub fn write(
    characters: &[Arc<Character>],
    rulesets: &Rulesets,
    progress: Progress,
) -> Result<Vec<u8>, ExchangeError> {
    let mut sheets = Vec::new();
    for (at, character) in characters.iter().enumerate() {
        report(progress, at, characters.len(), 256)?;
        sheets.push(sheet(character, &rulesets.or_missing(&character.ruleset)));
    }
    Ok((sheets.join("\n\n---\n\n") + "\n").into())
}

fn sheet(character: &Character, rules: &Ruleset) -> String {
    let about = joined([character.calling(), character.particulars(), rules.name.clone()], " · ");
    let mut parts = vec![format!("# {}", inline(&character.name)), inline(&about)];
    if !character.tags.is_empty() {
        parts.push(Label::Tags(&inline(&character.tags.join(", "))).to_string());
    }
    for block in character.outline(rules) {
        parts.extend((!block.title.is_empty()).then(|| format!("## {}", inline(&block.title))));
        parts.push(body(&block, rules));
    }
    joined(parts, "\n\n")
}

fn body(block: &Block, rules: &Ruleset) -> String {
    let value = |line: &Line| {
        let rank = line
            .rank
            .and_then(|rank| rules.ranks.get(rank.checked_sub(1)?))
            .map_or("", |rank| &rank.name);
        let beside =
            line.beside.as_ref().map(|(name, value)| format!("{name} {value}")).unwrap_or_default();
        match joined([rank, &beside, &line.detail], ", ") {
            aside if aside.is_empty() || line.value.is_empty() => {
                inline(&joined([&line.value, &aside], ""))
            }
            aside => inline(&format!("{} ({aside})", line.value)),
        }
    };
    if block.tiles && block.lines.iter().all(|line| !line.name.is_empty()) {
        let row = |cell: &dyn Fn(&Line) -> String| {
            format!("| {} |", block.lines.iter().map(cell).collect::<Vec<_>>().join(" | "))
        };
        return [row(&|line| inline(&line.name)), row(&|_| ":-:".into()), row(&value)].join("\n");
    }
    let item = |line: &Line| match line.name.trim() {
        "" => format!("\n{}\n", paragraphs(&line.detail)),
        name => format!("- **{}** {}", inline(name), value(line)).trim_end().to_owned(),
    };
    joined(block.lines.iter().map(item), "\n").trim().to_owned()
}

/// Somebody's text on one line, with nothing in it that Markdown would act on.
fn inline(words: &str) -> String {
    let mut escaped = String::new();
    for letter in text::line(words).trim().chars() {
        if "\\`*_[]<>#|~&$^%=".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}

fn paragraphs(words: &str) -> String {
    let line = |line: &str| {
        let mut line = inline(line);
        // At the start of a line, these would begin a list or underline the line before.
        let digits = line.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(0);
        if line[digits..].starts_with(if digits > 0 { ['.', ')'] } else { ['-', '+'] }) {
            line.insert(digits, '\\');
        }
        line
    };
    let words = text::lines(words);
    joined(words.split("\n\n").map(|paragraph| joined(paragraph.lines().map(line), "  \n")), "\n\n")
}
