//! What a creature may spend a part of its turn on, and what that is worth.

use super::choice::{ChoiceId, Timing};
use super::status::StatusId;

#[derive(Clone, Debug)]
pub struct Routine {
    pub timing: Timing,
    /// What is paid for first, as a multiattack is.
    pub opener: Option<ChoiceId>,
    /// One for each attack.
    pub steps: Vec<ChoiceId>,
    /// By the kind of its target.
    pub worth: Vec<Worth>,
    /// What it leaves, which is no use on somebody who has it.
    pub leaves: Option<StatusId>,
    /// What spending it is held against it, in points of damage.
    pub price: f32,
    /// No score of it is higher.
    pub bound: f32,
    /// It costs nothing and beats every other on every enemy, so there is nothing to weigh.
    pub is_obvious: bool,
}

/// In points of damage, dealt or spared.
#[derive(Clone, Copy, Debug, Default)]
pub struct Worth {
    pub at_once: f32,
    pub each_round: f32,
    pub rounds: f32,
}

/// All that one kind of creature does.
#[derive(Debug, Default)]
pub struct Repertoire {
    /// By timing, for an action, a bonus action, no action and a legendary one. The highest bound is first.
    pub routines: [Vec<Routine>; 4],
    /// What raises the fallen, with what takes the least of a turn first, and then the cheapest.
    pub heals: Vec<ChoiceId>,
    /// What heals its user with a bonus action and no slot.
    pub second_winds: Vec<ChoiceId>,
    /// Reactions to being hit, each with what it adds to armour class. With 0, it halves the damage.
    pub guards: Vec<(ChoiceId, i32)>,
    pub extra_action: Option<ChoiceId>,
    /// By choice, whether it is a rider that does any good.
    pub is_good_rider: Vec<bool>,
}

/// Nobody plans further ahead than this many rounds.
pub const MOST_ROUNDS_AHEAD: f32 = 3.0;

impl Routine {
    /// The choice whose cost and needs are the routine's.
    pub fn first(&self) -> ChoiceId {
        self.opener.unwrap_or(self.steps[0])
    }
}

impl Repertoire {
    /// Every choice that a battle may take.
    pub fn used(&self) -> impl Iterator<Item = ChoiceId> {
        let routines =
            self.routines.iter().flatten().flat_map(|one| one.opener.iter().chain(&one.steps));
        let others = self.heals.iter().chain(&self.second_winds).chain(&self.extra_action);
        let riders = (0..self.is_good_rider.len()).filter(|at| self.is_good_rider[*at]);
        routines
            .chain(others)
            .chain(self.guards.iter().map(|(guard, _)| guard))
            .copied()
            .chain(riders)
    }
}
