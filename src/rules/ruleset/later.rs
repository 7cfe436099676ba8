//! Formulas and effects that come after a ruleset is linked: a player's own, and a pack's.

use smol_str::SmolStr;

use super::error::RulesetProblem as Problem;
use super::keys::Keys;
use super::{Effect, Operation, RollChange, Ruleset};
use crate::dice::Expression;
use crate::rules::NameKind;
use crate::rules::formula::{Formula, Kind, Scope, Setting, Symbol};

fn read(text: &str, scope: &Scope, kind: Kind) -> Result<Formula, Problem> {
    let mut formula = Formula::new(text);
    formula.link(scope, Setting::Sheet, kind).map_err(Problem::Formula)?;
    Ok(formula)
}

impl Ruleset {
    /// A formula that a player wrote.
    pub fn formula(&self, text: &str) -> Result<Formula, Problem> {
        read(text, &self.scope, Kind::Number)
    }

    /// A formula in a compendium entry, which can also name what only a casting knows.
    pub fn entry_formula(&self, text: &str, kind: Kind) -> Result<Formula, Problem> {
        read(text, &self.entry_scope, kind)
    }

    pub(super) fn declare_entry_scope(&mut self) {
        let mut scope = Scope { has_any_tag: true, ..self.scope.clone() };
        scope.symbols.entry("casting_modifier".into()).or_insert(Symbol::CastingModifier);
        scope.symbols.entry("slot_level".into()).or_insert(Symbol::SlotLevel);
        self.entry_scope = scope;
    }

    /// The values that some keys of values and of groups stand for.
    pub fn targets(&self, keys: &[SmolStr]) -> Result<Keys, Problem> {
        let mut at = Vec::new();
        for key in keys {
            let named = self.values_of(key);
            if named.is_empty() {
                let known = self.values.iter().map(|value| &value.key);
                return Err(Problem::NotFound(NameKind::Value.not_found(key, known)));
            }
            at.extend(named);
        }
        Ok(Keys { texts: Vec::new(), at })
    }

    /// An effect that a player wrote. What is added to a roll may be dice.
    pub fn effect(&self, to: &str, how: Operation, amount: &str) -> Result<Effect, Problem> {
        let to = self.targets(&[to.into()])?;
        let is_rolled = |at: &usize| self.values[*at].roll.is_some() || self.values[*at].of_weapon;
        match (self.formula(amount), Expression::parse(amount)) {
            (Ok(formula), _) => {
                Ok(Effect { to, change: Some((how, formula)), ..Effect::default() })
            }
            (Err(_), Ok(dice)) if how == Operation::Add && to.at.iter().all(is_rolled) => {
                let roll = RollChange::Dice { by_level: vec![(0, dice)], instead: false };
                Ok(Effect { to, roll: Some(roll), ..Effect::default() })
            }
            (Err(problem), _) => Err(problem),
        }
    }
}
