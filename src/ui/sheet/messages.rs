//! What the sheet hears from its cards and dialogs, and what it tells the roster page.

use std::sync::Arc;

use relm4::gtk;
use smol_str::SmolStr;

use crate::dice::Roll;
use crate::roster::{
    Catalogue, Character, CharacterId, DiceToThrow, FollowUp, PlayAction, PlayEvents, Stage,
    UseRequest,
};
use crate::rules::{Entry, Payment, RollRequest, Ruleset, Sheet, Usable, ValueRef};
use crate::ui::actions::CharacterAction;
use crate::ui::compendium::{DescriptionOutput, Subject};
use crate::ui::dialogs::Reading;

#[derive(Clone, Debug)]
pub enum Input {
    Show(Option<Arc<Character>>),
    Roster(Arc<Catalogue>),
    Played(CharacterId, PlayEvents),
    /// What led to those events has been undone, or with `false` done again.
    Undone(PlayEvents, bool),
    /// Whether the player rolls their own dice, from the settings or from the log's button.
    OwnDice(bool),
    /// A ruleset may have been added or changed.
    Reread,
    /// Whether there is no room for the list beside it.
    Narrow(bool),
    Resized,
    Drawn,
    Focus,
    FocusAmount,
    FocusLog,
    Page(String),
    /// Turns to the next tab, or back.
    Turn {
        back: bool,
    },
    Read(Reading),
    /// For the roster page to do.
    Act(CharacterAction),
    Play(PlayAction),
    /// Takes the action with that key, and first asks whatever there is to choose.
    Use(SmolStr),
    /// Takes the rest at that place in the ruleset, likewise.
    Rest(usize),
    /// Goes on from the latest result, which the log has noted.
    Follow(Box<FollowUp>),
    /// A right click or its like.
    AskedForMore(gtk::Widget),
    Open(SheetDialog),
    /// From a dialog, which may have outlived the selection that it was opened for.
    Answered(CharacterId, DialogOutput),
    ChangeHealth(HealthChange),
    RollEntry(Box<Entry>),
}

impl Input {
    /// Rolls a number if it is one to roll, and otherwise explains it.
    pub fn for_number(number: &ValueRef, sheet: &Sheet) -> Self {
        match sheet.is_rolled(number) {
            true => Self::Play(RollRequest::of(number.clone()).into()),
            false => Self::Open(SheetDialog::Number(number.clone())),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Output {
    Action(CharacterAction),
    Play(CharacterId, PlayAction),
    Rolled(String, Roll),
    OwnDice(bool),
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
    AddCondition,
    Use(Box<UseSubject>),
    Rest(usize),
    Pay,
    /// Asks what the player's own dice showed for an action.
    OwnDice(Box<PlayAction>, Vec<DiceToThrow>),
    NewEntry(Box<Entry>),
    EditEntry(Box<Entry>),
    PlacePoints,
    LevelUp,
    Notes,
    Proficiencies,
}

/// An action to decide about.
#[derive(Clone, Debug)]
pub struct UseSubject {
    pub usable: Usable,
    /// For a rider, the damage that it joins.
    pub joins: Option<PlayAction>,
    /// The way to pay that is picked at first.
    pub payment: Option<Payment>,
}

impl UseSubject {
    /// An attack on nobody in the roster stops before its damage, since only the table knows
    /// if it hits. A flask or a scroll does not, because it may be gone from the sheet by then.
    pub fn action(&self, request: UseRequest) -> PlayAction {
        let action = self.usable.action();
        let mut sources = self.usable.power.spell().into_iter().flat_map(|spell| &spell.free);
        let may_be_scroll = !matches!(request.payment, Payment::Slot(_))
            && sources.any(|(source, _)| source.power.is_consumable());
        let waits = action.attack.is_some()
            && action.damage().next().is_some()
            && request.targets.is_empty()
            && !self.usable.power.is_consumable()
            && !may_be_scroll;
        match &self.joins {
            Some(damage) => damage.with_rider(&request),
            None if waits => UseRequest { stage: Stage::Attack, ..request }.into(),
            None => request.into(),
        }
    }
}

impl SheetDialog {
    pub fn for_action(usable: &Usable) -> Self {
        Self::Use(UseSubject { usable: usable.clone(), joins: None, payment: None }.into())
    }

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
    /// With no way of rolling added, and no question about dice.
    PlayAsItIs(PlayAction),
    /// For the sheet to do as if it had been asked there.
    Sheet(Box<Input>),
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
