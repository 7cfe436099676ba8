//! What the roster page hears from its parts and dialogs, and what it tells the window.

use std::path::PathBuf;
use std::sync::Arc;

use super::transfer::{export, party};
use super::{form, list};
use crate::dice::Roll;
use crate::library::RosterName;
use crate::library::session::{Intent, View};
use crate::roster::{Catalogue, Character, CharacterId, Order, PlayEvents};
use crate::ui::actions::{CharacterAction, RostersAction};

#[derive(Debug)]
pub enum Input {
    /// The roster as it is now, and whom to select in it.
    Show(View, Option<CharacterId>),
    /// What to list while a large roster is being read, and whom to select there.
    FirstRows(Arc<Catalogue>, Option<CharacterId>),
    /// The page has come into view.
    Entered,
    Act(CharacterAction),
    Rosters(RostersAction),
    List(list::Output),
    /// What came of an action on a character's sheet.
    Played(CharacterId, PlayEvents),
    /// That action has been undone, or with `false` done again.
    Undone(PlayEvents, bool),
    /// Whether the player rolls their own dice, as the settings have it.
    OwnDice(bool),
    /// Whether the list is grouped by tag, as the settings have it.
    GroupByTag(bool),
    /// The id of the ruleset to offer first, as the settings have it.
    UsualRuleset(String),
    /// The player has said that they play the ruleset with this id.
    Plays(String),
    /// The form or the builder has been saved.
    Saved(Intent),
    /// A ruleset may have been added or changed.
    Reread,
    Import(Vec<PathBuf>),
    Form(form::Output),
    /// Opens the abandoned form again.
    Reopen,
    Party(party::Output),
    Exported(export::Output),
    /// "New Roster" was picked where a roster was asked for.
    NameRoster(Purpose),
    /// Passed on to the window as it is.
    Forward(Output),
}

#[derive(Debug)]
pub enum Output {
    Do(Intent),
    Switch(RosterName),
    Sort(Order),
    GroupByTag(bool),
    OwnDice(bool),
    UsualRuleset(String),
    /// The character whose sheet is in view.
    Selected(Option<Arc<Character>>),
    /// Everybody who is selected, that character too, in the order of the list.
    Selection(Vec<CharacterId>),
    Rolled(String, Roll),
    Say(String),
    /// A form has been closed with changes in it, which [`Input::Reopen`] brings back.
    Abandoned,
}

/// What a roster is being chosen for.
#[derive(Clone, Debug)]
pub enum Purpose {
    Switch,
    Move(Vec<Arc<Character>>),
    Copy(Vec<Arc<Character>>),
}

impl From<Intent> for Input {
    fn from(intent: Intent) -> Self {
        Self::Forward(Output::Do(intent))
    }
}
