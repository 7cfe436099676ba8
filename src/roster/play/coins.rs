//! Paying a price from a purse, with change.

use smol_str::SmolStr;

use super::outcome::require;
use super::resources::MOST;
use super::{Outcome, Play, PlayError, PlayEvent};
use crate::rules::{NameKind, Ruleset};
use crate::text::{self, parse_number};

/// The places of the ruleset's coins, each with its worth, the largest first.
fn coins(rules: &Ruleset) -> Result<Vec<(usize, i64)>, PlayError> {
    let worths = rules.resources.iter().map(|resource| resource.worth.filter(|worth| *worth > 0));
    let mut all: Vec<_> =
        worths.enumerate().filter_map(|(at, worth)| Some((at, i64::from(worth?)))).collect();
    all.sort_by_key(|(_, worth)| -worth);
    require(!all.is_empty(), PlayError::NoCoins { ruleset: rules.name.clone() }).map(|()| all)
}

/// A price as people write it, such as `15 gp`, `3sp, 5cp` or `1,500 gold`.
pub fn read_price(typed: &str, rules: &Ruleset) -> Result<Vec<(SmolStr, i64)>, PlayError> {
    let (coins, bad) = (coins(rules)?, || PlayError::BadPrice(typed.into()));
    let coins: Vec<_> = coins.iter().map(|(at, _)| &rules.resources[*at]).collect();
    let (folded, mut price) = (text::fold(typed).replace(" and ", " "), Vec::new());
    let mut rest = folded.trim();
    while !rest.is_empty() {
        let (count, after) = rest.split_at(rest.find(char::is_alphabetic).ok_or_else(bad)?);
        let (coin, after) =
            after.split_at(after.find(|one: char| !one.is_alphabetic()).unwrap_or(after.len()));
        let count =
            parse_number(count).filter(|count| (1..=MOST).contains(count)).ok_or_else(bad)?;
        price.push((
            NameKind::Coin.find(&coins, coin, |one| [&one.key, &one.name])?.key.clone(),
            count,
        ));
        rest = after.trim_start_matches([' ', ',', '+', '.']);
    }
    require((1..=100).contains(&price.len()), bad()).map(|()| price)
}

impl Play<'_> {
    /// The coins that are asked for go first, then others that fit, and then one is broken.
    pub(super) fn pay(mut self, price: &[(SmolStr, i64)]) -> Outcome {
        let (rules, coins) = (self.rules, coins(self.rules)?);
        let mut purse: Vec<i64> = coins.iter().map(|(at, _)| self.now(*at)).collect();
        let (before, mut owed) = (purse.clone(), 0_i64);
        for (key, count) in price {
            let at = NameKind::Coin.position(&coins, key, |(at, _)| [&rules.resources[*at].key])?;
            require((1..=MOST).contains(count), PlayError::AmountOutOfRange { most: MOST })?;
            let given = purse[at].min(*count);
            purse[at] -= given;
            owed = owed.saturating_add((count - given) * coins[at].1);
        }
        for (held, (_, worth)) in purse.iter_mut().zip(&coins) {
            let given = (owed / worth).min(*held);
            (*held, owed) = (*held - given, owed - given * worth);
        }
        let named = |counts: Vec<i64>| -> Vec<(SmolStr, i64)> {
            let keys = coins.iter().map(|(at, _)| rules.resources[*at].key.clone());
            keys.zip(counts).filter(|(_, count)| *count > 0).collect()
        };
        let in_coins = |mut amount: i64| -> Vec<i64> {
            let of = |(at, worth): &(usize, i64)| match rules.resources[*at].rare {
                true => 0,
                false => {
                    let count = amount / worth;
                    amount -= count * worth;
                    count
                }
            };
            coins.iter().map(of).collect()
        };
        if owed > 0 {
            // Every coin that is left is worth more than what is owed.
            let smallest = purse
                .iter()
                .rposition(|held| *held > 0)
                .ok_or_else(|| PlayError::CannotAfford(named(in_coins(owed))))?;
            (purse[smallest], owed) = (purse[smallest] - 1, owed - coins[smallest].1);
        }
        purse.iter_mut().zip(in_coins(-owed)).for_each(|(held, change)| *held += change);
        let gained = |sign: i64| {
            named(purse.iter().zip(&before).map(|(now, had)| (now - had) * sign).collect())
        };
        let event = PlayEvent::Paid { given: gained(-1), change: gained(1) };
        coins.iter().zip(&purse).for_each(|((at, _), held)| _ = self.put(*at, *held));
        self.finish(event)
    }
}
