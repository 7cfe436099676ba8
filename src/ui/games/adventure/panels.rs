//! The panels of a run.

use std::sync::Arc;

use relm4::gtk::prelude::*;
use relm4::{ComponentController, Controller, Sender};

use super::Input;
use super::hero::Hero;
use super::map::Map;
use super::stage::{self, Stage};
use crate::games::adventure::Run;
use crate::ui::games::columns::Columns;
use crate::ui::games::digits::on_digits;
use crate::ui::widgets::{Log, Portraits};
use crate::ui::{launch, launch_mute};

/// How many moves the log goes back. Classic has no end to them.
const LOGGED: usize = 300;

/// The width from which two doors stand side by side.
const ROOMY: i32 = 600;

pub struct Panels {
    pub columns: Columns,
    pub stage: Controller<Stage>,
    map: Controller<Map>,
    hero: Controller<Hero>,
    log: Controller<Log>,
    roomy: bool,
}

impl Panels {
    pub fn new(portraits: &Portraits, input: &Sender<Input>) -> Self {
        let stage = launch::<Stage, _>((), input, Input::Stage);
        let (map, hero, log) = (
            launch_mute::<Map>(()),
            launch_mute::<Hero>(portraits.clone()),
            launch_mute::<Log>(()),
        );
        let resized = input.clone();
        let columns = Columns::new(
            [map.widget().as_ref(), stage.widget().as_ref()],
            [hero.widget().as_ref(), log.widget().as_ref()],
            move || resized.emit(Input::Resized),
        );
        let choices = stage.sender().clone();
        on_digits(&columns.widget, move |number| choices.emit(stage::Input::Press(number.into())));
        Self { columns, stage, map, hero, log, roomy: true }
    }

    pub fn show(&self, run: &Arc<Run>) {
        self.map.emit((run.clone(), self.roomy));
        self.stage.emit(stage::Input::Show { run: run.clone(), roomy: self.roomy });
        self.hero.emit(run.clone());
        self.log.emit(run.log(LOGGED));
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
