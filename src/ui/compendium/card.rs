//! An entry's description as a spell card or a stat block.

use relm4::gtk;
use relm4::gtk::glib::markup_escape_text;
use tr::tr;

use super::listed::hue;
use crate::rules::compendium::Automated;
use crate::text;
use crate::ui::widgets::pieces::{
    Message, button, column, grid, icon, label, paragraph, readable, row,
};
use crate::ui::widgets::{self, HUES, Sketch};
use crate::wording::compendium::{Card, Paragraph, ScoreCell, Target};

/// The place of a card's heading, which can take the focus.
pub const HEAD: &str = "head";

/// Beyond this many, the paragraphs of a section share a label, which keeps a long one quick.
const MOST_LABELS: usize = 40;

struct Parts<'a, M> {
    card: &'a Card,
    is_wide: bool,
    message: fn(String, Target) -> M,
}

/// `kind` gives it its colour. `message` is given the name of what a link belongs to, and its target.
pub fn card_sketch<M: Message>(
    card: &Card,
    kind: &str,
    is_wide: bool,
    message: fn(String, Target) -> M,
) -> Sketch<M> {
    let (title, subtitle) = (text::line(&card.title), text::line(&card.subtitle));
    // Labels without links are no stop for the keyboard, so this says it all.
    let spoken = format!("{title}. {}", text::clip(&card.to_string(), 4_000));
    let head = readable(2, HEAD, &spoken)
        .class(&["entry-head"])
        .class_among(&HUES, hue(kind))
        .and(paragraph(&title).class(&["title-1", "entry-title"]))
        .and(paragraph(&subtitle).class(&["entry-subtitle"]));
    let whole = column(0).class(&["card", "entry-card"]);
    // To align the card at the top without this column, GTK would lay it out at a dozen widths.
    column(0).and(whole.and(head).and(Parts { card, is_wide, message }.body()))
}

impl<M: Message> Parts<'_, M> {
    fn body(&self) -> Sketch<M> {
        let card = self.card;
        let across = |count: usize, wide: usize, narrow: usize| match self.is_wide {
            true => count.min(wide),
            false => narrow,
        };
        let facts = card.facts.iter().map(|fact| self.fact(fact));
        let scores = card.scores.iter().map(|cell| self.score(cell));
        let details = card.details.chunks(1).map(|line| self.words(line, Some(": ")));
        let sections = card.sections.iter().map(|section| {
            let heading = (!section.heading.is_empty())
                .then(|| paragraph(&section.heading).class(&["title-4", "entry-heading"]));
            let together = section.paragraphs.len().div_ceil(MOST_LABELS).max(1);
            let words = section.paragraphs.chunks(together);
            column(8).holding(heading).holding(words.map(|some| self.words(some, Some(". "))))
        });
        let picture = match card.automated {
            Automated::Full => "object-select-symbolic",
            Automated::Partial | Automated::None => "help-about-symbolic",
        };
        let about = text::line(&format!("{} · {}", card.source, card.automated)).into_owned();
        let foot = row(6).and(icon(picture, 12)).and(paragraph(&about));
        column(14)
            .class(&["entry-body"])
            .holding(tiles("facts", across(card.facts.len(), 4, 2), facts))
            .holding(tiles("scores", across(card.scores.len(), 6, 3), scores))
            .holding((!card.details.is_empty()).then(|| column(3).holding(details)))
            .holding(sections)
            .and(foot.class(&["caption", "dim-label", "entry-foot"]))
    }

    fn fact(&self, fact: &Paragraph) -> Sketch<M> {
        column(1)
            .class(&["entry-fact"])
            .and(paragraph(&text::line(&fact.lead)).class(&["caption-heading", "entry-label"]))
            .and(self.words(std::slice::from_ref(fact), None))
    }

    fn score(&self, cell: &ScoreCell) -> Sketch<M> {
        let name = &cell.name;
        let names =
            [(tr!("{name} check", name), None), (tr!("{name} save", name), Some(tr!("Save")))];
        let rolls =
            cell.rolls.iter().flatten().zip(names).map(|((bonus, dice), (what, caption))| {
                let bonus = text::integer(*bonus, true);
                let class = if caption.is_some() { "caption" } else { "heading" };
                let shown = label(&text::joined([caption.as_deref().unwrap_or(""), &bonus], " "));
                button(shown.class(&[class]).centred())
                    .class(&["flat"])
                    .spoken_tooltip(&tr!("Roll {what}, {bonus}", what, bonus))
                    .sends((self.message)(what, Target::Roll(dice.clone())))
            });
        let [short, score] =
            [&*text::line(&cell.short), &text::integer(cell.score.into(), false)].map(paragraph);
        column(0)
            .class(&["entry-fact", "entry-score"])
            .and(short.centred().class(&["caption-heading", "entry-label"]))
            .and(score.centred().class(&["tile-number"]))
            .holding(rolls)
    }

    /// With nothing to put `after_lead`, the leads are left out.
    fn words(&self, paragraphs: &[Paragraph], after_lead: Option<&str>) -> Sketch<M> {
        // A distance stays on one line with its unit.
        let escaped =
            |words: &str| markup_escape_text(&text::lines(words).replace(" ft", "\u{A0}ft"));
        let (mut lines, mut links) = (Vec::new(), Vec::new());
        for one in paragraphs {
            let lead = after_lead.filter(|_| !one.lead.is_empty());
            let mut line = lead
                .map(|after| format!("<b>{}{after}</b>", escaped(&one.lead)))
                .unwrap_or_default();
            let owner = one.lead.split(" (").next().unwrap_or_default();
            for (words, target) in self.card.marked(one) {
                let (words, number) = (escaped(words), links.len());
                line += &match &target {
                    Some(Target::Roll(_)) => format!("<a href='{number}'><b>{words}</b></a>"),
                    Some(Target::Entry(_)) => format!("<a href='{number}'>{words}</a>"),
                    None => words.into(),
                };
                links.extend(target.map(|target| (self.message)(owner.into(), target)));
            }
            lines.push(line);
        }
        // The fewer lines it takes at its narrowest, the sooner it is measured.
        Sketch::of(if after_lead.is_some() { 18 } else { 5 }, |narrowest| {
            let label = widgets::paragraph("", &["entry-words"]);
            label.set_width_chars(*narrowest);
            label
        })
        .with(lines.join("\n"), |label: &gtk::Label, markup| label.set_markup(markup))
        .links(links)
    }
}

fn tiles<M: Message>(
    name: &str,
    across: usize,
    all: impl ExactSizeIterator<Item = Sketch<M>>,
) -> Option<Sketch<M>> {
    let placed = |(at, tile): (usize, Sketch<M>)| tile.wide().at(at % across, at / across);
    (all.len() > 0)
        .then(|| grid((6, 6), true).known_as(name.into()).holding(all.enumerate().map(placed)))
}
