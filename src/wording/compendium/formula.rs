//! A formula as a player would say it: `your Wisdom modifier (at least 1)`.

use tr::tr;

use super::writer::{Writer, all_of, remarked, spaced};
use crate::rules::compendium::kind;
use crate::rules::{Comparison, Formula, FormulaKind, Node, Symbol};
use crate::text;

impl Writer<'_> {
    pub fn number(&self, formula: &Formula) -> String {
        self.formula(formula, FormulaKind::Number)
    }

    pub fn condition(&self, formula: &Formula) -> String {
        self.formula(formula, FormulaKind::Condition)
    }

    fn formula(&self, formula: &Formula, kind: FormulaKind) -> String {
        match self.rules.entry_formula(formula.text(), kind) {
            Ok(read) => self.node(read.tree()),
            Err(_) => formula.text().replace('_', " "),
        }
    }

    fn node(&self, node: &Node) -> String {
        let each = |nodes: &[Node]| nodes.iter().map(|node| self.node(node)).collect::<Vec<_>>();
        match node {
            Node::Number(number) => text::integer(*number, false),
            Node::Name(symbol) => self.symbol(*symbol),
            Node::Label(node, _) => self.node(node),
            Node::Negate(node) => format!("−{}", self.factor(node)),
            Node::Sum(terms) => each(terms).join(" + ").replace("+ −", "− "),
            Node::Product(first, others) => self.product(first, others),
            Node::Max(nodes) => match &nodes[..] {
                [node, Node::Number(least)] | [Node::Number(least), node] => {
                    tr!("{amount} (at least {least})", amount = self.node(node), least)
                }
                _ => tr!("the highest of {amounts}", amounts = all_of(each(nodes))),
            },
            Node::Min(nodes) => match &nodes[..] {
                [node, Node::Number(most)] | [Node::Number(most), node] => {
                    tr!("{amount} (at most {most})", amount = self.node(node), most)
                }
                _ => tr!("the lowest of {amounts}", amounts = all_of(each(nodes))),
            },
            Node::If(parts) => {
                if let Some(steps) = self.steps_by_level(node) {
                    return steps;
                }
                let [condition, then, otherwise] = parts.each_ref().map(|node| self.node(node));
                tr!("{then} if {condition}, or else {otherwise}", then, condition, otherwise)
            }
            Node::Table(at, node) => {
                let table = self.rules.tables.iter().nth(*at).map(|(_, table)| table.rows());
                let steps = table.into_iter().flatten();
                let steps = steps.map(|(from, result)| tr!("{result} from {from}", result, from));
                tr!("by {what}: {steps}", what = self.node(node), steps = text::joined(steps, ", "))
            }
            Node::LevelsWithDie(sides) => {
                tr!("your levels with a d{sides}", sides = self.node(sides))
            }
            Node::Compare(sides, comparison) => self.comparison(sides, *comparison),
            Node::All(nodes) => all_of(each(nodes)),
            Node::Any(nodes) => text::one_of(each(nodes)),
            Node::Has(tag) => tr!("you have {tag}", tag = tag_words(tag)),
            Node::Is(tag) => tr!("the weapon is {tag}", tag = spaced(tag)),
            Node::Not(node) => match &**node {
                Node::Has(tag) => tr!("you have no {tag}", tag = tag_words(tag)),
                Node::Is(tag) => tr!("the weapon is not {tag}", tag = spaced(tag)),
                Node::Name(Symbol::Condition(at)) => {
                    tr!("you are not {condition}", condition = self.condition_name(*at))
                }
                other => tr!("it is not so that {condition}", condition = self.node(other)),
            },
        }
    }

    /// A ladder of `if`s on the level, as in `2 (3 from level 9, 4 from level 16)`.
    fn steps_by_level(&self, mut node: &Node) -> Option<String> {
        let mut steps = Vec::new();
        while let Node::If(parts) = node {
            let Node::Compare(sides, Comparison { less: false, equal: true, greater: true }) =
                &parts[0]
            else {
                return None;
            };
            let [Node::Name(Symbol::ClassLevel), Node::Number(level)] = &**sides else {
                return None;
            };
            steps.insert(0, tr!("{value} from level {level}", value = self.node(&parts[1]), level));
            node = &parts[2];
        }
        Some(remarked(&self.node(node), &text::joined(steps, ", ")))
    }

    fn factor(&self, node: &Node) -> String {
        match node {
            Node::Sum(_) | Node::If(_) => format!("({})", self.node(node)),
            _ => self.node(node),
        }
    }

    fn product(&self, first: &Node, others: &[(bool, Node)]) -> String {
        match (first, others) {
            (Node::Sum(terms), [(true, Node::Number(2))])
                if terms.len() == 2 && terms[1] == Node::Number(1) =>
            {
                tr!("half {amount} (rounded up)", amount = self.factor(&terms[0]))
            }
            (_, [(true, Node::Number(2))]) => {
                tr!("half {amount} (rounded down)", amount = self.factor(first))
            }
            _ => others.iter().fold(self.factor(first), |words, (divides, by)| {
                format!("{words} {} {}", if *divides { '÷' } else { '×' }, self.factor(by))
            }),
        }
    }

    fn comparison(&self, sides: &[Node; 2], comparison: Comparison) -> String {
        let [left, right] = sides.each_ref().map(|side| self.node(side));
        match (comparison.less, comparison.equal, comparison.greater) {
            (true, false, false) => tr!("{left} is below {right}", left, right),
            (true, true, _) => tr!("{left} is at most {right}", left, right),
            (false, false, _) => tr!("{left} is above {right}", left, right),
            (false, true, true) => tr!("{left} is at least {right}", left, right),
            (false, true, false) => tr!("{left} is {right}", left, right),
            (true, false, true) => tr!("{left} is not {right}", left, right),
        }
    }

    fn condition_name(&self, at: usize) -> String {
        self.rules.conditions[at].name.to_lowercase()
    }

    fn symbol(&self, symbol: Symbol) -> String {
        match symbol {
            Symbol::Value(at) => {
                let value = &self.rules.values[at];
                // `Strength Modifier` keeps only the capital of the attribute's name.
                let name = match value.term.as_ref().and_then(|term| value.name.split_once(term)) {
                    Some(("", rest)) => value.name.replace(rest, &rest.to_lowercase()),
                    _ if at < self.rules.attributes.len() => value.name.clone(),
                    _ => value.name.to_lowercase().replace(" dc", " DC"),
                };
                let is_cast_on_another = self.entry.spell.is_some()
                    && self.entry.actions.first().is_some_and(|casting| !casting.target.is_empty());
                if is_cast_on_another {
                    tr!("the target's {name}", name)
                } else {
                    tr!("your {name}", name)
                }
            }
            Symbol::Resource(at) => tr!("your {name}", name = self.rules.resources[at].name),
            Symbol::Condition(at) => {
                tr!("you are {condition}", condition = self.condition_name(at))
            }
            Symbol::ClassLevel if self.entry.feature.is_some() => tr!("your class level"),
            Symbol::Level | Symbol::ClassLevel => tr!("your level"),
            Symbol::Rank => tr!("your rank in it"),
            Symbol::Proficient => tr!("you are proficient with the weapon"),
            Symbol::GearWeight => tr!("the weight of your gear"),
            Symbol::CastingModifier if self.entry.kind() == kind::MASTERY => {
                tr!("the ability modifier of the attack")
            }
            Symbol::CastingModifier => tr!("your spellcasting modifier"),
            Symbol::SlotLevel => tr!("the slot's level"),
            Symbol::Die | Symbol::Amount | Symbol::Excess => tr!("the amount"),
        }
    }
}

/// Keys have the American spelling, and our sentences the British.
fn tag_words(tag: &str) -> String {
    spaced(tag).replace("armor", "armour")
}
