//! Making a move, taking one back, and keeping what comes of it.

use std::sync::Arc;

use relm4::adw::{self, prelude::*};
use tr::tr;

use super::messages::Input;
use super::{AdventurePage, Sender, TaskResult};
use crate::games::adventure::{Answer, Event, Run};
use crate::games::records::GameResult;
use crate::library::{self, BestRun, Save};
use crate::ui::compat::Question;
use crate::ui::games::page::{GameOutput, paced, say};
use crate::wording::games::adventure as words;

impl AdventurePage {
    /// A Delve that was under way is recorded as lost. Help that was had in a dungeon counts again in it.
    pub(super) fn begin(&mut self, mut run: Run, sender: &Sender, page: &adw::Bin) {
        let is_given_up = |last: &&Arc<Run>| {
            last.rules().delve().is_some()
                && !last.state().is_over()
                && (last.assisted || last.record.history().len() > 1)
        };
        let given_up = self
            .run
            .as_ref()
            .filter(is_given_up)
            .map(|last| GameResult::of_run(last, library::now(), words::headline(last)));
        run.assisted = self
            .context
            .records
            .games
            .iter()
            .chain(&given_up)
            .any(|result| result.had_help_with(&run));
        if let Some(result) = given_up {
            sender.output_sender().emit(GameOutput::Finished(vec![result]));
        }
        (self.run, self.is_fighting) = (Some(run.into()), false);
        self.panels.hopeless.set_visible(false);
        self.save_and_show(sender, page);
    }

    pub(super) fn warn_or_answer(&mut self, answer: Answer, sender: &Sender, page: &adw::Bin) {
        match self.run.as_ref().and_then(|run| run.rules().needless_breakage(run.state(), answer)) {
            Some(arm) => {
                let body = format!(
                    "{} {}",
                    words::breakage(arm),
                    tr!(
                        "It is lost with all of its layers, and another choice here would not break it."
                    )
                );
                Question::new(&tr!("Break Your Weapon?"), &body, &tr!("_Choose Again"))
                    .destructive(&tr!("_Fight Anyway"), Input::Insist(answer))
                    .ask(page, sender.input_sender());
            }
            None => self.answer(answer, sender, page),
        }
    }

    /// The move is made and saved at once. A fight is then shown, if there is time for it.
    pub(super) fn answer(&mut self, answer: Answer, sender: &Sender, page: &adw::Bin) {
        let Some(run) = &mut self.run else { return };
        let is_fight = match Arc::make_mut(run).record.play(answer) {
            Ok(events) => events.iter().any(|event| matches!(event, Event::Fought(_))),
            Err(illegal) => return say(sender, illegal.to_string()),
        };
        let (run, settings) = (run.clone(), &self.context.settings);
        sender.output_sender().emit(GameOutput::Save(Save::of(run.clone())));
        self.is_fighting =
            is_fight && page.is_mapped() && !paced(100, settings.pace, page).is_zero();
        match self.is_fighting {
            true => self.panels.show_fight(&run, settings),
            false => self.show_move(false, sender, page),
        }
    }

    /// Says whether a fight was being shown.
    pub(super) fn end_fight(&mut self, sender: &Sender, page: &adw::Bin) -> bool {
        let was_fighting = std::mem::take(&mut self.is_fighting);
        if was_fighting {
            self.panels.columns.effects.clear();
            self.show_move(true, sender, page);
        }
        was_fighting
    }

    fn show_move(&self, has_shown_fight: bool, sender: &Sender, page: &adw::Bin) {
        self.run
            .iter()
            .for_each(|run| self.panels.show_outcome(run, &self.context.settings, has_shown_fight));
        self.record_result(sender);
        self.show(true, sender, page);
        self.check_hope(sender);
    }

    /// A run that is hopeless stays so until a move is taken back.
    pub(super) fn check_hope(&self, sender: &Sender) {
        match &self.run {
            Some(run) if run.state().is_over() => self.panels.hopeless.set_visible(false),
            Some(run) if run.rules().delve().is_some() && !self.panels.hopeless.get_visible() => {
                self.in_background(sender, |run| {
                    TaskResult::Hopeless(run.clone(), run.is_hopeless())
                })
            }
            _ => {}
        }
    }

    pub(super) fn rewind(&mut self, moves: usize, sender: &Sender, page: &adw::Bin) {
        self.run.iter_mut().for_each(|run| Arc::make_mut(run).rewind(moves));
        say(sender, tr!("Taken back. This run is now marked as assisted"));
        self.panels.hopeless.set_visible(false);
        self.save_and_show(sender, page);
        self.check_hope(sender);
    }

    pub(super) fn save_and_show(&self, sender: &Sender, page: &adw::Bin) {
        if let Some(run) = self.run.clone() {
            sender.output_sender().emit(GameOutput::Save(Save::of(run)));
        }
        self.show(true, sender, page);
    }

    pub(super) fn record_result(&self, sender: &Sender) {
        let Some(run) = self.run.as_ref().filter(|run| run.state().is_over()) else {
            return;
        };
        let result = GameResult::of_run(run, library::now(), words::headline(run));
        if let Some(origin) = run.identity.origin.clone() {
            let deed = library::deed_of(&result, words::full_result(run));
            sender.output_sender().emit(GameOutput::Chronicle(origin, deed.into()));
        }
        sender.output_sender().emit(GameOutput::Finished(vec![result]));
        let best = self.context.settings.best_run.as_ref();
        if let Some(claim) = BestRun::of(run, words::best_run)
            .filter(|claim| best.is_none_or(|best| claim.score > best.score))
        {
            say(sender, tr!("A new best run, with {score}!", score = claim.score));
            sender.output_sender().emit(GameOutput::Best(claim));
        }
    }
}
