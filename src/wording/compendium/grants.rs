//! What an entry or an action gives: bonuses, resistances, senses and speeds.

use smol_str::SmolStr;
use tr::tr;

use super::amount::{by_level, dice};
use super::timing::feet;
use super::writer::{Writer, all_of, remarked, spaced};
use crate::rules::compendium::{Dice, Effect, Grants, SpellBonus, SpellToCast};
use crate::rules::{Keyed, Operation};
use crate::text::joined;

/// As in `darkvision 60 ft`.
pub fn distances(all: &Keyed<u32>) -> impl Iterator<Item = String> {
    all.iter().map(|(name, distance)| format!("{} {}", spaced(name), feet(*distance)))
}

fn signed(amount: String) -> String {
    if amount.starts_with('−') { amount } else { format!("+{amount}") }
}

fn damage_types(types: &[SmolStr]) -> String {
    tr!("{types} damage", types = all_of(types))
}

impl Writer<'_> {
    /// A clause for each thing that is given.
    pub fn grants(&self, grants: &Grants) -> Vec<String> {
        let own = self.own_grants(grants);
        let own = match grants.only.as_str() {
            "" => own,
            only => vec![remarked(&joined(own, ", "), only)],
        };
        own.into_iter().chain(grants.also.iter().flat_map(|more| self.grants(more))).collect()
    }

    fn own_grants(&self, grants: &Grants) -> Vec<String> {
        let mut clauses: Vec<String> = grants.effects.iter().map(|one| self.effect(one)).collect();
        let mut add =
            |is_given: bool, words: &dyn Fn() -> String| clauses.extend(is_given.then(words));
        let Grants { resistances, immunities, vulnerabilities, condition_immunities, .. } = grants;
        add(!resistances.is_empty(), &|| {
            tr!("resistance to {what}", what = damage_types(resistances))
        });
        add(!immunities.is_empty(), &|| tr!("immunity to {what}", what = damage_types(immunities)));
        add(!vulnerabilities.is_empty(), &|| {
            tr!("vulnerability to {what}", what = damage_types(vulnerabilities))
        });
        add(!condition_immunities.is_empty(), &|| {
            let (count, names) =
                (condition_immunities.len(), self.conditions(condition_immunities));
            tr!(
                "immunity to the {names} condition" | "immunity to the {names} conditions" % count,
                names = all_of(names)
            )
        });
        add(!grants.extra_damage.is_empty(), &|| {
            tr!("hits deal an extra {damage}", damage = self.damage(&grants.extra_damage))
        });
        add(!grants.deals.is_empty(), &|| tr!("its damage is {kind}", kind = grants.deals));
        add(!grants.can_deal.is_empty(), &|| {
            tr!("its damage can be {kinds} instead", kinds = crate::text::one_of(&grants.can_deal))
        });
        let trained = grants.trains.iter().map(|key| self.target(key, &[]));
        let trained: Vec<_> = trained.chain(grants.proficiencies.iter().cloned()).collect();
        add(!trained.is_empty(), &|| tr!("proficiency in {what}", what = all_of(&trained)));
        add(!grants.prepared.is_empty(), &|| {
            let steps = grants.prepared.chunk_by(|one, next| one.from_level == next.from_level);
            let steps = steps.map(|step| {
                let plain = |one: &SpellToCast| {
                    self.spell_to_cast(&SpellToCast { from_level: None, ..one.clone() })
                };
                let value = all_of(step.iter().map(plain));
                step[0]
                    .from_level
                    .map_or(value.clone(), |level| tr!("{value} from level {level}", value, level))
            });
            tr!("always prepared: {spells}", spells = joined(steps, "; "))
        });
        clauses.extend(distances(&grants.senses));
        clauses.extend(grants.speeds.iter().map(|(way, speed)| {
            tr!("{way} speed {speed}", way = spaced(way), speed = feet(*speed))
        }));
        let as_walking = grants.speeds_as_walking.iter();
        clauses.extend(as_walking.map(|way| tr!("{way} speed equal to walking speed", way)));
        clauses.extend(grants.spell_bonuses.iter().map(|bonus| self.spell_bonus(bonus)));
        clauses.extend(grants.halves_damage.then(|| tr!("damage taken is halved")));
        clauses.extend(grants.evades.iter().map(|key| {
            tr!(
                "a {attribute} save for half damage takes none on a success, and half on a failure",
                attribute = self.attribute(key)
            )
        }));
        clauses.extend(grants.drops_to_one.then(|| match self.entry.spell {
            Some(_) => tr!("damage that would leave 0 hit points leaves 1"),
            None => {
                tr!("damage that would leave 0 hit points, and does not kill outright, leaves 1")
            }
        }));
        clauses.extend(grants.hovers.then(|| tr!("can hover")));
        let attacked = grants.attacked_with.as_ref().map(|mode| mode.to_lowercase());
        clauses.extend(attacked.map(|mode| tr!("incoming attacks have {mode}", mode)));
        clauses
    }

    fn spell_bonus(&self, bonus: &SpellBonus) -> String {
        let spells = if bonus.only.is_empty() { tr!("your spells") } else { bonus.only.clone() };
        if let Some(count) = &bonus.rerolls {
            return tr!(
                "low damage dice of {spells} are rolled again, as many as {count}",
                spells,
                count = self.number(count)
            );
        } else if let Some(amount) = &bonus.heals_caster {
            return tr!(
                "when {spells} heals somebody else, you regain hit points equal to {amount}",
                spells,
                amount = self.number(amount)
            );
        } else if let Some(mode) = &bonus.saved_with {
            return tr!(
                "one target of {spells} saves with {mode}",
                spells,
                mode = mode.to_lowercase()
            );
        } else if !bonus.deals.is_empty() {
            return tr!("{spells} deals {kind} damage instead", spells, kind = bonus.deals);
        }
        match (bonus.plus.as_ref().map(|plus| self.number(plus)), bonus.healing, bonus.each) {
            (None, ..) if bonus.lasts_twice => {
                tr!("{spells} lasts twice as long, up to 24 hours", spells)
            }
            (None, ..) if bonus.more_targets > 0 => tr!(
                "{spells} has {n} more target"
                    | "{spells} has {n} more targets" % bonus.more_targets,
                spells
            ),
            (None, ..) if bonus.half || bonus.half_on_miss => {
                tr!("half the damage of {spells} is still taken", spells)
            }
            (None, ..) => tr!("every die of {spells} counts as its highest face", spells),
            (Some(amount), true, _) => {
                tr!("add {amount} to the healing of {spells}", amount, spells)
            }
            (Some(amount), _, true) => {
                tr!("add {amount} to each damage roll of {spells}", amount, spells)
            }
            (Some(amount), ..) => {
                tr!("add {amount} to one damage roll of {spells}", amount, spells)
            }
        }
    }

    /// What an effect does to a roll of `to`, if it is neither a mode nor added dice.
    fn roll_change(&self, effect: &Effect, to: &str) -> Option<String> {
        let Some((key, _, formula)) = effect.roll_formulas().next() else {
            return match &effect.dice {
                _ if effect.fails => Some(tr!("{to} always fail", to)),
                _ if effect.best_of_two => {
                    Some(tr!("roll the dice of {to} twice, and keep the better roll", to))
                }
                Some(own) if effect.instead => Some(tr!(
                    "{dice} in place of the dice of {to}",
                    dice = self.effect_dice(effect, own),
                    to
                )),
                _ => None,
            };
        };
        let amount = self.number(formula);
        Some(match key {
            "reroll" if amount == "1" => {
                tr!("a die that shows 1 on {to} is rolled again, once", to)
            }
            "reroll" => {
                tr!("a die that shows {amount} or less on {to} is rolled again, once", amount, to)
            }
            "die_at_least" => tr!("a die counts as at least {amount} on {to}", amount, to),
            "total_at_least" => tr!("{to} come to at least {amount}", to, amount),
            "critical_dice" => tr!("more of the weapon's dice on a critical hit: {amount}", amount),
            _ if amount.contains(' ') => tr!("a bonus to {to} of {amount}", to, amount),
            _ => tr!("{amount} to {to}", amount = signed(amount), to),
        })
    }

    fn effect_dice(&self, effect: &Effect, first: &Dice) -> String {
        let (start, later) = by_level(Some(dice(first)), &effect.dice_by_level, dice);
        remarked(&start, &later)
    }

    /// Its name, with whatever limits it in brackets.
    pub fn spell_to_cast(&self, cast: &SpellToCast) -> String {
        if let (SpellToCast::ANY, Some(level)) = (cast.spell.as_str(), cast.level) {
            return remarked(
                &tr!("a level {level} spell of yours, with no slot", level),
                &cast.only,
            );
        }
        let limits = [
            cast.from_level.map(|level| tr!("from level {level}", level)),
            cast.level.map(|level| tr!("cast at level {level}", level)),
            cast.per_day.map(|count| tr!("once a day" | "{n} times a day" % count)),
            cast.cost.map(|cost| self.spent(cost)),
            Some(cast.only.clone()),
        ];
        remarked(&self.spell(&cast.spell), &joined(limits.into_iter().flatten(), ", "))
    }

    /// So many of the entry's own uses.
    pub fn spent(&self, count: u32) -> String {
        match self.entry.item {
            Some(_) => tr!("{n} charge" | "{n} charges" % count),
            None => tr!("{n} use" | "{n} uses" % count),
        }
    }

    pub fn effect(&self, effect: &Effect) -> String {
        let to = effect.to.iter().map(|key| self.target(key, &effect.to));
        let to = all_of(to.filter(|words| !words.is_empty()));
        let change = effect.changes().next().map(|(how, by)| (how, self.number(by)));
        let change = change.or(effect
            .dice
            .as_ref()
            .map(|rolled| (Operation::Add, self.effect_dice(effect, rolled))));
        let unit = match &effect.to[..] {
            [only] => self.rules.value_at(only).map_or("", |at| &self.rules.values[at].unit),
            _ => "",
        };
        let for_roll = self.roll_change(effect, &to);
        let is_worked_out = |amount: &str| amount.contains(' ');
        let does = match change {
            _ if for_roll.is_some() => for_roll.unwrap_or_default(),
            Some((Operation::Add, amount)) if is_worked_out(&amount) => {
                tr!("a bonus to {to} of {amount}", to, amount)
            }
            Some((Operation::Add, amount)) => {
                tr!("{amount} to {to}", amount = joined([&signed(amount), unit], " "), to)
            }
            Some((Operation::Base, amount))
                if effect.to.iter().all(|key| {
                    self.rules.value_at(key).is_some_and(|at| self.rules.values[at].of_weapon)
                }) =>
            {
                tr!("{to} can use {amount}", to, amount)
            }
            Some((Operation::Base, amount)) => tr!("base {to} of {amount}", to, amount),
            Some((Operation::AtMost | Operation::Set, amount)) if amount == "0" => {
                format!("{to} 0")
            }
            Some((Operation::AtLeast, amount)) => tr!("{to} at least {amount}", to, amount),
            Some((Operation::AtMost, amount)) => tr!("{to} at most {amount}", to, amount),
            Some((Operation::Multiply, amount)) if amount == "2" => tr!("{to} doubled", to),
            Some((Operation::Multiply, amount)) => tr!("{to} multiplied by {amount}", to, amount),
            Some((Operation::Divide, amount)) if amount == "2" => tr!("{to} halved", to),
            Some((Operation::Divide, amount)) => tr!("{to} divided by {amount}", to, amount),
            Some((Operation::Set, amount)) => tr!("{to} set to {amount}", to, amount),
            None => {
                let mode = effect.mode.as_deref().unwrap_or_default().to_lowercase();
                tr!("{mode} on {to}", mode, to)
            }
        };
        let does =
            effect.up_to.map_or(does.clone(), |most| tr!("{does}, up to {most}", does, most));
        match effect.when.as_ref().filter(|_| effect.only.is_empty()) {
            Some(when) => tr!("{does} while {condition}", does, condition = self.condition(when)),
            None => remarked(&does, &effect.only),
        }
    }

    /// What players call a value or a group, or nothing if another of `all` takes it in.
    fn target(&self, key: &str, all: &[SmolStr]) -> String {
        let has = |other: &str| all.iter().any(|own| own == other);
        let value = self.rules.value_at(key).map(|at| &self.rules.values[at]);
        let is_check = value.is_some_and(|value| {
            value.group.as_deref() != Some("saves")
                && value.roll.is_some()
                && has(value.formula.text())
        });
        match key {
            "spell_attacks" if has("to_hit") => String::new(),
            "death_save" if has("saves") => String::new(),
            "skills" | "initiative" if has("modifiers") => String::new(),
            _ if is_check => String::new(),
            "to_hit" if has("spell_attacks") => tr!("attack rolls"),
            "to_hit" if self.is_weapon() => tr!("its attack rolls"),
            "damage" if self.is_weapon() => tr!("its damage"),
            "to_hit" => tr!("weapon attack rolls"),
            "damage" => tr!("weapon damage"),
            "modifiers" => tr!("ability checks"),
            "speed" => tr!("speed"),
            "skills" => tr!("skill checks"),
            "spell_dcs" => tr!("spell save DC"),
            _ => match (value, key.rsplit_once('_')) {
                (Some(_), Some((of, "modifier"))) => tr!("{of} checks", of = self.attribute(of)),
                (Some(_), Some((of, "save"))) => tr!("{of} saves", of = self.attribute(of)),
                (Some(value), _) => value.name.clone(),
                (None, _) => spaced(key),
            },
        }
    }

    fn is_weapon(&self) -> bool {
        self.entry.bases(self.rules).iter().any(|gear| gear.damage.is_some())
    }
}
