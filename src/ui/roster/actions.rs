//! What the page does about each action on characters.

use std::sync::Arc;

use relm4::ComponentController;
use relm4::gtk::prelude::*;
use tr::tr;

use super::dialogs::generate::GenerateDialog;
use super::form::{self, Form, FormContents};
use super::messages::{Input, Purpose};
use super::transfer::{export, party};
use super::{RosterPage, builder, list};
use crate::library::session::{Contents, Intent};
use crate::roster::{Catalogue, Character};
use crate::rules::compendium::Pack;
use crate::ui::actions::CharacterAction;
use crate::ui::compat::{FileRequest, choose_files};
use crate::ui::dialogs;
use crate::ui::sheet::{self, SheetDialog};
use crate::ui::widgets::holds_focus;

impl RosterPage {
    pub(super) fn act_on_character(&self, action: CharacterAction) {
        let (input, root) = (&self.input, &self.root);
        let ruleset = self.ruleset_to_offer();
        let on_sheet = |message| {
            // Turning to the sheet takes the focus, which a dialog should give back to where it was.
            if self.split.is_narrow() || !matches!(message, sheet::Input::Open(_)) {
                self.split.show_main();
            }
            self.sheet.emit(message);
        };
        match (action, self.selected.clone()) {
            (CharacterAction::New, _) => {
                if let Ok(draft) =
                    self.library.draft_new(ruleset).or_else(|_| self.library.draft_new(None))
                {
                    self.open_form(FormContents::new(draft, None));
                }
            }
            (CharacterAction::NewStepByStep, _) => {
                let own = self
                    .library
                    .draft_new(ruleset)
                    .ok()
                    .filter(|draft| draft.ruleset().classes.is_some());
                if let Some(draft) =
                    own.or_else(|| self.library.draft_new(Some(Pack::USUAL_RULESETS[1])).ok())
                {
                    self.open_builder(draft.base(), builder::Purpose::Create { is_begun: false });
                }
            }
            (CharacterAction::Generate, _) => {
                let init = (self.library.clone(), ruleset.map(str::to_owned));
                let add = |made| Intent::Generate(made).into();
                dialogs::open::<GenerateDialog, _>(root, init, input, add);
            }
            (CharacterAction::Party, _) => {
                if let Contents::Open(catalogue) = &self.view.contents {
                    let init = party::Init {
                        catalogue: catalogue.clone(),
                        members: self.party_in(catalogue),
                        rulesets: self.library.rulesets(),
                        portraits: self.portraits.clone(),
                    };
                    dialogs::open::<party::PartyView, _>(root, init, input, Input::Party);
                }
            }
            (CharacterAction::Import, _) => {
                let input = input.clone();
                choose_files(root, &tr!("Import Characters"), FileRequest::Several, move |paths| {
                    input.emit(Input::Import(paths))
                });
            }
            (CharacterAction::Find, _) => {
                self.split.show_side();
                self.list.emit(list::Input::FocusSearch);
            }
            (CharacterAction::FoldList, Some(_)) if !self.split.shows_only_main() => {
                if holds_focus(self.list.widget()) {
                    self.sheet.emit(sheet::Input::Focus);
                }
                self.split.fold_side();
            }
            (CharacterAction::ShowList | CharacterAction::FoldList, _) => {
                self.split.show_side();
                self.list.emit(list::Input::FocusSelected);
            }
            (CharacterAction::AddToParty, _) | (_, None) => {}
            (CharacterAction::ShowSheet, Some(_)) => on_sheet(sheet::Input::Focus),
            (CharacterAction::ShowLog, Some(_)) => on_sheet(sheet::Input::FocusLog),
            (CharacterAction::Wound, Some(_)) => on_sheet(sheet::Input::FocusAmount),
            (CharacterAction::FindNumber, Some(_)) => {
                on_sheet(sheet::Input::Open(SheetDialog::FindNumber))
            }
            (CharacterAction::Build, Some(character)) => {
                self.open_builder(&character.clone(), builder::Purpose::Change(character))
            }
            (CharacterAction::LevelUp, Some(character))
                if !character
                    .subject()
                    .classes(&self.library.ruleset_or_missing(&character.ruleset))
                    .is_empty() =>
            {
                self.open_builder(&character.clone(), builder::Purpose::LevelUp(character))
            }
            (CharacterAction::LevelUp, Some(_)) => {
                on_sheet(sheet::Input::Open(SheetDialog::LevelUp))
            }
            (CharacterAction::NextTab, Some(_)) => on_sheet(sheet::Input::Turn { back: false }),
            (CharacterAction::PreviousTab, Some(_)) => on_sheet(sheet::Input::Turn { back: true }),
            (CharacterAction::Edit, Some(character)) => {
                let draft = self.library.draft_edit(&character);
                self.open_form(FormContents::new(draft, Some(character)));
            }
            (CharacterAction::Export | CharacterAction::Print, Some(_)) => {
                self.export(action == CharacterAction::Print, None)
            }
            (CharacterAction::Duplicate, Some(_)) => {
                input.emit(Intent::Duplicate(self.acted_on()).into())
            }
            (CharacterAction::Move, Some(_)) => self.pick_roster(Purpose::Move(self.acted_on())),
            (CharacterAction::Copy, Some(_)) => self.pick_roster(Purpose::Copy(self.acted_on())),
            (CharacterAction::Delete, Some(_)) => self.confirm_deletion(self.acted_on()),
        }
    }

    /// Everybody who is selected, or while the list is out of sight, the one whose sheet is in view.
    fn acted_on(&self) -> Vec<Arc<Character>> {
        if self.selection.len() < 2 || self.split.shows_only_main() {
            return self.selected.iter().cloned().collect();
        }
        self.selection.iter().filter_map(|id| self.view.character(id.as_str())).cloned().collect()
    }

    /// The one last used, unless this roster is for another game, which the selected character plays.
    fn ruleset_to_offer(&self) -> Option<&str> {
        let is_played_here = |id: &&str| match &self.view.contents {
            Contents::Open(catalogue) => catalogue.roster().iter().any(|one| one.ruleset == *id),
            _ => false,
        };
        let (usual, selected) = (self.usual_ruleset.as_deref(), self.selected.as_ref());
        usual.filter(is_played_here).or(selected.map(|one| one.ruleset.as_str())).or(usual)
    }

    pub(super) fn open_builder(&self, character: &Character, purpose: builder::Purpose) {
        match self.library.builder(character) {
            Ok(builder) => {
                let height = self.root.root().map_or(0, |window| window.height());
                let init = builder::Init { builder, purpose, height };
                dialogs::open::<builder::BuilderWindow, _>(
                    &self.root,
                    init,
                    &self.input,
                    Input::Saved,
                );
            }
            Err(error) => self.say(error.to_string()),
        }
    }

    pub(super) fn open_form(&self, contents: FormContents) {
        let init = form::Init {
            contents,
            library: self.library.clone(),
            portraits: self.portraits.clone(),
        };
        dialogs::open::<Form, _>(&self.root, init, &self.input, Input::Form);
    }

    /// The selection if it is of several, else those whom a search has found, else those ticked
    /// last time, else everybody.
    fn party_in(&self, catalogue: &Catalogue) -> Vec<Arc<Character>> {
        let selected = self.acted_on();
        if selected.len() > 1 {
            return selected;
        }
        let mut listed: Vec<_> = catalogue.search(&self.query).cloned().collect();
        let is_ticked = |one: &Arc<Character>| self.party.contains(&one.id);
        if self.query.is_empty() && listed.iter().any(is_ticked) {
            listed.retain(is_ticked);
        }
        listed
    }

    pub(super) fn export(&self, printing: bool, party: Option<Vec<Arc<Character>>>) {
        if let (Contents::Open(catalogue), Some(_)) = (&self.view.contents, &self.selected) {
            let init = export::Init {
                printing,
                library: self.library.clone(),
                roster: self.view.name.clone(),
                catalogue: catalogue.clone(),
                selected: self.acted_on(),
                query: self.query.clone(),
                party,
            };
            dialogs::open::<export::ExportDialog, _>(
                &self.root,
                init,
                &self.input,
                Input::Exported,
            );
        }
    }
}
