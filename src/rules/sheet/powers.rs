//! All that a character can do, from their features, items, spells and form.

use std::sync::Arc;

use smol_str::SmolStr;

use super::power::{Power, PowerKind, Usable};
use super::view::View;
use super::{Sheet, ValueRef, Weapon};
use crate::rules::compendium::{Action, Activation, BuiltInPack, CompendiumEntry, Span, kind};
use crate::rules::{NameKind, NotFound, PROFESSION, Rest};

impl<'a> Sheet<'a> {
    fn power(&self, content: &Arc<CompendiumEntry>, kind: PowerKind) -> Power {
        let (key, name) = (content.id.clone(), content.name.clone());
        Power {
            key,
            name,
            content: content.clone(),
            kind,
            entry: None,
            level: self.subject.level,
            ability: None,
        }
    }

    /// The features that have been reached or picked, and the items that do something.
    pub fn held_powers(&self) -> Vec<Power> {
        let (rules, mut all) = (self.rules, Vec::<Power>::new());
        for (option, level) in self.sources.iter().filter_map(|one| Some((one.option?, one.level)))
        {
            let ability = self.ability_of(&option.name);
            let reached =
                option.linked_features(rules).iter().filter(|feature| feature.level <= level);
            all.extend(reached.map(|one| Power {
                level,
                ability,
                ..self.power(one.content, PowerKind::Feature)
            }));
        }
        for (added, level) in self.sources.iter().filter_map(|one| Some((one.added?, one.level))) {
            let ability = self.ability_of(added.class().unwrap_or(&added.name));
            let reached = added.copy.entry().into_iter().chain(added.features_at(level));
            all.extend(reached.map(|one| Power {
                level,
                ability,
                ..self.power(one, PowerKind::Feature)
            }));
        }
        for (at, entry) in
            self.details.entries.iter().enumerate().filter(|(_, one)| one.kind != kind::SPELL)
        {
            let scroll = entry.written_scroll(rules);
            let Some(content) = scroll.as_ref().or(entry.mechanics(rules)) else { continue };
            let repeats = content.feature.as_ref().is_some_and(|feature| feature.repeatable);
            let is_twice =
                !entry.is_gear() && !repeats && all.iter().any(|own| own.content.id == content.id);
            if is_twice || !entry.is_gear() && !entry.active {
                continue;
            }
            all.push(Power {
                key: entry.id.clone(),
                name: entry.name.as_str().into(),
                entry: Some(at),
                level: self.level_for(entry),
                ability: self.ability_of(entry.cast_as.as_deref().unwrap_or(content.giver())),
                ..self.power(
                    content,
                    if entry.is_gear() { PowerKind::Item } else { PowerKind::Feature },
                )
            });
        }
        all
    }

    /// The monster that this is the sheet of, in an encounter.
    pub fn stat_block(&self) -> Option<&'a Arc<CompendiumEntry>> {
        let entry = self.details.entries.first().filter(|entry| entry.kind == kind::MONSTER)?;
        entry.mechanics(self.rules)
    }

    /// The casting ability of a class, of a subclass's class, or with an attribute's key.
    pub(super) fn ability_of(&self, name: &str) -> Option<usize> {
        let rules = self.rules;
        let name = self.details.casts_with.get(name).map_or(name, SmolStr::as_str);
        let option =
            self.sources.iter().find_map(|one| one.option.filter(|option| option.name == name));
        let class = rules
            .choice(PROFESSION)
            .and_then(|all| all.find(option.and_then(|one| one.of.as_deref()).unwrap_or(name)));
        let key = class.and_then(|class| class.casts.as_ref()).map_or(name, |casts| &casts.ability);
        rules.actions.abilities.iter().position(|own| rules.attributes[own.attribute.at].key == key)
    }

    /// Everything that has actions, whether or not they can be taken now.
    pub fn powers(&self) -> Vec<Power> {
        let mut all = self.held_powers();
        all.extend(self.spells_given(&all));
        for (at, effect) in
            self.details.effects.iter().enumerate().filter(|(_, one)| one.caster.is_none())
        {
            let spell =
                effect.content().filter(|content| content.spell.is_some() && effect.action == 0);
            all.extend(spell.map(|content| Power {
                key: effect.id.clone(),
                level: effect.level,
                ability: effect.ability.as_ref().and_then(|key| self.ability_of(key)),
                ..self.power(content, PowerKind::Ongoing(at))
            }));
        }
        all.extend(self.form().map(|monster| self.power(monster, PowerKind::Form)));
        all.extend(self.common_powers());
        all
    }

    fn common_powers(&self) -> impl Iterator<Item = Power> {
        let common =
            BuiltInPack::of_ruleset(&self.rules.id).and_then(|pack| pack.part(kind::ACTION));
        let entries = common.into_iter().flat_map(|part| part.entries());
        entries.map(|one| self.power(one, PowerKind::Common))
    }

    /// The actions of a power. A spell has its casting, and its other actions once it is cast.
    pub fn actions_of(&self, power: &Power) -> Vec<Usable> {
        let count = power.content.actions.len();
        let places = match power.kind {
            PowerKind::Spell(_) => 0..count.min(1),
            PowerKind::Ongoing(_) => 1..count,
            _ => 0..count,
        };
        // A monster's spells, and what it can do so many times or at some moment, may be traits.
        let is_monster = power.content.monster.is_some() && power.entry.is_some();
        let is_taken = |at: &usize| {
            let action = &power.content.actions[*at];
            let is_used = !action.casts.is_empty()
                || action.uses.is_some()
                || action.outcomes().any(|(_, outcome)| outcome.amounts().next().is_some());
            action.activation != Activation::Trait || is_monster && is_used
        };
        places.filter(is_taken).map(|at| power.usable(at)).collect()
    }

    /// Whether an action is on offer, leaving aside what it costs. A rider is for `weapon`.
    pub fn is_on_offer(&self, usable: &Usable, weapon: Option<&Weapon<'a>>) -> bool {
        let entry = usable.power.entry.map(|at| &self.details.entries[at]);
        let is_out_of_reach = entry.is_some_and(|entry| {
            let is_anothers = entry.is_weapon(self.rules)
                && weapon.is_some_and(|weapon| weapon.entry != usable.power.entry);
            entry.is_gear()
                && (self.form().is_some()
                    || is_anothers
                    || entry.quantity == 0
                    || !entry.attuned && entry.needs_attunement(self.rules))
        });
        let view = View { weapon, ..self.view() }.of_class(usable.power.level);
        // With no weapon to ask about, a rider is taken at the player's word.
        let when = usable
            .action()
            .when
            .as_ref()
            .filter(|_| weapon.is_some() || !usable.action().is_rider());
        !is_out_of_reach && when.is_none_or(|when| view.entry_holds(when))
    }

    /// Why the character's state forbids an action, in the ruleset's words.
    pub fn obstacle_to(&self, usable: &Usable) -> Option<String> {
        let (action, rules) = (usable.action(), &self.rules.actions);
        // A potion can be poured into somebody who is down, and a sheet cannot tell who holds it.
        let is_given = usable.power.is_consumable() && action.is_helpful();
        let takes_time =
            !matches!(action.activation, Activation::Free | Activation::OnHit) && !is_given;
        let applying =
            [(takes_time, &rules.unless), (usable.power.spell().is_some(), &rules.cannot_cast)];
        applying
            .into_iter()
            .filter(|(applies, _)| *applies)
            .find_map(|(_, warnings)| self.messages(warnings).into_iter().next())
    }

    /// What the character can do now, but for riders. One that casts a spell is listed as that spell.
    pub fn usables(&self) -> Vec<Usable> {
        let mut all: Vec<_> =
            self.powers().iter().flat_map(|power| self.actions_of(power)).collect();
        all.retain(|usable| {
            let action = usable.action();
            let is_listed = match usable.power.kind {
                PowerKind::Common => action.is_helpful() || action.harmful || action.save.is_some(),
                PowerKind::Spell(_) => self.ways(usable).iter().any(|way| !way.is_ritual()),
                _ => action.casts.is_empty(),
            };
            is_listed
                && action.activation != Activation::OnHit
                && !action.follows_end
                && self.is_on_offer(usable, None)
        });
        all
    }

    /// What can be done as a rest ends.
    pub fn resting_actions(&self, rest: &Rest) -> Vec<Usable> {
        let is_longest = self.rules.is_longest(rest);
        let wanted = Activation::Takes(if is_longest { Span::LongRest } else { Span::ShortRest });
        let mut powers = self.held_powers();
        powers
            .retain(|power| power.content.actions.iter().any(|action| action.activation == wanted));
        let all = powers.iter().flat_map(|power| self.actions_of(power));
        all.filter(|one| one.action().activation == wanted && self.is_on_offer(one, None)).collect()
    }

    /// What can join a hit with the weapon, or with none a form's or a spell's.
    pub fn riders(&self, weapon: Option<&Weapon<'a>>) -> Vec<Usable> {
        let powers =
            self.powers().into_iter().chain(weapon.and_then(|weapon| self.mastery(weapon)));
        let mut all: Vec<_> = powers.flat_map(|power| self.actions_of(&power)).collect();
        all.retain(|one| {
            let is_rider = one.action().is_rider() || matches!(one.power.kind, PowerKind::Mastery);
            is_rider && self.is_on_offer(one, weapon) && !self.ways(one).is_empty()
        });
        all
    }

    /// The carried weapons that an action's grants can be put on.
    pub fn weapons_for(&self, usable: &Usable) -> Vec<Weapon<'a>> {
        let grants = usable.action().outcomes().filter_map(|(_, outcome)| outcome.grants.as_ref());
        let when = grants.filter_map(|grants| grants.when.as_ref()).next();
        let mut all = self.weapons();
        all.retain(|weapon| {
            weapon.entry.is_some()
                && when.is_none_or(|when| {
                    View { weapon: Some(weapon), ..self.view() }.entry_holds(when)
                })
        });
        all
    }

    /// The weapons that can make an action's strikes. One that makes no strikes has none.
    pub fn weapons_to_strike_with(&self, usable: &Usable) -> Vec<Weapon<'a>> {
        let Some(strikes) = &usable.action().strikes else { return Vec::new() };
        let mut all = self.weapons();
        all.retain(|weapon| {
            let view = View { weapon: Some(weapon), ..self.view() }.of_class(usable.power.level);
            strikes.when.as_ref().is_none_or(|when| view.entry_holds(when))
        });
        all
    }

    pub fn strike_count(&self, usable: &Usable) -> i64 {
        let count = usable.action().strikes.as_ref().and_then(|strikes| strikes.count.as_ref());
        count.map_or(1, |count| self.view().of_class(usable.power.level).entry_number(count))
    }

    /// The actions that can be taken for a roll of that number once its dice are seen.
    pub fn amending(&self, number: &ValueRef) -> Vec<Usable> {
        let Some(at) = self.rules.value_at(&number.key) else { return Vec::new() };
        let is_for_it = |action: &Action| {
            let values = action.amends.as_ref().and_then(|one| self.rules.targets(&one.to).ok());
            values.is_some_and(|values| values.at.contains(&at))
        };
        let mut powers = self.held_powers();
        powers.extend(self.common_powers());
        powers.retain(|power| power.content.actions.iter().any(is_for_it));
        let all = powers.iter().flat_map(|power| self.actions_of(power));
        all.filter(|usable| is_for_it(usable.action())).collect()
    }

    /// The weapon's mastery, if the character can use it.
    pub fn mastery(&self, weapon: &Weapon<'a>) -> Option<Power> {
        let gear = weapon
            .gear
            .filter(|gear| gear.mastery.is_some() && self.masteries().contains(&&gear.id))?;
        Some(
            self.power(
                self.rules.built_in(kind::MASTERY, gear.mastery.as_ref()?)?,
                PowerKind::Mastery,
            ),
        )
    }

    /// The action with that key, among a weapon's too.
    pub fn usable(&self, key: &str, weapon: Option<&Weapon<'a>>) -> Option<Usable> {
        let (power, at) = key.rsplit_once('#')?;
        let mut all =
            self.powers().into_iter().chain(weapon.and_then(|weapon| self.mastery(weapon)));
        let (power, at) = (all.find(|own| own.key == power)?, at.parse().ok()?);
        (at < power.content.actions.len()).then_some(Usable { power, at })
    }
}

/// The action that `typed` names, by its own name or its power's. `part` picks among a power's.
pub fn usable_named<'u>(
    all: &'u [Usable],
    typed: &str,
    part: Option<&str>,
) -> Result<&'u Usable, NotFound> {
    // `Channel Divinity: Turn Undead` is also called by what follows its colon.
    let names = |one: &Usable| {
        let last = |name: &str| name.rsplit(": ").next().unwrap_or_default().into();
        let power = &one.power;
        [
            power.name.clone(),
            one.name().into(),
            one.full_name().into(),
            last(&power.name),
            last(one.name()),
            power.content.name.clone(),
            power.content.id.clone(),
        ]
    };
    let named: Vec<[SmolStr; 7]> = all.iter().map(names).collect();
    let at =
        NameKind::Usable.position(&named, typed, |names| names.each_ref().map(SmolStr::as_str))?;
    let Some(part) = part else { return Ok(&all[at]) };
    let own: Vec<&Usable> = all.iter().filter(|one| one.power.key == all[at].power.key).collect();
    NameKind::Action
        .find(&own, part, |one| [one.name(), one.name().rsplit(": ").next().unwrap_or_default()])
        .copied()
}
