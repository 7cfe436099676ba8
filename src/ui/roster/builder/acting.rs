//! What the builder's window does about each message.

use relm4::adw::prelude::*;
use relm4::{ComponentSender, Sender, adw};
use smol_str::SmolStr;
use tr::tr;

use super::BuilderWindow;
use super::messages::Input;
use super::offers::Does;
use super::progress::Step;
use crate::dice::Chance;
use crate::library::session::Intent;
use crate::library::{random_generator, random_seed};
use crate::roster::{BuildAction, BuildError, check_name};
use crate::text::{self, quoted};
use crate::ui::compat::Question;
use crate::ui::dialogs::{dismiss, is_covered};
use crate::ui::widgets::announce;
use crate::wording::building::{going_with_it, picks, reopened};

impl BuilderWindow {
    /// Says whether there is anything to draw again.
    pub(super) fn act(
        &mut self,
        message: Input,
        sender: &ComponentSender<Self>,
        window: &adw::Window,
    ) -> bool {
        let (input, step) = (sender.input_sender(), self.progress.step.clone());
        let choice = self.progress.choice_of(&step).map(|choice| choice.id.clone());
        let for_me = |choice| BuildAction::ChooseForMe { choice, seed: random_seed() };
        if !matches!(message, Input::Resized | Input::Named(_) | Input::TypedDie(_)) {
            self.notice.clear();
        }
        match message {
            Input::Go(step) => self.go(step),
            Input::Turn { back } => {
                self.progress.neighbour(back).into_iter().for_each(|step| self.go(step))
            }
            Input::Activated { .. } if is_covered(window) => return false,
            Input::Activated { id, by_keyboard } => self.activate(&id, by_keyboard, input, window),
            Input::MakeOver(at) => self.make_over(at),
            Input::GoOn => self.go(self.progress.next_open()),
            Input::Ask(action) => self.ask(action, false, input, window),
            Input::Agreed(action, goes_on) => self.perform(&action, goes_on),
            Input::ChooseForMe if choice.is_some() => {
                self.perform(&for_me(choice), false);
                self.notice = self
                    .progress
                    .choice_of(&step)
                    .map_or(String::new(), |own| tr!("Picked {picks}", picks = picks(&own.picks)));
            }
            Input::ChooseForMe | Input::ChooseTheRest => {
                // The scores must suit the class before any point is placed.
                let class = self
                    .progress
                    .choices
                    .first()
                    .filter(|first| first.left() > 0)
                    .map(|first| first.id.clone());
                class.into_iter().for_each(|class| self.perform(&for_me(Some(class)), false));
                self.perform(&for_me(None), false);
                self.go(Step::Finish);
            }
            Input::Clear => choice.into_iter().for_each(|choice| {
                self.ask(BuildAction::GiveUp { choice, options: Vec::new() }, false, input, window)
            }),
            Input::Scores(Ok(scores), method) => {
                self.progress.score_method = method;
                self.progress.has_own_scores = true;
                self.perform(&BuildAction::Scores(scores), false);
            }
            Input::Scores(Err(why), _) => {
                self.notice = tr!("Until this is mended, the earlier scores count: {why}", why)
            }
            Input::TypedDie(typed) => return self.set_die(&typed),
            Input::RollDie => {
                let sheet = self.progress.builder.sheet();
                let class = sheet
                    .classes()
                    .iter()
                    .find(|own| Some(&own.name) == self.progress.latest_class.as_ref());
                let face =
                    class.map(|class| random_generator().pick(sheet.die_of(class) as usize) + 1);
                self.parts.die.set_text(&face.map(|face| face.to_string()).unwrap_or_default());
                return false;
            }
            Input::Named(name) => self.progress.builder.character.name = name,
            Input::SuggestName => self
                .parts
                .name
                .set_text(&self.progress.builder.fitting_name(&mut random_generator())),
            Input::Say(words) => self.notice = words,
            Input::ShowEarlier => {
                (self.progress.shows_earlier, self.parts.focus_goes_to_steps) = (true, Some(true))
            }
            Input::ShowSteps => self.parts.turn_to_steps(),
            Input::Undo if self.progress.undo() => self.notice = tr!("Undone"),
            Input::Undo => self.notice = tr!("There is nothing to undo"),
            Input::Resized => return self.parts.resize(window.default_width()),
            Input::Save => self.save(sender.output_sender(), window),
        }
        if !self.notice.is_empty() {
            announce(window, &self.notice);
        }
        window.is_visible()
    }

    fn go(&mut self, step: Step) {
        if step == Step::Finish && self.progress.builder.character.name.trim().is_empty() {
            let name = self.progress.builder.fitting_name(&mut random_generator());
            self.parts.name.set_text(&name);
            self.progress.builder.character.name = name;
        }
        (self.progress.step, self.parts.shows_steps, self.parts.focus_goes_to_steps) =
            (step, false, Some(false));
    }

    fn activate(
        &mut self,
        id: &SmolStr,
        by_keyboard: bool,
        input: &Sender<Input>,
        window: &adw::Window,
    ) {
        let offers = self.progress.offers().map(|offers| offers.all).unwrap_or_default();
        match offers.into_iter().find(|offer| offer.id == *id).map(|offer| offer.does) {
            Some(Does::Act(action)) => self.ask(action, by_keyboard, input, window),
            Some(Does::ReadyMade(at))
                if self.progress.choices.iter().all(|choice| choice.picks.is_empty()) =>
            {
                self.make_over(at)
            }
            Some(Does::ReadyMade(at)) => Question::new(
                &tr!("Start Again?"),
                &tr!("This takes the place of all that has been picked so far."),
                &tr!("_Cancel"),
            )
            .answer(&tr!("_Start Again"), Input::MakeOver(at))
            .ask(window, input),
            Some(Does::GoOn) if by_keyboard || self.progress.step == Step::Start => {
                self.go(self.progress.next_open())
            }
            _ => {}
        }
    }

    fn make_over(&mut self, at: usize) {
        let builder = &self.progress.builder;
        let made = builder.ready_made(&builder.rules().ready_made[at]);
        self.progress.accept(made, None);
        self.go(Step::Finish);
    }

    /// Does it at once, unless it breaks a rule or takes back other picks.
    fn ask(
        &mut self,
        mut action: BuildAction,
        goes_on: bool,
        input: &Sender<Input>,
        window: &adw::Window,
    ) {
        let mut outcome = self.progress.try_out(&action);
        let mut question = (tr!("Take Back Other Picks?"), String::new(), tr!("_Go Ahead"));
        if let Err(BuildError::NotAllowed(name, why)) = &outcome
            && why.can_be_waived()
        {
            let heading = tr!("Take {name} as a House Rule?", name = quoted(name));
            question = (
                heading,
                tr!("{why}. It will be marked on the sheet.", why),
                tr!("_Take It Anyway"),
            );
            action.make_house_rule();
            outcome = self.progress.try_out(&action);
        }
        let lost = match outcome {
            Ok((_, lost)) => going_with_it(&lost),
            Err(error) => return self.notice = error.to_string(),
        };
        let (heading, why, verb) = question;
        if why.is_empty() && lost.is_empty() {
            return self.perform(&action, goes_on);
        }
        Question::new(&heading, &text::joined([why, lost], "\n\n"), &tr!("_Cancel"))
            .answer(&verb, Input::Agreed(action, goes_on))
            .ask(window, input);
    }

    fn perform(&mut self, action: &BuildAction, goes_on: bool) {
        let (after, lost) = match self.progress.try_out(action) {
            Ok(done) => done,
            Err(error) => return self.notice = error.to_string(),
        };
        self.progress.accept(after, Some(action));
        if !lost.is_empty() {
            self.notice = tr!("Taken back: {line}", line = reopened(&lost).join("; "));
        }
        let is_done = match action {
            BuildAction::AddLevel { .. } => self.progress.is_level_up(),
            _ => self.progress.left_in(&self.progress.step) == 0,
        };
        if goes_on && is_done {
            self.go(self.progress.next_open());
        }
    }

    /// Says whether anything has changed.
    fn set_die(&mut self, typed: &str) -> bool {
        let Some(class) = self.progress.latest_class.clone() else { return false };
        // What is no number counts as 0, which is refused with the range that is allowed.
        let rolled = (!typed.trim().is_empty()).then(|| text::parse_number(typed).unwrap_or(0));
        self.notice.clear();
        match self.progress.try_out(&BuildAction::HitDie { class, rolled }) {
            Ok((after, _)) if after.character == self.progress.builder.character => return false,
            Ok((after, _)) => self.progress.accept(after, None),
            Err(error) => self.notice = error.to_string(),
        }
        self.notice.is_empty()
    }

    fn save(&mut self, output: &Sender<Intent>, window: &adw::Window) {
        let mut character = self.progress.builder.character.clone();
        match check_name(&character.name) {
            // Enter may have been pressed twice.
            _ if !window.is_visible() => return,
            Ok(name) => character.name = name.to_owned(),
            Err(error) => {
                self.notice = match character.name.trim() {
                    "" => tr!("They need a name, so here is one. Save again to keep it."),
                    _ => error.to_string(),
                };
                return self.go(Step::Finish);
            }
        }
        dismiss(window);
        output.emit(match self.progress.original() {
            Some(before) => Intent::Edit { before: before.clone(), after: character.into() },
            None => Intent::Create(character.into()),
        });
    }
}
