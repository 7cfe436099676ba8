//! What an entry or an action gives: bonuses, resistances, senses and speeds.

use smol_str::SmolStr;
use tr::tr;

use super::amount::dice;
use super::timing::feet;
use super::writer::{Writer, all_of, remarked, spaced};
use crate::rules::compendium::{Effect, Grants, SpellToCast};
use crate::rules::{Keyed, Operation};
use crate::text::joined;

/// As in `darkvision 60 ft`.
pub fn distances(all: &Keyed<u32>) -> impl Iterator<Item = String> {
    all.iter().map(|(name, distance)| format!("{} {}", spaced(name), feet(*distance)))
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
        clauses.extend(grants.hovers.then(|| tr!("can hover")));
        let attacked = grants.attacked_with.as_ref().map(|mode| mode.to_lowercase());
        clauses.extend(attacked.map(|mode| tr!("incoming attacks have {mode}", mode)));
        clauses
    }

    /// Its name, with whatever limits it in brackets.
    pub fn spell_to_cast(&self, cast: &SpellToCast) -> String {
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
        let signed =
            |amount: String| if amount.starts_with('−') { amount } else { format!("+{amount}") };
        let change = effect.changes().next().map(|(how, by)| (how, self.number(by)));
        let change = change.or(effect.dice.as_ref().map(|rolled| (Operation::Add, dice(rolled))));
        let unit = match &effect.to[..] {
            [only] => self.rules.value_at(only).map_or("", |at| &self.rules.values[at].unit),
            _ => "",
        };
        let is_worked_out = |amount: &str| amount.contains(' ');
        let does = match change {
            Some((Operation::Add, amount)) if is_worked_out(&amount) => {
                tr!("a bonus to {to} of {amount}", to, amount)
            }
            Some((Operation::Add, amount)) => {
                tr!("{amount} to {to}", amount = joined([&signed(amount), unit], " "), to)
            }
            Some((Operation::Base, amount)) => tr!("base {to} of {amount}", to, amount),
            Some((Operation::AtMost | Operation::Set, amount)) if amount == "0" => {
                format!("{to} 0")
            }
            Some((Operation::AtLeast, amount)) => tr!("{to} at least {amount}", to, amount),
            Some((Operation::AtMost, amount)) => tr!("{to} at most {amount}", to, amount),
            Some((Operation::Divide, amount)) if amount == "2" => tr!("{to} halved", to),
            Some((Operation::Divide, amount)) => tr!("{to} divided by {amount}", to, amount),
            Some((Operation::Set, amount)) => tr!("{to} set to {amount}", to, amount),
            None => {
                let mode = effect.mode.as_deref().unwrap_or_default().to_lowercase();
                tr!("{mode} on {to}", mode, to)
            }
        };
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
