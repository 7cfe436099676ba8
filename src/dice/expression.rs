//! Dice notation as a tree, and the arithmetic that joins its terms.

use std::fmt;

use super::pool::{MOST_SIDES, Pool, Sides};
use super::{DiceProblem, NotationError};

/// Dice notation that has been read. It shows as canonical text, such as `2d20kh1 + 5`.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression(pub(super) Node);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Node {
    Number(i64),
    Dice(Pool, Place),
    Negated(Box<Node>, Place),
    Bracketed(Box<Node>),
    Operation(Box<Node>, Operator, Box<Node>, Place),
}

/// Where a node was typed, in characters. Spacing does not make two expressions differ.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place(pub usize);

impl PartialEq for Place {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Expression {
    /// One die, such as `1d8`, if a die can have that many sides.
    pub fn die(sides: i64) -> Option<Self> {
        let sides = (1..=MOST_SIDES).contains(&sides).then_some(Sides::Numbered(sides))?;
        let pool = Pool { count: 1, sides, reroll: None, explode: None, selections: Vec::new() };
        Some(Self(Node::Dice(pool, Place(0))))
    }

    pub fn number(number: i64) -> Self {
        Self(Node::Number(number))
    }

    /// Its value, if it has no dice.
    pub fn constant(&self) -> Option<i64> {
        self.0.constant().ok()?
    }

    /// The same with `more`, `times` over. Like dice join, as `8d6` and `1d6` make `9d6`.
    pub fn and(&self, more: &Self, times: usize) -> Self {
        if let Some(each) = more.constant() {
            return self.plus(each.saturating_mul(times as i64));
        }
        let mut sum = self.clone();
        match more.as_plain_dice() {
            Some((count, sides)) if sum.0.change_count(sides, |own| own + count * times) => {}
            _ => (0..times).for_each(|_| {
                let (left, right) = (sum.0.clone().into(), more.0.clone().into());
                sum.0 = Node::Operation(left, Operator::Add, right, Place(0));
            }),
        }
        sum
    }

    /// Only its first dice, with another number of them.
    pub fn first_dice(&self, count: usize) -> Option<Self> {
        let mut first = &self.0;
        while let Node::Operation(left, ..) = first {
            first = left;
        }
        let Node::Dice(pool, _) = first else { return None };
        let pool = Pool { count, selections: Vec::new(), ..pool.clone() };
        (count > 0).then_some(Self(Node::Dice(pool, Place(0))))
    }

    /// The same with a bonus: `1d8 + 3`, `1d8 - 1`, or with 0 just `1d8`.
    pub fn plus(&self, bonus: i64) -> Self {
        match &self.0 {
            _ if bonus == 0 => return self.clone(),
            Node::Number(own) => return Self::number(own.saturating_add(bonus)),
            // A bonus joins one that it has, as `1d4 + 1` and 3 make `1d4 + 4`.
            Node::Operation(dice, Operator::Add, own, _) => {
                if let Node::Number(own) = **own {
                    return Self((**dice).clone()).plus(own.saturating_add(bonus));
                }
            }
            _ => {}
        }
        let operator = if bonus < 0 { Operator::Subtract } else { Operator::Add };
        let (dice, amount) = (self.0.clone(), Node::Number(bonus.saturating_abs()));
        Self(Node::Operation(dice.into(), operator, amount.into(), Place(0)))
    }

    /// How many dice and how many sides, if it is nothing but plain dice such as `2d6`.
    pub fn as_plain_dice(&self) -> Option<(usize, i64)> {
        match &self.0 {
            Node::Dice(
                Pool {
                    count,
                    sides: Sides::Numbered(sides),
                    reroll: None,
                    explode: None,
                    selections,
                },
                _,
            ) if selections.is_empty() => Some((*count, *sides)),
            _ => None,
        }
    }

    /// The same with twice as many of every die, and twice as many kept or dropped: a critical hit.
    pub fn doubled(&self) -> Self {
        let mut node = self.0.clone();
        node.double();
        Self(node)
    }
}

impl Node {
    /// Changes how many dice a sum starts with, if they have that many sides.
    fn change_count(&mut self, sides: i64, change: impl FnOnce(usize) -> usize) -> bool {
        match self {
            Self::Dice(pool, _)
                if pool.sides == Sides::Numbered(sides) && pool.selections.is_empty() =>
            {
                pool.count = change(pool.count);
                true
            }
            Self::Operation(left, Operator::Add | Operator::Subtract, ..) => {
                left.change_count(sides, change)
            }
            _ => false,
        }
    }

    fn double(&mut self) {
        match self {
            Self::Number(_) => {}
            Self::Dice(pool, _) => pool.double(),
            Self::Negated(inner, _) | Self::Bracketed(inner) => inner.double(),
            Self::Operation(left, _, right, _) => {
                left.double();
                right.double();
            }
        }
    }

    /// The value, if it has no dice in it. Arithmetic that fails whatever is rolled is an error.
    pub fn constant(&self) -> Result<Option<i64>, NotationError> {
        let (left, operator, right, place) = match self {
            Self::Number(number) => return Ok(Some(*number)),
            Self::Dice(..) => return Ok(None),
            Self::Bracketed(inner) => return inner.constant(),
            Self::Negated(inner, place) => (Some(0), Operator::Subtract, inner.constant()?, place),
            Self::Operation(left, operator, right, place) => {
                (left.constant()?, *operator, right.constant()?, place)
            }
        };
        match (left, right) {
            (Some(left), Some(right)) => operator.apply(left, right, *place).map(Some),
            (None, Some(0)) => operator.apply(0, 0, *place).map(|_| None),
            _ => Ok(None),
        }
    }
}

impl Operator {
    pub fn apply(self, left: i64, right: i64, place: Place) -> Result<i64, NotationError> {
        let result = match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide if right == 0 => return Err(DiceProblem::DividesByZero.at(place.0)),
            Self::Divide => left.checked_div(right).map(|towards_zero| {
                towards_zero - i64::from(left % right != 0 && (left < 0) != (right < 0))
            }),
        };
        result.ok_or(DiceProblem::ResultTooLarge.at(place.0))
    }

    pub fn sign(self) -> char {
        match self {
            Self::Add => '+',
            Self::Subtract => '-',
            Self::Multiply => '*',
            Self::Divide => '/',
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl fmt::Display for Node {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Dice(pool, _) => pool.fmt(formatter),
            Self::Negated(inner, _) => write!(formatter, "-{inner}"),
            Self::Bracketed(inner) => write!(formatter, "({inner})"),
            Self::Operation(left, operator, right, _) => {
                write!(formatter, "{left} {} {right}", operator.sign())
            }
        }
    }
}
