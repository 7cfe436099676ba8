//! The Adventure page. It owns the run.

mod choice_panel;
mod map;
mod messages;
mod panels;
mod pictures;
mod player_panel;
mod welcome;

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentController, ComponentParts, ComponentSender, Controller, adw};
use tr::tr;

use self::messages::Input;
use self::panels::Panels;
use self::welcome::{Mode, Welcome};
use super::new_game::{NewGame, NewGameRequest, Start};
use super::page::{GameContext, GameInput, GameOutput, resume, say};
use crate::games::adventure::{
    Adventure, Answer, Classic, Delve, DelveRules, Knack, LastChance, Run,
};
use crate::library::{self, BestRun, Library, Resumed, Save};
use crate::text;
use crate::ui::actions::GameAction;
use crate::ui::compat::Question;
use crate::ui::dialogs::{self, Pick, Picker, PickerRequest, Reader, Reading};
use crate::ui::launch;
use crate::wording::games::{adventure as words, is_you};

pub struct AdventurePage {
    library: Library,
    context: GameContext,
    run: Option<Arc<Run>>,
    /// Whether a game can be saved, which is known once the last one has been read.
    ready: bool,
    welcome: Controller<Welcome>,
    panels: Panels,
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
        let model = Self { library, context, run: None, ready: false, welcome, panels };
        let widgets = view_output!();
        ComponentParts { model, widgets }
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
                self.save_and_show(&sender, page);
            }
            TaskResult::Hint(run, Some((answer, chance))) if is_current(&run) => {
                let advice = words::hint(answer, run.state().offer, chance);
                self.panels.choice_panel.emit(choice_panel::Input::Suggest(answer, advice));
            }
            TaskResult::LastChance(run, Some(last)) if is_current(&run) => {
                let warning = words::last_chance(&last, run.rules());
                self.panels.choice_panel.emit(choice_panel::Input::LastChance(warning, last.moves));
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
            Input::Start(Mode::Classic, Start { identity, seed }) => {
                let rules = Adventure::Classic(Classic::random());
                self.run = Some(Run::new(library::new_game_id(), identity, rules, seed).into());
                self.save_and_show(&sender, page);
            }
            Input::Start(_, start) => self.ask_knack(start, &sender, page),
            Input::Deal(Start { identity, seed }, knack) => {
                sender.spawn_oneshot_command(move || {
                    let rules = Adventure::Delve(Delve::deal(&seed, knack));
                    TaskResult::Dealt(
                        Run::new(library::new_game_id(), identity, rules, seed).into(),
                    )
                })
            }
            Input::Choice(choice_panel::Output::Answer(answer)) => {
                self.answer(answer, &sender, page)
            }
            Input::Choice(choice_panel::Output::Rewind(moves)) => self.rewind(moves, &sender, page),
            Input::Choice(choice_panel::Output::NoSuchChoice) => {
                say(&sender, tr!("No choice has that number"))
            }
            Input::Choice(choice_panel::Output::AskLastChance) => self
                .in_background(&sender, |run| {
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
                self.panels.choice_panel.emit(choice_panel::Input::Focus);
            }
            available.push(Show);
            available.extend(run.can_undo().then_some(Undo));
            let of_mode = if run.rules().delve().is_some() { Hint } else { Retire };
            available.extend((!run.state().is_over()).then_some(of_mode));
        } else {
            page.set_child(Some(self.welcome.widget()));
            let best = self.context.settings.best_run.as_ref().map(|best| best.text.clone());
            self.welcome.emit(welcome::Input { best, has_run: self.run.is_some() });
        }
        sender.output_sender().emit(GameOutput::Available(available));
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
                        let rules = DelveRules::built_in();
                        [words::classic_rules(&rules.items), words::delve_rules(&rules)]
                            .join("\n\n")
                    }
                };
                read(tr!("How to Play"), rules)
            }
            (GameAction::Show, Some(run)) => {
                read(tr!("State of the Run"), in_paragraphs(&words::describe(run)))
            }
            (GameAction::Hint, Some(_)) => {
                self.in_background(sender, |run| TaskResult::Hint(run.clone(), run.hint()))
            }
            (GameAction::Undo, Some(run)) => {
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

    fn ask_who(&self, mode: Mode, sender: &Sender, page: &adw::Bin) {
        let request = NewGameRequest {
            title: if mode == Mode::Classic { tr!("New Classic Run") } else { tr!("New Delve") },
            choices: self.context.choices.clone(),
            last: self.run.as_ref().map(|run| run.identity.clone()),
            extra: None,
            seed: (mode == Mode::Daily).then(library::daily_seed),
            under_way: self.run.as_ref().is_some_and(|run| !run.state().is_over()),
        };
        dialogs::open::<NewGame, _>(page, request, sender.input_sender(), move |start| {
            Input::Start(mode, start)
        });
    }

    fn ask_knack(&self, start: Start, sender: &Sender, page: &adw::Bin) {
        let origin = start.identity.origin.as_ref();
        let character = origin.and_then(|origin| self.context.choices.view.character(&origin.id));
        let knacks = character.map(|character| self.library.knacks(character)).unwrap_or_default();
        if knacks.len() < 2 {
            return sender.input(Input::Deal(start, knacks.first().copied()));
        }
        let intro = match start.identity.short_name() {
            name if is_you(&name) => tr!("Your highest attributes tie, so the choice is yours."),
            name => tr!("The highest attributes of {name} tie, so the choice is yours.", name),
        };
        let combat = DelveRules::built_in().combat;
        let pick = move |knack: Knack| Pick {
            title: text::capitalised(&knack.to_string()),
            detail: words::knack_effect(knack, &combat),
            icon: "hearthside-adventure-symbolic",
            value: Some(knack),
        };
        let request = PickerRequest {
            title: tr!("Choose a Knack"),
            intro,
            when_empty: String::new(),
            read: Box::new(move || Ok(Box::new(knacks.into_iter().map(pick)) as _)),
        };
        dialogs::open::<Picker<_>, _>(page, request, sender.input_sender(), move |knack| {
            Input::Deal(start.clone(), Some(knack))
        });
    }

    fn in_background(&self, sender: &Sender, job: fn(Arc<Run>) -> TaskResult) {
        if let Some(run) = self.run.clone() {
            sender.spawn_oneshot_command(move || job(run));
        }
    }

    fn answer(&mut self, answer: Answer, sender: &Sender, page: &adw::Bin) {
        match self.run.as_mut().map(|run| Arc::make_mut(run).record.play(answer)) {
            Some(Err(illegal)) => say(sender, illegal.to_string()),
            _ => self.save_and_show(sender, page),
        }
    }

    fn rewind(&mut self, moves: usize, sender: &Sender, page: &adw::Bin) {
        self.run.iter_mut().for_each(|run| Arc::make_mut(run).rewind(moves));
        say(sender, tr!("Taken back. This run is now marked as assisted"));
        self.save_and_show(sender, page);
    }

    fn save_and_show(&self, sender: &Sender, page: &adw::Bin) {
        if let Some(run) = self.run.clone() {
            sender.output_sender().emit(GameOutput::Save(Save::of(run)));
        }
        self.record_result(sender);
        self.show(true, sender, page);
    }

    fn record_result(&self, sender: &Sender) {
        let Some(run) = self.run.as_ref().filter(|run| run.state().is_over()) else {
            return;
        };
        if let Some(origin) = run.identity.origin.clone() {
            let deed = library::deed::<Run>(&run.id, words::full_result(run));
            sender.output_sender().emit(GameOutput::Chronicle(origin, deed));
        }
        let best = self.context.settings.best_run.as_ref();
        if let Some(claim) = BestRun::of(run, words::best_run)
            .filter(|claim| best.is_none_or(|best| claim.score > best.score))
        {
            say(sender, tr!("A new best run, with {score}!", score = claim.score));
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
