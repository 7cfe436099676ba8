//! The panels of a run.

use std::sync::Arc;

use relm4::gtk::prelude::*;
use relm4::{ComponentController, Controller, Sender};

use super::choice_panel::{self, ChoicePanel};
use super::map::Map;
use super::messages::Input;
use super::player_panel::PlayerPanel;
use crate::games::adventure::Run;
use crate::ui::games::columns::Columns;
use crate::ui::widgets::on_digits;
use crate::ui::widgets::{Log, Portraits};
use crate::ui::{launch, launch_mute};
use crate::wording::games::adventure as words;

/// How many moves the log goes back. Classic has no end to them.
const LOGGED: usize = 300;

/// The width from which two doors stand side by side.
const ROOMY: i32 = 600;

pub struct Panels {
    pub columns: Columns,
    pub choice_panel: Controller<ChoicePanel>,
    map: Controller<Map>,
    player_panel: Controller<PlayerPanel>,
    log: Controller<Log>,
    roomy: bool,
}

impl Panels {
    pub fn new(portraits: &Portraits, input: &Sender<Input>) -> Self {
        let choice_panel = launch::<ChoicePanel, _>((), input, Input::Choice);
        let (map, log) = (launch_mute::<Map>(()), launch_mute::<Log>(()));
        let player_panel = launch_mute::<PlayerPanel>(portraits.clone());
        let resized = input.clone();
        let columns = Columns::new(
            [map.widget().as_ref(), choice_panel.widget().as_ref()],
            [player_panel.widget().as_ref(), log.widget().as_ref()],
            move || resized.emit(Input::Resized),
        );
        let choices = choice_panel.sender().clone();
        on_digits(&columns.widget, move |number| {
            choices.emit(choice_panel::Input::Press(number.into()))
        });
        Self { columns, choice_panel, map, player_panel, log, roomy: true }
    }

    pub fn show(&self, run: &Arc<Run>) {
        self.map.emit((run.clone(), self.roomy));
        self.choice_panel.emit(choice_panel::Input::Show { run: run.clone(), roomy: self.roomy });
        self.player_panel.emit(run.clone());
        self.log.emit(words::log(run, LOGGED));
    }

    pub fn relayout(&mut self, run: &Arc<Run>) {
        self.columns.relayout();
        self.columns.confine(1_240, 760);
        let roomy = self.columns.widget.width() >= ROOMY;
        if std::mem::replace(&mut self.roomy, roomy) != roomy {
            self.show(run);
        }
    }
}
