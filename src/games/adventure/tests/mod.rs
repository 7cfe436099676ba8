mod depths;

use std::sync::Arc;

use proptest::prelude::*;

use super::delve::Solver;
use super::weapon::{self, Enhanced, FoodAdapter, Weapon};
use super::{
    Adventure, Answer, Bot, Choice, Classic, Delve, DelveRules, Door, FloorView, IllegalMove, Item,
    Items, Knack, Monster, MonsterKind, Outcome, Outlook, Position, Risk, Run, Side, State, Stats,
    WeaponKind, delve, simulate,
};
use crate::dice::{Chance, Generator, Seed};
use crate::games::PlayerIdentity;
use Item::*;

fn stats(damage: i64, durability: i64) -> Stats {
    Stats { damage, durability }
}

fn run(rules: Adventure, seed: &str) -> Run {
    Run::new("id".into(), PlayerIdentity::named("Mira"), rules, Seed::new(seed))
}

fn delve(seed: &str, knack: Option<Knack>) -> Run {
    run(Adventure::Delve(Delve::deal(&Seed::new(seed), 0, knack)), seed)
}

pub fn answered(offers: &[Item], answers: &str) -> Run {
    let mut run = run(Adventure::Classic(Classic::listed(offers.to_vec())), "");
    for typed in answers.split_whitespace() {
        let answer = run.rules().read(run.state(), typed).unwrap();
        run.record.play(answer).unwrap();
    }
    run
}

fn options(run: &Run) -> String {
    run.rules().options(run.state()).iter().map(Answer::to_string).collect::<Vec<_>>().join(" ")
}

/// Plays up to `moves` legal moves at random, but never retires, showing `watch` each beforehand.
fn play_at_random(run: &mut Run, moves: usize, mut watch: impl FnMut(&Run, Answer)) {
    let mut chance = Generator::stream(run.record.seed(), 1);
    for _ in 0..moves {
        let choices: Vec<Choice> = run
            .rules()
            .choice_groups(run.state())
            .into_iter()
            .flat_map(|group| group.choices)
            .collect();
        let safe: Vec<&Choice> =
            choices.iter().filter(|choice| choice.risk() != Risk::Fatal).collect();
        if let Some(choice) = safe.get(chance.pick(safe.len().max(1))).copied().or(choices.first())
        {
            watch(run, choice.answer);
            run.record.play(choice.answer).unwrap();
        }
    }
}

#[test]
fn an_enhanced_weapon_wraps_a_weapon_and_lists_its_layers_newest_first() {
    let items = Items::built_in();
    let wrap = |inner: Arc<dyn Weapon>, item| {
        Arc::new(Enhanced::new(inner, items.enhancement(item).unwrap())) as _
    };
    let sword = [Gold, Iron, Iron, Magic]
        .into_iter()
        .fold(Arc::new(weapon::Sword(items.sword)) as Arc<dyn Weapon>, wrap);
    assert_eq!(
        (sword.description().as_str(), sword.stats()),
        ("magic, iron, iron, gold, sword", stats(8, 8))
    );

    let pizza: Arc<dyn Weapon> = Arc::new(FoodAdapter(items.food(Pizza).unwrap()));
    assert_eq!(pizza.stats(), stats(3, 0));
    let pizza = wrap(pizza, Diamond);
    assert_eq!((pizza.description().as_str(), pizza.stats()), ("diamond, pizza", stats(5, 1)));
}

#[test]
fn a_weapon_of_100_000_layers_is_built_described_saved_loaded_and_dropped_on_a_small_stack() {
    let deep = || {
        let offers: Vec<Item> = [Sword].into_iter().chain([Iron, Gold].repeat(50_000)).collect();
        let run = answered(&offers, &"take ".repeat(offers.len()));
        let loaded: Run = serde_json::from_slice(&serde_json::to_vec(&run).unwrap()).unwrap();
        let sword = loaded.state().sword.as_ref().unwrap();
        assert_eq!(sword.description(), "gold, iron, ".repeat(50_000) + "sword");
        assert!(sword.layer_groups().iter().map(|layers| layers.count).eq([50_000, 50_000, 1]));
        assert_eq!(sword.stats(), stats(100_002, 150_001));
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(deep).unwrap().join().unwrap();
}

#[test]
fn food_adds_its_energy_and_poison_ends_the_run() {
    let fed = answered(&[Bread, Ham, Pizza, Poison, Poison, Bread], "take take take leave");
    assert_eq!((fed.state().health, fed.state().outcome), (7, Outcome::Unfinished));
    let poisoned = answered(&[Poison, Bread], "take");
    assert_eq!((poisoned.state().outcome, options(&poisoned).as_str()), (Outcome::Lost, ""));
}

#[test]
fn once_a_ham_is_wielded_later_hams_are_food_and_enhancements_need_a_choice() {
    let offers = [Ham, Ham, Iron, Sword, Gold];
    assert_eq!(options(&answered(&offers, "")), "take wield leave retire");
    assert_eq!(options(&answered(&offers, "wield")), "take leave retire");
    let both = answered(&offers, "wield take take take");
    let options = vec![
        Answer::With(WeaponKind::Sword),
        Answer::With(WeaponKind::Ham),
        Answer::Leave,
        Answer::Retire,
    ];
    let refused = IllegalMove::NotAChoice { typed: "take".into(), options };
    assert_eq!(both.rules().read(both.state(), "take"), Err(refused));
    assert_eq!(answered(&offers, "wield take take take HAM retire").state().score(), 13);
}

/// The first fight of a floor whose only guard is `monster`: health and the weapon, afterwards.
fn fight(
    knack: Option<Knack>,
    arm: WeaponKind,
    weapon: Stats,
    kind: MonsterKind,
    health: i64,
    boss: bool,
) -> (i64, Stats) {
    let door = Door { guard: Some(Monster { kind, health, attack: 2 }), loot: Some(Bread) };
    let (rules, floor) = (
        DelveRules { knack, ..DelveRules::built_in(0) },
        delve::Floor { forks: vec![[door; 2]], boss: Door { loot: Some(Magic), ..door } },
    );
    let view = FloorView { rules: &rules, floor: &floor, floors: 1, jars: 1, forge: None };
    let position = Position {
        health: 20,
        weapons: [weapon; 2],
        room: boss.into(),
        ..State::default().position()
    };
    let after = view.after(
        &position,
        if boss { Answer::With(arm) } else { Answer::Door(Side::Left, Some(arm)) },
    );
    (after.health, after.weapons[arm as usize % 2])
}

#[test]
fn a_strike_costs_durability_then_damage_and_a_survivor_hits_back() {
    let goblin = |arm, weapon, health| fight(None, arm, weapon, MonsterKind::Goblin, health, false);
    assert_eq!(goblin(WeaponKind::Sword, stats(5, 3), 5), (20, stats(5, 2)));
    assert_eq!(goblin(WeaponKind::Sword, stats(5, 3), 6), (18, stats(5, 1)));
    assert_eq!(goblin(WeaponKind::Sword, stats(5, 0), 8), (18, stats(1, 0)), "5, then 3");
    assert_eq!(
        goblin(WeaponKind::Ham, stats(2, 0), 4),
        (16, stats(0, 0)),
        "2, and then fists twice"
    );
    assert_eq!(goblin(WeaponKind::Fists, stats(5, 3), 3), (16, stats(5, 3)));
    assert_eq!(goblin(WeaponKind::Fists, stats(5, 3), 11).0, 0);
}

#[test]
fn skeletons_halve_the_sword_and_double_the_ham_without_wearing_it() {
    let skeleton =
        |arm, weapon, health| fight(None, arm, weapon, MonsterKind::Skeleton, health, false);
    assert_eq!(skeleton(WeaponKind::Sword, stats(5, 3), 5), (16, stats(5, 0)));
    assert_eq!(skeleton(WeaponKind::Sword, stats(1, 3), 2), (18, stats(1, 1)));
    assert_eq!(skeleton(WeaponKind::Ham, stats(2, 0), 8), (18, stats(2, 0)));
}

#[test]
fn each_knack_does_what_it_says() {
    let health = |knack, boss| {
        fight(Some(knack), WeaponKind::Fists, stats(0, 0), MonsterKind::Ogre, 8, boss).0
    };
    assert_eq!(
        [Knack::Might, Knack::Nimbleness, Knack::Charm]
            .map(|knack| [health(knack, false), health(knack, true)]),
        [[6, 16], [6, 7], [20, 6]]
    );
    assert_eq!(delve("1", Some(Knack::Hardiness)).state().health, 2);
}

#[test]
fn a_stair_restores_a_plain_sword_and_pays_for_gold_and_cunning() {
    let after_the_stair = |sword, gilding, knack| {
        let run = delve("1", knack);
        let position = Position {
            weapons: [sword, stats(0, 0)],
            gilding,
            room: 8,
            offer: Some(Magic),
            ..run.state().position()
        };
        run.rules().delve().unwrap().view(0).after(&position, Answer::Leave).weapons[0]
    };
    assert_eq!(
        [stats(0, 0), stats(1, 0), stats(9, 4)].map(|sword| after_the_stair(sword, 0, None)),
        [stats(2, 1), stats(2, 1), stats(9, 4)]
    );
    assert_eq!(after_the_stair(stats(9, 4), 2, Some(Knack::Cunning)), stats(9, 13));
}

#[test]
fn a_seed_deals_the_same_dungeon_in_every_release() {
    let run = delve("1", None);
    let rat = Monster { kind: MonsterKind::Rat, health: 4, attack: 1 };
    assert_eq!(
        run.rules().delve().unwrap().floors[0].forks[1],
        [Door { guard: None, loot: Some(Diamond) }, Door { guard: Some(rat), loot: Some(Iron) }]
    );
}

#[test]
fn the_planner_beats_greedy_play_which_beats_random_play() {
    let [random, greedy, planner] = [Bot::Random, Bot::Greedy, Bot::Planner]
        .map(|bot| simulate(bot, (0, None), 16, &Seed::new("bots"), || ()));
    assert!(random < greedy && greedy < planner, "{random} {greedy} {planner}");
}

/// Whether any line of play at all wins without a jar, with nothing remembered or left out.
fn can_be_won(delve: &Delve, position: &Position) -> bool {
    let view = delve.view(position.floor);
    match position.outcome {
        Outcome::Unfinished => view.options(position).any(|answer| {
            (position.offer, answer) != (Some(Jar), Answer::Take)
                && can_be_won(delve, &view.after(position, answer))
        }),
        outcome => outcome == Outcome::Won,
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..crate::testing::seeded() })]

    #[test]
    fn in_classic_stats_are_the_base_plus_the_layers_and_every_offer_is_usable(seed: u64) {
        let mut run = run(Adventure::Classic(Classic::random()), &seed.to_string());
        prop_assert_eq!(run.state().offer, Some(Sword));
        play_at_random(&mut run, 120, |run, _| assert_eq!(Classic::objection(run.state().offer.unwrap(), &run.state().position()), None));
        let items = Items::built_in();
        for ((_, weapon), base) in run.state().weapons().zip([stats(2, 1), stats(2, 0)]) {
            let layers = weapon.layers().filter_map(|layer| items.enhancement(layer));
            prop_assert_eq!(weapon.stats(), layers.fold(base, |sum, layer| sum + layer.adds));
        }
        prop_assert_eq!(run.state().weapons().count(), 2, "a sword that was left turns up again");
    }

    #[test]
    fn a_dungeon_is_stocked_as_promised_and_is_the_same_for_every_knack(seed: u64, knack in prop::sample::select(Knack::ALL.to_vec())) {
        let [plain, gifted] = [None, Some(knack)].map(|knack| Delve::deal(&Seed::from_entropy(seed), 0, knack));
        prop_assert_eq!(&plain.floors, &gifted.floors);
        for (floor, unguarded) in plain.floors.iter().zip([4, 1, 1]) {
            let doors = floor.forks.as_flattened();
            prop_assert_eq!(doors.iter().filter(|door| door.guard.is_none()).count(), unguarded);
            for item in [Bread, Ham, Pizza, Iron, Gold, Diamond, Jar] {
                prop_assert_eq!(doors.iter().filter(|door| door.loot == Some(item)).count(), 2);
            }
        }
        prop_assert!(plain.floors[0].forks[0].iter().all(|door| door.guard.is_none()));
    }

    #[test]
    fn the_solvers_moves_win_when_typed_and_open_no_jar(seed: u64, knack in prop::option::of(prop::sample::select(Knack::ALL.to_vec()))) {
        let mut run = delve(&seed.to_string(), knack);
        for answer in run.rules().delve().unwrap().solution().unwrap() {
            let predicted = run.rules().delve().unwrap().view(run.state().floor).after(&run.state().position(), answer);
            let typed = run.rules().read(run.state(), &answer.to_string()).unwrap();
            run.record.play(typed).unwrap();
            prop_assert_eq!(Position { newest: predicted.newest, ..run.state().position() }, predicted);
        }
        prop_assert_eq!((run.state().outcome, run.state().jars_opened), (Outcome::Won, 0));
    }

    #[test]
    fn the_solver_agrees_with_trying_everything(seed: u64, sword in (0..7_i64, 0..3_i64), ham in 0..4_i64) {
        // The first floor twice over, cut short, so that there is a stair and little else.
        let mut delve = Delve::deal(&Seed::from_entropy(seed), 0, None);
        delve.floors[0].forks.drain(..6);
        delve.floors = vec![delve.floors[0].clone(); 2];
        let (mut solver, weapons) = (Solver::new(&delve), [stats(sword.0, sword.1 * sword.0.min(1)), stats(ham, 0)]);
        for health in 1..16 {
            let position = Position { health, weapons, ..State::default().position() };
            prop_assert_eq!(solver.solve(&position).is_some(), can_be_won(&delve, &position));
        }
    }

    #[test]
    fn a_lost_run_can_be_won_from_its_last_chance_and_not_from_the_move_after(seed: u64) {
        let mut run = delve(&seed.to_string(), None);
        play_at_random(&mut run, 100, |run, _| assert_eq!(serde_json::from_str::<Run>(&serde_json::to_string(run).unwrap()).unwrap(), *run));
        prop_assume!(run.state().outcome == Outcome::Lost);
        let last = run.last_chance().unwrap();
        for (answer, winnable) in [(last.chosen, false), (last.instead, true)] {
            run.rewind(last.moves);
            prop_assert!(run.assisted && *run.state() == last.state);
            run.record.play(answer).unwrap();
            prop_assert_eq!(Solver::new(run.rules().delve().unwrap()).solve(&run.state().position()).is_some(), winnable);
        }
    }
}

#[test]
fn a_hint_is_the_same_wherever_the_poison_is() {
    let mut here = delve("1", None);
    play_at_random(&mut here, 4, |_, _| ());
    let mut doctored = serde_json::to_value(&here).unwrap();
    let other = serde_json::to_value(Delve::deal(&Seed::new("2"), 0, None)).unwrap();
    doctored["record"]["rules"]["delve"]["poison"] = other["poison"].clone();
    let elsewhere: Run = serde_json::from_value(doctored).unwrap();
    assert!(elsewhere != here && here.hint().is_some());
    assert_eq!(elsewhere.hint(), here.hint());
}

/// A run that follows every hint, each of which must say that it is sure.
fn won_by_hints(seed: &str, depth: u8) -> Run {
    let mut run = run(Adventure::Delve(Delve::deal(&Seed::new(seed), depth, None)), seed);
    while let Some(hint) = run.hint() {
        assert!(matches!(hint.outlook, Outlook::Sure { .. }), "{hint:?}");
        run.record.play(hint.answer).unwrap();
    }
    run
}

#[test]
fn following_hints_wins_the_daily_that_a_floor_by_floor_plan_loses() {
    let seed = "daily-2026-12-26";
    let dungeon = Delve::deal(&Seed::new(seed), 0, None);
    assert!(!Bot::Planner.wins(&dungeon, &mut Generator::new(&Seed::new(""))));
    assert_eq!(won_by_hints(seed, 0).state().outcome, Outcome::Won);
}

#[test]
fn a_run_is_called_hopeless_only_once_no_line_wins_and_stays_so() {
    let (mut run, mut verdicts) = (delve("1", None), Vec::new());
    while let Some(last) = run.rules().options(run.state()).pop() {
        verdicts.push(run.is_hopeless());
        run.record.play(last).unwrap();
    }
    // Leaving everything, the sword first, cannot win.
    assert!(verdicts.is_sorted() && !verdicts[0] && verdicts[verdicts.len() - 1], "{verdicts:?}");
}
