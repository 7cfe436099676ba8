//! The PayDay page. It owns the table, and shows its events one after another.

mod bills;
mod board_layout;
mod board_panel;
mod boss_panel;
mod chart;
mod control_panel;
mod display_panel;
mod luck;
mod panels;
mod result;
mod roll_panel;
mod scene;
mod square;
mod system_panel;
mod turn_cards;

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use relm4::adw::prelude::*;
use relm4::gtk::glib;
use relm4::{Component, ComponentParts, ComponentSender, adw};

use self::panels::Panels;
use self::scene::Scene;
use super::actions::GameAction;
use super::dialogs::{
    self, NameDialog, NameRequest, NewGame, NewGameRequest, Reader, Reading, Start,
};
use super::game_page::{self, Down, Surroundings, Up, paced, say};
use crate::dice::{Die, Seed};
use crate::games::Persona;
use crate::games::payday::{Event, Money, Move, RealDice, Table, words};
use crate::library::{self, Library, Pace, Resumed, Save};
use crate::roster::check_name;

/// The Mini game has one person, who goes first.
const PERSON: usize = 0;

/// What every panel is sent.
#[derive(Debug)]
pub struct Frame {
    scene: Scene,
    stage: Stage,
    /// The event that is being animated, and for how long.
    motion: Option<(Event, Duration)>,
    pace: Pace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Unstarted,
    Ready,
    WantsRealDie,
    Animating,
    Over,
    Replaying,
}

/// What panels ask for, besides the window's actions.
#[derive(Clone, Copy, Debug)]
pub enum Request {
    Digit(u8),
    /// So many turns forward, or back, in a finished game.
    Step(isize),
    Pace(Pace),
    RealDice(RealDice),
}

#[derive(Debug)]
pub enum Input {
    Down(Down),
    Request(Request),
    Start(Start),
    Rename(String),
    /// The animation that began with so many events shown is over.
    Tick(usize),
    Resized,
}

impl From<Down> for Input {
    fn from(message: Down) -> Self {
        Self::Down(message)
    }
}

pub struct PayDayPage {
    surroundings: Surroundings,
    /// Before the first game, this shows a table that nobody has sat down at.
    scene: Scene,
    started: bool,
    replaying: bool,
    motion: Option<(Event, Duration)>,
    /// `None` until the saved game has been read.
    panels: Option<Panels>,
}

type Sender = ComponentSender<PayDayPage>;

impl Component for PayDayPage {
    type Init = (Library, Surroundings);
    type Input = Input;
    type Output = Up;
    type CommandOutput = Resumed<Table>;
    type Root = adw::Bin;
    type Widgets = ();

    fn init_root() -> adw::Bin {
        adw::Bin::new()
    }

    fn init(
        (library, surroundings): Self::Init,
        _: adw::Bin,
        sender: Sender,
    ) -> ComponentParts<Self> {
        sender.spawn_oneshot_command(move || library.resume());
        let empty =
            Table::mini(String::new(), Persona::named("You"), Seed::new(""), RealDice::Nobody);
        let model = Self {
            surroundings,
            scene: Scene::at(empty.into(), 0),
            started: false,
            replaying: false,
            motion: None,
            panels: None,
        };
        ComponentParts { model, widgets: () }
    }

    fn update_cmd(&mut self, resumed: Resumed<Table>, sender: Sender, page: &adw::Bin) {
        let Ok(table) = game_page::resume(resumed, page) else {
            return;
        };
        if let Some(table) = table {
            (self.scene, self.started) = (Scene::at(table, usize::MAX), true);
            // A crash may have come between saving the game and recording its result.
            self.chronicle(&sender);
        }
        let panels = self
            .panels
            .insert(Panels::new(&self.surroundings.company.portraits, sender.input_sender()));
        page.set_child(Some(&panels.columns.widget));
        if page.is_mapped() {
            panels.focus_play();
        }
        self.show(&sender);
    }

    fn update(&mut self, message: Input, sender: Sender, page: &adw::Bin) {
        let Some(panels) = &self.panels else {
            return;
        };
        match message {
            Input::Down(Down::Surroundings(now)) => {
                let before = std::mem::replace(&mut self.surroundings, *now);
                if before.settings.pace == self.surroundings.settings.pace {
                    return;
                }
            }
            Input::Down(Down::Entered) => return panels.focus_play(),
            Input::Resized => return panels.relayout(),
            Input::Down(Down::Act(_)) if dialogs::is_covered(page) => return,
            Input::Down(Down::Act(action)) => self.act(action, &sender, page),
            Input::Request(request) => {
                if matches!(request, Request::Pace(_) | Request::RealDice(_)) {
                    panels.focus_play();
                }
                self.answer(request, &sender, page);
            }
            Input::Start(Start { persona, seed }) => {
                panels.focus_play();
                let table =
                    Table::mini(library::new_game_id(), persona, seed, self.scene.table.real_dice);
                (self.scene, self.started, self.replaying, self.motion) =
                    (Scene::at(table.into(), 0), true, false, None);
                self.save(&sender);
            }
            Input::Rename(name) => {
                Arc::make_mut(&mut self.scene.table).seats[PERSON].persona.name = name;
                self.scene = Scene::at(self.scene.table.clone(), self.scene.shown);
                self.save(&sender);
            }
            Input::Tick(shown) if self.motion.is_some() && shown == self.scene.shown => {
                self.animate(false, &sender, page)
            }
            Input::Tick(_) => return,
        }
        self.show(&sender);
    }
}

impl PayDayPage {
    fn stage(&self) -> Stage {
        match &self.scene.table {
            _ if !self.started => Stage::Unstarted,
            _ if self.replaying => Stage::Replaying,
            _ if self.motion.is_some() => Stage::Animating,
            table if table.is_over() => Stage::Over,
            table if table.wants_real_die() => Stage::WantsRealDie,
            _ => Stage::Ready,
        }
    }

    fn frame(&self) -> Rc<Frame> {
        Frame {
            scene: self.scene.clone(),
            stage: self.stage(),
            motion: self.motion,
            pace: self.surroundings.settings.pace,
        }
        .into()
    }

    fn show(&self, sender: &Sender) {
        use GameAction::*;
        self.panels.iter().for_each(|panels| panels.show(&self.frame()));
        sender.output_sender().emit(Up::Available(match self.stage() {
            Stage::Unstarted => vec![New, Play, Rules],
            Stage::Over | Stage::Replaying => {
                vec![New, Play, Rules, Rename, Bills, Show, Luck, Replay]
            }
            _ => vec![New, Play, Rules, Rename, Bills, Show, Luck],
        }));
    }

    fn act(&mut self, action: GameAction, sender: &Sender, page: &adw::Bin) {
        let (table, input) = (self.scene.table.clone(), sender.input_sender());
        let read = |title: &str, text, monospace| {
            drop(dialogs::show::<Reader>(page, Reading { title: title.into(), text, monospace }))
        };
        match (action, self.stage()) {
            (GameAction::New, _) | (GameAction::Play, Stage::Unstarted) => {
                let last = self.started.then(|| table.seats[PERSON].persona.clone());
                let under_way = self.started && !table.is_over();
                let request = NewGameRequest {
                    title: "New Game of PayDay",
                    company: self.surroundings.company.clone(),
                    last,
                    seed: None,
                    under_way,
                };
                dialogs::open::<NewGame, _>(page, request, input, Input::Start);
            }
            (GameAction::Play, Stage::Ready) => self.play(Move::Roll, sender, page),
            (GameAction::Play, Stage::Animating) => self.animate(true, sender, page),
            (GameAction::Play, Stage::WantsRealDie) => {
                say(sender, "Roll your die, and press the number it shows")
            }
            (GameAction::Play, Stage::Over) => self.announce_result(sender, page),
            (GameAction::Play, Stage::Replaying) => {
                (self.scene, self.replaying) = (Scene::at(table, usize::MAX), false)
            }
            (GameAction::Replay, _) => (self.scene, self.replaying) = (Scene::at(table, 0), true),
            (GameAction::Rename, _) => {
                let check = |typed: &str| {
                    check_name(typed).map(str::to_owned).map_err(|error| error.to_string())
                };
                let initial = crate::text::line(&table.seats[PERSON].persona.name).into_owned();
                let request = NameRequest {
                    title: "Change Player Name",
                    verb: "C_hange",
                    initial,
                    check: Box::new(check),
                };
                dialogs::open::<NameDialog<_>, _>(page, request, input, Input::Rename);
            }
            (GameAction::Bills, _) => {
                let frame = self.frame();
                self.panels.iter_mut().for_each(|panels| panels.list_bills(frame.clone(), input));
            }
            (GameAction::Show, _) => read("State of the Game", table.describe(), true),
            (GameAction::Rules, _) => {
                read("How to Play PayDay", words::rules(table.board()), false)
            }
            (GameAction::Hint | GameAction::Retire | GameAction::Undo, _) => {}
            (GameAction::Luck, _) => drop(dialogs::show::<luck::Luck>(page, table)),
        }
    }

    fn answer(&mut self, request: Request, sender: &Sender, page: &adw::Bin) {
        match request {
            Request::Digit(_) if !self.started || self.scene.table.is_over() => {
                say(sender, "No game is under way")
            }
            Request::Digit(_) if !self.scene.table.wants_real_die() => {
                say(sender, "No real die is wanted now. Choose who rolls under Options");
            }
            Request::Digit(digit) => match Die::try_from(digit) {
                Ok(roll) => self.play(Move::Enter(roll), sender, page),
                Err(error) => say(sender, &format!("That was {digit}, but {error}")),
            },
            Request::Step(turns) if self.replaying => {
                let ends = self.scene.table.turn_ends();
                let turn = (self.scene.state.turns as usize)
                    .saturating_add_signed(turns)
                    .min(ends.len() - 1);
                self.scene = Scene::at(self.scene.table.clone(), ends[turn]);
            }
            Request::Step(_) => {}
            Request::Pace(pace) => sender.output_sender().emit(Up::Pace(pace)),
            Request::RealDice(real_dice) => {
                Arc::make_mut(&mut self.scene.table).real_dice = real_dice;
                self.save(sender);
                let table = &self.scene.table;
                // The computer may have been waiting for a real die.
                if table.seats[table.record.state().turn].computer
                    && !table.is_over()
                    && !table.wants_real_die()
                {
                    self.play(Move::Roll, sender, page);
                }
            }
        }
    }

    /// The whole move is made and saved at once. The animation only catches up with it.
    fn play(&mut self, choice: Move, sender: &Sender, page: &adw::Bin) {
        while self.scene.advance().is_some() {}
        match Arc::make_mut(&mut self.scene.table).play_on(choice) {
            Err(illegal) => say(sender, &illegal.to_string()),
            Ok(()) => {
                self.save(sender);
                self.chronicle(sender);
                self.animate(false, sender, page);
            }
        }
    }

    /// Shows events up to the next that takes time, or with `skip`, all of them.
    fn animate(&mut self, skip: bool, sender: &Sender, page: &adw::Bin) {
        self.motion = None;
        while let Some(event) = self.scene.advance() {
            let duration = paced(milliseconds_for(&event), self.surroundings.settings.pace, page);
            if !skip && !duration.is_zero() && page.is_mapped() {
                let (input, shown) = (sender.input_sender().clone(), self.scene.shown);
                glib::timeout_add_local_once(duration, move || input.emit(Input::Tick(shown)));
                self.motion = Some((event, duration));
                return;
            }
        }
        if self.scene.table.is_over() && page.is_mapped() && !dialogs::is_covered(page) {
            self.announce_result(sender, page);
        }
    }

    fn announce_result(&self, sender: &Sender, page: &adw::Bin) {
        let act = |action| Input::Down(Down::Act(action));
        dialogs::open::<result::GameOver, _>(
            page,
            self.scene.table.clone(),
            sender.input_sender(),
            act,
        );
    }

    fn save(&self, sender: &Sender) {
        if self.started {
            sender.output_sender().emit(Up::Save(Save::of(self.scene.table.clone())));
        }
    }

    fn chronicle(&self, sender: &Sender) {
        let table = &self.scene.table;
        for (seat, sitter) in table.seats.iter().enumerate().filter(|_| table.is_over()) {
            if let Some(origin) = sitter.persona.origin.clone() {
                sender.output_sender().emit(Up::Chronicle(
                    origin,
                    library::deed::<Table>(&table.id, table.result_for(seat)),
                ));
            }
        }
    }
}

fn milliseconds_for(event: &Event) -> u64 {
    match *event {
        Event::Rolled { .. } | Event::RolledForChance { .. } => 550,
        Event::WonJackpot { amount: Money::ZERO, .. } | Event::TurnPassed { .. } => 0,
        Event::WonJackpot { .. } | Event::PayDay { .. } => 1_600,
        Event::Moved { from, to, .. } => 230 * (to - from) as u64,
        Event::GotMail { .. } => 900,
        _ => 500,
    }
}
