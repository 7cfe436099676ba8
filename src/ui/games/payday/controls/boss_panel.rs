//! The boss panel, made of the display panel and the system panel.

use std::rc::Rc;

use relm4::gtk::prelude::*;
use relm4::{
    ComponentController, ComponentParts, ComponentSender, Controller, SimpleComponent, gtk,
};

use super::display_panel::DisplayPanel;
use super::system_panel::SystemPanel;
use crate::ui::games::payday::frame::{Frame, Request};
use crate::ui::widgets::Portraits;
use crate::ui::{launch, launch_mute};

pub struct BossPanel {
    display: Controller<DisplayPanel>,
    system: Controller<SystemPanel>,
}

impl SimpleComponent for BossPanel {
    type Init = Portraits;
    type Input = Rc<Frame>;
    type Output = Request;
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        gtk::Box::new(gtk::Orientation::Vertical, 10)
    }

    fn init(
        portraits: Portraits,
        root: gtk::Box,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let display = launch_mute::<DisplayPanel>(portraits);
        let system = launch::<SystemPanel, _>((), sender.output_sender(), |request| request);
        root.append(display.widget());
        root.append(system.widget());
        ComponentParts { model: Self { display, system }, widgets: () }
    }

    fn update(&mut self, frame: Rc<Frame>, _: ComponentSender<Self>) {
        self.display.emit(frame.clone());
        self.system.emit(frame);
    }
}
