//! Refusing values that depend on themselves, or on too long a chain of others.

use super::Ruleset;
use super::declare::Origin;
use super::error::{RulesetError, RulesetProblem, Within};
use crate::rules::formula::{Formula, Symbol};

#[derive(Clone, Copy)]
enum Visit {
    Never,
    UnderWay,
    /// With the length of the longest chain that starts here.
    Done(usize),
}

impl Ruleset {
    /// Working a value out recurses through those it depends on, so this bounds the stack.
    pub const LONGEST_CHAIN: usize = 24;

    pub(super) fn check_cycles(&self, origins: &[Origin]) -> Result<(), RulesetError> {
        let needs = self.needs();
        let mut visits = vec![Visit::Never; needs.len()];
        for start in 0..needs.len() {
            let mut chain = Vec::new();
            if let Err(problem) = self.follow(start, &needs, &mut visits, &mut chain) {
                let (list, at) = origins[chain.last().copied().unwrap_or(start)];
                return Err(problem.into()).at(list, at);
            }
        }
        Ok(())
    }

    /// For each value, the values that any character's may be worked out from.
    fn needs(&self) -> Vec<Vec<usize>> {
        let mut needs = vec![Vec::new(); self.values.len()];
        let mut note = |value: usize, formula: &Formula| {
            needs[value].extend(formula.symbols().into_iter().filter_map(|symbol| match symbol {
                Symbol::Value(at) => Some(at),
                Symbol::Resource(at) => self.resources[at].limit,
                _ => None,
            }));
        };
        for (at, value) in self.values.iter().enumerate() {
            note(at, &value.formula);
            self.ranks.iter().filter(|_| value.trained).for_each(|rank| note(at, &rank.add));
        }
        self.classes.iter().for_each(|classes| note(classes.to.at, &classes.add));
        for effect in self.all_grants().flat_map(|grant| &grant.effects) {
            let Some((_, amount)) = &effect.change else { continue };
            for at in &effect.to.at {
                effect.when.iter().chain([amount]).for_each(|formula| note(*at, formula));
            }
        }
        needs
    }

    fn follow(
        &self,
        value: usize,
        needs: &[Vec<usize>],
        visits: &mut [Visit],
        chain: &mut Vec<usize>,
    ) -> Result<usize, RulesetProblem> {
        let too_long = || RulesetProblem::ChainTooLong { most: Self::LONGEST_CHAIN };
        match visits[value] {
            Visit::Done(length) => Ok(length),
            Visit::UnderWay => {
                let ring = chain.iter().skip_while(|at| **at != value).chain([&value]);
                Err(RulesetProblem::Cycle(ring.map(|at| self.values[*at].key.clone()).collect()))
            }
            Visit::Never if chain.len() == Self::LONGEST_CHAIN => Err(too_long()),
            Visit::Never => {
                visits[value] = Visit::UnderWay;
                chain.push(value);
                let mut length = 1;
                for next in &needs[value] {
                    length = length.max(1 + self.follow(*next, needs, visits, chain)?);
                }
                if length > Self::LONGEST_CHAIN {
                    return Err(too_long());
                }
                chain.pop();
                visits[value] = Visit::Done(length);
                Ok(length)
            }
        }
    }
}
