//! An actor's items other than its classes: gear, features and spells.

use serde_json::Value;

use super::activities::Acting;
use super::actor::{Actor, is_gear, system};
use super::gear;
use crate::exchange::LeftOut;
use crate::exchange::fifth::{Imported5e, ImportedEntry};
use crate::exchange::lenient::Lenient;
use crate::exchange::prose::terms;
use crate::rules::compendium::Spell;

/// Each school, by Foundry's key for it.
pub const SCHOOLS: [(&str, &str); 8] = [
    ("abj", "abjuration"),
    ("con", "conjuration"),
    ("div", "divination"),
    ("enc", "enchantment"),
    ("evo", "evocation"),
    ("ill", "illusion"),
    ("nec", "necromancy"),
    ("trs", "transmutation"),
];

pub fn read(actor: &Actor, imported: &mut Imported5e) {
    for item in &actor.all_items {
        let (acting, name) = (Acting::new(actor, item), item["name"].text());
        match item["type"].text() {
            "class" | "subclass" | "race" | "background" => {}
            // Foundry keeps a copy of each spell that gear casts. Here it comes and goes with the gear.
            "spell" if caster_of(actor, item).is_some_and(is_gear) && !actor.is_npc() => {}
            "spell" => spell(&acting, imported.spell(name, system(item)["level"].or_zero(), true)),
            "feat" if actor.is_npc() => {}
            "feat" => {
                let kind = if system(item).at("type.value") == "feat" { "feat" } else { "feature" };
                imported
                    .entry(kind, name)
                    .limited(acting.limit())
                    .described(acting.text())
                    .with_actions(acting.actions())
                    .unread = acting.unread.take();
            }
            "weapon" if name == "Unarmed Strike" && !actor.is_npc() => {}
            _ if is_gear(item) => {
                imported.items.push(gear::read(&acting));
                imported
                    .left_out
                    .extend(acting.unread.take().into_iter().filter(|_| item["type"] == "weapon"));
            }
            other => {
                imported.left_out.push(LeftOut::Item { name: name.into(), kind: other.into() })
            }
        }
    }
}

/// The item whose activity a spell is kept for.
fn caster_of<'a>(actor: &Actor<'a>, spell: &Value) -> Option<&'a Value> {
    let id = spell.at("flags.dnd5e.cachedFor").text().split('.').nth(2)?;
    actor.all_items.iter().copied().find(|item| item["_id"] == id)
}

/// How a spell is cast: `spell`, `pact`, `innate`, `atwill` or `ritual`.
pub fn method(spell: &Value) -> &str {
    let own = system(spell);
    match own["method"].as_str().unwrap_or(own.at("preparation.mode").text()) {
        "" | "prepared" | "always" => "spell",
        other => other,
    }
}

fn spell(acting: &Acting, spell: &mut ImportedEntry) {
    let (own, method) = (system(acting.item), method(acting.item));
    let mark = own.get("prepared").or(own["preparation"].get("prepared"));
    let giver = caster_of(acting.actor, acting.item);
    spell.is_always_prepared = own["prepared"].integer() == Some(2)
        || own.at("preparation.mode") == "always"
        || ["innate", "atwill"].contains(&method)
        || giver.is_some();
    // A monster's are all ready, and older files mark no pact spell.
    let can_be_marked =
        !acting.actor.is_npc() && (method != "pact" || own.get("prepared").is_some());
    spell.entry.unprepared =
        method == "ritual" || can_be_marked && mark.is_some_and(|mark| !mark.is_truthy());
    let class =
        own["sourceItem"].text().strip_prefix("class:").unwrap_or(own["sourceClass"].text());
    let class = Some(class).filter(|class| !class.is_empty());
    spell.entry.cast_as = terms::ability(own["ability"].text()).or(class).map(Into::into);
    spell.entry.given_by =
        giver.map(|item| crate::exchange::lenient::clean_name(item["name"].text()).into());
    let school = SCHOOLS.iter().find(|(key, _)| own["school"] == *key).map_or("", |(_, name)| name);
    let details =
        Spell { school: school.into(), ritual: acting.has_property("ritual"), ..Spell::default() };
    spell.own.spell = Some(details.into());
    spell
        .limited(acting.limit())
        .described(acting.text())
        .with_actions(acting.actions().into_iter().take(1))
        .unread = acting.unread.take();
}
