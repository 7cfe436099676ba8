//! The questions that come before an edit: which roster, what name, and are you sure.

use std::sync::Arc;

use relm4::{Sender, gtk};

use super::dialogs::conflicts::{self, ConflictsDialog};
use super::{Input, Output};
use crate::library::session::{Contents, Intent, View};
use crate::library::{BackupSummary, Library, RosterName, local_time};
use crate::roster::Character;
use crate::text::{self, quoted};
use crate::ui::actions::RostersAction;
use crate::ui::compat::{FileRequest, Question, choose_file};
use crate::ui::dialogs::{self, NameDialog, NameRequest, Pick, Picker, PickerRequest};
use crate::ui::widgets::Portraits;

/// What a roster is being chosen for.
#[derive(Clone, Debug)]
pub enum Purpose {
    Switch,
    Move(Arc<Character>),
    Copy(Arc<Character>),
}

impl Purpose {
    fn with(self, roster: RosterName, is_new: bool) -> Input {
        match self {
            Self::Switch if is_new => Intent::CreateRoster(roster).into(),
            Self::Switch => Input::Up(Output::Switch(roster)),
            Self::Move(character) => Intent::Move(character, roster).into(),
            Self::Copy(character) => Intent::Copy(character, roster).into(),
        }
    }
}

pub struct Requests<'a> {
    pub library: &'a Library,
    pub portraits: &'a Portraits,
    pub view: &'a View,
    pub near: &'a gtk::Widget,
    pub input: &'a Sender<Input>,
}

impl Requests<'_> {
    pub fn begin(&self, action: RostersAction) {
        match action {
            RostersAction::New => self.name_roster(Purpose::Switch),
            RostersAction::Switch => self.pick_roster(Purpose::Switch),
            RostersAction::Rename => {
                let renaming = Some(self.view.name.clone());
                self.ask_name("Rename Roster", "_Rename", renaming, |name| {
                    Intent::RenameRoster(name).into()
                });
            }
            RostersAction::Delete => self.confirm_roster_deletion(),
            RostersAction::AddRuleset => super::rulesets::add(self.library, self.near, self.input),
            RostersAction::Restore => self.pick_backup(),
            RostersAction::Merge => {
                let input = self.input.clone();
                choose_file(self.near, "Merge a Copy", FileRequest::Any, move |path| {
                    input.emit(Intent::Merge(path).into())
                });
            }
            RostersAction::Conflicts => self.settle_conflicts(),
        }
    }

    fn settle_conflicts(&self) {
        match &self.view.contents {
            Contents::Open(catalogue) if catalogue.roster().conflicts().next().is_some() => {
                let init = conflicts::Init {
                    catalogue: catalogue.clone(),
                    rulesets: self.library.rulesets(),
                    portraits: self.portraits.clone(),
                };
                dialogs::open::<ConflictsDialog, _>(self.near, init, self.input, Input::from);
            }
            _ => self.input.emit(Input::Up(Output::Say("There are no conflicts to settle".into()))),
        }
    }

    pub fn name_roster(&self, purpose: Purpose) {
        self.ask_name("New Roster", "C_reate", None, move |name| purpose.clone().with(name, true));
    }

    fn ask_name(
        &self,
        title: &'static str,
        verb: &'static str,
        renaming: Option<RosterName>,
        then: impl Fn(RosterName) -> Input + 'static,
    ) {
        let library = self.library.clone();
        let initial = renaming.as_ref().map(RosterName::to_string).unwrap_or_default();
        let check = move |typed: &str| Ok(library.free_roster_name(typed, renaming.as_ref())?);
        let request =
            NameRequest { title: title.into(), verb: verb.into(), initial, check: Box::new(check) };
        dialogs::open::<NameDialog<_>, _>(self.near, request, self.input, then);
    }

    pub fn pick_roster(&self, purpose: Purpose) {
        let (title, intro) = match &purpose {
            Purpose::Switch => ("Switch Roster", "Keep one roster for each campaign.".into()),
            Purpose::Move(character) => {
                ("Move to Roster", format!("Where should {} go?", quoted(&character.name)))
            }
            Purpose::Copy(character) => (
                "Copy to Roster",
                format!("Where should a copy of {} go?", quoted(&character.name)),
            ),
        };
        let (library, here) = (self.library.clone(), self.view.name.clone());
        let switching = matches!(purpose, Purpose::Switch);
        let read = move || {
            let rosters = library.roster_summaries()?;
            let new = Pick {
                title: "New Roster…".into(),
                detail: String::new(),
                icon: "list-add-symbolic",
                value: Some(Input::NameRoster(purpose.clone())),
            };
            let offered = rosters.filter_map(move |roster| {
                let is_here = roster.name == here;
                let detail = crate::wording::library::roster_size(&roster)
                    + if is_here { ", open now" } else { "" };
                // A damaged roster can be opened, to be mended, but nobody can be put into it.
                let value = (switching || roster.characters.is_ok())
                    .then(|| purpose.clone().with(roster.name.clone(), false));
                let icon =
                    if is_here { "object-select-symbolic" } else { "hearthside-roster-symbolic" };
                (switching || !is_here).then(|| Pick {
                    title: roster.name.to_string(),
                    detail,
                    icon,
                    value,
                })
            });
            Ok(Box::new(offered.chain([new])) as _)
        };
        self.pick(PickerRequest {
            title: title.into(),
            intro,
            when_empty: String::new(),
            read: Box::new(read),
        });
    }

    fn pick_backup(&self) {
        let (library, here) = (self.library.clone(), self.view.name.clone());
        let intro = format!(
            "Take {} back to how it was. What it holds now is kept too.",
            quoted(here.as_str())
        );
        let read = move || {
            let earlier = library.backups(&here)?.map(|backup| Pick {
                title: local_time(backup.saved),
                detail: text::count(backup.characters, "character"),
                icon: "document-open-recent-symbolic",
                value: Some(Intent::Restore(backup).into()),
            });
            let deleted = library.deleted_rosters()?.into_iter();
            let deleted =
                deleted.filter(move |backup| backup.roster != here).map(|backup: BackupSummary| {
                    Pick {
                        title: format!("Deleted roster {}", quoted(backup.roster.as_str())),
                        detail: crate::wording::library::backup(&backup),
                        icon: "user-trash-symbolic",
                        value: Some(Intent::Restore(backup).into()),
                    }
                });
            Ok(Box::new(deleted.chain(earlier)) as _)
        };
        let when_empty =
            "There are no backups yet. One is kept each time the roster changes.".into();
        self.pick(PickerRequest {
            title: "Restore from Backup".into(),
            intro,
            when_empty,
            read: Box::new(read),
        });
    }

    fn pick(&self, request: PickerRequest<Input>) {
        dialogs::open::<Picker<_>, _>(self.near, request, self.input, |picked| picked);
    }

    pub fn confirm_deletion(&self, character: Arc<Character>) {
        let body = format!(
            "They will be removed from {}. You can undo this.",
            quoted(self.view.name.as_str())
        );
        Question::new(&format!("Delete {}?", quoted(&character.name)), &body, "_Cancel")
            .destructive("_Delete", Intent::Delete(character).into())
            .ask(self.near, self.input);
    }

    fn confirm_roster_deletion(&self) {
        let Contents::Open(catalogue) = &self.view.contents else {
            return;
        };
        let members = text::count(catalogue.roster().len(), "character");
        let body = format!(
            "It has {members}. You can undo this, or bring it back later with Restore from Backup."
        );
        Question::new(
            &format!("Delete the Roster {}?", quoted(self.view.name.as_str())),
            &body,
            "_Cancel",
        )
        .destructive("_Delete", Intent::DeleteRoster.into())
        .ask(self.near, self.input);
    }
}
