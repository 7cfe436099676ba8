//! Turning the ruleset's sections into widgets.

use relm4::Sender;
use relm4::gtk::{self, prelude::*};

use super::Input;
use crate::roster::{Act, Character};
use crate::rules::{Part, Section, Sheet};
use crate::text;
use crate::ui::roster::asks::Ask;
use crate::ui::send;
use crate::ui::widgets::{column, paragraph};

pub struct Cards<'a> {
    pub character: &'a Character,
    pub sheet: &'a Sheet<'a>,
    pub input: &'a Sender<Input>,
    pub roomy: bool,
}

impl Cards<'_> {
    /// Whether the section has anything to show for this character.
    pub fn fills(&self, section: &Section) -> bool {
        section.parts.iter().any(|part| self.shows(part))
    }

    fn shows(&self, part: &Part) -> bool {
        let (sheet, rules) = (self.sheet, self.sheet.rules);
        match part {
            Part::Attributes => self.character.scores(sheet).next().is_some(),
            Part::Values(values) => values.iter().any(|at| sheet.applies(*at)),
            Part::Resources(resources) => resources.iter().any(|at| sheet.has_resource(*at)),
            Part::Health => rules.health.is_some(),
            Part::Rests => !rules.rests.is_empty(),
            Part::Conditions => !rules.conditions.is_empty(),
            Part::Attacks => !sheet.weapons().is_empty(),
            Part::Features => !sheet.features().is_empty(),
            Part::Gear | Part::Entries(_) | Part::Proficiencies | Part::Notes => true,
        }
    }

    /// Tiles are cards themselves. Everything else in a section shares one.
    pub fn section(&self, section: &Section) -> gtk::Box {
        let (all, card) = (column(8, &[]), column(6, &["card", "sheet-card"]));
        for part in section.parts.iter().filter(|part| self.shows(part)) {
            match part {
                Part::Attributes => all.append(&self.attributes()),
                Part::Values(values) if section.tiles => all.append(&self.tiles(values)),
                Part::Values(values) => card.append(&self.rows(values)),
                Part::Resources(resources) => {
                    let held = resources.iter().filter(|at| self.sheet.has_resource(**at));
                    held.for_each(|at| card.append(&self.resource(*at)));
                }
                Part::Health => card.append(&self.health()),
                Part::Rests => card.append(&self.rests()),
                Part::Conditions => card.append(&self.conditions()),
                Part::Attacks => card.append(&self.attacks()),
                Part::Gear | Part::Entries(_) => card.append(&self.entries(part)),
                Part::Features => card.append(&self.features()),
                Part::Proficiencies => card.append(&self.writing(
                    &self.sheet.proficiencies().join(", "),
                    "Edit Proficiencies…",
                    Ask::Proficiencies,
                )),
                Part::Notes => card.append(&self.writing(
                    &self.sheet.details.notes,
                    "Write Notes…",
                    Ask::Notes,
                )),
            }
        }
        if card.first_child().is_some() {
            all.append(&card);
        }
        all
    }

    /// `place` is how the button is found again, to keep the focus, when the sheet is rebuilt.
    pub fn wire<B: IsA<gtk::Button> + IsA<gtk::Widget>>(
        &self,
        button: B,
        place: &str,
        message: Input,
    ) -> B {
        button.set_widget_name(&format!("{}{}", super::PLACE, text::line(place)));
        button.connect_clicked(send(self.input, message));
        button
    }

    pub fn acting(&self, button: gtk::Button, place: &str, act: Act) -> gtk::Button {
        self.wire(button, place, Input::Act(act))
    }

    pub fn asking(&self, button: gtk::Button, place: &str, ask: Ask) -> gtk::Button {
        self.wire(button, place, Input::Ask(ask))
    }

    fn features(&self) -> gtk::Box {
        let list = column(8, &["inset"]);
        for (source, names) in self.sheet.features() {
            let group = column(0, &[]);
            group.append(&paragraph(&text::line(&source), &["heading"]));
            group.append(&paragraph(&text::line(&names.join(", ")), &[]));
            list.append(&group);
        }
        list
    }

    fn writing(&self, words: &str, verb: &str, ask: Ask) -> gtk::Box {
        let list = column(2, &[]);
        if !words.trim().is_empty() {
            list.append(&paragraph(
                &text::lines(&text::clip(words.trim(), super::story::SHOWN)),
                &["body", "inset"],
            ));
        }
        list.append(&self.asking(self.quiet_button("document-edit-symbolic", verb), verb, ask));
        list
    }

    /// The flat button at the foot of a card.
    pub fn quiet_button(&self, icon: &str, words: &str) -> gtk::Button {
        use crate::ui::widgets::{Named, clipped, decoration, row};
        let inside = row(8, &[decoration(icon, 16).upcast_ref(), clipped(words, &[]).upcast_ref()]);
        let button = gtk::Button::builder()
            .child(&inside)
            .halign(gtk::Align::Start)
            .css_classes(["flat", "quiet"])
            .build();
        button.set_spoken(text::line(words).trim_end_matches('…'));
        button
    }
}
