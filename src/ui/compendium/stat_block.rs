//! A monster's stat block to read, on a sheet or at the table.

use relm4::gtk::{self, glib::markup_escape_text};

use crate::text::{self, integer, joined};
use crate::ui::widgets::Sketch;
use crate::ui::widgets::pieces::{Message, clipped, column, label, paragraph, readable, row};
use crate::wording::compendium::{Card, Paragraph};

/// A name, a score, and the bonus to checks and to saves if the game has them.
pub fn scores<M: Message>(all: impl Iterator<Item = (String, i64, String)>) -> Sketch<M> {
    let cell = |(name, score, rolls): (String, i64, String)| {
        let small = |words: &str| clipped(words).class(&["caption", "dim-label"]).centred();
        column(0)
            .class(&["entry-fact", "score-cell"])
            .and(small(&name))
            .and(label(&score.to_string()).class(&["score"]).centred())
            .and(small(&rolls))
    };
    row(3).even().holding(all.map(cell))
}

fn led<M: Message>(lead: &str, words: &str) -> Sketch<M> {
    let [lead, words] =
        [lead, words].map(|part| markup_escape_text(&text::lines(part)).to_string());
    let markup = if lead.is_empty() { words } else { format!("<b>{lead}</b>  {words}") };
    Sketch::of((), |()| crate::ui::widgets::paragraph("", &["entry-words"]))
        .with(markup, |label: &gtk::Label, markup| label.set_markup(markup))
}

pub fn stat_block<M: Message>(card: &Card) -> Sketch<M> {
    let cells = card.scores.iter().map(|one| {
        let rolls = one.rolls.iter().flatten().map(|(bonus, _)| integer(*bonus, true));
        (one.short.clone(), one.score.into(), joined(rolls, " / "))
    });
    let lines =
        |all: &[Paragraph]| all.iter().map(|one| led(&one.lead, &one.text)).collect::<Vec<_>>();
    let sections = card.sections.iter().flat_map(|section| {
        let title = (!section.heading.is_empty())
            .then(|| label(&section.heading).class(&["entry-heading", "title-4"]));
        title.into_iter().chain(lines(&section.paragraphs))
    });
    let facts = joined(card.facts.iter().map(|one| format!("{} {}", one.lead, one.text)), " · ");
    readable(6, "reference", &card.to_string())
        .class(&["card", "table-reference"])
        .and(paragraph(&facts))
        .and(scores(cells))
        .holding(lines(&card.details))
        .holding(sections)
}
