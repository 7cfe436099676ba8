//! The root component. It owns the session and the pages, and is the only one to change the model.

mod frame;
mod leaving;
mod outside;
mod save_bar;
mod toasts;

use std::path::PathBuf;

use relm4::adw::prelude::*;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, Receiver, Sender,
    adw,
};

use self::frame::Frame;
use self::leaving::Leaving;
use self::outside::Watch;
use self::save_bar::SaveBar;
use super::actions::{Action, Actions, CharacterAction, Page, RostersAction};
use super::compat::{FileRequest, Question, choose_file};
use super::roster::{self, RosterPage};
use super::widgets::Portraits;
use super::{dialogs, launch};
use crate::library::RosterName;
use crate::library::session::{Contents, Notice, Report, Session};

pub struct App {
    session: Session,
    frame: Frame,
    actions: Actions,
    watch: Watch,
    save_bar: Controller<SaveBar>,
    roster: Controller<RosterPage>,
    has_selection: bool,
    leaving: Option<Leaving>,
}

#[derive(Debug)]
pub enum Input {
    Act(Action),
    Report(Report),
    Roster(roster::Output),
    PageChanged,
    OpenRoster(RosterName),
    /// A file may have changed.
    Sync,
    Retry,
    AskWhereToCopy,
    SaveCopy(PathBuf),
    /// The toast's Undo, which is about the roster whatever page is in view.
    UndoEdit,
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
        let roster = launch::<RosterPage, _>((library, portraits), input, Input::Roster);
        let frame = Frame::build(&window, session.settings(), save_bar.widget(), input);
        frame.add_page(Page::Roster, roster.widget());
        let actions = Actions::install(window.upcast_ref(), input, Input::Act);
        relm4::spawn_local(reports.forward(input.clone(), Input::Report));
        leaving::listen(&window, input);
        let watch = Watch::new(&window, input);
        let mut model = Self {
            session,
            frame,
            actions,
            watch,
            save_bar,
            roster,
            has_selection: false,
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
                self.frame.toasts.dismiss();
                self.session.perform(intent);
            }
            Input::OpenRoster(name) | Input::Roster(roster::Output::Switch(name)) => {
                self.session.switch(name)
            }
            Input::Roster(roster::Output::Sort(order)) => self.session.sort(order),
            Input::Roster(roster::Output::HasSelection(has)) => self.has_selection = has,
            Input::PageChanged => {}
            Input::Sync => self.session.sync(),
            Input::Retry => self.session.retry(),
            Input::AskWhereToCopy => {
                let input = input.clone();
                let request = FileRequest::SaveAs("Hearthside roster.json");
                choose_file(window, "Save a Copy", request, move |path| {
                    input.emit(Input::SaveCopy(path))
                });
            }
            Input::SaveCopy(path) => self.session.save_copy(path),
            Input::UndoEdit => self.session.undo(),
            Input::Leave(how) => {
                self.session.remember(|settings| frame::note_size(window, settings));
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
    fn act(&mut self, action: Action, input: &Sender<Input>, window: &adw::ApplicationWindow) {
        match action {
            Action::Exit => input.emit(Input::Leave(Leaving::Asked)),
            Action::Undo | Action::Redo => {
                self.frame.toasts.dismiss();
                if action == Action::Undo { self.session.undo() } else { self.session.redo() }
            }
            Action::Show(page) => self.frame.show(page),
            Action::Shortcuts => drop(dialogs::show::<dialogs::Shortcuts>(window, ())),
            Action::About => drop(dialogs::show::<dialogs::About>(window, ())),
            Action::Rosters(action) => self.roster.emit(roster::Input::Rosters(action)),
            Action::Character(action) => {
                self.frame.show(Page::Roster);
                self.roster.emit(roster::Input::Act(action));
            }
        }
    }

    fn is_available(&self, action: Action) -> bool {
        let open = matches!(self.session.view().contents, Contents::Open(_))
            && !self.session.is_managing();
        let on_roster = self.frame.page() == Page::Roster;
        match action {
            Action::Undo => on_roster && self.session.can_undo(),
            Action::Redo => on_roster && self.session.can_redo(),
            Action::Rosters(RostersAction::Rename | RostersAction::Delete) => open,
            Action::Character(CharacterAction::New | CharacterAction::Find) => open,
            Action::Character(CharacterAction::ShowList) => on_roster && open,
            Action::Character(_) => on_roster && open && self.has_selection,
            _ => true,
        }
    }

    /// Sends the model's state down, and tells the user what the session has to say.
    fn show_state(&mut self, input: &Sender<Input>, window: &adw::ApplicationWindow) {
        let view = self.session.view().clone();
        self.watch.follow(self.session.library(), &view.name);
        let mut select = None;
        for notice in self.session.take_notices() {
            match notice {
                Notice::Select(id) => select = Some(id),
                Notice::Done(words) => self.frame.toasts.say(&words),
                Notice::Undoable(words) => self.frame.toasts.offer_undo(&words, input),
                Notice::Alert { heading, body } => {
                    Question::new(heading, &body, "_OK").ask(window, input)
                }
            }
        }
        self.roster.emit(roster::Input::Show(view, select));
        self.save_bar.emit(self.session.failure().map(str::to_owned));
        self.actions.enable(|action| self.is_available(action));
    }
}
