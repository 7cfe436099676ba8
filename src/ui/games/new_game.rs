//! Who plays a new game, and from what seed.

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::gtk::glib::markup_escape_text;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use tr::tr;

use super::player_choices::PlayerChoices;
use crate::dice::Seed;
use crate::games::PlayerIdentity;
use crate::library::{identity_of, random_seed};
use crate::roster::{Character, check_name};
use crate::text::{self, NAME_LIMIT};
use crate::ui::widgets::{
    Avatar, AvatarSize, Face, FieldError, Named, decoration, leave_room_for_ellipsis, on_keys,
    paragraph,
};
use crate::ui::{dialogs, send};

const MOST_OFFERED: usize = 4;

pub struct NewGameRequest {
    pub title: String,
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
    pub identity: PlayerIdentity,
    pub seed: Seed,
}

pub struct NewGame {
    choices: PlayerChoices,
    picked: Option<Arc<Character>>,
    offered: Vec<Arc<Character>>,
    error: FieldError,
    rows: [OfferedRow; MOST_OFFERED],
}

struct OfferedRow {
    widget: adw::ActionRow,
    avatar: Avatar,
    tick: gtk::Image,
}

impl OfferedRow {
    fn new(list: &gtk::ListBox) -> Self {
        let widget =
            adw::ActionRow::builder().title_lines(1).subtitle_lines(1).activatable(true).build();
        leave_room_for_ellipsis(&widget);
        // Otherwise Enter on a row would press Start.
        widget.set_receives_default(true);
        let (avatar, tick) =
            (Avatar::new(AvatarSize::Small), decoration("object-select-symbolic", 16));
        widget.add_prefix(&avatar);
        widget.add_suffix(&tick);
        list.append(&widget);
        Self { widget, avatar, tick }
    }
}

#[derive(Clone, Debug)]
pub enum Input {
    Typed,
    Pick(usize),
    Start,
}

#[relm4::component(pub)]
impl Component for NewGame {
    type Init = NewGameRequest;
    type Input = Input;
    type Output = Start;
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(420) -> adw::Window {
            set_title: Some(&title),
        },
        body = gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 6,
            add_css_class: "dialog-body",

            gtk::Label::with_mnemonic(&tr!("_Name")) { set_xalign: 0.0, set_mnemonic_widget: Some(&name) },
            #[name = "name"]
            gtk::Entry {
                set_text: initial.map_or("", String::as_str),
                set_placeholder_text: Some(&hint),
                connect_changed: send(input, Input::Typed),
                connect_activate: send(input, Input::Start),
            },
            append: guest = &paragraph(&tr!("Not one of your characters, so nothing goes into a chronicle."), &["dim-label", "caption"]) -> gtk::Label {},
            #[name = "list"]
            gtk::ListBox {
                set_selection_mode: gtk::SelectionMode::Single,
                set_margin_top: 6,
                set_spoken: &tr!("Roster characters"),
                add_css_class: "boxed-list",
                connect_row_activated[input] => move |_, row| input.emit(Input::Pick(row.index().unsigned_abs() as usize)),
            },
            gtk::Label::with_mnemonic(&tr!("See_d")) { set_xalign: 0.0, set_margin_top: 12, set_mnemonic_widget: Some(&seed) },
            #[name = "seed"]
            gtk::Entry {
                set_text: typed_seed.as_ref().map_or("", Seed::as_str),
                set_placeholder_text: Some(&tr!("Leave empty for a random one")),
                set_max_length: NAME_LIMIT as i32,
                connect_activate: send(input, Input::Start),
            },
            append: &paragraph(&tr!("The same seed gives the same luck."), &["dim-label", "caption"]),
            append = &paragraph(&tr!("Starting ends the game that is under way."), &["warning"]) -> gtk::Label {
                set_visible: under_way,
                set_margin_top: 12,
            },
        }
    }

    fn init(
        request: NewGameRequest,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let NewGameRequest { title, choices, last, seed: typed_seed, under_way, extra } = request;
        let (input, hint) = (sender.input_sender(), tr!("Any name, or one from your roster"));
        let picked = match &last {
            Some(last) => {
                last.origin.as_ref().and_then(|origin| choices.view.character(&origin.id))
            }
            None => choices.selected.as_ref(),
        };
        let initial = picked.map(|one| &one.name).or(last.as_ref().map(|last| &last.name));
        let widgets = view_output!();
        let NewGameWidgets { body, name, list, .. } = &widgets;
        let error = FieldError::new(name, &hint);
        body.insert_child_after(&error.label, Some(name));
        extra.inspect(|extra| body.insert_child_after(extra, Some(list)));
        let (header, start) = dialogs::deciding_header(&root, &tr!("_Start"));
        start.connect_clicked(send(input, Input::Start));
        let rows = list.clone();
        on_keys(name, "Down", move |_| _ = rows.row_at_index(0).map(|first| first.grab_focus()));
        dialogs::fill(&root, &header, body);
        GtkWindowExt::set_focus(&root, Some(name));
        let rows = std::array::from_fn(|_| OfferedRow::new(list));
        let mut model = Self { picked: picked.cloned(), choices, offered: Vec::new(), error, rows };
        model.offer("", &widgets);
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        message: Input,
        sender: ComponentSender<Self>,
        window: &adw::Window,
    ) {
        let typed = widgets.name.text();
        let checked = check_name(&typed);
        self.error.show(checked.err().map(|error| error.to_string()).as_deref());
        match (message, checked) {
            (Input::Typed, _)
                if self.picked.as_ref().is_some_and(|picked| picked.name == typed) => {}
            (Input::Typed, _) => {
                // A name that is exactly one character's is that character.
                self.picked = self.choices.only_one_called(typed.trim());
                self.offer(&typed, widgets);
            }
            (Input::Pick(row), _) => {
                self.picked = self.offered.get(row).cloned();
                widgets.name.set_text(self.picked.as_ref().map_or("", |picked| &picked.name));
                widgets.name.grab_focus();
                self.show_offered(widgets);
            }
            (Input::Start, Ok(name)) if window.is_visible() => {
                let identity = self.picked.as_ref().map_or_else(
                    || PlayerIdentity::named(name),
                    |picked| identity_of(picked, &self.choices.view.name),
                );
                let seed = match widgets.seed.text().trim() {
                    "" => random_seed(),
                    typed => Seed::new(typed),
                };
                window.close();
                sender.output_sender().emit(Start { identity, seed });
            }
            (Input::Start, _) => drop(widgets.name.grab_focus()),
        }
    }
}

impl NewGame {
    fn offer(&mut self, typed: &str, widgets: &NewGameWidgets) {
        let selected = self.choices.selected.iter().filter(|_| typed.is_empty());
        let found = self.choices.matches(typed, MOST_OFFERED);
        self.offered.clear();
        for character in self.picked.iter().chain(selected).chain(&found) {
            if self.offered.iter().all(|offered| offered.id != character.id) {
                self.offered.push(character.clone());
            }
        }
        self.offered.truncate(MOST_OFFERED);
        self.show_offered(widgets);
    }

    fn show_offered(&self, widgets: &NewGameWidgets) {
        for (at, OfferedRow { widget: row, avatar, tick }) in self.rows.iter().enumerate() {
            row.set_visible(at < self.offered.len());
            let Some(character) = self.offered.get(at) else { continue };
            let shown = |words: &str| text::name(words, NAME_LIMIT);
            let (name, calling) = (shown(&character.name), shown(&character.calling()));
            row.set_title(&markup_escape_text(&name));
            row.set_subtitle(&markup_escape_text(&calling));
            avatar.show_face(Face::of(character), &self.choices.portraits);
            let playing = self.picked.as_ref().is_some_and(|picked| picked.id == character.id);
            tick.set_visible(playing);
            let spoken = format!("{name}, {calling}");
            row.set_spoken(&if playing { tr!("{who}, playing", who = spoken) } else { spoken });
            // Moving among the others does not pick them.
            row.set_selectable(playing);
            playing.then(|| widgets.list.select_row(Some(row)));
        }
        widgets.list.set_visible(!self.offered.is_empty());
        let has_roster = self.choices.selected.is_some();
        widgets
            .guest
            .set_visible(has_roster && self.picked.is_none() && !widgets.name.text().is_empty());
    }
}
