//! The questions that come before an edit: which roster, what name, and are you sure.

use std::sync::Arc;

use relm4::gtk::{gio, glib};
use tr::tr;

use super::RosterPage;
use super::dialogs::conflicts::{self, ConflictsDialog};
use super::messages::{Input, Output, Purpose};
use crate::library::session::{Contents, Intent, Whom};
use crate::library::{RosterName, local_time};
use crate::roster::Character;
use crate::text::{self, quoted};
use crate::ui::actions::RostersAction;
use crate::ui::compat::{FileRequest, Question, choose_file};
use crate::ui::dialogs::{self, NameDialog, NameRequest, Pick, Picker, PickerRequest};
use crate::wording::library as wording;

impl Purpose {
    /// What is done once `roster` has been chosen.
    fn with(self, roster: RosterName, is_new: bool) -> Input {
        match self {
            Self::Switch if is_new => Intent::CreateRoster(roster).into(),
            Self::Switch => Input::Forward(Output::Switch(roster)),
            Self::Move(characters) => Intent::Move(characters, roster).into(),
            Self::Copy(characters) => Intent::Copy(characters, roster).into(),
        }
    }
}

impl RosterPage {
    pub(super) fn act_on_roster(&self, action: RostersAction) {
        match action {
            RostersAction::New => self.name_roster(Purpose::Switch),
            RostersAction::Switch => self.pick_roster(Purpose::Switch),
            RostersAction::Rename => {
                let renaming = Some(self.view.name.clone());
                self.ask_name(tr!("Rename Roster"), tr!("_Rename"), renaming, |name| {
                    Intent::RenameRoster(name).into()
                });
            }
            RostersAction::Delete => self.confirm_roster_deletion(),
            RostersAction::AddRuleset => self.add_ruleset(),
            RostersAction::Restore => self.pick_backup(),
            RostersAction::Merge => {
                let input = self.input.clone();
                choose_file(&self.root, &tr!("Merge a Copy"), FileRequest::Any, move |path| {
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
                dialogs::open::<ConflictsDialog, _>(&self.root, init, &self.input, Input::from);
            }
            _ => self.say(tr!("There are no conflicts to settle")),
        }
    }

    pub(super) fn name_roster(&self, purpose: Purpose) {
        let create = move |name| purpose.clone().with(name, true);
        self.ask_name(tr!("New Roster"), tr!("C_reate"), None, create);
    }

    fn ask_name(
        &self,
        title: String,
        verb: String,
        renaming: Option<RosterName>,
        then: impl Fn(RosterName) -> Input + 'static,
    ) {
        let library = self.library.clone();
        let initial = renaming.as_ref().map(RosterName::to_string).unwrap_or_default();
        let check = move |typed: &str| Ok(library.free_roster_name(typed, renaming.as_ref())?);
        let request =
            NameRequest { caption: tr!("_Name"), title, verb, initial, check: Box::new(check) };
        dialogs::open::<NameDialog<_>, _>(&self.root, request, &self.input, then);
    }

    pub(super) fn pick_roster(&self, purpose: Purpose) {
        let (title, intro) = match &purpose {
            Purpose::Switch => (tr!("Switch Roster"), tr!("Keep one roster for each campaign.")),
            Purpose::Move(who) => (
                tr!("Move to Roster"),
                match Whom::of(who) {
                    Whom::Named(name) => tr!("Where should {name} go?", name = quoted(&name)),
                    Whom::Several(n) => tr!(
                        "Where should {count} character go?"
                            | "Where should {count} characters go?" % n,
                        count = text::grouped(n as u64)
                    ),
                },
            ),
            Purpose::Copy(who) => (
                tr!("Copy to Roster"),
                match Whom::of(who) {
                    Whom::Named(name) => {
                        tr!("Where should a copy of {name} go?", name = quoted(&name))
                    }
                    Whom::Several(n) => tr!(
                        "Where should a copy of {count} character go?"
                            | "Where should copies of {count} characters go?" % n,
                        count = text::grouped(n as u64)
                    ),
                },
            ),
        };
        let (library, here) = (self.library.clone(), self.view.name.clone());
        let switching = matches!(purpose, Purpose::Switch);
        let read = move || {
            let rosters = library.roster_summaries()?;
            let new = Pick {
                title: tr!("New Roster…"),
                detail: String::new(),
                icon: "list-add-symbolic",
                value: Some(Input::NameRoster(purpose.clone())),
            };
            let offered = rosters.filter_map(move |roster| {
                let size = wording::roster_size(&roster);
                let (detail, icon) = match roster.name == here {
                    true if !switching => return None,
                    true => (tr!("{size}, open now", size), "object-select-symbolic"),
                    false => (size, "hearthside-roster-symbolic"),
                };
                // A damaged roster can be opened, to be mended, but nobody can be put into it.
                let value = (switching || roster.characters.is_ok())
                    .then(|| purpose.clone().with(roster.name.clone(), false));
                Some(Pick { title: roster.name.to_string(), detail, icon, value })
            });
            Ok(Box::new(offered.chain([new])) as _)
        };
        self.pick(PickerRequest { title, intro, when_empty: String::new(), read: Box::new(read) });
    }

    fn pick_backup(&self) {
        let (library, here) = (self.library.clone(), self.view.name.clone());
        let name = quoted(here.as_str());
        let read = move || {
            let earlier = library.backups(&here)?.map(|backup| Pick {
                title: local_time(backup.saved),
                detail: wording::characters(backup.characters),
                icon: "document-open-recent-symbolic",
                value: Some(Intent::Restore(backup).into()),
            });
            let deleted = library.deleted_rosters()?.into_iter();
            let deleted = deleted.filter(move |backup| backup.roster != here).map(|backup| Pick {
                title: tr!("Deleted roster {name}", name = quoted(backup.roster.as_str())),
                detail: wording::backup(&backup),
                icon: "user-trash-symbolic",
                value: Some(Intent::Restore(backup).into()),
            });
            Ok(Box::new(deleted.chain(earlier)) as _)
        };
        self.pick(PickerRequest {
            title: tr!("Restore from Backup"),
            intro: tr!("Take {name} back to how it was. What it holds now is kept too.", name),
            when_empty: tr!("There are no backups yet. One is kept each time the roster changes."),
            read: Box::new(read),
        });
    }

    fn pick(&self, request: PickerRequest<Input>) {
        dialogs::open::<Picker<_>, _>(&self.root, request, &self.input, |picked| picked);
    }

    pub(super) fn confirm_deletion(&self, characters: Vec<Arc<Character>>) {
        /// So many are named, since some who are selected may have scrolled out of view.
        const MOST_NAMED: usize = 5;
        let (roster, count) = (quoted(self.view.name.as_str()), characters.len());
        let mut body = tr!("They will be removed from {roster}. You can undo this.", roster);
        let heading = match &characters[..] {
            [only] => tr!("Delete {name}?", name = quoted(&only.name)),
            several => {
                let names = several.iter().take(MOST_NAMED).map(|one| quoted(&one.name));
                let names = match (text::joined(names, ", "), count.saturating_sub(MOST_NAMED)) {
                    (names, 0) => names,
                    (names, more) => {
                        tr!("{names} and {more} more", names, more = text::grouped(more as u64))
                    }
                };
                body = format!("{names}\n\n{body}");
                tr!(
                    "Delete {count} Character?" | "Delete {count} Characters?" % count,
                    count = text::grouped(count as u64)
                )
            }
        };
        self.confirm(&heading, &body, Intent::Delete(characters));
    }

    fn confirm_roster_deletion(&self) {
        let Contents::Open(catalogue) = &self.view.contents else { return };
        let heading = tr!("Delete the Roster {name}?", name = quoted(self.view.name.as_str()));
        let members = catalogue.roster().len();
        let body = tr!(
            "It has {count} character. You can undo this, or bring it back later with Restore from Backup."
                | "It has {count} characters. You can undo this, or bring it back later with Restore from Backup."
                    % members,
            count = text::grouped(members as u64)
        );
        self.confirm(&heading, &body, Intent::DeleteRoster);
    }

    fn confirm(&self, heading: &str, body: &str, deletion: Intent) {
        Question::new(heading, body, &tr!("_Cancel"))
            .destructive(&tr!("_Delete"), deletion.into())
            .ask(&self.root, &self.input);
    }

    fn add_ruleset(&self) {
        let (library, page, input) = (self.library.clone(), self.root.clone(), self.input.clone());
        choose_file(&self.root, &tr!("Add a Ruleset"), FileRequest::Any, move |path| {
            let (library, page, input) = (library.clone(), page.clone(), input.clone());
            glib::spawn_future_local(async move {
                match gio::spawn_blocking(move || library.add_ruleset(&path)).await {
                    Ok(Ok((ruleset, replaced))) => {
                        let name = quoted(&ruleset.name);
                        input.emit(Input::Forward(Output::Say(match replaced {
                            true => tr!("Replaced the ruleset {name}", name),
                            false => tr!("Added the ruleset {name}", name),
                        })));
                        input.emit(Input::Reread);
                    }
                    Ok(Err(error)) => {
                        let heading = tr!("That Ruleset Cannot Be Used");
                        Question::new(&heading, &error.to_string(), &tr!("_OK")).ask(&page, &input)
                    }
                    Err(panic) => std::panic::resume_unwind(panic),
                }
            });
        });
    }
}
