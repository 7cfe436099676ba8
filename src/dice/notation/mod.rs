//! Reading dice notation, within limits that keep every roll quick.

mod cursor;
mod term;

use self::cursor::Cursor;
use super::expression::{Node, Operator, Place};
use super::{DiceProblem, Expression, NotationError, Wanted};

const MOST_DICE: usize = 10_000;
/// On average, with rerolls and explosions.
const MOST_THROWS: f64 = 100_000.0;
/// These two also bound the depth of the tree, and so of everything that walks it.
const MOST_TERMS: usize = 200;
const DEEPEST: usize = 32;

impl Expression {
    /// Reads notation such as `4d6kh3 + 2`. An error gives the place of the first thing wrong.
    pub fn parse(typed: &str) -> Result<Self, NotationError> {
        let mut reader = Reader { cursor: Cursor::new(typed), terms: 0, dice: 0, throws: 0.0 };
        let node = reader.sum(0)?;
        match reader.cursor.peek() {
            None => node.constant().map(|_| Self(node)),
            Some(')') => Err(DiceProblem::UnopenedBracket.at(reader.cursor.place())),
            Some(_) => Err(reader.cursor.expected(Wanted::Operator)),
        }
    }
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    terms: usize,
    dice: usize,
    throws: f64,
}

type Read = Result<Node, NotationError>;

impl Reader<'_> {
    fn sum(&mut self, depth: usize) -> Read {
        self.chain([("+", Operator::Add), ("-", Operator::Subtract)], Self::product, depth)
    }

    fn product(&mut self, depth: usize) -> Read {
        self.chain([("*", Operator::Multiply), ("/", Operator::Divide)], Self::operand, depth)
    }

    fn chain(
        &mut self,
        operators: [(&str, Operator); 2],
        next: fn(&mut Self, usize) -> Read,
        depth: usize,
    ) -> Read {
        let mut node = next(self, depth)?;
        loop {
            let place = Place(self.cursor.place());
            let Some((_, operator)) = operators.iter().find(|(sign, _)| self.cursor.take(sign))
            else {
                return Ok(node);
            };
            node = Node::Operation(node.into(), *operator, next(self, depth)?.into(), place);
        }
    }

    fn operand(&mut self, depth: usize) -> Read {
        let place = self.cursor.place();
        if depth == DEEPEST && matches!(self.cursor.peek(), Some('(' | '-' | '+')) {
            Err(DiceProblem::TooDeep(DEEPEST).at(place))
        } else if self.cursor.take("+") {
            self.operand(depth + 1)
        } else if self.cursor.take("-") {
            Ok(Node::Negated(self.operand(depth + 1)?.into(), Place(place)))
        } else if self.cursor.take("(") {
            let inner = self.sum(depth + 1)?;
            match self.cursor.peek() {
                _ if self.cursor.take(")") => Ok(Node::Bracketed(inner.into())),
                None => Err(DiceProblem::UnclosedBracket.at(place)),
                Some(_) => Err(self.cursor.expected(Wanted::OperatorOrBracket)),
            }
        } else {
            self.term()
        }
    }

    fn term(&mut self) -> Read {
        let place = self.cursor.place();
        self.terms += 1;
        if self.terms > MOST_TERMS {
            return Err(DiceProblem::TooManyTerms(MOST_TERMS).at(place));
        }
        let number = self.cursor.number()?;
        if !self.cursor.take("d") {
            return number.map(Node::Number).ok_or_else(|| self.cursor.expected(Wanted::Term));
        }
        let count = usize::try_from(number.unwrap_or(1)).unwrap_or(usize::MAX);
        self.dice = self.dice.saturating_add(count);
        if self.dice > MOST_DICE {
            return Err(DiceProblem::TooManyDice(MOST_DICE).at(place));
        }
        let pool = term::read(&mut self.cursor, count)?;
        self.throws += count as f64 * pool.throws_a_die();
        if self.throws > MOST_THROWS {
            return Err(DiceProblem::TooManyThrows.at(place));
        }
        Ok(Node::Dice(pool, Place(place)))
    }
}
