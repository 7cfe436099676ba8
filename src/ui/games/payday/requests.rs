//! What the page does about each action, and each request from a panel.

use std::sync::Arc;

use relm4::ComponentController;
use relm4::adw::{self, prelude::*};
use tr::tr;

use super::dialogs::{FairnessDialog, Setup, setup};
use super::messages::{Input, Request, Stage};
use super::panels::Panels;
use super::scene::Scene;
use super::{PayDayPage, Sender};
use crate::dice::Die;
use crate::games::PlayerIdentity;
use crate::games::payday::{Move, Table};
use crate::roster::check_name;
use crate::ui::actions::GameAction;
use crate::ui::dialogs::{self, NameDialog, NameRequest, Reader, Reading};
use crate::ui::games::new_game::{NewGame, NewGameRequest};
use crate::ui::games::page::{GameOutput, say};
use crate::ui::launch;
use crate::wording::games::payday as words;

/// The first seat that a person has.
fn first_person(table: &Table) -> usize {
    table.seats.iter().position(|seated| !seated.computer).unwrap_or(0)
}

impl PayDayPage {
    pub(super) fn act(&mut self, action: GameAction, sender: &Sender, page: &adw::Bin) {
        let (table, input) = (self.scene.table.clone(), sender.input_sender());
        let read = |title, text, monospace| {
            drop(dialogs::show::<Reader>(page, Reading { title, text, monospace }))
        };
        match (action, self.stage()) {
            (GameAction::New, _) | (GameAction::Play, Stage::Unstarted) => {
                let (choices, under_way) =
                    (self.context.choices.clone(), self.started && !table.is_over());
                let start = |(rules, seats, seed)| Input::Start(rules, seats, seed);
                let setup = launch::<Setup, _>((table, choices.clone()), input, start);
                let (title, last) = (tr!("New Game of PayDay"), self.last_player());
                let extra = Some(setup.widget().clone().upcast());
                let request = NewGameRequest { title, choices, last, seed: None, under_way, extra };
                dialogs::open::<NewGame, _>(page, request, setup.sender(), setup::Input::Start);
                self.setup = Some(setup);
            }
            (GameAction::Play, Stage::Ready) => self.play(Move::Roll, sender, page),
            (GameAction::Play, Stage::Animating) => self.animate(true, sender, page),
            (GameAction::Play, Stage::WantsRealDie) => {
                say(sender, tr!("Roll your die, and press the number it shows"))
            }
            (GameAction::Play, Stage::Deciding) => {
                self.panels.iter().for_each(Panels::focus_choices)
            }
            (GameAction::Play, Stage::Thinking) => {}
            (GameAction::Hint, Stage::Deciding) => {
                if !table.assisted {
                    Arc::make_mut(&mut self.scene.table).assisted = true;
                    self.save(sender);
                }
                say(
                    sender,
                    tr!(
                        "Each figure is your chance of winning, in games played on from that choice. This game counts as assisted"
                    ),
                );
                self.background.ask_hint(table, sender);
            }
            (GameAction::Chances, _) => sender
                .output_sender()
                .emit(GameOutput::ShowChances(!self.context.settings.show_chances)),
            (GameAction::Undo, _) if !table.is_over() => {
                Arc::make_mut(&mut self.scene.table).undo();
                (self.scene, self.motion) = (Scene::at(self.scene.table.clone(), usize::MAX), None);
                self.save(sender);
                self.background.fast_forward = false;
                say(sender, tr!("Taken back. The game now counts as assisted"));
            }
            (GameAction::FastForward, _) => {
                self.background.fast_forward = true;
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
                    .unwrap_or(first_person(&table));
                let initial = crate::text::line(&table.seats[seat].identity.name).into_owned();
                let request = NameRequest {
                    caption: tr!("_Name"),
                    title: tr!("Change Player Name"),
                    verb: tr!("C_hange"),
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
                read(tr!("State of the Game"), words::describe_unstarted(&table), true)
            }
            (GameAction::Show, _) => read(tr!("State of the Game"), words::describe(&table), true),
            (GameAction::Rules, _) => {
                read(tr!("How to Play PayDay"), words::rules(table.board()), false)
            }
            (GameAction::Hint | GameAction::Mute | GameAction::Retire | GameAction::Undo, _) => {}
            (GameAction::Luck, _) => drop(dialogs::show::<FairnessDialog>(page, table)),
        }
    }

    /// Who played last, or before the first game, whoever the player has said that they are.
    fn last_player(&self) -> Option<PlayerIdentity> {
        let seated = self.scene.table.seats[first_person(&self.scene.table)].identity.clone();
        if self.started {
            return Some(seated);
        }
        let choices = &self.context.choices;
        self.renamed.then(|| choices.identity_called(&seated.name).unwrap_or(seated))
    }

    pub(super) fn answer(&mut self, request: Request, sender: &Sender, page: &adw::Bin) {
        let table = &self.scene.table;
        match request {
            Request::Digit(_) if !self.started || table.is_over() => {
                say(sender, tr!("No game is under way"))
            }
            Request::Digit(digit) if self.stage() == Stage::Deciding => {
                let options = table.record.rules().options(&self.scene.state);
                match options.get(usize::from(digit).wrapping_sub(1)) {
                    Some(choice) => self.play(*choice, sender, page),
                    None => say(sender, tr!("Choose from 1 to {last}", last = options.len())),
                }
            }
            // Nobody chooses before they have seen the choices.
            Request::Digit(_) if table.record.state().phase.is_decision() => {
                self.animate(true, sender, page)
            }
            Request::Digit(_) if table.record.rules().has_choices() && !table.wants_real_die() => {
                say(sender, tr!("There is nothing to choose yet"));
            }
            Request::Digit(_) if !table.wants_real_die() => {
                say(sender, tr!("No real die is wanted now. Choose who rolls under Options"));
            }
            Request::Digit(digit) => match Die::try_from(digit) {
                Ok(roll) => self.play(Move::Enter(roll), sender, page),
                Err(_) => say(sender, tr!("That was {digit}, but a die shows 1 to 6", digit)),
            },
            Request::Click(choice) => {
                let frame = self.frame();
                if frame.options().contains(&choice) || frame.move_for_die(None) == Some(choice) {
                    self.play(choice, sender, page);
                }
            }
            Request::Square(square) => {
                let leads_there = |choice: &Move| {
                    table.record.rules().destination(&self.scene.state, *choice) == Some(square)
                };
                if let Some(choice) = self.frame().options().into_iter().find(leads_there) {
                    self.play(choice, sender, page);
                }
            }
            Request::Step(turns) if self.replaying => {
                let ends = table.turn_ends();
                let turn = (self.scene.state.turns as usize)
                    .saturating_add_signed(turns)
                    .min(ends.len() - 1);
                self.scene = Scene::at(table.clone(), ends[turn]);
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
