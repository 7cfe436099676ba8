//! Everything that can be done to a character from their sheet.

use smol_str::SmolStr;

use crate::rules::{Adjustment, Entry, EntryId, Keyed, Score};

/// Resources, rests, conditions and values are named by their keys or names.
#[derive(Clone, Debug, PartialEq)]
pub enum PlayAction {
    Damage(i64),
    Heal(i64),
    /// Adds to a resource, or spends some.
    Count(SmolStr, i64),
    Set(SmolStr, i64),
    /// Spends one of a resource that heals, and heals this much.
    Recover(SmolStr, i64),
    Rest(SmolStr),
    Condition(SmolStr, bool),
    Train(SmolStr, usize),
    /// Its `weapon` may be a weapon's id or its name.
    Adjust(Adjustment),
    Unadjust(Adjustment),
    Place(Keyed<Keyed<Score>>),
    Add(Box<Entry>),
    /// Takes the place of the entry with the same id.
    Replace(Box<Entry>),
    Remove(EntryId),
    /// Equips an entry or puts it away.
    Switch(EntryId, bool),
    /// Spends uses of an entry, or with a negative number gives them back.
    Use(EntryId, i64),
    Notes(String),
    Proficiencies(Vec<String>),
    LevelUp(LevelUp),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelUp {
    /// One that the character has or one of the ruleset's. With none, their first.
    pub class: Option<SmolStr>,
    /// What the class's die showed, if it was rolled.
    pub rolled: Option<u32>,
    /// One of the options that `Character::openings` gives for the new level.
    pub option: Option<SmolStr>,
}
