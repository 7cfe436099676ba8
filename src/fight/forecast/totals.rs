//! Adding up how battles ended. The sums are whole numbers, so their order makes no difference.

use serde::Serialize;

use super::battle::{Battle, MOST_ROUNDS, Model};
use super::coverage::{Ability, coverage};
use super::listing::Counter;
use super::turns::Ending;
use crate::fight::state::Standing;
use crate::roster::Side;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Forecast {
    pub fights: u32,
    /// The party's.
    pub wins: u32,
    /// Fights that nobody could win.
    pub draws: u32,
    pub mean_rounds: f64,
    /// How many fights took one round, how many two, and so on up to the longest.
    pub rounds: Vec<u32>,
    pub party: Vec<Fate>,
    pub not_modelled: Vec<Ability>,
    /// Their numbers count, and what only their words say does not.
    pub partly_modelled: Vec<Ability>,
}

/// What becomes of one of the party.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fate {
    pub name: String,
    /// The share of fights in which they are down at some point, and dead at the end.
    pub down: f64,
    pub dead: f64,
    pub mean_damage: f64,
    pub spent: Vec<Spent>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Spent {
    pub name: String,
    pub mean: f64,
}

/// Half the width of the 95% interval of a share, by Wilson's score, which is sound near 0 and 1 too.
pub fn margin_of_error(share: f64, fights: u32) -> f64 {
    const Z: f64 = 1.96;
    let count = f64::from(fights.max(1));
    Z * (share * (1.0 - share) / count + Z * Z / (4.0 * count * count)).sqrt()
        / (1.0 + Z * Z / count)
}

impl Forecast {
    pub fn chance_to_win(&self) -> f64 {
        f64::from(self.wins) / f64::from(self.fights.max(1))
    }

    /// The fewest and the most rounds of the middle four fifths of the fights.
    pub fn likely_rounds(&self) -> (usize, usize) {
        let reaching = |tenths: u64| {
            let mut sum = 0;
            1 + self
                .rounds
                .iter()
                .take_while(|count| {
                    sum += u64::from(**count);
                    sum * 10 < u64::from(self.fights) * tenths
                })
                .count()
        };
        (reaching(1), reaching(9))
    }
}

pub struct Totals {
    pub fights: u32,
    wins: u32,
    draws: u32,
    rounds: Vec<u32>,
    /// For each of the party, with their place: falls, deaths, health lost, and then each counter spent.
    party: Vec<(usize, Vec<i64>)>,
}

impl Totals {
    pub fn new(model: &Model) -> Self {
        let members = model.cast.members.iter().enumerate();
        let party = members.filter(|(_, one)| model.cast.kinds[one.kind].side == Side::Party);
        let party = party.map(|(at, one)| (at, vec![0; 3 + one.counters.len()])).collect();
        Self { fights: 0, wins: 0, draws: 0, rounds: vec![0; MOST_ROUNDS as usize], party }
    }

    #[inline]
    pub fn add(&mut self, battle: &Battle, ending: Ending) {
        self.fights += 1;
        self.wins += u32::from(ending.winner == Some(Side::Party));
        self.draws += u32::from(ending.winner.is_none());
        self.rounds[ending.rounds as usize - 1] += 1;
        for (at, sums) in &mut self.party {
            let (fighter, member) = (&battle.fighters[*at], &battle.model.cast.members[*at]);
            let is_dead = fighter.health.standing == Standing::Dead;
            let own =
                [fighter.has_fallen.into(), is_dead.into(), member.health.now - fighter.health.now];
            let spent =
                member.counters.iter().zip(&fighter.counters).map(|(start, now)| start - now);
            sums.iter_mut()
                .zip(own.into_iter().chain(spent))
                .for_each(|(sum, more)| *sum += i64::from(more));
        }
    }

    pub fn join(mut self, other: &Self) -> Self {
        self.rounds.iter_mut().zip(&other.rounds).for_each(|(sum, more)| *sum += more);
        for ((_, sums), (_, more)) in self.party.iter_mut().zip(&other.party) {
            sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
        }
        Self {
            fights: self.fights + other.fights,
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            ..self
        }
    }

    pub fn forecast(&self, model: &Model) -> Forecast {
        let mean = |sum: i64| sum as f64 / f64::from(self.fights.max(1));
        let fate = |(at, sums): &(usize, Vec<i64>)| {
            let member = &model.cast.members[*at];
            let spent =
                model.cast.kinds[member.kind].counters.iter().zip(&sums[3..]).filter_map(|spent| {
                    match spent {
                        (Counter::OnSheet(cost), sum @ 1..) => {
                            Some(Spent { name: cost.name.to_string(), mean: mean(*sum) })
                        }
                        _ => None,
                    }
                });
            let (down, dead, mean_damage) = (mean(sums[0]), mean(sums[1]), mean(sums[2]).max(0.0));
            Fate { name: member.name.clone(), down, dead, mean_damage, spent: spent.collect() }
        };
        let longest = self.rounds.iter().rposition(|count| *count > 0).map_or(0, |at| at + 1);
        let [not_modelled, partly_modelled] = coverage(model);
        Forecast {
            fights: self.fights,
            wins: self.wins,
            draws: self.draws,
            mean_rounds: mean(
                (1..).zip(&self.rounds).map(|(rounds, count)| rounds * i64::from(*count)).sum(),
            ),
            rounds: self.rounds[..longest].to_vec(),
            party: self.party.iter().map(fate).collect(),
            not_modelled,
            partly_modelled,
        }
    }
}
