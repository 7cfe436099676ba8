//! The part of the form where a portrait is chosen, dropped in or removed.

use std::path::PathBuf;

use relm4::gtk::prelude::*;
use relm4::gtk::{gdk, gio};
use relm4::{Component, ComponentParts, ComponentSender, Sender, gtk};
use tr::tr;

use crate::library::{self, Portrait};
use crate::ui::compat::{FileRequest, choose_file};
use crate::ui::send;
use crate::ui::widgets::{Avatar, AvatarSize, Face, Named, Portraits, button, paragraph, texture};

pub struct PortraitChooser {
    face: Face,
    portraits: Portraits,
    chosen: Option<gdk::Texture>,
    reading: bool,
    problem: Option<String>,
    avatar: Avatar,
}

#[derive(Clone, Debug)]
pub enum Input {
    Initials(String),
    Browse,
    Read(PathBuf),
    Remove,
    Failed(String),
}

#[derive(Clone, Debug)]
pub enum Output {
    Reading,
    Refused,
    /// `None` when the portrait was removed.
    Chosen(Option<Portrait>),
}

#[relm4::component(pub)]
impl Component for PortraitChooser {
    type Init = (Face, Portraits);
    type Input = Input;
    type Output = Output;
    type CommandOutput = Result<Portrait, library::Error>;

    view! {
        gtk::Box {
            set_spacing: 16,

            append: &model.avatar,
            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 4,
                set_hexpand: true,
                set_valign: gtk::Align::Center,

                gtk::Box {
                    set_spacing: 6,

                    append = &button(&tr!("Choose P_ortrait…")) -> gtk::Button {
                        connect_clicked: send(sender.input_sender(), Input::Browse),
                    },
                    append = &button(&tr!("Re_move")) -> gtk::Button {
                        add_css_class: "flat",
                        connect_clicked: send(sender.input_sender(), Input::Remove),
                        #[watch]
                        set_visible: model.chosen.is_some() || model.face.portrait.is_some(),
                    },
                    gtk::Spinner {
                        set_spoken: &tr!("Reading the picture"),
                        #[watch]
                        set_spinning: model.reading,
                        #[watch]
                        set_visible: model.reading,
                    },
                },
                append = &paragraph("", &[]) -> gtk::Label {
                    set_max_width_chars: 40,
                    #[watch]
                    set_label: &model.problem.clone().unwrap_or_else(|| tr!("Or drop a picture on this form.")),
                    #[watch]
                    set_css_classes: if model.problem.is_some() { &["field-error"] } else { &["dim-label", "caption"] },
                },
            },
        }
    }

    fn init(
        (face, portraits): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let model = Self {
            face,
            portraits,
            chosen: None,
            reading: false,
            problem: None,
            avatar: Avatar::new(AvatarSize::Medium),
        };
        model.show();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        match message {
            Input::Initials(initials) => self.face.initials = initials,
            Input::Browse => {
                let input = sender.input_sender().clone();
                choose_file(root, &tr!("Choose Portrait"), FileRequest::Picture, move |path| {
                    input.emit(Input::Read(path))
                });
            }
            Input::Read(path) => {
                (self.reading, self.problem) = (true, None);
                sender.output_sender().emit(Output::Reading);
                sender.spawn_oneshot_command(move || Portrait::open(&path));
            }
            Input::Remove => {
                (self.chosen, self.face.portrait, self.problem) = (None, None, None);
                root.child_focus(gtk::DirectionType::TabBackward);
                sender.output_sender().emit(Output::Chosen(None));
            }
            Input::Failed(why) => self.problem = Some(why),
        }
        self.show();
    }

    fn update_cmd(
        &mut self,
        read: Result<Portrait, library::Error>,
        sender: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        self.reading = false;
        sender.output_sender().emit(match read {
            Ok(portrait) => {
                (self.chosen, self.face.portrait) =
                    (Some(texture(&portrait.clone().scaled(128))), None);
                Output::Chosen(Some(portrait))
            }
            Err(error) => {
                self.problem = Some(error.to_string());
                Output::Refused
            }
        });
        self.show();
    }
}

impl PortraitChooser {
    fn show(&self) {
        let initials =
            if self.face.initials.is_empty() { "?".into() } else { self.face.initials.clone() };
        self.avatar.show_face(Face { initials, ..self.face.clone() }, &self.portraits);
        if self.chosen.is_some() {
            self.avatar.show_texture(self.chosen.clone());
        }
    }
}

/// Accepts a picture dropped anywhere on the form, before a text field can take it for its name.
pub fn drop_target(chooser: &Sender<Input>) -> gtk::DropTarget {
    let target = gtk::DropTarget::new(gio::File::static_type(), gdk::DragAction::COPY);
    target.set_propagation_phase(gtk::PropagationPhase::Capture);
    let chooser = chooser.clone();
    target.connect_drop(move |_, dropped, _, _| {
        let path = dropped.get::<gio::File>().ok().and_then(|file| file.path());
        chooser.emit(path.map_or_else(
            || Input::Failed(tr!("Only a picture on this computer can be dropped here.")),
            Input::Read,
        ));
        true
    });
    target
}
