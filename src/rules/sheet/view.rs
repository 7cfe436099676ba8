//! What a formula's names stand for on one sheet.

use smol_str::SmolStr;

use super::{Sheet, Weapon};
use crate::rules::formula::{EvalError, Facts, Formula, Kind, Symbol};

/// The tag that every weapon has.
const ANY_WEAPON: &str = "weapon";

/// Where a benefit comes from, as far as its formulas and its using up need to know.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin {
    /// In the class that gives it, or else the character's.
    pub level: u32,
    /// The entry that it is, or the weapon that it is on.
    pub entry: Option<usize>,
    /// Its place among the character's effects.
    pub effect: Option<usize>,
}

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
    pub casting_modifier: i64,
    pub slot_level: i64,
    /// Tags that the weapon has for this roll.
    pub grip: &'s [SmolStr],
    /// The names of what the player has asked to count, and not to.
    pub with: &'s [SmolStr],
    pub without: &'s [SmolStr],
}

impl<'a> Sheet<'a> {
    pub(super) fn view(&self) -> View<'_, 'a> {
        let class_level = self.subject.level;
        View {
            sheet: self,
            class_level,
            value: None,
            weapon: None,
            die: 0,
            amount: 0,
            excess: 0,
            casting_modifier: 0,
            slot_level: 0,
            grip: &[],
            with: &[],
            without: &[],
        }
    }
}

impl View<'_, '_> {
    pub fn of_class(self, class_level: u32) -> Self {
        Self { class_level, ..self }
    }

    /// As a benefit's formulas see it. An effect's keep the numbers that it was cast with.
    pub(super) fn of(self, origin: Origin) -> Self {
        let effect = origin.effect.map(|at| &self.sheet.details.effects[at]);
        let (casting_modifier, slot_level) = effect
            .map_or((self.casting_modifier, self.slot_level), |one| {
                (one.modifier.into(), one.slot.into())
            });
        Self { class_level: origin.level, casting_modifier, slot_level, ..self }
    }

    /// Whether a condition holds. No condition always does.
    pub fn allows(&self, condition: Option<&Formula>) -> bool {
        condition.is_none_or(|condition| condition.holds(self) == Ok(true))
    }

    /// Whether something of that name counts, given what the player has asked for.
    pub fn wants(&self, name: &str, waits_to_be_asked: bool) -> bool {
        let is_among = |names: &[SmolStr]| names.iter().any(|own| own == name);
        !is_among(self.without) && (!waits_to_be_asked || is_among(self.with))
    }

    /// A compendium entry's formula, which has not been read yet. One that cannot be is 0.
    pub fn entry_number(&self, formula: &Formula) -> i64 {
        let read = self.sheet.rules.entry_formula(formula.text(), Kind::Number);
        read.ok().and_then(|read| read.number(self).ok()).unwrap_or(0)
    }

    pub fn entry_holds(&self, formula: &Formula) -> bool {
        let read = self.sheet.rules.entry_formula(formula.text(), Kind::Condition);
        read.is_ok_and(|read| self.allows(Some(&read)))
    }
}

impl Facts for View<'_, '_> {
    fn symbol(&self, symbol: Symbol) -> Result<i64, EvalError> {
        let sheet = self.sheet;
        Ok(match symbol {
            Symbol::Value(at) => sheet.value(at)?,
            Symbol::Resource(at) => sheet.try_resource_amount(at)?.0,
            Symbol::Condition(at) => sheet.conditions.contains(&at).into(),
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
            Symbol::CastingModifier => self.casting_modifier,
            Symbol::SlotLevel => self.slot_level,
        })
    }

    fn table(&self, table: usize, at: i64) -> i64 {
        self.sheet.rules.tables.iter().nth(table).map_or(0, |(_, table)| table.at(at))
    }

    fn has(&self, tag: &str) -> bool {
        let given = self.sheet.benefits.iter().flat_map(|benefit| &benefit.part.grants.tags);
        self.sheet
            .sources
            .iter()
            .flat_map(|source| &source.grant.tags)
            .chain(given)
            .any(|own| own == tag)
    }

    fn is(&self, tag: &str) -> bool {
        let Some(weapon) = self.weapon else { return false };
        // A magic weapon, or a spell on one, gives the weapon its tags.
        let own = self
            .sheet
            .benefits
            .iter()
            .filter(|one| weapon.entry.is_some() && one.origin.entry == weapon.entry);
        let tags = weapon.gear.iter().flat_map(|gear| &gear.tags).chain(self.grip);
        tag == ANY_WEAPON
            || tags.chain(own.flat_map(|one| &one.part.grants.tags)).any(|own| own == tag)
    }

    fn levels_with_die(&self, sides: i64) -> i64 {
        let classes = self.sheet.classes.iter();
        let alike = classes.filter(|class| i64::from(self.sheet.die_of(class)) == sides);
        alike.map(|class| i64::from(class.level)).sum()
    }
}
