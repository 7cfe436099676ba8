//! A game's log: text that the keyboard and a screen reader can move through.

use relm4::gtk::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, gtk};
use tr::tr;

use super::pictured_text::PicturedText;
use super::{Named, on_keys};
use crate::ui::actions::{Action, GameAction};

/// One event, with the name of its picture.
#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    pub art: &'static str,
    pub text: String,
}

pub struct Log {
    lines: Vec<LogLine>,
}

#[relm4::component(pub)]
impl Component for Log {
    type Init = ();
    /// Every line. Only what is new is added, so a reader keeps their place.
    type Input = Vec<LogLine>;
    type Output = ();
    type CommandOutput = ();

    view! {
        gtk::ScrolledWindow {
            // GTK 4.8 may lay new lines out while it draws them, and a scroll bar then misses its layout.
            set_policy: (gtk::PolicyType::External, gtk::PolicyType::External),
            set_min_content_height: 72,
            set_vexpand: true,
            set_overflow: gtk::Overflow::Hidden,
            set_css_classes: &["card", "log"],

            #[name = "view"]
            PicturedText::new() {
                set_editable: false,
                set_accepts_tab: false,
                set_wrap_mode: gtk::WrapMode::WordChar,
                set_pixels_below_lines: 4,
                set_right_margin: 12,
                set_top_margin: 8,
                set_bottom_margin: 4,
                set_spoken: &tr!("Game log"),
            },
        }
    }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Self { lines: Vec::new() };
        let widgets = view_output!();
        // Even a read-only text view swallows Space.
        let play = |view: &gtk::Widget| {
            view.activate_action(&Action::Game(GameAction::Play).name(), None).unwrap_or(())
        };
        on_keys(&widgets.view, "space", play).set_propagation_phase(gtk::PropagationPhase::Capture);
        // Lines are laid out bit by bit, so the end is followed as it moves, unless somebody is reading.
        let view = widgets.view.downgrade();
        root.vadjustment().connect_changed(move |range| {
            if view.upgrade().is_some_and(|view| !view.has_focus()) {
                let range = range.clone();
                gtk::glib::idle_add_local_once(move || range.set_value(range.upper()));
            }
        });
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        lines: Vec<LogLine>,
        _: ComponentSender<Self>,
        root: &Self::Root,
    ) {
        let buffer = widgets.view.buffer();
        if lines == self.lines {
            return;
        }
        if !lines.starts_with(&self.lines) {
            buffer.set_text("");
            self.lines.clear();
        }
        for (at, line) in lines.iter().enumerate().skip(self.lines.len()) {
            buffer.insert(
                &mut buffer.end_iter(),
                &format!("{}{}", if at > 0 { "\n" } else { "" }, line.text),
            );
        }
        widgets.view.set_pictures(lines.iter().map(|line| line.art).collect());
        self.lines = lines;
        root.vadjustment().set_value(f64::MAX);
    }
}
