//! The rules in words, with their numbers taken from the data.

use tr::tr;

use super::depths::{depth, effect, guard_rule};
use crate::games::adventure::{Combat, DelveRules, Item, Items, Knack, Relic, new_guards};
use crate::text::{capitalised, joined};

pub fn classic_rules(items: &Items) -> String {
    let paragraphs = [
        tr!("CLASSIC"),
        tr!(
            "You start with 1 health and no weapon, and take or leave one offer after another. Poison ends the run. Retire when you like: your score is your health plus each weapon’s damage and durability."
        ),
        item_rules(items),
    ];
    paragraphs.join("\n\n")
}

pub fn delve_rules(rules: &DelveRules) -> String {
    let Combat { fists, dulling, gilding, .. } = rules.combat;
    let paragraphs = [
        tr!("DELVE"),
        tr!(
            "Go down through the dungeon and beat the last boss. At each fork pick a door, beat its guard, and use or leave its loot. Every dungeon can be won without opening a jar."
        ),
        tr!(
            "Fights have no dice. You strike first, with sword, ham or fists ({fists} damage), and a monster that survives hits back. A strike costs 1 durability. With none left it still lands, but the weapon loses {dulling} damage for good, and breaks at 0; fists finish the fight.",
            fists,
            dulling
        ),
        tr!("The sword does half damage to skeletons. The ham does double, and takes no wear."),
        tr!(
            "On each stair, a broken or worn sword is brought back up to a plain one, and each layer of gold on it adds {gilding} more durability.",
            gilding
        ),
        tr!(
            "One of the sealed jars holds poison, and the rest hold magic. A hint does not know which. Hint and Undo mark the run as assisted."
        ),
        item_rules(&rules.items),
        tr!("A roster character brings the knack of their highest attribute."),
        Knack::ALL.map(|knack| format!("• {}.", knack_line(knack, &rules.combat))).join("\n"),
    ];
    joined(
        paragraphs
            .into_iter()
            .chain((1..=rules.depth.number).map(|number| depth_rules(number, rules))),
        "\n\n",
    )
}

/// What one depth adds to those above it.
fn depth_rules(number: u8, rules: &DelveRules) -> String {
    let (name, news) = depth(number);
    let heading = tr!("DEPTH {number}: {name}", number, name = name.to_uppercase());
    let guards = new_guards(number)
        .into_iter()
        .filter_map(|kind| Some((kind.to_string(), guard_rule(kind.rule()?, &rules.depth))));
    let finds = match number {
        1 => Relic::ALL.map(Item::Relic).into(),
        2 => Item::POWERS.into(),
        3 => vec![Item::Forge],
        4 => vec![Item::Altar],
        _ => vec![Item::Kitchen],
    };
    let finds = finds.into_iter().filter_map(|item| Some((item.to_string(), effect(item, rules)?)));
    let lines = guards.chain(finds).map(|(name, does)| format!("• {}: {does}", capitalised(&name)));
    joined([heading, news, joined(lines, "\n")], "\n\n")
}

fn item_rules(items: &Items) -> String {
    let line = |item: Item| {
        let name = capitalised(&item.to_string());
        let food = items.food(item).map(|food| food.energy);
        let stats = items.enhancement(item).map(|enhancement| enhancement.adds);
        let as_food = food.map(|energy| tr!("• {name} adds {energy} health.", name, energy));
        as_food.or(stats.map(|stats| tr!("• {name} adds {stats}.", name, stats)))
    };
    let weapons = tr!(
        "A weapon’s numbers are its damage and its durability: a plain sword is {stats}. Enhancements go on in layers, without limit. A ham can be eaten, or wielded and enhanced like a sword.",
        stats = items.sword
    );
    format!("{weapons}\n\n{}", joined(Item::IN_CLASSIC.into_iter().filter_map(line), "\n"))
}

/// The knack's name and its effect.
pub fn knack_line(knack: Knack, combat: &Combat) -> String {
    format!("{}: {}", capitalised(&knack.to_string()), knack_effect(knack, combat))
}

pub fn knack_effect(knack: Knack, combat: &Combat) -> String {
    let Combat { might, cunning, nimbleness: dodged, hardiness, charm: item, .. } = combat;
    match knack {
        Knack::Might => tr!("Your first strike at a boss does {might} more damage", might),
        Knack::Cunning => tr!("On each stair, your sword gains {cunning} durability", cunning),
        Knack::Nimbleness => tr!("A boss’s first blow hurts {dodged} less, but at least 1", dodged),
        Knack::Hardiness => tr!("You start with {hardiness} more health", hardiness),
        Knack::Charm => tr!("A guard with only {item} to keep lets you pass", item),
    }
}
