//! The spells that an action casts.

use std::collections::BTreeMap;

use tr::tr;

use super::writer::{Writer, remarked, sentence};
use crate::rules::compendium::{Action, SpellToCast, kind};
use crate::text::{self, joined};

/// What a spell in a monster's list draws on, in the order that they are listed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Supply {
    AtWill,
    Slots(u32),
    Daily(std::cmp::Reverse<u32>),
}

pub fn to_hit(bonus: i64) -> String {
    tr!("{bonus} to hit", bonus = text::integer(bonus, true))
}

impl Writer<'_> {
    /// A monster's list has a line for each supply.
    pub fn casts(&self, action: &Action) -> String {
        let own_dc = action.dc.as_ref().filter(|_| !action.is_rolled());
        let how = [
            action.caster_level.map(|level| tr!("caster level {level}", level)),
            action.ability.as_deref().map(|key| self.attribute(key)),
            own_dc.map(|dc| tr!("save DC {dc}", dc = self.number(dc))),
            action.to_hit.filter(|_| !action.is_rolled()).map(|bonus| to_hit(bonus.into())),
        ];
        let how = joined(how.into_iter().flatten(), ", ");
        let casts = remarked(&tr!("casts" | "casts one of these" % action.casts.len()), &how);
        match &action.casts[..] {
            [] => how,
            [_, _, ..] if self.entry.monster.is_some() => {
                joined([format!("{casts}:")].into_iter().chain(self.by_supply(action)), "\n")
            }
            all => {
                format!("{casts}: {}", joined(all.iter().map(|one| self.spell_to_cast(one)), ", "))
            }
        }
    }

    fn by_supply(&self, action: &Action) -> Vec<String> {
        let mut lists = BTreeMap::<Supply, Vec<String>>::new();
        for cast in &action.casts {
            let spell = self.compendium.linked(self.entry, kind::SPELL, &cast.spell);
            let level = spell.and_then(|spell| spell.spell.as_ref()?.level);
            let has_slots = !action.slots.is_empty() && cast.only != "at will";
            let supply = match (cast.per_day, level) {
                (Some(count), _) => Supply::Daily(std::cmp::Reverse(count)),
                (None, Some(0)) => Supply::AtWill,
                (None, _) if has_slots => Supply::Slots(level.unwrap_or(0)),
                (None, _) => Supply::AtWill,
            };
            let only =
                if has_slots || cast.only != "at will" { cast.only.clone() } else { String::new() };
            let cast = SpellToCast { per_day: None, only, ..cast.clone() };
            lists.entry(supply).or_default().push(self.spell_to_cast(&cast));
        }
        // Slots of a level with no spell of its own still cast lower ones.
        for (level, _) in (1..).zip(&action.slots).filter(|(_, count)| **count > 0) {
            lists.entry(Supply::Slots(level)).or_default();
        }
        let line = |(supply, spells): (Supply, Vec<String>)| {
            let supply = match supply {
                Supply::AtWill => tr!("at will"),
                Supply::Slots(0) => tr!("with slots"),
                Supply::Slots(level) => {
                    let count = action.slots.get(level as usize - 1).copied().unwrap_or(0);
                    tr!("level {level} ({n} slot)" | "level {level} ({n} slots)" % count, level)
                }
                Supply::Daily(count) => tr!("each once a day" | "each {n} times a day" % count.0),
            };
            sentence(&joined([supply, spells.join(", ")], ": "))
        };
        lists.into_iter().map(line).collect()
    }
}
