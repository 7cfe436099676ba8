//! The form that creates or edits a character.

mod choice;
mod classes;
mod fields;
mod portrait;
mod scores;

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, adw, gtk,
};
use smol_str::SmolStr;

use self::fields::Fields;
use self::portrait::PortraitChooser;
use crate::library::session::Intent;
use crate::library::{Library, Portrait, random_generator};
use crate::roster::{Character, Draft, Field};
use crate::rules::{Choice, PROFESSION, Ruleset};
use crate::text;
use crate::ui::widgets::{Face, Portraits, caption, drop_down, on_keys, row};
use crate::ui::{dialogs, launch, send};

/// What a form opens on.
#[derive(Debug)]
pub struct Filling {
    draft: Draft,
    /// The character being edited, or `None` for a new one.
    before: Option<Arc<Character>>,
    /// What the draft came to before anything was typed.
    untouched: Character,
}

impl Filling {
    pub fn new(mut draft: Draft, before: Option<Arc<Character>>) -> Self {
        prepare(&mut draft, before.is_none());
        Self { untouched: draft.so_far(), draft, before }
    }
}

pub struct Init {
    pub filling: Filling,
    pub library: Library,
    pub portraits: Portraits,
}

pub struct Form {
    draft: Draft,
    before: Option<Arc<Character>>,
    /// `None` once the form has been saved.
    untouched: Option<Character>,
    library: Library,
    fields: Fields,
    body: gtk::Box,
    chooser: Controller<PortraitChooser>,
    /// A picture that has been chosen. It is not kept until the form is saved.
    chosen: Option<Portrait>,
    /// Whether a picture is being read or kept, and whether Save is waiting for that.
    busy: bool,
    save_when_ready: bool,
}

#[derive(Clone, Debug)]
pub enum Input {
    Typed(Field, String),
    Chose(Field),
    Left(Field),
    Rules(Arc<Ruleset>),
    Method(usize),
    /// Gives an attribute a score that another has.
    Swap(SmolStr, i32),
    Classes,
    AddClass,
    RemoveClass(gtk::Button),
    Portrait(portrait::Output),
    Save,
}

#[derive(Debug)]
pub enum Output {
    Saved(Intent),
    /// It was closed with changes in it.
    Abandoned(Box<Filling>),
}

impl Component for Form {
    type Init = Init;
    type Input = Input;
    type Output = Output;
    /// The name under which the chosen picture was kept.
    type CommandOutput = Result<SmolStr, String>;
    type Root = adw::Window;
    type Widgets = ();

    fn init_root() -> adw::Window {
        dialogs::frame(500)
    }

    fn init(
        init: Init,
        window: adw::Window,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let Init { filling: Filling { draft, before, untouched }, library, portraits } = init;
        let input = sender.input_sender();
        let chooser = launch::<PortraitChooser, _>(
            (Face::of(draft.base()), portraits),
            input,
            Input::Portrait,
        );
        let fields = Fields::build(&draft, input);
        let body = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .spacing(14)
            .css_classes(["dialog-body"])
            .build();
        body.append(chooser.widget());
        if before.is_none() {
            body.append(&rules_row(&library, draft.ruleset(), input));
        }
        body.append(fields.widget());
        let (header, save) = dialogs::deciding_header(&window, "_Save");
        save.connect_clicked(send(input, Input::Save));
        on_keys(&window, "<Control>Return|<Control>s", send(input, Input::Save))
            .set_propagation_phase(gtk::PropagationPhase::Capture);
        window.add_controller(portrait::drop_target(chooser.sender()));
        window.set_title(Some(if before.is_some() {
            "Edit Character"
        } else {
            "Create New Character"
        }));
        dialogs::fill(&window, &header, &body);
        fields.focus(&Field::Name);
        // A file edited by hand can hold values that the form would not have let in.
        for problem in draft.finish().err().into_iter().flatten().filter(|_| before.is_some()) {
            fields.show_problem(&row_for(&problem.field, &draft), Some(&problem.to_string()));
        }
        let model = Self {
            draft,
            before,
            untouched: Some(untouched),
            library,
            fields,
            body,
            chooser,
            chosen: None,
            busy: false,
            save_when_ready: false,
        };
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, window: &adw::Window) {
        match message {
            Input::Typed(field, typed) => {
                if field == Field::Name {
                    self.chooser.emit(portrait::Input::Initials(text::initials(&typed)));
                }
                self.draft.set(&field, &typed);
                self.check(&field);
            }
            Input::Chose(field) => {
                self.fields.choice(&field).inspect(|chosen| self.draft.set(&field, chosen));
                self.check(&field);
            }
            Input::Left(field) => self.check(&field),
            Input::Rules(ruleset) => {
                self.draft = self.draft.with_ruleset(ruleset);
                prepare(&mut self.draft, true);
                self.rebuild(None, &sender);
            }
            Input::Method(at) if at < self.draft.ruleset().methods.len() => {
                self.draft.use_method(at, &mut random_generator());
                self.rebuild(Some(Field::Method), &sender);
            }
            Input::Method(_) => {
                self.draft.set(&Field::Method, "");
                self.rebuild(Some(Field::Method), &sender);
            }
            Input::Swap(key, score) => {
                self.draft.swap_for(&key, score);
                self.rebuild(Some(Field::Attribute(key)), &sender);
            }
            Input::Classes | Input::AddClass | Input::RemoveClass(_) => {
                let Some(classes) = &mut self.fields.classes else { return };
                match &message {
                    Input::AddClass => classes.add(self.draft.ruleset()),
                    Input::RemoveClass(pressed) => classes.remove(pressed),
                    _ => {}
                }
                classes.fill(&mut self.draft);
                self.hold_height();
                self.check(&Field::Choice(PROFESSION.into()));
            }
            Input::Portrait(portrait::Output::Reading) => self.busy = true,
            Input::Portrait(portrait::Output::Refused) => {
                (self.busy, self.save_when_ready) = (false, false)
            }
            Input::Portrait(portrait::Output::Chosen(portrait)) => {
                self.draft.set_portrait(None);
                self.chosen = portrait;
                self.busy = false;
                if std::mem::take(&mut self.save_when_ready) {
                    self.save(&sender, window);
                }
            }
            Input::Save if self.busy => self.save_when_ready = true,
            Input::Save => self.save(&sender, window),
        }
    }

    fn update_cmd(
        &mut self,
        kept: Result<SmolStr, String>,
        sender: ComponentSender<Self>,
        window: &adw::Window,
    ) {
        (self.busy, self.save_when_ready) = (false, false);
        match kept {
            Ok(name) => {
                self.chosen = None;
                self.draft.set_portrait(Some(name));
                self.save(&sender, window);
            }
            Err(why) => self.chooser.emit(portrait::Input::Failed(why)),
        }
    }

    fn shutdown(&mut self, (): &mut (), output: relm4::Sender<Output>) {
        if let Some(untouched) = self.untouched.take_if(|was| *was != self.draft.so_far()) {
            let filling =
                Filling { draft: self.draft.clone(), before: self.before.take(), untouched };
            _ = output.send(Output::Abandoned(filling.into()));
        }
    }
}

impl Form {
    fn check(&self, field: &Field) {
        self.fields.show_problem(
            field,
            self.draft.check(field).err().map(|error| error.to_string()).as_deref(),
        );
        self.fields.refresh(&self.draft);
    }

    /// A window that grew would do so downwards, off the screen. From now on its body scrolls.
    fn hold_height(&self) {
        let scroller = self
            .body
            .ancestor(gtk::ScrolledWindow::static_type())
            .and_downcast::<gtk::ScrolledWindow>();
        scroller
            .filter(|scroller| scroller.height() > 0)
            .inspect(|scroller| scroller.set_max_content_height(scroller.height()));
    }

    fn rebuild(&mut self, focus: Option<Field>, sender: &ComponentSender<Self>) {
        self.hold_height();
        let old =
            std::mem::replace(&mut self.fields, Fields::build(&self.draft, sender.input_sender()));
        self.body.append(self.fields.widget());
        focus.inspect(|field| self.fields.refocus(field));
        self.body.remove(old.widget());
    }

    fn save(&mut self, sender: &ComponentSender<Self>, window: &adw::Window) {
        match (self.draft.finish(), self.chosen.clone()) {
            // Enter may have been pressed twice.
            _ if !window.is_visible() => {}
            (Err(problems), _) => {
                for problem in problems.iter().rev() {
                    let row = row_for(&problem.field, &self.draft);
                    self.fields.show_problem(&row, Some(&problem.to_string()));
                    self.fields.focus(&row);
                }
            }
            (Ok(_), Some(portrait)) => {
                self.busy = true;
                let library = self.library.clone();
                sender.spawn_oneshot_command(move || {
                    library.keep_portrait(&portrait).map_err(|error| error.to_string())
                });
            }
            (Ok(character), None) => {
                self.untouched = None;
                window.close();
                sender.output_sender().emit(Output::Saved(match self.before.take() {
                    Some(before) => Intent::Edit { before, after: character.into() },
                    None => Intent::Create(character.into()),
                }));
            }
        }
    }
}

/// The field whose row shows a problem. A choice such as the subclass is in the row of its class.
fn row_for(field: &Field, draft: &Draft) -> Field {
    match field {
        Field::Choice(key) if draft.ruleset().choice(key).is_some_and(Choice::is_per_class) => {
            Field::Choice(PROFESSION.into())
        }
        _ => field.clone(),
    }
}

/// In the form, a name that is no option is always meant. A new character starts on the first method.
fn prepare(draft: &mut Draft, is_new: bool) {
    draft.allow_custom();
    if is_new && !draft.ruleset().methods.is_empty() {
        draft.use_method(0, &mut random_generator());
    }
}

fn rules_row(library: &Library, present: &Ruleset, input: &relm4::Sender<Input>) -> gtk::Box {
    let (rulesets, input): (Vec<_>, _) =
        (library.rulesets().iter().cloned().collect(), input.clone());
    let selected = rulesets.iter().position(|ruleset| ruleset.id == present.id).unwrap_or(0);
    let list = drop_down("Rules", rulesets.iter().map(|ruleset| &ruleset.name), selected);
    list.connect_selected_notify(move |list| {
        rulesets
            .get(list.selected() as usize)
            .inspect(|ruleset| input.emit(Input::Rules((*ruleset).clone())));
    });
    let line = row(10, &[caption("Ru_les", &list).upcast_ref(), list.upcast_ref()]);
    line.set_halign(gtk::Align::End);
    line
}
