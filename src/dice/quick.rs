//! Dice for simulations, which give a total and keep no record of how it came about.

use std::ops::Range;

use super::expression::{Node, Operator};
use super::{Chance, Expression, Favour, Sides};

/// More dice than this, or larger numbers, are left to [`Expression::roll`].
const MOST_DICE: usize = 200;
const LARGEST: i64 = 100_000;

/// A sum of dice and a number. It throws the same dice, in the same order, as its expression.
#[derive(Clone, Debug, Default)]
pub struct QuickDice {
    terms: Vec<Term>,
    bonus: i32,
}

#[derive(Clone, Copy, Debug)]
struct Term {
    count: u32,
    sides: u32,
    sign: i32,
    keep: Keep,
    reroll_up_to: i32,
    at_least: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Keep {
    All,
    Highest,
    Lowest,
}

impl Expression {
    /// `None` if it does more than add and subtract dice, or keep the best or worst one.
    pub fn quick(&self, favour: Favour) -> Option<QuickDice> {
        let mut dice = QuickDice::default();
        dice.add_node(&self.0, 1, favour)?;
        Some(dice)
    }
}

impl QuickDice {
    fn add_node(&mut self, node: &Node, sign: i32, favour: Favour) -> Option<()> {
        match node {
            Node::Number(number) if number.abs() <= LARGEST => self.bonus += sign * *number as i32,
            Node::Bracketed(inner) => self.add_node(inner, sign, favour)?,
            Node::Negated(inner, _) => self.add_node(inner, -sign, favour)?,
            Node::Operation(left, operator @ (Operator::Add | Operator::Subtract), right, _) => {
                self.add_node(left, sign, favour)?;
                self.add_node(right, if *operator == Operator::Add { sign } else { -sign }, favour)?
            }
            Node::Dice(pool, _) if pool.reroll.is_none() && pool.explode.is_none() => {
                let Sides::Numbered(sides @ ..=1_000) = pool.sides else { return None };
                let keep = match pool.kept() {
                    _ if pool.count > MOST_DICE => return None,
                    kept if kept.len() == pool.count => Keep::All,
                    Range { start: 0, end: 1 } => Keep::Lowest,
                    kept if kept == (pool.count - 1..pool.count) => Keep::Highest,
                    _ => return None,
                };
                let [reroll_up_to, at_least] = [favour.reroll_up_to, favour.at_least]
                    .map(|face| face.unwrap_or(0).clamp(0, sides) as i32);
                let (count, sides) = (pool.count as u32, sides as u32);
                self.terms.push(Term { count, sides, sign, keep, reroll_up_to, at_least });
            }
            _ => return None,
        }
        Some(())
    }

    /// These dice, and then those.
    pub fn and(mut self, more: &Self) -> Self {
        self.terms.extend(&more.terms);
        Self { bonus: self.bonus + more.bonus, ..self }
    }

    #[inline(always)]
    pub fn roll(&self, chance: &mut impl Chance) -> i32 {
        let mut total = self.bonus;
        for term in &self.terms {
            let mut kept = term.throw(chance);
            for _ in 1..term.count {
                let face = term.throw(chance);
                kept = match term.keep {
                    Keep::All => kept + face,
                    Keep::Highest => kept.max(face),
                    Keep::Lowest => kept.min(face),
                };
            }
            total += term.sign * kept;
        }
        total
    }

    /// Near enough to choose between actions by. Rerolls are left out.
    pub fn mean(&self) -> f32 {
        let of_term = |term: &Term| {
            let (count, range) = (term.count as f32, term.sides as f32);
            term.sign as f32
                * match term.keep {
                    Keep::All => count * (range + 1.0) / 2.0,
                    Keep::Highest => range * count / (count + 1.0) + 0.5,
                    Keep::Lowest => range / (count + 1.0) + 0.5,
                }
        };
        self.terms.iter().map(of_term).sum::<f32>() + self.bonus as f32
    }
}

impl Term {
    #[inline]
    fn throw(&self, chance: &mut impl Chance) -> i32 {
        let mut face = chance.pick(self.sides as usize) as i32 + 1;
        if face <= self.reroll_up_to {
            face = chance.pick(self.sides as usize) as i32 + 1;
        }
        face.max(self.at_least)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Generator, Seed};

    #[test]
    fn quick_dice_give_the_totals_of_the_full_roller() {
        let favoured = Favour { reroll_up_to: Some(2), at_least: Some(3) };
        for typed in ["1d20", "2d20kh1+5", "3d20kl1", "8d6", "-1d4", "2d6-(1d4+2)+1d8", "7"] {
            for favour in [Favour::default(), favoured] {
                let full = Expression::parse(typed).unwrap();
                let quick = full.quick(favour).unwrap();
                let [mut one, mut other] = [(); 2].map(|()| Generator::new(&Seed::new(typed)));
                for _ in 0..200 {
                    let expected = full.roll_with(favour, &mut one).unwrap().total;
                    assert_eq!(i64::from(quick.roll(&mut other)), expected, "{typed}");
                }
            }
        }
        for typed in ["1d6!", "4d6kh3", "2*1d6", "4dF"] {
            assert!(Expression::parse(typed).unwrap().quick(Favour::default()).is_none());
        }
    }
}
