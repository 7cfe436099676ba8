//! Whether the keys and formulas in a pack mean something in a ruleset.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::action::{Action, Outcome};
use super::amount::{Amount, Uses};
use super::built_in::BuiltInPack;
use super::choice::EntryChoice;
use super::entry::CompendiumEntry;
use super::grants::{Effect, Grants};
use super::kind;
use super::pack::Pack;
use crate::rules::formula::{Formula, Kind};
use crate::rules::ruleset::{Checked, Within, each, id_from_name, is_entry_id, require};
use crate::rules::{NameKind, Ruleset, RulesetProblem as Problem};

const DEEPEST_ALSO: usize = 8;
const DEEPEST_CHOICE: usize = 8;

struct Checker<'a> {
    rules: &'a Ruleset,
    conditions: Vec<&'a str>,
}

impl Pack {
    /// An error's path is the place in the file that [`Pack::written`] would give.
    pub fn check(&self, rules: &Ruleset) -> Checked {
        let checker = Checker::new(rules, Some(self));
        let mut counts = FxHashMap::<&str, usize>::default();
        self.entries().iter().try_for_each(|entry| {
            let at = *counts.entry(entry.kind()).and_modify(|at| *at += 1).or_default();
            let list = format!("compendium.{}", entry.kind());
            checker.kind(entry.kind()).within(&list)?;
            checker.entry(entry).at(&list, at)
        })
    }
}

impl CompendiumEntry {
    /// `pack` is the one that it is in, which may have conditions of its own.
    pub fn check(&self, rules: &Ruleset, pack: Option<&Pack>) -> Checked {
        Checker::new(rules, pack).entry(self)
    }
}

fn depth(grants: &Grants) -> usize {
    grants.also.iter().map(|more| depth(more) + 1).max().unwrap_or(0)
}

fn one_of<'a>(kind: NameKind, key: &str, known: impl Iterator<Item = &'a str> + Clone) -> Checked {
    match known.clone().any(|own| own == key) {
        true => Ok(()),
        false => Err(kind.not_found(key, known).into()),
    }
}

impl<'a> Checker<'a> {
    fn new(rules: &'a Ruleset, pack: Option<&'a Pack>) -> Self {
        let built_in =
            BuiltInPack::of_ruleset(&rules.id).and_then(|pack| pack.part(kind::CONDITION));
        let entries = built_in.into_iter().chain(pack).flat_map(Pack::entries);
        let conditions = entries.filter(|entry| entry.kind() == kind::CONDITION);
        let own = rules.conditions.iter().map(|condition| condition.key.as_str());
        Self { rules, conditions: own.chain(conditions.map(|one| one.short_id())).collect() }
    }

    fn kind(&self, key: &str) -> Checked {
        let own = self.rules.entries.iter().map(|kind| kind.key.as_str());
        one_of(NameKind::EntryKind, key, kind::ALL.into_iter().chain(own))
    }

    fn attribute(&self, field: &str, key: Option<&SmolStr>) -> Checked {
        let known = self.rules.attributes.iter().map(|one| one.key.as_str());
        key.map_or(Ok(()), |key| one_of(NameKind::Attribute, key, known)).within(field)
    }

    fn resource(&self, key: Option<&SmolStr>) -> Checked {
        let all = self.rules.resources.iter();
        let known = all.flat_map(|one| [Some(&one.key), one.group.as_ref()]).flatten();
        key.map_or(Ok(()), |key| one_of(NameKind::Resource, key, known.map(SmolStr::as_str)))
            .within("resource")
    }

    fn mode(&self, field: &str, name: Option<&SmolStr>) -> Checked {
        let known = self.rules.rolls.iter().flat_map(|roll| &roll.modes).map(|mode| &*mode.name);
        name.map_or(Ok(()), |name| one_of(NameKind::Mode, name, known)).within(field)
    }

    fn conditions(&self, field: &str, keys: &[SmolStr]) -> Checked {
        let known = self.conditions.iter().copied();
        each(field, keys, |_, key| one_of(NameKind::Condition, key, known.clone()))
    }

    fn values(&self, field: &str, keys: &[SmolStr]) -> Checked {
        each(field, keys, |_, key| Ok(self.rules.targets(std::slice::from_ref(key)).map(drop)?))
    }

    fn formula(&self, field: &str, formula: Option<&Formula>, kind: Kind) -> Checked {
        let read = formula.map(|formula| self.rules.entry_formula(formula.text(), kind));
        read.transpose().map(drop).map_err(Into::into).within(field)
    }

    fn entry(&self, entry: &CompendiumEntry) -> Checked {
        if let Some(monster) = &entry.monster {
            for (field, scores) in [("attributes", &monster.attributes), ("saves", &monster.saves)]
            {
                let mut keys = scores.iter().map(|(key, _)| key);
                keys.try_for_each(|key| self.attribute(field, Some(key))).within("monster")?;
            }
        }
        let weight = entry.item.as_ref().and_then(|item| item.weight).unwrap_or(0.0);
        require((0.0..=1e6).contains(&weight), Problem::WeightOutOfRange).within("item.weight")?;
        let level = entry.spell.as_ref().and_then(|spell| spell.level);
        require(level <= Some(99), Problem::TooMany { most: 99 }).within("spell.level")?;
        entry.check_size()?;
        if let Some(feature) = &entry.feature {
            self.formula("requires", feature.requires.as_ref(), Kind::Condition)
                .within("feature")?;
            let die_fits = feature.die.is_none_or(|die| (1..=1_000).contains(&die));
            require(die_fits, Problem::TooMany { most: 1_000 }).within("feature.die")?;
        }
        self.choices(&entry.choices, DEEPEST_CHOICE)?;
        self.uses(entry.uses.as_deref())?;
        entry.grants.iter().try_for_each(|grants| self.grants(grants)).within("grants")?;
        each("actions", &entry.actions, |_, action| self.action(action, entry))
    }

    fn choices(&self, all: &[Arc<EntryChoice>], depth: usize) -> Checked {
        require(all.is_empty() || depth > 0, Problem::TooMany { most: DEEPEST_CHOICE })
            .within("choices")?;
        each("choices", all, |at, choice| {
            require(!choice.id.is_empty() && is_entry_id(&choice.id), Problem::BadEntryId)
                .within("id")?;
            let is_new = all[..at].iter().all(|other| other.id != choice.id);
            require(is_new, Problem::GivenTwice(choice.id.clone())).within("id")?;
            require(!choice.name.trim().is_empty(), Problem::EmptyName).within("name")?;
            self.choice(choice, depth)
        })
    }

    fn choice(&self, choice: &EntryChoice, depth: usize) -> Checked {
        let rules = self.rules;
        let gear = |name: &SmolStr| match rules.gear.named(name) {
            Some(_) => Ok(()),
            None => {
                Err(NameKind::Gear.not_found(name, rules.gear.iter().map(|one| &one.name)).into())
            }
        };
        require(choice.sources() > 0, Problem::NoOptions)?;
        self.formula("count", choice.count.as_ref(), Kind::Number)?;
        each("levels", &choice.levels, |at, level| {
            require(
                !choice.levels[..at].contains(level),
                Problem::GivenTwice(level.to_string().into()),
            )
        })?;
        let picks = rules
            .choices
            .iter()
            .flat_map(|own| own.options.iter().map(|one| &one.grants).chain(&own.custom));
        let offers = picks
            .chain([&rules.grants])
            .filter_map(|grant| Some(grant.place.as_ref()?.key.as_str()));
        let named = choice.points.iter().flat_map(|points| &points.offer);
        let mut named = named.chain(choice.stands_for.iter().map(|(key, _)| key));
        named.try_for_each(|key| one_of(NameKind::Offer, key, offers.clone()))?;
        self.values("skills", &choice.skills)?;
        self.values("expertise", &choice.expertise)?;
        rules.listed(&choice.gear).into_iter().try_for_each(gear).within("gear")?;
        rules.listed(&choice.masteries).into_iter().try_for_each(gear).within("masteries")?;
        choice.abilities.iter().try_for_each(|key| self.attribute("abilities", Some(key)))?;
        let mut among = choice.points.iter().flat_map(|points| &points.among);
        among.try_for_each(|key| self.attribute("among", Some(key))).within("points")?;
        if let Some(spells) = &choice.spells {
            self.formula("highest", spells.highest.as_ref(), Kind::Number).within("spells")?;
            self.attribute("cast_with", spells.cast_with.as_ref()).within("spells")?;
        }
        each("options", &choice.options, |at, option| {
            let is_new = choice.options[..at]
                .iter()
                .all(|other| id_from_name(&other.name) != id_from_name(&option.name));
            require(is_new, Problem::GivenTwice(option.name.clone())).within("name")?;
            require(!option.name.trim().is_empty(), Problem::EmptyName).within("name")?;
            option.gear.iter().try_for_each(|(name, _)| gear(name)).within("gear")?;
            option
                .coins
                .iter()
                .try_for_each(|(key, _)| self.resource(Some(key)))
                .within("coins")?;
            self.choices(&option.choices, depth - 1)
        })
    }

    fn uses(&self, uses: Option<&Uses>) -> Checked {
        let check = |uses: &Uses| {
            self.formula("count", uses.count.as_ref(), Kind::Number)?;
            self.resource(uses.resource.as_ref())
        };
        uses.map_or(Ok(()), check).within("uses")
    }

    fn action(&self, action: &Action, entry: &CompendiumEntry) -> Checked {
        self.uses(action.uses.as_deref())?;
        self.resource(action.resource.as_ref())?;
        self.attribute("save", action.save.as_ref())?;
        self.attribute("ability", action.ability.as_ref())?;
        self.formula("dc", action.dc.as_ref(), Kind::Number)?;
        self.formula("attack_bonus", action.attack_bonus.as_ref(), Kind::Number)?;
        for (key, outcome) in action.outcomes() {
            self.formula("heals_up_to", outcome.heals_up_to.as_ref(), Kind::Number).within(key)?;
        }
        self.formula("when", action.when.as_ref(), Kind::Condition)?;
        self.formula("ends_when", action.ends_when.as_ref(), Kind::Condition)?;
        if let Some(strikes) = &action.strikes {
            self.formula("count", strikes.count.as_ref(), Kind::Number).within("strikes")?;
            self.formula("when", strikes.when.as_ref(), Kind::Condition).within("strikes")?;
        }
        action.amends.iter().try_for_each(|one| self.values("to", &one.to)).within("amends")?;
        let is_on_a_d6 = action.recharge.is_none_or(|least| (1..=6).contains(&least));
        require(is_on_a_d6, Problem::LevelsOutOfRange { most: 6 }).within("recharge")?;
        require(action.hit.is_none() || action.attack.is_some(), Problem::HitWithoutAttack)
            .within("hit")?;
        let follows_save = action.failure.is_some() || action.success.is_some();
        require(!follows_save || action.save.is_some(), Problem::FailureWithoutSave)?;
        each("multiattack", &action.multiattack, |_, part| {
            let known = entry.actions.iter().map(|other| other.name.as_str());
            each("of", &part.of, |_, name| one_of(NameKind::Action, name, known.clone()))
        })?;
        action.outcomes().try_for_each(|(key, outcome)| self.outcome(outcome).within(key))
    }

    fn outcome(&self, outcome: &Outcome) -> Checked {
        each("damage", &outcome.damage, |_, amount| self.amount(amount))?;
        outcome.healing.iter().try_for_each(|one| self.amount(one)).within("healing")?;
        outcome.temporary_hp.iter().try_for_each(|one| self.amount(one)).within("temporary_hp")?;
        outcome.blocks.iter().try_for_each(|one| self.amount(one)).within("blocks")?;
        each("restores", &outcome.restores, |_, restores| {
            self.resource(restores.resource.as_ref())?;
            self.formula("amount", restores.amount.as_ref(), Kind::Number)
        })?;
        let levels = outcome.slots_back.as_ref().map(|slots| &slots.levels);
        self.formula("levels", levels, Kind::Number).within("slots_back")?;
        let mut replaced = outcome.form.iter().flat_map(|form| &form.attributes);
        replaced.try_for_each(|key| self.attribute("attributes", Some(key))).within("form")?;
        self.conditions("conditions", &outcome.conditions)?;
        self.conditions("ends", &outcome.ends)?;
        outcome.grants.iter().try_for_each(|grants| self.grants(grants)).within("grants")
    }

    fn amount(&self, amount: &Amount) -> Checked {
        require(amount.first_dice().is_some() || amount.plus.is_some(), Problem::EmptyAmount)?;
        self.formula("when", amount.when.as_ref(), Kind::Condition)?;
        self.formula("plus", amount.plus.as_ref(), Kind::Number)
    }

    fn grants(&self, grants: &Grants) -> Checked {
        each("effects", &grants.effects, |_, effect| self.effect(effect))?;
        each("extra_damage", &grants.extra_damage, |_, amount| self.amount(amount))?;
        self.conditions("condition_immunities", &grants.condition_immunities)?;
        self.mode("attacked_with", grants.attacked_with.as_ref())?;
        self.values("trains", &grants.trains)?;
        self.formula("when", grants.when.as_ref(), Kind::Condition)?;
        grants.evades.iter().try_for_each(|key| self.attribute("evades", Some(key)))?;
        each("spell_bonuses", &grants.spell_bonuses, |_, bonus| {
            self.formula("when", bonus.when.as_ref(), Kind::Condition)?;
            self.mode("saved_with", bonus.saved_with.as_ref())?;
            self.formula("rerolls", bonus.rerolls.as_ref(), Kind::Number)?;
            self.formula("heals_caster", bonus.heals_caster.as_ref(), Kind::Number)?;
            self.formula("plus", bonus.plus.as_ref(), Kind::Number)
        })?;
        // A character's copy of the entry lies deep in the roster, and JSON's depth has a limit.
        require(depth(grants) <= DEEPEST_ALSO, Problem::AlsoTooDeep { most: DEEPEST_ALSO })
            .within("also")?;
        each("also", &grants.also, |_, more| self.grants(more))
    }

    fn effect(&self, effect: &Effect) -> Checked {
        let others =
            [effect.mode.is_some(), effect.dice.is_some(), effect.best_of_two, effect.fails];
        let formulas = effect.changes().count() + effect.roll_formulas().count();
        let count = formulas + others.into_iter().filter(|is_given| *is_given).count();
        require(count == 1, Problem::EffectNeedsOneChange)?;
        let mut for_roll = effect.roll_formulas();
        for_roll
            .try_for_each(|(key, _, formula)| self.formula(key, Some(formula), Kind::Number))?;
        require(!effect.to.is_empty(), Problem::EmptyName).within("to")?;
        self.values("to", &effect.to)?;
        self.mode("mode", effect.mode.as_ref())?;
        self.formula("when", effect.when.as_ref(), Kind::Condition)?;
        effect
            .changes()
            .try_for_each(|(how, formula)| self.formula(&how.key(), Some(formula), Kind::Number))
    }
}
