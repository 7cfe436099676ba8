//! What a formula's names stand for on one sheet.

use super::{Sheet, Weapon};
use crate::rules::formula::{EvalError, Facts, Symbol};

/// A sheet as one formula sees it.
#[derive(Clone, Copy)]
pub struct View<'s, 'a> {
    pub sheet: &'s Sheet<'a>,
    pub class_level: u32,
    /// The value that is being worked out.
    pub value: Option<usize>,
    pub weapon: Option<&'s Weapon<'a>>,
    pub die: i64,
    pub amount: i64,
    pub excess: i64,
}

impl<'a> Sheet<'a> {
    pub(super) fn view(&self) -> View<'_, 'a> {
        let class_level = self.subject.level;
        View { sheet: self, class_level, value: None, weapon: None, die: 0, amount: 0, excess: 0 }
    }
}

impl View<'_, '_> {
    pub fn of_class(self, class_level: u32) -> Self {
        Self { class_level, ..self }
    }
}

impl Facts for View<'_, '_> {
    fn symbol(&self, symbol: Symbol) -> Result<i64, EvalError> {
        let sheet = self.sheet;
        Ok(match symbol {
            Symbol::Value(at) => sheet.value(at)?,
            Symbol::Resource(at) => sheet.try_resource_amount(at)?.0,
            Symbol::Condition(at) => {
                sheet.details.conditions.contains(&sheet.rules.conditions[at].key).into()
            }
            Symbol::Level => sheet.subject.level.into(),
            Symbol::ClassLevel => self.class_level.into(),
            Symbol::Rank => self.value.map_or(0, |value| sheet.rank(value) as i64),
            Symbol::Proficient => {
                self.weapon.is_some_and(|weapon| sheet.is_proficient(weapon)).into()
            }
            Symbol::GearWeight => sheet.gear_weight(),
            Symbol::Die => self.die,
            Symbol::Amount => self.amount,
            Symbol::Excess => self.excess,
            // No formula that a sheet reads has these in its scope.
            Symbol::CastingModifier | Symbol::SlotLevel => 0,
        })
    }

    fn table(&self, table: usize, at: i64) -> i64 {
        self.sheet.rules.tables.iter().nth(table).map_or(0, |(_, table)| table.at(at))
    }

    fn has(&self, tag: &str) -> bool {
        self.sheet.sources.iter().any(|source| source.grant.tags.iter().any(|own| own == tag))
    }

    fn is(&self, tag: &str) -> bool {
        self.weapon
            .and_then(|weapon| weapon.gear)
            .is_some_and(|gear| gear.tags.iter().any(|own| own == tag))
    }

    fn levels_with_die(&self, sides: i64) -> i64 {
        let classes = self.sheet.classes.iter();
        let alike = classes.filter(|class| i64::from(self.sheet.die_of(class)) == sides);
        alike.map(|class| i64::from(class.level)).sum()
    }
}
