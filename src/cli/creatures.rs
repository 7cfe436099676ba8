//! The flags that say who is in an encounter.

use std::sync::Arc;

use clap::Args;
use tr::tr;

use super::{Context, Failure};
use crate::fight::{Joiner, MOST_COMBATANTS};
use crate::library::Error;
use crate::roster::Roster;
use crate::rules::Ruleset;
use crate::text::parse_number;

#[derive(Debug, Args)]
pub struct Sides {
    /// A character or a monster in the party, as in Mira or Guard=2; may be repeated
    #[arg(long, value_name = "CREATURE[=COUNT]", value_parser = counted)]
    pub party: Vec<(String, usize)>,
    /// The same among the foes, as in Wolf=4
    #[arg(long, value_name = "CREATURE[=COUNT]", value_parser = counted)]
    pub foe: Vec<(String, usize)>,
}

/// A name may have a `=` of its own, if no digit or sign follows it.
fn counted(typed: &str) -> Result<(String, usize), Failure> {
    let is_count = |(_, count): &(&str, &str)| {
        count.trim().chars().next().is_none_or(|first| !first.is_alphabetic())
    };
    let Some((who, count)) = typed.rsplit_once('=').filter(is_count) else {
        return Ok((typed.into(), 1));
    };
    // A count that is too large is refused with the others, as too many for an encounter.
    let count = parse_number::<u128>(count)
        .filter(|count| *count > 0)
        .map(|count| count.try_into().unwrap_or(usize::MAX));
    let misread = || {
        Failure::Refused(tr!(
            "the count must be a whole number from 1 to {most}",
            most = MOST_COMBATANTS
        ))
    };
    Ok((who.into(), count.ok_or_else(misread)?))
}

impl Sides {
    /// The party, and the foes.
    pub fn joiners(
        &self,
        context: &Context,
        roster: &Roster,
        rules: &Arc<Ruleset>,
    ) -> Result<[Vec<Joiner>; 2], Error> {
        let find = |(who, count): &(String, usize)| {
            context.library.joiner(roster, &context.roster, rules, who, *count)
        };
        let [party, foes] =
            [&self.party, &self.foe].map(|side| side.iter().map(find).collect::<Result<_, _>>());
        Ok([party?, foes?])
    }
}
