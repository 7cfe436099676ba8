//! Sending the model's state down to the pages, and telling the user what has happened.

use relm4::{ComponentController, Sender, adw};
use tr::tr;

use super::message::Input;
use super::status_line::{self, Status};
use super::{App, merge_bar, toast};
use crate::library::Page;
use crate::library::session::{Contents, Direction, Notice, Remark, UndoLabel};
use crate::ui::actions::{Action, RostersAction};
use crate::ui::compat::Question;
use crate::ui::games::{GameContext, PlayerChoices};
use crate::ui::{compendium, roster, sheet, table};
use crate::wording;

impl App {
    /// Sends the model's state down, and tells the user what the session has to say.
    pub(super) fn show_state(&mut self, input: &Sender<Input>, window: &adw::ApplicationWindow) {
        let view = self.session.view().clone();
        self.watch.follow(&self.session);
        let is_open = matches!(view.contents, Contents::Open(_));
        if let Contents::Open(catalogue) = &view.contents {
            self.has_only_classic = catalogue.has_only_classic();
        }
        let mut select = self.to_select.take_if(|_| is_open);
        if !matches!(view.contents, Contents::Loading)
            && std::mem::take(&mut self.is_starting)
            && !is_open
        {
            self.pages.show(Page::Roster);
        }
        let alert = |heading: String, body: String| {
            Question::new(&heading, &body, &tr!("_OK")).ask(window, input)
        };
        let mut played = Vec::new();
        for notice in self.session.take_notices() {
            match notice {
                Notice::Played(id, events) => played.push(roster::Input::Played(id, events)),
                Notice::AtTable(report, direction) => {
                    self.table.emit(table::Input::Happened(report, direction))
                }
                Notice::Select(id) => select = Some(id),
                Notice::Remark(Remark::Done(label)) if self.is_in_log(&label) => {
                    let status = Status::Remark(Remark::Done(label).to_string());
                    self.status_line.emit(status_line::Input::ShowBriefly(status))
                }
                Notice::Remark(remark) => self.show_status(Status::Remark(remark.to_string())),
                Notice::Saved(label, direction) => {
                    let status = Status::Edit(wording::library::saved(&label, direction));
                    self.status_line.emit(match self.is_in_log(&label) {
                        true => status_line::Input::ShowBriefly(status),
                        false => status_line::Input::Show(status),
                    });
                    if let (UndoLabel::Played(events), Direction::Undo | Direction::Redo) =
                        (label, direction)
                    {
                        played.push(roster::Input::Undone(events, direction == Direction::Undo));
                    }
                }
                Notice::News(news) => self.toast.emit(toast::Input::Say(news.to_string())),
                Notice::NewConflicts => {
                    input.emit(Input::Act(Action::Rosters(RostersAction::Conflicts)))
                }
                Notice::Collisions(all) => {
                    alert(tr!("Also Changed Elsewhere"), wording::library::collisions(&all))
                }
                Notice::Failed(error) => alert(tr!("That Could Not Be Done"), error.to_string()),
            }
        }
        if let Some((_, game)) =
            self.games.iter_mut().find(|(page, _)| *page == self.pages.current())
        {
            let choices = PlayerChoices {
                view: view.clone(),
                selected: self.selected.clone(),
                portraits: self.portraits.clone(),
            };
            let (settings, records) = (self.session.settings().clone(), self.records.clone());
            game.show(GameContext { choices, settings, records });
        }
        self.compendium.emit_if_built(compendium::Input::Selected(self.selected.clone()));
        if self.pages.current() == Page::Table || self.table.is_built() {
            self.table.emit(table::Input::Show(view.clone()));
        }
        let folder = self.session.folder();
        self.merge_bar.emit(merge_bar::Input::Show(view.clone(), folder.copies.clone()));
        self.roster.emit(roster::Input::Show(view, select));
        played.into_iter().for_each(|message| self.roster.emit(message));
        self.save_bar.emit((self.session.failure().map(ToString::to_string), folder.is_away));
        self.status_line.emit(status_line::Input::Session {
            can_undo: self.session.can_undo(),
            can_redo: self.session.can_redo(),
            is_saved: self.session.failure().is_none(),
        });
        self.actions.enable(|action| self.is_available(action));
        self.actions.offer(|action| self.is_offered(action));
    }

    /// Whether the sheet in view tells of this at length, so that the status line need not.
    fn is_in_log(&self, label: &UndoLabel) -> bool {
        self.pages.current() == Page::Roster
            && matches!(label, UndoLabel::Played(events) if sheet::is_logged(events))
    }

    pub(super) fn show_status(&self, status: Status) {
        self.status_line.emit(status_line::Input::Show(status));
    }

    /// Takes away what would make no sense on another page, or in another roster.
    pub(super) fn clear_messages(&self) {
        self.toast.emit(toast::Input::Dismiss);
        self.status_line.emit(status_line::Input::ClearRemark);
    }
}
