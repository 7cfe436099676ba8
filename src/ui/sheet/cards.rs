//! Turning the ruleset's sections into widgets.

use relm4::gtk;
use tr::tr;

use super::messages::SheetDialog;
use super::pieces::{Piece, column, paragraph, plain_button, quiet_button, wrapping};
use crate::roster::Character;
use crate::rules::{Part, Section, Sheet};
use crate::text;
use crate::ui::compendium::Subject;

#[derive(Clone, Copy)]
pub struct Cards<'a> {
    pub character: &'a Character,
    pub sheet: &'a Sheet<'a>,
    pub roomy: bool,
    /// For the narrow column that play needs in view at all times.
    pub dense: bool,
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
            Part::Slots => {
                sheet.rules.actions.slots.iter().any(|one| sheet.has_resource(one.resource.at))
            }
            Part::Actions => true,
            Part::Attacks => !sheet.weapons().is_empty(),
            Part::Features => !sheet.features().is_empty(),
            Part::Gear | Part::Entries(_) | Part::Proficiencies | Part::Notes => true,
        }
    }

    /// Tiles are cards themselves. Everything else in a section shares one.
    pub fn section(&self, section: &Section) -> Piece {
        let (mut tiles, mut shared) = (Vec::new(), Vec::new());
        for part in section.parts.iter().filter(|part| self.shows(part)) {
            match part {
                Part::Attributes => tiles.push(self.attributes()),
                Part::Values(values) if section.tiles => tiles.push(self.tiles(values)),
                Part::Values(values) => shared.push(self.rows(values)),
                Part::Resources(resources) => {
                    let held = resources.iter().filter(|at| self.sheet.has_resource(**at));
                    shared.extend(held.map(|at| self.resource(*at)));
                    shared.extend(self.pay_button(resources));
                }
                Part::Health => shared.extend(self.health()),
                Part::Rests => shared.push(self.rests()),
                Part::Conditions => shared.push(self.conditions()),
                Part::Slots => shared.push(self.slots()),
                Part::Attacks => shared.push(self.attacks()),
                Part::Actions => tiles.push(self.actions()),
                Part::Entries(at) if self.lists_spells(*at) => shared.push(self.spells(*at)),
                Part::Gear | Part::Entries(_) => shared.push(self.entries(part)),
                Part::Features => shared.push(self.features()),
                Part::Proficiencies => shared.push(editable_text(
                    &self.sheet.proficiencies().join(", "),
                    &tr!("Edit Proficiencies…"),
                    SheetDialog::Proficiencies,
                )),
                Part::Notes => shared.push(editable_text(
                    &self.sheet.details.notes,
                    &tr!("Write Notes…"),
                    SheetDialog::Notes,
                )),
            }
        }
        let card = (!shared.is_empty()).then(|| {
            column(if self.dense { 0 } else { 6 }).class(&["card", "sheet-card"]).holding(shared)
        });
        column(8).holding(tiles).holding(card)
    }

    fn features(&self) -> Piece {
        let group = |(giver, names): (smol_str::SmolStr, Vec<&str>)| {
            let describes = |button: Piece, place: &str, subject| {
                button.opens(&format!("feature {giver} {place}"), SheetDialog::Describe(subject))
            };
            let feature = |name: &&str| {
                let subject = Subject::Feature(giver.clone(), (*name).into());
                describes(plain_button(name).class(&["condition"]), name, subject)
            };
            let heading = plain_button(&giver).class(&["flat", "giver"]).aligned(gtk::Align::Start);
            column(2)
                .and(describes(heading, "", Subject::Giver(giver.clone())))
                .and(wrapping().holding(names.iter().map(feature)))
        };
        column(8).class(&["inset"]).holding(self.sheet.features().into_iter().map(group))
    }
}

/// Some text, over the button that edits it. Keyboard users read it in that dialog.
fn editable_text(words: &str, verb: &str, dialog: SheetDialog) -> Piece {
    let words = text::lines(&text::clip(words.trim(), super::story::SHOWN)).into_owned();
    let shown = (!words.is_empty()).then(|| paragraph(&words).class(&["body", "inset"]));
    column(2).holding(shown).and(quiet_button("document-edit-symbolic", verb).opens(verb, dialog))
}
