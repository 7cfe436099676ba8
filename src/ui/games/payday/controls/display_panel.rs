//! Each player's name, balance, loan, round and chance of winning.

use std::rc::Rc;

use relm4::gtk::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, RelmRemoveAllExt, gtk};
use tr::tr;

use crate::games::payday::{Event, Money, Phase, Seat, State, chances};
use crate::ui::actions::{Action, GameAction};
use crate::ui::games::page::flat_button;
use crate::ui::games::payday::messages::{Frame, Stage};
use crate::ui::widgets::{
    Avatar, AvatarSize, Named, Portraits, clipped, column, label, paragraph, row,
};
use crate::wording::games::payday::{self as words, players};

/// With more than this, each player gets one line, and whoever's turn it is a second.
const ROOMY_SEATS: usize = 3;

pub struct DisplayPanel {
    portraits: Portraits,
    players: gtk::Box,
    frame: Option<Rc<Frame>>,
    /// The game and the position that were last sent to be simulated.
    asked: Option<(String, State)>,
    is_working: bool,
    chances: Vec<f64>,
}

#[relm4::component(pub)]
impl Component for DisplayPanel {
    type Init = Portraits;
    type Input = Rc<Frame>;
    type Output = ();
    type CommandOutput = Vec<f64>;

    view! {
        column(2, &["card", "panel"]) -> gtk::Box {
            append: &model.players,
            append: &flat_button(&tr!("Change Player _Name"), Action::Game(GameAction::Rename)),
        }
    }

    fn init(
        portraits: Portraits,
        root: Self::Root,
        _sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (players, chances) = (column(3, &[]), Vec::new());
        let model =
            Self { portraits, players, frame: None, asked: None, is_working: false, chances };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, frame: Rc<Frame>, sender: ComponentSender<Self>, _: &gtk::Box) {
        if self.frame.as_ref().is_some_and(|last| last.scene.table.id != frame.scene.table.id) {
            self.chances.clear();
        }
        self.frame = Some(frame);
        self.simulate(&sender);
        self.show();
    }

    fn update_cmd(&mut self, chances: Vec<f64>, sender: ComponentSender<Self>, _: &gtk::Box) {
        self.is_working = false;
        let game = self.frame.as_ref().map(|frame| &frame.scene.table.id);
        if self.asked.as_ref().map(|(id, _)| id) == game {
            self.chances = chances;
            self.show();
        }
        self.simulate(&sender);
    }
}

impl DisplayPanel {
    /// Starts simulating games from the position in view, unless a simulation is running.
    fn simulate(&mut self, sender: &ComponentSender<Self>) {
        let Some(frame) = self.frame.as_ref().filter(|_| !self.is_working) else { return };
        let (scene, rules) = (&frame.scene, frame.scene.table.record.rules());
        // Part of the way through a move is no position to play on from.
        let is_start = |next| matches!(next, Event::Rolled { .. } | Event::RolledForChance { .. });
        // A game with choices takes longer to play out than a turn takes to show.
        let is_moving =
            matches!(frame.stage, Stage::Animating | Stage::Thinking) && rules.has_choices();
        let position = (scene.table.id.clone(), scene.state.clone());
        if scene.upcoming().is_none_or(is_start)
            && !is_moving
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
            self.players.set_spacing(if frame.scene.names.len() > ROOMY_SEATS { 3 } else { 8 });
            (0..frame.scene.names.len())
                .for_each(|seat| self.players.append(&self.player(frame, seat)));
        }
    }

    fn player(&self, frame: &Frame, seat: Seat) -> gtk::Grid {
        let (scene, name) = (&frame.scene, &frame.scene.names[seat]);
        let (player, is_full) = (&scene.state.players[seat], scene.names.len() > ROOMY_SEATS);
        let avatar = Avatar::new(if is_full { AvatarSize::Tiny } else { AvatarSize::Small });
        avatar.show_face(scene.faces[seat].clone(), &self.portraits);
        let title = clipped(name, &["heading"]);
        title.set_max_width_chars(1);
        title.set_hexpand(true);
        // Computers differ only in the number at the end.
        title.set_ellipsize(gtk::pango::EllipsizeMode::Middle);
        let figure = |shown: &str, spoken: &str, classes: &[&str]| {
            let figure = label(shown, classes);
            figure.add_css_class("numeric");
            figure.set_xalign(1.0);
            figure.set_spoken(spoken);
            figure
        };
        let cash =
            figure(&player.cash.to_string(), &players::balance(name, player.cash), &["heading"]);
        let owing = if player.loan > Money::ZERO { "error" } else { "dim-label" };
        let loan = tr!("Loan {amount}", amount = player.loan);
        let loan = figure(&loan, &players::loan(name, player.loan), &["caption", owing]);
        let chance =
            self.chances.get(seat).map_or("…".into(), |one| percent(*one, scene.state.phase));
        let spoken = players::chance_of_winning(name, &chance);
        let to_win = figure(&tr!("{chance} to win", chance), &spoken, &["caption", "accent"]);
        let round = words::round(player, scene.board());
        let held = words::holdings_in_brief(player, scene.board());

        let grid = gtk::Grid::builder().column_spacing(8).build();
        let line = |at: i32, labels: &[&gtk::Label]| {
            let labels: Vec<&gtk::Widget> = labels.iter().map(|one| one.upcast_ref()).collect();
            grid.attach(&row(8, &labels), 1, at, 1, 1);
        };
        let remark = |words: &str| {
            let remark = paragraph(words, &["caption"]);
            remark.set_max_width_chars(1);
            remark.set_hexpand(true);
            remark
        };
        grid.attach(&avatar, 0, 0, 1, if is_full { 1 } else { 2 });
        if !is_full {
            line(0, &[&title, &cash]);
            line(1, &[&to_win, &remark(&round), &loan]);
            if !held.is_empty() {
                line(2, &[&remark(&held)]);
            }
            return grid;
        }
        to_win.set_label(&chance);
        to_win.set_width_chars(4);
        to_win.set_spoken_tooltip(&spoken);
        loan.set_visible(player.loan > Money::ZERO);
        line(0, &[&title, &loan, &cash, &to_win]);
        if seat == scene.state.turn {
            line(1, &[&remark(&crate::text::joined([round, held], " · "))]);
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
