//! Formulas: whole numbers and yes-or-no conditions over a character's values.

mod error;
mod evaluate;
mod parse;
mod scope;
#[cfg(test)]
mod tests;
mod tree;

use std::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use error::{Expected, FormulaError, FormulaErrorKind};
pub use evaluate::{EvalError, Facts, arithmetic};
pub use scope::{Kind, Scope, Setting, Symbol};
pub use tree::{Comparison, Node};

/// The text of a formula, and once [`Formula::link`] has read it, what it means.
#[derive(Clone, Debug, schemars::JsonSchema)]
#[schemars(with = "serde_json::Value", extend("type" = ["integer", "string"]))]
#[schemars(description = "A whole number, or a formula such as `level / 2 + 1`.")]
pub struct Formula {
    text: String,
    pub(super) tree: Node,
}

impl Formula {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), tree: Node::Number(0) }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn tree(&self) -> &Node {
        &self.tree
    }

    /// Reads the text, whose names must be in `scope` and whose result must be of `kind`.
    pub fn link(
        &mut self,
        scope: &Scope,
        setting: Setting,
        kind: Kind,
    ) -> Result<(), FormulaError> {
        self.tree = parse::parse(&self.text, scope, setting, kind)?;
        Ok(())
    }

    /// Every name that the formula may read.
    pub fn symbols(&self) -> Vec<Symbol> {
        let (mut found, mut pending) = (Vec::new(), vec![&self.tree]);
        while let Some(node) = pending.pop() {
            match node {
                Node::Name(symbol) => found.push(*symbol),
                Node::Number(_) | Node::Has(_) | Node::Is(_) => {}
                Node::Sum(nodes)
                | Node::All(nodes)
                | Node::Any(nodes)
                | Node::Min(nodes)
                | Node::Max(nodes) => pending.extend(nodes),
                Node::Negate(node)
                | Node::Not(node)
                | Node::Table(_, node)
                | Node::LevelsWithDie(node)
                | Node::Label(node, _) => pending.push(node),
                Node::Product(first, others) => {
                    pending.push(first);
                    pending.extend(others.iter().map(|(_, node)| node));
                }
                Node::Compare(sides, _) => pending.extend(sides.iter()),
                Node::If(parts) => pending.extend(parts.iter()),
            }
        }
        found
    }
}

impl Default for Formula {
    fn default() -> Self {
        Self::new("0")
    }
}

impl Serialize for Formula {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        match self.text.parse() {
            Ok(number) => json.serialize_i64(number),
            Err(_) => json.serialize_str(&self.text),
        }
    }
}

impl<'de> Deserialize<'de> for Formula {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(TextOrNumber)
    }
}

struct TextOrNumber;

impl Visitor<'_> for TextOrNumber {
    type Value = Formula;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a whole number, or a formula in quotation marks")
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Formula, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Formula, E> {
        self.visit_str(&number.to_string())
    }

    /// `2.0` is printed as `2`, and `2.5` is refused when it is read as a formula.
    fn visit_f64<E: Error>(self, number: f64) -> Result<Formula, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Formula, E> {
        Ok(Formula::new(text))
    }
}
