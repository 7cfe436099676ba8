//! The dialog that sets the two values of each conflict side by side, for the user to pick.

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::factory::{DynamicIndex, FactoryComponent, FactorySender, FactoryVecDeque};
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use tr::tr;

use crate::library::session::Intent;
use crate::library::{Resolution, local_time};
use crate::roster::{Catalogue, Character, CharacterId, Conflict, Version};
use crate::rules::Rulesets;
use crate::text;
use crate::ui::widgets::{
    Avatar, AvatarSize, Face, Named, Portraits, button, column, decoration, on_keys, paragraph,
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
    rows: FactoryVecDeque<ConflictRow>,
}

#[derive(Clone, Debug)]
pub enum Input {
    PickAll(Version),
    Accept,
}

#[relm4::component(pub)]
impl Component for ConflictsDialog {
    type Init = Init;
    type Input = Input;
    type Output = Intent;
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(620) -> adw::Window { set_title: Some(&tr!("Settle Conflicts")) },
        body = column(10, &["dialog-body"]) -> gtk::Box {
            append: &paragraph(&intro, &[]),
            gtk::Box {
                set_spacing: 10,
                set_homogeneous: true,
                set_visible: count > 1,

                append = &button(&tr!("All in _Use")) -> gtk::Button {
                    connect_clicked: send(input, Input::PickAll(Version::Current)),
                },
                append = &button(&tr!("All _Others")) -> gtk::Button {
                    connect_clicked: send(input, Input::PickAll(Version::Other)),
                },
            },
            append: model.rows.widget(),
        }
    }

    fn init(init: Init, root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let (input, roster) = (sender.input_sender(), init.catalogue.roster());
        let count = roster.conflicts().count();
        let mut intro = tr!("Pick the value to keep. You can undo this afterwards.");
        if count > MOST_SHOWN {
            let (shown, all) = (MOST_SHOWN, text::grouped(count as u64));
            intro = format!("{intro} {}", tr!("These are the first {shown} of {all}.", shown, all));
        }
        let shown = roster.conflicts().take(MOST_SHOWN);
        let rows = shown.map(|(character, conflict)| ConflictRow::new(character, conflict, &init));
        let model = Self { rows: FactoryVecDeque::from_iter(rows, column(10, &[])) };
        let widgets = view_output!();
        let (header, accept) = dialogs::deciding_header(&root, &tr!("_Keep"));
        accept.connect_clicked(send(input, Input::Accept));
        dialogs::fill(&root, &header, &widgets.body);
        model.rows.front().map(|row| row.cards[0].grab_focus());
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, window: &adw::Window) {
        match input {
            Input::PickAll(version) => {
                self.rows.iter().for_each(|row| row.cards[version as usize].set_active(true))
            }
            // It may have been pressed twice.
            Input::Accept if !window.is_visible() => {}
            Input::Accept => {
                let resolutions = self.rows.iter().map(ConflictRow::resolution).collect();
                window.close();
                sender.output_sender().emit(Intent::Resolve(resolutions));
            }
        }
    }
}

struct ConflictRow {
    character: CharacterId,
    conflict: Conflict,
    title: String,
    /// The value in use, and the other.
    cards: [gtk::ToggleButton; 2],
}

#[relm4::factory]
impl FactoryComponent for ConflictRow {
    type Init = Self;
    type Input = ();
    type Output = ();
    type CommandOutput = ();
    type ParentWidget = gtk::Box;

    view! {
        column(6, &[]) -> gtk::Box {
            append: &paragraph(&self.title, &["heading", "section-title"]),
            gtk::Box { set_spacing: 10, set_homogeneous: true, #[iterate] append: &self.cards },
        }
    }

    fn init_model(row: Self, _: &DynamicIndex, _: FactorySender<Self>) -> Self {
        row
    }
}

impl ConflictRow {
    fn new(character: &Character, conflict: &Conflict, init: &Init) -> Self {
        let words = conflict.in_words(character, &init.rulesets.or_missing(&character.ruleset));
        let title =
            format!("{} · {}", text::name(&character.name, 60), text::name(&words.field, 60));
        let values = words.excerpts(LONGEST_VALUE);
        let cards = [Version::Current, Version::Other].map(|version| {
            let caption = match (version, conflict.modified) {
                (Version::Current, _) => tr!("In use"),
                (Version::Other, Some(time)) => tr!("Other, from {time}", time = local_time(time)),
                (Version::Other, None) => tr!("Other"),
            };
            let portrait = (conflict.path() == "/portrait").then(|| {
                let avatar = Avatar::new(AvatarSize::Large);
                avatar.show_face(Face::of(&character.resolve(conflict, version)), &init.portraits);
                avatar
            });
            version_card(&title, &caption, &values[version as usize], portrait)
        });
        let [current, other] = &cards;
        other.set_group(Some(current));
        current.set_active(true);
        for (from, key, to) in [(current, "Right", other), (other, "Left", current)] {
            let to = to.downgrade();
            on_keys(from, key, move |_| {
                if let Some(to) = to.upgrade() {
                    to.set_active(true);
                    to.grab_focus();
                }
            });
        }
        Self { character: character.id.clone(), conflict: conflict.clone(), title, cards }
    }

    fn resolution(&self) -> Resolution {
        let keep = if self.cards[0].is_active() { Version::Current } else { Version::Other };
        Resolution { character: self.character.clone(), conflict: self.conflict.clone(), keep }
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

            #[wrap(Some)]
            set_child = &column(4, &[]) -> gtk::Box {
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
