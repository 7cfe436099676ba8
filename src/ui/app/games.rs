//! What the root does for the games: it keeps their saves, their records and their options.

use std::collections::HashSet;
use std::sync::Arc;

use relm4::{ComponentController, adw};
use tr::tr;

use super::status_line::Status;
use super::{App, toast};
use crate::games::records::GameResult;
use crate::library::{self, Error, Page, Save};
use crate::ui::dialogs;
use crate::ui::games::{GameOutput, RecordsDialog};
use crate::wording::games::records::newly_earned;

impl App {
    pub(super) fn hear_game(&mut self, from: Page, output: GameOutput) {
        match output {
            GameOutput::Save(save) => self.session.save_game(save),
            GameOutput::Chronicle(origin, deed) => self.session.chronicle(origin, *deed),
            GameOutput::Finished(results) => self.keep_results(results),
            GameOutput::Pace(pace) => self.session.remember(|settings| settings.pace = pace),
            GameOutput::ShowChances(show) => {
                self.session.remember(|settings| settings.show_chances = show)
            }
            GameOutput::TipSeen(id) => {
                self.session.remember(|settings| settings.tips_seen.push(id.into()))
            }
            GameOutput::Best(best) => {
                self.session.remember(|settings| settings.best_run = Some(best))
            }
            GameOutput::Say(words) => self.show_status(Status::Remark(words)),
            GameOutput::Available(actions) => {
                if let Some((_, game)) = self.games.iter_mut().find(|(page, _)| *page == from) {
                    game.available = actions;
                }
            }
        }
    }

    fn keep_results(&mut self, results: Vec<GameResult>) {
        let (before, records) = (self.records.achievements(), Arc::make_mut(&mut self.records));
        if results.iter().filter(|result| records.add((*result).clone())).count() == 0 {
            return;
        }
        let mut earned = records.achievements();
        earned.retain(|achievement| !before.contains(achievement));
        if !earned.is_empty() {
            self.toast.emit(toast::Input::Say(newly_earned(&earned)));
        }
        self.session.save_game(Save::of_results(results));
    }

    /// The command line may have added games, and ours may not have been written yet.
    pub(super) fn read_records(&mut self) -> Result<(), Error> {
        let mut stored = self.session.library().records()?;
        let known: HashSet<_> =
            stored.games.iter().map(|one| (&one.id, one.seat, one.ended.when)).collect();
        let ours = self.records.games.iter();
        let unwritten: Vec<_> = ours
            .filter(|one| !known.contains(&(&one.id, one.seat, one.ended.when)))
            .cloned()
            .collect();
        unwritten.into_iter().for_each(|result| _ = stored.add(result));
        self.records = stored.into();
        Ok(())
    }

    pub(super) fn show_records(&mut self, window: &adw::ApplicationWindow) {
        let trouble = self.read_records().err().map(|error| {
            let then = tr!("A file that is damaged goes to the set-aside folder when the next game ends, and the records begin afresh.");
            format!("{error} {then}")
        });
        dialogs::show::<RecordsDialog>(
            window,
            (self.records.clone(), library::now().date, trouble),
        );
    }

    pub(super) fn toggle_sound(&mut self) {
        self.session.remember(|settings| settings.muted = !settings.muted);
        let now =
            if self.session.settings().muted { tr!("Sound is off") } else { tr!("Sound is on") };
        self.show_status(Status::Remark(now));
    }
}
