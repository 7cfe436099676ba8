//! What items, weapons, monsters and knacks are called.

use std::fmt;

use tr::tr;

use crate::games::adventure::{
    HeldWeapon, Item, Knack, LayerGroup, MonsterKind, Relic, Stats, WeaponKind,
};
use crate::text::{grouped, joined};
use crate::wording::display::display;

display!(Item, |item| match item {
    Self::Sword => tr!("sword"),
    Self::Bread => tr!("bread"),
    Self::Ham => tr!("ham"),
    Self::Pizza => tr!("pizza"),
    Self::Iron => tr!("iron"),
    Self::Gold => tr!("gold"),
    Self::Diamond => tr!("diamond"),
    Self::Magic => tr!("magic"),
    Self::Poison => tr!("poison"),
    Self::Jar => tr!("jar"),
    Self::Flame => tr!("flame"),
    Self::Frost => tr!("frost"),
    Self::Fang => tr!("fang"),
    Self::Forge => tr!("forge"),
    Self::Altar => tr!("altar"),
    Self::Kitchen => tr!("kitchen"),
    Self::Relic(relic) => relic.to_string(),
});

display!(Relic, |relic| match relic {
    Self::Lodestone => tr!("Lodestone"),
    Self::Loupe => tr!("Loupe"),
    Self::GoldLeaf => tr!("Gold Leaf"),
    Self::Mirror => tr!("Mirror"),
    Self::Tongs => tr!("Tongs"),
    Self::IronStomach => tr!("Iron Stomach"),
    Self::ToastRack => tr!("Toast Rack"),
    Self::Salt => tr!("Salt"),
    Self::Twine => tr!("Twine"),
    Self::PizzaCutter => tr!("Pizza Cutter"),
    Self::Lunchbox => tr!("Lunchbox"),
    Self::Mustard => tr!("Mustard"),
    Self::CarvingFork => tr!("Carving Fork"),
    Self::Oil => tr!("Oil"),
    Self::Whetstone => tr!("Whetstone"),
    Self::Gauntlet => tr!("Gauntlet"),
});

/// An item as something that is found: `a ham`, or `iron`.
pub fn an_item(item: Item) -> String {
    match item {
        Item::Sword => tr!("a sword"),
        Item::Ham => tr!("a ham"),
        Item::Pizza => tr!("a pizza"),
        Item::Diamond => tr!("a diamond"),
        Item::Jar => tr!("a sealed jar"),
        Item::Fang => tr!("a fang"),
        Item::Forge => tr!("a forge"),
        Item::Altar => tr!("an altar"),
        Item::Kitchen => tr!("a kitchen"),
        Item::Relic(relic) => tr!("the {relic}", relic),
        _ => item.to_string(),
    }
}

display!(WeaponKind, |kind| match kind {
    Self::Sword => tr!("sword"),
    Self::Ham => tr!("ham"),
    Self::Fists => tr!("fists"),
});

/// What one fights with: `the ham`, or `fists`.
pub fn the_weapon(arm: WeaponKind) -> String {
    match arm {
        WeaponKind::Sword => tr!("the sword"),
        WeaponKind::Ham => tr!("the ham"),
        WeaponKind::Fists => tr!("fists"),
    }
}

display!(MonsterKind, |kind| match kind {
    Self::Rat => tr!("rat"),
    Self::Goblin => tr!("goblin"),
    Self::Ogre => tr!("ogre"),
    Self::Skeleton => tr!("skeleton"),
    Self::RatKing => tr!("Rat King"),
    Self::GoblinKing => tr!("Goblin King"),
    Self::Dragon => tr!("Dragon"),
    Self::Beetle => tr!("beetle"),
    Self::Bat => tr!("bat"),
    Self::Slime => tr!("slime"),
    Self::Mushroom => tr!("mushroom"),
    Self::Hound => tr!("hound"),
    Self::Boar => tr!("boar"),
    Self::Ghost => tr!("ghost"),
    Self::Troll => tr!("troll"),
    Self::SlimeQueen => tr!("Slime Queen"),
    Self::GreatBoar => tr!("Great Boar"),
    Self::BoneLord => tr!("Bone Lord"),
    Self::TrollChief => tr!("Troll Chief"),
    Self::Golem => tr!("Golem"),
    Self::Hellhound => tr!("Hellhound"),
});

display!(Knack, |knack| match knack {
    Self::Might => tr!("might"),
    Self::Cunning => tr!("cunning"),
    Self::Nimbleness => tr!("nimbleness"),
    Self::Hardiness => tr!("hardiness"),
    Self::Charm => tr!("charm"),
});

impl fmt::Display for LayerGroup {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.count {
            1 => self.item.fmt(out),
            count => write!(out, "{} ×{}", self.item, grouped(count as u64)),
        }
    }
}

/// Every layer, newest first: `magic, iron, iron, gold, sword`.
pub fn all_layers(weapon: &HeldWeapon) -> String {
    joined(weapon.layers().map(|item| item.to_string()), ", ")
}

/// Every layer, or if they are many, how many there are of each kind.
pub fn summary(weapon: &HeldWeapon) -> String {
    match weapon.is_long() {
        true => joined(weapon.layer_groups().iter().map(LayerGroup::to_string), ", "),
        false => all_layers(weapon),
    }
}

/// The numbers behind the stats: `sword 2/1 + gold 1/2 − wear 0/1`.
pub fn breakdown(weapon: &HeldWeapon) -> String {
    let terms =
        weapon.layer_groups().iter().rev().map(|layers| format!("{layers} {}", layers.adds));
    let Stats { damage, durability } = weapon.wear;
    let [lost, gained] = [1, -1].map(|sign| {
        let by = Stats { damage: (sign * damage).max(0), durability: (sign * durability).max(0) };
        Some(by).filter(|by| *by != Stats::default())
    });
    let wear = lost.map(|stats| tr!("− wear {stats}", stats));
    let stairs = gained.map(|stats| tr!("+ stairs and relics {stats}", stats));
    joined([joined(terms, " + ")].into_iter().chain(wear).chain(stairs), " ")
}
