//! The page's component, which owns its panels and keeps them in step with the roster.

use std::collections::HashMap;
use std::sync::Arc;

use relm4::gtk::{self, prelude::*};
use relm4::{Component, ComponentController, ComponentParts, ComponentSender, Controller, Sender};
use smol_str::SmolStr;

use super::creature::CreatureCard;
use super::forecast::{self, ForecastPanel};
use super::layout::Panes;
use super::log::{FightLog, MOST_STEPS};
use super::messages::{Input, Output};
use super::order::Order;
use super::overview::{EncounterList, LIKELY_PARTY, PartyList};
use super::panel::{Panel, PanelInput, Sketched};
use super::players::PlayersWindow;
use super::toolbar::{MAIN_BUTTON, Toolbar};
use crate::fight::{Creature, Event, Fight, Move, Report, Step, TableAction};
use crate::library::session::{Contents, Direction, View};
use crate::library::{Library, RosterName, random_seed};
use crate::roster::{Catalogue, CharacterId, Roster, Side};
use crate::ui::widgets::{Portraits, announce, holds_focus, on_digits};
use crate::ui::{dialogs, launch};

pub struct TablePage {
    pub(super) root: gtk::Box,
    pub(super) input: Sender<Input>,
    pub(super) output: Sender<Output>,
    pub(super) library: Library,
    pub(super) portraits: Portraits,
    view: View,
    /// The id of the encounter in view, which may be one that is about to exist.
    open: Option<SmolStr>,
    pub(super) fight: Option<Fight>,
    /// The combatant that was picked to be looked at, until the turn passes.
    picked: Option<CharacterId>,
    /// By the one who acted, whom they last acted against.
    pub(super) last_targets: HashMap<CharacterId, Vec<CharacterId>>,
    /// By encounter, oldest first.
    logs: HashMap<SmolStr, Vec<(u64, Arc<Report>)>>,
    logged: u64,
    /// The focus is to go to its usual place once the page has been drawn.
    wants_focus: bool,
    /// There is room for only a part of the toolbar.
    is_cramped: bool,
    overview: Panes,
    encounter: Panes,
    party: Controller<Panel<PartyList>>,
    encounters: Controller<Panel<EncounterList>>,
    toolbar: Controller<Panel<Toolbar>>,
    order: Controller<Panel<Order>>,
    creature: Controller<Panel<CreatureCard>>,
    pub(super) log: Controller<Panel<FightLog>>,
    pub(super) forecast: Controller<ForecastPanel>,
    pub(super) players: Option<Controller<PlayersWindow>>,
}

#[relm4::component(pub)]
impl Component for TablePage {
    type Init = (Library, Portraits);
    type Input = Input;
    type Output = Output;
    type CommandOutput = ();

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            add_css_class: "table-page",
            // With this policy a wide toolbar does not stop the window from being made narrow.
            gtk::ScrolledWindow {
                set_policy: (gtk::PolicyType::External, gtk::PolicyType::Never),
                set_child: Some(model.toolbar.widget()),
            },
            append: &model.overview.widget,
            append: &model.encounter.widget,
        }
    }

    fn init(
        (library, portraits): Self::Init,
        root: gtk::Box,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        fn panel<V: Sketched>(input: &Sender<Input>) -> Controller<Panel<V>> {
            launch((), input, |message| message)
        }
        let input = sender.input_sender();
        let (party, encounters, order, creature, log) =
            (panel(input), panel(input), panel(input), panel(input), panel(input));
        let forecast = launch::<ForecastPanel, _>((), input, Input::Move);
        let resized = || {
            let input = input.clone();
            move || input.emit(Input::Resized)
        };
        let overview =
            Panes::new(&[(0, &[party.widget()]), (440, &[encounters.widget()])], 860, resized());
        let columns: [(_, &[_]); 3] = [
            (290, &[order.widget()]),
            (0, &[creature.widget()]),
            (350, &[forecast.widget(), log.widget()]),
        ];
        let encounter = Panes::new(&columns, 1_000, resized());
        let to_self = input.clone();
        on_digits(&root, move |digit| {
            usize::from(digit)
                .checked_sub(1)
                .into_iter()
                .for_each(|at| to_self.emit(Input::Use(at)))
        });
        let model = Self {
            root: root.clone(),
            input: input.clone(),
            output: sender.output_sender().clone(),
            library,
            portraits,
            view: View { name: RosterName::main(), contents: Contents::Loading },
            open: None,
            fight: None,
            picked: None,
            last_targets: HashMap::new(),
            logs: HashMap::new(),
            logged: 0,
            wants_focus: false,
            is_cramped: false,
            toolbar: panel(input),
            overview,
            encounter,
            party,
            encounters,
            order,
            creature,
            log,
            forecast,
            players: None,
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, _: ComponentSender<Self>, root: &gtk::Box) {
        match message {
            Input::Show(view) if view.is(&self.view) => return,
            Input::Show(view) => self.show(view),
            Input::Entered => self.wants_focus = true,
            Input::Resized => {
                let changed =
                    [&self.overview, &self.encounter].map(|panes| panes.relayout(root.width()));
                let was_cramped = std::mem::replace(&mut self.is_cramped, root.width() < 760);
                if !changed.contains(&true) && was_cramped == self.is_cramped {
                    return;
                }
            }
            Input::Happened(report, direction) => return self.note(report, direction),
            Input::Open(id) => self.turn_to(id),
            Input::Look(id) => {
                self.picked = Some(id);
                self.encounter.reveal(1);
            }
            Input::Do(action) => return self.output.emit(Output::Do(action)),
            Input::Move(made) => return self.make(made),
            Input::Play(ids, action) if self.fight.is_some() => {
                return self.make(Move::Play(ids, action));
            }
            Input::Play(ids, action) => {
                let each = ids.into_iter().map(|id| (id, action.clone())).collect();
                return self.output.emit(Output::Do(TableAction::Everybody(each, random_seed())));
            }
            Input::OpenSheet(id) => return self.output.emit(Output::OpenSheet(id)),
            // A key that was pressed just before a dialog opened is not meant for what lies under it.
            _ if dialogs::is_covered(root) => return,
            Input::Command(command) => return self.obey(command),
            Input::Use(at) => return self.use_offer(at),
            Input::AskToWound(id) => return self.ask_to_wound(vec![id]),
            Input::AskForCondition(id) => return self.ask_for_condition(&id),
            Input::AskForDamage(blow) => return self.ask_for_damage(blow),
            Input::Rule(blow, ruling) => {
                let last = self
                    .fight
                    .as_ref()
                    .and_then(|fight| self.logs.get(&fight.encounter.id)?.last());
                if let Some((_, report)) = last
                    && let TableAction::Step(id, step) = &report.action
                {
                    let ruled = TableAction::Step(id.clone(), step.with_ruling(blow, ruling));
                    self.output.emit(Output::Amend(report.clone(), ruled));
                }
                return;
            }
        }
        self.redraw();
    }
}

impl TablePage {
    pub(super) fn roster(&self) -> Option<&Roster> {
        self.catalogue().map(|catalogue| catalogue.roster())
    }

    pub(super) fn catalogue(&self) -> Option<&Arc<Catalogue>> {
        match &self.view.contents {
            Contents::Open(catalogue) => Some(catalogue),
            _ => None,
        }
    }

    pub(super) fn party(&self) -> Vec<Creature> {
        let Some(roster) = self.roster() else { return Vec::new() };
        let (rulesets, members) =
            (self.library.rulesets(), roster.table().party.iter().filter_map(|id| roster.get(id)));
        members
            .take(crate::fight::MOST_COMBATANTS)
            .map(|one| Creature::of(one.clone(), &rulesets))
            .collect()
    }

    /// The one that was picked, or else whose turn it is, or else the last to be listed.
    pub(super) fn in_view(&self) -> Option<&Creature> {
        let fight = self.fight.as_ref()?;
        let picked = fight
            .combatants()
            .map(|(_, one)| one)
            .find(|one| Some(one.id()) == self.picked.as_ref());
        picked.or(fight.current()).or(fight.combatants().last().map(|(_, one)| one))
    }

    /// Foes who join while the players are watching wait to be shown.
    fn make(&self, made: Move) {
        if let Some(fight) = &self.fight {
            let is_watched = fight.encounter.is_running()
                && self.players.as_ref().is_some_and(|one| one.widget().is_visible());
            let made = match made {
                Move::Join(all) if is_watched && all.iter().all(|(side, _)| *side == Side::Foe) => {
                    Move::JoinHidden(all)
                }
                other => other,
            };
            let step = Step::new(made, random_seed());
            self.output.emit(Output::Do(TableAction::Step(fight.encounter.id.clone(), step)));
        }
    }

    fn show(&mut self, view: View) {
        let is_new = view.name != self.view.name || matches!(self.view.contents, Contents::Loading);
        self.view = view;
        // A fight that was left under way is taken up again.
        if is_new {
            let running = self
                .roster()
                .and_then(|roster| roster.table().encounters.iter().rfind(|one| one.is_running()));
            self.turn_to(running.map(|one| one.id.clone()));
        }
    }

    fn turn_to(&mut self, id: Option<SmolStr>) {
        (self.open, self.picked) = (id, None);
        self.wants_focus |= self.root.is_mapped();
    }

    /// Keeps the log, and has whoever undoes something see it happen.
    fn note(&mut self, report: Arc<Report>, direction: Direction) {
        if direction != Direction::Undo && self.root.is_mapped() {
            let told =
                crate::wording::fight::lines(&report.events).into_iter().map(|line| line.words);
            announce(&self.root, &crate::text::joined(told, ". "));
        }
        let (id, step) = match &report.action {
            TableAction::New { id, .. } if direction != Direction::Undo => {
                return self.turn_to(Some(id.clone()));
            }
            TableAction::Step(id, step) => (id, step),
            _ => return,
        };
        if self.open.as_ref() != Some(id) {
            self.turn_to(Some(id.clone()));
        }
        if report.events.iter().any(|event| matches!(event, Event::Turn(_) | Event::Joined(_))) {
            self.picked = None;
            self.wants_focus |= holds_focus(&self.root)
                && !holds_focus(self.toolbar.widget())
                && !matches!(step.action, Move::Join(_) | Move::JoinHidden(_));
            self.encounter.rewind(1);
        }
        let log = self.logs.entry(id.clone()).or_default();
        match (&step.action, direction) {
            (_, Direction::Undo) => log.retain(|(_, old)| !Arc::ptr_eq(old, &report)),
            (Move::Reset, _) => log.clear(),
            (Move::Tactics(_) | Move::Hide(..) | Move::ReplaceFoes(_), _) => {}
            (made, _) => {
                // What was done to prepare is no part of the fight.
                if report.events.contains(&Event::Round(1)) {
                    log.clear();
                }
                if let Move::Act(act) = made {
                    self.last_targets.insert(act.who.clone(), act.targets.clone());
                }
                self.logged += 1;
                log.push((self.logged, report.clone()));
                log.drain(..log.len().saturating_sub(MOST_STEPS));
            }
        }
    }

    fn redraw(&mut self) {
        let (rulesets, portraits) = (self.library.rulesets(), self.portraits.clone());
        let open = self
            .roster()
            .and_then(|roster| Some((roster.table().encounter(self.open.as_ref()?)?, roster)));
        let fight = open.map(|(encounter, roster)| Fight::of(encounter, roster, &rulesets));
        self.wants_focus |= fight.is_some() != self.fight.is_some() && holds_focus(&self.root);
        self.fight = fight;
        self.overview.widget.set_visible(self.fight.is_none());
        self.toolbar.widget().set_visible(self.fight.is_some());
        self.encounter.widget.set_visible(self.fight.is_some());
        let is_seen = self.root.is_mapped() || self.wants_focus;
        let forecast = self
            .fight
            .clone()
            .filter(|fight| fight.rules.health.is_some())
            .filter(|fight| is_seen && !fight.encounter.is_over && fight.winner().is_none());
        self.forecast.widget().set_visible(forecast.is_some());
        self.forecast.emit(forecast::Input::Show(forecast.map(Box::new)));
        self.show_players();
        self.output.emit(Output::Available(self.available()));
        // Coming into view draws it again.
        if !is_seen {
            return;
        }
        match self.fight.clone() {
            Some(fight) => {
                let (in_view, is_narrow) =
                    (self.in_view().map(|one| one.id().clone()), self.encounter.is_narrow());
                let steps =
                    self.logs.get(&fight.encounter.id).filter(|_| fight.encounter.round > 0);
                self.log
                    .emit(PanelInput::Show(FightLog { steps: steps.cloned().unwrap_or_default() }));
                self.toolbar.emit(PanelInput::Show(Toolbar {
                    fight: fight.clone(),
                    is_narrow: self.is_cramped,
                }));
                self.order.emit(PanelInput::Show(Order {
                    fight: fight.clone(),
                    in_view: in_view.clone(),
                    portraits: portraits.clone(),
                    is_narrow,
                }));
                let compendium = self.library.compendium(&fight.rules);
                self.creature.emit(PanelInput::Show(CreatureCard {
                    fight,
                    id: in_view,
                    compendium,
                    portraits,
                }));
            }
            None => self.show_overview(),
        }
        if std::mem::take(&mut self.wants_focus) {
            self.focus();
        }
    }

    fn show_overview(&self) {
        let (empty, rulesets) = (Roster::default(), self.library.rulesets());
        let (roster, portraits) = (self.roster().unwrap_or(&empty), self.portraits.clone());
        let is_few = roster.len() <= LIKELY_PARTY;
        let everybody = is_few.then(|| roster.iter().map(|one| one.id.clone()).collect());
        self.party.emit(PanelInput::Show(PartyList {
            members: self.party(),
            everybody,
            portraits,
        }));
        let fights = roster
            .table()
            .encounters
            .iter()
            .map(|one| Fight::to_look_at(one, roster, &rulesets))
            .collect();
        self.encounters
            .emit(PanelInput::Show(EncounterList { fights, notes: roster.table().notes.clone() }));
    }

    /// The players go on seeing a fight while the game master looks at the party or another encounter.
    pub(super) fn show_players(&self) {
        if let Some((players, roster)) = self.players.as_ref().zip(self.roster()) {
            let running = || roster.table().encounters.iter().rfind(|one| one.is_running());
            let shown =
                self.fight.as_ref().map(|fight| &fight.encounter).filter(|one| one.is_running());
            let shown = shown.or(running().map(|one| &**one));
            players.emit(
                shown.map(|one| Fight::to_look_at(one, roster, &self.library.rulesets()).into()),
            );
        }
    }

    fn focus(&self) {
        match self.fight.as_ref().map(|fight| (fight.current(), fight)) {
            Some((Some(current), _)) => {
                self.order.emit(PanelInput::Focus(current.id().to_string()))
            }
            Some((_, fight)) if fight.on_side(crate::roster::Side::Foe).next().is_none() => {
                self.order.emit(PanelInput::Focus("AddFoe".into()))
            }
            Some(_) => self.toolbar.emit(PanelInput::Focus(MAIN_BUTTON.into())),
            None if self.party().is_empty() => {
                self.party.emit(PanelInput::Focus("everybody".into()))
            }
            None => self.encounters.emit(PanelInput::Focus("NewEncounter".into())),
        }
    }
}
