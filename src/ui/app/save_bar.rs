//! The bar that stays up for as long as something could not be saved.

use relm4::gtk::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, gtk};
use tr::tr;

use crate::text;
use crate::ui::send;
use crate::ui::widgets::{announce, button, paragraph};

pub struct SaveBar {
    failure: Option<String>,
    is_away: bool,
}

#[derive(Clone, Debug)]
pub enum Output {
    SaveCopy,
    SaveHere,
    Retry,
}

#[relm4::component(pub)]
impl Component for SaveBar {
    type Init = ();
    /// Why the last save failed, if it did, and whether the roster's file is out of reach.
    type Input = (Option<String>, bool);
    type Output = Output;
    type CommandOutput = ();

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 4,
            add_css_class: "save-bar",
            #[watch]
            set_visible: model.failure.is_some(),

            gtk::Box {
                set_spacing: 6,

                append = &paragraph("", &["heading"]) -> gtk::Label {
                    set_hexpand: true,
                    #[watch]
                    set_label: &if model.is_away { tr!("Out of Reach") } else { tr!("Not Saved") },
                },
                append = &button(&tr!("_Save a Copy…")) -> gtk::Button {
                    connect_clicked: send(sender.output_sender(), Output::SaveCopy),
                },
                append = &button(&tr!("Save He_re")) -> gtk::Button {
                    set_tooltip_text: Some(&tr!("Make the data folder again, if it is gone for good")),
                    #[watch]
                    set_visible: model.is_away,
                    connect_clicked: send(sender.output_sender(), Output::SaveHere),
                },
                append = &button(&tr!("_Retry")) -> gtk::Button {
                    #[watch]
                    set_visible: !model.is_away,
                    connect_clicked: send(sender.output_sender(), Output::Retry),
                },
            },
            append = &paragraph("", &[]) -> gtk::Label {
                set_lines: 5,
                set_width_chars: 3,
                set_ellipsize: gtk::pango::EllipsizeMode::Middle,
                #[watch]
                set_label: &model.details(),
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Self { failure: None, is_away: false };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, state: Self::Input, _: ComponentSender<Self>, root: &Self::Root) {
        let is_news = state.0.is_some() && state.0 != self.failure;
        (self.failure, self.is_away) = state;
        if is_news {
            announce(root, &self.details());
        }
    }
}

impl SaveBar {
    fn details(&self) -> String {
        let comfort =
            tr!("The window keeps the roster and your changes, and saves them when it is back.");
        let why = text::line(self.failure.as_deref().unwrap_or_default());
        text::joined([&*why, if self.is_away { &comfort } else { "" }], " ")
    }
}
