//! The forecast beside an encounter, which is played out afresh on other threads whenever it changes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use relm4::gtk::{self, prelude::*};
use relm4::{Component, ComponentParts, ComponentSender};
use tr::tr;

use super::chart::{columns, share_bar};
use super::panel::Canvas;
use crate::dice::Seed;
use crate::fight::forecast::{Forecast, Forecaster, USUAL_FIGHTS, margin_of_error};
use crate::fight::{Fight, FightError, Move};
use crate::roster::{Side, Tactics};
use crate::text::joined;
use crate::ui::dialogs::{self, Reader, Reading};
use crate::ui::widgets::pieces::{
    clipped, column, grid, icon_button, label, paragraph, plain_button, readable, row, toggle,
    wrapping,
};
use crate::ui::widgets::{self, Sketch};
use crate::wording::fight::{
    assumptions, by_creature, caveat, in_full, percent, rounds, spending, story, summary,
};

/// A rough figure comes at once, and is then refined.
const STAGES: [u32; 3] = [200, 2_000, USUAL_FIGHTS];

pub struct ForecastPanel {
    canvas: Canvas<Input>,
    fight: Option<Fight>,
    /// The latest, which may be of the fight as it was before.
    found: Option<Result<Forecast, FightError>>,
    is_outdated: bool,
    /// Set to stop the work that is under way.
    stop: Option<Arc<AtomicBool>>,
    samples_read: u32,
    /// During a fight it shows only its first figure, to leave room for the log, unless this is set.
    is_unfolded: bool,
}

#[derive(Clone, Debug)]
pub enum Input {
    Show(Option<Box<Fight>>),
    Stop,
    Resume,
    Fold,
    Explain,
    ReadSample,
    Tactics(Tactics),
}

#[derive(Debug)]
pub enum Worked {
    Stage { stop: Arc<AtomicBool>, found: Result<Forecast, FightError>, is_last: bool },
    Sample(String),
}

impl Component for ForecastPanel {
    type Init = ();
    type Input = Input;
    type Output = Move;
    type CommandOutput = Worked;
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        widgets::column(0, &[])
    }

    fn init((): (), root: gtk::Box, _: ComponentSender<Self>) -> ComponentParts<Self> {
        let canvas = Canvas::new(root);
        let model = Self {
            canvas,
            fight: None,
            found: None,
            is_outdated: false,
            stop: None,
            samples_read: 0,
            is_unfolded: false,
        };
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, root: &gtk::Box) {
        match message {
            Input::Show(Some(fight))
                if self.fight.as_ref().is_some_and(|old| old.is_like(&fight)) =>
            {
                return;
            }
            Input::Show(fight) => {
                let [old, new] = [self.fight.as_ref(), fight.as_deref()]
                    .map(|one| one.map(|one| &one.encounter.id));
                self.found.take_if(|_| old != new);
                self.fight = fight.map(|fight| *fight);
                self.start(&sender);
            }
            Input::Stop => self.cancel(),
            Input::Fold => self.is_unfolded = !self.is_unfolded,
            Input::Resume => self.start(&sender),
            Input::Tactics(tactics) => sender.output_sender().emit(Move::Tactics(tactics)),
            Input::Explain => {
                if let Some((Ok(forecast), fight)) = self.found.as_ref().zip(self.fight.as_ref()) {
                    read(
                        root,
                        tr!("About This Forecast"),
                        in_full(forecast, &fight.encounter.tactics),
                    );
                }
            }
            Input::ReadSample => {
                self.samples_read += 1;
                let (fight, number) = (self.fight.clone(), self.samples_read);
                let sample = move |fight: Fight| {
                    Forecaster::new(&fight, seed_of(&fight)).map(|one| story(&one.sample(number)))
                };
                let tell =
                    move || {
                        Worked::Sample(fight.map(sample).map_or(String::new(), |told| {
                            told.unwrap_or_else(|why| why.to_string())
                        }))
                    };
                sender.spawn_oneshot_command(tell);
            }
        }
        self.canvas.show(self.sketch(), sender.input_sender());
    }

    fn update_cmd(&mut self, worked: Worked, sender: ComponentSender<Self>, root: &gtk::Box) {
        match worked {
            Worked::Stage { stop, .. } if stop.load(Ordering::Relaxed) => {}
            Worked::Stage { found, is_last, .. } => {
                (self.found, self.is_outdated) = (Some(found), false);
                self.stop.take_if(|_| is_last);
                self.canvas.show(self.sketch(), sender.input_sender());
            }
            Worked::Sample(_) if dialogs::is_covered(root) || !root.is_mapped() => {}
            Worked::Sample(story) => read(root, tr!("A Sample Fight"), story),
        }
    }

    fn shutdown(&mut self, (): &mut (), _: relm4::Sender<Move>) {
        self.cancel();
    }
}

fn read(near: &gtk::Box, title: String, text: String) {
    dialogs::show::<Reader>(near, Reading { title, text, monospace: false });
}

/// With the same dice for each state of an encounter, a difference in the figures is the edit's.
fn seed_of(fight: &Fight) -> Seed {
    Seed::new(&fight.encounter.id)
}

impl ForecastPanel {
    fn cancel(&mut self) {
        self.stop.take().inspect(|stop| stop.store(true, Ordering::Relaxed));
    }

    fn start(&mut self, sender: &ComponentSender<Self>) {
        self.cancel();
        let Some(fight) = self.fight.clone() else { return };
        let stop = self.stop.insert(Arc::default()).clone();
        self.is_outdated = true;
        sender.spawn_command(move |results| {
            let report = |found, is_last| {
                results.send(Worked::Stage { stop: stop.clone(), found, is_last }).is_ok()
            };
            let mut forecaster = match Forecaster::new(&fight, seed_of(&fight)) {
                Ok(forecaster) => forecaster,
                Err(why) => {
                    report(Err(why), true);
                    return;
                }
            };
            // On the threads that everything shares, a save would wait for the fights.
            let own_threads = rayon::ThreadPoolBuilder::new().build();
            for fights in STAGES {
                let mut play = || forecaster.play(fights, |_| !stop.load(Ordering::Relaxed));
                let found = match &own_threads {
                    Ok(threads) => threads.install(play),
                    Err(_) => play(),
                };
                let found = found.transpose();
                if !found.is_some_and(|found| report(found, fights == USUAL_FIGHTS)) {
                    return;
                }
            }
        });
    }

    fn sketch(&self) -> Sketch<Input> {
        let Some(fight) = &self.fight else { return column(0) };
        let is_whole = !self.is_outdated
            && self
                .found
                .as_ref()
                .is_some_and(|one| one.as_ref().map_or(true, |one| one.fights == USUAL_FIGHTS));
        let control = match &self.stop {
            Some(_) => Some(
                icon_button("process-stop-symbolic", &tr!("Stop the Forecast")).sends(Input::Stop),
            ),
            None => (!is_whole).then(|| {
                icon_button("view-refresh-symbolic", &tr!("Forecast Again")).sends(Input::Resume)
            }),
        };
        let title = row(4)
            .class(&["forecast-title"])
            .and(label(&tr!("Forecast")).class(&["group-heading"]).wide());
        let fold = (fight.encounter.round > 0).then(|| {
            let (picture, says) = match self.is_unfolded {
                true => ("pan-up-symbolic", tr!("Show Less of the Forecast")),
                false => ("pan-down-symbolic", tr!("Show the Whole Forecast")),
            };
            icon_button(picture, &says).sends(Input::Fold).placed("fold")
        });
        let card = column(6)
            .class(&["card", "table-card", "dense"])
            .and(title.holding(control.map(|one| one.placed("control"))).holding(fold));
        let note = |words: &str| paragraph(words).class(&["caption", "dim-label", "inset"]);
        let forecast = match &self.found {
            None if self.stop.is_some() => return card.and(note(&tr!("Playing it out…"))),
            None => return card,
            Some(Err(why)) => return card.and(note(&why.to_string())),
            Some(Ok(forecast)) => forecast,
        };
        let (is_brief, tactics) =
            (fight.encounter.round > 0 && !self.is_unfolded, &fight.encounter.tactics);
        let quiet = |words: String, message| {
            plain_button(&words).class(&["flat", "quiet"]).sends(message).placed(&words)
        };
        let left_out = tr!("{n} ability was not modelled."
            | "{n} abilities were not modelled." % forecast.not_modelled.len());
        let has_slots = !fight.rules.actions.slots.is_empty();
        // These come first, so that they stay in place as the figures change.
        let card = card
            .holding((!is_brief).then(|| choices(tactics, has_slots, fight.encounter.round == 0)))
            .and(figures(forecast, is_brief).class_if("outdated", self.is_outdated));
        if is_brief {
            return card;
        }
        let card = card
            .and(note(&joined(
                [caveat(), if forecast.not_modelled.is_empty() { String::new() } else { left_out }],
                " ",
            )))
            .and(
                wrapping()
                    .and(quiet(tr!("Assumptions…"), Input::Explain))
                    .and(quiet(tr!("Sample Fight…"), Input::ReadSample)),
            );
        if fight.encounter.round > 0 {
            return card;
        }
        let list = |title: String, lines: Vec<String>| {
            let all = readable(3, &title, &format!("{title}. {}", lines.join(" ")))
                .and(label(&title).class(&["group-heading"]));
            (!lines.is_empty()).then(|| all.holding(lines.iter().map(|line| note(line))))
        };
        let named = |all| {
            by_creature(all).into_iter().map(|(who, names)| format!("{who}: {names}.")).collect()
        };
        card.holding(list(tr!("Not Modelled"), named(&forecast.not_modelled)))
            .holding(list(tr!("Modelled by Their Numbers Alone"), named(&forecast.partly_modelled)))
            .holding(list(tr!("Assumed"), assumptions(tactics)))
    }
}

fn figures(forecast: &Forecast, is_brief: bool) -> Sketch<Input> {
    let (chance, margin) =
        (forecast.chance_to_win(), |share| margin_of_error(share, forecast.fights));
    let small = |words: &str| label(words).class(&["caption", "dim-label"]);
    let words = column(0)
        .and(paragraph(&tr!("estimated chance that the party wins")))
        .and(clipped(&summary(forecast)).class(&["caption", "dim-label"]));
    let mut table =
        grid((8, 0), false).and(small(&tr!("Down")).at(2, 0)).and(small(&tr!("Dead")).at(3, 0));
    let mut spoken = vec![
        tr!(
            "The party wins {chance}, {margin}",
            chance = percent(chance),
            margin = summary(forecast)
        ),
        rounds(forecast),
    ];
    for (line, fate) in (1..).zip(forecast.party.iter().take(12)) {
        let (down, dead) = (percent(fate.down), percent(fate.dead));
        let number =
            |words: &str| label(words).class(&["caption", "score"]).aligned(gtk::Align::End);
        let name = clipped(&fate.name)
            .class(&["caption"])
            .fixed((), |name: &gtk::Label, ()| name.set_max_width_chars(14));
        let bar = share_bar(
            &[(fate.down, "ember_color"), (fate.dead, "error_bg_color")],
            margin(fate.down),
            12,
        );
        table = table.holding(
            [name, bar, number(&down), number(&dead)]
                .into_iter()
                .zip(0..)
                .map(|(cell, at)| cell.at(at, line)),
        );
        spoken.push(tr!(
            "{name} goes down in {down}, and dies in {dead}",
            name = fate.name,
            down,
            dead
        ));
    }
    let spends = forecast
        .party
        .iter()
        .take(12)
        .map(|fate| (&fate.name, spending(fate)))
        .filter(|(_, spent)| !spent.is_empty());
    let spends: Vec<_> = spends
        .map(|(name, spent)| {
            tr!("{name} spends {spent}", name = crate::text::name(name, 40), spent)
        })
        .collect();
    let first = readable(5, "figures", &joined(spoken.iter().chain(&spends), ". "))
        .class(&["inset"])
        .and(
            row(10)
                .and(label(&percent(chance)).class(&["log-total", "adjusted"]))
                .and(words.middle()),
        )
        .and(share_bar(&[(chance, "success_bg_color")], margin(chance), 16));
    if is_brief {
        return first;
    }
    first
        .and(table)
        .and(
            row(10)
                .and(paragraph(&rounds(forecast)).class(&["caption"]))
                .and(columns(&forecast.rounds)),
        )
        .holding(spends.iter().map(|words| paragraph(words).class(&["caption"])))
}

/// Surprise can be set only before the fight.
fn choices(tactics: &Tactics, has_slots: bool, has_surprise: bool) -> Sketch<Input> {
    let surprise = |side| Tactics {
        surprised: Some(side).filter(|side| tactics.surprised != Some(*side)),
        ..tactics.clone()
    };
    let all = [
        (
            tr!("Foes Focus"),
            tactics.foes_focus,
            Tactics { foes_focus: !tactics.foes_focus, ..tactics.clone() },
        ),
        (
            tr!("Party Saves Slots"),
            tactics.saves_slots,
            Tactics { saves_slots: !tactics.saves_slots, ..tactics.clone() },
        ),
        (tr!("Party Surprised"), tactics.surprised == Some(Side::Party), surprise(Side::Party)),
        (tr!("Foes Surprised"), tactics.surprised == Some(Side::Foe), surprise(Side::Foe)),
    ];
    wrapping().class(&["pills"]).holding(
        all.into_iter()
            .zip([true, has_slots, has_surprise, has_surprise])
            .filter(|(_, is_of_use)| *is_of_use)
            .map(|((words, is_on, other), _)| {
                toggle(label(&words), is_on)
                    .class(&["condition"])
                    .spoken(&words)
                    .sends(Input::Tactics(other))
                    .placed(&words)
            }),
    )
}
