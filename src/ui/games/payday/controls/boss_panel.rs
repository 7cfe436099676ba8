//! The boss panel, made of the display panel and the system panel.

use std::rc::Rc;

use relm4::gtk::prelude::*;
use relm4::{
    ComponentController, ComponentParts, ComponentSender, Controller, SimpleComponent, gtk,
};

use super::display_panel::{self, DisplayPanel};
use super::system_panel::SystemPanel;
use crate::ui::games::payday::messages::{Frame, Request};
use crate::ui::launch;
use crate::ui::widgets::{Portraits, column};

pub struct BossPanel {
    pub display: Controller<DisplayPanel>,
    system: Controller<SystemPanel>,
}

#[relm4::component(pub)]
impl SimpleComponent for BossPanel {
    type Init = Portraits;
    type Input = Rc<Frame>;
    type Output = Request;

    view! {
        column(10, &[]) -> gtk::Box {
            append: model.system.widget(),
        }
    }

    fn init(
        portraits: Portraits,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let display =
            launch::<DisplayPanel, _>(portraits, sender.output_sender(), |request| request);
        let system = launch::<SystemPanel, _>((), sender.output_sender(), |request| request);
        let model = Self { display, system };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, frame: Rc<Frame>, _: ComponentSender<Self>) {
        self.display.emit(display_panel::Input::Show(frame.clone()));
        self.system.emit(frame);
    }
}
