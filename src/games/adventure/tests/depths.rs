//! Depths 1 to 5. Each expected number is worked out from the rules in `docs/adventure.md`.

use proptest::prelude::*;

use super::{can_be_won, run, stats};
use crate::dice::Seed;
use crate::games::adventure::delve::{Floor, Plan, Solver};
use crate::games::adventure::{
    Adventure, Answer, Blow, DEEPEST, Delve, DelveRules, Door, FloorView, Item, Knack, Monster,
    MonsterKind, Outcome, Position, Powers, Relic, Relics, Run, Side, State, Stats, WeaponKind,
};
use MonsterKind::*;
use WeaponKind::{Fists, Ham, Sword};

/// 20 health, and a sword and a ham of 6/5 each.
fn player() -> Position {
    Position { health: 20, weapons: [stats(6, 5); 2], ..State::default().position() }
}

fn with(relic: Relic) -> Position {
    Position { relics: Relics::default().with(relic), ..player() }
}

fn wielding(power: Item) -> Position {
    Position { powers: [Powers::default().with(power); 2], ..player() }
}

/// Health and both weapons after an answer, on a floor whose every door has `guard`.
fn after(from: Position, guard: Option<Monster>, answer: Answer) -> (i64, [Stats; 2]) {
    let door = Door { guard, loot: Some(Item::Bread) };
    let (rules, floor) =
        (DelveRules::built_in(DEEPEST), Floor { forks: vec![[door; 2]], boss: door });
    let view = FloorView { rules: &rules, floor: &floor, floors: 2, jars: 1, forge: None };
    assert!(view.options(&from).any(|option| option == answer), "{answer}");
    let next = view.after(&from, answer);
    (next.health, next.weapons)
}

/// Health and the weapon, after fighting a guard that has 1 attack.
fn fight(from: Position, arm: WeaponKind, kind: MonsterKind, health: i64) -> (i64, Stats) {
    let (health, weapons) =
        after(from, Some(Monster { kind, health, attack: 1 }), Answer::Door(Side::Left, Some(arm)));
    (health, weapons[arm as usize % 2])
}

fn find(from: Position, item: Item, answer: Answer) -> (i64, [Stats; 2]) {
    after(Position { offer: Some(item), ..from }, None, answer)
}

#[test]
fn each_kind_of_guard_fights_by_its_rule() {
    let sword = |kind| fight(player(), Sword, kind, 12);
    assert_eq!(sword(Goblin), (19, stats(6, 3)), "6 and 6");
    assert_eq!(sword(Beetle), (17, stats(6, 1)), "3, four times");
    assert_eq!(sword(Bat), (18, stats(6, 3)), "a blow before the first strike");
    assert_eq!(sword(Slime), (19, stats(6, 0)), "5 durability, then 2, then none");
    assert_eq!(sword(Mushroom), (20, stats(6, 3)));
    assert_eq!(sword(Hound), (19, stats(6, 5)));
    assert_eq!(fight(player(), Ham, Hound, 12), (17, stats(6, 1)));
    assert_eq!(fight(player(), Sword, Boar, 24), (14, stats(6, 1)), "blows of 1, 2 and 3");
    assert_eq!(fight(player(), Sword, Ghost, 5), (19, stats(6, 3)), "3 and 3");
    assert_eq!(sword(Troll), (17, stats(6, 1)), "it has 12, 10, 8 and 6 before each strike");
}

#[test]
fn each_power_does_what_it_says() {
    assert_eq!(fight(wielding(Item::Flame), Sword, Troll, 24), (18, stats(6, 2)), "6, 8 and 10");
    assert_eq!(fight(wielding(Item::Frost), Sword, Goblin, 18), (19, stats(6, 2)));
    assert_eq!(fight(wielding(Item::Frost), Sword, Bat, 6), (20, stats(6, 4)));
    assert_eq!(fight(wielding(Item::Fang), Ham, Goblin, 6), (21, stats(6, 4)));
    assert_eq!(fight(wielding(Item::Fang), Fists, Goblin, 1).0, 20);
}

#[test]
fn each_relic_does_what_it_says() {
    let (same, on_sword) = (stats(6, 5), Answer::With(Sword));
    for relic in Relic::ALL {
        let finds =
            |item, answer, wanted| assert_eq!(find(with(relic), item, answer), wanted, "{relic:?}");
        let fights = |arm, health, wanted| {
            assert_eq!(fight(with(relic), arm, Goblin, health), wanted, "{relic:?}")
        };
        match relic {
            Relic::Lodestone => finds(Item::Iron, on_sword, (20, [stats(9, 8), same])),
            Relic::Loupe => finds(Item::Diamond, on_sword, (20, [stats(10, 6), same])),
            Relic::GoldLeaf => finds(Item::Gold, on_sword, (20, [stats(9, 7), same])),
            Relic::Mirror => finds(Item::Magic, on_sword, (20, [stats(9, 8), stats(8, 7)])),
            Relic::Tongs => finds(Item::Gold, on_sword, (21, [stats(7, 7), same])),
            Relic::IronStomach => finds(Item::Iron, Answer::Eat, (23, [same; 2])),
            Relic::ToastRack => finds(Item::Bread, on_sword, (20, [stats(9, 8), same])),
            Relic::Salt => finds(Item::Pizza, Answer::Take, (24, [same; 2])),
            Relic::Twine => finds(Item::Ham, Answer::Take, (22, [same, stats(9, 8)])),
            Relic::PizzaCutter => finds(Item::Pizza, Answer::Take, (23, [stats(8, 7), same])),
            Relic::Mustard => fights(Ham, 10, (20, stats(6, 4))),
            Relic::CarvingFork => fights(Ham, 6, (21, stats(6, 4))),
            Relic::Oil => fights(Sword, 24, (17, stats(6, 4))),
            Relic::Whetstone => fights(Sword, 9, (20, stats(6, 4))),
            Relic::Gauntlet => fights(Fists, 12, (20, same)),
            Relic::Lunchbox => {
                let boss = Monster { kind: RatKing, health: 1, attack: 1 };
                assert_eq!(after(Position { room: 1, ..with(relic) }, Some(boss), on_sword).0, 23);
            }
        }
    }
}

#[test]
fn each_room_does_what_it_says_and_the_deepest_stairs_halve_health() {
    let magic_on_sword = Position { newest: [Some(Item::Magic), None], ..player() };
    assert_eq!(
        find(magic_on_sword, Item::Forge, Answer::With(Ham)),
        (20, [stats(3, 2), stats(12, 11)])
    );
    assert_eq!(find(player(), Item::Altar, Answer::With(Ham)), (18, [stats(6, 5), stats(12, 11)]));
    assert_eq!(find(player(), Item::Kitchen, Answer::Take), (26, [stats(6, 5), stats(0, 0)]));
    assert_eq!(find(Position { room: 2, health: 7, ..player() }, Item::Magic, Answer::Leave).0, 4);
}

#[test]
fn the_depths_have_nine_rules_for_guards_three_bosses_a_floor_and_every_relic() {
    let (mut guards, mut bosses, mut relics) = (Vec::new(), Vec::new(), Relics::default());
    let plan = Plan::built_in(4);
    let mut chance = crate::dice::Generator::new(&Seed::new("1"));
    for floor in (0..40).flat_map(|_| plan.draw(&mut chance).floors) {
        bosses.extend(floor.boss.guard.map(|boss| boss.kind as u8));
        for door in floor.forks.as_flattened() {
            guards.extend(door.guard.and_then(|guard| guard.kind.rule()).map(|rule| rule as u8));
            if let Some(Item::Relic(relic)) = door.loot {
                relics = relics.with(relic);
            }
        }
    }
    let kinds = |all: Vec<u8>| std::collections::BTreeSet::from_iter(all).len();
    assert_eq!([kinds(guards), kinds(bosses)], [9, 9]);
    assert!(Relic::ALL.iter().all(|relic| relics.has(*relic)));
}

#[test]
fn a_seed_deals_the_same_dungeon_at_each_depth_in_every_release() {
    let digest = |depth| {
        let floors = serde_json::to_vec(&Delve::deal(&Seed::new("1"), depth, None).floors).unwrap();
        format!("{:04x}", xxhash_rust::xxh3::xxh3_64(&floors) >> 48)
    };
    assert_eq!([1, 2, 3, 4, 5].map(digest), ["77e8", "8638", "9109", "d6ff", "a329"]);
}

fn deep_run(seed: u64, depth: u8, knack: Option<Knack>) -> Run {
    run(Adventure::Delve(Delve::deal(&Seed::from_entropy(seed), depth, knack)), &seed.to_string())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 10, ..crate::testing::seeded() })]

    #[test]
    fn the_proof_wins_when_typed_and_each_step_saves_and_is_as_foreseen(seed: u64, depth in 1..=DEEPEST, knack in prop::option::of(prop::sample::select(Knack::ALL.to_vec()))) {
        let mut run = deep_run(seed, depth, knack);
        for answer in run.rules().delve().unwrap().solution().unwrap() {
            let foreseen = run.rules().delve().unwrap().view(run.state().floor).after(&run.state().position(), answer);
            run.record.play(run.rules().read(run.state(), &answer.to_string()).unwrap()).unwrap();
            prop_assert_eq!(Position { newest: foreseen.newest, ..run.state().position() }, foreseen);
            if let Some((fight, _, blows)) = run.last_fight() {
                let hurts = blows.iter().map(|blow| if let Blow::Hurts(by) = blow { *by } else { 0 });
                prop_assert_eq!(hurts.sum::<i64>(), fight.hurt);
            }
        }
        prop_assert_eq!((run.state().outcome, run.state().jars_opened), (Outcome::Won, 0));
        prop_assert_eq!(serde_json::from_str::<Run>(&serde_json::to_string(&run).unwrap()).unwrap(), run);
    }

    #[test]
    fn the_solver_agrees_with_trying_everything_whatever_the_relics(seed: u64, relics in prop::sample::subsequence(Relic::ALL.to_vec(), 0..6)) {
        // The room with the forge and one more, before the last boss.
        let mut delve = Delve::deal(&Seed::from_entropy(seed), DEEPEST, None);
        let forge = delve.view(0).forge.unwrap().1;
        delve.floors[2].forks = vec![delve.floors[1].forks[forge - 1], delve.floors[1].forks[forge]];
        delve.floors.drain(..2);
        let relics = relics.into_iter().fold(Relics::default(), Relics::with);
        let mut solver = Solver::new(&delve);
        for (health, damage) in [3, 9, 18, 40].into_iter().flat_map(|health| [5, 15, 30, 60].map(|damage| (health, damage))) {
            let weapons = [stats(damage, 9), stats(40 - damage / 2, 4)];
            let from = Position { health, weapons, relics, newest: [Some(Item::Magic), Some(Item::Iron)], ..player() };
            prop_assert_eq!(solver.solve(&from).is_some(), can_be_won(&delve, &from));
        }
    }
}
