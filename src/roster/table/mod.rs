//! What the game master keeps with a roster: its party, notes and encounters.

mod monster;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::character::{Character, CharacterId, numbered};
use crate::rules::is_default;
use crate::text::{optional_whole_number, same_ignoring_case, whole_number};

type Unknown = serde_json::Map<String, serde_json::Value>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "a table")]
pub struct Table {
    #[serde(skip_serializing_if = "is_default")]
    pub notes: String,
    /// The ids of the characters who are in the party.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<String>")]
    pub party: Vec<CharacterId>,
    #[serde(skip_serializing_if = "is_default")]
    pub encounters: Vec<Arc<Encounter>>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "an encounter")]
pub struct Encounter {
    pub id: SmolStr,
    pub name: String,
    pub ruleset: SmolStr,
    #[serde(skip_serializing_if = "is_default")]
    pub notes: String,
    pub tactics: Tactics,
    /// 0 until the fight starts.
    #[serde(deserialize_with = "whole_number")]
    pub round: u32,
    /// The id of the combatant whose turn it is.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>")]
    pub turn: Option<CharacterId>,
    /// That one has taken their action.
    #[serde(skip_serializing_if = "is_default")]
    pub has_acted: bool,
    /// How many actions the fight has had. It makes even a miss a step that can be undone.
    #[serde(deserialize_with = "whole_number", skip_serializing_if = "is_default")]
    pub actions_taken: u32,
    /// That of defeated foes who have been taken out of the order.
    #[serde(deserialize_with = "whole_number", skip_serializing_if = "is_default")]
    pub experience_won: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub is_over: bool,
    pub combatants: Vec<Combatant>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// What the game master has decided about how the fight goes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "tactics")]
pub struct Tactics {
    /// In the forecast, foes all go for the weakest, and not each for anybody.
    pub foes_focus: bool,
    /// In the forecast, the party spends slots only on the fallen.
    pub saves_slots: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub surprised: Option<Side>,
    /// Monsters of one kind share one roll for initiative.
    pub groups_initiative: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Party,
    #[default]
    Foe,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "a combatant")]
pub struct Combatant {
    /// That of `monster`, or else of a character in the roster.
    #[schemars(with = "String")]
    pub id: CharacterId,
    pub side: Side,
    #[serde(deserialize_with = "optional_whole_number", skip_serializing_if = "is_default")]
    pub initiative: Option<i32>,
    /// Of those with one initiative, the lowest of these goes first.
    #[serde(deserialize_with = "whole_number", skip_serializing_if = "is_default")]
    pub coin_toss: u32,
    /// The players' window does not show it.
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// The keys of the actions that wait for their recharge.
    #[serde(skip_serializing_if = "is_default")]
    pub recharging: Vec<SmolStr>,
    /// The keys of the riders that come once a turn, and have come in this one.
    #[serde(skip_serializing_if = "is_default")]
    pub used_this_turn: Vec<SmolStr>,
    #[serde(deserialize_with = "whole_number", skip_serializing_if = "is_default")]
    pub legendary_spent: u32,
    /// A monster has a sheet like anybody's, which only its encounter holds.
    #[serde(skip_serializing_if = "is_default")]
    pub monster: Option<Arc<Character>>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Party { Self::Foe } else { Self::Party }
    }
}

impl Table {
    pub fn is_empty(&self) -> bool {
        is_default(self)
    }

    pub fn encounter(&self, id: &str) -> Option<&Arc<Encounter>> {
        self.encounters.iter().find(|encounter| encounter.id == id)
    }

    pub fn monsters(&self) -> impl Iterator<Item = &Character> {
        self.encounters
            .iter()
            .flat_map(|one| &one.combatants)
            .filter_map(|one| one.monster.as_deref())
    }

    /// Mends what an editor may have left: a missing or repeated id, and NUL in text.
    pub(super) fn mend(&mut self) {
        let replace_nuls = |text: &mut String| *text = text.replace('\0', "\u{FFFD}");
        let mut taken = std::collections::HashSet::new();
        replace_nuls(&mut self.notes);
        for encounter in self.encounters.iter_mut().map(Arc::make_mut) {
            [&mut encounter.name, &mut encounter.notes].into_iter().for_each(replace_nuls);
            while encounter.id.is_empty() || !taken.insert(encounter.id.clone()) {
                let id = CharacterId::from(encounter.id.as_str()).derive(encounter.name.as_bytes());
                encounter.id = id.as_str().into();
            }
            let mut taken = std::collections::HashSet::new();
            encounter.combatants.retain_mut(|Combatant { id, monster, .. }| {
                let Some(monster) = monster.as_mut().map(Arc::make_mut) else {
                    return taken.insert(id.clone());
                };
                monster.replace_nuls();
                while id.as_str().is_empty() || !taken.insert(id.clone()) {
                    *id = id.derive(monster.name.as_bytes());
                }
                monster.id = id.clone();
                true
            });
        }
    }

    /// The lowest id keeps the name, so that two machines that merge each other's work agree.
    pub(super) fn number_repeated_names(&mut self) {
        for at in 0..self.encounters.len() {
            let own = &self.encounters[at];
            let is_namesake = |other: &Arc<Encounter>| {
                other.id < own.id && same_ignoring_case(&other.name, &own.name)
            };
            if self.encounters.iter().any(is_namesake) {
                let name = numbered(&own.name, self.encounters.iter().map(|one| one.name.as_str()));
                Arc::make_mut(&mut self.encounters[at]).name = name;
            }
        }
    }
}

impl Encounter {
    pub fn is_running(&self) -> bool {
        self.round > 0 && !self.is_over
    }

    pub fn combatant(&self, id: &CharacterId) -> Option<&Combatant> {
        self.combatants.iter().find(|one| one.id == *id)
    }
}
