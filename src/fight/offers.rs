//! What a combatant can do, as a list to pick from.

use indexmap::IndexMap;
use smol_str::SmolStr;

use super::event::FightError;
use super::moves::Means;
use super::state::Fight;
use crate::roster::{CharacterId, Combatant, UseRequest};
use crate::rules::compendium::{Activation, MultiattackPart, Recovery};
use crate::rules::{Casting, NameKind, Payment, PowerKind, Sheet, Usable, Way};

/// A weapon, or an action with the ways to pay for it.
#[derive(Clone, Debug)]
pub struct Offer {
    pub name: String,
    pub means: Means,
    pub activation: Activation,
    pub whom: Whom,
    /// It can be paid for, and needs no recharge.
    pub is_ready: bool,
    /// None for a weapon.
    pub usable: Option<Usable>,
    /// The usual one is first.
    pub ways: Vec<Way>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whom {
    /// It needs no target.
    Oneself,
    Friends,
    Foes,
}

/// What a monster's action is limited by, which its sheet does not count.
#[derive(Default)]
pub(super) struct Limits {
    /// The key and the name of the action that must recharge, or wait for its user's next turn.
    pub recharge: Option<(SmolStr, String)>,
    pub legendary: u32,
}

impl Limits {
    /// A spell's are those of the action that casts it.
    pub fn of(usable: &Usable, way: &Way) -> Self {
        let usable = way.source.as_ref().unwrap_or(usable);
        let action = usable.action();
        let is_legendary = action.activation == Activation::LegendaryAction;
        let is_once_a_round =
            action.uses.as_ref().is_some_and(|uses| uses.recovers == Recovery::Round);
        let must_wait = action.recharge.is_some() || is_legendary && is_once_a_round;
        Self {
            recharge: must_wait.then(|| (usable.key(), usable.name().into())),
            legendary: if is_legendary { action.cost.unwrap_or(1) } else { 0 },
        }
    }
}

impl Fight {
    /// How many legendary actions a combatant has left, and how many in all.
    pub fn legendary_actions(&self, id: &CharacterId) -> Option<(u32, u32)> {
        let most = self.creature(id).ok()?.monster()?.legendary_actions?;
        Some((most.saturating_sub(self.encounter.combatant(id)?.legendary_spent), most))
    }

    pub(super) fn check_limits(
        &self,
        combatant: &Combatant,
        limits: &Limits,
    ) -> Result<(), FightError> {
        match (&limits.recharge, self.legendary_actions(&combatant.id)) {
            (Some((key, name)), _) if combatant.recharging.contains(key) => {
                Err(FightError::NotRecharged(name.clone()))
            }
            (_, Some((left, _))) if left < limits.legendary => {
                Err(FightError::NoLegendaryActions {
                    who: self.creature(&combatant.id)?.name().into(),
                    left,
                })
            }
            _ => Ok(()),
        }
    }

    /// Weapons first. `sheet` is that of the combatant with that id.
    pub fn offers(&self, id: &CharacterId, sheet: &Sheet) -> Vec<Offer> {
        let Some(combatant) = self.encounter.combatant(id) else { return Vec::new() };
        let weapons = sheet.weapons().into_iter().filter(|_| sheet.stat_block().is_none());
        let weapons = weapons.map(|weapon| Offer {
            name: weapon.name.to_string(),
            means: Means::Weapon(weapon.id),
            activation: Activation::Action,
            whom: Whom::Foes,
            is_ready: true,
            usable: None,
            ways: Vec::new(),
        });
        let mut all: Vec<_> = weapons.collect();
        for usable in sheet.usables().into_iter().filter(|one| !one.action().is_rider()) {
            for (activation, mut ways) in ways_by_activation(sheet, &usable) {
                let is_ready = |way: &Way| {
                    way.is_affordable()
                        && self.check_limits(combatant, &Limits::of(&usable, way)).is_ok()
                };
                ways.sort_by_key(|way| !is_ready(way));
                all.push(Offer {
                    name: usable.full_name(),
                    means: Means::Action(request_for(&usable, &ways[0]).into()),
                    activation,
                    whom: whom(&usable),
                    is_ready: is_ready(&ways[0]),
                    usable: Some(usable.clone()),
                    ways,
                });
            }
        }
        all
    }

    /// Of those with that name, one that is ready. On its own turn, one that is not legendary.
    pub fn offer_named(&self, id: &CharacterId, typed: &str) -> Result<Offer, FightError> {
        let mut all = self.offers(id, &self.creature(id)?.sheet());
        let is_on_turn = self.encounter.turn.as_ref() == Some(id);
        all.sort_by_key(|one| {
            ((one.activation == Activation::LegendaryAction) == is_on_turn, !one.is_ready)
        });
        fn names(offer: &Offer) -> [&str; 3] {
            let (own, source) =
                (offer.usable.as_ref(), offer.ways.first().and_then(|way| way.source.as_ref()));
            [
                &offer.name,
                own.map_or("", Usable::name),
                source.or(own).map_or("", |one| match source {
                    Some(_) => one.name(),
                    None => &one.power.name,
                }),
            ]
        }
        let at = NameKind::Move.position(&all, typed.trim(), names)?;
        Ok(all.swap_remove(at))
    }
}

impl Offer {
    /// How many targets it can have when it is paid for that way, if there is a limit.
    pub fn most_targets(&self, sheet: &Sheet, way: Option<&Way>) -> Option<u32> {
        let Some((usable, way)) = self.usable.as_ref().zip(way.or(self.ways.first())) else {
            return Some(self.attacks(sheet));
        };
        let (action, casting) = (usable.action(), Casting::plain(usable, way));
        match self.attacks(sheet) {
            1 if action.attack.is_some() => Some(casting.repeats()),
            1 => sheet.most_targets(&casting),
            several => Some(several),
        }
    }

    /// How many attacks one use of it makes.
    pub fn attacks(&self, sheet: &Sheet) -> u32 {
        let count = match &self.usable {
            None => sheet.attacks_per_action(),
            Some(usable) if usable.action().strikes.is_some() => sheet.strike_count(usable),
            Some(usable) => multiattack(usable).len() as i64,
        };
        count.clamp(1, MOST_ATTACKS.into()) as u32
    }

    /// Its means, when it is paid for that way.
    pub fn paid_by(&self, way: &Way) -> Means {
        self.usable
            .as_ref()
            .map_or(self.means.clone(), |usable| Means::Action(request_for(usable, way).into()))
    }
}

pub(super) const MOST_ATTACKS: u32 = 20;

pub(super) fn request_for(usable: &Usable, way: &Way) -> UseRequest {
    let slot = matches!(way.payment, Payment::Slot(_)).then_some(way.slot);
    UseRequest { payment: way.payment.clone(), slot, ..UseRequest::of(usable) }
}

/// A monster casts a spell in the time of the action that lists it.
pub(super) fn ways_by_activation(sheet: &Sheet, usable: &Usable) -> Vec<(Activation, Vec<Way>)> {
    let mut all = IndexMap::<String, (Activation, Vec<Way>)>::new();
    for way in sheet.ways(usable).into_iter().filter(|way| !way.is_ritual()) {
        let source = way.source.as_ref().filter(|source| source.power.content.monster.is_some());
        let activation = source.map(|source| &source.action().activation);
        let activation =
            activation.filter(|one| !matches!(one, Activation::Trait | Activation::Action));
        let activation = activation.unwrap_or(&usable.action().activation);
        all.entry(activation.clone().into())
            .or_insert((activation.clone(), Vec::new()))
            .1
            .push(way);
    }
    all.into_values().collect()
}

pub(super) fn whom(usable: &Usable) -> Whom {
    let action = usable.action();
    let is_for_foes = |one: &Usable| {
        let action = one.action();
        action.harmful || action.is_rolled() || action.damage().next().is_some()
    };
    let attacks = action.strikes.is_some() || !multiattack(usable).is_empty();
    if action.is_helpful() {
        let is_given = action.reaches_others() || matches!(usable.power.kind, PowerKind::Item);
        if is_given { Whom::Friends } else { Whom::Oneself }
    } else if attacks
        || action.is_rider() && !usable.is_for_user()
        || !usable.is_for_user()
            && (is_for_foes(usable) || usable.companions().iter().any(is_for_foes))
    {
        Whom::Foes
    } else {
        Whom::Oneself
    }
}

/// For each attack of a multiattack, the actions that it can be. Spells are left out.
pub(super) fn multiattack(usable: &Usable) -> Vec<Vec<Usable>> {
    let actions = &usable.power.content.actions;
    let named = |name: &String| {
        let at =
            actions.iter().position(|one| one.name == *name && one.outcomes().next().is_some())?;
        Some(usable.power.usable(at))
    };
    let of_part = |MultiattackPart { count, of }: &MultiattackPart| {
        let choices: Vec<_> = of.iter().filter_map(named).collect();
        vec![choices; count.unwrap_or(1).min(MOST_ATTACKS) as usize]
    };
    let all = usable.action().multiattack.iter().flat_map(of_part);
    all.filter(|choices| !choices.is_empty()).take(MOST_ATTACKS as usize).collect()
}
