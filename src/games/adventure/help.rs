//! The rules in words, with their numbers taken from the data.

use super::{Item, Items, Knack, Laws, words::capitalised};

fn items(items: &Items) -> String {
    let line = |item: Item| {
        let worth = items.food(item).map(|food| format!("{} health", food.energy));
        let worth =
            worth.or(items.enhancement(item).map(|enhancement| enhancement.adds.to_string()))?;
        Some(format!("\n• {} adds {worth}.", capitalised(item.name())))
    };
    let lines: String = Item::IN_CLASSIC.into_iter().filter_map(line).collect();
    format!(
        "A weapon’s numbers are its damage and its durability: a plain sword is {}. Enhancements go on in layers, \
         without limit. A ham can be eaten, or wielded and enhanced like a sword.\n{lines}",
        items.sword
    )
}

pub fn classic(values: &Items) -> String {
    format!(
        "CLASSIC\n\nYou start with 1 health and no weapon, and take or leave one offer after another. Poison ends the run. \
         Retire when you like: your score is your health plus each weapon’s damage and durability.\n\n{}",
        items(values)
    )
}

pub fn delve(laws: &Laws) -> String {
    let combat = &laws.combat;
    let knacks = Knack::ALL
        .map(|knack| format!("\n• {}: {}.", capitalised(knack.name()), knack.effect(combat)));
    format!(
        "DELVE\n\nGo down through the dungeon and beat the last boss. At each fork pick a door, beat its guard, and use or \
         leave its loot. Every dungeon can be won without opening a jar.\n\n\
         Fights have no dice. You strike first, with sword, ham or fists ({} damage), and a monster that survives hits \
         back. A strike costs 1 durability. With none left it still lands, but the weapon loses {} damage for good, and \
         breaks at 0; fists finish the fight.\n\n\
         The sword does half damage to skeletons. The ham does double, and takes no wear.\n\n\
         On each stair, a broken or worn sword is brought back up to a plain one, and each layer of gold on it adds {} \
         more durability.\n\n\
         One of the sealed jars holds poison, and the rest hold magic. A hint sees only what you see. Undo marks the run \
         as assisted.\n\n{}\n\nA roster character brings the knack of their highest attribute.\n{}",
        combat.fists,
        combat.dulling,
        combat.gilding,
        items(&laws.items),
        knacks.concat()
    )
}
