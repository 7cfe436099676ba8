//! One game's attributes and choices.

use serde::Deserialize;
use smol_str::SmolStr;

use crate::text;

#[derive(Debug, Deserialize)]
pub struct Ruleset {
    pub id: SmolStr,
    pub name: String,
    pub max_level: u32,
    pub choices: Vec<Choice>,
    pub attributes: Vec<Attribute>,
}

/// Something that a character picks one of, such as a race.
#[derive(Debug, Deserialize)]
pub struct Choice {
    pub key: SmolStr,
    pub name: String,
    options: Vec<Pick>,
}

#[derive(Debug, Deserialize)]
struct Pick {
    name: SmolStr,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Attribute {
    pub key: SmolStr,
    pub name: String,
    pub short: String,
    pub min: i32,
    pub max: i32,
    pub start: i32,
    /// What a character whose highest attribute this is brings to the adventure.
    pub knack: Option<SmolStr>,
}

impl Ruleset {
    /// Stands in for a ruleset that a character names but the program does not have.
    pub fn missing(id: &str) -> Self {
        Self {
            id: id.into(),
            name: text::quoted(id),
            max_level: 1,
            choices: Vec::new(),
            attributes: Vec::new(),
        }
    }

    /// The attribute that `typed` names, by key, name or abbreviation.
    pub fn attribute(&self, typed: &str) -> Option<&Attribute> {
        let typed = text::loose(typed);
        self.attributes.iter().find(|attribute| {
            [attribute.key.as_str(), &attribute.name, &attribute.short]
                .iter()
                .any(|name| text::loose(name) == typed)
        })
    }
}

impl Choice {
    pub fn options(&self) -> impl Iterator<Item = &SmolStr> {
        self.options.iter().map(|option| &option.name)
    }

    /// The option that `typed` names, ignoring case, accents and punctuation.
    pub fn find(&self, typed: &str) -> Option<&SmolStr> {
        let typed = text::loose(typed);
        self.options().find(|option| text::loose(option) == typed)
    }
}

impl Attribute {
    /// The score that `typed` stands for, if it is a whole number within range.
    pub fn parse(&self, typed: &str) -> Option<i32> {
        // Folding turns the full-width digits of an East Asian keyboard into plain ones.
        let score = text::fold(typed.trim()).parse().ok()?;
        (self.min..=self.max).contains(&score).then_some(score)
    }

    /// How far along the range `score` lies, from 0 to 1.
    pub fn fraction(&self, score: i32) -> f64 {
        let floor = f64::from(self.min.min(0));
        ((f64::from(score) - floor) / (f64::from(self.max) - floor).max(1.0)).clamp(0.0, 1.0)
    }
}
