//! Notation and rolls, by example.

use super::DiceProblem::*;
use super::{Chance, Die, Expression, Generator, NotationError, Roll, Seed, Wanted};

/// Dice that show the given faces in turn, over and over.
struct Loaded<'a>(std::iter::Cycle<std::slice::Iter<'a, usize>>);

impl Chance for Loaded<'_> {
    fn roll(&mut self) -> Die {
        Die::FACES[self.pick(6)]
    }

    fn pick(&mut self, _: usize) -> usize {
        self.0.next().unwrap() - 1
    }
}

fn read(typed: &str) -> Expression {
    Expression::parse(typed).unwrap()
}

fn rolled(typed: &str, faces: &[usize]) -> Result<Roll, NotationError> {
    read(typed).roll(&mut Loaded(faces.iter().cycle()))
}

#[test]
fn case_and_spaces_are_free() {
    for (typed, canonical) in [
        (" 2 D 20 K H+5", "2d20kh1 + 5"),
        ("d%", "1d100"),
        ("4df", "4dF"),
        ("1", "1"),
        ("1d8+-1", "1d8 + -1"),
        ("+2×(d4−1)", "2 * (1d4 - 1)"),
        ("4d6k3!6RO < = 2", "4d6ro<=2!kh3"),
        ("dFrr=-1", "1dFrr=-1"),
    ] {
        assert_eq!(read(typed).to_string(), canonical);
        assert_eq!(read(typed), read(canonical));
    }
}

#[test]
fn each_rule_treats_the_dice_as_the_manual_says() {
    for (typed, faces, shown) in [
        ("2d20kh1+5", &[17, 4][..], "2d20kh1 [17, ~4~] + 5 = 22"),
        ("2d20kl1", &[17, 4], "2d20kl1 [~17~, 4] = 4"),
        ("4d6dh1dl1", &[3, 6, 1, 4], "4d6dh1dl1 [3, ~6~, ~1~, 4] = 7"),
        ("2d6ro<3", &[2, 1, 3], "2d6ro<3 [~2~ 1, 3] = 4"),
        ("1d6rr<=2", &[2, 1, 3], "1d6rr<=2 [~2~ ~1~ 3] = 3"),
        ("1d6!>4", &[5, 6, 4], "1d6!>4 [5! 6! 4] = 15"),
        ("2d6!kh1", &[6, 1, 5], "2d6!kh1 [6! 1, ~5~] = 7"),
        ("1d6!ro1", &[1, 6, 1, 1], "1d6ro1! [~1~ 6! ~1~ 1] = 7"),
        ("3dF", &[1, 2, 3], "3dF [-1, 0, 1] = 0"),
        ("2+3*4-(1-2)", &[], "2 + 3 * 4 - (1 - 2) = 15"),
    ] {
        assert_eq!(rolled(typed, faces).unwrap().to_string(), shown);
    }
}

#[test]
fn division_rounds_down() {
    let totals =
        ["7/2", "-7/2", "7/-2", "-7/-2", "-6/2"].map(|sum| rolled(sum, &[]).unwrap().total);
    assert_eq!(totals, [3, -4, -4, 3, -3]);
}

#[test]
fn a_seeded_roll_is_the_same_in_every_release() {
    let roll = read("4d6kh3 + 2d6!").roll(&mut Generator::new(&Seed::new("1"))).unwrap();
    assert_eq!(roll.to_string(), "4d6kh3 [5, 6, 3, ~2~] + 2d6! [3, 6! 2] = 25");
}

#[test]
fn a_critical_hit_doubles_the_dice_and_nothing_else() {
    assert_eq!(read("(d8 + 3) * 2 - 2d6kh1").doubled(), read("(2d8 + 3) * 2 - 4d6kh2"));
}

#[test]
fn the_natural_roll_is_the_kept_dice_of_the_first_term() {
    assert_eq!(rolled("3 + 2d20kl1 + d4", &[20, 7, 2]).unwrap().natural(), Some(7));
    assert_eq!(rolled("3", &[]).unwrap().natural(), None);
}

#[test]
fn a_refusal_gives_its_place_and_its_cause() {
    let (brackets, terms) = ("(".repeat(10_000), "1+".repeat(10_000));
    for (typed, place, problem) in [
        ("", 0, Expected(Wanted::Term, None)),
        ("1d0", 2, NoSides),
        ("1/0", 1, DividesByZero),
        ("d6 / (2 - 2)", 3, DividesByZero),
        ("1d1!", 3, NeverStops),
        ("d6rr<7", 2, NeverStops),
        ("d6!rr<6", 3, NeverStops),
        ("d9999!>1", 5, HardlyEverStops),
        ("9999d20rr>1", 0, TooManyThrows),
        ("2 + 1000000000d6", 4, TooManyDice(10_000)),
        ("d1000001", 1, TooManySides(1_000_000)),
        ("99999999999999999999", 0, NumberTooLarge),
        ("4d6r1", 3, AmbiguousReroll),
        ("4d6d1", 3, AmbiguousDrop),
        ("2d6kh3", 3, KeepsTooMany { count: 3, of: 2 }),
        ("2d6dl2", 3, NoDiceLeft),
        ("d6 2", 3, Expected(Wanted::Operator, Some('2'))),
        ("2 × é", 4, Expected(Wanted::Term, Some('é'))),
        ("2*(d6", 2, UnclosedBracket),
        ("d6)", 2, UnopenedBracket),
        (&brackets, 32, TooDeep(32)),
        (&terms, 400, TooManyTerms(200)),
    ] {
        assert_eq!(Expression::parse(typed), Err(problem.at(place)), "{typed}");
    }
}

#[test]
fn a_roll_that_cannot_be_finished_is_an_error() {
    let why = |typed, face| rolled(typed, &[face]).unwrap_err().problem;
    assert_eq!(why("6 / (d4 - 1)", 1), DividesByZero);
    assert_eq!(why("d4 * 9223372036854775807", 2), ResultTooLarge);
    assert_eq!(why("d6!", 6), DidNotStop);
}

#[test]
fn the_caret_stands_under_the_place_however_long_the_text() {
    let pointer = |typed| Expression::parse(typed).unwrap_err().pointer(typed, 4);
    assert_eq!(pointer("\t1d0"), " 1d0\n   ^");
    assert_eq!(pointer("1 + 2 + 3d0 + 4 + 5"), "…+ 3d0 + …\n     ^");
}
