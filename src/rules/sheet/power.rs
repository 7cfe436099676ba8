//! Something of a character's that has actions: a feature, an item, a spell.

use std::sync::Arc;

use smol_str::{SmolStr, format_smolstr};

use crate::rules::compendium::{Action, Activation, AttackKind, CompendiumEntry, Range};
use crate::rules::{Situation, Situations};

#[derive(Clone, Debug)]
pub struct Power {
    /// The id of its entry or its effect, or else of its content.
    pub key: SmolStr,
    pub name: SmolStr,
    pub content: Arc<CompendiumEntry>,
    pub kind: PowerKind,
    /// The place of its entry on the sheet.
    pub entry: Option<usize>,
    /// In the class that gives it, or else the character's.
    pub level: u32,
    /// The place among the ruleset's casting abilities of the one that it is used with.
    pub ability: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum PowerKind {
    Feature,
    Item,
    Spell(SpellState),
    /// What can still be done with a spell that was cast, with the place of its effect.
    Ongoing(usize),
    /// The monster whose form the character has.
    Form,
    /// What anybody can do.
    Common,
    Mastery,
}

#[derive(Clone, Debug)]
pub struct SpellState {
    pub level: u32,
    pub readiness: Readiness,
    /// The class whose spell it is.
    pub class: Option<SmolStr>,
    /// The actions that cast it with no slot, each with its place among what that one casts.
    pub free: Vec<(Usable, usize)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Readiness {
    Prepared,
    Unprepared,
    /// With the name of what keeps it prepared.
    Always(SmolStr),
    /// No slot can cast it, only the feature or item that has it.
    Borrowed,
}

/// One action of a power.
#[derive(Clone, Debug)]
pub struct Usable {
    pub power: Power,
    pub at: usize,
}

/// What an action is paid with.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Payment {
    /// The first way that the character can afford.
    #[default]
    Usual,
    /// The key of a resource.
    Slot(SmolStr),
    Ritual,
    /// The key of a power's action, and the place of the spell among what that casts.
    From(SmolStr, usize),
    /// The table has the last word: nothing is spent, and nothing stands in the way.
    Nothing,
}

impl Power {
    pub fn spell(&self) -> Option<&SpellState> {
        match &self.kind {
            PowerKind::Spell(spell) => Some(spell),
            _ => None,
        }
    }

    pub fn is_consumable(&self) -> bool {
        self.content.item.as_ref().is_some_and(|item| item.consumable)
    }

    pub fn usable(&self, at: usize) -> Usable {
        Usable { power: self.clone(), at }
    }
}

impl PartialEq for Usable {
    fn eq(&self, other: &Self) -> bool {
        (&self.power.key, self.at) == (&other.power.key, other.at)
    }
}

impl Usable {
    pub fn action(&self) -> &Action {
        &self.power.content.actions[self.at]
    }

    pub fn key(&self) -> SmolStr {
        format_smolstr!("{}#{}", self.power.key, self.at)
    }

    /// Whether it is for its user when no target is named: a help, or a backlash.
    pub fn is_for_user(&self) -> bool {
        let action = self.action();
        let backfires = self.power.content.spell.is_none()
            && action.range == Some(Range::OnSelf)
            && action.area.is_none()
            && (action.save.is_some()
                || action.attack.is_none() && action.damage().next().is_some())
            && !action.is_rider();
        action.is_helpful() && !action.for_others || backfires
    }

    /// What is rolled along with a spell's casting: what follows at once, as an ice knife's burst
    /// does, or the first thing that follows from a casting which rolls nothing itself.
    pub fn companions(&self) -> Vec<Self> {
        let (casting, actions) = (self.action(), &self.power.content.actions);
        let rolls = |action: &Action| action.save.is_some() || action.damage().next().is_some();
        let later = (1..actions.len())
            .filter(|at| actions[*at].activation == Activation::Free && rolls(&actions[*at]));
        let count = match self.power.spell() {
            Some(_) if casting.duration.is_none() => actions.len(),
            Some(_) => usize::from(casting.outcomes().next().is_none()),
            None => 0,
        };
        later.take(count).map(|at| self.power.usable(at)).collect()
    }

    /// An attack that can be either is taken to be made in melee.
    pub fn situations(&self) -> Situations {
        let (attack, is_spell) = (self.action().attack, self.power.content.spell.is_some());
        let is_ranged = matches!(attack, Some(AttackKind::Ranged | AttackKind::RangedSpell));
        Situations::IN_A_FIGHT
            .with_if(Situation::Melee, attack.is_some() && !is_ranged)
            .with_if(Situation::Ranged, is_ranged)
            .with_if(Situation::Spell, is_spell)
            .with_if(Situation::Nonmagical, !is_spell && attack.is_some_and(|one| !one.is_spell()))
    }

    /// The action's own name, or else the power's.
    pub fn name(&self) -> &str {
        Some(self.action().name.as_str())
            .filter(|name| !name.is_empty())
            .unwrap_or(&self.power.name)
    }

    /// With the power's name too, where the action's alone would not say whose it is.
    pub fn full_name(&self) -> String {
        let (own, power) = (self.name(), &self.power.name);
        match own.contains(power.as_str()) || self.power.content.monster.is_some() {
            true => own.into(),
            false if power.contains(own) => power.to_string(),
            false => format!("{power}: {own}"),
        }
    }
}
