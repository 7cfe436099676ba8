//! What the depths add: each guard's rule, relics, powers and rooms.

use tr::tr;

use crate::games::adventure::{DelveRules, Depth, GuardRule, Item, Relic, Stats};

/// What a depth is called, and the new thing to think about there.
pub fn depth(number: u8) -> (String, String) {
    match number {
        0 => (tr!("Delve"), tr!("Three floors of doors, guards and hard choices.")),
        1 => (
            tr!("The Cellars"),
            tr!("A relic on each floor, and bosses that differ. Look ahead to the last one."),
        ),
        2 => (tr!("The Sewers"), tr!("Flame, frost and fang give a weapon powers.")),
        3 => (tr!("The Foundry"), tr!("A forge moves a layer, so the order of layers matters.")),
        4 => (tr!("The Crypt"), tr!("An altar trades health for magic, among ghosts and trolls.")),
        _ => (
            tr!("The Pit"),
            tr!("Each stair takes half your health, and a kitchen cooks your ham."),
        ),
    }
}

/// What opens a depth.
pub fn locked(depth: u8) -> String {
    match depth {
        1 => tr!("Win a Delve to open depth 1"),
        _ => tr!("Win at depth {above} to open depth {depth}", above = depth - 1, depth),
    }
}

pub fn guard_rule(rule: GuardRule, depth: &Depth) -> String {
    let Depth { armour, acid, healing, edible, .. } = depth;
    match rule {
        GuardRule::Bony => tr!("The sword does half damage. The ham does double, with no wear."),
        GuardRule::Armoured => {
            tr!("Its armour stops {armour} of each weapon’s strike, but 1 gets through.", armour)
        }
        GuardRule::Swift => tr!("It strikes first."),
        GuardRule::Acid => tr!("Each strike at it costs {acid} durability.", acid),
        GuardRule::Edible => tr!("Beat it, and eat it for {edible} health.", edible),
        GuardRule::Hungry => tr!("The ham does half damage. The sword takes no wear."),
        GuardRule::Raging => tr!("Each of its blows hurts 1 more than the last."),
        GuardRule::Ghostly => tr!("No strike takes more than half of its health."),
        GuardRule::Healing => {
            tr!("It heals {healing} after each strike, unless the weapon flames.", healing)
        }
    }
}

/// What a relic, a power or a room does.
pub fn effect(item: Item, rules: &DelveRules) -> Option<String> {
    let Depth { flame, fang, altar: (health, layers), .. } = *rules.depth;
    Some(match item {
        Item::Relic(relic) => relic_effect(relic, rules.strength_of(relic)),
        Item::Flame => tr!("Each strike of a fight does {flame} more than the last.", flame),
        Item::Frost => tr!("The foe’s first blow misses."),
        Item::Fang => tr!("Each fight that it wins gives {fang} health.", fang),
        Item::Forge => {
            tr!("Moves one weapon’s newest layer to the other weapon, where it goes on twice.")
        }
        Item::Altar => tr!(
            "Takes {health} health, and puts {layers} layers of magic on a weapon.",
            health,
            layers
        ),
        Item::Kitchen => {
            tr!("Cooks the ham that you wield. You lose it, and gain its damage as health.")
        }
        _ => return None,
    })
}

fn relic_effect(relic: Relic, amount: i64) -> String {
    let stats = Stats { damage: amount, durability: amount };
    match relic {
        Relic::Lodestone => tr!("Iron adds {stats} more.", stats),
        Relic::Loupe => tr!("A diamond adds {amount} more damage.", amount),
        Relic::GoldLeaf => tr!("Gold adds {amount} more damage.", amount),
        Relic::Mirror => tr!("Each new layer also gives your other weapon {stats}.", stats),
        Relic::Tongs => tr!("Putting on iron or gold gives {amount} health.", amount),
        Relic::IronStomach => {
            tr!("You can eat a layer that you find, for {amount} health.", amount)
        }
        Relic::ToastRack => tr!("Bread can go on a weapon, as a layer of {stats}.", stats),
        Relic::Salt => tr!("Food that you find gives {amount} more health.", amount),
        Relic::Twine => tr!("Eating a ham gives the ham that you wield {stats}.", stats),
        Relic::PizzaCutter => tr!("Eating a pizza gives your sword {stats}.", stats),
        Relic::Lunchbox => tr!("You gain {amount} health as you enter each lair.", amount),
        Relic::Mustard => tr!("The ham strikes for {amount} more.", amount),
        Relic::CarvingFork => {
            tr!(
                "A win with the ham gives {amount} health, except against skeletons and the Bone Lord.",
                amount
            )
        }
        Relic::Oil => tr!("The first {n} strike of each fight causes no wear."
            | "The first {n} strikes of each fight cause no wear." % amount),
        Relic::Whetstone => {
            tr!("The sword strikes for {amount} more while it has durability.", amount)
        }
        Relic::Gauntlet => {
            tr!("Every strike does at least {amount}, even with fists, except to a ghost.", amount)
        }
    }
}
