//! The root component. It owns the session and the pages, and is the only one to change the model.

mod acts;
mod frame;
mod leaving;
mod menu_bar;
mod merge_bar;
mod outside;
mod save_bar;
mod status_line;
mod toast;

use std::path::PathBuf;
use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, Receiver, Sender,
    adw,
};

use self::frame::{Frame, Messages};
use self::leaving::Leaving;
use self::merge_bar::MergeBar;
use self::outside::Watch;
use self::save_bar::SaveBar;
use self::status_line::{Status, StatusLine};
use self::toast::Toast;
use super::actions::{Action, Actions, CharacterAction, RostersAction};
use super::compat::{FileRequest, Question, choose_file};
use super::dice::{self, DiceTray};
use super::games::{
    AdventurePage, GameContext, GameInput, GameOutput, GamePage, PayDayPage, PlayerChoices,
};
use super::roster::{self, RosterPage};
use super::widgets::Portraits;
use super::{dialogs, launch};
use crate::library::session::{Contents, Notice, Report, Session};
use crate::library::{Page, RosterName};
use crate::roster::{Character, CharacterId};

pub struct App {
    session: Session,
    frame: Frame,
    actions: Actions,
    watch: Watch,
    save_bar: Controller<SaveBar>,
    merge_bar: Controller<MergeBar>,
    status_line: Controller<StatusLine>,
    toast: Controller<Toast>,
    roster: Controller<RosterPage>,
    games: Vec<(Page, GamePage)>,
    dice: DiceTray,
    portraits: Portraits,
    selected: Option<Arc<Character>>,
    /// Who was selected when the window last closed, until the roster has been read.
    last_selected: Option<CharacterId>,
    /// Until the roster has been read. If it cannot be, its page says why.
    is_starting: bool,
    leaving: Option<Leaving>,
}

#[derive(Debug)]
pub enum Input {
    Act(Action),
    Report(Report),
    Roster(roster::Output),
    Game(Page, GameOutput),
    Dice(dice::Output),
    PageChanged,
    OnRoster(CharacterAction),
    OpenRoster(RosterName),
    /// Files that were dropped on the window, or named at a launch.
    Import(Vec<PathBuf>),
    /// A file may have changed.
    Sync,
    Retry,
    AskWhereToCopy,
    SaveCopy(PathBuf),
    AskToSaveHere,
    SaveHere,
    /// The status line's Undo and Redo, which are about the roster whatever page is in view.
    UndoEdit,
    RedoEdit,
    ReopenForm,
    Leave(Leaving),
}

impl Component for App {
    type Init = (Session, Receiver<Report>);
    type Input = Input;
    type Output = ();
    type CommandOutput = ();
    type Root = adw::ApplicationWindow;
    type Widgets = ();

    fn init_root() -> Self::Root {
        adw::ApplicationWindow::builder().build()
    }

    fn init(
        (session, reports): Self::Init,
        window: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let library = session.library().clone();
        let portraits = Portraits::new(library.clone());
        let save_bar = launch::<SaveBar, _>((), input, |asked| asked);
        let roster =
            launch::<RosterPage, _>((library.clone(), portraits.clone()), input, Input::Roster);
        let merge_bar =
            launch::<MergeBar, _>((), input, |intent| Input::Roster(roster::Output::Do(intent)));
        let status_line = launch::<StatusLine, _>((), input, |asked| match asked {
            status_line::Output::Undo => Input::UndoEdit,
            status_line::Output::Redo => Input::RedoEdit,
        });
        let toast = launch::<Toast, _>((), input, |toast::Reopen| Input::ReopenForm);
        let messages = Messages {
            bars: &[save_bar.widget(), merge_bar.widget()],
            toast: toast.widget(),
            status_line: status_line.widget(),
        };
        let frame = Frame::build(&window, session.settings(), messages, input);
        frame.add_page(Page::Roster, roster.widget());
        let games = vec![
            (
                Page::Adventure,
                GamePage::of::<AdventurePage, _>(library.clone(), input, |output| {
                    Input::Game(Page::Adventure, output)
                }),
            ),
            (
                Page::PayDay,
                GamePage::of::<PayDayPage, _>(library, input, |output| {
                    Input::Game(Page::PayDay, output)
                }),
            ),
        ];
        games.iter().for_each(|(page, game)| frame.add_page(*page, &game.holder));
        frame.show(session.settings().page);
        let actions = Actions::install(window.upcast_ref(), input, Input::Act);
        relm4::spawn_local(reports.forward(input.clone(), Input::Report));
        leaving::listen(&window, input);
        window.add_controller(outside::drop_target(input));
        let watch = Watch::new(&window, input);
        let mut model = Self {
            last_selected: session.settings().selected.clone(),
            session,
            frame,
            actions,
            watch,
            save_bar,
            merge_bar,
            status_line,
            toast,
            roster,
            games,
            dice: DiceTray::default(),
            portraits,
            selected: None,
            is_starting: true,
            leaving: None,
        };
        model.show_state(input, &window);
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, window: &Self::Root) {
        let input = sender.input_sender();
        match message {
            // A key that was pressed just before a dialog opened is not meant for what lies under it.
            Input::Act(_) | Input::OpenRoster(_) if dialogs::is_covered(window) => {}
            Input::Act(action) => self.act(action, input, window),
            Input::Report(report) => self.session.receive(report),
            Input::Roster(roster::Output::Do(intent)) => {
                self.toast.emit(toast::Input::Dismiss);
                self.session.perform(intent);
            }
            Input::OpenRoster(name) => {
                self.frame.show(Page::Roster);
                self.session.switch(name);
            }
            Input::Roster(roster::Output::Switch(name)) => {
                self.clear_messages();
                self.session.switch(name);
            }
            Input::Roster(roster::Output::Sort(order)) => self.session.sort(order),
            Input::Roster(roster::Output::Selected(character)) => self.selected = character,
            Input::Roster(roster::Output::Rolled(label, roll)) => self.dice.record(label, roll),
            Input::Roster(roster::Output::Abandoned) => {
                self.toast.emit(toast::Input::OfferReopening)
            }
            Input::Game(_, GameOutput::Save(save)) => self.session.save_game(save),
            Input::Game(_, GameOutput::Chronicle(origin, deed)) => {
                self.session.chronicle(origin, deed)
            }
            Input::Game(_, GameOutput::Pace(pace)) => {
                self.session.remember(|settings| settings.pace = pace)
            }
            Input::Game(_, GameOutput::Best(best)) => {
                self.session.remember(|settings| settings.best_run = Some(best))
            }
            Input::Game(_, GameOutput::Say(words)) | Input::Roster(roster::Output::Say(words)) => {
                self.show_status(Status::Remark(words))
            }
            Input::Game(from, GameOutput::Available(actions)) => {
                if let Some((_, game)) = self.games.iter_mut().find(|(page, _)| *page == from) {
                    game.available = actions;
                }
            }
            Input::Dice(dice::Output::Rolled(roll)) => self.dice.record(String::new(), roll),
            Input::Dice(dice::Output::Exit) => self.act(Action::Exit, input, window),
            Input::PageChanged => {
                let page = self.frame.page();
                if page != self.session.settings().page {
                    self.clear_messages();
                    self.session.remember(|settings| settings.page = page);
                }
                match self.game_in_view() {
                    Some(game) => game.emit(GameInput::Entered),
                    None => self.roster.emit(roster::Input::Entered),
                }
            }
            Input::OnRoster(action) => self.roster.emit(roster::Input::Act(action)),
            Input::Sync => {
                self.session.sync();
                self.roster.emit(roster::Input::Reread);
            }
            Input::Import(paths) => {
                self.frame.show(Page::Roster);
                self.roster.emit(roster::Input::Import(paths));
            }
            Input::Retry => self.session.retry(),
            Input::AskWhereToCopy => {
                let input = input.clone();
                let request = FileRequest::SaveAs("Hearthside roster.json");
                choose_file(window, "Save a Copy", request, move |path| {
                    input.emit(Input::SaveCopy(path))
                });
            }
            Input::SaveCopy(path) => self.session.save_copy(path),
            Input::AskToSaveHere => {
                let body = "Do this only if the folder is gone for good. The roster in view, and \
                            any game played since the window opened, are saved in a new one. \
                            Other rosters and backups are not brought back.";
                Question::new("Make a New Data Folder?", body, "_Cancel")
                    .answer("_Save Here", Input::SaveHere)
                    .ask(window, input)
            }
            Input::SaveHere => self.session.save_here(),
            Input::UndoEdit => self.session.undo(),
            Input::RedoEdit => self.session.redo(),
            Input::ReopenForm => self.roster.emit(roster::Input::Reopen),
            Input::Leave(how) => {
                self.session.remember(|settings| {
                    frame::note_size(window, settings);
                    settings.selected = self.selected.as_ref().map(|one| one.id.clone());
                });
                self.session.sync();
                self.leaving = Some(how);
            }
        }
        self.show_state(input, window);
        if let Some(how) = self.leaving.take_if(|_| self.session.is_idle()) {
            self.leaving = how.proceed(&mut self.session, window, input);
        }
    }
}

impl App {
    /// Sends the model's state down, and tells the user what the session has to say.
    fn show_state(&mut self, input: &Sender<Input>, window: &adw::ApplicationWindow) {
        let view = self.session.view().clone();
        self.watch.follow(&self.session);
        let is_open = matches!(view.contents, Contents::Open(_));
        let mut select = self.last_selected.take_if(|_| is_open);
        if !matches!(view.contents, Contents::Loading)
            && std::mem::take(&mut self.is_starting)
            && !is_open
        {
            self.frame.show(Page::Roster);
        }
        for notice in self.session.take_notices() {
            match notice {
                Notice::Select(id) => select = Some(id),
                Notice::Done(words) => self.show_status(Status::Remark(words)),
                Notice::Undoable(words) => self.show_status(Status::Edit(words)),
                Notice::News(words) => self.toast.emit(toast::Input::Say(words)),
                Notice::NewConflicts => {
                    input.emit(Input::Act(Action::Rosters(RostersAction::Conflicts)))
                }
                Notice::Alert { heading, body } => {
                    Question::new(heading, &body, "_OK").ask(window, input)
                }
            }
        }
        if let Some((_, game)) = self.games.iter_mut().find(|(page, _)| *page == self.frame.page())
        {
            let choices = PlayerChoices {
                view: view.clone(),
                selected: self.selected.clone(),
                portraits: self.portraits.clone(),
            };
            game.show(GameContext { choices, settings: self.session.settings().clone() });
        }
        let folder = self.session.folder();
        self.merge_bar.emit(merge_bar::Input::Show(view.clone(), folder.copies.clone()));
        self.roster.emit(roster::Input::Show(view, select));
        self.save_bar.emit((self.session.failure().map(str::to_owned), folder.is_away));
        self.status_line.emit(status_line::Input::Session {
            can_undo: self.session.can_undo(),
            can_redo: self.session.can_redo(),
            is_saved: self.session.failure().is_none(),
        });
        self.actions.enable(|action| self.is_available(action));
    }

    fn show_status(&self, status: Status) {
        self.status_line.emit(status_line::Input::Show(status));
    }

    /// Takes away what would make no sense on another page, or in another roster.
    fn clear_messages(&self) {
        self.toast.emit(toast::Input::Dismiss);
        self.status_line.emit(status_line::Input::ClearRemark);
    }
}
