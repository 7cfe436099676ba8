//! Who plays a new game, and from what seed.

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::gtk::glib::markup_escape_text;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};

use super::player_choices::PlayerChoices;
use crate::dice::Seed;
use crate::games::PlayerIdentity;
use crate::library::{entropy, persona_of};
use crate::roster::{Character, check_name};
use crate::text::{self, NAME_LIMIT};
use crate::ui::widgets::{
    Avatar, AvatarSize, Face, FieldError, Named, decoration, leave_room_for_ellipsis, on_keys,
    paragraph,
};
use crate::ui::{dialogs, send};

const MOST_OFFERED: usize = 4;

pub struct NewGameRequest {
    pub title: &'static str,
    pub choices: PlayerChoices,
    /// Who played last.
    pub last: Option<PlayerIdentity>,
    pub seed: Option<Seed>,
    /// Whether starting would end a game.
    pub under_way: bool,
    /// What else the game asks.
    pub extra: Option<gtk::Widget>,
}

#[derive(Clone, Debug)]
pub struct Start {
    pub persona: PlayerIdentity,
    pub seed: Seed,
}

pub struct NewGame {
    choices: PlayerChoices,
    picked: Option<Arc<Character>>,
    offered: Vec<Arc<Character>>,
    name: gtk::Entry,
    error: FieldError,
    guest: gtk::Label,
    list: gtk::ListBox,
    seed: gtk::Entry,
}

#[derive(Clone, Debug)]
pub enum Input {
    Typed,
    Pick(usize),
    Start,
}

impl Component for NewGame {
    type Init = NewGameRequest;
    type Input = Input;
    type Output = Start;
    type CommandOutput = ();
    type Root = adw::Window;
    type Widgets = ();

    fn init_root() -> adw::Window {
        dialogs::frame(420)
    }

    fn init(
        request: NewGameRequest,
        window: adw::Window,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let NewGameRequest { title, choices, last, seed, under_way, extra } = request;
        let input = sender.input_sender();
        let picked = last
            .as_ref()
            .map_or(choices.selected.as_ref(), |last| {
                choices.view.character(&last.origin.as_ref()?.id)
            })
            .cloned();
        let initial = picked
            .as_ref()
            .map(|character| &character.name)
            .or(last.as_ref().map(|last| &last.name));
        let name = gtk::Entry::builder()
            .text(initial.map_or("", String::as_str))
            .placeholder_text("Any name, or one from your roster")
            .build();
        let seed = gtk::Entry::builder()
            .text(seed.as_ref().map_or("", Seed::as_str))
            .placeholder_text("Leave empty for a random one")
            .max_length(NAME_LIMIT as i32)
            .build();
        let error = FieldError::new(&name, "Any name, or one from your roster");
        let pick = input.clone();
        relm4::view! {
            body = gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 6,
                add_css_class: "dialog-body",

                gtk::Label::with_mnemonic("_Name") { set_xalign: 0.0, set_mnemonic_widget: Some(&name) },
                append: &name,
                append: &error.label,
                append: guest = &paragraph("Not one of your characters, so nothing goes into a chronicle.", &["dim-label", "caption"]) -> gtk::Label {},
                #[name = "list"]
                gtk::ListBox {
                    set_selection_mode: gtk::SelectionMode::None,
                    set_margin_top: 6,
                    set_spoken: "Roster characters",
                    add_css_class: "boxed-list",
                    connect_row_activated => move |_, row| pick.emit(Input::Pick(row.index().unsigned_abs() as usize)),
                },
                gtk::Label::with_mnemonic("See_d") { set_xalign: 0.0, set_margin_top: 12, set_mnemonic_widget: Some(&seed) },
                append: &seed,
                append: &paragraph("The same seed gives the same luck.", &["dim-label", "caption"]),
                append = &paragraph("Starting ends the game that is under way.", &["warning"]) -> gtk::Label {
                    set_visible: under_way,
                    set_margin_top: 12,
                },
            }
        }
        extra.inspect(|extra| body.insert_child_after(extra, Some(&list)));
        let (header, start) = dialogs::deciding_header(&window, "_Start");
        start.connect_clicked(send(input, Input::Start));
        name.connect_changed(send(input, Input::Typed));
        for entry in [&name, &seed] {
            entry.connect_activate(send(input, Input::Start));
        }
        let rows = list.clone();
        on_keys(&name, "Down", move |_| _ = rows.row_at_index(0).map(|first| first.grab_focus()));
        window.set_title(Some(title));
        dialogs::fill(&window, &header, &body);
        GtkWindowExt::set_focus(&window, Some(&name));
        let mut model =
            Self { choices, picked, offered: Vec::new(), name, error, guest, list, seed };
        model.offer("");
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, window: &adw::Window) {
        let typed = self.name.text();
        let checked = check_name(&typed);
        self.error.show(checked.err().map(|error| error.to_string()).as_deref());
        match (message, checked) {
            (Input::Typed, _)
                if self.picked.as_ref().is_some_and(|picked| picked.name == typed) => {}
            (Input::Typed, _) => {
                // A name that is exactly one character's is that character.
                self.picked = self.choices.only_one_called(typed.trim());
                self.offer(&typed);
            }
            (Input::Pick(row), _) => {
                self.picked = self.offered.get(row).cloned();
                self.name.set_text(self.picked.as_ref().map_or("", |picked| &picked.name));
                self.name.grab_focus();
                self.show_offered();
            }
            (Input::Start, Ok(name)) if window.is_visible() => {
                let persona = self.picked.as_ref().map_or_else(
                    || PlayerIdentity::named(name),
                    |picked| persona_of(picked, &self.choices.view.name),
                );
                let seed = match self.seed.text().trim() {
                    "" => Seed::from_entropy(entropy()),
                    typed => Seed::new(typed),
                };
                window.close();
                sender.output_sender().emit(Start { persona, seed });
            }
            (Input::Start, _) => drop(self.name.grab_focus()),
        }
    }
}

impl NewGame {
    fn offer(&mut self, typed: &str) {
        let selected = self.choices.selected.iter().filter(|_| typed.is_empty());
        let candidates: Vec<_> = self
            .picked
            .iter()
            .chain(selected)
            .cloned()
            .chain(self.choices.matches(typed, |_| true, MOST_OFFERED))
            .collect();
        self.offered.clear();
        for character in candidates {
            if self.offered.len() < MOST_OFFERED
                && self.offered.iter().all(|offered| offered.id != character.id)
            {
                self.offered.push(character);
            }
        }
        self.show_offered();
    }

    fn show_offered(&self) {
        while let Some(row) = self.list.first_child() {
            self.list.remove(&row);
        }
        for character in &self.offered {
            let shown = |words: &str| text::name(words, NAME_LIMIT);
            let (name, calling) = (shown(&character.name), shown(&character.calling()));
            let row = adw::ActionRow::builder()
                .title(markup_escape_text(&name))
                .subtitle(markup_escape_text(&calling))
                .title_lines(1)
                .subtitle_lines(1)
                .activatable(true)
                .build();
            leave_room_for_ellipsis(&row);
            // Otherwise Enter on a row would press Start.
            row.set_receives_default(true);
            let avatar = Avatar::new(AvatarSize::Small);
            avatar.show_face(Face::of(character), &self.choices.portraits);
            row.add_prefix(&avatar);
            let playing = self.picked.as_ref().is_some_and(|picked| picked.id == character.id);
            if playing {
                row.add_suffix(&decoration("object-select-symbolic", 16));
            }
            row.set_spoken(&format!("{name}, {calling}{}", if playing { ", playing" } else { "" }));
            self.list.append(&row);
        }
        self.list.set_visible(!self.offered.is_empty());
        let has_roster = self.choices.selected.is_some();
        self.guest.set_visible(has_roster && self.picked.is_none() && !self.name.text().is_empty());
    }
}
