//! What the page does about each of its commands, which is mostly to ask for more.

use relm4::ComponentController;
use relm4::gtk::prelude::*;
use tr::tr;

use super::creature::listed_offers;
use super::dialogs::{
    ActDialog, Acting, InitiativeDialog, NewEncounterDialog, NotesDialog, Sharing, SpoilsDialog,
    SuggestDialog, WoundDialog, searches,
};
use super::forecast;
use super::messages::{Input, Output};
use super::page::TablePage;
use super::panel::PanelInput;
use super::parts::has_rules_for;
use super::players::PlayersWindow;
use crate::fight::{
    Act, BlowId, Creature, FightError, Move, Ruling, Standing, TableAction, Whom, free_name,
};
use crate::roster::{CharacterId, Side};
use crate::text::parse_number;
use crate::ui::actions::TableCommand;
use crate::ui::dialogs::{Finder, FinderRequest, NameDialog, NameRequest, open};
use crate::ui::launch_mute;

impl TablePage {
    pub(super) fn available(&self) -> Vec<TableCommand> {
        use TableCommand::*;
        let mut all = vec![AddAlly, Notes];
        match &self.fight {
            _ if self.roster().is_none() => all.clear(),
            None if self.party().is_empty() => {}
            None => all.extend([Wound, Rest, Reward]),
            Some(fight) => {
                all.extend([AddFoe, Back, Rename, Delete, Wound, Condition, Assumptions]);
                all.extend_from_slice(match fight.encounter.round {
                    0 => &[Initiative, Suggest],
                    _ if fight.encounter.is_over => &[Reset, Rest, Reward],
                    _ => &[Initiative, Next, Act, ShowLog, End],
                });
            }
        }
        let party = self.party();
        all.retain(|command| !(party.is_empty() && matches!(command, Rest | Reward)));
        let mut rules: Vec<_> = party.iter().map(|one| &one.rules).collect();
        self.fight.iter().for_each(|fight| rules = vec![&fight.rules]);
        all.retain(|command| {
            rules.iter().any(|rules| has_rules_for(*command, rules)) || rules.is_empty()
        });
        all
    }

    fn find(&self, request: FinderRequest<Input>) {
        open::<Finder<Input>, _>(&self.root, request, &self.input, |picked| picked);
    }

    fn refuse(&self, why: FightError) {
        self.output.emit(Output::Say(why.to_string()));
    }

    pub(super) fn obey(&mut self, command: TableCommand) {
        let (root, input, same) = (&self.root, &self.input, |answer| answer);
        let Some(catalogue) = self.catalogue() else { return };
        let roster = catalogue.roster();
        match (command, &self.fight) {
            (TableCommand::PlayersWindow, _) => {
                let players = self
                    .players
                    .get_or_insert_with(|| launch_mute::<PlayersWindow>(self.portraits.clone()));
                players.widget().present();
                self.show_players();
            }
            (TableCommand::NewEncounter, _) => {
                let init = (
                    self.library.clone(),
                    roster.table().clone(),
                    self.party(),
                    roster.iter().next().cloned(),
                );
                open::<NewEncounterDialog, _>(root, init, input, Input::Do);
            }
            (TableCommand::Notes, fight) => {
                let (id, notes) = match fight {
                    Some(fight) => (Some(fight.encounter.id.clone()), &fight.encounter.notes),
                    None => (None, &roster.table().notes),
                };
                open::<NotesDialog, _>(root, (id, notes.clone()), input, Input::Do);
            }
            (TableCommand::AddAlly, None) => self.find(searches::party_members(catalogue.clone())),
            (TableCommand::Rest, _) => self.find(searches::rests(&self.party())),
            (TableCommand::Reward, _) => {
                let mut living = self.party();
                living.retain(|one| one.standing() != Standing::Dead);
                _ = open::<SpoilsDialog, _>(root, Sharing::Party(living), input, same)
            }
            (TableCommand::Wound, None) => {
                self.ask_to_wound(self.party().iter().map(|one| one.id().clone()).collect())
            }
            (_, None) => {}
            (TableCommand::Back, _) => input.emit(Input::Open(None)),
            (TableCommand::Next, _) => input.emit(Input::Move(Move::Next)),
            (TableCommand::Reset, _) => input.emit(Input::Move(Move::Reset)),
            (TableCommand::ShowLog, _) => self.log.emit(PanelInput::Focus("latest".into())),
            (TableCommand::Assumptions, _) => self.forecast.emit(forecast::Input::Explain),
            (TableCommand::AddAlly, Some(fight)) => {
                self.find(searches::creatures(Side::Party, fight, catalogue.clone(), &self.library))
            }
            (TableCommand::AddFoe, Some(fight)) => {
                self.find(searches::creatures(Side::Foe, fight, catalogue.clone(), &self.library))
            }
            (TableCommand::Suggest, Some(fight)) if fight.rating().budgets.is_none() => {
                self.refuse(FightError::NoBudget)
            }
            (TableCommand::Suggest, Some(fight)) => {
                open::<SuggestDialog, _>(
                    root,
                    (fight.clone(), self.library.compendium(&fight.rules)),
                    input,
                    Input::Move,
                );
            }
            (TableCommand::Initiative, Some(fight)) if fight.combatants().next().is_none() => {
                self.refuse(FightError::NobodyToFight)
            }
            (TableCommand::Initiative, Some(fight)) => {
                _ = open::<InitiativeDialog, _>(root, fight.clone(), input, Input::Move)
            }
            (TableCommand::End, Some(fight)) => {
                _ = open::<SpoilsDialog, _>(root, Sharing::Fight(fight.clone().into()), input, same)
            }
            (TableCommand::Act, Some(fight)) => {
                self.in_view().into_iter().for_each(|one| self.find(searches::actions(fight, one)))
            }
            (TableCommand::Condition, _) => {
                self.in_view().into_iter().for_each(|one| self.ask_for_condition(one.id()))
            }
            (TableCommand::Wound, Some(fight)) => {
                // Whoever's turn it is has most likely hurt somebody else.
                let in_view = self
                    .in_view()
                    .filter(|one| fight.current().is_none_or(|current| current.id() != one.id()));
                self.ask_to_wound(in_view.map(|one| one.id().clone()).into_iter().collect())
            }
            (TableCommand::Delete, Some(fight)) => {
                input.emit(Input::Do(TableAction::Delete(fight.encounter.id.clone())))
            }
            (TableCommand::Rename, Some(fight)) => {
                let (id, table) = (fight.encounter.id.clone(), roster.table().clone());
                let check = Box::new(move |typed: &str| {
                    Ok(TableAction::Rename(id.clone(), free_name(typed, &table, &id)?))
                });
                let (title, verb, initial) =
                    (tr!("Rename Encounter"), tr!("_Rename"), fight.encounter.name.clone());
                open::<NameDialog<TableAction>, _>(
                    root,
                    NameRequest { title, caption: tr!("_Name"), verb, initial, check },
                    input,
                    Input::Do,
                );
            }
        }
    }

    /// Those of the encounter in view, or else the party.
    fn creatures(&self) -> Vec<Creature> {
        self.fight.as_ref().map_or_else(
            || self.party(),
            |fight| fight.combatants().map(|(_, one)| one.clone()).collect(),
        )
    }

    pub(super) fn ask_to_wound(&self, ticked: Vec<CharacterId>) {
        // The dead come last, since only the first ten in the list have a key.
        let mut creatures = self.creatures();
        creatures.sort_by_cached_key(|one| one.standing() == Standing::Dead);
        open::<WoundDialog, _>(&self.root, (creatures, ticked), &self.input, |(ids, action)| {
            Input::Play(ids, action)
        });
    }

    pub(super) fn ask_for_condition(&self, id: &CharacterId) {
        self.creatures()
            .iter()
            .filter(|one| one.id() == id)
            .for_each(|one| self.find(searches::conditions(one)));
    }

    pub(super) fn ask_for_damage(&self, blow: BlowId) {
        let check = Box::new(move |typed: &str| {
            match parse_number::<u32>(typed).filter(|amount| *amount <= 1_000_000) {
                Some(amount) => Ok(Input::Rule(blow, Ruling::Damage(amount.into()))),
                None => Err(tr!("Type a whole number, or 0 for no damage.").into()),
            }
        });
        let (title, caption, verb) =
            (tr!("Change the Damage"), tr!("_Damage that it takes"), tr!("C_hange"));
        let request = NameRequest { title, caption, verb, initial: String::new(), check };
        open::<NameDialog<Input>, _>(&self.root, request, &self.input, |ruling| ruling);
    }

    /// An action with nothing to decide is taken at once.
    pub(super) fn use_offer(&self, at: usize) {
        let Some((fight, creature)) = self.fight.as_ref().zip(self.in_view()) else { return };
        let Some(offer) = listed_offers(fight, creature).into_iter().nth(at) else { return };
        let is_plain = offer
            .usable
            .as_ref()
            .is_some_and(|one| one.action().options().len() < 2 && !one.action().scales());
        if !fight.encounter.is_running() {
            self.refuse(FightError::NotStarted(fight.encounter.name.clone()));
        } else if offer.whom == Whom::Oneself && offer.is_ready && is_plain {
            self.input.emit(Input::Move(Move::Act(Act::new(
                creature.id().clone(),
                offer.means,
                Vec::new(),
            ))));
        } else {
            let last_targets = self.last_targets.get(creature.id()).cloned().unwrap_or_default();
            let init =
                Acting { fight: fight.clone(), creature: creature.clone(), offer, last_targets };
            open::<ActDialog, _>(&self.root, init, &self.input, Input::Move);
        }
    }
}
