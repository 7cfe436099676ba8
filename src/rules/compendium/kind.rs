//! The kinds of entry that every compendium can have. A ruleset may add more.

pub use crate::rules::GEAR;
use crate::rules::{PROFESSION, RACE};

pub const SPELL: &str = "spell";
pub const MONSTER: &str = "monster";
pub const MAGIC_ITEM: &str = "magic-item";
pub const FEAT: &str = "feat";
pub const FEATURE: &str = "feature";
pub const CLASS: &str = "class";
pub const SUBCLASS: &str = "subclass";
pub const SPECIES: &str = "species";
pub const BACKGROUND: &str = "background";
pub const CONDITION: &str = "condition";
pub const ACTION: &str = "action";
pub const MASTERY: &str = "mastery";
pub const PROPERTY: &str = "property";

/// In the order that they are listed. A name that several kinds have means the first.
pub const ALL: [&str; 14] = [
    SPELL, MONSTER, MAGIC_ITEM, GEAR, CONDITION, FEAT, CLASS, SUBCLASS, SPECIES, BACKGROUND,
    FEATURE, ACTION, MASTERY, PROPERTY,
];

/// Each kind whose entries are options, and the key of their choice.
pub const CHOICES: [(&str, &str); 4] =
    [(CLASS, PROFESSION), (SUBCLASS, "subclass"), (SPECIES, RACE), (BACKGROUND, "background")];

/// The kind of the options of the ruleset's choice with that key.
pub fn of_choice(key: &str) -> Option<&'static str> {
    CHOICES.iter().find(|(_, own)| *own == key).map(|(kind, _)| *kind)
}

/// Those that give features.
pub const GIVERS: [&str; 4] = [CLASS, SUBCLASS, SPECIES, BACKGROUND];
