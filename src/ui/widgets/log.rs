//! A game's log: text that the keyboard and a screen reader can move through.

use relm4::gtk::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, gtk};

use super::{Named, on_keys};
use crate::ui::actions::{Action, GameAction};

pub struct Log {
    view: gtk::TextView,
    text: String,
}

impl Component for Log {
    type Init = ();
    /// The whole text. Only what is new is added, so a reader keeps their place.
    type Input = String;
    type Output = ();
    type CommandOutput = ();
    type Root = gtk::ScrolledWindow;
    type Widgets = ();

    fn init_root() -> gtk::ScrolledWindow {
        // GTK 4.8 may lay new lines out while it draws them, and a scroll bar then misses its layout.
        gtk::ScrolledWindow::builder()
            .hscrollbar_policy(gtk::PolicyType::External)
            .vscrollbar_policy(gtk::PolicyType::External)
            .min_content_height(90)
            .vexpand(true)
            .overflow(gtk::Overflow::Hidden)
            .css_classes(["card", "log"])
            .build()
    }

    fn init((): (), root: gtk::ScrolledWindow, _: ComponentSender<Self>) -> ComponentParts<Self> {
        let view = gtk::TextView::builder()
            .editable(false)
            .accepts_tab(false)
            .wrap_mode(gtk::WrapMode::WordChar)
            .pixels_below_lines(6)
            .left_margin(12)
            .right_margin(12)
            .top_margin(8)
            .bottom_margin(4)
            .build();
        view.set_spoken("Game log");
        // Even a read-only text view swallows Space.
        let play = |view: &gtk::Widget| {
            view.activate_action(&Action::Game(GameAction::Play).name(), None).unwrap_or(())
        };
        on_keys(&view, "space", play).set_propagation_phase(gtk::PropagationPhase::Capture);
        root.set_child(Some(&view));
        // Lines are laid out bit by bit, so the end is followed as it moves, unless somebody is reading.
        let reader = view.downgrade();
        root.vadjustment().connect_changed(move |range| {
            if reader.upgrade().is_some_and(|view| !view.has_focus()) {
                let range = range.clone();
                gtk::glib::idle_add_local_once(move || range.set_value(range.upper()));
            }
        });
        ComponentParts { model: Self { view, text: String::new() }, widgets: () }
    }

    fn update(&mut self, text: String, _: ComponentSender<Self>, root: &gtk::ScrolledWindow) {
        let buffer = self.view.buffer();
        match text.strip_prefix(&self.text) {
            Some("") => return,
            Some(added) => buffer.insert(&mut buffer.end_iter(), added),
            None => buffer.set_text(&text),
        }
        self.text = text;
        root.vadjustment().set_value(f64::MAX);
    }
}
