//! The strip above an encounter: what it is, how it stands, and what comes next.

use relm4::gtk::{self, prelude::*};
use tr::tr;

use super::messages::Input;
use super::panel::{Piece, Sketched};
use super::parts::{command, difficulty_chip, key_cap};
use crate::fight::Fight;
use crate::ui::actions::{Action, TableCommand};
use crate::ui::widgets::pieces::{button, clipped, icon_button, label, row};
use crate::ui::widgets::{Named, Sketch};

pub const MAIN_BUTTON: &str = "main";

#[derive(Debug)]
pub struct Toolbar {
    pub fight: Fight,
    pub is_narrow: bool,
}

impl Sketched for Toolbar {
    fn sketch(&self) -> Piece {
        let (fight, encounter, is_wide) = (&self.fight, &self.fight.encounter, !self.is_narrow);
        let back = icon_button("go-previous-symbolic", &tr!("Back to the Party"))
            .sends(Input::Open(None))
            .placed("back");
        let round = match encounter.round {
            0 => None,
            _ if encounter.is_over => Some(tr!("Over")),
            round => Some(tr!("Round {round}", round)),
        };
        let (words, key, what) = match encounter.round {
            0 => (tr!("Roll Initiative"), "I", TableCommand::Initiative),
            _ if encounter.is_over => (tr!("Fight Again"), "", TableCommand::Reset),
            _ if fight.winner().is_some() => (tr!("End Fight"), "E", TableCommand::End),
            _ => (tr!("Next Turn"), "N", TableCommand::Next),
        };
        let main = button(
            row(8).and(label(&words)).holding((is_wide && !key.is_empty()).then(|| key_cap(key))),
        );
        let main = main
            .class(&["suggested-action"])
            .spoken(&words)
            .sends(Input::Command(what))
            .placed(MAIN_BUTTON);
        let can_end = is_wide && encounter.is_running() && what != TableCommand::End;
        let players = icon_button("video-display-symbolic", &tr!("Players’ Window"))
            .sends(Input::Command(TableCommand::PlayersWindow));
        row(6)
            .class(&["toolbar"])
            .and(back)
            .and(clipped(&encounter.name).class(&["title-4"]))
            .holding(round.map(|round| label(&round).class(&["chip", "round"]).middle()))
            .holding(difficulty_chip(fight.rating()).filter(|_| is_wide))
            .and(row(0).wide())
            .holding(is_wide.then_some(players))
            .holding(can_end.then(|| command(&tr!("End Fight…"), TableCommand::End)))
            .and(main)
            .and(Sketch::of((), |()| menu()))
    }
}

fn menu() -> gtk::MenuButton {
    let menu = gtk::MenuButton::builder().icon_name("view-more-symbolic").build();
    menu.set_create_popup_func(|menu| {
        menu.set_menu_model(Action::Table(TableCommand::Next).menu().as_ref())
    });
    menu.set_spoken_tooltip(&tr!("Encounter Menu"));
    menu.set_valign(gtk::Align::Center);
    menu
}
