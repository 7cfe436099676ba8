//! What an action costs, and the ways in which it can be paid for.

use smol_str::{SmolStr, format_smolstr};

use super::Sheet;
use super::power::{Payment, Power, PowerKind, Readiness, SpellState, Usable};
use crate::rules::compendium::{Recovery, SpellToCast, Uses, at_level};
use crate::rules::formula::Formula;
use crate::rules::ruleset::Rituals;

/// Where something that is spent is counted.
#[derive(Clone, Debug, PartialEq)]
pub enum Counter {
    Resource(usize),
    /// The uses, or the quantity, of the entry at that place.
    Uses(usize),
    Quantity(usize),
    /// A key of the sheet's `spent`.
    Spent(SmolStr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cost {
    pub counter: Counter,
    pub name: SmolStr,
    pub amount: i64,
    pub left: i64,
    pub most: Option<i64>,
}

/// Uses that come back by an entry's own rule, and not by the ruleset's.
#[derive(Clone, Debug)]
pub struct Limited {
    pub state: Cost,
    pub uses: Uses,
}

/// One way to pay for an action.
#[derive(Clone, Debug, Default)]
pub struct Way {
    pub payment: Payment,
    /// The level that it is cast at.
    pub slot: u32,
    pub costs: Vec<Cost>,
    /// The feature's or the item's action that casts it.
    pub source: Option<Usable>,
}

impl Way {
    /// How many times over it can be paid.
    pub fn times_affordable(&self) -> i64 {
        self.costs.iter().map(|cost| cost.left / cost.amount.max(1)).min().unwrap_or(i64::MAX)
    }

    pub fn is_affordable(&self) -> bool {
        self.times_affordable() > 0
    }

    pub fn is_ritual(&self) -> bool {
        self.payment == Payment::Ritual
    }
}

impl Sheet<'_> {
    pub fn resource_cost(&self, at: usize, amount: i64) -> Cost {
        let (left, most) = self.resource_amount(at);
        Cost {
            counter: Counter::Resource(at),
            name: self.rules.resources[at].name.as_str().into(),
            amount,
            left,
            most,
        }
    }

    /// The resource that a power spends where it names `key`. Its class may have one of its own.
    fn resource_for(&self, power: &Power, key: &str) -> Option<usize> {
        let own = self.rules.resources.iter().enumerate().position(|(at, resource)| {
            resource.stands_in.as_ref().is_some_and(|stand_in| {
                stand_in.resource == key
                    && self.has_resource(at)
                    && self.class_giving(&power.content).as_ref() == Some(&stand_in.class)
            })
        });
        own.or_else(|| self.rules.resource_at(key))
    }

    /// The count of some uses. Those of a turn or a round are left to the table.
    fn counted(&self, power: &Power, uses: &Uses, key: SmolStr, name: &str) -> Option<Cost> {
        if let Some(at) = uses.resource.as_ref().and_then(|key| self.resource_for(power, key)) {
            return Some(self.resource_cost(at, 1));
        }
        if matches!(uses.recovers, Recovery::Turn | Recovery::Round) {
            return None;
        }
        let count = || {
            uses.count
                .as_ref()
                .map_or(1, |count| self.view().of_class(power.level).entry_number(count))
        };
        let most =
            at_level(&uses.by_level, power.level).map_or_else(count, |most| (*most).into()).max(0);
        let left = (most - self.details.spent.get(&key).map_or(0, |spent| i64::from(spent.0)))
            .clamp(0, most);
        Some(Cost {
            counter: Counter::Spent(key),
            name: name.into(),
            amount: 1,
            left,
            most: Some(most),
        })
    }

    /// The uses or charges that a power's actions share.
    pub fn shared_uses(&self, power: &Power) -> Option<Cost> {
        let own = power.entry.and_then(|at| Some((at, self.uses(&self.details.entries[at])?)));
        match own {
            Some((at, (left, most))) => Some(Cost {
                counter: Counter::Uses(at),
                name: power.name.clone(),
                amount: 1,
                left,
                most: Some(most),
            }),
            None => {
                self.counted(power, power.content.uses.as_ref()?, power.key.clone(), &power.name)
            }
        }
    }

    /// An action's own uses, and those of each spell that it casts so many times a day.
    fn own_uses(&self, usable: &Usable, cast: Option<usize>) -> Option<Limited> {
        let (action, key) = (usable.action(), usable.key());
        let (uses, key) = match cast {
            None => (Uses::clone(action.uses.as_ref()?), key),
            Some(at) => {
                let count = Some(Formula::new(&action.casts[at].per_day?.to_string()));
                (
                    Uses { count, recovers: Recovery::Day, ..Uses::default() },
                    format_smolstr!("{key}#{at}"),
                )
            }
        };
        Some(Limited { state: self.counted(&usable.power, &uses, key, &usable.full_name())?, uses })
    }

    /// All the uses that features and items count, but for the ruleset's resources.
    pub fn limited(&self) -> Vec<Limited> {
        let mut all = Vec::new();
        for power in self
            .held_powers()
            .into_iter()
            .filter(|one| one.content.uses.is_some() || !one.content.actions.is_empty())
        {
            let shared = power.content.uses.as_deref().cloned().zip(self.shared_uses(&power));
            all.extend(shared.map(|(uses, state)| Limited { state, uses }));
            for usable in self.actions_of(&power) {
                let casts = (0..usable.action().casts.len()).map(Some);
                all.extend(
                    [None].into_iter().chain(casts).filter_map(|cast| self.own_uses(&usable, cast)),
                );
            }
        }
        all.retain(|one| !matches!(one.state.counter, Counter::Resource(_)));
        all
    }

    fn costs(&self, usable: &Usable, cast: Option<usize>) -> Vec<Cost> {
        let (power, action) = (&usable.power, usable.action());
        let amount = cast.and_then(|at| action.casts[at].cost).or(action.cost).map(i64::from);
        let shared = match action.resource.as_ref().and_then(|key| self.resource_for(power, key)) {
            Some(at) => Some(self.resource_cost(at, amount.unwrap_or(1))),
            None => amount.and_then(|amount| Some(Cost { amount, ..self.shared_uses(power)? })),
        };
        let own = [self.own_uses(usable, None), cast.and_then(|_| self.own_uses(usable, cast))];
        let mut all: Vec<_> =
            shared.into_iter().chain(own.into_iter().flatten().map(|one| one.state)).collect();
        let is_used_up = power.is_consumable()
            && all.is_empty()
            && !power.entry.is_some_and(|at| self.is_ammunition(at))
            && (usable.at == 0 || action.trigger.is_empty());
        all.extend(power.entry.filter(|_| is_used_up).map(|at| {
            let left = self.details.entries[at].quantity.into();
            Cost {
                counter: Counter::Quantity(at),
                name: power.name.clone(),
                amount: 1,
                left,
                most: None,
            }
        }));
        all
    }

    /// The kinds of slot that the character has, each with its level, the lowest first.
    pub fn slots(&self) -> Vec<(usize, u32)> {
        let held =
            self.rules.actions.slots.iter().filter(|slots| self.has_resource(slots.resource.at));
        let mut all: Vec<_> = held
            .map(|one| (one.resource.at, self.amount(&one.level).clamp(0, 99) as u32))
            .collect();
        // Of one level, the kind that is listed last goes first, as pact slots should.
        all.sort_by_key(|(at, level)| (*level, std::cmp::Reverse(*at)));
        all
    }

    /// The levels of the highest spent slots that add up to at most `levels`.
    pub fn best_slots_back(&self, mut levels: i64, highest: u32) -> Vec<u32> {
        let mut picked = Vec::new();
        for (at, level) in
            self.slots().into_iter().rev().filter(|(_, level)| (1..=highest).contains(level))
        {
            let (left, most) = self.resource_amount(at);
            let count = (most.unwrap_or(left) - left).min(levels / i64::from(level)).clamp(0, 100);
            levels -= count * i64::from(level);
            picked.extend((0..count).map(|_| level));
        }
        picked
    }

    fn with_slots(&self, least: u32, others: &[Cost]) -> Vec<Way> {
        let way = |(at, slot): (usize, u32)| Way {
            payment: Payment::Slot(self.rules.resources[at].key.clone()),
            slot,
            costs: [self.resource_cost(at, 1)].into_iter().chain(others.iter().cloned()).collect(),
            source: None,
        };
        self.slots().into_iter().filter(|(_, level)| *level >= least).map(way).collect()
    }

    /// Every way to pay for an action, whether or not it can be afforded. The usual one is first.
    pub fn ways(&self, usable: &Usable) -> Vec<Way> {
        match (&usable.power.kind, usable.action().spends_slot) {
            (PowerKind::Spell(spell), _) => self.ways_to_cast(usable, spell),
            (PowerKind::Ongoing(at), _) => {
                vec![Way { slot: self.details.effects[*at].slot, ..Way::default() }]
            }
            (_, Some(least)) => self.with_slots(least, &self.costs(usable, None)),
            (_, None) => vec![Way { costs: self.costs(usable, None), ..Way::default() }],
        }
    }

    fn ways_to_cast(&self, usable: &Usable, spell: &SpellState) -> Vec<Way> {
        // What is paid for with a slot, as with a pact slot, is cast at that one's level.
        let of_slot = |source: &Usable| {
            let paid_with = self.rules.resource_at(source.action().resource.as_ref()?)?;
            self.slots().into_iter().find(|(at, _)| *at == paid_with).map(|(_, level)| level)
        };
        // A monster that has slots spends them on all but its cantrips.
        let (slotted, free): (Vec<_>, Vec<_>) = spell
            .free
            .iter()
            .partition(|(source, _)| spell.level > 0 && !source.action().slots.is_empty());
        let slotted = slotted.into_iter().flat_map(|(source, _)| {
            let ways = self.with_slots(spell.level, &[]).into_iter();
            ways.map(|way| Way { source: Some(source.clone()), ..way })
        });
        let free = free.into_iter().map(|(source, at)| Way {
            payment: Payment::From(source.key(), *at),
            slot: source.action().casts[*at]
                .level
                .or_else(|| of_slot(source))
                .unwrap_or(spell.level),
            costs: self.costs(source, Some(*at)),
            source: Some(source.clone()),
        });
        // A spell that was typed with uses of its own, as an imported one may be, can spend those.
        let typed =
            usable.power.entry.and_then(|_| self.shared_uses(&usable.power)).map(|uses| Way {
                payment: Payment::From(usable.key(), 0),
                slot: spell.level,
                costs: vec![uses],
                source: None,
            });
        // Only the player knows which spell they picked for a feature that casts any.
        let is_sure = |way: &Way| {
            way.source
                .iter()
                .flat_map(|own| &own.action().casts)
                .all(|cast| cast.spell != SpellToCast::ANY)
        };
        let (at_will, limited): (Vec<_>, Vec<_>) =
            free.chain(typed).partition(|way| way.costs.is_empty() && is_sure(way));
        let is_ready = matches!(spell.readiness, Readiness::Prepared | Readiness::Always(_));
        let own = match spell.level {
            _ if !is_ready => Vec::new(),
            0 => vec![Way::default()],
            level => self.with_slots(level, &[]),
        };
        let classes = self.casting_classes();
        let rituals = classes
            .iter()
            .find(|class| Some(class.0) == spell.class.as_ref())
            .and_then(|class| class.1.rituals);
        let is_ritual = usable.power.content.spell.as_ref().is_some_and(|spell| spell.ritual)
            && rituals.is_some_and(|rituals| {
                is_ready || rituals == Rituals::Known && spell.readiness == Readiness::Unprepared
            });
        let ritual = is_ritual.then(|| Way {
            payment: Payment::Ritual,
            slot: spell.level,
            ..Way::default()
        });
        at_will.into_iter().chain(own).chain(slotted).chain(limited).chain(ritual).collect()
    }

    /// How many times over to take an action that heals by the point, for so much missing health.
    pub fn times_to_heal(&self, usable: &Usable, missing: i64) -> Option<u32> {
        let action = usable.action();
        let heals = action.any_number && action.result.as_ref()?.healing.is_some();
        missing.min(self.usual_way(usable)?.times_affordable()).try_into().ok().filter(|_| heals)
    }

    /// The way that is taken if the player does not pick one. A ritual takes too long for that.
    pub fn usual_way(&self, usable: &Usable) -> Option<Way> {
        let mut ways = self.ways(usable);
        ways.retain(|way| !way.is_ritual());
        let at = ways.iter().position(Way::is_affordable).unwrap_or(0);
        (at < ways.len()).then(|| ways.swap_remove(at))
    }
}
