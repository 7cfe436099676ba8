//! What a player can choose, and how each choice is typed.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Take,
    Wield,
    Leave,
    /// Put the enhancement on this, or fight the boss with it.
    With(Arm),
    /// Go through a door, and fight its guard, if it has one, with this.
    Door(Side, Option<Arm>),
    Retire,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Arm {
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

impl Arm {
    pub const WEAPONS: [Self; 2] = [Self::Sword, Self::Ham];
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];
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
            "take" => only(&|option| matches!(option, Self::With(arm) if *arm != Arm::Fists))
                .filter(|_| options.contains(&Self::Leave)),
            side => {
                only(&|option| matches!(option, Self::Door(door, _) if door.to_string() == side))
            }
        })
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Take => formatter.write_str("take"),
            Self::Wield => formatter.write_str("wield"),
            Self::Leave => formatter.write_str("leave"),
            Self::Retire => formatter.write_str("retire"),
            Self::With(arm) => arm.fmt(formatter),
            Self::Door(side, None) => side.fmt(formatter),
            Self::Door(side, Some(arm)) => write!(formatter, "{side} {arm}"),
        }
    }
}

impl fmt::Display for Arm {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(["sword", "ham", "fists"][*self as usize])
    }
}

impl fmt::Display for Side {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(["left", "right"][*self as usize])
    }
}
