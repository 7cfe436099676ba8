//! The stat block of an actor that is no player's.

use serde_json::Value;

use super::activities::Acting;
use super::actor::{Actor, is_gear, system};
use super::{items, traits};
use crate::exchange::fifth::{ABILITIES, Imported5e};
use crate::exchange::fit::MOST_ACTIONS;
use crate::exchange::lenient::{Lenient, clean_name};
use crate::exchange::prose::{self, multiattack, stats, terms};
use crate::exchange::{Stat, plain};
use crate::rules::Formula;
use crate::rules::compendium::{
    Action, Activation, CompendiumEntry, Monster, Recovery, SpellToCast,
};
use crate::text;

/// Our sizes by Foundry's keys.
pub const SIZES: [(&str, &str); 6] = [
    ("tiny", "tiny"),
    ("sm", "small"),
    ("med", "medium"),
    ("lg", "large"),
    ("huge", "huge"),
    ("grg", "gargantuan"),
];

pub fn read(actor: &Actor, imported: &mut Imported5e) {
    let acts = |item: &&&Value| item["type"] == "feat" || item["type"] == "weapon";
    let acting =
        actor.all_items.iter().filter(acts).take(MOST_ACTIONS).map(|item| Acting::new(actor, item));
    let mut actions: Vec<Action> = Vec::new();
    for one in acting {
        actions.extend(one.actions());
        imported.left_out.extend(one.unread.take());
    }
    // This one only explains the others.
    actions.retain(|action| !action.name.eq_ignore_ascii_case("legendary actions"));
    actions.sort_by_key(|action| match action.activation {
        Activation::Trait => 0,
        Activation::Action => 1 + usize::from(!action.name.starts_with("Multiattack")),
        Activation::BonusAction => 3,
        Activation::LegendaryAction => 5,
        _ => 4,
    });
    multiattack::link(&mut actions);
    let resistances = actor.system.at("resources.legres.max").or_zero().clamp(0, 100) as u32;
    for action in actions
        .iter_mut()
        .filter(|one| resistances > 0 && one.name.starts_with("Legendary Resistance"))
    {
        (action.activation, action.uses) =
            (Activation::Trait, Some(prose::action::uses(resistances, Recovery::Day)));
    }
    read_casting(actor, &mut actions, imported);
    let mut text = imported.biography.clone();
    for (key, stat) in
        [("dr", Stat::Resistances), ("di", Stat::Immunities), ("dv", Stat::Vulnerabilities)]
    {
        plain::add_line(
            &mut text,
            stat.line(&plain::field(actor.system["traits"][key]["custom"].text())),
        );
    }
    imported.stat_block = Some(CompendiumEntry {
        monster: Some(monster(actor).into()),
        grants: stats::unless_empty(traits::read(actor)),
        actions,
        text,
        ..CompendiumEntry::default()
    });
}

fn monster(actor: &Actor) -> Monster {
    let (details, traits) = (&actor.system["details"], &actor.system["traits"]);
    let rating = details["cr"].float().map(|rating| rating.to_string()).unwrap_or_default();
    let (challenge, xp) = terms::challenge(&rating);
    let described = [details.at("type.custom"), details.at("type.value"), &details["type"]];
    let spoken = traits
        .at("languages.value")
        .children()
        .into_iter()
        .take(30)
        .map(|one| text::capitalised(one.text()));
    let carried = actor
        .all_items
        .iter()
        .filter(|item| is_gear(item) && system(item).at("type.value") != "natural");
    Monster {
        size: SIZES
            .iter()
            .filter(|(key, _)| traits["size"] == *key)
            .map(|(_, size)| (*size).into())
            .collect(),
        creature_type: described
            .iter()
            .map(|one| plain::field(one.text()))
            .find(|one| !one.is_empty())
            .unwrap_or_default()
            .to_lowercase()
            .into(),
        tags: plain::field(details.at("type.subtype").text()).to_lowercase(),
        alignment: plain::field(details["alignment"].text()).to_lowercase(),
        hit_dice: stats::dice(actor.system.at("attributes.hp.formula").text()),
        languages: plain::field(&text::joined(
            spoken.chain([traits.at("languages.custom").text().into()]),
            ", ",
        )),
        gear: text::joined(carried.take(30).map(|item| clean_name(item["name"].text())), ", "),
        challenge,
        xp,
        legendary_actions: Some(
            actor.system.at("resources.legact.max").or_zero().clamp(0, 100) as u32
        )
        .filter(|count| *count > 0),
        ..Monster::default()
    }
}

/// Gives each action that casts the monster's numbers, and makes one for spells that none lists.
fn read_casting(actor: &Actor, actions: &mut Vec<Action>, imported: &mut Imported5e) {
    let spells: Vec<&Value> = actor.items("spell").take(MOST_ACTIONS).collect();
    let stated = actions.iter().find_map(|action| action.ability.as_deref());
    let named =
        terms::ability(actor.text("attributes.spellcasting")).or(stated.and_then(terms::ability));
    let casts = !spells.is_empty() || actions.iter().any(|action| !action.casts.is_empty());
    let Some(ability) = ABILITIES.iter().position(|own| Some(*own) == named).filter(|_| casts)
    else {
        return;
    };
    let short = &ABILITIES[ability][..3];
    let level = ["attributes.spell.level", "details.spellLevel"]
        .iter()
        .find_map(|path| actor.system.at(path).integer());
    let level = level.unwrap_or(0).clamp(0, 20) as u32;
    let takes_slot = |spell: &&Value| {
        items::method(spell) == "spell"
            && system(spell)["level"].or_zero() > 0
            && spell.at("flags.dnd5e.cachedFor").is_null()
    };
    let has_slots = level > 0 && spells.iter().any(takes_slot);
    imported.casting_without_class = Some((ability, if has_slots { level } else { 0 }));
    if actions.iter().all(|action| action.casts.is_empty()) {
        for with_slots in [true, false] {
            let cast = |spell: &Value| SpellToCast {
                spell: clean_name(spell["name"].text()).into(),
                per_day: Acting::new(actor, spell).limit().map(|limit| limit.most as u32),
                ..SpellToCast::default()
            };
            let casts: Vec<_> = spells
                .iter()
                .filter(|spell| (has_slots && items::method(spell) == "spell") == with_slots)
                .map(|spell| cast(spell))
                .collect();
            let has_innate = actions.iter().any(|action| action.name == "Innate Spellcasting");
            let name = if with_slots || !has_slots && !has_innate {
                "Spellcasting"
            } else {
                "Innate Spellcasting"
            };
            if !casts.is_empty() {
                if actions.iter().all(|action| action.name != name) {
                    actions.insert(
                        0,
                        Action {
                            name: name.into(),
                            activation: Activation::Trait,
                            ..Action::default()
                        },
                    );
                }
                let action = actions.iter_mut().find(|action| action.name == name);
                action.into_iter().for_each(|action| {
                    (action.casts, action.slots) = (casts.clone(), vec![1; usize::from(with_slots)])
                });
            }
        }
    }
    // What the stat block's text states counts, where Foundry would work out something else.
    let mut casting: Vec<_> =
        actions.iter_mut().filter(|action| !action.casts.is_empty()).collect();
    let dc = casting
        .iter()
        .find_map(|action| action.dc.as_ref()?.text().parse().ok())
        .unwrap_or(actor.save_dc(short));
    let usual = actor.modifier(short) + actor.proficiency() + actor.number("bonuses.rsak.attack");
    let to_hit =
        casting.iter().find_map(|action| action.to_hit).unwrap_or(usual.clamp(-99, 99) as i32);
    for action in &mut casting {
        action.ability.get_or_insert(ABILITIES[ability].into());
        action.dc.get_or_insert(Formula::new(&dc.to_string()));
        action.to_hit.get_or_insert(to_hit);
        action.caster_level = action.caster_level.or((level > 0).then_some(level));
    }
    imported.show("spell_save_dc", dc);
    imported.show("spell_attack", i64::from(to_hit));
}
