//! The sections of a sheet.

use schemars::JsonSchema;
use serde::Deserialize;

use super::error::{RulesetError, RulesetProblem, Within};
use super::keys::Keys;
use super::{GEAR, Ruleset};
use crate::rules::NameKind;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a section")]
pub struct Section {
    #[serde(default)]
    pub title: String,
    /// The tab that it is on. With none, that of the section before.
    #[serde(default)]
    pub page: String,
    show: Keys,
    /// Its values are large tiles, and not rows.
    #[serde(default)]
    pub tiles: bool,
    /// It is drawn small, in a narrow column beside the other sections of its tab.
    #[serde(default)]
    pub side: bool,
    #[serde(skip)]
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Attributes,
    Values(Vec<usize>),
    Resources(Vec<usize>),
    Health,
    Rests,
    Conditions,
    Attacks,
    /// Attacks, and all else that the character can do now.
    Actions,
    Slots,
    Gear,
    /// Of the kind at this place in the ruleset.
    Entries(usize),
    Features,
    Proficiencies,
    Notes,
}

/// No kind of entry can have the name of one of so many blocks. It wins over a later one.
pub(super) const RESERVED_BLOCKS: usize = 9;

pub(super) const BLOCKS: [(&str, Part); 11] = [
    ("attributes", Part::Attributes),
    ("health", Part::Health),
    ("rests", Part::Rests),
    ("conditions", Part::Conditions),
    ("attacks", Part::Attacks),
    (GEAR, Part::Gear),
    ("features", Part::Features),
    ("proficiencies", Part::Proficiencies),
    ("notes", Part::Notes),
    ("actions", Part::Actions),
    ("slots", Part::Slots),
];

impl Ruleset {
    /// The names of the sheet's tabs, in order.
    pub fn pages(&self) -> Vec<&str> {
        let pages: indexmap::IndexSet<&str> =
            self.sheet.iter().map(|section| section.page.as_str()).collect();
        pages.into_iter().collect()
    }

    pub(super) fn link_sheet(&mut self) -> Result<(), RulesetError> {
        let mut sections = std::mem::take(&mut self.sheet);
        let mut page = String::new();
        let has_pages = sections.iter().any(|section| !section.page.is_empty());
        for (at, section) in sections.iter_mut().enumerate() {
            if !section.page.is_empty() {
                page.clone_from(&section.page);
            } else if has_pages && at == 0 {
                return Err(RulesetProblem::FirstSectionWithoutPage.into()).at("sheet", at);
            }
            section.page.clone_from(&page);
            for key in &section.show.texts {
                match (section.parts.last_mut(), self.part(key).within("show").at("sheet", at)?) {
                    (Some(Part::Values(run)), Part::Values(more))
                    | (Some(Part::Resources(run)), Part::Resources(more)) => run.extend(more),
                    (_, part) => section.parts.push(part),
                }
            }
        }
        let size = |part: &Part| match part {
            Part::Values(run) | Part::Resources(run) => run.len(),
            _ => 20,
        };
        if sections.iter().flat_map(|section| &section.parts).map(size).sum::<usize>() > 1_000 {
            return Err(RulesetProblem::SheetTooLarge.into()).within("sheet");
        }
        self.sheet = if sections.is_empty() { self.usual_sheet() } else { sections };
        Ok(())
    }

    fn part(&self, key: &str) -> Result<Part, RulesetError> {
        let values = self.values_of(key);
        let resources = self.resources_of(key);
        if values.iter().any(|at| self.values[*at].of_weapon) {
            Err(RulesetProblem::ShowsWeaponValue.into())
        } else if !values.is_empty() {
            Ok(Part::Values(values))
        } else if !resources.is_empty() {
            Ok(Part::Resources(resources))
        } else if let Some(at) = self.entries.iter().position(|kind| kind.key == key) {
            Ok(Part::Entries(at))
        } else if let Some((_, part)) = BLOCKS.into_iter().find(|(name, _)| *name == key) {
            Ok(part)
        } else {
            let keys = self.scope.symbols.keys().chain(self.groups());
            let keys = keys.chain(self.entries.iter().map(|kind| &kind.key)).map(AsRef::as_ref);
            Err(NameKind::Key.not_found(key, keys.chain(BLOCKS.map(|(name, _)| name))).into())
        }
    }

    pub fn resources_of(&self, key: &str) -> Vec<usize> {
        let is_named = |at: &usize| {
            let resource = &self.resources[*at];
            resource.key == key || resource.group.as_deref() == Some(key)
        };
        (0..self.resources.len()).filter(is_named).collect()
    }

    /// A place for everything, for a ruleset that lays out no sheet of its own.
    fn usual_sheet(&self) -> Vec<Section> {
        let values = |trained: bool| {
            let is_shown = |at: &usize| {
                let value = &self.values[*at];
                let is_score = self.attributes.get(*at).is_some_and(|attribute| !attribute.minor);
                !is_score && !value.hidden && !value.of_weapon && value.trained == trained
            };
            Part::Values((0..self.values.len()).filter(is_shown).collect())
        };
        let health = self.health.as_ref().map(|health| health.resource.at);
        let resources = (0..self.resources.len()).filter(|at| Some(*at) != health).collect();
        let mut sections = vec![
            ("Attributes", vec![Part::Attributes]),
            ("Values", vec![values(false)]),
            ("Resources", vec![Part::Health, Part::Resources(resources), Part::Rests]),
            ("Skills", vec![values(true)]),
            ("Attacks", vec![Part::Attacks]),
            ("Conditions", vec![Part::Conditions]),
            ("Features", vec![Part::Features]),
            ("Gear", vec![Part::Gear]),
        ];
        let kinds = self.entries.iter().enumerate();
        sections.extend(kinds.map(|(at, kind)| (kind.name.as_str(), vec![Part::Entries(at)])));
        sections.push(("Notes", vec![Part::Notes]));
        let section = |(title, parts): (&str, _)| Section {
            title: title.into(),
            tiles: title == "Values",
            parts,
            ..Section::default()
        };
        sections.into_iter().map(section).collect()
    }
}
