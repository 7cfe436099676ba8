//! From a formula's text to its tree, checking names and types on the way.

use super::error::{Expected, FormulaError, FormulaErrorKind as ErrorKind};
use super::scope::{Kind, Scope, Setting};
use super::tree::{Comparison, Node};
use crate::text::UnknownName;

const LENGTH_LIMIT: usize = 1_000;
const DEPTH_LIMIT: usize = 16;

type Read = Result<(Node, Kind), FormulaError>;

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    depth: usize,
    scope: &'a Scope,
    setting: Setting,
}

pub fn parse(
    text: &str,
    scope: &Scope,
    setting: Setting,
    kind: Kind,
) -> Result<Node, FormulaError> {
    if text.len() > LENGTH_LIMIT {
        let kind = ErrorKind::TooLong { limit: LENGTH_LIMIT };
        return Err(FormulaError { kind, at: LENGTH_LIMIT + 1 });
    }
    let mut parser = Parser { text, rest: text.trim_start(), depth: 0, scope, setting };
    let read = parser.any()?;
    if !parser.rest.is_empty() {
        return Err(parser.unexpected(Expected::Operator));
    }
    parser.require(read, kind, text.trim_start())
}

impl<'a> Parser<'a> {
    /// `from` is the text from the place of the error onwards.
    fn error(&self, from: &str, kind: ErrorKind) -> FormulaError {
        FormulaError { kind, at: self.text[..self.text.len() - from.len()].chars().count() + 1 }
    }

    fn unexpected(&self, expected: Expected) -> FormulaError {
        self.error(self.rest, ErrorKind::Unexpected { expected, found: self.rest.chars().next() })
    }

    fn require(&self, read: (Node, Kind), kind: Kind, from: &str) -> Result<Node, FormulaError> {
        match kind {
            _ if read.1 == kind => Ok(read.0),
            Kind::Number => Err(self.error(from, ErrorKind::NumberNeeded)),
            Kind::Condition => Err(self.error(from, ErrorKind::ConditionNeeded)),
        }
    }

    fn typed(&mut self, kind: Kind, read: fn(&mut Self) -> Read) -> Result<Node, FormulaError> {
        let from = self.rest;
        let read = read(self)?;
        self.require(read, kind, from)
    }

    fn eat(&mut self, sign: &str) -> bool {
        let is_word = sign.starts_with(is_in_word);
        let rest = self.rest.strip_prefix(sign);
        let rest = rest.filter(|rest| !(is_word && rest.starts_with(is_in_word)));
        rest.map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expect(&mut self, sign: &'static str) -> Result<(), FormulaError> {
        if self.eat(sign) { Ok(()) } else { Err(self.unexpected(Expected::Sign(sign))) }
    }

    fn word(&mut self) -> &'a str {
        let end = self.rest.find(|letter| !is_in_word(letter)).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(end);
        self.rest = rest.trim_start();
        word
    }

    fn deeper(&mut self, read: fn(&mut Self) -> Read) -> Read {
        self.depth += 1;
        if self.depth > DEPTH_LIMIT {
            return Err(self.error(self.rest, ErrorKind::TooDeep { limit: DEPTH_LIMIT }));
        }
        let read = read(self);
        self.depth -= 1;
        read
    }

    fn any(&mut self) -> Read {
        self.deeper(|parser| parser.joined("or", Self::all, Node::Any))
    }

    fn all(&mut self) -> Read {
        self.joined("and", Self::negation, Node::All)
    }

    fn joined(
        &mut self,
        word: &str,
        part: fn(&mut Self) -> Read,
        join: fn(Vec<Node>) -> Node,
    ) -> Read {
        let from = self.rest;
        let first = part(self)?;
        let mut others = Vec::new();
        while self.eat(word) {
            others.push(self.typed(Kind::Condition, part)?);
        }
        if others.is_empty() {
            return Ok(first);
        }
        others.insert(0, self.require(first, Kind::Condition, from)?);
        Ok((join(others), Kind::Condition))
    }

    fn negation(&mut self) -> Read {
        if self.eat("not") {
            let inner = self.typed(Kind::Condition, |parser| parser.deeper(Self::negation))?;
            return Ok((Node::Not(inner.into()), Kind::Condition));
        }
        let from = self.rest;
        let left = self.sum()?;
        let signs = ["<=", ">=", "==", "!=", "<", ">"];
        let Some(sign) = signs.into_iter().find(|sign| self.eat(sign)) else {
            return Ok(left);
        };
        let comparison = Comparison {
            less: sign.starts_with(['<', '!']),
            equal: sign.ends_with('=') && sign != "!=",
            greater: sign.starts_with(['>', '!']),
        };
        let sides = [self.require(left, Kind::Number, from)?, self.typed(Kind::Number, Self::sum)?];
        Ok((Node::Compare(sides.into(), comparison), Kind::Condition))
    }

    fn sum(&mut self) -> Read {
        let from = self.rest;
        let first = self.term()?;
        let mut terms = Vec::new();
        while let Some(sign) = ["+", "-", "−"].into_iter().find(|sign| self.eat(sign)) {
            let term = self.typed(Kind::Number, Self::term)?;
            terms.push(if sign == "+" { term } else { Node::Negate(term.into()) });
        }
        if terms.is_empty() {
            return Ok(first);
        }
        terms.insert(0, self.require(first, Kind::Number, from)?);
        Ok((Node::Sum(terms), Kind::Number))
    }

    fn term(&mut self) -> Read {
        let from = self.rest;
        let mut read = self.factor()?;
        let mut others = Vec::new();
        while let Some(sign) = ["*", "/"].into_iter().find(|sign| self.eat(sign)) {
            let divisor = self.rest;
            let factor = self.typed(Kind::Number, Self::factor)?;
            if sign == "/" && factor == Node::Number(0) {
                return Err(self.error(divisor, ErrorKind::DividesByZero));
            }
            others.push((sign == "/", factor));
        }
        if !others.is_empty() {
            let first = self.require(read, Kind::Number, from)?;
            read = (Node::Product(first.into(), others), Kind::Number);
        }
        if self.eat("[") {
            let (label, rest) = self.rest.split_at(self.rest.find(']').unwrap_or(self.rest.len()));
            self.rest = rest;
            self.expect("]")?;
            read.0 = Node::Label(read.0.into(), label.trim().into());
        }
        Ok(read)
    }

    fn factor(&mut self) -> Read {
        if self.eat("+") {
            return self.deeper(Self::factor);
        }
        if self.eat("-") || self.eat("−") {
            return Ok(match self.typed(Kind::Number, |parser| parser.deeper(Self::factor))? {
                Node::Number(number) => (Node::Number(-number), Kind::Number),
                inner => (Node::Negate(inner.into()), Kind::Number),
            });
        }
        if self.eat("(") {
            let inner = self.any()?;
            return self.expect(")").map(|()| inner);
        }
        let from = self.rest;
        match self.word() {
            "" => Err(self.unexpected(Expected::Operand)),
            digits if digits.starts_with(|first: char| first.is_ascii_digit()) => {
                match digits.parse() {
                    Ok(number) => Ok((Node::Number(number), Kind::Number)),
                    Err(_) if digits.contains('d') => Err(self.error(from, ErrorKind::RollsDice)),
                    Err(_) => Err(self.error(from, ErrorKind::BadNumber(digits.into()))),
                }
            }
            name if self.eat("(") => {
                let node = self.call(name, from)?;
                self.expect(")")?;
                let asks = matches!(node, Node::Has(_) | Node::Is(_));
                Ok((node, if asks { Kind::Condition } else { Kind::Number }))
            }
            name => match self.scope.symbols.get(name) {
                Some(symbol) if symbol.is_known_in(self.setting) => {
                    Ok((Node::Name(*symbol), symbol.kind()))
                }
                Some(_) => Err(self.error(from, ErrorKind::NotAllowedHere(name.into()))),
                None => {
                    let name = UnknownName::new(name, self.scope.symbols.keys());
                    Err(self.error(from, ErrorKind::UnknownName(name)))
                }
            },
        }
    }

    fn call(&mut self, name: &str, from: &str) -> Result<Node, FormulaError> {
        let number = |parser: &mut Self| parser.typed(Kind::Number, Self::any);
        let next = |parser: &mut Self| parser.expect(",").and_then(|()| number(parser));
        Ok(match name {
            "if" => {
                Node::If([self.typed(Kind::Condition, Self::any)?, next(self)?, next(self)?].into())
            }
            "min" | "max" => {
                let mut numbers = vec![number(self)?, next(self)?];
                while self.rest.starts_with(',') {
                    numbers.push(next(self)?);
                }
                if name == "min" { Node::Min(numbers) } else { Node::Max(numbers) }
            }
            "has" | "is" => {
                let (from, tag) = (self.rest, self.word());
                if !self.scope.tags.contains(tag) && (tag.is_empty() || !self.scope.has_any_tag) {
                    let tag = UnknownName::new(tag, &self.scope.tags);
                    return Err(self.error(from, ErrorKind::UnknownTag(tag)));
                }
                if name == "has" { Node::Has(tag.into()) } else { Node::Is(tag.into()) }
            }
            "levels_with_die" => Node::LevelsWithDie(number(self)?.into()),
            _ => match self.scope.tables.get_index_of(name) {
                Some(table) => Node::Table(table, number(self)?.into()),
                None if name == "floor" => {
                    return Err(self.error(from, ErrorKind::FloorNotNeeded));
                }
                None => {
                    let tables = self.scope.tables.iter().map(AsRef::as_ref);
                    let known = tables.chain(Scope::RESERVED[3..].iter().copied());
                    let name = UnknownName::new(name, known);
                    return Err(self.error(from, ErrorKind::UnknownFunction(name)));
                }
            },
        })
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}
