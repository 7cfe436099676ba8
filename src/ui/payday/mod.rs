//! The PayDay page. It owns the table, and shows its events one after another.

mod bills;
mod board_layout;
mod board_panel;
mod boss_panel;
mod chart;
mod choices;
mod control_panel;
mod display_panel;
mod luck;
mod panels;
mod result;
mod review;
mod roll_panel;
mod scene;
mod setup;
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
use crate::games::payday::{
    Event, Money, Move, PayDay, RealDice, Sitter, State, Table, hint, words,
};
use crate::library::{self, Library, Pace, Resumed, Save};
use crate::roster::check_name;

/// A person always has the first seat.
const PERSON: usize = 0;

/// What every panel is sent.
#[derive(Debug)]
pub struct Frame {
    scene: Scene,
    stage: Stage,
    /// The event that is being animated, and for how long.
    motion: Option<(Event, Duration)>,
    pace: Pace,
    /// The chance of winning after each choice, once it has been asked for.
    hint: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Unstarted,
    Ready,
    WantsRealDie,
    Animating,
    Deciding,
    /// The computer is.
    Thinking,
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
    Start(Box<Result<(PayDay, Vec<Sitter>), String>>, Seed),
    Rename(usize, String),
    /// The animation that began with so many events shown is over.
    Tick(usize),
    Resized,
}

/// What is done on another thread.
#[derive(Debug)]
pub enum Worked {
    Resumed(Box<Resumed<Table>>),
    /// The table `from`, played on to the end of a turn, or until a person is needed.
    Thought {
        from: Arc<Table>,
        to: Arc<Table>,
    },
    Hint(State, Vec<f64>),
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
    /// Whether moves are being made on another thread. Only one such job runs at a time.
    thinking: bool,
    /// Whether Fast-Forward is under way.
    hurry: bool,
    /// The position that a hint was asked for, and the chances once they are known.
    hint: Option<(State, Vec<f64>)>,
    /// `None` until the saved game has been read.
    panels: Option<Panels>,
}

type Sender = ComponentSender<PayDayPage>;

impl Component for PayDayPage {
    type Init = (Library, Surroundings);
    type Input = Input;
    type Output = Up;
    type CommandOutput = Worked;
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
        sender.spawn_oneshot_command(move || Worked::Resumed(library.resume().into()));
        let empty =
            Table::mini(String::new(), Persona::named("You"), Seed::new(""), RealDice::Nobody);
        let model = Self {
            surroundings,
            scene: Scene::at(empty.into(), 0),
            started: false,
            replaying: false,
            motion: None,
            thinking: false,
            hurry: false,
            hint: None,
            panels: None,
        };
        ComponentParts { model, widgets: () }
    }

    fn update_cmd(&mut self, worked: Worked, sender: Sender, page: &adw::Bin) {
        match worked {
            Worked::Resumed(resumed) => self.resume(*resumed, &sender, page),
            Worked::Hint(state, chances) => {
                if let Some((_, hint)) = self.hint.as_mut().filter(|(of, _)| *of == state) {
                    *hint = chances;
                }
            }
            Worked::Thought { from, to } => {
                self.thinking = false;
                // Any change to our table meanwhile has made it another.
                if Arc::ptr_eq(&from, &self.scene.table) {
                    self.scene.table = to;
                    self.save(&sender);
                    self.chronicle(&sender);
                    if self.hurry || self.motion.is_none() {
                        self.animate(self.hurry, &sender, page);
                    }
                }
            }
        }
        if self.panels.is_some() {
            self.think(&sender);
            self.show(&sender);
        }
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
            Input::Start(game, seed) => {
                panels.focus_play();
                let (rules, seats) = match *game {
                    Ok(game) => game,
                    Err(why) => return say(&sender, &why),
                };
                (self.hint, self.hurry) = (None, false);
                let real_dice = self.scene.table.real_dice;
                let table = Table::new(library::new_game_id(), rules, seats, seed, real_dice);
                (self.scene, self.started, self.replaying, self.motion) =
                    (Scene::at(table.into(), 0), true, false, None);
                self.save(&sender);
            }
            Input::Rename(seat, name) => {
                Arc::make_mut(&mut self.scene.table).seats[seat].persona.name = name;
                self.scene = Scene::at(self.scene.table.clone(), self.scene.shown);
                self.save(&sender);
            }
            Input::Tick(shown) if self.motion.is_some() && shown == self.scene.shown => {
                self.animate(false, &sender, page)
            }
            Input::Tick(_) => return,
        }
        self.think(&sender);
        self.show(&sender);
    }
}

impl PayDayPage {
    fn resume(&mut self, resumed: Resumed<Table>, sender: &Sender, page: &adw::Bin) {
        let Ok(table) = game_page::resume(resumed, page) else {
            return;
        };
        if let Some(table) = table {
            (self.scene, self.started) = (Scene::at(table, usize::MAX), true);
            // A crash may have come between saving the game and recording its result.
            self.chronicle(sender);
        }
        let panels = self
            .panels
            .insert(Panels::new(&self.surroundings.company.portraits, sender.input_sender()));
        page.set_child(Some(&panels.columns.widget));
        if page.is_mapped() {
            panels.focus_play();
        }
    }

    /// Has the moves that need nobody made on another thread, if there are any.
    fn think(&mut self, sender: &Sender) {
        let is_needed = self.started && self.scene.table.is_unprompted(self.hurry);
        self.hurry &= is_needed;
        if is_needed && !std::mem::replace(&mut self.thinking, true) {
            let (from, hurry) = (self.scene.table.clone(), self.hurry);
            sender.spawn_oneshot_command(move || {
                let mut to = (*from).clone();
                to.play_turn(hurry);
                Worked::Thought { from, to: to.into() }
            });
        }
    }

    fn stage(&self) -> Stage {
        match &self.scene.table {
            _ if !self.started => Stage::Unstarted,
            _ if self.replaying => Stage::Replaying,
            _ if self.motion.is_some() => Stage::Animating,
            table if table.is_over() => Stage::Over,
            table if table.wants_real_die() => Stage::WantsRealDie,
            table if table.is_unprompted(self.hurry) => Stage::Thinking,
            table if table.record.state().phase.is_decision() => Stage::Deciding,
            _ => Stage::Ready,
        }
    }

    fn frame(&self) -> Rc<Frame> {
        Frame {
            scene: self.scene.clone(),
            stage: self.stage(),
            motion: self.motion,
            pace: self.surroundings.settings.pace,
            hint: self
                .hint
                .iter()
                .filter(|(of, _)| *of == self.scene.state)
                .flat_map(|(_, chances)| chances.clone())
                .collect(),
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
            stage => {
                let table = &self.scene.table;
                let helps = [
                    (Hint, stage == Stage::Deciding),
                    (Undo, table.last_choice().is_some() && !table.is_over()),
                    (
                        FastForward,
                        table.record.rules().has_choices()
                            && !matches!(stage, Stage::Deciding | Stage::WantsRealDie),
                    ),
                ];
                let helps = helps.into_iter().filter_map(|(help, applies)| applies.then_some(help));
                [New, Play, Rules, Rename, Bills, Show, Luck].into_iter().chain(helps).collect()
            }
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
                let setup = setup::Setup::new(&table, self.surroundings.company.clone());
                let request = NewGameRequest {
                    title: "New Game of PayDay",
                    company: self.surroundings.company.clone(),
                    last,
                    seed: None,
                    under_way,
                    extra: Some(setup.widget.clone().upcast()),
                };
                dialogs::open::<NewGame, _>(
                    page,
                    request,
                    input,
                    move |Start { persona, seed }| Input::Start(setup.read(persona).into(), seed),
                );
            }
            (GameAction::Play, Stage::Ready) => self.play(Move::Roll, sender, page),
            (GameAction::Play, Stage::Animating) => self.animate(true, sender, page),
            (GameAction::Play, Stage::WantsRealDie) => {
                say(sender, "Roll your die, and press the number it shows")
            }
            (GameAction::Play, Stage::Deciding) => {
                self.panels.iter().for_each(Panels::focus_choices)
            }
            (GameAction::Play, Stage::Thinking) => {}
            (GameAction::Hint, Stage::Deciding)
                if self.hint.as_ref().is_none_or(|(of, _)| *of != self.scene.state) =>
            {
                self.hint = Some((self.scene.state.clone(), Vec::new()));
                sender.spawn_oneshot_command(move || {
                    let (rules, state) = (table.record.rules(), table.record.state());
                    Worked::Hint(state.clone(), hint(rules, state))
                });
            }
            (GameAction::Undo, _) if !table.is_over() => {
                Arc::make_mut(&mut self.scene.table).undo();
                (self.scene, self.motion) = (Scene::at(self.scene.table.clone(), usize::MAX), None);
                self.save(sender);
                self.hurry = false;
                say(sender, "Taken back. The game now counts as assisted");
            }
            (GameAction::FastForward, _) => {
                self.hurry = true;
                self.animate(true, sender, page);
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
                // With several people, it is whoever's turn it is.
                let seat = Some(self.scene.state.turn)
                    .filter(|seat| !table.seats[*seat].computer)
                    .unwrap_or(PERSON);
                let initial = crate::text::line(&table.seats[seat].persona.name).into_owned();
                let request = NameRequest {
                    title: "Change Player Name",
                    verb: "C_hange",
                    initial,
                    check: Box::new(check),
                };
                dialogs::open::<NameDialog<_>, _>(page, request, input, move |name| {
                    Input::Rename(seat, name)
                });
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
            Request::Digit(digit) if self.stage() == Stage::Deciding => {
                let options = self.scene.table.record.rules().options(&self.scene.state);
                match options.get(usize::from(digit).wrapping_sub(1)) {
                    Some(choice) => self.play(*choice, sender, page),
                    None => say(sender, &format!("Choose from 1 to {}", options.len())),
                }
            }
            // Nobody chooses before they have seen the choices.
            Request::Digit(_) if self.scene.table.record.state().phase.is_decision() => {
                self.animate(true, sender, page)
            }
            Request::Digit(_)
                if self.scene.table.record.rules().has_choices()
                    && !self.scene.table.wants_real_die() =>
            {
                say(sender, "There is nothing to choose yet");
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
        Event::WonJackpot { amount: Money::ZERO, .. }
        | Event::TurnPassed { .. }
        | Event::Asked { .. }
        | Event::Chose { .. }
        | Event::Charged { .. } => 0,
        Event::RolledOther { .. } => 350,
        Event::WonJackpot { .. } | Event::PayDay { .. } => 1_600,
        Event::Moved { from, to, .. } => 230 * (to - from) as u64,
        Event::GotMail { .. } | Event::Covered { .. } | Event::Offered { .. } => 900,
        _ => 500,
    }
}
