//! The part of a character that a sheet is made from.

use std::borrow::Cow;

use smol_str::SmolStr;

use crate::rules::{Class, Details, Keyed, PROFESSION, Ruleset, Score};

/// All that a sheet needs to know of a character.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    pub level: u32,
    pub choices: &'a Keyed<SmolStr>,
    pub attributes: &'a Keyed<Score>,
    pub details: &'a Details,
}

impl<'a> Subject<'a> {
    /// The classes, the first one first. A ruleset without classes has none.
    pub fn classes(&self, rules: &Ruleset) -> Cow<'a, [Class]> {
        match self.choices.get(PROFESSION) {
            _ if rules.classes.is_none() => Cow::default(),
            Some(only) if self.details.classes.is_empty() => {
                vec![Class::new(only, self.level)].into()
            }
            _ => self.details.classes.as_slice().into(),
        }
    }
}
