//! How hard an encounter is by the ruleset's budget of experience, and filling such a budget.

use std::collections::BTreeSet;
use std::sync::Arc;

use smol_str::SmolStr;

use super::event::FightError;
use super::state::Fight;
use crate::dice::Chance;
use crate::roster::Side;
use crate::rules::compendium::{Compendium, CompendiumEntry, kind};

/// How many groups of monsters are drawn, of which the one that spends the most is suggested.
const DRAWS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Low,
    Moderate,
    High,
    #[serde(rename = "beyond high")]
    BeyondHigh,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// Of the monsters among the foes.
    pub experience: u32,
    /// The most experience for a low, a moderate and a high encounter. A party needs characters
    /// to have these, and a ruleset that says.
    pub budgets: Option<[u32; 3]>,
}

impl Difficulty {
    pub const BUDGETED: [Self; 3] = [Self::Low, Self::Moderate, Self::High];
}

impl Rating {
    /// The lowest whose budget is not overspent.
    pub fn difficulty(&self) -> Option<Difficulty> {
        let fitting = self.budgets?.iter().position(|budget| self.experience <= *budget);
        Some(fitting.map_or(Difficulty::BeyondHigh, |at| Difficulty::BUDGETED[at]))
    }
}

impl Fight {
    pub fn rating(&self) -> Rating {
        let foes = self.on_side(Side::Foe).filter_map(|one| one.monster()?.xp);
        let table = &self.rules.encounters.budgets;
        let characters = self.on_side(Side::Party).filter(|one| one.monster().is_none());
        let shares = characters.filter_map(|one| {
            let row =
                table.get((one.character.level as usize).saturating_sub(1)).or(table.last())?;
            Some(row.map(|share| share.0.max(0).unsigned_abs()))
        });
        Rating {
            experience: foes.fold(0, u32::saturating_add),
            budgets: shares
                .reduce(|sum, more| [0, 1, 2].map(|at| sum[at].saturating_add(more[at]))),
        }
    }
}

/// The types of the monsters that are worth any experience.
pub fn creature_types(compendium: &Compendium) -> BTreeSet<SmolStr> {
    let monsters =
        compendium.of_kind(kind::MONSTER).iter().filter_map(|entry| entry.monster.as_ref());
    let worthy = monsters.filter(|one| one.xp > Some(0) && !one.creature_type.is_empty());
    worthy.map(|one| one.creature_type.clone()).collect()
}

/// One or two kinds of monster of one type, each with how many, that spend the most of a budget.
/// There are at most two for each of the party.
pub fn suggest(
    fight: &Fight,
    compendium: &Compendium,
    difficulty: Difficulty,
    creature_type: Option<&str>,
    chance: &mut impl Chance,
) -> Result<Vec<(Arc<CompendiumEntry>, usize)>, FightError> {
    let budget = fight.rating().budgets.ok_or(FightError::NoBudget)?[(difficulty as usize).min(2)];
    let most = (2 * fight.on_side(Side::Party).count()).min(20) as u32;
    let affordable = compendium.of_kind(kind::MONSTER).iter().filter_map(|entry| {
        let monster = entry.monster.as_ref()?;
        let fights = entry.actions.iter().any(|action| action.damage().next().is_some());
        let fits = fights && creature_type.is_none_or(|wanted| monster.creature_type == wanted);
        Some((
            entry,
            monster.xp.filter(|xp| fits && (1..=budget).contains(xp))?,
            &monster.creature_type,
        ))
    });
    let all: Vec<_> = affordable.collect();
    let draw = |_| {
        let (leader, xp, own_type) = *all.get(chance.pick(all.len().max(1)))?;
        let leaders = 1 + chance.pick((budget / xp).min(most).max(1) as usize) as u32;
        let left = budget - leaders * xp;
        let lesser: Vec<_> =
            all.iter().filter(|one| one.2 == own_type && one.1 < xp && one.1 <= left).collect();
        let mut group = vec![(leader, leaders, xp)];
        let follower = lesser.get(chance.pick(lesser.len().max(1)));
        group
            .extend(follower.map(|(entry, xp, _)| {
                (*entry, (left / xp).min(most.saturating_sub(leaders)), *xp)
            }));
        Some(group)
    };
    // Any group that leaves under a tenth unspent will do, so that suggestions vary.
    let unspent = |group: &Vec<(_, u32, u32)>| {
        (budget - group.iter().map(|(_, count, xp)| count * xp).sum::<u32>()).max(budget / 10)
    };
    let best = (0..DRAWS).filter_map(draw).min_by_key(unspent).ok_or(FightError::NothingFits)?;
    let wanted = best.into_iter().filter(|(_, count, _)| *count > 0);
    Ok(wanted.map(|(entry, count, _)| (entry.clone(), count as usize)).collect())
}
