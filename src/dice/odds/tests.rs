//! The odds, set against rolling every way that the dice can fall.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::Odds;
use crate::dice::{Chance, Die, Expression, Generator, Seed};

/// An odometer of picks: each roll takes the next path through the tree of throws.
#[derive(Default)]
struct EveryWay {
    /// Each pick, and how many it was out of.
    path: Vec<(usize, usize)>,
    used: usize,
    /// A path is given up after this many throws, and the rest of its roll is left to `filler`.
    deepest: usize,
    filler: Option<Generator>,
}

impl Chance for EveryWay {
    fn roll(&mut self) -> Die {
        Die::FACES[self.pick(6)]
    }

    fn pick(&mut self, count: usize) -> usize {
        self.used += 1;
        if self.used > self.deepest {
            return self.filler.get_or_insert_with(|| Generator::new(&Seed::new(""))).pick(count);
        } else if self.used > self.path.len() {
            self.path.push((0, count));
        }
        self.path[self.used - 1].0
    }
}

/// The chance of each total within `deepest` throws, and the chance of needing more.
fn enumerate(expression: &Expression, deepest: usize) -> Option<(BTreeMap<i64, f64>, f64)> {
    let (mut way, mut totals, mut unknown) =
        (EveryWay { deepest, ..EveryWay::default() }, BTreeMap::new(), 0.0);
    loop {
        way.used = 0;
        let total = expression.roll(&mut way).ok()?.total;
        let chance: f64 = way.path.iter().map(|(_, count)| 1.0 / *count as f64).product();
        *if way.used > deepest { &mut unknown } else { totals.entry(total).or_default() } += chance;
        while way.path.pop_if(|(pick, count)| *pick + 1 == *count).is_some() {}
        match way.path.last_mut() {
            Some((pick, _)) => *pick += 1,
            None => return Some((totals, unknown)),
        }
    }
}

fn odds(typed: &str) -> Odds {
    Expression::parse(typed).unwrap().odds().unwrap()
}

/// Checks every total, to within the chance of the rolls too long to list, which it returns.
fn assert_as_enumerated(expression: &Expression, deepest: usize) -> f64 {
    let Some((totals, unknown)) = enumerate(expression, deepest) else {
        assert!(expression.odds().is_err(), "{expression} has odds, though a roll failed");
        return 0.0;
    };
    let odds = expression.odds().unwrap();
    for total in odds.outcomes.iter().map(|(total, _)| total).chain(totals.keys()) {
        let excess = odds.between(*total, *total) - totals.get(total).unwrap_or(&0.0);
        assert!((-1e-11..unknown + 1e-11).contains(&excess), "{expression} at {total}: {excess}");
    }
    assert!((odds.between(i64::MIN, i64::MAX) + odds.cut - 1.0).abs() < 1e-13, "{expression}");
    if unknown == 0.0 {
        assert!(odds.outcomes.iter().map(|(total, _)| total).eq(totals.keys()), "{expression}");
    }
    unknown
}

const FACES: &str = "((<|<=|>|>=)?[1-4]|=-1|0)";

fn readable(pattern: &str) -> impl Strategy<Value = Expression> + use<> {
    let typed = proptest::string::string_regex(pattern).unwrap();
    typed.prop_filter_map("unreadable", |typed| Expression::parse(&typed).ok())
}

fn arithmetic() -> impl Strategy<Value = Expression> {
    let (term, sign) = ("-?([0-9]|100|[0-2]d[1-4F]|2d3k[hl])", "[-+*/]");
    readable(&format!("{term}{sign}({term}{sign}{term}|\\({term}{sign}{term}\\))"))
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn keeping_and_dropping_equal_enumeration(
        pool in readable("[1-5]d[1-5F]([kd][hl][0-4]){1,2}")
    ) {
        prop_assert_eq!(assert_as_enumerated(&pool, 5), 0.0);
    }

    #[test]
    fn rerolling_once_equals_enumeration(
        pool in readable(&format!("[1-3]d[1-4F]ro{FACES}([kd][hl][12])?"))
    ) {
        prop_assert_eq!(assert_as_enumerated(&pool, 6), 0.0);
    }

    #[test]
    fn arithmetic_equals_enumeration(expression in arithmetic()) {
        prop_assert_eq!(assert_as_enumerated(&expression, 8), 0.0);
    }

    #[test]
    fn endless_dice_agree_with_enumeration_as_far_as_it_goes(
        pool in readable(&format!("[12]d[23F](r[or]{FACES})?(!{FACES}?)?(k[hl])?"))
    ) {
        assert_as_enumerated(&pool, 7);
    }

    #[test]
    fn no_text_panics_and_whatever_is_read_reads_back(
        typed in prop_oneof![
            "\\PC{0,12}",
            "([0-9]{1,2}|d[1-9%F]|[-+*/()!<>= ]|r[or]|[kd][hl]|9223372036854775807){1,7}",
            "([-(]?(9223372036854775807|[0-3]|[0-3]?d[1-6F]!?)\\)?[-+*/]){1,3}d[2F]",
        ]
    ) {
        match Expression::parse(&typed) {
            Err(error) => {
                prop_assert!(error.place <= typed.chars().count());
                prop_assert!(error.pointer(&typed, 3).ends_with('^'));
            }
            Ok(read) => {
                prop_assert_eq!(&Expression::parse(&read.to_string()).unwrap(), &read);
                if let Ok(odds) = read.odds() {
                    let total = read.roll(&mut Generator::new(&Seed::new(&typed))).unwrap().total;
                    prop_assert!(odds.between(total, total) > 0.0);
                    prop_assert!(odds.bars(9).len() <= 9);
                }
            }
        }
    }
}

#[test]
fn keeping_among_dice_that_explode_or_reroll_equals_a_deep_enumeration() {
    for (typed, deepest) in [("3d4!kh2", 16), ("3d4rr2dh1dl1", 14), ("2d4ro1!kl1", 16)] {
        let unknown = assert_as_enumerated(&Expression::parse(typed).unwrap(), deepest);
        assert!(unknown < 1e-4, "{typed}: {unknown}");
    }
}

#[test]
fn means_are_those_worked_out_by_hand() {
    for (typed, mean) in [
        ("4d6kh3", 15_869.0 / 1_296.0),
        ("2d20kh1", 13.825),
        ("d6!", 4.2),
        ("2d6rr<3", 9.0),
        ("300d6", 1_050.0),
        ("60d20kh30 + 60d20kl30", 630.0),
    ] {
        assert!((odds(typed).mean() - mean).abs() < 1e-9, "{typed}");
    }
}

#[test]
fn the_ends_are_kept_when_their_chances_are_too_small_to_hold() {
    let ends = |typed| (odds(typed).min(), odds(typed).max());
    assert_eq!([ends("500d6 + 1"), ends("2000d6kh2")], [(501, 3001), (2, 12)]);
}

#[test]
fn only_exploding_dice_lose_a_tail() {
    // Sixteen sixes running are the first to be rarer than one in a million million.
    assert!((odds("d6!").cut() * 6_f64.powi(16) - 1.0).abs() < 1e-9);
    assert_eq!([odds("d6rr1").cut(), odds("d6!>6").cut()], [0.0, 0.0]);
}

#[test]
fn what_is_too_heavy_for_odds_is_refused_at_its_place_and_still_rolls() {
    for (typed, place) in
        [("1 + 9999d100", 4), ("999d20kh500", 0), ("d5000 * d5000", 6), ("d1000000!", 0)]
    {
        let expression = Expression::parse(typed).unwrap();
        assert_eq!(expression.odds().unwrap_err().place, place, "{typed}");
        assert!(expression.roll(&mut Generator::new(&Seed::new("1"))).is_ok());
    }
}

#[test]
fn bars_group_the_totals_when_there_are_too_many() {
    let bars = odds("d100").bars(4);
    assert_eq!((bars[3].lowest, bars[3].highest), (76, 100));
    assert!(bars.iter().all(|bar| (bar.chance - 0.25).abs() < 1e-12));
    assert!(odds("d20 * 2").bars(15).iter().all(|bar| (bar.chance - 0.1).abs() < 1e-12));
}
