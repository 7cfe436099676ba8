//! The dialog that sets the two values of each conflict side by side, for the user to pick.

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, Sender, adw, gtk};

use crate::library::session::Intent;
use crate::library::{Resolution, local_time};
use crate::roster::{Catalogue, Character, Conflict, Version};
use crate::rules::Rulesets;
use crate::text;
use crate::ui::widgets::{
    Avatar, AvatarSize, Face, Named, Portraits, button, decoration, on_keys, paragraph,
};
use crate::ui::{dialogs, send};

/// Any more are offered once these have been settled.
const MOST_SHOWN: usize = 50;
const LONGEST_VALUE: usize = 600;

pub struct Init {
    pub catalogue: Arc<Catalogue>,
    pub rulesets: Rulesets,
    pub portraits: Portraits,
}

pub struct ConflictsDialog {
    resolutions: Vec<Resolution>,
    /// For each conflict, the buttons of the current value and the other.
    buttons: Vec<[gtk::ToggleButton; 2]>,
}

#[derive(Clone, Debug)]
pub enum Input {
    Picked(usize, Version),
    PickAll(Version),
    Accept,
}

impl Component for ConflictsDialog {
    type Init = Init;
    type Input = Input;
    type Output = Intent;
    type CommandOutput = ();
    type Root = adw::Window;
    type Widgets = ();

    fn init_root() -> adw::Window {
        dialogs::frame(620)
    }

    fn init(
        init: Init,
        window: adw::Window,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (input, roster) = (sender.input_sender(), init.catalogue.roster());
        let count = roster.conflicts().count();
        let mut intro = "Pick the value to keep. You can undo this afterwards.".to_owned();
        if count > MOST_SHOWN {
            intro +=
                &format!(" These are the first {MOST_SHOWN} of {}.", text::grouped(count as u64));
        }
        relm4::view! {
            body = gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 10,
                add_css_class: "dialog-body",

                append: &paragraph(&intro, &[]),
                gtk::Box {
                    set_spacing: 10,
                    set_homogeneous: true,
                    set_visible: count > 1,

                    append = &button("All in _Use") -> gtk::Button {
                        connect_clicked: send(input, Input::PickAll(Version::Current)),
                    },
                    append = &button("All _Others") -> gtk::Button {
                        connect_clicked: send(input, Input::PickAll(Version::Other)),
                    },
                },
            }
        }
        let mut model = Self { resolutions: Vec::new(), buttons: Vec::new() };
        for (character, conflict) in roster.conflicts().take(MOST_SHOWN) {
            body.append(&model.add(character, conflict, &init, input));
        }
        let (header, accept) = dialogs::deciding_header(&window, "_Keep");
        accept.connect_clicked(send(input, Input::Accept));
        window.set_title(Some("Settle Conflicts"));
        dialogs::fill(&window, &header, &body);
        model.buttons.first().map(|[current, _]| current.grab_focus());
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, window: &adw::Window) {
        match input {
            Input::Picked(at, version) => self.resolutions[at].keep = version,
            Input::PickAll(version) => {
                self.buttons.iter().for_each(|pair| pair[version as usize].set_active(true))
            }
            // It may have been pressed twice.
            Input::Accept if !window.is_visible() => {}
            Input::Accept => {
                window.close();
                sender.output_sender().emit(Intent::Resolve(self.resolutions.clone()));
            }
        }
    }
}

impl ConflictsDialog {
    /// Adds a conflict, and gives the widget that shows it.
    fn add(
        &mut self,
        character: &Character,
        conflict: &Conflict,
        init: &Init,
        input: &Sender<Input>,
    ) -> gtk::Box {
        let words = conflict.in_words(character, &init.rulesets.or_missing(&character.ruleset));
        let title =
            format!("{} · {}", text::name(&character.name, 60), text::name(&words.field, 60));
        let values = words.excerpts(LONGEST_VALUE);
        let at = self.resolutions.len();
        let [current, other] = [Version::Current, Version::Other].map(|version| {
            let caption = match (version, conflict.modified) {
                (Version::Current, _) => "In use".into(),
                (Version::Other, Some(time)) => format!("Other, from {}", local_time(time)),
                (Version::Other, None) => "Other".into(),
            };
            let portrait = (conflict.path() == "/portrait").then(|| {
                let avatar = Avatar::new(AvatarSize::Large);
                avatar.show_face(Face::of(&character.resolve(conflict, version)), &init.portraits);
                avatar
            });
            let card = version_card(&title, &caption, &values[version as usize], portrait);
            let input = input.clone();
            card.connect_toggled(move |card| {
                if card.is_active() {
                    input.emit(Input::Picked(at, version));
                }
            });
            card
        });
        other.set_group(Some(&current));
        current.set_active(true);
        for (from, key, to) in
            [(&current, "Right", other.downgrade()), (&other, "Left", current.downgrade())]
        {
            on_keys(from, key, move |_| {
                if let Some(to) = to.upgrade() {
                    to.set_active(true);
                    to.grab_focus();
                }
            });
        }
        relm4::view! {
            section = gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 6,

                append: &paragraph(&title, &["heading", "section-title"]),
                gtk::Box {
                    set_spacing: 10,
                    set_homogeneous: true,
                    append: &current,
                    append: &other,
                },
            }
        }
        self.buttons.push([current, other]);
        let (character, conflict) = (character.id.clone(), conflict.clone());
        self.resolutions.push(Resolution { character, conflict, keep: Version::Current });
        section
    }
}

fn version_card(
    title: &str,
    caption: &str,
    value: &str,
    portrait: Option<Avatar>,
) -> gtk::ToggleButton {
    relm4::view! {
        card = gtk::ToggleButton {
            add_css_class: "version",
            set_spoken: &text::line(&format!("{title}, {caption}: {value}")),

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 4,

                gtk::Box {
                    set_spacing: 6,
                    append = &paragraph(caption, &["caption", "dim-label"]) -> gtk::Label {
                        set_hexpand: true,
                        set_max_width_chars: 10,
                    },
                    #[name = "tick"]
                    append = &decoration("object-select-symbolic", 16) -> gtk::Image {
                        add_css_class: "accent",
                        set_valign: gtk::Align::Start,
                    },
                },
                append = &paragraph(&text::lines(value), &[]) -> gtk::Label { set_max_width_chars: 10 },
                #[iterate]
                append: portrait.iter(),
            },
        }
    }
    let opacity = card.bind_property("active", &tick, "opacity");
    opacity.transform_to(|_, is_picked: bool| Some(f64::from(is_picked))).sync_create().build();
    card
}
