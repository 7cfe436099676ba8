//! The compendium's page: the list, the selected entry's card, and the dialogs that change packs.

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, Sender, gtk,
};
use smol_str::SmolStr;
use tr::tr;

use super::add_packs::AddPacksDialog;
use super::description::{DescriptionDialog, DescriptionOutput, DescriptionRequest};
use super::editor::{Editor, EditorRequest};
use super::entry_view::{self, EntryView, Occasion};
use super::list::{self, List};
use super::look_up::look_up;
use super::messages::{Input, Output, Standing};
use super::packs::{self, PacksDialog};
use crate::exchange::is_fifth;
use crate::library::Library;
use crate::roster::Character;
use crate::rules::compendium::{Compendium, CompendiumEntry, Pack};
use crate::rules::{Ruleset, Rulesets};
use crate::text::{self, quoted};
use crate::ui::actions::{Action, CompendiumAction};
use crate::ui::compat::{FileRequest, Question, SplitView, choose_file, choose_files};
use crate::ui::dialogs::{self, Finder, FinderRequest};
use crate::ui::widgets::{Named, after_first_frame, on_keys};
use crate::ui::{launch, send};
use crate::wording::compendium::search_index;
use crate::wording::exchange::exported;

pub struct CompendiumPage {
    library: Library,
    /// The one that is in view, or being read.
    ruleset: Arc<Ruleset>,
    compendium: Option<Arc<Compendium>>,
    /// How many reads have been asked for. Only the last one's answer counts.
    reads: usize,
    /// To select once it has been read.
    select: Option<SmolStr>,
    character: Option<Arc<Character>>,
    /// The ruleset of whoever was selected when the page last came into view.
    followed: Option<SmolStr>,
    shown: Option<Arc<CompendiumEntry>>,
    standing: Standing,
    split: SplitView,
    list: Controller<List>,
    view: Controller<EntryView>,
}

#[relm4::component(pub)]
impl Component for CompendiumPage {
    type Init = Library;
    type Input = Input;
    type Output = Output;
    type CommandOutput = (usize, Arc<Compendium>, Rulesets);

    view! {
        gtk::Box { append: model.split.widget() }
    }

    fn init(
        library: Library,
        root: gtk::Box,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        use CompendiumAction::{DeleteEntry, DuplicateEntry, EditEntry, ExportMonster};
        let input = sender.input_sender();
        let more = gtk::MenuButton::builder().icon_name("view-more-symbolic").build();
        let actions =
            [DuplicateEntry, EditEntry, DeleteEntry, ExportMonster].map(Action::Compendium);
        more.set_menu_model(Some(&Action::menu_of(&[&actions])));
        more.set_spoken_tooltip(&tr!("More Actions"));
        let list = launch::<List, _>((), input, Input::List);
        let view = launch::<EntryView, _>(more.upcast(), input, Input::View);
        on_keys(view.widget(), "Escape", send(input, Input::View(entry_view::Output::Left)));
        let split = SplitView::new(list.widget(), view.widget());
        let to_view = view.sender().clone();
        split.connect_narrow(move |narrow| to_view.emit(entry_view::Input::CanLeave(narrow)));
        let model = Self {
            ruleset: library.ruleset_or_missing(Pack::USUAL_RULESETS[1]),
            library,
            compendium: None,
            reads: 0,
            select: None,
            character: None,
            followed: None,
            shown: None,
            standing: Standing::default(),
            split,
            list,
            view,
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update_cmd(
        &mut self,
        (read, compendium, rulesets): Self::CommandOutput,
        _: ComponentSender<Self>,
        _: &gtk::Box,
    ) {
        let is_new = self.compendium.as_ref().is_none_or(|old| !Arc::ptr_eq(old, &compendium));
        if read == self.reads && (is_new || self.select.is_some()) {
            self.list.emit(list::Input::Show(compendium.clone(), rulesets, self.select.take()));
            self.compendium = Some(compendium);
        }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, root: &gtk::Box) {
        let (input, output) = (sender.input_sender(), sender.output_sender());
        match message {
            Input::Entered(character) => {
                self.follow(character.as_deref());
                self.read(&sender);
                input.emit(Input::Selected(character));
                match self.split.shows_only_main() {
                    true => self.view.emit(entry_view::Input::Focus),
                    false => self.list.emit(list::Input::FocusSearch),
                }
            }
            Input::Selected(character) => {
                // The roster may be read only after the window has opened on this page.
                if self.followed.is_none() && self.follow(character.as_deref()) && self.reads > 0 {
                    self.read(&sender);
                }
                self.view.emit(entry_view::Input::Character(character.clone()));
                self.character = character;
            }
            Input::Reread if root.is_mapped() => self.read(&sender),
            Input::Reread => {}
            Input::Act(action) => self.act(action, root, input),
            Input::Find => {
                self.split.show_side();
                self.list.emit(list::Input::FocusSearch);
            }
            Input::GoBack => self.view.emit(entry_view::Input::Back),
            Input::LookUp | Input::Describe(_) if dialogs::is_covered(root) => {}
            Input::LookUp => {
                let request = FinderRequest {
                    title: tr!("Look Up"),
                    all: Vec::new(),
                    further: Some(look_up(
                        self.library.clone(),
                        self.ruleset.clone(),
                        Input::Describe,
                    )),
                    otherwise: Box::new(|_| None),
                };
                dialogs::open::<Finder<_>, _>(root, request, input, |found| found);
            }
            Input::Describe(subject) => {
                let (library, ruleset) = (self.library.clone(), self.ruleset.clone());
                let request = DescriptionRequest {
                    library,
                    ruleset,
                    character: self.character.clone(),
                    subject,
                };
                dialogs::open::<DescriptionDialog, _>(
                    root,
                    request,
                    input,
                    |answer| match answer {
                        DescriptionOutput::Play(whose, action) => {
                            Input::Forward(Output::Play(whose, action))
                        }
                        DescriptionOutput::Rolled(what, roll) => {
                            Input::Forward(Output::Rolled(what, roll))
                        }
                        // Only an entry on a sheet can be edited there, and this page describes none.
                        DescriptionOutput::Edit(_) => Input::Reread,
                    },
                );
            }
            Input::AddPacks(paths) => match root.root().filter(|window| !window.is_mapped()) {
                Some(window) => {
                    let input = input.clone();
                    after_first_frame(&window, move || input.emit(Input::AddPacks(paths)));
                }
                None => drop(dialogs::open::<AddPacksDialog, _>(
                    root,
                    (self.library.clone(), paths),
                    input,
                    |added| Input::Changed {
                        words: added.words,
                        select: added.first,
                        rulesets: added.rulesets,
                    },
                )),
            },
            Input::Changed { words, select, rulesets } => {
                let own = self.character.as_ref().map(|one| &one.ruleset);
                let best = [own, Some(&self.ruleset.id)].into_iter().flatten();
                let best = best.chain(&rulesets).find(|id| rulesets.contains(id)).cloned();
                if let Some(id) = best {
                    self.ruleset = self.library.ruleset_or_missing(&id);
                }
                // Coming into view must not turn to the selected character's ruleset instead.
                self.followed = Some(
                    self.character.as_ref().map(|one| one.ruleset.clone()).unwrap_or_default(),
                );
                if select.is_some() {
                    output.emit(Output::Wanted);
                }
                self.select = select;
                self.read(&sender);
                let output = output.clone();
                // A change of page clears the status line, so this waits for that.
                after_first_frame(
                    &root.root().map_or(root.clone().upcast::<gtk::Widget>(), Cast::upcast),
                    move || output.emit(Output::PacksChanged(words)),
                );
            }
            Input::Delete(id) => {
                let done = self.library.delete_personal_entry(&self.ruleset, &id);
                let name = quoted(self.shown.as_ref().map_or("", |entry| &entry.name));
                let words =
                    done.map_or_else(|why| why.to_string(), |()| tr!("Deleted {name}", name));
                input.emit(Input::Changed { words, select: None, rulesets: Vec::new() });
            }
            Input::List(list::Output::Selected(entry, is_typing)) => {
                if let Some(compendium) = self.compendium.clone() {
                    entry.is_none().then(|| self.split.show_side());
                    let occasion = if is_typing { Occasion::Typing } else { Occasion::Browsing };
                    self.view.emit(entry_view::Input::Show { compendium, entry, occasion });
                }
            }
            Input::List(list::Output::Clicked) if !self.split.is_narrow() => {}
            Input::List(list::Output::Opened) if self.shown.is_none() => {}
            Input::List(list::Output::Clicked | list::Output::Opened) => {
                self.split.show_main();
                self.view.emit(entry_view::Input::Focus);
            }
            Input::List(list::Output::Ruleset(id)) => {
                self.ruleset = self.library.ruleset_or_missing(&id);
                self.read(&sender);
            }
            Input::View(entry_view::Output::Shown(entry)) => self.shown = entry,
            Input::View(entry_view::Output::Left) => {
                self.split.show_side();
                self.list.emit(list::Input::FocusSelected);
            }
            Input::View(entry_view::Output::Play(whose, action)) => {
                output.emit(Output::Play(whose, action))
            }
            Input::View(entry_view::Output::Rolled(what, roll)) => {
                output.emit(Output::Rolled(what, roll))
            }
            Input::Forward(message) => output.emit(message),
        }
        let standing =
            Standing { ruleset: Some(self.ruleset.id.clone()), available: self.available() };
        if standing != self.standing {
            self.standing = standing.clone();
            output.emit(Output::Standing(standing));
        }
    }
}

impl CompendiumPage {
    /// Turns to a character's ruleset if it is another than last time, and says whether it did.
    fn follow(&mut self, character: Option<&Character>) -> bool {
        let Some(id) =
            character.map(|one| &one.ruleset).filter(|id| self.followed.as_ref() != Some(id))
        else {
            return false;
        };
        self.followed = Some(id.clone());
        self.ruleset = self.library.rulesets().get(id).unwrap_or(&self.ruleset).clone();
        true
    }

    fn read(&mut self, sender: &ComponentSender<Self>) {
        self.reads += 1;
        let (read, library, id) = (self.reads, self.library.clone(), self.ruleset.id.clone());
        sender.spawn_oneshot_command(move || {
            let compendium = library.compendium(&library.ruleset_or_missing(&id));
            search_index(&compendium);
            (read, compendium, library.rulesets())
        });
    }

    fn available(&self) -> Vec<CompendiumAction> {
        use CompendiumAction::{
            AddToCharacter, DeleteEntry, DuplicateEntry, EditEntry, ExportMonster,
        };
        let Some(entry) = &self.shown else { return Vec::new() };
        let is_own = entry.pack() == Library::personal_pack_id(&self.ruleset);
        let can_add = entry.list_on_sheet(&self.ruleset).is_some();
        let all = [
            (DuplicateEntry, true),
            (EditEntry, is_own),
            (DeleteEntry, is_own),
            (AddToCharacter, can_add),
            (ExportMonster, entry.monster.is_some() && is_fifth(&self.ruleset)),
        ];
        all.into_iter().filter_map(|(action, can)| can.then_some(action)).collect()
    }

    fn act(&self, action: CompendiumAction, root: &gtk::Box, input: &Sender<Input>) {
        let edit = |entry: Option<CompendiumEntry>| {
            let (library, compendium) = (self.library.clone(), self.compendium.clone());
            let compendium = compendium.unwrap_or_else(|| library.compendium(&self.ruleset));
            let rulesets = vec![compendium.rules.id.clone()];
            let request = EditorRequest {
                library,
                compendium,
                entry,
                is_copy: action != CompendiumAction::EditEntry,
            };
            dialogs::open::<Editor, _>(root, request, input, move |(id, name)| Input::Changed {
                words: tr!("Saved {name} in your own pack", name = quoted(&name)),
                select: Some(id),
                rulesets: rulesets.clone(),
            });
        };
        match (action, &self.shown) {
            (CompendiumAction::AddPack, _) => {
                let input = input.clone();
                choose_files(
                    root,
                    &tr!("Choose Packs to Add"),
                    FileRequest::Several,
                    move |paths| input.emit(Input::AddPacks(paths)),
                );
            }
            (CompendiumAction::Packs, _) => {
                dialogs::open::<PacksDialog, _>(root, self.library.clone(), input, |asked| {
                    match asked {
                        packs::Output::Add => Input::Act(CompendiumAction::AddPack),
                        packs::Output::Removed => Input::Reread,
                    }
                });
            }
            (CompendiumAction::NewEntry, _) => edit(None),
            (_, None) => {}
            (CompendiumAction::AddToCharacter, _) => self.view.emit(entry_view::Input::Add),
            (CompendiumAction::DuplicateEntry | CompendiumAction::EditEntry, Some(entry)) => {
                edit(Some((**entry).clone()))
            }
            (CompendiumAction::ExportMonster, Some(entry)) => {
                let (library, input) = (self.library.clone(), input.clone());
                let export =
                    Library::monster_export([&**entry], &library.compendium(&self.ruleset));
                let name = export.file_name();
                choose_file(
                    root,
                    &tr!("Export Monster"),
                    FileRequest::SaveAs(&name),
                    move |path| {
                        let done = library.export(&export, &path, &|_| true);
                        let words =
                            done.map_or_else(|why| why.to_string(), |()| exported(&export, &path));
                        input.emit(Input::Forward(Output::PacksChanged(words)));
                    },
                );
            }
            (CompendiumAction::DeleteEntry, Some(entry)) => {
                let heading = tr!("Delete {name}?", name = text::name(&entry.name, 60));
                let body = tr!("Characters who hold it keep their own copy.");
                Question::new(&heading, &body, &tr!("_Cancel"))
                    .destructive(&tr!("_Delete"), Input::Delete(entry.id.clone()))
                    .ask(root, input);
            }
        }
    }
}
