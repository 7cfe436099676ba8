//! One character under one ruleset: every number, and why it is what it is.

mod breakdown;
mod carried;
mod numbers;
mod outline;
mod rolls;
mod sources;
mod state;
mod terms;
mod total;
mod view;

use std::borrow::Cow;
use std::cell::Cell;

use smol_str::SmolStr;

pub use breakdown::{Breakdown, Mark, NotComputable, Note, Term, TermName, Working};
pub use carried::Weapon;
pub use outline::{Block, EntrySummary, Line};
pub use rolls::{RollError, Rolled, Verdict};
pub use sources::Placing;
pub use state::SheetWarning;

use self::numbers::Memo;
use self::sources::Source;
use super::ruleset::Effect;
use super::{Class, Details, Keyed, PROFESSION, Ruleset, Score};

/// All that a sheet needs to know of a character.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    pub level: u32,
    pub choices: &'a Keyed<SmolStr>,
    pub attributes: &'a Keyed<Score>,
    pub details: &'a Details,
}

/// Which number on a sheet: a value's key, and for one that each weapon has, the weapon's id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueRef {
    pub key: SmolStr,
    pub weapon: Option<SmolStr>,
}

impl ValueRef {
    pub fn of(key: &str) -> Self {
        Self { key: key.into(), weapon: None }
    }
}

/// Making one gathers all that grants the character something. Numbers are worked out when they are
/// first asked for.
pub struct Sheet<'a> {
    pub rules: &'a Ruleset,
    pub details: &'a Details,
    subject: Subject<'a>,
    classes: Cow<'a, [Class]>,
    /// The character's, until [`Sheet::set_mark`] changes one.
    marks: Cow<'a, Keyed<Score>>,
    sources: Vec<Source<'a>>,
    /// The bonuses of entries in force, each with its entry's place.
    bonuses: Vec<(usize, Effect)>,
    placings: Vec<Placing<'a>>,
    memos: Vec<Cell<Memo>>,
    depth: Cell<usize>,
}

impl<'a> Subject<'a> {
    /// The classes, the first one first. A ruleset without classes has none.
    pub fn classes(&self, rules: &Ruleset) -> Cow<'a, [Class]> {
        match self.choices.get(PROFESSION) {
            _ if rules.classes.is_none() => Cow::default(),
            Some(only) if self.details.classes.is_empty() => {
                vec![Class::new(only, self.level)].into()
            }
            _ => self.details.classes.as_slice().into(),
        }
    }
}

impl<'a> Sheet<'a> {
    pub fn new(rules: &'a Ruleset, subject: Subject<'a>) -> Self {
        let mut sheet = Self {
            rules,
            details: subject.details,
            subject,
            classes: subject.classes(rules),
            marks: Cow::Borrowed(&subject.details.marks),
            sources: Vec::new(),
            bonuses: Vec::new(),
            placings: Vec::new(),
            memos: vec![Cell::new(Memo::Unknown); rules.values.len()],
            depth: Cell::new(0),
        };
        sheet.gather();
        sheet
    }

    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    /// The die of one of the character's classes, or of one that they might take.
    pub fn die_of(&self, class: &Class) -> u32 {
        let known = self.rules.choice(PROFESSION).and_then(|choice| choice.find(&class.name)?.die);
        let usual = self.rules.classes.as_ref().map(|classes| classes.die);
        class.die.or(known).or(usual).unwrap_or(1).max(1)
    }
}
