//! An entry's description, in the parts that a card shows.

use smol_str::SmolStr;
use tr::tr;

use crate::rules::compendium::Automated;
use crate::text::{self, joined};
use crate::wording::display::display;

/// It shows as plain text, without its title.
#[derive(Clone, Debug)]
pub struct Card {
    pub title: String,
    pub subtitle: String,
    /// The few that are wanted at a glance, such as a spell's range.
    pub facts: Vec<Paragraph>,
    pub scores: Vec<ScoreCell>,
    /// A line each.
    pub details: Vec<Paragraph>,
    pub sections: Vec<Section>,
    /// The name of its pack.
    pub source: String,
    pub automated: Automated,
    /// Names that are links wherever they stand.
    pub links: Vec<(String, Target)>,
}

#[derive(Clone, Debug, Default)]
pub struct Section {
    pub heading: String,
    pub paragraphs: Vec<Paragraph>,
}

#[derive(Clone, Debug, Default)]
pub struct Paragraph {
    /// A few words in bold at its start.
    pub lead: String,
    pub text: String,
    /// Words in it that do something, besides dice and the card's links.
    pub anchors: Vec<(String, Target)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// Dice notation.
    Roll(String),
    /// An entry's full id.
    Entry(SmolStr),
}

/// One of a monster's attributes.
#[derive(Clone, Debug)]
pub struct ScoreCell {
    pub name: String,
    pub short: String,
    pub score: i32,
    /// Its modifier and then its save, each with the dice that roll it, in a game that has them.
    pub rolls: Option<[(i64, String); 2]>,
}

impl Paragraph {
    pub(super) fn new(lead: impl Into<String>, text: impl Into<String>) -> Self {
        Self { lead: lead.into(), text: text.into(), anchors: Vec::new() }
    }

    /// One for each line of some free text.
    pub(super) fn of_lines(text: &str) -> impl Iterator<Item = Self> {
        text.lines().map(str::trim).filter(|line| !line.is_empty()).map(|line| Self::new("", line))
    }
}

display!(ScoreCell, |ScoreCell { short, score, rolls, .. }| match rolls {
    Some([(modifier, _), (save, _)]) => {
        let (modifier, save) = (text::integer(*modifier, true), text::integer(*save, true));
        match modifier == save {
            true => format!("{short} {score} ({modifier})"),
            false => tr!("{short} {score} ({modifier}, save {save})", short, score, modifier, save),
        }
    }
    None => format!("{short} {score}"),
});

display!(Card, |card| {
    let fact = |one: &Paragraph| format!("{}: {}", one.lead, one.text);
    let scores = joined(card.scores.iter().map(ToString::to_string), " · ");
    let head = [card.subtitle.clone()]
        .into_iter()
        .chain(card.facts.iter().map(fact))
        .chain([scores])
        .chain(card.details.iter().map(fact));
    let sections = card.sections.iter().map(|Section { heading, paragraphs }| {
        let paragraphs = paragraphs.iter().map(|one| joined([&one.lead, &one.text], ". "));
        joined([heading.clone()].into_iter().chain(paragraphs), "\n")
    });
    joined([joined(head, "\n")].into_iter().chain(sections), "\n\n")
});

display!(Automated, |automated| match automated {
    Automated::Full => tr!("All of this is mechanics"),
    Automated::Partial => tr!("Part of this is words, for the table to apply"),
    Automated::None => tr!("All of this is words, for the table to apply"),
});
