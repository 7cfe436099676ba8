//! Putting a formula into words, with the numbers that it had.

use super::Term;
use super::view::View;
use crate::rules::formula::{EvalError, Facts, Formula, Node, Symbol};
use crate::text::{self, integer};

impl View<'_, '_> {
    /// The terms that add up to `node`, following only the branches that count.
    pub(super) fn terms(&self, node: &Node, source: &str) -> Result<Vec<Term>, EvalError> {
        let amount = node.number(self)?;
        let one = |term: Term| vec![Term { amount, ..term }];
        Ok(match node {
            Node::Sum(parts) => {
                let parts = parts.iter().map(|part| self.terms(part, source));
                parts.collect::<Result<Vec<_>, _>>()?.concat()
            }
            Node::If(_) => self.terms(self.taken(node), source)?,
            Node::Name(Symbol::Value(at)) if !self.sheet.rules.values[*at].hidden => {
                one(Term::new(&self.name_of(Symbol::Value(*at))))
            }
            Node::Min(parts) | Node::Max(parts) => match &parts[..] {
                [Node::Number(_), Node::Number(_)] => one(Term::new(source)),
                [inner, Node::Number(bound)] | [Node::Number(bound), inner] => {
                    let is_cap = matches!(node, Node::Min(_));
                    let limit = format!(
                        "{} {}",
                        if is_cap { "at most" } else { "at least" },
                        integer(*bound, false)
                    );
                    match self.terms(inner, source)? {
                        terms if inner.number(self)? == amount && (!is_cap || terms.len() != 1) => {
                            terms
                        }
                        terms => match &terms[..] {
                            [only] if only.note.is_empty() => {
                                one(Term::new(&only.name).noting(limit))
                            }
                            _ => one(self.named(node, source)),
                        },
                    }
                }
                _ => self.terms(
                    parts.iter().find(|part| part.number(self) == Ok(amount)).unwrap_or(&parts[0]),
                    source,
                )?,
            },
            Node::Negate(inner) => {
                let negated = |term: Term| Term { amount: term.amount.saturating_neg(), ..term };
                self.terms(inner, source)?.into_iter().map(negated).collect()
            }
            Node::Number(0) | Node::Name(_) | Node::Label(..) if amount == 0 => Vec::new(),
            Node::Name(Symbol::GearWeight) => {
                one(Term::new("gear").noting(self.sheet.weights_listed()))
            }
            Node::Name(symbol) => one(Term::new(&self.name_of(*symbol))),
            _ => one(self.named(node, source)),
        })
    }

    /// `node` as one term. It is called by its label, or else `name`.
    pub(super) fn named(&self, node: &Node, name: &str) -> Term {
        match self.taken(node) {
            Node::Label(inner, label) => self.named(inner, label),
            Node::Number(_) => Term::new(name),
            Node::Name(symbol)
                if text::fold(&self.name_of(*symbol)).starts_with(&text::fold(name)) =>
            {
                Term::new(name)
            }
            node => {
                let rounds = matches!(node, Node::Product(_, others) if others.iter().any(|(divides, _)| *divides));
                Term::new(name)
                    .noting(self.words(node) + if rounds { ", rounded down" } else { "" })
            }
        }
    }

    /// What a formula that is only a name is called.
    pub(super) fn subject_of(&self, formula: &Formula) -> Option<String> {
        match &formula.tree {
            Node::Name(symbol) => Some(self.name_of(*symbol)),
            Node::Label(_, label) => Some(label.to_string()),
            _ => None,
        }
    }

    fn taken<'n>(&self, node: &'n Node) -> &'n Node {
        match node {
            Node::If(parts) => {
                self.taken(&parts[if parts[0].holds(self) == Ok(true) { 1 } else { 2 }])
            }
            _ => node,
        }
    }

    fn name_of(&self, symbol: Symbol) -> String {
        let rules = self.sheet.rules;
        match symbol {
            Symbol::Value(at) => {
                rules.values[at].term.as_ref().unwrap_or(&rules.values[at].name).clone()
            }
            Symbol::Resource(at) => rules.resources[at].name.clone(),
            Symbol::ClassLevel => "level".into(),
            _ => {
                let key = rules.scope.symbols.iter().find(|(_, own)| **own == symbol);
                key.map(|(key, _)| key.replace('_', " ")).unwrap_or_default()
            }
        }
    }

    fn words(&self, node: &Node) -> String {
        let number =
            |node: &Node| node.number(self).map_or("?".into(), |number| integer(number, false));
        let bracketed = |node: &Node| match self.taken(node) {
            node @ (Node::Sum(_) | Node::Product(..)) => format!("({})", self.words(node)),
            node => self.words(node),
        };
        let listed =
            |nodes: &[Node]| text::joined(nodes.iter().map(|node| self.words(node)), " and ");
        match self.taken(node) {
            Node::Name(symbol) => format!(
                "{} {}",
                self.name_of(*symbol),
                self.symbol(*symbol).map_or("?".into(), |n| integer(n, false))
            ),
            Node::Label(inner, label) => format!("{label} {}", number(inner)),
            Node::Negate(inner) => format!("−{}", bracketed(inner)),
            Node::Sum(parts) => {
                let told = |(at, part): (usize, &Node)| match part {
                    _ if at == 0 => self.words(part),
                    Node::Negate(inner) => format!("− {}", bracketed(inner)),
                    _ => format!("+ {}", self.words(part)),
                };
                text::joined(parts.iter().enumerate().map(told), " ")
            }
            Node::Product(first, others) => {
                let told = |(divides, part): &(bool, Node)| {
                    format!(" {} {}", if *divides { '÷' } else { '×' }, bracketed(part))
                };
                bracketed(first) + &others.iter().map(told).collect::<String>()
            }
            Node::Min(parts) => format!("the lowest of {}", listed(parts)),
            Node::Max(parts) => format!("the highest of {}", listed(parts)),
            Node::Table(_, at) => format!("from the table, at {}", self.words(at)),
            Node::LevelsWithDie(sides) => format!("levels with a d{}", number(sides)),
            node => number(node),
        }
    }
}
