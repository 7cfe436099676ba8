//! From a formula's text to its tree, checking names and types on the way.

use super::{Comparison, Kind, Node, Scope, Setting};
use crate::text::{self, quoted};

const LONGEST: usize = 1_000;
const DEEPEST: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{why}, at character {at} of the formula")]
pub struct Misreading {
    why: String,
    /// Counted from 1.
    at: usize,
}

type Read = Result<(Node, Kind), Misreading>;

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    depth: usize,
    scope: &'a Scope,
    setting: Setting,
}

pub fn parse(text: &str, scope: &Scope, setting: Setting, kind: Kind) -> Result<Node, Misreading> {
    if text.len() > LONGEST {
        let why = format!("a formula can have at most {}", text::count(LONGEST, "character"));
        return Err(Misreading { why, at: LONGEST + 1 });
    }
    let mut parser = Parser { text, rest: text.trim_start(), depth: 0, scope, setting };
    let read = parser.any()?;
    if !parser.rest.is_empty() {
        return Err(parser.unexpected("an operator or the end"));
    }
    parser.require(read, kind, text.trim_start())
}

impl<'a> Parser<'a> {
    /// `from` is the text from the place of the fault onwards.
    fn fault(&self, from: &str, why: String) -> Misreading {
        Misreading { why, at: self.text[..self.text.len() - from.len()].chars().count() + 1 }
    }

    fn unexpected(&self, wanted: &str) -> Misreading {
        let why = match self.rest.chars().next() {
            None => format!("{wanted} is missing"),
            Some('.') => "formulas have only whole numbers; write 1.5 times x as x * 3 / 2".into(),
            Some('=') => "write == to compare two numbers".into(),
            Some(found) => format!("expected {wanted}, not {}", quoted(&found.to_string())),
        };
        self.fault(self.rest, why)
    }

    fn require(&self, read: (Node, Kind), kind: Kind, from: &str) -> Result<Node, Misreading> {
        let why = match kind {
            _ if read.1 == kind => return Ok(read.0),
            Kind::Number => "a number is needed, not a condition; try if(condition, 1, 0)",
            Kind::Condition => "a condition is needed, not a number; try comparing it, as in x > 0",
        };
        Err(self.fault(from, why.into()))
    }

    fn typed(&mut self, kind: Kind, read: fn(&mut Self) -> Read) -> Result<Node, Misreading> {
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

    fn expect(&mut self, sign: &str) -> Result<(), Misreading> {
        if self.eat(sign) { Ok(()) } else { Err(self.unexpected(&quoted(sign))) }
    }

    fn word(&mut self) -> &'a str {
        let end = self.rest.find(|letter| !is_in_word(letter)).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(end);
        self.rest = rest.trim_start();
        word
    }

    fn deeper(&mut self, read: fn(&mut Self) -> Read) -> Read {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(self.fault(self.rest, format!("this is nested more than {DEEPEST} deep")));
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
                return Err(self.fault(divisor, "this divides by zero".into()));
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
            "" => Err(self.unexpected("a number or a name")),
            digits if digits.starts_with(|first: char| first.is_ascii_digit()) => {
                let why = match digits.parse() {
                    Ok(number) => return Ok((Node::Number(number), Kind::Number)),
                    Err(_) if digits.contains('d') => "a formula cannot roll dice".into(),
                    Err(_) => format!("{} is not a number that fits", quoted(digits)),
                };
                Err(self.fault(from, why))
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
                Some(_) => Err(self.fault(from, format!("{} cannot be used here", quoted(name)))),
                None => {
                    Err(self.fault(from, text::unknown("name", name, self.scope.symbols.keys())))
                }
            },
        }
    }

    fn call(&mut self, name: &str, from: &str) -> Result<Node, Misreading> {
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
                if !self.scope.tags.contains(tag) {
                    return Err(self.fault(from, text::unknown("tag", tag, &self.scope.tags)));
                }
                if name == "has" { Node::Has(tag.into()) } else { Node::Is(tag.into()) }
            }
            "levels_with_die" => Node::LevelsWithDie(number(self)?.into()),
            _ => match self.scope.tables.get_index_of(name) {
                Some(table) => Node::Table(table, number(self)?.into()),
                None if name == "floor" => {
                    return Err(self.fault(from, "floor is not needed: / rounds down".into()));
                }
                None => {
                    let tables = self.scope.tables.iter().map(AsRef::as_ref);
                    let known = tables.chain(Scope::RESERVED[3..].iter().copied());
                    return Err(self.fault(from, text::unknown("function or table", name, known)));
                }
            },
        })
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}
