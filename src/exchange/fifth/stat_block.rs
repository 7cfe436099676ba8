//! A monster from another tool: a sheet whose first entry is its stat block, as in an encounter.

use super::{ABILITIES, SKILLS, modifier, own};
use crate::exchange::LeftOut;
use crate::roster::Character;
use crate::rules::compendium::{Compendium, CompendiumEntry, StoredCopy, kind};
use crate::rules::{Entry, Ruleset, Sheet};

pub fn entry(
    block: CompendiumEntry,
    name: &str,
    compendium: &Compendium,
) -> (Entry, Option<LeftOut>) {
    let mut entry = Entry::new(kind::MONSTER, name);
    let lost = own::keep(&mut entry, block, kind::MONSTER, compendium);
    (entry, lost)
}

/// Prints the sheet's numbers in its stat block, so that the block is whole by itself.
pub fn print_numbers(character: &mut Character, rules: &Ruleset) {
    let sheet = character.sheet(rules);
    let Some(block) = sheet.stat_block().map(|block| with_numbers(block, &sheet)) else { return };
    character.change_details(|details| details.entries[0].copy = Some(StoredCopy::of(&block)));
}

fn with_numbers(block: &CompendiumEntry, sheet: &Sheet) -> CompendiumEntry {
    let mut block = block.clone();
    let signed = |key: &str| sheet.get(key).map(|number| number.clamp(-999, 999) as i32);
    let count = |key: &str| sheet.get(key).map(|number| number.clamp(0, 1_000_000) as u32);
    let if_trained = |key: &str, ability: &str| {
        signed(key).filter(|bonus| Some(i64::from(*bonus)) != sheet.get(ability).map(modifier))
    };
    let monster = block.monster.get_or_insert_default();
    (monster.armor_class, monster.hp) = (count("armor_class"), count("max_hp"));
    (monster.initiative, monster.passive_perception) =
        (signed("initiative"), count("passive_perception"));
    monster.attributes =
        ABILITIES.into_iter().filter_map(|key| Some((key, signed(key)?))).collect();
    let save = |key: &'static str| Some((key, if_trained(&format!("{key}_save"), key)?));
    monster.saves = ABILITIES.into_iter().filter_map(save).collect();
    let skill = |(key, ability, ..): (&'static str, usize, &str, i64)| {
        Some((key, if_trained(key, ABILITIES[ability])?))
    };
    monster.skills = SKILLS.into_iter().filter_map(skill).collect();
    let mut slots: Vec<u32> =
        (1..=9).map(|level| count(&format!("spell_slots_{level}_max")).unwrap_or(0)).collect();
    while slots.pop_if(|count| *count == 0).is_some() {}
    if let Some(casting) = block.actions.iter_mut().find(|action| !action.slots.is_empty()) {
        casting.slots = slots;
    }
    block
}
