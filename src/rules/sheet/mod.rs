//! One character under one ruleset: every number, and why it is what it is.

mod breakdown;
mod carried;
mod linked;
mod numbers;
mod outline;
mod rolls;
mod sources;
mod state;
mod subject;
mod terms;
mod total;
mod value_ref;
mod view;

use std::borrow::Cow;
use std::cell::Cell;

pub use breakdown::{AdjustmentKind, Breakdown, NotComputable, Note, Term, TermName, Working};
pub use outline::{Block, EntrySummary, Line};
pub use rolls::{RollError, Rolled, Verdict};
pub use sources::Placing;
pub use state::SheetWarning;
pub use subject::Subject;
pub use value_ref::{ValueRef, Weapon};

use self::numbers::Memo;
use self::sources::Source;
use super::ruleset::Effect;
use super::{Class, Details, Keyed, PROFESSION, Ruleset, Score};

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
