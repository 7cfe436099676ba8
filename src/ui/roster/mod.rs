//! The roster page: the list, the selected character's sheet, and the dialogs that change them.

mod acts;
mod dialogs;
mod form;
mod list;
mod placeholder;
mod requests;
mod rulesets;
mod transfer;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, Sender, gtk,
};

use self::list::List;
use self::placeholder::Placeholder;
use self::requests::{Purpose, Requests};
use self::transfer::{export, import, party, print};
use super::actions::{CharacterAction, RostersAction};
use super::compat::SplitView;
use super::dialogs::{is_covered, open};
use super::launch;
use super::sheet::{self, Sheet};
use super::widgets::{Portraits, holds_focus};
use crate::dice::Roll;
use crate::library::session::{Contents, Intent, View};
use crate::library::{Library, RosterName};
use crate::roster::{Character, CharacterId, Order, Query};

pub struct RosterPage {
    library: Library,
    portraits: Portraits,
    view: View,
    selected: Option<Arc<Character>>,
    /// What the list is being searched for.
    query: Query,
    /// Files to import as soon as the roster is open.
    arriving: Vec<PathBuf>,
    /// Who was last ticked in the party view.
    party: HashSet<CharacterId>,
    /// What was in the form when it was last closed unsaved.
    abandoned: Option<Box<form::Filling>>,
    split: SplitView,
    list: Controller<List>,
    sheet: Controller<Sheet>,
    placeholder: Controller<Placeholder>,
}

#[derive(Debug)]
pub enum Input {
    /// The roster as it is now, and whom to select in it.
    Show(View, Option<CharacterId>),
    /// The page has come into view.
    Entered,
    Act(CharacterAction),
    Rosters(RostersAction),
    List(list::Output),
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
    Up(Output),
}

#[derive(Debug)]
pub enum Output {
    Do(Intent),
    Switch(RosterName),
    Sort(Order),
    Selected(Option<Arc<Character>>),
    Rolled(String, Roll),
    Say(String),
    /// A form has been closed with changes in it, which [`Input::Reopen`] brings back.
    Abandoned,
}

impl From<Intent> for Input {
    fn from(intent: Intent) -> Self {
        Self::Up(Output::Do(intent))
    }
}

impl Component for RosterPage {
    type Init = (Library, Portraits);
    type Input = Input;
    type Output = Output;
    type CommandOutput = ();
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        gtk::Box::new(gtk::Orientation::Vertical, 0)
    }

    fn init(
        (library, portraits): Self::Init,
        root: gtk::Box,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let list = launch::<List, _>(portraits.clone(), input, Input::List);
        let sheet =
            launch::<Sheet, _>(
                (library.clone(), portraits.clone()),
                input,
                |output| match output {
                    sheet::Output::Action(action) => Input::Act(action),
                    sheet::Output::Play(id, act) => Intent::Play(id, act).into(),
                    sheet::Output::Rolled(label, roll) => Input::Up(Output::Rolled(label, roll)),
                    sheet::Output::Say(words) => Input::Up(Output::Say(words)),
                },
            );
        let placeholder = launch::<Placeholder, _>(library.clone(), input, Input::from);
        let split = SplitView::new(list.widget(), sheet.widget());
        let to_sheet = sheet.sender().clone();
        split.connect_narrow(move |narrow| to_sheet.emit(sheet::Input::Narrow(narrow)));
        placeholder.widget().set_vexpand(true);
        split.widget().set_visible(false);
        root.append(placeholder.widget());
        root.append(split.widget());
        let view = View { name: RosterName::main(), contents: Contents::Loading };
        let model = Self {
            library,
            portraits,
            view,
            selected: None,
            query: Query::default(),
            arriving: Vec::new(),
            party: HashSet::new(),
            abandoned: None,
            split,
            list,
            sheet,
            placeholder,
        };
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, root: &gtk::Box) {
        let (input, output) = (sender.input_sender(), sender.output_sender());
        let requests = self.requests(input, root);
        match message {
            Input::Show(view, None) if view.is(&self.view) => {}
            Input::Show(view, select) => self.show(view, select, root),
            Input::Entered
                if self.split.widget().get_visible() && !self.split.shows_only_main() =>
            {
                self.list.emit(list::Input::FocusSelected);
            }
            Input::Entered if self.split.widget().get_visible() => {
                self.sheet.emit(sheet::Input::Focus)
            }
            Input::Entered => drop(root.child_focus(gtk::DirectionType::TabForward)),
            Input::Act(_) | Input::Rosters(_) | Input::Reopen if is_covered(root) => {}
            Input::Act(action) => self.act(action, input, root),
            Input::Rosters(action) => requests.begin(action),
            Input::NameRoster(purpose) => requests.name_roster(purpose),
            Input::List(list::Output::Selected(character)) => {
                if character.is_none() {
                    self.split.show_side();
                }
                output.emit(Output::Selected(character.clone()));
                self.sheet.emit(sheet::Input::Show(character.clone()));
                self.selected = character;
            }
            Input::List(list::Output::Clicked) if self.split.is_narrow() => self.split.show_main(),
            Input::List(list::Output::Clicked) => {}
            Input::List(list::Output::Act(action)) => input.emit(Input::Act(action)),
            Input::List(list::Output::Sort(order)) => output.emit(Output::Sort(order)),
            Input::List(list::Output::Searched(query)) => self.query = query,
            Input::Reread => self.sheet.emit(sheet::Input::Reread),
            Input::Import(paths) => self.arriving.extend(paths),
            Input::Form(form::Output::Saved(intent)) => output.emit(Output::Do(intent)),
            Input::Form(form::Output::Abandoned(filling)) => {
                self.abandoned = Some(filling);
                output.emit(Output::Abandoned);
            }
            Input::Reopen => {
                if let Some(filling) = self.abandoned.take() {
                    self.open_form(*filling, input, root);
                }
            }
            Input::Party(party::Output::Ticked(party)) => self.party = party,
            Input::Party(party::Output::Print(party)) => {
                self.export(true, Some(party), input, root)
            }
            Input::Exported(export::Output::Exported(told)) => output.emit(Output::Say(told)),
            Input::Exported(export::Output::Print(export, pages)) => {
                print::print(&export, pages, root.upcast_ref(), input, |words| {
                    Input::Up(Output::Say(words))
                })
            }
            Input::Up(message) => output.emit(message),
        }
        self.import_arrivals(input, root);
    }
}

impl RosterPage {
    fn requests<'a>(&'a self, input: &'a Sender<Input>, root: &'a gtk::Box) -> Requests<'a> {
        let Self { library, portraits, view, .. } = self;
        Requests { library, portraits, view, near: root.upcast_ref(), input }
    }

    fn show(&mut self, view: View, select: Option<CharacterId>, root: &gtk::Box) {
        let catalogue = match &view.contents {
            Contents::Open(catalogue) => catalogue.clone(),
            _ => Arc::default(),
        };
        let was_loading = matches!(self.view.contents, Contents::Loading);
        let takes_focus = root.is_child_visible() && (was_loading || holds_focus(root));
        let was_listed = self.split.widget().get_visible();
        if catalogue.roster().is_empty() {
            self.placeholder.emit((view.clone(), takes_focus));
        }
        // Hidden, not only covered, so that screen readers do not find what is not on screen.
        self.placeholder.widget().set_visible(catalogue.roster().is_empty());
        self.split.widget().set_visible(!catalogue.roster().is_empty());
        // An edit made on the sheet leaves the focus there.
        let is_played = holds_focus(self.sheet.widget())
            && select.as_ref() == self.selected.as_ref().map(|one| &one.id);
        let focus = takes_focus
            && (!was_listed || (select.is_some() && !is_played))
            && !self.split.shows_only_main();
        self.list.emit(list::Input::Show { name: view.name.clone(), catalogue, select, focus });
        if view.name != self.view.name {
            self.abandoned = None;
        }
        self.view = view;
    }

    fn import_arrivals(&mut self, input: &Sender<Input>, root: &gtk::Box) {
        match &self.view.contents {
            _ if self.arriving.is_empty() => {}
            Contents::Loading => {}
            Contents::Unreadable(_) => {
                self.arriving.clear();
                input.emit(Input::Up(Output::Say(
                    "Nothing can be imported into a roster that cannot be read".into(),
                )));
            }
            // What the dialog in front is doing may change the roster, so the files wait for it.
            Contents::Open(_) if is_covered(root) => {}
            Contents::Open(_) if !root.is_mapped() => {
                let input = input.clone();
                super::widgets::after_first_frame(root, move || {
                    input.emit(Input::Import(Vec::new()))
                });
            }
            Contents::Open(catalogue) => {
                let paths = std::mem::take(&mut self.arriving);
                let init = import::Init {
                    paths,
                    library: self.library.clone(),
                    roster: self.view.name.clone(),
                    catalogue: catalogue.clone(),
                };
                open::<import::ImportDialog, _>(root, init, input, Input::from);
            }
        }
    }
}
