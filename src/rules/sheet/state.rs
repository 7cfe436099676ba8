//! How a character stands just now: resources, uses and warnings.

use smol_str::SmolStr;

use super::view::View;
use super::{SaveDc, Sheet};
use crate::rules::formula::EvalError;
use crate::rules::ruleset::Warning;
use crate::rules::{ActiveEffect, Entry, RulesetProblem, Score};
use crate::text;

/// Something about a sheet that its player should know.
#[derive(Clone, Debug, PartialEq)]
pub enum SheetWarning {
    /// In the ruleset's own words.
    FromRuleset(String),
    RulesetMissing {
        name: String,
    },
    BonusIgnored {
        entry: String,
        problem: RulesetProblem,
    },
    /// The names of what the sheet holds and the ruleset has no place for.
    Unplaced(Vec<SmolStr>),
}

impl Sheet<'_> {
    pub(super) fn try_resource_amount(
        &self,
        resource: usize,
    ) -> Result<(i64, Option<i64>), EvalError> {
        // Only slots can be created, and so be more than their maximum.
        let is_slot = || self.rules.actions.slots.iter().any(|slots| slots.resource.at == resource);
        let resource = &self.rules.resources[resource];
        let most =
            resource.limit.map(|limit| self.value(limit)).transpose()?.map(|most| most.max(0));
        let mark = self.marks.get(&resource.key).map_or(0, |mark| i64::from(mark.0));
        let mark =
            mark.clamp(if mark < 0 && is_slot() { -99 } else { 0 }, most.unwrap_or(i64::MAX));
        Ok((if resource.counts_up { mark } else { most.unwrap_or(0) - mark }, most))
    }

    /// How much of a resource there is, and the most that there can be.
    pub fn resource_amount(&self, resource: usize) -> (i64, Option<i64>) {
        self.try_resource_amount(resource).unwrap_or((0, Some(0)))
    }

    /// Makes this the sheet of the same character with another mark on a resource. That is far
    /// cheaper than a new sheet, since what grants them something stays the same.
    pub fn set_mark(&mut self, resource: usize, mark: i32) {
        self.marks.to_mut().set(&self.rules.resources[resource].key, Score(mark));
        self.forget_values();
    }

    /// Whether the character has the resource at all, as only a caster has spell slots.
    pub fn has_resource(&self, resource: usize) -> bool {
        self.resource_amount(resource) != (0, Some(0))
            && self.holds(self.rules.resources[resource].when.as_ref())
    }

    /// How many uses an entry has left, and how many in all.
    pub fn uses(&self, entry: &Entry) -> Option<(i64, i64)> {
        let most = self.amount(&self.rules.formula(&entry.uses).ok()?).max(0);
        Some(((most - i64::from(entry.spent)).max(0), most))
    }

    /// What those of `warnings` that hold have to say.
    pub fn messages(&self, warnings: &[Warning]) -> Vec<String> {
        messages_of(warnings.iter(), &self.view())
    }

    /// What the rules forbid about the sheet as it is, each with the place of its warning.
    pub fn refusals(&self) -> Vec<(usize, String)> {
        let refusing = self.rules.warnings.iter().enumerate().filter(|(_, warning)| warning.refuse);
        refusing
            .filter_map(|(at, warning)| {
                Some((at, self.messages(std::slice::from_ref(warning)).pop()?))
            })
            .collect()
    }

    /// What to say after damage of `amount`, of which `excess` was more than there was health for.
    pub fn reminders(&self, amount: i64, excess: i64) -> Vec<String> {
        let reminders = self.rules.health.iter().flat_map(|health| &health.reminders);
        messages_of(reminders, &View { amount, excess, ..self.view() })
    }

    /// The save that such damage calls for to keep concentrating.
    pub fn concentration_save(&self, amount: i64, excess: i64) -> Option<SaveDc> {
        let view = View { amount, excess, ..self.view() };
        self.rules.health.as_ref()?.reminders.iter().find_map(|reminder| {
            let attribute = &self.rules.attributes[reminder.concentration_save.as_ref()?.at];
            let dc =
                reminder.number.number(&view).ok().filter(|_| view.allows(Some(&reminder.when)))?;
            Some(SaveDc { attribute: attribute.key.clone(), name: attribute.name.clone(), dc })
        })
    }

    /// A word for each thing that must be plain at a glance, such as being down.
    pub fn labels(&self) -> Vec<&str> {
        let holding = self
            .rules
            .warnings
            .iter()
            .filter(|one| one.label.is_some() && self.holds(Some(&one.when)));
        holding.filter_map(|warning| warning.label.as_deref()).collect()
    }

    pub fn missing_health(&self) -> i64 {
        let health =
            self.rules.health.as_ref().map(|health| self.resource_amount(health.resource.at));
        let of_form = self.form_health().map(|(_, now, most)| most - now);
        of_form.or(health.map(|(now, most)| most.unwrap_or(now) - now)).unwrap_or(0)
    }

    /// The conditions that the character is under for having no health, whether or not they are stored.
    pub fn conditions_of_being_down(&self) -> Vec<usize> {
        let Some(health) = &self.rules.health else { return Vec::new() };
        let resource = &self.rules.resources[health.resource.at];
        // Most characters are unhurt, and their maximum need not be worked out.
        let is_down = !self.details.awake_while_down
            && self.marks.get(&resource.key).is_some()
            && matches!(self.resource_amount(health.resource.at), (0, Some(1..)));
        let begins_with_fall =
            health.healing_ends.at.iter().filter(|at| health.begins.at.contains(at));
        begins_with_fall.copied().filter(|_| is_down).collect()
    }

    pub fn is_concentrating(&self) -> bool {
        self.rules
            .actions
            .concentration
            .as_ref()
            .is_some_and(|own| self.conditions.contains(&own.condition.at))
    }

    /// What the character concentrates on, if the sheet knows.
    pub fn concentrating_on(&self) -> Option<&ActiveEffect> {
        self.details.effects.iter().find(|effect| effect.is_own_concentration())
    }

    /// Whether an effect has come to what ends it, as a rage does when its bearer falls.
    pub fn has_run_out(&self, effect: &ActiveEffect) -> bool {
        let ends = effect.source_action().and_then(|action| action.ends_when.as_ref());
        let ends = ends.filter(|_| effect.outcome.is_some());
        ends.is_some_and(|ends| self.view().of_class(effect.level).entry_holds(ends))
    }

    pub fn is_fatal(&self, amount: i64, excess: i64) -> bool {
        let reminders = self.rules.health.iter().flat_map(|health| &health.reminders);
        !messages_of(reminders.filter(|one| one.fatal), &View { amount, excess, ..self.view() })
            .is_empty()
    }

    /// The ruleset's warnings, and what the sheet holds that the ruleset cannot use.
    pub fn warnings(&self) -> Vec<SheetWarning> {
        let (rules, details) = (self.rules, self.details);
        if rules.sheet.is_empty() {
            return vec![SheetWarning::RulesetMissing { name: rules.name.clone() }];
        }
        let mut warnings: Vec<_> =
            self.messages(&rules.warnings).into_iter().map(SheetWarning::FromRuleset).collect();
        for entry in &details.entries {
            for problem in entry
                .bonuses
                .iter()
                .filter_map(|bonus| rules.effect(&bonus.to, bonus.how, &bonus.amount).err())
            {
                warnings.push(SheetWarning::BonusIgnored { entry: entry.name.clone(), problem });
            }
        }
        let adjusted = details.adjustments.iter().map(|adjustment| &adjustment.to);
        let values = adjusted
            .chain(details.training.iter().map(|(key, _)| key))
            .filter(|key| rules.value_at(key).is_none());
        let resources =
            details.marks.iter().map(|(key, _)| key).filter(|key| rules.resource_at(key).is_none());
        let conditions = details
            .conditions
            .iter()
            .filter(|key| rules.conditions.iter().all(|known| known.key != **key));
        let entries = details
            .entries
            .iter()
            .skip(usize::from(self.stat_block().is_some()))
            .filter(|entry| !entry.is_gear() && rules.entry_kind(&entry.kind).is_none());
        let is_listed = |key: &str, held: &str| {
            rules.choice(key).is_some_and(|choice| {
                choice.custom.is_some() || choice.is_per_class() || choice.find(held).is_some()
            })
        };
        let options = self.subject.choices.iter().filter(|(key, held)| !is_listed(key, held));
        let strays =
            options.map(|(_, held)| held).chain(values).chain(resources).chain(conditions).cloned();
        let strays: Vec<_> =
            strays.chain(entries.map(|entry| entry.name.as_str().into())).take(20).collect();
        if !strays.is_empty() {
            warnings.push(SheetWarning::Unplaced(strays));
        }
        warnings
    }
}

fn messages_of<'w>(warnings: impl Iterator<Item = &'w Warning>, view: &View) -> Vec<String> {
    let words = |warning: &Warning| {
        warning.say.replace("{}", &text::integer(warning.number.number(view).unwrap_or(0), false))
    };
    warnings.filter(|warning| warning.when.holds(view) == Ok(true)).map(words).collect()
}
