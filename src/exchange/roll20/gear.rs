//! A row of the inventory, whose `itemmodifiers` say what it is and what it gives.

use super::fields::Fields;
use crate::exchange::fifth::{ABILITIES, Armor, Attack, Item, SKILLS, typed};
use crate::exchange::lenient::Lenient;
use crate::exchange::plain;
use crate::rules::Operation;
use crate::text::loose;

/// `attack` is the row of the list of attacks that is made with it.
pub fn read(row: &Fields, attack: Option<&Fields>) -> Item {
    let is_equipped = row.get("equipped").is_null() || row.get("equipped").is_truthy();
    let mut item = Item::new(
        row.get("itemname").text(),
        row.number("itemcount"),
        row.get("itemweight").float(),
        is_equipped,
    );
    item.own.text = plain::paragraphs(row.get("itemcontent").text());
    // Each is a name, and then a colon and a value, or a number with its sign.
    let parts = row.get("itemmodifiers").text().split(',').take(100);
    let parts: Vec<(String, &str)> = parts
        .filter_map(|part| {
            let (name, value) = part.split_at(part.find([':', '+', '-'])?);
            Some((loose(name), value))
        })
        .collect();
    let stated = |name: &str| {
        parts
            .iter()
            .find(|(own, _)| own == name)
            .map(|(_, value)| value.trim_start_matches(':').trim())
    };
    let kind = stated("itemtype").unwrap_or_default().to_lowercase();
    item.is_weapon = attack.is_some() || kind.contains("weapon");
    let class = stated("ac").and_then(typed::first_number);
    item.armor = Armor::called(&kind).filter(|_| !item.is_weapon).zip(class);
    let mut bonuses = parts
        .iter()
        .filter_map(|(name, value)| {
            Some((name.as_str(), value.starts_with(':'), typed::first_number(value)?))
        })
        .collect::<Vec<_>>();
    if let Some(at) = bonuses.iter().position(|one| one.0 == "ac").filter(|_| item.armor.is_some())
    {
        bonuses.remove(at);
    }
    for (name, is_stated, amount) in bonuses {
        let ability = ABILITIES
            .iter()
            .find(|key| name.starts_with(**key))
            .map(|key| (*key, &name[key.len()..]));
        let targets: &[&str] = match (name, ability) {
            (_, Some((key, ""))) if is_stated => {
                item.give(key, Operation::AtLeast, amount);
                continue;
            }
            (_, Some((key, ""))) => &[key],
            (_, Some((key, "save"))) => &[&format!("{key}_save")],
            ("ac", _) => &["armor_class"],
            ("savingthrows", _) => &["saves"],
            ("abilitychecks", _) => &["skills", "initiative"],
            ("spellattack", _) => &["spell_attacks"],
            ("spelldc", _) => &["spell_dcs"],
            ("meleeattacks" | "rangedattacks" | "meleedamage" | "rangeddamage", _)
                if !item.is_weapon =>
            {
                let to = if name.ends_with("damage") { "damage" } else { "to_hit" };
                item.give_by_range(to, name.starts_with("ranged"), amount);
                continue;
            }
            // The sheet repeats these with a colon each time that the attack is edited.
            _ if item.is_weapon && attack.is_none() && !is_stated && name.ends_with("attacks") => {
                &["to_hit"]
            }
            _ if item.is_weapon && attack.is_none() && !is_stated && name.ends_with("damage") => {
                &["damage"]
            }
            _ => &SKILLS
                .iter()
                .map(|skill| skill.0)
                .filter(|key| loose(key) == name)
                .collect::<Vec<_>>(),
        };
        targets.iter().for_each(|to| item.give(to, Operation::Add, amount));
    }
    if item.is_weapon {
        item.entry.dice = attack
            .map(|attack| attack.get("dmgbase").text())
            .or(stated("damage"))
            .unwrap_or_default()
            .into();
    }
    if let Some(attack) = attack {
        item.enchant(attack.number("atkmagic").unwrap_or(0));
        let second = format!("{} {}", attack.get("dmg2base").text(), attack.get("dmg2type").text());
        item.add_damage(
            typed::amounts(&second).filter(|_| attack.get("dmg2flag").is_truthy()).collect(),
        );
        let damage = typed::dice_and_bonus(attack.get("atkdmgtype").text());
        item.attack = Attack::AtLeast([
            typed::first_number(attack.get("atkbonus").text()),
            damage.and_then(|(_, bonus)| bonus),
        ]);
    }
    item
}
