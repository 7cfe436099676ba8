//! Everything that can be done at a roster's table, and the changes that it makes.

use std::sync::Arc;

use smol_str::SmolStr;

use super::event::{Event, FightError, require};
use super::joining::MOST_COMBATANTS;
use super::moves::{Joiner, Move, Step};
use super::run::{Done, Run};
use super::state::Fight;
use crate::dice::Seed;
use crate::roster::{
    Change, CharacterId, Combatant, DESCRIPTION_LIMIT, Encounter, PlayAction, PlayError, Roster,
    Side, Table, check_name,
};
use crate::rules::{NameKind, NotFound, Rulesets};
use crate::text;

const MOST_ENCOUNTERS: usize = 200;

/// An encounter is named by its id.
#[derive(Clone, Debug)]
pub enum TableAction {
    /// The campaign's notes, or one encounter's.
    Notes(Option<SmolStr>, String),
    Party(Vec<CharacterId>),
    /// Something done on the sheets of these characters, outside any encounter.
    Everybody(Vec<(CharacterId, PlayAction)>, Seed),
    New {
        id: SmolStr,
        name: String,
        ruleset: SmolStr,
        party: Vec<Joiner>,
        foes: Vec<Joiner>,
    },
    Rename(SmolStr, String),
    Delete(SmolStr),
    Step(SmolStr, Step),
}

/// What came of an action.
#[derive(Clone, Debug)]
pub struct Report {
    pub action: TableAction,
    pub events: Vec<Event>,
}

impl Report {
    /// The name of the attack or action that it tells of, if it is about one.
    pub fn action_taken(&self) -> Option<&str> {
        self.events.iter().find_map(|event| match event {
            Event::Acts { action, .. } => Some(action.as_str()),
            _ => None,
        })
    }
}

pub fn encounter_named<'t>(table: &'t Table, typed: &str) -> Result<&'t Arc<Encounter>, NotFound> {
    NameKind::Encounter.find(&table.encounters, typed.trim(), |one| [&one.name, &one.id])
}

impl TableAction {
    /// The changes to the table and to the characters, which are to be saved as one.
    pub fn plan(&self, roster: &Roster, rulesets: &Rulesets) -> Done<(Vec<Change>, Vec<Event>)> {
        let (mut table, mut fought) = (Table::clone(roster.table()), None);
        let place = |id: &str| {
            roster
                .table()
                .encounters
                .iter()
                .position(|one| one.id == id)
                .ok_or(FightError::EncounterGone)
        };
        let events = match self {
            Self::Notes(id, notes) => {
                check_notes(notes)?;
                notes.clone_into(match id {
                    Some(id) => &mut Arc::make_mut(&mut table.encounters[place(id)?]).notes,
                    None => &mut table.notes,
                });
                vec![Event::NotesSaved]
            }
            Self::Party(ids) => {
                require(
                    ids.len() <= MOST_COMBATANTS,
                    FightError::TooManyCombatants { most: MOST_COMBATANTS },
                )?;
                table.party =
                    ids.iter().cloned().collect::<indexmap::IndexSet<_>>().into_iter().collect();
                vec![Event::PartyChosen(table.party.len())]
            }
            Self::Everybody(actions, seed) => {
                require(!actions.is_empty(), FightError::NoParty)?;
                let member = |(id, _): &(CharacterId, _)| Combatant {
                    id: id.clone(),
                    ..Combatant::default()
                };
                let party = Encounter {
                    combatants: actions.iter().map(member).collect(),
                    ..Encounter::default()
                };
                let (fight, step) = (
                    fought.insert(Fight::of(&party, roster, rulesets)),
                    Step::new(Move::Next, seed.clone()),
                );
                let mut run = Run::new(fight, &step);
                run.play_each(actions.iter().map(|(id, action)| (id, action)))?;
                run.events
            }
            Self::New { id, name, ruleset, party, foes } => {
                require(
                    table.encounters.len() < MOST_ENCOUNTERS,
                    FightError::TooManyEncounters { most: MOST_ENCOUNTERS },
                )?;
                let name = free_name(name, &table, id)?;
                let empty = Encounter {
                    id: id.clone(),
                    name: name.clone(),
                    ruleset: ruleset.clone(),
                    ..Encounter::default()
                };
                table
                    .encounters
                    .push(Fight::between(&empty, party, foes, roster, rulesets)?.stored().into());
                vec![Event::Created(name)]
            }
            Self::Rename(id, name) => {
                let name = free_name(name, &table, id)?;
                name.clone_into(&mut Arc::make_mut(&mut table.encounters[place(id)?]).name);
                vec![Event::Renamed(name)]
            }
            Self::Delete(id) => {
                vec![Event::Deleted(table.encounters.remove(place(id)?).name.clone())]
            }
            Self::Step(id, step) => {
                let encounter = &mut table.encounters[place(id)?];
                let fight = fought.insert(Fight::of(encounter, roster, rulesets));
                let events = fight.take(step)?;
                *encounter = fight.stored().into();
                events
            }
        };
        // An editor may have given a monster the id of a character.
        let creatures = fought.iter().flat_map(|fight| {
            let is_monster =
                |id| fight.encounter.combatant(id).is_some_and(|one| one.monster.is_some());
            fight.creatures.values().filter(move |one| !is_monster(one.id()))
        });
        let edits = creatures
            .filter_map(|one| Change::edit(roster.get(one.id())?, (*one.character).clone()));
        Ok((Change::of_table(roster.table(), table).into_iter().chain(edits).collect(), events))
    }
}

pub fn check_notes(notes: &str) -> Done {
    let most = DESCRIPTION_LIMIT;
    require(!text::exceeds(notes, most), PlayError::NotesTooLong { most }.into())
}

/// The name, if no other encounter than the one with `own_id` has it.
pub fn free_name(typed: &str, table: &Table, own_id: &str) -> Done<String> {
    let name = check_name(typed)?;
    let is_taken = table
        .encounters
        .iter()
        .any(|one| one.id != own_id && text::same_ignoring_case(&one.name, name));
    require(!is_taken, FightError::NameTaken(name.into())).map(|()| name.into())
}

impl Fight {
    /// An `empty` encounter with these on its two sides.
    pub fn between(
        empty: &Encounter,
        party: &[Joiner],
        foes: &[Joiner],
        roster: &Roster,
        rulesets: &Rulesets,
    ) -> Done<Self> {
        let mut fight = Self::of(empty, roster, rulesets);
        fight.add(Side::Party, party)?;
        fight.add(Side::Foe, foes)?;
        Ok(fight)
    }

    /// Takes a step. One that is refused changes nothing.
    pub fn take(&mut self, step: &Step) -> Done<Vec<Event>> {
        let mut after = self.clone();
        let mut run = Run::new(&mut after, step);
        run.make(&step.action)?;
        run.follow_new_order(&self.encounter)?;
        let mut events = run.events;
        let is_news = |side: &Side| after.encounter.is_running() && self.winner() != Some(*side);
        events.extend(after.winner().filter(is_news).map(Event::Won));
        *self = after;
        Ok(events)
    }
}

impl Run<'_> {
    fn make(&mut self, action: &Move) -> Done {
        let name = |run: &Self, id| run.fight.creature(id).map(|one| one.name().to_owned());
        match action {
            Move::Join(joiners) => _ = self.join(joiners.iter().map(|(side, one)| (*side, one)))?,
            Move::JoinHidden(joiners) => {
                for id in self.join(joiners.iter().map(|(side, one)| (*side, one)))? {
                    self.make(&Move::Hide(id, true))?;
                }
            }
            Move::ReplaceFoes(joiners) => {
                let encounter = &mut self.fight.encounter;
                require(
                    !encounter.is_running(),
                    FightError::AlreadyRunning(encounter.name.clone()),
                )?;
                encounter.combatants.retain(|one| one.side == Side::Party || one.monster.is_none());
                self.join(joiners.iter().map(|one| (Side::Foe, one)))?;
            }
            Move::Leave(id) => self.leave(id)?,
            Move::ChangeSide(id) => {
                let combatant = self.fight.combatant_mut(id)?;
                combatant.side = combatant.side.other();
                let side = combatant.side;
                self.events.push(Event::ChangedSide(name(self, id)?, side));
            }
            Move::Hide(id, is_hidden) => {
                self.fight.combatant_mut(id)?.hidden = *is_hidden;
                self.events.push(Event::Hidden(name(self, id)?, *is_hidden));
            }
            Move::Initiative(id, typed) => {
                self.fight.combatant_mut(id)?.initiative = *typed;
                match typed.is_none() && self.fight.encounter.is_running() {
                    true => self.roll_initiative(std::slice::from_ref(id))?,
                    false => self.events.push(Event::Initiative(name(self, id)?, *typed)),
                }
            }
            Move::Tactics(tactics) => {
                self.fight.encounter.tactics = tactics.clone();
                self.events.push(Event::TacticsSet);
            }
            Move::Reset => {
                self.fight.reset();
                self.events.push(Event::Reset(self.fight.encounter.name.clone()));
            }
            Move::Start => self.start()?,
            Move::Next => self.next()?,
            Move::Act(act) => self.act(act)?,
            Move::Play(ids, action) => self.play_each(ids.iter().map(|id| (id, action)))?,
            Move::Several(all) => all.iter().try_for_each(|one| self.make(one))?,
            Move::End(spoils) => self.end(spoils)?,
        }
        self.fight.sort();
        Ok(())
    }

    /// Any who refuse are passed over, unless all do.
    fn play_each<'p>(
        &mut self,
        actions: impl Iterator<Item = (&'p CharacterId, &'p PlayAction)>,
    ) -> Done {
        let (mut refusal, mut is_any_done) = (None, false);
        for (id, action) in actions {
            self.begin_blow();
            match self.play(id, action) {
                Ok(()) => is_any_done = true,
                Err(FightError::Play(why)) => {
                    self.events.push(Event::PassedOver(
                        self.fight.creature(id)?.name().into(),
                        why.clone(),
                    ));
                    refusal.get_or_insert(why);
                }
                Err(other) => return Err(other),
            }
        }
        refusal.filter(|_| !is_any_done).map_or(Ok(()), |why| Err(why.into()))
    }
}
