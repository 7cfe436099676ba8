//! Finding which of our gear, and which of our magic items, another tool's item is.

use super::item::{Item, armor_class};
use super::{names, own};
use crate::dice::Expression;
use crate::exchange::LeftOut;
use crate::rules::compendium::{Compendium, CompendiumEntry, Effect, Grants, kind};
use crate::rules::{Entry, Formula, Gear, Operation, Ruleset};
use crate::text::loose;

impl Item {
    /// The entry for a sheet, and anything of the item that it could not hold.
    pub(super) fn into_entry(mut self, compendium: &Compendium) -> (Entry, Option<LeftOut>) {
        let rules = &*compendium.rules;
        let base = self.base_gear(rules);
        if let (Some(gear), Some((_, own))) = (base, self.armor) {
            let more = armor_class(gear).map_or(0, |usual| own - usual);
            self.give("armor_class", Operation::Add, more);
        }
        let (name, entry) = (self.entry.name.clone(), &mut self.entry);
        let is_other =
            |gear: &&Gear| rules.gear.named(&name).is_none_or(|own| own.name != gear.name);
        entry.like = base.filter(is_other).map(|gear| gear.name.clone());
        entry.weight =
            entry.weight.filter(|weight| *weight != base.map_or(0.0, |gear| gear.weight));
        let usual = base.and_then(|gear| gear.damage.as_ref());
        let dice = Expression::parse(&entry.dice).ok();
        let dice = dice.filter(|dice| usual.is_none_or(|own| own.0 != *dice));
        entry.dice = dice.map(|dice| dice.to_string()).unwrap_or_default();

        let scroll = names::scroll_spell(&name, compendium);
        let wanted = if scroll.is_some() { "Spell Scroll" } else { &name };
        let mut lost = None;
        match names::magic_item(wanted, base, compendium) {
            Some(content) => self.link(content, compendium),
            // Foundry gives one use to whatever can be used up.
            None if base.is_some() && self.is_plain(rules) => {
                if self.entry.uses == "1" {
                    (self.entry.uses, self.entry.rest, self.entry.spent) = Default::default();
                }
            }
            None => lost = self.keep_own(compendium),
        }
        let mut entry = self.entry;
        entry.spell = scroll.map(|spell| spell.id.clone());
        entry.attuned = entry.needs_attunement(rules) && self.is_attuned.unwrap_or(entry.active);
        // Tools mark everything as equipped that is not in a chest.
        entry.active &= base.is_some_and(Gear::is_worn)
            || entry.is_weapon(rules)
            || !entry.bonuses.is_empty()
            || entry.content(rules).is_some_and(|content| content.grants.is_some());
        (entry, lost)
    }

    /// The plain gear that it is, or is made of.
    fn base_gear<'a>(&self, rules: &'a Ruleset) -> Option<&'a Gear> {
        let name = &self.entry.name;
        if !self.is_weapon && self.armor.is_none() {
            let plain =
                || names::plain_gear(name.split(['+']).next()?.trim_matches([',', ' ']), rules);
            return rules.gear.named(name).or_else(plain).filter(|gear| !gear.innate);
        }
        let fits =
            |gear: &&Gear| if self.is_weapon { gear.damage.is_some() } else { gear.slot.is_some() };
        let stated =
            [&self.base, name].into_iter().find_map(|one| names::gear(one, rules).filter(fits));
        stated
            .or_else(|| within(name, rules).filter(fits))
            .or_else(|| rules.gear.named(self.armor?.0.usual()))
    }

    /// Whether it is no more than the gear of its name, whose description we have.
    fn is_plain(&self, rules: &Ruleset) -> bool {
        names::plain_gear(&self.entry.name, rules).is_some()
            && !self.needs_attunement
            && self.own.grants.is_none()
    }

    fn link(&mut self, content: &CompendiumEntry, compendium: &Compendium) {
        let effects: Vec<&Effect> =
            content.all_grants().flat_map(|grants| &grants.effects).collect();
        let is_dormant = self.is_attuned == Some(false)
            && content.item.as_ref().is_some_and(|item| item.attunement);
        // Our entry gives these itself, and only while it is attuned.
        let is_ours = |to: &str| effects.iter().any(|effect| effect.to.iter().any(|own| own == to));
        self.entry.bonuses.retain(|bonus| !is_dormant && !is_ours(&bonus.to));
        if content.uses.is_some() {
            (self.entry.uses, self.entry.rest) = Default::default();
        }
        self.entry = compendium.link(&self.entry, content);
    }

    fn keep_own(&mut self, compendium: &Compendium) -> Option<LeftOut> {
        let mut content = std::mem::take(&mut self.own);
        if loose(&self.entry.name).contains("mithral") {
            content.grants.get_or_insert_default().tags.push("mithral".into());
        }
        if self.needs_attunement {
            content.item.get_or_insert_default().attunement = true;
            // A typed bonus would count without attunement.
            for bonus in self.entry.bonuses.drain(..) {
                let change = (bonus.how, Formula::new(&bonus.amount));
                let grants: &mut Grants = content.grants.get_or_insert_default();
                grants.effects.push(Effect::changing(vec![bonus.to], Some(change)));
            }
        }
        let is_magic = self.needs_attunement || content.grants.is_some();
        if !is_magic && content.text.is_empty() && content.actions.is_empty() {
            return None;
        }
        own::keep(
            &mut self.entry,
            content,
            if is_magic { kind::MAGIC_ITEM } else { kind::GEAR },
            compendium,
        )
    }
}

/// The weapon or armour whose name is a part of this one: `City Guard Chain Mail` is chain mail.
pub fn within<'a>(name: &str, rules: &'a Ruleset) -> Option<&'a Gear> {
    let name = loose(name);
    let arms = rules.gear.iter().filter(|gear| gear.damage.is_some() || gear.slot.is_some());
    let stem = |gear: &Gear| loose(&gear.name).trim_end_matches("armor").to_owned();
    arms.filter(|gear| name.contains(&stem(gear))).max_by_key(|gear| stem(gear).len())
}
