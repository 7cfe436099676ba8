//! One character under one ruleset: every number, and why it is what it is.

mod amounts;
mod benefits;
mod breakdown;
mod carried;
mod choices;
mod costs;
mod damage_a_round;
mod defences;
mod numbers;
mod outline;
mod plans;
mod power;
mod powers;
mod roll_request;
mod rolls;
mod situations;
mod sources;
mod spell_bonuses;
mod spells;
mod state;
mod subject;
mod terms;
mod total;
mod value_ref;
mod view;
mod weapon_damage;

use std::borrow::Cow;
use std::cell::Cell;

pub use amounts::{Casting, PlannedRoll, Purpose, SaveDc};
pub use breakdown::{AdjustmentKind, Breakdown, NotComputable, Note, Term, TermName, Working};
pub use choices::{Asks, BuildChoice, BuildOption, Judge, Obstacle, OptionKind};
pub use costs::{Cost, Counter, Limited, Way};
pub use defences::{Defence, DefenceKind};
pub use outline::{Block, EffectSummary, EntrySummary, Line, SpellSummary, Traits, TraitsHeading};
pub use power::{Payment, Power, PowerKind, Readiness, Usable};
pub use powers::usable_named;
pub use roll_request::{
    ExtraDamage, ModeCall, Portion, Reason, ReasonKind, RollError, RollOffer, RollRequest, Rolled,
    Verdict,
};
pub use sources::Placing;
pub use spells::ClassSpells;
pub use state::SheetWarning;
pub use subject::Subject;
pub use value_ref::{ValueRef, Weapon};

use self::benefits::Benefit;
use self::numbers::Memo;
use self::sources::Source;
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
    benefits: Vec<Benefit>,
    /// For each value, whether any source or benefit has an effect on it. Most have none to look for.
    /// It is empty until all have been gathered.
    has_effects: Vec<bool>,
    conditions: Vec<usize>,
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
            benefits: Vec::new(),
            has_effects: Vec::new(),
            conditions: Vec::new(),
            placings: Vec::new(),
            memos: vec![Cell::new(Memo::Unknown); rules.values.len()],
            depth: Cell::new(0),
        };
        sheet.gather();
        sheet
    }

    pub fn level(&self) -> u32 {
        self.subject.level
    }

    fn forget_values(&self) {
        self.memos.iter().for_each(|memo| memo.set(Memo::Unknown));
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
