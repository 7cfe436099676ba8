//! A forecast against exact odds, and its battles against the tracker.

use std::collections::HashMap;

use super::*;
use crate::dice::Chance;
use crate::fight::tests::{between, characters, compendium, monsters};
use crate::fight::{Joiner, Move, Step};
use crate::rules::compendium::kind;

fn forecast(fight: &Fight, fights: u32) -> Forecast {
    Forecaster::new(fight, Seed::new("test")).unwrap().play(fights, |_| true).unwrap().unwrap()
}

/// A creature with one attack, as its stat block prints it.
struct Duellist {
    name: &'static str,
    hp: i32,
    armor_class: i32,
    initiative: i32,
    to_hit: i32,
    /// How many dice, their sides, and the bonus.
    damage: (u32, i32, i32),
}

impl Duellist {
    /// The chance of each amount of damage from one attack, 0 among them.
    fn blow(&self, target: &Self) -> HashMap<i32, f64> {
        let (count, sides, bonus) = self.damage;
        let mut all = HashMap::new();
        for face in 1..=20 {
            let dice = match face {
                20 => 2 * count,
                _ if face > 1 && face + self.to_hit >= target.armor_class => count,
                _ => 0,
            };
            let mut sums = vec![(if dice > 0 { bonus } else { 0 }, 0.05)];
            for _ in 0..dice {
                let with_die = |(sum, chance): (i32, f64)| {
                    (1..=sides).map(move |one| (sum + one, chance / f64::from(sides)))
                };
                sums = sums.into_iter().flat_map(with_die).collect();
            }
            sums.into_iter().for_each(|(sum, chance)| *all.entry(sum).or_default() += chance);
        }
        all
    }

    /// The chance that the target is still standing after no attack, after one, and so on.
    fn survival_of(&self, target: &Self) -> Vec<f64> {
        let (blow, mut standing) = (self.blow(target), HashMap::from([(target.hp, 1.0)]));
        let after_one_more = |_| {
            let (before, mut after) = (standing.values().sum(), HashMap::new());
            for ((hp, held), (damage, chance)) in
                standing.iter().flat_map(|one| blow.iter().map(move |blow| (one, blow)))
            {
                if hp > damage {
                    *after.entry(hp - damage).or_default() += held * chance;
                }
            }
            standing = after;
            before
        };
        (0..200).map(after_one_more).collect()
    }

    fn chance_to_beat(&self, other: &Self) -> f64 {
        let leads = (1..=20).flat_map(|own| {
            (1..=20).map(move |theirs| (own + self.initiative).cmp(&(theirs + other.initiative)))
        });
        let goes_first = leads.map(|lead| f64::from(lead as i32 + 1) / 2.0).sum::<f64>() / 400.0;
        let (theirs, own) = (self.survival_of(other), other.survival_of(self));
        let wins_with = |attack: usize| {
            (theirs[attack - 1] - theirs[attack])
                * (goes_first * own[attack - 1] + (1.0 - goes_first) * own[attack])
        };
        (1..200).map(wins_with).sum()
    }
}

#[test]
fn duels_agree_with_exact_odds() {
    const FIGHTS: u32 = 20_000;
    let orc = Duellist {
        name: "Orc",
        hp: 15,
        armor_class: 13,
        initiative: 1,
        to_hit: 5,
        damage: (1, 12, 3),
    };
    let skeleton = Duellist {
        name: "Skeleton",
        hp: 13,
        armor_class: 13,
        initiative: 2,
        to_hit: 4,
        damage: (1, 6, 2),
    };
    let ogre = Duellist {
        name: "Ogre",
        hp: 59,
        armor_class: 11,
        initiative: -1,
        to_hit: 6,
        damage: (2, 8, 4),
    };
    let axe_beak = Duellist {
        name: "Axe Beak",
        hp: 19,
        armor_class: 11,
        initiative: 1,
        to_hit: 4,
        damage: (1, 8, 2),
    };
    let compendium = compendium("5e-2014");
    for (one, other) in [(&orc, &skeleton), (&orc, &orc), (&axe_beak, &skeleton), (&orc, &ogre)] {
        let [party, foes] = [one, other].map(|one| monsters(&[(one.name, 1)], &compendium));
        let (found, exact) = (forecast(&between(&party, &foes), FIGHTS), one.chance_to_beat(other));
        let deviation = (exact * (1.0 - exact) / f64::from(FIGHTS)).sqrt();
        assert!(
            (found.chance_to_win() - exact).abs() < 4.0 * deviation,
            "{} against {}: {} for {exact}",
            one.name,
            other.name,
            found.chance_to_win()
        );
        assert_eq!(found.party[0].dead, f64::from(FIGHTS - found.wins) / f64::from(FIGHTS));
    }
}

/// The last events before the tracker and the battle parted.
fn parting(sample: &Sample) -> String {
    let end = sample.parts_after.unwrap_or(0);
    crate::text::joined(
        sample.events[end.saturating_sub(4)..end].iter().map(ToString::to_string),
        "\n",
    )
}

fn assert_replays(fight: &Fight, battles: u64, what: &str) {
    let model = Model::new(fight).unwrap();
    for stream in 0..battles {
        let sample = Sample::replay(&model, &Seed::new(what), stream);
        assert!(sample.parts_after.is_none(), "{what}, battle {stream}:\n{}", parting(&sample));
    }
}

#[test]
fn battles_replay_identically_through_the_tracker() {
    let foes: [(u32, &[(&str, usize)]); 6] = [
        (1, &[("Wolf", 4)]),
        (3, &[("Ghoul", 4), ("Giant Spider", 2)]),
        (5, &[("Ogre", 3), ("Hell Hound", 3)]),
        (5, &[("Mage", 1), ("Priest", 2), ("Guard", 3)]),
        (8, &[("Young Green Dragon", 1), ("Gargoyle", 2)]),
        (12, &[("Adult Red Dragon", 1)]),
    ];
    for ruleset in ["5e-2024", "5e-2014"] {
        let compendium = compendium(ruleset);
        for (at, (level, foes)) in foes.iter().enumerate() {
            let what = format!("{ruleset} {at}");
            let mut fight =
                between(&characters(4, *level, &what, &compendium), &monsters(foes, &compendium));
            fight.encounter.tactics.foes_focus = at % 2 == 1;
            assert_replays(&fight, 2, &what);
        }
    }
    let cairn = compendium("cairn");
    assert_replays(
        &between(
            &characters(3, 1, "cairn", &cairn),
            &monsters(&[("Aranea", 1), ("Acolyte", 2)], &cairn),
        ),
        5,
        "cairn",
    );
}

#[test]
fn a_battle_from_the_middle_of_a_fight_replays_too() {
    let compendium = compendium("5e-2024");
    let start = between(
        &characters(4, 5, "middle", &compendium),
        &monsters(&[("Ghoul", 3), ("Troll", 2)], &compendium),
    );
    let (model, mut fight) = (Model::new(&start).unwrap(), start);
    let mut battle = Battle::new(&model);
    battle.dice.shown = Some(Vec::new());
    battle.fight();
    sample::seat(&mut fight, &battle);
    for (made, (action, faces, _)) in battle.moves.into_iter().enumerate() {
        let is_turn = matches!(action, Move::Next);
        fight.take(&Step { faces, ..Step::new(action, Seed::new("")) }).unwrap();
        if is_turn && made % 3 == 0 && fight.winner().is_none() {
            assert_replays(&fight, 1, &format!("after {made} moves"));
        }
    }
}

/// Run with `--ignored` after a change to either set of rules. It takes minutes.
#[test]
#[ignore]
fn most_battles_of_any_monsters_replay() {
    let (mut all, mut differing) = (0, Vec::new());
    for ruleset in ["5e-2024", "5e-2014"] {
        let (compendium, mut chance) = (compendium(ruleset), Generator::new(&Seed::new(ruleset)));
        for entry in compendium.of_kind(kind::MONSTER) {
            let level = (entry.monster.as_ref().unwrap().xp.unwrap_or(0).isqrt() / 9).clamp(1, 20);
            let foes = Joiner::monsters(entry, 1 + chance.pick(3), &compendium).unwrap();
            let model =
                Model::new(&between(&characters(3, level, &entry.name, &compendium), &[foes]))
                    .unwrap();
            all += 1;
            let sample = Sample::replay(&model, &Seed::new(""), 0);
            if sample.parts_after.is_some() {
                differing.push(format!("{ruleset}, {}:\n{}", entry.name, parting(&sample)));
            }
        }
    }
    println!("{}\n\n{} of {all} differ", differing.join("\n\n"), differing.len());
    assert!(differing.len() * 20 < all);
}

#[test]
fn a_forecast_is_the_same_on_any_number_of_threads_and_in_any_stages() {
    let compendium = compendium("5e-2024");
    let fight =
        between(&characters(4, 3, "threads", &compendium), &monsters(&[("Ghoul", 4)], &compendium));
    let on = |threads, stages: &[u32]| {
        let mut forecaster = Forecaster::new(&fight, Seed::new("test")).unwrap();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            stages
                .iter()
                .map(|fights| forecaster.play(*fights, |_| true).unwrap())
                .collect::<Vec<_>>()
                .pop()
        })
    };
    assert_eq!(on(1, &[950]), on(3, &[200, 950]));
}

#[test]
fn a_fight_that_nobody_can_win_ends_and_what_is_left_out_is_named() {
    let compendium = compendium("5e-2014");
    // A frog has no attack, and a werewolf's bite does nothing to another.
    for name in ["Frog", "Werewolf"] {
        let [party, foes] = [(); 2].map(|()| monsters(&[(name, 1)], &compendium));
        assert_eq!(forecast(&between(&party, &foes), 50).draws, 50, "{name}");
    }
    let found = forecast(
        &between(&monsters(&[("Troll", 1)], &compendium), &monsters(&[("Wolf", 2)], &compendium)),
        1,
    );
    let left_out: Vec<_> =
        found.not_modelled.iter().map(|one| format!("{}: {}", one.who, one.name)).collect();
    assert_eq!(
        left_out,
        ["Troll: Keen Smell", "Troll: Regeneration", "Wolf: Keen Hearing and Smell"]
    );
}

#[test]
fn a_rider_that_waits_for_a_hurt_target_replays() {
    let fight = crate::fight::tests::ada_against_an_ogre("Ranger", "Longbow", &["Colossus Slayer"]);
    assert_replays(&fight, 10, "Colossus Slayer");
}
