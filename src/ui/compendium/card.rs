//! An entry's description as a spell card or a stat block.

use std::rc::Rc;

use relm4::gtk::glib::{self, markup_escape_text};
use relm4::gtk::{self, prelude::*};
use tr::tr;

use super::listed::hue;
use crate::rules::compendium::Automated;
use crate::text;
use crate::ui::widgets::{Named, centred, column, decoration, label, paragraph, readable, row};
use crate::wording::compendium::{Card, Paragraph, ScoreCell, Target};

/// Beyond this many, the paragraphs of a section share a label, which keeps a long one quick.
const MOST_LABELS: usize = 40;

/// Is told what was activated, and the name of what it belongs to.
type OnTarget = Rc<dyn Fn(&str, Target)>;

struct Builder<'a> {
    card: &'a Card,
    is_wide: bool,
    on_target: OnTarget,
}

/// `kind` gives it its colour. Its first child is its heading, which can take the focus.
pub fn card_view(
    card: &Card,
    kind: &str,
    is_wide: bool,
    on_target: impl Fn(&str, Target) + 'static,
) -> gtk::Box {
    let builder = Builder { card, is_wide, on_target: Rc::new(on_target) };
    let (title, subtitle) = (text::line(&card.title), text::line(&card.subtitle));
    let head = readable(2, &["entry-head"]);
    head.append(&paragraph(&title, &["title-1", "entry-title"]));
    head.append(&paragraph(&subtitle, &["entry-subtitle"]));
    // Labels without links are no stop for the keyboard, so this says it all.
    head.set_spoken(&text::line(&format!("{title}. {}", text::clip(&card.to_string(), 4_000))));
    let body = column(14, &["entry-body"]);
    builder.fill(&body);
    let whole = column(0, &["card", "entry-card", hue(kind)]);
    whole.set_overflow(gtk::Overflow::Hidden);
    whole.set_valign(gtk::Align::Start);
    whole.append(&head);
    whole.append(&body);
    whole
}

impl Builder<'_> {
    fn fill(&self, body: &gtk::Box) {
        let card = self.card;
        if !card.facts.is_empty() {
            let across = if self.is_wide { card.facts.len().min(4) } else { 2 };
            body.append(&tiles(across, card.facts.iter().map(|fact| self.fact(fact))));
        }
        if !card.scores.is_empty() {
            let across = if self.is_wide { card.scores.len().min(6) } else { 3 };
            body.append(&tiles(across, card.scores.iter().map(|cell| self.score(cell))));
        }
        if !card.details.is_empty() {
            let lines = column(3, &[]);
            card.details
                .iter()
                .for_each(|line| lines.append(&self.words(std::slice::from_ref(line), ": ")));
            body.append(&lines);
        }
        for section in &card.sections {
            let part = column(8, &[]);
            if !section.heading.is_empty() {
                part.append(&paragraph(&section.heading, &["title-4", "entry-heading"]));
            }
            let together = section.paragraphs.len().div_ceil(MOST_LABELS).max(1);
            section
                .paragraphs
                .chunks(together)
                .for_each(|some| part.append(&self.words(some, ". ")));
            body.append(&part);
        }
        let icon = match card.automated {
            Automated::Full => "object-select-symbolic",
            Automated::Partial | Automated::None => "help-about-symbolic",
        };
        let about = text::line(&format!("{} · {}", card.source, card.automated)).into_owned();
        let foot =
            row(6, &[decoration(icon, 12).upcast_ref(), paragraph(&about, &[]).upcast_ref()]);
        foot.set_css_classes(&["caption", "dim-label", "entry-foot"]);
        body.append(&foot);
    }

    fn fact(&self, fact: &Paragraph) -> gtk::Box {
        let tile = column(1, &["entry-fact"]);
        tile.append(&paragraph(&text::line(&fact.lead), &["caption-heading", "entry-label"]));
        tile.append(&self.label(std::slice::from_ref(fact), None));
        tile
    }

    fn score(&self, cell: &ScoreCell) -> gtk::Box {
        let tile = column(0, &["entry-fact", "entry-score"]);
        let name = centred(&text::line(&cell.short), "caption-heading");
        name.add_css_class("entry-label");
        tile.append(&name);
        tile.append(&centred(&text::integer(cell.score.into(), false), "tile-number"));
        let name = &cell.name;
        let names =
            [(tr!("{name} check", name), None), (tr!("{name} save", name), Some(tr!("Save")))];
        for ((bonus, dice), (what, caption)) in cell.rolls.iter().flatten().zip(names) {
            let bonus = text::integer(*bonus, true);
            let classes: &[&str] = if caption.is_some() { &["caption"] } else { &["heading"] };
            let shown =
                label(&text::joined([caption.as_deref().unwrap_or(""), &bonus], " "), classes);
            shown.set_xalign(0.5);
            let button = gtk::Button::builder().child(&shown).css_classes(["flat"]).build();
            button.set_spoken_tooltip(&text::line(&tr!("Roll {what}, {bonus}", what, bonus)));
            let (on_target, dice) = (self.on_target.clone(), dice.clone());
            button.connect_clicked(move |_| on_target(&what, Target::Roll(dice.clone())));
            tile.append(&button);
        }
        tile
    }

    fn words(&self, paragraphs: &[Paragraph], after_lead: &str) -> gtk::Label {
        self.label(paragraphs, Some(after_lead))
    }

    /// With nothing to put `after_lead`, the leads are left out.
    fn label(&self, paragraphs: &[Paragraph], after_lead: Option<&str>) -> gtk::Label {
        // A distance stays on one line with its unit.
        let escaped =
            |words: &str| markup_escape_text(&text::lines(words).replace(" ft", "\u{A0}ft"));
        let (mut lines, mut targets) = (Vec::new(), Vec::new());
        for one in paragraphs {
            let lead = after_lead.filter(|_| !one.lead.is_empty());
            let mut line = lead
                .map(|after| format!("<b>{}{after}</b>", escaped(&one.lead)))
                .unwrap_or_default();
            for (words, target) in self.card.marked(one) {
                let words = escaped(words);
                line += &match &target {
                    Some(Target::Roll(_)) => {
                        format!("<a href='{}'><b>{words}</b></a>", targets.len())
                    }
                    Some(Target::Entry(_)) => format!("<a href='{}'>{words}</a>", targets.len()),
                    None => words.into(),
                };
                targets.extend(target.map(|target| (one.lead.clone(), target)));
            }
            lines.push(line);
        }
        let label = paragraph("", &["entry-words"]);
        // The fewer lines it takes at its narrowest, the sooner it is measured.
        label.set_width_chars(if after_lead.is_some() { 18 } else { 5 });
        label.set_markup(&lines.join("\n"));
        let on_target = self.on_target.clone();
        label.connect_activate_link(move |_, at| {
            if let Some((lead, target)) = at.parse().ok().and_then(|at: usize| targets.get(at)) {
                on_target(lead.split(" (").next().unwrap_or(lead), target.clone());
            }
            glib::Propagation::Stop
        });
        label
    }
}

fn tiles(across: usize, all: impl Iterator<Item = gtk::Box>) -> gtk::Grid {
    let grid =
        gtk::Grid::builder().column_homogeneous(true).column_spacing(6).row_spacing(6).build();
    for (at, tile) in all.enumerate() {
        tile.set_hexpand(true);
        grid.attach(&tile, (at % across) as i32, (at / across) as i32, 1, 1);
    }
    grid
}
