//! Advantage and its like that depend on whom a roll is against, which only a fight can tell.

use smol_str::SmolStr;

use super::view::View;
use super::{ModeCall, Sheet, Weapon};
use crate::rules::compendium::{Action, Activation};
use crate::rules::ruleset::Effect;
use crate::rules::{Situation, Situations};

impl<'a> Sheet<'a> {
    /// The modes that the value at `at` is rolled in because of `situations`.
    pub(super) fn situational_calls(
        &self,
        at: usize,
        view: View<'_, 'a>,
        situations: Situations,
    ) -> Vec<ModeCall> {
        if situations == Situations::default() {
            return Vec::new();
        }
        let call = |effect: &Effect, name: &str| {
            let holds = self.rules.encounters.judge(effect.if_asked.as_ref()?, situations)?;
            let mode = effect.mode.as_ref().filter(|_| holds && effect.to.at.contains(&at))?;
            Some(ModeCall { mode: mode.into(), source: name.into() })
        };
        let own = self.possible(at, view, |effect, _| effect.mode.is_some()).unwrap_or_default();
        let mut calls: Vec<_> = own.iter().filter_map(|one| call(one.effect, one.name)).collect();
        for one in self.monster_traits() {
            let grants = one.result.iter().filter_map(|result| result.grants.as_ref());
            let effects = grants.flat_map(|all| all.linked(self.rules)).flat_map(|one| one.effects);
            calls.extend(effects.filter_map(|effect| call(&effect, &one.name)));
        }
        calls
    }

    /// Those of the monster that this is the sheet of.
    fn monster_traits(&self) -> impl Iterator<Item = &Action> {
        let actions = self.stat_block().into_iter().flat_map(|content| &content.actions);
        actions.filter(|action| action.activation == Activation::Trait)
    }

    /// The modes in which the character is attacked, and the ids of the effects that this uses up.
    pub fn attacked_with(&self, situations: Situations) -> (Vec<ModeCall>, Vec<SmolStr>) {
        let (mut calls, mut used_up) = (Vec::new(), Vec::new());
        for benefit in &self.benefits {
            let (grants, rules) = (&benefit.part.grants, &self.rules.encounters);
            let Some(mode) = &grants.attacked_with else { continue };
            let holds =
                !grants.waits_to_be_asked() || rules.judge(&grants.only, situations) == Some(true);
            if holds && self.view().of(benefit.origin).allows(benefit.part.when.as_ref()) {
                calls.push(ModeCall { mode: mode.clone(), source: benefit.name.clone() });
                let is_once = rules.situations.get(&grants.only) == Some(&Situation::Once);
                let effect = benefit.origin.effect.filter(|_| is_once);
                used_up.extend(effect.map(|at| self.details.effects[at].id.clone()));
            }
        }
        (calls, used_up)
    }

    pub fn situations_of_weapon(&self, weapon: &Weapon) -> Situations {
        let is_ranged = weapon.gear.is_some_and(|gear| gear.tags.iter().any(|tag| tag == "ranged"));
        let content = weapon.entry.and_then(|at| self.details.entries[at].content(self.rules));
        let is_magic = content.and_then(|one| one.item.as_ref()?.rarity).is_some();
        Situations::IN_A_FIGHT
            .with_if(Situation::Melee, !is_ranged)
            .with_if(Situation::Ranged, is_ranged)
            .with_if(Situation::Nonmagical, !is_magic)
    }

    pub fn armor_class(&self) -> Option<i64> {
        self.value(self.rules.actions.armor_class.as_ref()?.at).ok()
    }

    /// Whether nothing in the character's state keeps them from taking actions.
    pub fn can_act(&self) -> bool {
        !self.rules.actions.unless.iter().any(|warning| self.holds(Some(&warning.when)))
    }

    pub fn is_helpless(&self) -> bool {
        self.rules.encounters.helpless.at.iter().any(|at| self.conditions.contains(at))
    }
}
