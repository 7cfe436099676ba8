//! The roster page: the list, the selected character's sheet, and the dialogs that change them.

mod actions;
mod builder;
mod dialogs;
mod form;
mod list;
mod messages;
mod placeholder;
mod prompts;
mod transfer;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, Sender, gtk,
};
use tr::tr;

use self::list::List;
pub use self::messages::{Input, Output};
use self::placeholder::Placeholder;
use self::transfer::{export, import, party, print};
use super::compat::SplitView;
use super::dialogs::{is_covered, open};
use super::launch;
use super::sheet::{self, Sheet};
use super::widgets::{Portraits, after_first_frame, holds_focus, restyle_at_next_frame};
use crate::library::session::{Contents, Intent, View};
use crate::library::{Library, RosterName};
use crate::roster::{Catalogue, Character, CharacterId, Query};

pub struct RosterPage {
    /// What dialogs open over.
    root: gtk::Box,
    /// Where dialogs send their answers.
    input: Sender<Input>,
    library: Library,
    portraits: Portraits,
    view: View,
    /// The character whose sheet is in view.
    selected: Option<Arc<Character>>,
    /// Everybody who is selected, in the order of the list.
    selection: Vec<CharacterId>,
    /// What the list is being searched for.
    query: Query,
    /// Files to import as soon as the roster is open.
    pending_imports: Vec<PathBuf>,
    /// Who was last ticked in the party view.
    party: HashSet<CharacterId>,
    /// What was in the form when it was last closed unsaved.
    abandoned: Option<Box<form::FormContents>>,
    /// The id of the ruleset that a character was last made in.
    usual_ruleset: Option<String>,
    split: SplitView,
    list: Controller<List>,
    sheet: Controller<Sheet>,
    placeholder: Controller<Placeholder>,
}

#[relm4::component(pub)]
impl Component for RosterPage {
    type Init = (Library, Portraits);
    type Input = Input;
    type Output = Output;
    type CommandOutput = ();

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            append: model.placeholder.widget(),
            append: model.split.widget(),
        }
    }

    fn init(
        (library, portraits): Self::Init,
        root: gtk::Box,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let list = launch::<List, _>((library.clone(), portraits.clone()), input, Input::List);
        let from_sheet = |output| match output {
            sheet::Output::Action(action) => Input::Act(action),
            sheet::Output::Play(id, action) => Intent::Play(id, action).into(),
            sheet::Output::Rolled(label, roll) => Input::Forward(Output::Rolled(label, roll)),
            sheet::Output::OwnDice(own_dice) => Input::Forward(Output::OwnDice(own_dice)),
            sheet::Output::Say(words) => Input::Forward(Output::Say(words)),
        };
        let sheet = launch::<Sheet, _>((library.clone(), portraits.clone()), input, from_sheet);
        let split = SplitView::new(list.widget(), sheet.widget());
        let to_sheet = sheet.sender().clone();
        split.connect_narrow(move |narrow| to_sheet.emit(sheet::Input::Narrow(narrow)));
        split.widget().set_visible(false);
        let model = Self {
            root: root.clone(),
            input: input.clone(),
            placeholder: launch(library.clone(), input, |output| match output {
                placeholder::Output::Do(intent) => intent.into(),
                placeholder::Output::Plays(id) => Input::Plays(id),
            }),
            library,
            portraits,
            view: View { name: RosterName::main(), contents: Contents::Loading },
            selected: None,
            selection: Vec::new(),
            query: Query::default(),
            pending_imports: Vec::new(),
            party: HashSet::new(),
            abandoned: None,
            usual_ruleset: None,
            split,
            list,
            sheet,
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, root: &gtk::Box) {
        let (input, output) = (sender.input_sender(), sender.output_sender());
        match message {
            Input::Show(view, None) if view.is(&self.view) => {}
            Input::Show(view, select) => self.show(view, select),
            Input::FirstRows(rows, select) => self.show_first_rows(rows, select),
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
            Input::Act(action) => self.act_on_character(action),
            Input::Rosters(action) => self.act_on_roster(action),
            Input::NameRoster(purpose) => self.name_roster(purpose),
            Input::List(list::Output::Shown(character)) => {
                if character.is_none() {
                    self.split.show_side();
                }
                output.emit(Output::Selected(character.clone()));
                self.sheet.emit(sheet::Input::Show(character.clone()));
                self.selected = character;
            }
            Input::List(list::Output::Selected(ids)) => {
                self.selection.clone_from(&ids);
                output.emit(Output::Selection(ids));
            }
            Input::List(list::Output::GroupByTag(is_on)) => output.emit(Output::GroupByTag(is_on)),
            Input::GroupByTag(is_on) => self.list.emit(list::Input::GroupByTag(is_on)),
            Input::List(list::Output::Clicked) if self.split.is_narrow() => self.split.show_main(),
            Input::List(list::Output::Clicked) => {}
            Input::List(list::Output::Act(action)) => input.emit(Input::Act(action)),
            Input::List(list::Output::Sort(order)) => output.emit(Output::Sort(order)),
            Input::List(list::Output::Searched(query)) => self.query = query,
            Input::Played(id, events) => self.sheet.emit(sheet::Input::Played(id, events)),
            Input::Undone(events, undone) => self.sheet.emit(sheet::Input::Undone(events, undone)),
            Input::OwnDice(own_dice) => self.sheet.emit(sheet::Input::OwnDice(own_dice)),
            Input::Reread => self.sheet.emit(sheet::Input::Reread),
            Input::Import(paths) => self.pending_imports.extend(paths),
            Input::UsualRuleset(id) => {
                self.placeholder.emit(placeholder::Input::UsualRuleset(id.clone()));
                self.usual_ruleset = Some(id);
            }
            Input::Plays(id) => {
                input.emit(Input::UsualRuleset(id.clone()));
                output.emit(Output::UsualRuleset(id));
            }
            Input::Form(form::Output::Saved(intent)) | Input::Saved(intent) => {
                if let Intent::Create(new) = &intent {
                    input.emit(Input::Plays(new.ruleset.to_string()));
                }
                output.emit(Output::Do(intent))
            }
            Input::Form(form::Output::Build(character, is_begun)) => {
                self.open_builder(&character, builder::Purpose::Create { is_begun })
            }
            Input::Form(form::Output::Abandoned(contents)) => {
                self.abandoned = Some(contents);
                output.emit(Output::Abandoned);
            }
            Input::Reopen => {
                if let Some(contents) = self.abandoned.take() {
                    self.open_form(*contents);
                }
            }
            Input::Party(party::Output::Ticked(party)) => self.party = party,
            Input::Party(party::Output::Print(party)) => self.export(true, Some(party)),
            Input::Exported(export::Output::Exported(message)) => output.emit(Output::Say(message)),
            Input::Exported(export::Output::Print(export, pages)) => {
                print::print(&export, pages, root.upcast_ref(), input, |words| {
                    Input::Forward(Output::Say(words))
                })
            }
            Input::Forward(message) => output.emit(message),
        }
        self.import_pending();
    }
}

impl RosterPage {
    fn say(&self, words: String) {
        self.input.emit(Input::Forward(Output::Say(words)));
    }

    fn show(&mut self, view: View, select: Option<CharacterId>) {
        let root = &self.root;
        let catalogue = match &view.contents {
            Contents::Open(catalogue) => catalogue.clone(),
            _ => Arc::default(),
        };
        let was_loading = matches!(self.view.contents, Contents::Loading);
        let takes_focus = root.is_child_visible() && (was_loading || holds_focus(root));
        let was_listed = self.split.widget().get_visible();
        if catalogue.roster().is_empty() {
            self.placeholder.emit(placeholder::Input::Show { view: view.clone(), takes_focus });
        }
        // Hidden, not only covered, so that screen readers do not find what is not on screen.
        self.placeholder.widget().set_visible(catalogue.roster().is_empty());
        self.split.widget().set_visible(!catalogue.roster().is_empty());
        // An edit made on the sheet leaves the focus there.
        let is_sheet_edit = holds_focus(self.sheet.widget())
            && select.as_ref() == self.selected.as_ref().map(|one| &one.id);
        let focus = takes_focus
            && (!was_listed || (select.is_some() && !is_sheet_edit))
            && !self.split.shows_only_main();
        self.sheet.emit(sheet::Input::Roster(catalogue.clone()));
        self.list.emit(list::Input::Show { name: view.name.clone(), catalogue, select, focus });
        self.list.emit(list::Input::IsWhole(true));
        // Before the first frame, the whole window is still to be restyled.
        if was_loading && root.width() > 0 {
            restyle_at_next_frame(root);
        }
        if view.name != self.view.name {
            self.abandoned = None;
        }
        self.view = view;
    }

    /// Nobody's sheet is shown with them, since nothing can be changed yet.
    fn show_first_rows(&self, catalogue: Arc<Catalogue>, select: Option<CharacterId>) {
        self.placeholder.widget().set_visible(false);
        self.split.widget().set_visible(true);
        let (name, focus) = (self.view.name.clone(), self.root.is_child_visible());
        self.list.emit(list::Input::IsWhole(false));
        self.list.emit(list::Input::Show { name, catalogue, select, focus });
    }

    fn import_pending(&mut self) {
        let (input, root) = (&self.input, &self.root);
        match &self.view.contents {
            _ if self.pending_imports.is_empty() => {}
            Contents::Loading => {}
            Contents::Unreadable(_) => {
                self.pending_imports.clear();
                self.say(tr!("Nothing can be imported into a roster that cannot be read"));
            }
            // What the dialog in front is doing may change the roster, so the files wait for it.
            Contents::Open(_) if is_covered(root) => {}
            Contents::Open(_) if !root.is_mapped() => {
                let input = input.clone();
                after_first_frame(root, move || input.emit(Input::Import(Vec::new())));
            }
            Contents::Open(catalogue) => {
                let paths = std::mem::take(&mut self.pending_imports);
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
