//! What the sheet hears from its cards and dialogs, and what it tells the roster page.

use std::sync::Arc;

use smol_str::SmolStr;

use crate::dice::Roll;
use crate::roster::{Character, CharacterId, PlayAction};
use crate::rules::{Entry, Ruleset, ValueRef};
use crate::ui::actions::CharacterAction;
use crate::ui::compendium::{DescriptionOutput, Subject};
use crate::ui::dialogs::Reading;

#[derive(Clone, Debug)]
pub enum Input {
    Show(Option<Arc<Character>>),
    /// A ruleset may have been added or changed.
    Reread,
    /// Whether the list is out of sight.
    Narrow(bool),
    Resized,
    Drawn,
    Focus,
    FocusAmount,
    Page(String),
    /// Turns to the next tab, or back.
    Turn {
        back: bool,
    },
    Read(Reading),
    Play(PlayAction),
    Open(SheetDialog),
    /// From a dialog, which may have outlived the selection that it was opened for.
    Answered(CharacterId, DialogOutput),
    ChangeHealth(HealthChange),
    /// Spends one of a resource that heals, such as a hit die.
    Recover(usize),
    RollEntry(Box<Entry>),
}

#[derive(Clone, Debug)]
pub enum Output {
    Action(CharacterAction),
    Play(CharacterId, PlayAction),
    Rolled(String, Roll),
    Say(String),
}

#[derive(Clone, Copy, Debug)]
pub enum HealthChange {
    Damage,
    Heal,
    Temporary,
}

#[derive(Clone, Debug)]
pub enum SheetDialog {
    Number(ValueRef),
    FindNumber,
    Amount(usize),
    /// Offers what the ruleset knows of this kind of entry, or else an empty one.
    FindEntry(SmolStr),
    /// What the compendium says of something.
    Describe(Subject),
    FindCondition,
    NewEntry(Box<Entry>),
    EditEntry(Box<Entry>),
    PlacePoints,
    LevelUp,
    Notes,
    Proficiencies,
}

impl SheetDialog {
    /// An entry's description if it has one, and otherwise its form.
    pub fn for_entry(entry: &Entry, rules: &Ruleset) -> Self {
        let is_linked = entry.content_id.is_some()
            || entry.gear(rules).is_some()
            || entry.known(rules).is_some();
        match is_linked {
            true => Self::Describe(Subject::Held(entry.clone().into())),
            false => Self::EditEntry(entry.clone().into()),
        }
    }
}

#[derive(Clone, Debug)]
pub enum DialogOutput {
    Play(PlayAction),
    Open(SheetDialog),
    Rolled(String, Roll),
}

impl From<PlayAction> for DialogOutput {
    fn from(action: PlayAction) -> Self {
        Self::Play(action)
    }
}

impl From<DescriptionOutput> for DialogOutput {
    fn from(output: DescriptionOutput) -> Self {
        match output {
            DescriptionOutput::Play(_, action) => Self::Play(action),
            DescriptionOutput::Rolled(what, roll) => Self::Rolled(what, roll),
            DescriptionOutput::Edit(entry) => Self::Open(SheetDialog::EditEntry(entry)),
        }
    }
}
