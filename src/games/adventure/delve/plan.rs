//! What a dungeon is stocked with at each depth, and drawing one by chance.

use serde::Deserialize;

use super::{Combat, Delve, DelveRules, Depth, Door, Floor, Monster, MonsterKind};
use crate::dice::Chance;
use crate::games::adventure::{Item, Items, Relic, Side, Stats};

const PLAN: &str = include_str!("../../../../resources/adventure/delve.json");
const DEPTHS: &str = include_str!("../../../../resources/adventure/depths.json");

/// How many lines are followed to prove a dungeon winnable, at depths 1 to 5.
pub const PROOF_WIDTH: usize = 60;

#[derive(Deserialize)]
pub struct Plan {
    combat: Combat,
    /// Each floor has two of each, and so as many forks as there are kinds.
    loot: Vec<Item>,
    skeleton_percent: usize,
    floors: Vec<FloorPlan>,
    /// The depths down to this plan's own. At depth 0 there are none.
    #[serde(skip)]
    below: Depths,
}

#[derive(Deserialize)]
struct FloorPlan {
    guard: MonsterKind,
    health: (i64, i64),
    attack: i64,
    /// How many forks at the start have no guards, and how many doors after them.
    open_forks: usize,
    open_doors: usize,
    boss: Monster,
    drop: Option<Item>,
}

#[derive(Default, Deserialize)]
struct Depths {
    numbers: Depth,
    relics: Vec<(Relic, i64)>,
    power: Stats,
    /// How many of the guards that would have no rule get one.
    ruled_percent: usize,
    /// For each floor, the bosses that may stand in for its own.
    bosses: Vec<Vec<Monster>>,
    depths: Vec<DepthPlan>,
}

/// What one depth adds to those above it.
#[derive(Deserialize)]
struct DepthPlan {
    /// Each with its health, as a percentage of a plain guard's.
    guards: Vec<(MonsterKind, i64)>,
    #[serde(default)]
    powers: bool,
    /// A room, and the floor that it is on, from 0.
    room: Option<(Item, usize)>,
    #[serde(default)]
    hunger: bool,
    /// Whether every boss has a rule.
    #[serde(default)]
    ruled_bosses: bool,
    /// For each floor, every monster's health, as a percentage of that at depth 0.
    health_percent: Vec<i64>,
}

/// The kinds of guard that are first met at `depth`.
pub fn new_guards(depth: u8) -> Vec<MonsterKind> {
    let plan = Plan::built_in(depth).below.depths.pop();
    plan.into_iter().flat_map(|plan| plan.guards).map(|(kind, _)| kind).collect()
}

impl Plan {
    pub fn built_in(depth: u8) -> Self {
        let mut plan: Self = serde_json::from_str(PLAN).expect("the tests load the built-in plan");
        if depth > 0 {
            plan.below = serde_json::from_str(DEPTHS).expect("the tests load every depth");
            plan.below.depths.truncate(depth.into());
        }
        plan
    }

    pub fn draw(&self, chance: &mut impl Chance) -> Delve {
        let mut floors: Vec<Floor> =
            self.floors.iter().map(|floor| self.draw_floor(floor, chance)).collect();
        if let Some(depth) = self.below.depths.last() {
            self.below.restock(&mut floors, depth, chance);
        }
        let mut jars = Vec::new();
        for (number, floor) in floors.iter().enumerate() {
            let doors =
                (0..floor.forks.len()).flat_map(|fork| Side::BOTH.map(|side| (number, fork, side)));
            jars.extend(
                doors.filter(|(_, fork, side)| floor.door(*fork, *side).loot == Some(Item::Jar)),
            );
        }
        Delve { rules: self.rules(), poison: jars[chance.pick(jars.len())], floors }
    }

    pub fn rules(&self) -> DelveRules {
        let Depths { numbers, relics, power, depths, .. } = &self.below;
        let (number, hunger) = (depths.len() as u8, depths.iter().any(|depth| depth.hunger));
        let (mut items, mut depth) =
            (Items::built_in(), Depth { number, hunger, ..numbers.clone() });
        items.power = *power;
        relics.iter().for_each(|(relic, strength)| depth.relics[*relic as usize] = *strength);
        DelveRules { items, combat: self.combat.clone(), knack: None, depth: depth.into() }
    }

    fn draw_floor(&self, plan: &FloorPlan, chance: &mut impl Chance) -> Floor {
        let mut loot = self.loot.repeat(2);
        chance.shuffle(&mut loot);
        let mut guarded: Vec<bool> =
            (0..loot.len()).map(|door| door >= 2 * plan.open_forks + plan.open_doors).collect();
        chance.shuffle(&mut guarded[2 * plan.open_forks..]);
        let (least, most) = plan.health;
        let mut guard = || Monster {
            kind: if chance.pick(100) < self.skeleton_percent {
                MonsterKind::Skeleton
            } else {
                plan.guard
            },
            health: least + chance.pick((most - least + 1) as usize) as i64,
            attack: plan.attack,
        };
        let doors: Vec<Door> = loot
            .into_iter()
            .zip(guarded)
            .map(|(loot, guarded)| Door { guard: guarded.then(&mut guard), loot: Some(loot) })
            .collect();
        Floor {
            forks: doors.as_chunks().0.to_vec(),
            boss: Door { guard: Some(plan.boss), loot: plan.drop },
        }
    }
}

impl Depths {
    /// Turns the floors of depth 0 into those of `depth`.
    fn restock(&self, floors: &mut [Floor], depth: &DepthPlan, chance: &mut impl Chance) {
        let (mut relics, mut powers) = (Relic::ALL, Item::POWERS);
        chance.shuffle(&mut relics);
        chance.shuffle(&mut powers);
        for (number, floor) in floors.iter_mut().enumerate() {
            let bosses = &self.bosses[number];
            if let Some(boss) =
                bosses.get(chance.pick(bosses.len() + usize::from(!depth.ruled_bosses)))
            {
                floor.boss.guard = Some(*boss);
            }
            let scale = |health: i64, percent: i64| ((health * percent + 50) / 100).max(1);
            for guard in floor.forks.iter_mut().flatten().flat_map(|door| &mut door.guard) {
                if guard.kind.rule().is_none() && chance.pick(100) < self.ruled_percent {
                    let (kind, percent) = self.draw_guard(depth, chance);
                    (guard.kind, guard.health) = (kind, scale(guard.health, percent));
                }
            }
            let doors = floor.forks.iter_mut().flatten().chain([&mut floor.boss]);
            for guard in doors.flat_map(|door| &mut door.guard) {
                guard.health = scale(guard.health, depth.health_percent[number]);
            }

            let power = self.depths.iter().any(|depth| depth.powers).then_some(powers[number]);
            let mut rooms = self.depths.iter().filter_map(|depth| depth.room);
            let room = rooms.find(|(_, floor)| *floor == number).map(|(room, _)| room);
            // Each takes the place of one of the floor's two. A room is of more use late.
            for (new, old) in [(power, Item::Diamond), (room, Item::Jar)] {
                let mut doors = floor.forks.iter_mut().flatten();
                if let Some(door) = doors.rfind(|door| new.is_some() && door.loot == Some(old)) {
                    door.loot = new;
                }
            }
            let shrine = |side: Side| Door {
                guard: None,
                loot: Some(Item::Relic(relics[2 * number + side as usize])),
            };
            floor.forks.insert(0, Side::BOTH.map(shrine));
        }
    }

    /// A depth's own guards are twice as common there as those from above.
    fn draw_guard(&self, depth: &DepthPlan, chance: &mut impl Chance) -> (MonsterKind, i64) {
        let all = self.depths.iter().chain([depth]).flat_map(|depth| &depth.guards);
        let all: Vec<_> = all.copied().collect();
        all[chance.pick(all.len())]
    }
}
