//! The kinds of entry that every compendium can have. A ruleset may add more.

pub use crate::rules::GEAR;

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

/// Those that give features.
pub const GIVERS: [&str; 4] = [CLASS, SUBCLASS, SPECIES, BACKGROUND];
