//! The baseline for launching: a Relm4 window of our size, with a header bar and one label.

use relm4::adw::prelude::*;
use relm4::{ComponentParts, ComponentSender, RelmApp, SimpleComponent, adw, gtk};

/// Makes the benchmark's own program be this window.
pub const FLAG: &str = "--bare-window";

struct Bare;

#[relm4::component]
impl SimpleComponent for Bare {
    type Init = ();
    type Input = ();
    type Output = ();

    view! {
        adw::ApplicationWindow {
            set_title: Some("Bare"),
            set_default_size: (1280, 720),

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                adw::HeaderBar {},
                gtk::Label { set_label: "Hello", set_vexpand: true },
            },
        }
    }

    fn init(_init: (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let widgets = view_output!();
        ComponentParts { model: Self, widgets }
    }
}

pub fn run() {
    RelmApp::new("org.hearthside.Bare").with_args(Vec::new()).run::<Bare>(());
}
