//! Drawing dungeons from a seed until one can be won.

use serde::Deserialize;

use super::rules::Combat;
use super::{Delve, DelveRules, Door, Floor, Knack, Monster, MonsterKind, Solver};
use crate::dice::{Chance, Generator, Seed};
use crate::games::Rules;
use crate::games::adventure::{Adventure, Answer, Item, Items, Side};

const PLAN: &str = include_str!("../../../../resources/adventure/delve.json");

#[derive(Deserialize)]
struct Plan {
    combat: Combat,
    /// Each floor has two of each, and so as many forks as there are kinds.
    loot: Vec<Item>,
    skeleton_percent: usize,
    floors: Vec<FloorPlan>,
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

impl Plan {
    fn built_in() -> Self {
        serde_json::from_str(PLAN).expect("the tests load the built-in plan")
    }

    fn draw(&self, chance: &mut impl Chance) -> Delve {
        let floors: Vec<Floor> =
            self.floors.iter().map(|floor| self.draw_floor(floor, chance)).collect();
        let mut jars = Vec::new();
        for (depth, floor) in floors.iter().enumerate() {
            let doors =
                (0..floor.forks.len()).flat_map(|fork| Side::BOTH.map(|side| (depth, fork, side)));
            jars.extend(
                doors.filter(|(_, fork, side)| floor.door(*fork, *side).loot == Some(Item::Jar)),
            );
        }
        Delve { rules: self.rules(), poison: jars[chance.pick(jars.len())], floors }
    }

    fn rules(&self) -> DelveRules {
        DelveRules { items: Items::built_in(), combat: self.combat.clone(), knack: None }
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

impl DelveRules {
    /// The rules of a dungeon dealt now, to somebody with no knack.
    pub fn built_in() -> Self {
        Plan::built_in().rules()
    }
}

impl Delve {
    /// The seed's dungeon. It is proved winnable with each knack and with none, so that it is the
    /// same dungeon for everybody.
    pub fn deal(seed: &Seed, knack: Option<Knack>) -> Self {
        let (plan, mut chance) = (Plan::built_in(), Generator::new(seed));
        loop {
            let delve = plan.draw(&mut chance);
            if [None]
                .into_iter()
                .chain(Knack::ALL.map(Some))
                .all(|knack| delve.with(knack).solution().is_some())
            {
                return delve.with(knack);
            }
        }
    }

    fn with(&self, knack: Option<Knack>) -> Self {
        Self { rules: DelveRules { knack, ..self.rules.clone() }, ..self.clone() }
    }

    /// Answers that win from the entrance and open no jar.
    pub fn solution(&self) -> Option<Vec<Answer>> {
        Solver::new(self).solve(&Adventure::Delve(self.clone()).opening().position())
    }
}
