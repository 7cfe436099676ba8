//! What a fight knows about the targets of an action, which a sheet alone does not.

use crate::rules::{ModeCall, Rolled, Situations, Verdict};

/// One attack at one target.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Aim {
    pub situations: Situations,
    /// The modes in which the target is attacked.
    pub calls: Vec<ModeCall>,
    pub armor_class: i64,
    /// Any hit on it is a critical one.
    pub is_helpless: bool,
    /// What the game master says that it comes to, whatever is rolled.
    pub ruled: Option<Verdict>,
}

impl Aim {
    /// A miss, a critical hit, or for any other hit a success.
    pub fn verdict(&self, attack: &Rolled) -> Verdict {
        self.ruled.unwrap_or(match attack.verdict {
            Some(Verdict::CriticalHit) => Verdict::CriticalHit,
            Some(_) => Verdict::Miss,
            None if attack.roll.total < self.armor_class => Verdict::Miss,
            None if self.is_helpless => Verdict::CriticalHit,
            None => Verdict::Success,
        })
    }
}

/// How one target takes what an action brings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Judgement {
    pub situations: Situations,
    /// The place of its size among the ruleset's.
    pub size: Option<usize>,
    /// What the game master says of its save, and of the damage that it takes.
    pub saves: Option<bool>,
    pub damage: Option<i64>,
}
