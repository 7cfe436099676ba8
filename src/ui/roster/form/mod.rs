//! The form that creates or edits a character.

mod fields;
mod portrait;

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, adw, gtk,
};
use smol_str::SmolStr;

use self::fields::Fields;
use self::portrait::PortraitChooser;
use crate::library::session::Intent;
use crate::library::{Library, Portrait};
use crate::roster::{Character, Draft, Field};
use crate::text;
use crate::ui::widgets::{Face, Portraits, on_keys};
use crate::ui::{dialogs, launch, send};

pub struct Init {
    pub draft: Draft,
    /// The character being edited, or `None` for a new one.
    pub before: Option<Arc<Character>>,
    pub library: Library,
    pub portraits: Portraits,
}

pub struct Form {
    draft: Draft,
    before: Option<Arc<Character>>,
    library: Library,
    fields: Fields,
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
    Left(Field),
    Portrait(portrait::Output),
    Save,
}

impl Component for Form {
    type Init = Init;
    type Input = Input;
    type Output = Intent;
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
        let Init { draft, before, library, portraits } = init;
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
            fields.show_problem(&problem.field, Some(&problem.message));
        }
        let model = Self {
            draft,
            before,
            library,
            fields,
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
            Input::Left(field) => self.check(&field),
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
}

impl Form {
    fn check(&self, field: &Field) {
        self.fields.show_problem(field, self.draft.problem(field).as_deref());
    }

    fn save(&mut self, sender: &ComponentSender<Self>, window: &adw::Window) {
        match (self.draft.finish(), self.chosen.clone()) {
            // Enter may have been pressed twice.
            _ if !window.is_visible() => {}
            (Err(problems), _) => {
                for problem in problems.iter().rev() {
                    self.fields.show_problem(&problem.field, Some(&problem.message));
                    self.fields.focus(&problem.field);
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
                window.close();
                sender.output_sender().emit(match self.before.take() {
                    Some(before) => Intent::Edit { before, after: character.into() },
                    None => Intent::Create(character.into()),
                });
            }
        }
    }
}
