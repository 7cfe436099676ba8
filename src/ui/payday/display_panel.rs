//! Each player's name, balance, loan, round and chance of winning.

use std::rc::Rc;

use relm4::gtk::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, RelmRemoveAllExt, gtk};

use super::{Frame, Stage};
use crate::games::payday::{Event, Phase, Seat, State, chances, words};
use crate::ui::actions::{Action, GameAction};
use crate::ui::widgets::{Avatar, AvatarSize, Named, Portraits, button, label, paragraph};

pub struct DisplayPanel {
    portraits: Portraits,
    players: gtk::Box,
    frame: Option<Rc<Frame>>,
    /// The game and the position that were last sent to be simulated.
    asked: Option<(String, State)>,
    is_working: bool,
    chances: Vec<f64>,
}

impl Component for DisplayPanel {
    type Init = Portraits;
    type Input = Rc<Frame>;
    type Output = ();
    type CommandOutput = Vec<f64>;
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .spacing(6)
            .css_classes(["card", "panel"])
            .build()
    }

    fn init(
        portraits: Portraits,
        root: gtk::Box,
        _: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let players = gtk::Box::new(gtk::Orientation::Vertical, 10);
        let rename = button("Change Player _Name");
        rename.set_focus_on_click(false);
        rename.add_css_class("flat");
        rename.set_action_name(Some(&Action::Game(GameAction::Rename).name()));
        root.append(&players);
        root.append(&rename);
        ComponentParts {
            model: Self {
                portraits,
                players,
                frame: None,
                asked: None,
                is_working: false,
                chances: Vec::new(),
            },
            widgets: (),
        }
    }

    fn update(&mut self, frame: Rc<Frame>, sender: ComponentSender<Self>, _: &gtk::Box) {
        if self.frame.as_ref().is_some_and(|last| last.scene.table.id != frame.scene.table.id) {
            self.chances.clear();
        }
        self.frame = Some(frame);
        self.ask(&sender);
        self.show();
    }

    fn update_cmd(&mut self, chances: Vec<f64>, sender: ComponentSender<Self>, _: &gtk::Box) {
        self.is_working = false;
        let game = self.frame.as_ref().map(|frame| &frame.scene.table.id);
        if self.asked.as_ref().map(|(id, _)| id) == game {
            self.chances = chances;
            self.show();
        }
        self.ask(&sender);
    }
}

impl DisplayPanel {
    /// Has the position in view played out, unless another still is being.
    fn ask(&mut self, sender: &ComponentSender<Self>) {
        let Some(frame) = self.frame.as_ref().filter(|_| !self.is_working) else { return };
        let (scene, rules) = (&frame.scene, frame.scene.table.record.rules());
        // Part of the way through a move is no position to play on from.
        let is_start = |next| matches!(next, Event::Rolled { .. } | Event::RolledForChance { .. });
        // A game with choices takes longer to play out than a turn takes to show.
        let is_busy =
            matches!(frame.stage, Stage::Animating | Stage::Thinking) && rules.has_choices();
        let position = (scene.table.id.clone(), scene.state.clone());
        if scene.upcoming().is_none_or(is_start)
            && !is_busy
            && self.asked.as_ref() != Some(&position)
        {
            let (rules, state) = (rules.clone(), position.1.clone());
            (self.asked, self.is_working) = (Some(position), true);
            sender.spawn_oneshot_command(move || chances(&rules, &state));
        }
    }

    fn show(&self) {
        self.players.remove_all();
        if let Some(frame) = &self.frame {
            (0..frame.scene.names.len())
                .for_each(|seat| self.players.append(&self.player(frame, seat)));
        }
    }

    fn player(&self, frame: &Frame, seat: Seat) -> gtk::Grid {
        let (scene, name) = (&frame.scene, &frame.scene.names[seat]);
        let player = &scene.state.players[seat];
        let avatar = Avatar::new(AvatarSize::Small);
        avatar.show_face(scene.faces[seat].clone(), &self.portraits);
        let title = label(name, &["heading"]);
        title.set_ellipsize(gtk::pango::EllipsizeMode::End);
        title.set_max_width_chars(1);
        title.set_hexpand(true);
        let figure = |shown: &str, spoken: String, classes: &[&str]| {
            let figure = label(shown, classes);
            figure.set_xalign(1.0);
            figure.set_spoken(&spoken);
            figure
        };
        let cash = figure(
            &player.cash.to_string(),
            format!("Balance of {name}: {}", player.cash),
            &["title-4", "numeric"],
        );
        let owing = if player.loan.0 > 0 { "error" } else { "dim-label" };
        let loan = figure(
            &format!("Loan {}", player.loan),
            format!("Loan of {name}: {}", player.loan),
            &["caption", "numeric", owing],
        );

        let chance = self.chances.get(seat).copied();
        let bar = gtk::LevelBar::builder()
            .value(chance.unwrap_or(0.0))
            .valign(gtk::Align::Center)
            .css_classes(["score-bar", "thin"])
            .build();
        let in_words = chance.map_or("…".into(), |chance| percent(chance, scene.state.phase));
        bar.set_spoken_tooltip(&format!("Chance that {name} wins: {in_words}"));
        let to_win = figure(
            &format!("{in_words} to win"),
            format!("{in_words} to win"),
            &["caption", "numeric", "dim-label"],
        );
        to_win.set_width_chars(11);

        let grid = gtk::Grid::builder().column_spacing(10).build();
        grid.attach(&avatar, 0, 0, 1, 3);
        grid.attach(&title, 1, 0, 1, 1);
        grid.attach(&cash, 2, 0, 1, 1);
        grid.attach(
            &label(&words::round(&scene.state, seat, scene.board()), &["caption", "dim-label"]),
            1,
            1,
            1,
            1,
        );
        grid.attach(&loan, 2, 1, 1, 1);
        grid.attach(&bar, 1, 2, 1, 1);
        grid.attach(&to_win, 2, 2, 1, 1);
        let held = words::holdings_in_brief(&scene.state, seat, scene.board());
        if !held.is_empty() {
            let held = paragraph(&held, &["caption"]);
            held.set_max_width_chars(1);
            grid.attach(&held, 1, 3, 2, 1);
        }
        grid
    }
}

/// A simulation cannot show that something is certain, so only the end of the game says so.
fn percent(chance: f64, phase: Phase) -> String {
    match (chance * 100.0).round() {
        0.0 if phase != Phase::Over => "<1%".into(),
        100.0 if phase != Phase::Over => ">99%".into(),
        percent => format!("{percent}%"),
    }
}
