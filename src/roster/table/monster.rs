//! A monster as a character, so that effects, conditions and damage work on it as on anybody.

use crate::roster::character::{Character, CharacterId};
use crate::rules::compendium::{Compendium, CompendiumEntry, StoredCopy, kind};
use crate::rules::{Bonus, Entry, Operation, Ruleset, Score};

impl Character {
    /// Its one entry is the stat block, with the bonuses that bring the ruleset's numbers to the
    /// printed ones. `None` if `content` is no monster.
    pub fn of_monster(
        id: CharacterId,
        content: &CompendiumEntry,
        compendium: &Compendium,
    ) -> Option<Self> {
        let (rules, monster) = (&*compendium.rules, content.monster.as_ref()?);
        let level = content.actions.iter().filter_map(|action| action.caster_level).max();
        let mut character = Self {
            name: content.name.to_string(),
            level: level.unwrap_or(1).clamp(1, rules.max_level.max(1)),
            attributes: monster.attributes.iter().map(|(key, one)| (key, Score(*one))).collect(),
            ..Self::blank(id, rules)
        };
        let proficiency =
            rules.value_at("proficiency_bonus").filter(|_| !monster.challenge.is_empty());
        let proficiency = proficiency.map(|at| (at, monster.proficiency_bonus().into()));
        // Other numbers are worked out from that one, so it is put right first.
        let mut entry = Entry::new(kind::MONSTER, &content.name);
        entry.bonuses = character.bonuses_to_reach(proficiency, rules);
        character.change_details(|details| details.entries.push(entry.clone()));
        entry.bonuses.extend(character.bonuses_to_reach(printed_numbers(content, rules), rules));
        entry.content_id = Some(content.id.clone());
        entry.copy = (!compendium.ships(content)).then(|| StoredCopy::of(content));
        character.change_details(|details| details.entries = vec![entry]);
        Some(character)
    }

    /// `wanted` has the place of each value in the ruleset, with the number that it is to be.
    fn bonuses_to_reach(
        &self,
        wanted: impl IntoIterator<Item = (usize, i64)>,
        rules: &Ruleset,
    ) -> Vec<Bonus> {
        let sheet = self.sheet(rules);
        let bonus = |(at, wanted): (usize, i64)| {
            let missing = wanted - sheet.value(at).ok()?;
            (missing != 0).then(|| Bonus::new(&rules.values[at].key, Operation::Add, missing))
        };
        wanted.into_iter().filter_map(bonus).collect()
    }
}

/// Each with the place of its value in the ruleset.
fn printed_numbers(content: &CompendiumEntry, rules: &Ruleset) -> Vec<(usize, i64)> {
    let Some(monster) = &content.monster else { return Vec::new() };
    let most = |resource: usize| rules.resources[resource].limit;
    let (health, actions) = (rules.health.as_ref(), &rules.actions);
    let armor = health.and_then(|health| rules.value_at(health.armor.as_ref()?.text().trim()));
    let speed = content.grants.as_ref().and_then(|one| one.speeds.iter().map(|(_, ft)| *ft).max());
    let counts = [
        (health.and_then(|health| most(health.resource.at)), Some(monster.hp.unwrap_or(1).max(1))),
        (actions.armor_class.as_ref().map(|value| value.at), monster.armor_class),
        (actions.speed.as_ref().map(|value| value.at), speed),
        (armor, monster.armor),
    ];
    let slots = content.actions.iter().map(|action| &action.slots).find(|all| !all.is_empty());
    let slots = actions.slots.iter().zip(slots.into_iter().flatten());
    let slots = slots.map(|(kind, count)| (most(kind.resource.at), Some(*count)));
    let initiative = (rules.encounters.initiative.as_ref().map(|one| one.at), monster.initiative);
    let saves = monster.saves.iter().map(|(key, bonus)| {
        (rules.attribute(key).and_then(|one| Some(one.save.as_ref()?.at)), Some(*bonus))
    });
    let skills = monster.skills.iter().map(|(key, bonus)| (rules.value_at(key), Some(*bonus)));
    let counts = counts.into_iter().chain(slots).map(|(at, one)| (at, one.map(i64::from)));
    let bonuses = saves.chain(skills).chain([initiative]).map(|(at, one)| (at, one.map(i64::from)));
    counts.chain(bonuses).filter_map(|(at, number)| at.zip(number)).collect()
}
