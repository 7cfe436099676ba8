//! The Adventure page. It owns the run.

mod hero;
mod map;
mod panels;
mod pictures;
mod stage;
mod welcome;

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentController, ComponentParts, ComponentSender, Controller, adw};

use self::panels::Panels;
use self::welcome::{Mode, Welcome};
use super::new_game::{NewGame, NewGameRequest, Start};
use super::page::{GameContext, GameInput, GameOutput, resume, say};
use crate::games::adventure::{
    Adventure, Answer, Classic, Delve, Items, Knack, LastChance, Laws, Run, help, words,
};
use crate::library::{self, BestRun, Library, Resumed, Save};
use crate::ui::actions::GameAction;
use crate::ui::compat::Question;
use crate::ui::dialogs::{self, Pick, Picker, PickerRequest, Reader, Reading};
use crate::ui::launch;

pub struct AdventurePage {
    library: Library,
    context: GameContext,
    run: Option<Arc<Run>>,
    /// Whether a game can be saved, which is known once the last one has been read.
    ready: bool,
    welcome: Controller<Welcome>,
    panels: Panels,
}

#[derive(Debug)]
pub enum Input {
    Game(GameInput),
    Chose(Option<Mode>),
    Start(Mode, Start),
    Deal(Start, Option<Knack>),
    Stage(stage::Output),
    Resized,
}

impl From<GameInput> for Input {
    fn from(message: GameInput) -> Self {
        Self::Game(message)
    }
}

/// What comes back from other threads. An answer carries the run that it is about, which may have
/// moved on.
#[derive(Debug)]
pub enum TaskResult {
    Resumed(Resumed<Run>),
    Dealt(Box<Run>),
    Hint(Arc<Run>, Option<(Answer, f64)>),
    LastChance(Arc<Run>, Option<Box<LastChance>>),
}

type Sender = ComponentSender<AdventurePage>;

impl Component for AdventurePage {
    type Init = (Library, GameContext);
    type Input = Input;
    type Output = GameOutput;
    type CommandOutput = TaskResult;
    type Root = adw::Bin;
    type Widgets = ();

    fn init_root() -> adw::Bin {
        adw::Bin::new()
    }

    fn init((library, context): Self::Init, _: adw::Bin, sender: Sender) -> ComponentParts<Self> {
        let reader = library.clone();
        sender.spawn_oneshot_command(move || TaskResult::Resumed(reader.resume()));
        let welcome = launch::<Welcome, _>((), sender.input_sender(), Input::Chose);
        let panels = Panels::new(&context.choices.portraits, sender.input_sender());
        ComponentParts {
            model: Self { library, context, run: None, ready: false, welcome, panels },
            widgets: (),
        }
    }

    fn update_cmd(&mut self, result: TaskResult, sender: Sender, page: &adw::Bin) {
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
            }
            TaskResult::Dealt(run) => {
                self.run = Some(Arc::from(run));
                self.moved(&sender, page);
            }
            TaskResult::Hint(run, Some((answer, chance))) if is_current(&run) => {
                let caveat =
                    if chance == 0.0 { ", though no way through this floor is left" } else { "" };
                let advice = words::answer_in_full(answer, run.state().offer);
                self.panels
                    .stage
                    .emit(stage::Input::Suggest(answer, format!("Hint: {advice}{caveat}")));
            }
            TaskResult::LastChance(run, Some(last)) if is_current(&run) => {
                self.panels.stage.emit(stage::Input::LastChance(
                    words::last_chance(&last, run.rules()),
                    last.moves,
                ));
            }
            TaskResult::Hint(..) | TaskResult::LastChance(..) => {}
        }
    }

    fn update(&mut self, message: Input, sender: Sender, page: &adw::Bin) {
        match message {
            Input::Game(GameInput::Context(now)) => self.context = *now,
            _ if !self.ready => {}
            Input::Game(GameInput::Entered) => self.show(self.shows_run(page), &sender, page),
            Input::Game(GameInput::Act(_)) | Input::Chose(_) if dialogs::is_covered(page) => {}
            Input::Game(GameInput::Act(action)) => self.act(action, &sender, page),
            Input::Chose(None) => self.show(true, &sender, page),
            Input::Chose(Some(mode)) => self.ask_who(mode, &sender, page),
            Input::Start(Mode::Classic, Start { persona, seed }) => {
                self.run = Some(
                    Run::new(
                        library::new_game_id(),
                        persona,
                        Adventure::Classic(Classic::random()),
                        seed,
                    )
                    .into(),
                );
                self.moved(&sender, page);
            }
            Input::Start(_, start) => self.ask_knack(start, &sender, page),
            Input::Deal(Start { persona, seed }, knack) => {
                sender.spawn_oneshot_command(move || {
                    TaskResult::Dealt(
                        Run::new(
                            library::new_game_id(),
                            persona,
                            Adventure::Delve(Delve::deal(&seed, knack)),
                            seed,
                        )
                        .into(),
                    )
                })
            }
            Input::Stage(stage::Output::Answer(answer)) => self.answer(answer, &sender, page),
            Input::Stage(stage::Output::Rewind(moves)) => self.rewind(moves, &sender, page),
            Input::Stage(stage::Output::NoSuchChoice) => say(&sender, "No choice has that number"),
            Input::Stage(stage::Output::AskLastChance) => self.work(&sender, |run| {
                TaskResult::LastChance(run.clone(), run.last_chance().map(Box::new))
            }),
            Input::Resized => self.run.iter().for_each(|run| self.panels.relayout(run)),
        }
    }
}

impl AdventurePage {
    fn shows_run(&self, page: &adw::Bin) -> bool {
        page.child().as_ref() == Some(self.panels.columns.widget.upcast_ref())
    }

    /// Shows the run, or the choice of mode, and puts the focus there.
    fn show(&self, playing: bool, sender: &Sender, page: &adw::Bin) {
        use GameAction::*;
        let mut available = vec![New, Rules];
        if let Some(run) = self.run.as_ref().filter(|_| playing) {
            page.set_child(Some(&self.panels.columns.widget));
            self.panels.show(run);
            if page.is_mapped() {
                self.panels.stage.emit(stage::Input::Focus);
            }
            available.push(Show);
            available.extend(run.can_undo().then_some(Undo));
            available.extend(
                (!run.state().is_over()).then_some(if run.rules().delve().is_some() {
                    Hint
                } else {
                    Retire
                }),
            );
        } else {
            page.set_child(Some(self.welcome.widget()));
            let best = self.context.settings.best_run.as_ref().map(|best| best.text.clone());
            self.welcome.emit(welcome::Input { best, has_run: self.run.is_some() });
        }
        sender.output_sender().emit(GameOutput::Available(available));
    }

    fn act(&mut self, action: GameAction, sender: &Sender, page: &adw::Bin) {
        let read = |title: &str, text| {
            drop(dialogs::show::<Reader>(
                page,
                Reading { title: title.into(), text, monospace: false },
            ))
        };
        match (action, self.run.as_ref().filter(|_| self.shows_run(page))) {
            (GameAction::New, _) => self.show(false, sender, page),
            (GameAction::Rules, run) => read(
                "How to Play",
                match run.map(|run| run.rules()) {
                    Some(Adventure::Classic(classic)) => help::classic(&classic.items),
                    Some(Adventure::Delve(delve)) => help::delve(&delve.laws),
                    None => format!(
                        "{}\n\n{}",
                        help::classic(&Items::built_in()),
                        help::delve(&Laws::built_in())
                    ),
                },
            ),
            (GameAction::Show, Some(run)) => {
                read("State of the Run", in_paragraphs(&run.describe()))
            }
            (GameAction::Hint, Some(_)) => {
                self.work(sender, |run| TaskResult::Hint(run.clone(), run.hint()))
            }
            (GameAction::Undo, Some(run)) => {
                self.rewind(run.record.history().len().saturating_sub(1), sender, page)
            }
            (GameAction::Retire, Some(run)) => {
                Question::new(
                    "Retire Now?",
                    &format!("The run will end with a score of {}.", run.state().score()),
                    "_Keep Going",
                )
                .answer("_Retire", Input::Stage(stage::Output::Answer(Answer::Retire)))
                .ask(page, sender.input_sender());
            }
            _ => {}
        }
    }

    fn ask_who(&self, mode: Mode, sender: &Sender, page: &adw::Bin) {
        let request = NewGameRequest {
            title: if mode == Mode::Classic { "New Classic Run" } else { "New Delve" },
            choices: self.context.choices.clone(),
            last: self.run.as_ref().map(|run| run.persona.clone()),
            extra: None,
            seed: (mode == Mode::Daily).then(library::daily_seed),
            under_way: self.run.as_ref().is_some_and(|run| !run.state().is_over()),
        };
        dialogs::open::<NewGame, _>(page, request, sender.input_sender(), move |start| {
            Input::Start(mode, start)
        });
    }

    fn ask_knack(&self, start: Start, sender: &Sender, page: &adw::Bin) {
        let character = start
            .persona
            .origin
            .as_ref()
            .and_then(|origin| self.context.choices.view.character(&origin.id));
        let knacks = character.map(|character| self.library.knacks(character)).unwrap_or_default();
        if knacks.len() < 2 {
            return sender.input(Input::Deal(start, knacks.first().copied()));
        }
        let intro = format!(
            "The highest attributes of {} tie, so the choice is yours.",
            start.persona.called()
        );
        let combat = Laws::built_in().combat;
        let pick = move |knack: Knack| Pick {
            title: words::capitalised(knack.name()),
            detail: knack.effect(&combat),
            icon: "hearthside-adventure-symbolic",
            value: Some(knack),
        };
        let request = PickerRequest {
            title: "Choose a Knack".into(),
            intro,
            when_empty: String::new(),
            read: Box::new(move || Ok(Box::new(knacks.into_iter().map(pick)) as _)),
        };
        dialogs::open::<Picker<_>, _>(page, request, sender.input_sender(), move |knack| {
            Input::Deal(start.clone(), Some(knack))
        });
    }

    fn work(&self, sender: &Sender, job: fn(Arc<Run>) -> TaskResult) {
        if let Some(run) = self.run.clone() {
            sender.spawn_oneshot_command(move || job(run));
        }
    }

    fn answer(&mut self, answer: Answer, sender: &Sender, page: &adw::Bin) {
        match self.run.as_mut().map(|run| Arc::make_mut(run).record.play(answer)) {
            Some(Err(illegal)) => say(sender, &illegal.0),
            _ => self.moved(sender, page),
        }
    }

    fn rewind(&mut self, moves: usize, sender: &Sender, page: &adw::Bin) {
        self.run.iter_mut().for_each(|run| Arc::make_mut(run).rewind(moves));
        say(sender, "Taken back. This run is now marked as assisted");
        self.moved(sender, page);
    }

    fn moved(&self, sender: &Sender, page: &adw::Bin) {
        self.run
            .iter()
            .for_each(|run| sender.output_sender().emit(GameOutput::Save(Save::of(run.clone()))));
        self.record_result(sender);
        self.show(true, sender, page);
    }

    fn record_result(&self, sender: &Sender) {
        let Some(run) = self.run.as_ref().filter(|run| run.state().is_over()) else {
            return;
        };
        if let Some(origin) = run.persona.origin.clone() {
            sender.output_sender().emit(GameOutput::Chronicle(
                origin,
                library::deed::<Run>(&run.id, run.full_result()),
            ));
        }
        let best = self.context.settings.best_run.as_ref();
        if let Some(claim) =
            BestRun::of(run).filter(|claim| best.is_none_or(|best| claim.score > best.score))
        {
            say(sender, &format!("A new best run, with {}!", claim.score));
            sender.output_sender().emit(GameOutput::Best(claim));
        }
    }
}

/// Breaks a line after every thousandth layer. A text view lays out and draws a whole paragraph
/// at a time, however little of it is in view.
fn in_paragraphs(text: &str) -> String {
    let layers: Vec<&str> = text.split(", ").collect();
    layers.chunks(1_000).map(|paragraph| paragraph.join(", ")).collect::<Vec<_>>().join(",\n")
}
