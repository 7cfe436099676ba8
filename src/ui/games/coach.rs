//! The tip that teaches a first game, one sentence at a time.

use relm4::gtk::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, gtk};
use tr::tr;

use crate::ui::send;
use crate::ui::widgets::{art, icon_button, paragraph};

/// Among the tips that have been seen, this stands for all of them.
const ALL: &str = "all";

#[derive(Default)]
pub struct Coach {
    /// The tip in view, and how many moves had been made when it came.
    shown: Option<(&'static str, usize)>,
    seen: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum Input {
    /// The tips that suit the position after so many `moves`, and the ids of those seen before.
    Offer {
        tips: Vec<(&'static str, String)>,
        moves: usize,
        seen: Vec<String>,
    },
    NoMore,
}

#[relm4::component(pub)]
impl Component for Coach {
    type Init = ();
    type Input = Input;
    /// The id of a tip that need not come again.
    type Output = &'static str;
    type CommandOutput = ();

    view! {
        gtk::Box {
            set_spacing: 8,
            set_visible: false,
            set_css_classes: &["card", "tint-gold", "notice"],

            append: &art::image("bulb", 24),
            append: words = &paragraph("", &[]) -> gtk::Label { set_hexpand: true },
            append = &icon_button("window-close-symbolic", &tr!("No More Tips")) -> gtk::Button {
                set_focus_on_click: false,
                set_valign: gtk::Align::Center,
                add_css_class: "flat",
                connect_clicked: send(sender.input_sender(), Input::NoMore),
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Self::default();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        message: Input,
        sender: ComponentSender<Self>,
        root: &gtk::Box,
    ) {
        let mut learn = |id: &'static str| {
            self.seen.push(id.into());
            sender.output_sender().emit(id);
        };
        let Input::Offer { tips, moves, seen } = message else {
            learn(ALL);
            return root.set_visible(false);
        };
        // A tip has done its work once a move is made.
        self.shown.take_if(|(_, since)| *since != moves).into_iter().for_each(|(id, _)| learn(id));
        let is_new =
            |id: &str| !self.seen.iter().chain(&seen).any(|known| known == id || known == ALL);
        let tip = tips.into_iter().find(|(id, _)| is_new(id));
        root.set_visible(tip.is_some());
        self.shown = tip.map(|(id, words)| {
            widgets.words.set_label(&words);
            (id, moves)
        });
    }
}
