//! The buttons for a decision, and those that help with it.

use relm4::gtk::prelude::*;
use relm4::{Sender, gtk};

use crate::text;
use crate::ui::actions::{Action, GameAction};
use crate::ui::games::payday::frame::{Frame, Request, Stage};
use crate::ui::send;
use crate::ui::widgets::{Named, button, clear, column, label, paragraph, row};

pub struct Choices {
    pub list: gtk::Box,
    pub helps: gtk::Box,
    output: Sender<Request>,
    /// Each choice's name, what it does, and the label for its chance of winning.
    shown: Vec<((String, String), gtk::Button, gtk::Label)>,
}

impl Choices {
    pub fn new(output: &Sender<Request>) -> Self {
        let helps = gtk::Box::builder().halign(gtk::Align::Center).visible(false).build();
        for (name, action) in [
            ("H_int", Action::Game(GameAction::Hint)),
            ("_Undo", Action::Undo),
            ("Fas_t-Forward", Action::Game(GameAction::FastForward)),
        ] {
            let help = button(name);
            help.set_action_name(Some(&action.name()));
            help.set_focus_on_click(false);
            help.add_css_class("flat");
            helps.append(&help);
        }
        Self { list: column(4, &[]), helps, output: output.clone(), shown: Vec::new() }
    }

    /// `losing` is called before the buttons go, since one may have the focus.
    pub fn show(&mut self, frame: &Frame, losing: impl FnOnce()) {
        let (rules, state) = (frame.scene.table.record.rules(), &frame.scene.state);
        let options =
            if frame.stage == Stage::Deciding { rules.options(state) } else { Vec::new() };
        let words: Vec<_> = options.iter().map(|choice| rules.describe(state, *choice)).collect();
        if !self.shown.iter().map(|(words, ..)| words).eq(&words) {
            losing();
            clear(&self.list);
            self.shown = (1..).zip(words).map(|(key, words)| self.add(key, words)).collect();
        }
        for (at, ((name, detail), button, chance)) in self.shown.iter().enumerate() {
            let percent = frame.hint.get(at).map(|chance| format!("{:.0}%", chance * 100.0));
            let to_win = percent.as_ref().map(|percent| format!("{percent} to win"));
            chance.set_label(percent.as_deref().unwrap_or_default());
            let is_best = frame.hint.iter().all(|other| Some(other) <= frame.hint.get(at));
            chance.set_css_classes(if is_best {
                &["title-4", "numeric", "accent"]
            } else {
                &["numeric"]
            });
            chance.set_visible(percent.is_some());
            button.set_spoken(&text::joined([name, detail].into_iter().chain(&to_win), ". "));
        }
        self.list.set_visible(!self.shown.is_empty());
        let is_playing = !matches!(frame.stage, Stage::Over | Stage::Replaying);
        self.helps.set_visible(rules.has_choices() && is_playing);
    }

    fn add(&self, key: u8, words: (String, String)) -> ((String, String), gtk::Button, gtk::Label) {
        let (about, chance) = (column(0, &[]), label("", &[]));
        about.set_hexpand(true);
        about.set_valign(gtk::Align::Center);
        about.append(&paragraph(&words.0, &["heading"]));
        if !words.1.is_empty() {
            about.append(&paragraph(&words.1, &["caption"]));
        }
        let key_cap = label(&key.to_string(), &["key-cap"]);
        key_cap.set_valign(gtk::Align::Center);
        let face = row(10, &[key_cap.upcast_ref(), about.upcast_ref(), chance.upcast_ref()]);
        let button = gtk::Button::builder().child(&face).focus_on_click(false).build();
        button.connect_clicked(send(&self.output, Request::Digit(key)));
        self.list.append(&button);
        (words, button, chance)
    }

    /// The choices as they are read out, each with its key.
    pub fn spoken(&self, frame: &Frame) -> String {
        let line = |(at, ((name, _), ..)): (usize, &((String, String), _, _))| {
            let chance = frame.hint.get(at).map(|one| format!(", {:.0}% to win", one * 100.0));
            format!("{}: {name}{}.", at + 1, chance.unwrap_or_default())
        };
        text::joined(self.shown.iter().enumerate().map(line), " ")
    }
}
