//! Asking who is to play a new run, and with what knack.

use relm4::adw::{self, prelude::*};
use tr::tr;

use super::messages::Input;
use super::welcome::Mode;
use super::{AdventurePage, Sender};
use crate::games::adventure::{DelveRules, Knack};
use crate::ui::dialogs::{self, Pick, Picker, PickerRequest};
use crate::ui::games::new_game::{NewGame, NewGameRequest, Start};
use crate::ui::games::page::say;
use crate::ui::widgets::paragraph;
use crate::wording::games::{adventure as words, is_you};
use crate::{library, text};

impl AdventurePage {
    pub(super) fn ask_who(&self, mode: Mode, sender: &Sender, page: &adw::Bin) {
        let (title, about) = match mode {
            Mode::Depth(depth) if depth > self.context.records.deepest_open() => {
                return say(sender, words::locked(depth));
            }
            Mode::Depth(depth) => {
                (tr!("New Delve at Depth {depth}", depth), Some(words::depth(depth).1))
            }
            Mode::Classic => (tr!("New Classic Run"), None),
            Mode::Delve | Mode::Daily => (tr!("New Delve"), None),
        };
        let about = about.map(|about| paragraph(&about, &["rule"]));
        about.as_ref().inspect(|about| about.set_margin_top(12));
        let request = NewGameRequest {
            title,
            choices: self.context.choices.clone(),
            last: self.run.as_ref().map(|run| run.identity.clone()),
            extra: about.map(Cast::upcast),
            seed: (mode == Mode::Daily).then(library::daily_seed),
            under_way: self.run.as_ref().is_some_and(|run| !run.state().is_over()),
        };
        dialogs::open::<NewGame, _>(page, request, sender.input_sender(), move |start| {
            Input::Start(mode, start)
        });
    }

    pub(super) fn ask_knack(&self, start: Start, depth: u8, sender: &Sender, page: &adw::Bin) {
        let origin = start.identity.origin.as_ref();
        let character = origin.and_then(|origin| self.context.choices.view.character(&origin.id));
        let knacks = character.map(|character| self.library.knacks(character)).unwrap_or_default();
        if knacks.len() < 2 {
            return sender.input(Input::Deal(start, depth, knacks.first().copied()));
        }
        let intro = match start.identity.short_name() {
            name if is_you(&name) => tr!("Your highest attributes tie, so the choice is yours."),
            name => tr!("The highest attributes of {name} tie, so the choice is yours.", name),
        };
        let combat = DelveRules::built_in(0).combat;
        let pick = move |knack: Knack| Pick {
            title: text::capitalised(&knack.to_string()),
            detail: words::knack_effect(knack, &combat),
            icon: "hearthside-adventure-symbolic",
            value: Some(knack),
        };
        let request = PickerRequest {
            title: tr!("Choose a Knack"),
            intro,
            when_empty: String::new(),
            read: Box::new(move || Ok(Box::new(knacks.into_iter().map(pick)) as _)),
        };
        dialogs::open::<Picker<_>, _>(page, request, sender.input_sender(), move |knack| {
            Input::Deal(start.clone(), depth, Some(knack))
        });
    }
}
