//! Which of the window's actions can be taken, and where each goes.

use std::sync::Arc;

use relm4::{ComponentController, Sender, adw};

use super::App;
use super::message::{Input, Leaving};
use crate::fight::TableAction;
use crate::library::Page;
use crate::library::session::{Contents, Intent};
use crate::roster::Character;
use crate::ui::actions::{
    Action, CharacterAction, CompendiumAction, GameAction, RostersAction, TableCommand,
};
use crate::ui::games::{GameInput, GamePage};
use crate::ui::{compendium, dialogs, roster};

impl App {
    pub(super) fn act(
        &mut self,
        action: Action,
        input: &Sender<Input>,
        window: &adw::ApplicationWindow,
    ) {
        match action {
            Action::Exit => input.emit(Input::Leave(Leaving::Asked)),
            Action::Undo if self.game_in_view().is_some() => {
                self.act(Action::Game(GameAction::Undo), input, window)
            }
            Action::Undo => self.session.undo(),
            Action::Redo => self.session.redo(),
            Action::Show(page) => self.pages.show(page),
            Action::DiceTray => self.dice.open(window, input, Input::Dice),
            Action::Shortcuts => {
                drop(dialogs::show::<dialogs::Shortcuts>(window, self.actions.offered()))
            }
            Action::About => {
                drop(dialogs::show::<dialogs::About>(window, self.session.library().rulesets()))
            }
            Action::Records => self.show_records(window),
            Action::Game(GameAction::Mute) => self.toggle_sound(),
            Action::Game(action) => {
                // The command line may have opened a depth.
                if action == GameAction::New {
                    let _ = self.read_records();
                }
                self.game_in_view().into_iter().for_each(|game| game.emit(GameInput::Act(action)))
            }
            Action::Table(command) => {
                self.pages.show(Page::Table);
                input.emit(Input::OnTable(command));
            }
            Action::Character(CharacterAction::AddToParty) => {
                if let Contents::Open(catalogue) = &self.session.view().contents {
                    let party = [&catalogue.roster().table().party[..], &self.selection].concat();
                    self.session.perform(Intent::Table(TableAction::Party(party).into()));
                }
            }
            Action::Rosters(action) => self.roster.emit(roster::Input::Rosters(action)),
            Action::Compendium(action) => self.compendium.emit(compendium::Input::Act(action)),
            Action::Character(CharacterAction::Find) if self.is_on(Page::Compendium) => {
                self.compendium.emit(compendium::Input::Find)
            }
            Action::Character(CharacterAction::ShowList) if self.is_on(Page::Compendium) => {
                self.compendium.emit(compendium::Input::GoBack)
            }
            Action::Character(CharacterAction::ShowList) if self.is_on(Page::Table) => {
                input.emit(Input::OnTable(TableCommand::Back))
            }
            Action::Character(CharacterAction::FindNumber) => {
                let shown = self.compendium_standing.ruleset.as_ref();
                let shown = shown.filter(|_| self.is_on(Page::Compendium));
                match self.selected.as_ref().filter(|one| shown.is_none_or(|id| one.ruleset == *id))
                {
                    Some(_) => self.roster.emit(roster::Input::Act(CharacterAction::FindNumber)),
                    None => self.compendium.emit(compendium::Input::LookUp),
                }
            }
            Action::Character(action) => {
                self.pages.show(Page::Roster);
                // Queued behind the change of page, which moves the focus too.
                input.emit(Input::OnRoster(action));
            }
        }
    }

    fn is_on(&self, page: Page) -> bool {
        self.pages.current() == page
    }

    pub(super) fn game_in_view(&self) -> Option<&GamePage> {
        self.games.iter().find(|(page, _)| *page == self.pages.current()).map(|(_, game)| game)
    }

    /// Whoever has only Classic characters is spared what only fuller rules have.
    pub(super) fn is_offered(&self, action: Action) -> bool {
        use {CharacterAction as C, CompendiumAction as E, TableCommand as T};
        match action {
            _ if !self.has_only_classic => true,
            Action::Character(
                C::NewStepByStep
                | C::Build
                | C::LevelUp
                | C::Wound
                | C::ShowLog
                | C::NextTab
                | C::PreviousTab,
            ) => false,
            // They may have turned the compendium to other rules, or made an encounter under them.
            Action::Compendium(E::ExportMonster | E::AddToCharacter)
            | Action::Table(
                T::Suggest
                | T::Act
                | T::Wound
                | T::Condition
                | T::Rest
                | T::Reward
                | T::Assumptions,
            ) => self.is_available(action),
            _ => true,
        }
    }

    pub(super) fn is_available(&self, action: Action) -> bool {
        let open = matches!(self.session.view().contents, Contents::Open(_))
            && !self.session.is_managing();
        let (on_roster, on_compendium) = (self.is_on(Page::Roster), self.is_on(Page::Compendium));
        match action {
            Action::Table(TableCommand::NewEncounter | TableCommand::PlayersWindow) => open,
            Action::Table(command) => {
                self.is_on(Page::Table) && open && self.table_commands.contains(&command)
            }
            Action::Undo if self.game_in_view().is_none() => self.session.can_undo(),
            Action::Undo => self.is_available(Action::Game(GameAction::Undo)),
            Action::Redo => self.game_in_view().is_none() && self.session.can_redo(),
            Action::Rosters(
                RostersAction::Rename | RostersAction::Delete | RostersAction::Merge,
            ) => open,
            Action::Character(CharacterAction::FindNumber) => true,
            Action::Character(CharacterAction::Find | CharacterAction::ShowList)
                if on_compendium =>
            {
                true
            }
            Action::Compendium(
                CompendiumAction::AddPack | CompendiumAction::Packs | CompendiumAction::NewEntry,
            ) => true,
            Action::Compendium(action) => {
                on_compendium && self.compendium_standing.available.contains(&action)
            }
            Action::Character(
                CharacterAction::New
                | CharacterAction::NewStepByStep
                | CharacterAction::Generate
                | CharacterAction::Import
                | CharacterAction::Find,
            ) => open,
            Action::Character(CharacterAction::Build) => {
                let has_classes = |one: &Arc<Character>| {
                    self.session.library().ruleset_or_missing(&one.ruleset).classes.is_some()
                };
                on_roster && open && self.selected.as_ref().is_some_and(has_classes)
            }
            Action::Character(CharacterAction::LevelUp) => {
                let can_level_up = |one: &Arc<Character>| {
                    one.level < self.session.library().ruleset_or_missing(&one.ruleset).max_level
                };
                on_roster && open && self.selected.as_ref().is_some_and(can_level_up)
            }
            Action::Character(CharacterAction::ShowList) => {
                on_roster && open || self.is_available(Action::Table(TableCommand::Back))
            }
            Action::Character(
                CharacterAction::AddToParty
                | CharacterAction::Duplicate
                | CharacterAction::Move
                | CharacterAction::Copy
                | CharacterAction::Delete,
            ) => on_roster && open && !self.selection.is_empty(),
            Action::Character(_) => on_roster && open && self.selected.is_some(),
            Action::Game(GameAction::Mute) => self.game_in_view().is_some(),
            Action::Game(action) => {
                self.game_in_view().is_some_and(|game| game.available.contains(&action))
            }
            _ => true,
        }
    }
}
