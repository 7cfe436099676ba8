//! What the page does about each action, and each request from a panel.

use std::sync::Arc;

use relm4::adw::{self, prelude::*};

use super::dialogs::{FairnessDialog, Setup};
use super::panels::Panels;
use super::scene::Scene;
use super::{Input, PayDayPage, Request, Sender, Stage};
use crate::dice::Die;
use crate::games::PlayerIdentity;
use crate::games::payday::{Move, words};
use crate::roster::check_name;
use crate::ui::actions::GameAction;
use crate::ui::dialogs::{self, NameDialog, NameRequest, Reader, Reading};
use crate::ui::games::new_game::{NewGame, NewGameRequest, Start};
use crate::ui::games::page::{GameOutput, say};

/// A person always has the first seat.
const PERSON: usize = 0;

impl PayDayPage {
    pub(super) fn act(&mut self, action: GameAction, sender: &Sender, page: &adw::Bin) {
        let (table, input) = (self.scene.table.clone(), sender.input_sender());
        let read = |title: &str, text, monospace| {
            drop(dialogs::show::<Reader>(page, Reading { title: title.into(), text, monospace }))
        };
        match (action, self.stage()) {
            (GameAction::New, _) | (GameAction::Play, Stage::Unstarted) => {
                let last = self.last_player();
                let under_way = self.started && !table.is_over();
                let setup = Setup::new(&table, self.context.choices.clone());
                let request = NewGameRequest {
                    title: "New Game of PayDay",
                    choices: self.context.choices.clone(),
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
            (GameAction::Hint, Stage::Deciding) => self.background.ask_hint(table, sender),
            (GameAction::Undo, _) if !table.is_over() => {
                Arc::make_mut(&mut self.scene.table).undo();
                (self.scene, self.motion) = (Scene::at(self.scene.table.clone(), usize::MAX), None);
                self.save(sender);
                self.background.hurry = false;
                say(sender, "Taken back. The game now counts as assisted");
            }
            (GameAction::FastForward, _) => {
                self.background.hurry = true;
                self.animate(true, sender, page);
            }
            (GameAction::Play, Stage::Over) => self.announce_result(sender, page),
            (GameAction::Play, Stage::Replaying) => {
                (self.scene, self.replaying) = (Scene::at(table, usize::MAX), false)
            }
            (GameAction::Replay, _) => (self.scene, self.replaying) = (Scene::at(table, 0), true),
            (GameAction::Rename, _) => {
                let check = |typed: &str| Ok(check_name(typed)?.to_owned());
                // With several people, it is whoever's turn it is.
                let seat = Some(self.scene.state.turn)
                    .filter(|seat| !table.seats[*seat].computer)
                    .unwrap_or(PERSON);
                let initial = crate::text::line(&table.seats[seat].persona.name).into_owned();
                let request = NameRequest {
                    title: "Change Player Name".into(),
                    verb: "C_hange".into(),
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
            (GameAction::Show, Stage::Unstarted) => {
                read("State of the Game", table.describe_unstarted(), true)
            }
            (GameAction::Show, _) => read("State of the Game", table.describe(), true),
            (GameAction::Rules, _) => {
                read("How to Play PayDay", words::rules(table.board()), false)
            }
            (GameAction::Hint | GameAction::Retire | GameAction::Undo, _) => {}
            (GameAction::Luck, _) => drop(dialogs::show::<FairnessDialog>(page, table)),
        }
    }

    /// Who played last, or before the first game, whoever the player has said that they are.
    fn last_player(&self) -> Option<PlayerIdentity> {
        let seated = self.scene.table.seats[PERSON].persona.clone();
        if self.started {
            return Some(seated);
        }
        let choices = &self.context.choices;
        self.renamed.then(|| choices.persona_called(&seated.name).unwrap_or(seated))
    }

    pub(super) fn answer(&mut self, request: Request, sender: &Sender, page: &adw::Bin) {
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
            Request::Pace(pace) => sender.output_sender().emit(GameOutput::Pace(pace)),
            Request::RealDice(real_dice) => {
                Arc::make_mut(&mut self.scene.table).real_dice = real_dice;
                self.save(sender);
            }
        }
    }
}
