//! The control panel, made of the roll panel and the boss panel.

mod boss_panel;
mod choices;
pub mod display_panel;
mod mat;
pub mod roll_panel;
mod system_panel;

use relm4::gtk::prelude::*;
use relm4::{
    ComponentController, ComponentParts, ComponentSender, Controller, Sender, SimpleComponent, gtk,
};

use self::boss_panel::BossPanel;
use self::roll_panel::{Input, RollPanel};
use crate::ui::games::payday::messages::Request;
use crate::ui::launch;
use crate::ui::widgets::{Portraits, column};

pub struct ControlPanel {
    roll: Controller<RollPanel>,
    boss: Controller<BossPanel>,
    /// Where the page can put something between the two.
    pub gap: gtk::Box,
}

#[relm4::component(pub)]
impl SimpleComponent for ControlPanel {
    type Init = Portraits;
    type Input = Input;
    type Output = Request;

    view! {
        column(8, &[]) -> gtk::Box {
            append: model.roll.widget(),
            append: &model.gap,
            append: model.boss.widget(),
        }
    }

    fn init(
        portraits: Portraits,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let roll = launch::<RollPanel, _>((), sender.output_sender(), |request| request);
        let boss = launch::<BossPanel, _>(portraits, sender.output_sender(), |request| request);
        let gap = column(8, &[]);
        let model = Self { roll, boss, gap };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, _: ComponentSender<Self>) {
        if let Input::Show(frame) = &message {
            self.boss.emit(frame.clone());
        }
        self.roll.emit(message);
    }
}

impl ControlPanel {
    /// The display panel, which the page lays out under the board.
    pub fn display(&self) -> (gtk::Box, Sender<display_panel::Input>) {
        let display = &self.boss.model().display;
        (display.widget().clone(), display.sender().clone())
    }
}
