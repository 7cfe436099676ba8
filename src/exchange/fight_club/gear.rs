//! A character's items, and the `mod` elements by which anything gives a bonus.

use crate::exchange::fifth::{ABILITIES, Armor, COINS, Imported5e, Item, SKILLS};
use crate::exchange::xml::Element;
use crate::rules::Operation;

/// The app leaves out any number that is 0.
pub fn number(element: &Element, name: &str) -> i64 {
    element.integer(name).unwrap_or(0)
}

/// A bonus that something gives.
pub struct Modifier {
    /// One of our keys, or of our groups of them.
    pub to: String,
    /// For attacks and damage, whether it is only for ranged weapons or only for the others.
    pub is_ranged: Option<bool>,
    pub needs_no_armor: bool,
    /// A skill's with none adds the proficiency bonus.
    pub amount: Option<i64>,
}

pub fn modifiers(holder: &Element) -> impl Iterator<Item = Modifier> {
    holder.all("mod").take(100).filter_map(|one| {
        let kind = usize::try_from(number(one, "type")).ok()?;
        let to = match (number(one, "category"), kind) {
            (0, 1 | 3 | 5) => "to_hit",
            (0, 2 | 4 | 6) => "damage",
            (0, 7) => "spell_attacks",
            (0, 8) => "spell_dcs",
            (0, 9) => "max_hp",
            (0, 10 | 15) => "armor_class",
            (0, 11) => "saves",
            (0, 12) => "initiative",
            (0, 13) => "speed",
            (0, 14) => "passive_perception",
            (1, _) => ABILITIES.get(kind)?,
            (3, _) => &format!("{}_save", ABILITIES.get(kind)?),
            (4, _) => SKILLS.get(kind)?.0,
            _ => return None,
        };
        let is_bonus = number(one, "category") == 0;
        Some(Modifier {
            to: to.into(),
            is_ranged: (is_bonus && (3..=6).contains(&kind)).then_some(kind > 4),
            needs_no_armor: is_bonus && kind == 15,
            amount: one.integer("value").map(|amount| amount.clamp(-10_000, 10_000)),
        })
    })
}

/// Each item, also in a container. Coins are items too.
pub fn read(character: &Element, imported: &mut Imported5e) {
    let contained = character.all("container").flat_map(|bag| bag.all("item"));
    let mut purse = [None::<i64>; 5];
    for source in character.all("item").chain(contained).take(2_000) {
        let name = source.field("name");
        match COINS.iter().position(|coin| name.ends_with(&format!("({coin})"))) {
            Some(coin) => *purse[coin].get_or_insert(0) += number(source, "quantity").max(0),
            None => imported.items.push(item(source, &name)),
        }
    }
    // This is in gold, and is often stale beside coins.
    if let Some(gold) = character.number("money").filter(|_| purse == [None; 5]) {
        let copper = (gold.max(0.0) * 100.0).round() as i64;
        purse = [None, Some(copper / 100), None, Some(copper % 100 / 10), Some(copper % 10)];
    }
    COINS.iter().zip(purse).for_each(|(coin, amount)| imported.resource_amount(coin, amount));
}

fn item(source: &Element, name: &str) -> Item {
    let (kind, slot) = (number(source, "type"), number(source, "slot"));
    let armor = Armor::numbered(kind).zip(source.integer("ac").filter(|class| *class > 0));
    // Slot 1 is for whatever is neither in hand nor the armour that is worn.
    let is_equipped = slot > i64::from(armor.is_some());
    let mut item =
        Item::new(name, source.integer("quantity"), source.number("weight"), is_equipped);
    (item.armor, item.own.text) = (armor, source.paragraphs("text"));
    item.entry.dice = [source.field("damage1h"), source.field("damage2h")]
        .into_iter()
        .find(|dice| !dice.is_empty())
        .unwrap_or_default();
    item.is_weapon = [5, 6].contains(&kind) || !item.entry.dice.is_empty();
    for Modifier { to, is_ranged, needs_no_armor, amount } in modifiers(source) {
        let amount = amount.unwrap_or(0);
        match is_ranged.filter(|_| !item.is_weapon && kind != 7) {
            Some(is_ranged) => item.give_by_range(&to, is_ranged, amount),
            None if needs_no_armor => {
                item.give_formula(&to, Operation::Add, format!("if(has(armor), 0, {amount})"))
            }
            None => item.give(&to, Operation::Add, amount),
        }
    }
    item
}
