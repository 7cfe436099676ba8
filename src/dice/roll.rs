//! Rolling an expression, and what came of it, die by die.

use std::fmt;

use serde::{Serialize, Serializer};

use super::expression::{Node, Operator};
use super::pool::Pool;
use super::{Chance, DiceProblem, Die, Expression, Face, NotationError, Sides};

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
    /// It was not thrown, but stands in for a lower face.
    #[serde(skip)]
    pub is_raised: bool,
}

/// What a feature does for every die of a roll. It is no part of the notation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Favour {
    /// A die that shows this or less is thrown once more.
    pub reroll_up_to: Option<i64>,
    /// A die that shows less counts as this, or as its highest face.
    pub at_least: Option<i64>,
}

impl Expression {
    /// Fails on dividing by a rolled zero, and on a result that is too large.
    pub fn roll(&self, chance: &mut impl Chance) -> Result<Roll, NotationError> {
        self.roll_with(Favour::default(), chance)
    }

    /// What it comes to when every die is at its best.
    pub fn highest(&self) -> i64 {
        struct Best;
        impl Chance for Best {
            fn roll(&mut self) -> Die {
                Die::FACES[5]
            }
            fn pick(&mut self, count: usize) -> usize {
                count - 1
            }
        }
        self.roll(&mut Best).map_or(i64::MAX, |roll| roll.total)
    }

    pub fn roll_with(
        &self,
        favour: Favour,
        chance: &mut impl Chance,
    ) -> Result<Roll, NotationError> {
        let mut roller = Roller { chance, favour, parts: Vec::new(), throws: 0 };
        let total = roller.value(&self.0)?;
        Ok(Roll { total, expression: self.to_string(), parts: roller.parts })
    }
}

impl Roll {
    /// The sum of the kept dice of the first dice term.
    pub fn natural(&self) -> Option<i64> {
        self.terms().next().map(|term| term.total)
    }

    pub fn terms(&self) -> impl Iterator<Item = &RolledTerm> {
        terms(&self.parts)
    }

    /// Every face that was thrown, in order, so that the same roll can be made again.
    pub fn faces(&self) -> Vec<Face> {
        let of_term = |term: &RolledTerm| {
            let Sides::Numbered(sides) = term.sides else { return Vec::new() };
            let throws = term.dice.iter().flat_map(|die| &die.throws).filter(|one| !one.is_raised);
            throws.map(|throw| Face { sides, shown: throw.face }).collect()
        };
        self.terms().flat_map(of_term).collect()
    }

    /// Adds another roll to the end of this one.
    pub fn add(&mut self, mut other: Self) {
        let sign = if other.expression.starts_with('-') { " - " } else { " + " };
        if let Some(Part::Arithmetic(first)) = other.parts.first_mut() {
            *first = first.trim_start_matches('-').into();
        }
        other.parts.retain(|part| *part != Part::Arithmetic(String::new()));
        self.total = self.total.saturating_add(other.total);
        self.expression =
            format!("{}{sign}{}", self.expression, other.expression.trim_start_matches('-'));
        for part in [Part::Arithmetic(sign.into())].into_iter().chain(other.parts) {
            match (self.parts.last_mut(), part) {
                (Some(Part::Arithmetic(before)), Part::Arithmetic(more)) => before.push_str(&more),
                (_, part) => self.parts.push(part),
            }
        }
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
    favour: Favour,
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
                pool.reroll.is_some_and(|rule| rule.faces.include(face) && !(rule.once && second))
                    || !second && self.favour.reroll_up_to.is_some_and(|most| face <= most);
            let exploded = !rerolled && pool.explode.is_some_and(|faces| faces.include(face));
            throws.push(Throw { face, rerolled, exploded, is_raised: false });
        }
        let least = self.favour.at_least.map(|least| least.min(*pool.sides.faces().end()));
        if let Some((last, face)) =
            throws.last_mut().zip(least).filter(|(last, least)| last.face < *least)
        {
            last.rerolled = true;
            throws.push(Throw { face, rerolled: false, exploded: false, is_raised: true });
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
        self.throws.iter().try_for_each(|Throw { face, rerolled, exploded, .. }| {
            let strike = if *rerolled || !self.kept { "~" } else { "" };
            let bang = if *exploded { "!" } else { "" };
            let gap = if *rerolled || *exploded { " " } else { "" };
            write!(formatter, "{strike}{face}{bang}{strike}{gap}")
        })
    }
}
