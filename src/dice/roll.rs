//! Rolling an expression, and what came of it, die by die.

use std::fmt;

use serde::{Serialize, Serializer};

use super::expression::{Node, Operator};
use super::pool::Pool;
use super::{Chance, DiceProblem, Expression, NotationError, Sides};

/// Far beyond what fair dice need within the limits of the notation, but an end for loaded ones.
const MOST_THROWS: usize = 1_000_000;

/// It shows as `2d20kh1 [17, ~4~] + 5 = 22`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Roll {
    pub total: i64,
    /// What was rolled, as canonical text.
    pub expression: String,
    /// The expression from left to right.
    #[serde(rename = "terms", serialize_with = "terms_only")]
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// The numbers, signs and brackets between dice, with their spaces.
    Arithmetic(String),
    Dice(RolledTerm),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RolledTerm {
    pub notation: String,
    pub sides: Sides,
    /// Of the kept dice.
    pub total: i64,
    pub dice: Vec<RolledDie>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RolledDie {
    /// The sum of the throws that were not rerolled.
    pub value: i64,
    pub kept: bool,
    pub throws: Vec<Throw>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Throw {
    pub face: i64,
    pub rerolled: bool,
    pub exploded: bool,
}

impl Expression {
    /// Fails on dividing by a rolled zero, and on a result that is too large.
    pub fn roll(&self, chance: &mut impl Chance) -> Result<Roll, NotationError> {
        let mut roller = Roller { chance, parts: Vec::new(), throws: 0 };
        let total = roller.value(&self.0)?;
        Ok(Roll { total, expression: self.to_string(), parts: roller.parts })
    }
}

impl Roll {
    /// The sum of the kept dice of the first dice term.
    pub fn natural(&self) -> Option<i64> {
        terms(&self.parts).next().map(|term| term.total)
    }
}

fn terms(parts: &[Part]) -> impl Iterator<Item = &RolledTerm> {
    parts.iter().filter_map(|part| match part {
        Part::Dice(term) => Some(term),
        Part::Arithmetic(_) => None,
    })
}

fn terms_only<S: Serializer>(parts: &[Part], json: S) -> Result<S::Ok, S::Error> {
    json.collect_seq(terms(parts))
}

struct Roller<'a, C> {
    chance: &'a mut C,
    parts: Vec<Part>,
    throws: usize,
}

impl<C: Chance> Roller<'_, C> {
    fn value(&mut self, node: &Node) -> Result<i64, NotationError> {
        match node {
            Node::Number(number) => {
                self.write(&number.to_string());
                Ok(*number)
            }
            Node::Dice(pool, place) => {
                let term = self.term(pool).ok_or(DiceProblem::DidNotStop.at(place.0))?;
                let total = term.total;
                self.parts.push(Part::Dice(term));
                Ok(total)
            }
            Node::Negated(inner, place) => {
                self.write("-");
                Operator::Subtract.apply(0, self.value(inner)?, *place)
            }
            Node::Bracketed(inner) => {
                self.write("(");
                self.value(inner).inspect(|_| self.write(")"))
            }
            Node::Operation(left, operator, right, place) => {
                let left = self.value(left)?;
                self.write(&format!(" {} ", operator.sign()));
                operator.apply(left, self.value(right)?, *place)
            }
        }
    }

    fn write(&mut self, more: &str) {
        match self.parts.last_mut() {
            Some(Part::Arithmetic(text)) => text.push_str(more),
            _ => self.parts.push(Part::Arithmetic(more.to_owned())),
        }
    }

    fn term(&mut self, pool: &Pool) -> Option<RolledTerm> {
        let mut dice = (0..pool.count).map(|_| self.die(pool)).collect::<Option<Vec<_>>>()?;
        let mut ranked: Vec<&mut RolledDie> = dice.iter_mut().collect();
        ranked.sort_by_key(|die| die.value);
        ranked[pool.kept()].iter_mut().for_each(|die| die.kept = true);
        let total = dice.iter().filter(|die| die.kept).map(|die| die.value).sum();
        Some(RolledTerm { notation: pool.to_string(), sides: pool.sides, total, dice })
    }

    fn die(&mut self, pool: &Pool) -> Option<RolledDie> {
        let mut throws: Vec<Throw> = Vec::new();
        while throws.last().is_none_or(|throw| throw.rerolled || throw.exploded) {
            self.throws += 1;
            if self.throws > MOST_THROWS {
                return None;
            }
            let face = pool.sides.faces().start() + self.chance.pick(pool.sides.count()) as i64;
            let second = throws.last().is_some_and(|throw| throw.rerolled);
            let rerolled =
                pool.reroll.is_some_and(|rule| rule.faces.include(face) && !(rule.once && second));
            let exploded = !rerolled && pool.explode.is_some_and(|faces| faces.include(face));
            throws.push(Throw { face, rerolled, exploded });
        }
        let value = throws.iter().filter(|throw| !throw.rerolled).map(|throw| throw.face).sum();
        Some(RolledDie { value, kept: false, throws })
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for part in &self.parts {
            match part {
                Part::Arithmetic(text) => formatter.write_str(text)?,
                Part::Dice(RolledTerm { notation, dice, .. }) => {
                    let dice: Vec<String> = dice.iter().map(RolledDie::to_string).collect();
                    write!(formatter, "{notation} [{}]", dice.join(", "))?;
                }
            }
        }
        write!(formatter, " = {}", self.total)
    }
}

/// A throw that does not count stands between tildes, and one that exploded has a `!`.
impl fmt::Display for RolledDie {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.throws.iter().try_for_each(|Throw { face, rerolled, exploded }| {
            let strike = if *rerolled || !self.kept { "~" } else { "" };
            let bang = if *exploded { "!" } else { "" };
            let gap = if *rerolled || *exploded { " " } else { "" };
            write!(formatter, "{strike}{face}{bang}{strike}{gap}")
        })
    }
}
