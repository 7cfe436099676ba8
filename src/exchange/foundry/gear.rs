//! An actor's gear, with what each piece gives.

use serde_json::Value;

use super::activities::Acting;
use super::actor::{Actor, Change, attunement, system};
use super::effects::Mode;
use super::traits;
use crate::exchange::fifth::{ABILITIES, Armor, Attack, Item, SKILLS};
use crate::exchange::lenient::Lenient;
use crate::exchange::prose::stats::unless_empty;
use crate::rules::Operation;
use crate::rules::compendium::{Amount, Grants};

pub fn armor(item: &Value) -> Option<(Armor, i64)> {
    let kind = item.at("type.value").as_str().or(item.at("armor.type").as_str())?;
    Some((Armor::called(kind)?, item.at("armor.value").integer()?))
}

/// Our key for what an effect changes.
pub fn target(path: &str) -> Option<String> {
    let ability = |short: &str| ABILITIES.iter().find(|key| key[..3] == *short);
    Some(match path.split('.').collect::<Vec<_>>()[..] {
        ["abilities", short, "value"] => (*ability(short)?).into(),
        ["abilities", short, "bonuses", "save"] => format!("{}_save", ability(short)?),
        ["skills", short, "bonuses", "check"] => {
            SKILLS.iter().find(|skill| skill.2 == short)?.0.into()
        }
        ["attributes", "ac", "bonus" | "value"] => "armor_class".into(),
        ["attributes", "hp", "max" | "tempmax"] | ["attributes", "hp", "bonuses", _] => {
            "max_hp".into()
        }
        ["attributes", "movement", "walk"] => "speed".into(),
        ["attributes", "init", "bonus"] => "initiative".into(),
        ["attributes", "movement", "bonus"] => "speed".into(),
        ["attributes", "prof"] => "proficiency_bonus".into(),
        ["skills", "prc", "bonuses", "passive"] => "passive_perception".into(),
        ["bonuses", "abilities", "save"] => "saves".into(),
        ["bonuses", "abilities", "skill" | "check"] => "skills".into(),
        ["bonuses", "spell", "dc"] => "spell_dcs".into(),
        ["bonuses", "rsak", "attack"] => "spell_attacks".into(),
        _ => return None,
    })
}

pub fn read(acting: &Acting) -> Item {
    let (source, own) = (acting.item, system(acting.item));
    let in_pounds = |weight| if own.at("weight.units") == "kg" { weight * 2.5 } else { weight };
    let pounds = own["weight"].float().or(own.at("weight.value").float().map(in_pounds));
    let mut item = Item::new(
        source["name"].text(),
        own["quantity"].integer(),
        pounds,
        own["equipped"].is_truthy(),
    );
    item.base = own.at("type.baseItem").as_str().unwrap_or(own["baseItem"].text()).into();
    item.is_weapon = source["type"] == "weapon";
    item.armor = armor(own).filter(|_| source["type"] == "equipment");
    (item.needs_attunement, item.is_attuned) = (attunement(source).is_some(), attunement(source));
    if item.is_weapon || item.armor.is_some() {
        item.enchant(acting.magic_when_attuned());
    }
    acting.limit().inspect(|limit| limit.put_on(&mut item.entry));
    let mut grants = Grants::default();
    for change in acting
        .actor
        .changes
        .iter()
        .filter(|one| one.item.is_some_and(|of| std::ptr::eq(of, source)))
    {
        give(&mut item, change, acting.actor);
        traits::add_change(&mut grants, change);
    }
    item.own.text = acting.text();
    // A monster's actions are in its stat block.
    let mut actions = if acting.actor.is_npc() { Vec::new() } else { acting.actions() };
    if item.is_weapon {
        read_weapon(acting, &mut item, &mut grants);
        actions.retain(|action| action.attack.is_none());
    } else if source["type"] == "consumable"
        && !actions.is_empty()
        && item.entry.rest.is_none()
        && own.at("uses.max").integer() == Some(1)
    {
        item.own.item.get_or_insert_default().consumable = true;
        (item.entry.uses, item.entry.spent) = Default::default();
    }
    (item.own.actions, item.own.grants) = (actions, unless_empty(grants));
    item
}

fn read_weapon(acting: &Acting, item: &mut Item, grants: &mut Grants) {
    let Some(attack) = acting.weapon_attack() else { return };
    let mut damage = acting.damage(&attack).into_iter();
    let first = damage.next();
    let shown = [Some(acting.to_hit(&attack)), first.as_ref().map(|part| part.bonus)];
    item.attack = if acting.actor.is_npc() { Attack::Shown(shown) } else { Attack::AtLeast(shown) };
    if let Some(first) = first {
        // A bite that deals 1 has no dice, and no bonus either.
        if first.dice.is_empty() && acting.actor.is_npc() {
            (item.entry.dice, item.attack) =
                (first.bonus.to_string(), Attack::Shown([shown[0], Some(0)]));
        } else {
            item.entry.dice = first.dice;
        }
        if item.base.is_empty() {
            grants.deals = first.damage_type.into();
        }
    }
    grants.extra_damage = damage.filter_map(|part| part.amount()).collect::<Vec<Amount>>();
}

/// Makes one of its effect's changes a bonus that the item gives.
fn give(item: &mut Item, change: &Change, actor: &Actor) {
    let how = match change.mode {
        Mode::Add => Operation::Add,
        Mode::AtLeast => Operation::AtLeast,
        Mode::AtMost => Operation::AtMost,
        Mode::Override if change.path.starts_with("abilities") => Operation::Set,
        _ => return,
    };
    let amount = || actor.float(change.value).map(|amount| amount as i64);
    match (change.path.split('.').collect::<Vec<_>>().as_slice(), target(change.path)) {
        (["bonuses", kind @ ("mwak" | "rwak"), part], _) => {
            let to = if *part == "attack" { "to_hit" } else { "damage" };
            item.give_by_range(to, *kind == "rwak", amount().unwrap_or(0));
        }
        ([.., "bonuses", "level"], Some(to)) => {
            item.give_formula(&to, how, format!("level * ({})", amount().unwrap_or(0)))
        }
        (path, Some(to)) => {
            let also = (path == ["bonuses", "abilities", "check"]).then_some("initiative");
            for (to, amount) in
                [to.as_str()].into_iter().chain(also).filter_map(|to| Some((to, amount()?)))
            {
                item.give(to, how, amount);
            }
        }
        _ => {}
    }
}
