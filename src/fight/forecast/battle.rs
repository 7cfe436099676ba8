//! One playing of a fight: who stands how, and the statuses that come and go.

use rustc_hash::FxHashMap;

use super::cast::{Cast, Health, Kind};
use super::choice::{Choice, ChoiceId, Numbers, Timing};
use super::profile::Profile;
use super::routine::Repertoire;
use super::status::{Active, StatusId, key_of};
use super::worth::Scales;
use crate::dice::{Chance, Die, Face, Generator, Seed};
use crate::fight::event::{FightError, require};
use crate::fight::joining::MOST_COMBATANTS;
use crate::fight::moves::Move;
use crate::fight::state::{Fight, Standing};
use crate::roster::Side;

/// A fight that lasts longer than this is won by nobody.
pub const MOST_ROUNDS: u32 = 100;

/// All that is the same in every battle.
pub struct Model {
    pub fight: Fight,
    pub cast: Cast,
    /// By kind.
    pub repertoires: Vec<Repertoire>,
    /// Those who have legendary actions.
    pub legendary: Set,
    /// By side, what it deals in a round.
    pub damage_a_round: [f32; 2],
}

impl Model {
    pub fn new(fight: &Fight) -> Result<Self, FightError> {
        let (mut fight, most) = (fight.clone(), MOST_COMBATANTS);
        require(fight.encounter.combatants.len() <= most, FightError::TooManyCombatants { most })?;
        require(
            fight.rules.health.is_some(),
            FightError::NoHealthRules { ruleset: fight.rules.name.clone() },
        )?;
        for side in [Side::Party, Side::Foe] {
            require(fight.on_side(side).next().is_some(), FightError::NobodyOn(side))?;
        }
        if fight.encounter.is_over {
            fight.reset();
        }
        let cast = Cast::of(&fight);
        let scales = Scales::new(&cast);
        let repertoires: Vec<_> =
            (0..cast.kinds.len()).map(|kind| scales.repertoire(kind)).collect();
        let damage_a_round = [Side::Party, Side::Foe].map(|side| scales.damage_a_round(side));
        let mut legendary = Set::default();
        for (at, member) in cast.members.iter().enumerate() {
            legendary
                .set(at, !repertoires[member.kind].routines[Timing::Legendary as usize].is_empty());
        }
        Ok(Self { fight, cast, repertoires, legendary, damage_a_round })
    }
}

/// Some of the fighters, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Set(pub u128);

pub struct Fighter<'m> {
    pub kind: &'m Kind,
    pub kind_at: usize,
    pub repertoire: &'m Repertoire,
    pub side: usize,
    pub health: Health,
    pub profile: &'m Profile,
    pub active: Vec<Active>,
    pub counters: Vec<i32>,
    pub is_concentrating: bool,
    pub has_reacted: bool,
    pub has_fallen: bool,
    /// The sum of the keys of its statuses.
    key: u64,
    /// The last two at the start.
    start: (&'m Profile, u64),
}

/// For a sample, it keeps the faces that it shows.
pub struct Dice {
    pub generator: Generator,
    pub shown: Option<Vec<Face>>,
}

pub struct Battle<'m> {
    pub model: &'m Model,
    pub fighters: Vec<Fighter<'m>>,
    /// By side.
    pub standing: [Set; 2],
    /// Those who have any status.
    pub affected: Set,
    /// Each fighter's initiative, coin toss and place, in the order of turns.
    pub order: Vec<(i32, u32, usize)>,
    pub round: u32,
    pub dice: Dice,
    /// For a sample, each move with its dice, and how everybody stood after it.
    pub moves: Vec<(Move, Vec<Face>, Vec<Health>)>,
    /// The amounts of the action under way.
    pub amounts: Vec<i32>,
    profiles: FxHashMap<(usize, u64), &'m Profile>,
}

impl<'m> Battle<'m> {
    pub fn new(model: &'m Model) -> Self {
        let cast = &model.cast;
        let fighters = cast.members.iter().map(|member| {
            let (kind, held) =
                (&cast.kinds[member.kind], member.active.iter().map(|one| one.status));
            let start = (
                cast.profile(member.kind, held.clone()),
                held.map(key_of).fold(0, u64::wrapping_add),
            );
            Fighter {
                kind,
                kind_at: member.kind,
                repertoire: &model.repertoires[member.kind],
                side: kind.side as usize,
                health: member.health,
                profile: start.0,
                active: Vec::new(),
                counters: member.counters.clone(),
                is_concentrating: false,
                has_reacted: false,
                has_fallen: false,
                key: start.1,
                start,
            }
        });
        Self {
            model,
            fighters: fighters.collect(),
            standing: Default::default(),
            affected: Set::default(),
            order: Vec::new(),
            round: 0,
            dice: Dice { generator: Generator::new(&Seed::new("")), shown: None },
            moves: Vec::new(),
            amounts: Vec::new(),
            profiles: FxHashMap::default(),
        }
    }

    /// Puts everybody as they stand in the real fight.
    pub fn reset(&mut self) {
        (self.standing, self.affected) = Default::default();
        for (at, (fighter, member)) in
            self.fighters.iter_mut().zip(&self.model.cast.members).enumerate()
        {
            let is_up = member.health.standing == Standing::Up;
            (fighter.health, fighter.has_reacted, fighter.has_fallen) =
                (member.health, false, !is_up);
            (fighter.profile, fighter.key) = fighter.start;
            fighter.active.clear();
            fighter.active.extend(&member.active);
            fighter
                .counters
                .iter_mut()
                .zip(&member.counters)
                .for_each(|(now, start)| *now = *start);
            fighter.is_concentrating = member.active.iter().any(|one| one.holds_concentration);
            self.standing[fighter.side].set(at, is_up);
            self.affected.set(at, !member.active.is_empty());
        }
    }

    pub fn is_decided(&self) -> bool {
        self.standing[0].is_empty() || self.standing[1].is_empty()
    }

    pub fn choice(&self, who: usize, at: ChoiceId) -> &'m Choice {
        &self.fighters[who].kind.choices[at]
    }

    #[inline]
    pub fn numbers(&self, who: usize, at: ChoiceId) -> Option<&'m Numbers> {
        self.fighters[who].profile.numbers(at, self.choice(who, at), &self.model.cast.statuses)
    }

    pub fn has(&self, who: usize, status: StatusId) -> bool {
        self.fighters[who].active.iter().any(|one| one.status == status)
    }

    /// One that the same caster has put there before is renewed. So is a condition, whoever did.
    pub fn add(&mut self, who: usize, active: Active, caster: usize) {
        let is_effect = self.model.cast.statuses.as_effect(active.status).is_some();
        let (fighter, active) =
            (&mut self.fighters[who], Active { caster: caster as u8, ..active });
        let is_same = |old: &&mut Active| {
            old.status == active.status && (!is_effect || old.caster == active.caster)
        };
        if fighter.health.standing == Standing::Dead {
            return;
        }
        if let Some(old) = fighter.active.iter_mut().find(is_same) {
            *old = active;
        } else {
            fighter.active.push(active);
            fighter.key = fighter.key.wrapping_add(key_of(active.status));
            fighter.is_concentrating |= active.holds_concentration;
            self.refresh(who);
        }
    }

    #[inline]
    pub fn remove_all(&mut self, who: usize, statuses: &[StatusId]) {
        if !statuses.is_empty() {
            self.remove_where(who, |one| statuses.contains(&one.status));
        }
    }

    pub fn remove_where(&mut self, who: usize, is_one: impl Fn(&Active) -> bool) {
        let (fighter, mut loses_spell) = (&mut self.fighters[who], false);
        let key = fighter.key;
        for gone in fighter.active.extract_if(.., |one| is_one(one)) {
            fighter.key = fighter.key.wrapping_sub(key_of(gone.status));
            loses_spell |= gone.holds_concentration;
        }
        if fighter.key != key {
            self.refresh(who);
        }
        if loses_spell {
            self.end_concentration(who);
        }
    }

    pub fn end_concentration(&mut self, caster: usize) {
        if std::mem::take(&mut self.fighters[caster].is_concentrating) {
            for bearer in self.affected {
                self.remove_where(bearer, |one| {
                    one.needs_concentration && usize::from(one.caster) == caster
                });
            }
        }
    }

    /// Finds the profile for a fighter's statuses, and ends what cannot go on under them.
    fn refresh(&mut self, who: usize) {
        let (fighter, cast) = (&mut self.fighters[who], &self.model.cast);
        let held = fighter.active.iter().map(|one| one.status);
        let known = self.profiles.entry((fighter.kind_at, fighter.key));
        let profile = *known.or_insert_with(|| cast.profile(fighter.kind_at, held));
        fighter.profile = profile;
        self.affected.set(who, !fighter.active.is_empty());
        if !profile.can_concentrate {
            self.end_concentration(who);
        }
        if !profile.can_act {
            self.let_go(who);
        }
        self.remove_all(who, &profile.run_out);
    }

    pub fn let_go(&mut self, holder: usize) {
        for bearer in self.affected {
            self.remove_where(bearer, |one| one.is_grapple && usize::from(one.caster) == holder);
        }
    }

    /// For a sample, notes a move with the dice that have been thrown since the last.
    #[inline]
    pub fn note(&mut self, made: impl FnOnce(&Self) -> Move) {
        if let Some(shown) = self.dice.shown.as_mut().map(std::mem::take) {
            self.moves.push((
                made(self),
                shown,
                self.fighters.iter().map(|one| one.health).collect(),
            ));
        }
    }
}

impl Set {
    pub fn of(at: usize) -> Self {
        Self(1 << at)
    }

    #[inline]
    pub fn set(&mut self, at: usize, is_in: bool) {
        self.0 = self.0 & !(1 << at) | u128::from(is_in) << at;
    }

    pub fn has(self, at: usize) -> bool {
        self.0 >> at & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn without(self, at: usize) -> Self {
        Self(self.0 & !(1 << at))
    }
}

impl Iterator for Set {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let first = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

impl Chance for Dice {
    fn roll(&mut self) -> Die {
        Die::FACES[self.pick(6)]
    }

    #[inline]
    fn pick(&mut self, count: usize) -> usize {
        let picked = self.generator.pick(count);
        if let Some(shown) = &mut self.shown {
            shown.push(Face { sides: count as i64, shown: picked as i64 + 1 });
        }
        picked
    }
}
