//! The form that creates or edits a character. It owns the draft, and its parts report each edit.

mod choice;
mod class_row;
mod classes;
mod fields;
mod grid;
mod portrait;
mod scores;

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::gtk::glib;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, Sender, adw, gtk,
};
use smol_str::SmolStr;
use tr::tr;

use self::fields::Fields;
pub use self::grid::{FieldInput, FieldOutput};
use self::portrait::PortraitChooser;
pub use self::scores::{Input as ScoresInput, Scores};
use crate::library::session::Intent;
use crate::library::{self, Library, Portrait, random_generator};
use crate::roster::{Character, Draft, Field, Problem};
use crate::rules::{Choice, PROFESSION, Ruleset};
use crate::text;
use crate::ui::compat::Question;
use crate::ui::widgets::{
    Face, Mnemonics, Portraits, button, caption, column, drop_down, on_keys, row,
};
use crate::ui::{dialogs, launch, send};
use crate::wording::building::going_with_it;

/// What a form opens on.
#[derive(Debug)]
pub struct FormContents {
    draft: Draft,
    /// The character being edited, or `None` for a new one.
    before: Option<Arc<Character>>,
    /// What the draft came to before anything was typed.
    untouched: Character,
}

impl FormContents {
    pub fn new(mut draft: Draft, before: Option<Arc<Character>>) -> Self {
        prepare(&mut draft, before.is_none());
        Self { untouched: draft.so_far(), draft, before }
    }
}

pub struct Init {
    pub contents: FormContents,
    pub library: Library,
    pub portraits: Portraits,
}

pub struct Form {
    draft: Draft,
    before: Option<Arc<Character>>,
    /// `None` once the form has been saved.
    untouched: Option<Character>,
    library: Library,
    fields_space: gtk::Box,
    fields: Controller<Fields>,
    scores: Controller<Scores>,
    chooser: Controller<PortraitChooser>,
    /// A picture that has been chosen. It is not stored until the form is saved.
    portrait: Option<Portrait>,
    /// Whether a picture is being read or stored, and whether Save is waiting for that.
    busy: bool,
    save_when_ready: bool,
    /// Whether what is saved goes on to the builder.
    leads_to_builder: bool,
}

#[derive(Clone, Debug)]
pub enum Input {
    Field(FieldOutput),
    Ruleset(Arc<Ruleset>),
    Portrait(portrait::Output),
    Save,
    /// The player has agreed to what saving this character takes back.
    Agreed(Box<Character>),
    Build,
}

#[derive(Debug)]
pub enum Output {
    Saved(Intent),
    /// For the builder, with whether any class or score has been picked for them.
    Build(Box<Character>, bool),
    /// It was closed with changes in it.
    Abandoned(Box<FormContents>),
}

#[relm4::component(pub)]
impl Component for Form {
    type Init = Init;
    type Input = Input;
    type Output = Output;
    /// The name under which the chosen picture was stored.
    type CommandOutput = Result<SmolStr, library::Error>;

    view! {
        #[root]
        dialogs::frame(500) -> adw::Window {
            set_title: Some(&if is_new { tr!("Create New Character") } else { tr!("Edit Character") }),
            add_controller: portrait::drop_target(model.chooser.sender()),
        },
        body = gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 14,
            add_css_class: "dialog-body",

            append: model.chooser.widget(),
            append?: is_new.then(|| model.ruleset_row(input)).as_ref(),
            append = &button(&tr!("_Build Step by Step…")) -> gtk::Button {
                set_tooltip_text: Some(&tr!("With skills, spells, gear and every other choice")),
                add_css_class: "guide",
                #[watch]
                set_visible: model.before.is_none() && model.draft.ruleset().classes.is_some(),
                connect_clicked: send(input, Input::Build),
            },
            append: &model.fields_space,
        }
    }

    fn init(init: Init, root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let Init { contents: FormContents { draft, before, untouched }, library, portraits } = init;
        let (input, is_new, fields_space) =
            (sender.input_sender(), before.is_none(), column(0, &[]));
        let fields = add_fields(&fields_space, &draft, input);
        let model = Self {
            chooser: launch((Face::of(draft.base()), portraits), input, Input::Portrait),
            scores: add_scores(&fields, &draft, input),
            fields,
            fields_space,
            draft,
            before,
            untouched: Some(untouched),
            library,
            portrait: None,
            busy: false,
            save_when_ready: false,
            leads_to_builder: false,
        };
        let widgets = view_output!();
        let (header, save) = dialogs::deciding_header(&root, &tr!("_Save"));
        save.connect_clicked(send(input, Input::Save));
        let input = input.clone();
        on_keys(&root, "<Control>Return|<Control>s", move |_| save_after_edits(input.clone()))
            .set_propagation_phase(gtk::PropagationPhase::Capture);
        dialogs::fill(&root, &header, &widgets.body);
        model.fields.model().grid.refocus(&Field::Name);
        // A file edited by hand can hold values that the form would not have let in.
        if !is_new && let Err(problems) = model.draft.finish() {
            model.show_problems(&problems);
        }
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, window: &Self::Root) {
        match message {
            Input::Field(edit) => self.edit(edit, sender.input_sender()),
            Input::Ruleset(ruleset) => {
                self.draft = self.draft.with_ruleset(ruleset);
                prepare(&mut self.draft, true);
                self.hold_height();
                self.fields_space.remove(self.fields.widget());
                self.fields = add_fields(&self.fields_space, &self.draft, sender.input_sender());
                self.scores = add_scores(&self.fields, &self.draft, sender.input_sender());
            }
            Input::Portrait(portrait::Output::Reading) => self.busy = true,
            Input::Portrait(portrait::Output::Refused) => {
                (self.busy, self.save_when_ready) = (false, false)
            }
            Input::Portrait(portrait::Output::Chosen(portrait)) => {
                self.draft.set_portrait(None);
                (self.portrait, self.busy) = (portrait, false);
                if std::mem::take(&mut self.save_when_ready) {
                    self.save(&sender, window);
                }
            }
            Input::Agreed(character) => self.finish(*character, &sender, window),
            Input::Save | Input::Build => {
                (self.leads_to_builder, self.save_when_ready) =
                    (matches!(message, Input::Build), self.busy);
                if !self.busy {
                    self.save(&sender, window);
                }
            }
        }
    }

    fn update_cmd(
        &mut self,
        stored: Self::CommandOutput,
        sender: ComponentSender<Self>,
        window: &Self::Root,
    ) {
        (self.busy, self.save_when_ready) = (false, false);
        match stored {
            Ok(name) => {
                self.portrait = None;
                self.draft.set_portrait(Some(name));
                self.save(&sender, window);
            }
            Err(error) => self.chooser.emit(portrait::Input::Failed(error.to_string())),
        }
    }

    fn shutdown(&mut self, _: &mut Self::Widgets, output: Sender<Output>) {
        if let Some(untouched) = self.untouched.take_if(|was| *was != self.draft.so_far()) {
            let (draft, before) = (self.draft.clone(), self.before.take());
            output.emit(Output::Abandoned(FormContents { draft, before, untouched }.into()));
        }
    }
}

impl Form {
    fn edit(&mut self, edit: FieldOutput, input: &Sender<Input>) {
        match edit {
            FieldOutput::Typed(field, typed) => {
                if field == Field::Name {
                    self.chooser.emit(portrait::Input::Initials(text::initials(&typed)));
                }
                self.draft.set(&field, &typed);
                self.check(field);
            }
            FieldOutput::Left(field) => self.check(field),
            FieldOutput::PickedClasses(picks) => {
                self.draft.pick_classes(&picks);
                self.hold_height();
                self.check(Field::Choice(PROFESSION.into()));
            }
            FieldOutput::PickedMethod(at) => {
                match at < self.draft.ruleset().methods.len() {
                    true => self.draft.use_method(at, &mut random_generator()),
                    false => self.draft.set(&Field::Method, ""),
                }
                self.rebuild_scores(&Field::Method, input);
            }
            FieldOutput::Swapped(key, score) => {
                self.draft.swap_for(&key, score);
                self.rebuild_scores(&Field::Attribute(key), input);
            }
            FieldOutput::PressedEnter => input.emit(Input::Save),
        }
    }

    fn tell_fields(&self, message: FieldInput) {
        self.fields.emit(message.clone());
        self.scores.emit(scores::Input::Field(message));
    }

    fn check(&self, field: Field) {
        let error = self.draft.check(&field).err();
        self.tell_fields(FieldInput::ShowError(field, error));
        self.scores.emit(scores::Input::Show(self.draft.clone().into()));
    }

    /// Of several problems in one row, the first is shown.
    fn show_problems(&self, problems: &[Problem]) {
        for Problem { field, error } in problems.iter().rev() {
            self.tell_fields(FieldInput::ShowError(self.row_for(field), Some(error.clone())));
        }
    }

    /// The field whose row shows a problem. A choice such as the subclass is in the row of its class.
    fn row_for(&self, field: &Field) -> Field {
        match field {
            Field::Choice(key)
                if self.draft.ruleset().choice(key).is_some_and(Choice::is_per_class) =>
            {
                Field::Choice(PROFESSION.into())
            }
            _ => field.clone(),
        }
    }

    /// Makes the body scroll rather than grow, since a window grows downwards, off the screen.
    fn hold_height(&self) {
        let scroller = self.fields_space.ancestor(gtk::ScrolledWindow::static_type());
        if let Some(scroller) = scroller.and_downcast::<gtk::ScrolledWindow>()
            && scroller.height() > 0
        {
            scroller.set_max_content_height(scroller.height());
        }
    }

    fn rebuild_scores(&mut self, focus: &Field, input: &Sender<Input>) {
        self.hold_height();
        let old = std::mem::replace(&mut self.scores, add_scores(&self.fields, &self.draft, input));
        self.scores.model().grid.refocus(focus);
        self.fields.model().scores_space.remove(old.widget());
    }

    fn save(&mut self, sender: &ComponentSender<Self>, window: &adw::Window) {
        let character =
            if self.leads_to_builder { Ok(self.draft.so_far()) } else { self.draft.finish() };
        match (character, self.portrait.clone()) {
            // Enter may have been pressed twice.
            _ if !window.is_visible() || dialogs::is_covered(window) => {}
            (Err(problems), _) => {
                self.show_problems(&problems);
                self.tell_fields(FieldInput::Focus(self.row_for(&problems[0].field)));
            }
            (Ok(_), Some(portrait)) => {
                self.busy = true;
                let library = self.library.clone();
                sender.spawn_oneshot_command(move || library.keep_portrait(&portrait));
            }
            (Ok(character), None) => match self.library.follow_edit(self.draft.base(), character) {
                (character, lost) if lost.is_empty() => self.finish(character, sender, window),
                (character, lost) => Question::new(
                    &tr!("Take Back Other Picks?"),
                    &going_with_it(&lost),
                    &tr!("_Cancel"),
                )
                .answer(&tr!("_Go Ahead"), Input::Agreed(character.into()))
                .ask(window, sender.input_sender()),
            },
        }
    }

    fn finish(
        &mut self,
        character: Character,
        sender: &ComponentSender<Self>,
        window: &adw::Window,
    ) {
        self.untouched = None;
        window.close();
        sender.output_sender().emit(match self.before.take() {
            Some(before) => Output::Saved(Intent::Edit { before, after: character.into() }),
            None if self.leads_to_builder => self.for_builder(character),
            None => Output::Saved(Intent::Create(character.into())),
        });
    }

    /// The class and scores that the form merely opened on are left for the builder to ask about.
    fn for_builder(&self, mut character: Character) -> Output {
        let untouched = self.draft.with_ruleset(self.draft.ruleset().clone()).so_far();
        let picks = |one: &Character| (one.choices.clone(), one.attributes.clone(), one.level);
        let is_begun = picks(&character) != picks(&untouched);
        if !is_begun {
            character.choices = Default::default();
        }
        Output::Build(character.into(), is_begun)
    }

    fn ruleset_row(&self, input: &Sender<Input>) -> gtk::Box {
        let rulesets: Vec<_> = self.library.rulesets().iter().cloned().collect();
        let selected = rulesets.iter().position(|one| one.id == self.draft.ruleset().id);
        let names = rulesets.iter().map(|ruleset| &ruleset.name);
        let (list, input) = (drop_down(&tr!("Rules"), names, selected.unwrap_or(0)), input.clone());
        list.connect_selected_notify(move |list| {
            if let Some(ruleset) = rulesets.get(list.selected() as usize) {
                input.emit(Input::Ruleset(ruleset.clone()));
            }
        });
        let line = row(10, &[caption(&tr!("Ru_les"), &list).upcast_ref(), list.upcast_ref()]);
        line.set_halign(gtk::Align::End);
        line
    }
}

fn add_fields(space: &gtk::Box, draft: &Draft, input: &Sender<Input>) -> Controller<Fields> {
    let fields = launch::<Fields, _>(draft.clone(), input, Input::Field);
    space.append(fields.widget());
    fields
}

fn add_scores(
    fields: &Controller<Fields>,
    draft: &Draft,
    input: &Sender<Input>,
) -> Controller<Scores> {
    let fields = fields.model();
    let init = (draft.clone(), fields.grid.captions.clone(), Mnemonics(fields.mnemonics.0.clone()));
    let scores = launch::<Scores, _>(init, input, Input::Field);
    fields.scores_space.append(scores.widget());
    scores
}

/// An edit to a class passes through three components on its way here, so a shortcut that follows
/// it closely could arrive first. This sends Save once no other message is waiting.
fn save_after_edits(input: Sender<Input>) {
    relm4::spawn_local_with_priority(
        glib::Priority::HIGH_IDLE,
        async move { input.emit(Input::Save) },
    );
}

/// The form accepts custom option names. A new character starts on the first method.
fn prepare(draft: &mut Draft, is_new: bool) {
    draft.allow_custom();
    if is_new && !draft.ruleset().methods.is_empty() {
        draft.use_method(0, &mut random_generator());
    }
}
