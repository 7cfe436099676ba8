//! Guards and bosses, and the rule that each kind fights by.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Monster {
    pub kind: MonsterKind,
    pub health: i64,
    pub attack: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MonsterKind {
    Rat,
    Goblin,
    Ogre,
    Skeleton,
    RatKing,
    GoblinKing,
    Dragon,
    Beetle,
    Bat,
    Slime,
    Mushroom,
    Hound,
    Boar,
    Ghost,
    Troll,
    SlimeQueen,
    GreatBoar,
    BoneLord,
    TrollChief,
    Golem,
    Hellhound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GuardRule {
    /// The sword does half damage. The ham does double, and takes no wear.
    Bony,
    Armoured,
    /// It strikes first.
    Swift,
    /// Each strike costs more durability.
    Acid,
    /// Beating it gives health.
    Edible,
    /// The ham does half damage, and the sword takes no wear.
    Hungry,
    /// Each of its blows hurts 1 more than the last.
    Raging,
    /// No strike takes more than half of its full health.
    Ghostly,
    /// It heals after each strike that it survives.
    Healing,
}

impl MonsterKind {
    /// What it is called among the pictures.
    pub fn id(self) -> &'static str {
        [
            "rat",
            "goblin",
            "ogre",
            "skeleton",
            "rat-king",
            "goblin-king",
            "dragon",
            "beetle",
            "bat",
            "slime",
            "mushroom",
            "hound",
            "boar",
            "ghost",
            "troll",
            "slime-queen",
            "great-boar",
            "bone-lord",
            "troll-chief",
            "golem",
            "hellhound",
        ][self as usize]
    }

    pub fn rule(self) -> Option<GuardRule> {
        Some(match self {
            Self::Rat | Self::Goblin | Self::Ogre => return None,
            Self::RatKing | Self::GoblinKing | Self::Dragon => return None,
            Self::Skeleton | Self::BoneLord => GuardRule::Bony,
            Self::Beetle | Self::Golem => GuardRule::Armoured,
            Self::Bat => GuardRule::Swift,
            Self::Slime | Self::SlimeQueen => GuardRule::Acid,
            Self::Mushroom => GuardRule::Edible,
            Self::Hound | Self::Hellhound => GuardRule::Hungry,
            Self::Boar | Self::GreatBoar => GuardRule::Raging,
            Self::Ghost => GuardRule::Ghostly,
            Self::Troll | Self::TrollChief => GuardRule::Healing,
        })
    }
}
