//! An entry's grants with their formulas read, as a sheet applies them.

use std::sync::Arc;

use super::entry::CompendiumEntry;
use super::grants::Grants;
use crate::rules::formula::Formula;
use crate::rules::ruleset::Effect;

/// One part of some grants. What cannot be read under the ruleset is left out.
#[derive(Debug, Default)]
pub struct LinkedGrants {
    /// Without its effects and its other parts.
    pub grants: Grants,
    pub when: Option<Formula>,
    pub effects: Vec<Effect>,
    /// The values that it trains.
    pub trains: Vec<usize>,
}

/// A feature that an option gives without being asked for.
#[derive(Debug)]
pub struct LinkedFeature {
    pub level: u32,
    pub content: &'static Arc<CompendiumEntry>,
    pub grants: Vec<Arc<LinkedGrants>>,
}
