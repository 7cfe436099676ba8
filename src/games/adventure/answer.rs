//! What a player can choose, and how each choice is typed.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Take,
    Wield,
    Leave,
    /// Put the enhancement on this, use the room for it, or fight the boss with it.
    With(WeaponKind),
    /// Go through a door, and fight its guard, if it has one, with this.
    Door(Side, Option<WeaponKind>),
    Retire,
    /// Eat a layer, as an iron stomach can.
    Eat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WeaponKind {
    Sword,
    Ham,
    Fists,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    RunOver,
    NotAChoice { typed: String, options: Vec<Answer> },
}

impl WeaponKind {
    pub const WEAPONS: [Self; 2] = [Self::Sword, Self::Ham];

    pub fn id(self) -> &'static str {
        ["sword", "ham", "fists"][self as usize]
    }

    pub fn other(self) -> Self {
        if self == Self::Sword { Self::Ham } else { Self::Sword }
    }
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn id(self) -> &'static str {
        ["left", "right"][self as usize]
    }
}

impl Answer {
    /// The one of `options` that `typed` names. Words that could mean only one may be left out.
    pub fn among(options: &[Self], typed: &str) -> Option<Self> {
        let typed = crate::text::fold(typed).split_whitespace().collect::<Vec<_>>().join(" ");
        let only = |fits: &dyn Fn(&Self) -> bool| {
            let mut fitting = options.iter().copied().filter(fits);
            fitting.next().filter(|_| fitting.next().is_none())
        };
        only(&|option| option.to_string() == typed).or_else(|| match typed.as_str() {
            "take" => {
                only(&|option| matches!(option, Self::With(arm) if *arm != WeaponKind::Fists))
                    .filter(|_| options.contains(&Self::Leave))
            }
            side => only(&|option| matches!(option, Self::Door(door, _) if door.id() == side)),
        })
    }
}

/// The answer as it is typed, which is the same in every language.
impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Take => formatter.write_str("take"),
            Self::Wield => formatter.write_str("wield"),
            Self::Leave => formatter.write_str("leave"),
            Self::Eat => formatter.write_str("eat"),
            Self::Retire => formatter.write_str("retire"),
            Self::With(arm) => formatter.write_str(arm.id()),
            Self::Door(side, None) => formatter.write_str(side.id()),
            Self::Door(side, Some(arm)) => write!(formatter, "{} {}", side.id(), arm.id()),
        }
    }
}
