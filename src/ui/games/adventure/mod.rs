//! The Adventure page. It owns the run.

mod arena;
mod cards;
mod choice_panel;
mod map;
mod messages;
mod moves;
mod panels;
mod pictures;
mod player_panel;
mod starting;
mod welcome;

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentController, ComponentParts, ComponentSender, Controller, adw};
use tr::tr;

use self::messages::Input;
use self::panels::Panels;
use self::welcome::{Mode, Welcome};
use super::new_game::Start;
use super::page::{GameContext, GameInput, GameOutput, resume, say};
use crate::games::adventure::{
    Adventure, Answer, Classic, DEEPEST, Delve, DelveRules, Hint, LastChance, Outlook, Run,
};
use crate::library::{self, Library, Resumed};
use crate::ui::actions::GameAction;
use crate::ui::compat::Question;
use crate::ui::dialogs::{self, Reader, Reading};
use crate::ui::launch;
use crate::ui::widgets::announce;
use crate::wording::games::adventure as words;

pub struct AdventurePage {
    library: Library,
    context: GameContext,
    run: Option<Arc<Run>>,
    /// Whether a game can be saved, which is known once the last one has been read.
    ready: bool,
    /// Whether the arena is still showing the last move.
    is_fighting: bool,
    /// Whether a hint is being worked out.
    is_thinking: bool,
    welcome: Controller<Welcome>,
    panels: Panels,
}

/// What comes back from other threads. An answer carries the run that it is about, which may have
/// moved on.
#[derive(Debug)]
pub enum TaskResult {
    Resumed(Resumed<Run>),
    Dealt(Box<Run>),
    Hint(Arc<Run>, Option<Hint>),
    Hopeless(Arc<Run>, bool),
    StepBack(Arc<Run>, Option<Box<LastChance>>),
    LastChance(Arc<Run>, Option<Box<LastChance>>),
}

type Sender = ComponentSender<AdventurePage>;

#[relm4::component(pub)]
impl Component for AdventurePage {
    type Init = (Library, GameContext);
    type Input = Input;
    type Output = GameOutput;
    type CommandOutput = TaskResult;

    view! {
        adw::Bin {}
    }

    fn init(
        (library, context): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let reader = library.clone();
        sender.spawn_oneshot_command(move || TaskResult::Resumed(reader.resume()));
        let welcome = launch::<Welcome, _>((), sender.input_sender(), Input::Chose);
        let panels = Panels::new(&context.choices.portraits, sender.input_sender());
        let model = Self {
            library,
            context,
            run: None,
            ready: false,
            is_fighting: false,
            is_thinking: false,
            welcome,
            panels,
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update_cmd(&mut self, result: TaskResult, sender: Sender, page: &adw::Bin) {
        self.is_thinking &= !matches!(result, TaskResult::Hint(..));
        let is_current =
            |run: &Arc<Run>| self.run.as_ref().is_some_and(|current| Arc::ptr_eq(current, run));
        match result {
            TaskResult::Resumed(resumed) => {
                let Ok(run) = resume(resumed, page) else {
                    return;
                };
                (self.run, self.ready) = (run, true);
                // A crash may have come between saving the run and recording its result.
                self.record_result(&sender);
                self.show(self.run.is_some(), &sender, page);
                self.check_hope(&sender);
            }
            TaskResult::Dealt(run) => self.begin(*run, &sender, page),
            TaskResult::Hint(run, Some(Hint { outlook: Outlook::Lost, .. }))
                if is_current(&run) =>
            {
                self.panels.hopeless.set_visible(true);
                say(&sender, words::hopeless());
            }
            TaskResult::Hint(run, Some(hint)) if is_current(&run) => {
                say(&sender, tr!("With a hint, this run is marked as assisted"));
                let advice = words::hint(hint, &run);
                self.panels.choice_panel.emit(choice_panel::Input::Suggest(hint.answer, advice));
            }
            TaskResult::Hopeless(run, true) if is_current(&run) => {
                self.panels.hopeless.set_visible(true);
                announce(page, &words::hopeless());
            }
            TaskResult::StepBack(run, Some(last)) if is_current(&run) => {
                self.rewind(last.moves, &sender, page)
            }
            TaskResult::LastChance(run, Some(last)) if is_current(&run) => {
                say(&sender, tr!("Found the last choice that could win"));
                let warning = words::last_chance(&last, run.rules());
                self.panels.choice_panel.emit(choice_panel::Input::LastChance(warning, last.moves));
            }
            TaskResult::Hint(..)
            | TaskResult::Hopeless(..)
            | TaskResult::LastChance(..)
            | TaskResult::StepBack(..) => {}
        }
    }

    fn update(&mut self, message: Input, sender: Sender, page: &adw::Bin) {
        let is_background = matches!(
            message,
            Input::Game(GameInput::Context(_)) | Input::Resized | Input::TipSeen(_)
        );
        let was_fighting = !is_background && self.end_fight(&sender, page);
        match message {
            Input::Game(GameInput::Context(now)) => self.take_context(*now, &sender, page),
            Input::TipSeen(id) => sender.output_sender().emit(GameOutput::TipSeen(id)),
            _ if !self.ready => {}
            Input::FightShown => {}
            // Nobody chooses before they have seen the choices.
            Input::Digit(_) | Input::Choice(choice_panel::Output::Answer(_)) if was_fighting => {}
            Input::Digit(number) => {
                self.panels.choice_panel.emit(choice_panel::Input::Press(number.into()))
            }
            Input::Insist(answer) => self.answer(answer, &sender, page),
            Input::Pace(pace) => {
                self.panels.choice_panel.emit(choice_panel::Input::Focus);
                sender.output_sender().emit(GameOutput::Pace(pace));
            }
            Input::StepBack => self.think(&sender, |run| {
                TaskResult::StepBack(run.clone(), run.last_chance().map(Box::new))
            }),
            Input::Choice(choice_panel::Output::GoDeeper(depth)) => {
                sender.input(Input::Chose(Some(Mode::Depth(depth))))
            }
            Input::Choice(choice_panel::Output::Copy(lines)) => {
                page.clipboard().set_text(&lines);
                say(&sender, tr!("Copied the result"));
            }
            Input::Game(GameInput::Entered) => self.show(self.shows_run(page), &sender, page),
            Input::Game(GameInput::Act(_)) | Input::Chose(_) if dialogs::is_covered(page) => {}
            Input::Game(GameInput::Act(action)) => self.act(action, &sender, page),
            Input::Chose(None) => self.show(true, &sender, page),
            Input::Chose(Some(mode)) => self.ask_who(mode, &sender, page),
            Input::Start(Mode::Classic, Start { identity, seed }) => {
                let rules = Adventure::Classic(Classic::random());
                self.begin(Run::new(library::new_game_id(), identity, rules, seed), &sender, page);
            }
            Input::Start(Mode::Depth(depth), start) => self.ask_knack(start, depth, &sender, page),
            Input::Start(_, start) => self.ask_knack(start, 0, &sender, page),
            Input::Deal(Start { identity, seed }, depth, knack) => {
                sender.spawn_oneshot_command(move || {
                    let rules = Adventure::Delve(Delve::deal(&seed, depth, knack));
                    TaskResult::Dealt(
                        Run::new(library::new_game_id(), identity, rules, seed).into(),
                    )
                })
            }
            Input::Choice(choice_panel::Output::Answer(answer)) => {
                self.warn_or_answer(answer, &sender, page)
            }
            Input::Choice(choice_panel::Output::Rewind(moves)) => self.rewind(moves, &sender, page),
            Input::Choice(choice_panel::Output::NoSuchChoice) => {
                say(&sender, tr!("No choice has that number"))
            }
            Input::Choice(choice_panel::Output::AskLastChance) => self.think(&sender, |run| {
                TaskResult::LastChance(run.clone(), run.last_chance().map(Box::new))
            }),
            Input::Resized => {
                if self.panels.relayout() && !self.is_fighting {
                    self.run.iter().for_each(|run| self.panels.show(run, &self.context.settings));
                }
            }
        }
    }
}

impl AdventurePage {
    fn shows_run(&self, page: &adw::Bin) -> bool {
        page.child().as_ref() == Some(self.panels.columns.root.upcast_ref())
    }

    /// Shows the run, or the choice of mode, and puts the focus there.
    fn show(&self, playing: bool, sender: &Sender, page: &adw::Bin) {
        use GameAction::*;
        let mut available = vec![New, Rules];
        if let Some(run) = self.run.as_ref().filter(|_| playing) {
            page.set_child(Some(&self.panels.columns.root));
            self.panels.show(run, &self.context.settings);
            if page.is_mapped() {
                self.panels.choice_panel.emit(choice_panel::Input::Focus);
            }
            available.push(Show);
            available.extend(run.can_undo().then_some(Undo));
            let of_mode = if run.rules().delve().is_some() { Hint } else { Retire };
            available.extend((!run.state().is_over()).then_some(of_mode));
        } else {
            page.set_child(Some(self.welcome.widget()));
            let best = self.context.settings.best_run.as_ref().map(|best| best.text.clone());
            let (records, today) = (self.context.records.clone(), library::now().date);
            self.welcome.emit(welcome::Input { best, has_run: self.run.is_some(), records, today });
        }
        sender.output_sender().emit(GameOutput::Available(available));
    }

    fn take_context(&mut self, now: GameContext, sender: &Sender, page: &adw::Bin) {
        let before = std::mem::replace(&mut self.context, now);
        let (settings, records) = (&self.context.settings, &self.context.records);
        if let Some(run) = self.run.as_ref().filter(|_| {
            (before.settings.pace, before.settings.muted) != (settings.pace, settings.muted)
        }) {
            self.panels.show_settings(run, settings);
        }
        if self.ready && !self.shows_run(page) && before.records.games.len() != records.games.len()
        {
            self.show(false, sender, page);
        }
    }

    fn act(&mut self, action: GameAction, sender: &Sender, page: &adw::Bin) {
        let read = |title, text| {
            drop(dialogs::show::<Reader>(page, Reading { title, text, monospace: false }))
        };
        match (action, self.run.as_ref().filter(|_| self.shows_run(page))) {
            (GameAction::New, _) => self.show(false, sender, page),
            (GameAction::Rules, run) => {
                let rules = match run.map(|run| run.rules()) {
                    Some(Adventure::Classic(classic)) => words::classic_rules(&classic.items),
                    Some(Adventure::Delve(delve)) => words::delve_rules(&delve.rules),
                    None => {
                        let rules = DelveRules::built_in(DEEPEST);
                        [words::classic_rules(&rules.items), words::delve_rules(&rules)]
                            .join("\n\n")
                    }
                };
                read(tr!("How to Play"), rules)
            }
            (GameAction::Show, Some(run)) => read(
                tr!("State of the Run"),
                in_paragraphs(&(words::describe(run) + &words::floors_below(run))),
            ),
            (GameAction::Hint, Some(run)) if !run.state().is_over() && !self.is_thinking => {
                if !run.assisted {
                    self.run.iter_mut().for_each(|run| Arc::make_mut(run).assisted = true);
                    self.save_and_show(sender, page);
                    self.check_hope(sender);
                }
                self.is_thinking = true;
                self.think(sender, |run| TaskResult::Hint(run.clone(), run.hint()))
            }
            (GameAction::Undo, Some(run)) if run.can_undo() => {
                self.rewind(run.record.history().len().saturating_sub(1), sender, page)
            }
            (GameAction::Retire, Some(run)) => {
                let score =
                    tr!("The run will end with a score of {score}.", score = run.state().score());
                Question::new(&tr!("Retire Now?"), &score, &tr!("_Keep Going"))
                    .answer(
                        &tr!("_Retire"),
                        Input::Choice(choice_panel::Output::Answer(Answer::Retire)),
                    )
                    .ask(page, sender.input_sender());
            }
            _ => {}
        }
    }

    /// Like [`Self::in_background`], for what the player is waiting for.
    fn think(&self, sender: &Sender, job: fn(Arc<Run>) -> TaskResult) {
        say(sender, tr!("Looking for a way to win…"));
        self.in_background(sender, job);
    }

    fn in_background(&self, sender: &Sender, job: fn(Arc<Run>) -> TaskResult) {
        if let Some(run) = self.run.clone() {
            sender.spawn_oneshot_command(move || job(run));
        }
    }
}

/// Breaks a line after every thousandth layer. A text view lays out and draws a whole paragraph
/// at a time, however little of it is in view.
fn in_paragraphs(text: &str) -> String {
    let layers: Vec<&str> = text.split(", ").collect();
    layers.chunks(1_000).map(|paragraph| paragraph.join(", ")).collect::<Vec<_>>().join(",\n")
}
