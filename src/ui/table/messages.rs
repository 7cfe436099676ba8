//! What the table page hears from its panels and dialogs, and what it tells the window.

use std::sync::Arc;

use smol_str::SmolStr;

use crate::fight::{BlowId, Move, Report, Ruling, TableAction};
use crate::library::session::{Direction, View};
use crate::roster::{CharacterId, PlayAction};
use crate::ui::actions::TableCommand;

#[derive(Clone, Debug)]
pub enum Input {
    /// The roster as it is now.
    Show(View),
    /// The page has come into view.
    Entered,
    Happened(Arc<Report>, Direction),
    Resized,
    Command(TableCommand),
    Do(TableAction),
    /// A move in the encounter in view.
    Move(Move),
    /// Something done on some sheets, in the encounter in view or else in the party.
    Play(Vec<CharacterId>, PlayAction),
    /// Turns to the encounter with that id, or to the party.
    Open(Option<SmolStr>),
    /// Shows that combatant beside the order.
    Look(CharacterId),
    /// Takes the action at that place among those of the combatant in view.
    Use(usize),
    AskToWound(CharacterId),
    AskForCondition(CharacterId),
    OpenSheet(CharacterId),
    Rule(BlowId, Ruling),
    AskForDamage(BlowId),
}

#[derive(Debug)]
pub enum Output {
    Do(TableAction),
    /// Takes back the step that the report tells of, and does this in its place.
    Amend(Arc<Report>, TableAction),
    Available(Vec<TableCommand>),
    OpenSheet(CharacterId),
    Say(String),
}
