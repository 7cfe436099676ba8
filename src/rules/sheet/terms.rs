//! Taking a formula apart into the terms that explain its result.

use super::view::View;
use super::{Note, Term, TermName, Working};
use crate::rules::Operation;
use crate::rules::formula::{EvalError, Facts, Formula, Node, Symbol};
use crate::text;

impl View<'_, '_> {
    /// The terms that add up to `node`, following only the branches that count.
    pub(super) fn terms(&self, node: &Node, source: &TermName) -> Result<Vec<Term>, EvalError> {
        let amount = node.number(self)?;
        let one = |term: Term| vec![Term { amount, ..term }];
        Ok(match node {
            Node::Sum(parts) => {
                let parts = parts.iter().map(|part| self.terms(part, source));
                parts.collect::<Result<Vec<_>, _>>()?.concat()
            }
            Node::If(_) => self.terms(self.branch_taken(node), source)?,
            Node::Name(Symbol::Value(at)) if !self.sheet.rules.values[*at].hidden => {
                one(Term::new(self.name_of(Symbol::Value(*at)), None))
            }
            Node::Min(parts) | Node::Max(parts) => match &parts[..] {
                [Node::Number(_), Node::Number(_)] => one(Term::new(source.clone(), None)),
                [inner, Node::Number(bound)] | [Node::Number(bound), inner] => {
                    let is_cap = matches!(node, Node::Min(_));
                    let how = if is_cap { Operation::AtMost } else { Operation::AtLeast };
                    let terms = self.terms(inner, source)?;
                    match &terms[..] {
                        _ if inner.number(self)? == amount && (!is_cap || terms.len() != 1) => {
                            terms
                        }
                        [only] if only.note.is_none() => {
                            one(Term::new(only.name.clone(), Note::Limit(how, *bound)))
                        }
                        _ => one(self.term(node, source.clone())),
                    }
                }
                _ => {
                    let chosen = parts.iter().find(|part| part.number(self) == Ok(amount));
                    self.terms(chosen.unwrap_or(&parts[0]), source)?
                }
            },
            Node::Negate(inner) => {
                let negated = |term: Term| Term { amount: term.amount.saturating_neg(), ..term };
                self.terms(inner, source)?.into_iter().map(negated).collect()
            }
            Node::Number(0) | Node::Name(_) | Node::Label(..) if amount == 0 => Vec::new(),
            Node::Name(Symbol::GearWeight) => {
                one(Term::new(TermName::Gear, Note::Weights(self.sheet.weights())))
            }
            Node::Name(symbol) => one(Term::new(self.name_of(*symbol), None)),
            _ => one(self.term(node, source.clone())),
        })
    }

    /// `node` as one term. It is called by its label, or else `name`.
    pub(super) fn term(&self, node: &Node, name: TermName) -> Term {
        let repeats_name = |symbol| match (self.name_of(symbol), &name) {
            (TermName::Given(own), TermName::Given(name)) => {
                text::fold(&own).starts_with(&text::fold(name))
            }
            _ => false,
        };
        match self.branch_taken(node) {
            Node::Label(inner, label) => self.term(inner, label.as_str().into()),
            Node::Number(_) => Term::new(name, None),
            Node::Name(symbol) if repeats_name(*symbol) => Term::new(name, None),
            node => Term::new(name, Note::Formula(self.working(node))),
        }
    }

    /// What a formula that is only a name is called.
    pub(super) fn subject_of(&self, formula: &Formula) -> Option<TermName> {
        match &formula.tree {
            Node::Name(symbol) => Some(self.name_of(*symbol)),
            Node::Label(_, label) => Some(label.as_str().into()),
            _ => None,
        }
    }

    fn branch_taken<'n>(&self, node: &'n Node) -> &'n Node {
        match node {
            Node::If(parts) => {
                self.branch_taken(&parts[if parts[0].holds(self) == Ok(true) { 1 } else { 2 }])
            }
            _ => node,
        }
    }

    fn name_of(&self, symbol: Symbol) -> TermName {
        let rules = self.sheet.rules;
        TermName::Given(match symbol {
            Symbol::Value(at) => {
                rules.values[at].term.as_ref().unwrap_or(&rules.values[at].name).clone()
            }
            Symbol::Resource(at) => rules.resources[at].name.clone(),
            Symbol::Level | Symbol::ClassLevel => return TermName::Level,
            _ => {
                let key = rules.scope.symbols.iter().find(|(_, own)| **own == symbol);
                key.map(|(key, _)| key.replace('_', " ")).unwrap_or_default()
            }
        })
    }

    fn working(&self, node: &Node) -> Working {
        let number = |node: &Node| node.number(self).ok();
        let all = |nodes: &[Node]| nodes.iter().map(|node| self.working(node)).collect();
        match self.branch_taken(node) {
            Node::Name(symbol) => Working::Named(self.name_of(*symbol), self.symbol(*symbol).ok()),
            Node::Label(inner, label) => Working::Named(label.as_str().into(), number(inner)),
            Node::Negate(inner) => Working::Negated(self.working(inner).into()),
            Node::Sum(parts) => Working::Sum(all(parts)),
            Node::Product(first, others) => {
                let others = others.iter().map(|(divides, part)| (*divides, self.working(part)));
                Working::Product(self.working(first).into(), others.collect())
            }
            Node::Min(parts) => Working::Lowest(all(parts)),
            Node::Max(parts) => Working::Highest(all(parts)),
            Node::Table(_, at) => Working::FromTable(self.working(at).into()),
            Node::LevelsWithDie(sides) => Working::LevelsWithDie(number(sides)),
            node => Working::Number(number(node)),
        }
    }
}
