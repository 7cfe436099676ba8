//! What the compendium's page hears from the window and from its parts, and what it tells the window.

use std::path::PathBuf;
use std::sync::Arc;

use smol_str::SmolStr;

use super::subject::Subject;
use super::{entry_view, list};
use crate::dice::Roll;
use crate::roster::{Character, CharacterId, PlayAction};
use crate::ui::actions::CompendiumAction;

#[derive(Clone, Debug)]
pub enum Input {
    /// The page has come into view, while this character is selected.
    Entered(Option<Arc<Character>>),
    Selected(Option<Arc<Character>>),
    /// A pack or a ruleset may have changed on disk.
    Reread,
    Act(CompendiumAction),
    Find,
    GoBack,
    /// Opens the quick search, over whichever page is in view.
    LookUp,
    Describe(Subject),
    AddPacks(Vec<PathBuf>),
    /// A pack has been added or changed: what to say, what to select, and the rulesets that it is for.
    Changed {
        words: String,
        select: Option<SmolStr>,
        rulesets: Vec<SmolStr>,
    },
    Delete(SmolStr),
    List(list::Output),
    View(entry_view::Output),
    /// Passed on to the window as it is.
    Forward(Output),
}

#[derive(Clone, Debug)]
pub enum Output {
    Play(CharacterId, PlayAction),
    Rolled(String, Roll),
    /// What was done to a pack or with an entry, which Undo does not take back.
    PacksChanged(String),
    Standing(Standing),
    /// The page has something to show, and asks to come into view.
    Wanted,
}

/// What the window needs to know of the page.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    pub ruleset: Option<SmolStr>,
    pub available: Vec<CompendiumAction>,
}
