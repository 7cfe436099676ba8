//! What is wrong with dice notation, and odds in words.

use tr::tr;

use super::display::display;
use crate::dice::{Bar, DiceProblem, NoSuchFace, NotationError, Odds, Wanted};
use crate::text::{grouped, quoted};

display!(NotationError, |error| {
    use DiceProblem as P;
    match error.problem {
        P::Expected(wanted, None) => tr!("Expected {wanted} here.", wanted),
        P::Expected(wanted, Some(found)) => {
            tr!("Expected {wanted}, not {found}.", wanted, found = quoted(&found.to_string()))
        }
        P::UnopenedBracket => tr!("This bracket was never opened."),
        P::UnclosedBracket => tr!("This bracket is never closed."),
        P::NumberTooLarge => tr!("This number is too large."),
        P::TooDeep(most) => tr!("Brackets and signs can go only {most} deep.", most),
        P::TooManyTerms(most) => tr!("A roll can have at most {most} terms.", most),
        P::TooManyDice(most) => {
            let most = grouped(most as u64);
            tr!("That is too many dice: a roll can have at most {most}.", most)
        }
        P::TooManySides(most) => {
            tr!("A die can have at most {most} sides.", most = grouped(most as u64))
        }
        P::TooManyThrows => tr!("These dice would be thrown again too many times."),
        P::NoSides => tr!("A die needs at least one side."),
        P::AmbiguousReroll => {
            tr!("Write ro to reroll once, or rr to reroll until the die passes. \
                 Other tools disagree on what a bare r means.")
        }
        P::AmbiguousDrop => tr!("Write dl to drop the lowest dice, or dh to drop the highest."),
        P::SecondExplosion => {
            tr!("One ! is enough: a die goes on exploding, and adds up its throws.")
        }
        P::SecondReroll => tr!("Dice can have only one reroll. For several faces, write ro<3."),
        P::ThirdSelection => tr!("Dice can be kept or dropped only twice."),
        P::KeepsTooMany { count, of } => {
            tr!("You cannot keep {count} dice out of {of}.", count, of)
        }
        P::DropsTooMany { count, of } => {
            tr!("You cannot drop {count} dice out of {of}.", count, of)
        }
        P::NoDiceLeft => tr!("This would leave no dice to count."),
        P::NeverStops => tr!("This would never stop: every face has the die thrown again."),
        P::HardlyEverStops => {
            tr!("This would hardly ever stop: too few faces let the die rest.")
        }
        P::DidNotStop => tr!("These dice would not stop rolling."),
        P::DividesByZero => tr!("This divides by zero."),
        P::ResultTooLarge => tr!("The result here is too large."),
        P::MayDivideByZero => tr!("This may divide by zero, so it has no odds."),
        P::OddsTooCostly => tr!("This is too much work for exact odds, but it can be rolled."),
    }
});

display!(Wanted, |wanted| match wanted {
    Self::Term => tr!("expected" => "a number or dice such as 2d6"),
    Self::Operator => tr!("expected" => "+, -, * or /"),
    Self::OperatorOrBracket => tr!("expected" => "+, -, *, / or a closing bracket"),
    Self::Sides => tr!("expected" => "a number of sides, % or F"),
    Self::FacesToReroll => tr!("expected" => "the faces to reroll, such as 1 or <3"),
    Self::FaceToCompare => tr!("expected" => "a face to compare with"),
});

display!(NoSuchFace, |_| tr!("a die shows 1 to 6"));

/// The totals that a bar stands for: `7`, or `10 to 14`.
pub fn totals(bar: &Bar) -> String {
    match (bar.lowest, bar.highest) {
        (min, max) if min == max => min.to_string(),
        (min, max) => tr!("{min} to {max}", min, max),
    }
}

/// The totals that can be rolled.
pub fn range(odds: &Odds) -> String {
    match (odds.min(), odds.max()) {
        (min, max) if min == max => tr!("always {total}", total = min),
        (min, max) if odds.cut() > 0.0 => tr!("{min} to {max} and beyond", min, max),
        (min, max) => tr!("{min} to {max}", min, max),
    }
}

/// The mean to two decimals, without needless zeros.
pub fn mean(odds: &Odds) -> String {
    // Adding zero takes the sign off a zero.
    ((odds.mean() * 100.0).round() / 100.0 + 0.0).to_string()
}

/// How much of an explosion's tail was not followed, if any.
pub fn tail(odds: &Odds) -> Option<String> {
    let chance = (odds.cut() > 0.0).then(|| format!("{:.1e}", odds.cut()))?;
    Some(tr!("The tail cut from explosions has a chance of {chance}.", chance))
}

/// `15 or more: 30%`.
pub fn target(odds: &Odds, total: i64) -> String {
    tr!("{total} or more: {chance}", total, chance = percent_at_least(odds, total))
}

/// The chance of reaching `target`, in which 0% and 100% mean just that.
pub fn percent_at_least(odds: &Odds, target: i64) -> String {
    percent(match odds.at_least(target) {
        _ if target <= odds.min() => 1.0,
        _ if target > odds.max() && odds.cut() == 0.0 => 0.0,
        chance => chance.clamp(f64::EPSILON, 1.0 - f64::EPSILON),
    })
}

/// A chance for people to read, which never rounds to impossible or to certain.
pub fn percent(chance: f64) -> String {
    match 100.0 * chance {
        0.0 => "0%".into(),
        100.0.. => "100%".into(),
        ..0.01 => "<0.01%".into(),
        99.99.. => ">99.99%".into(),
        share => format!("{}%", (share * 100.0).round() / 100.0),
    }
}

#[cfg(test)]
mod tests {
    use super::percent_at_least;
    use crate::dice::Expression;

    #[test]
    fn a_percentage_never_rounds_to_impossible_or_certain() {
        let reach = |typed, target| {
            percent_at_least(&Expression::parse(typed).unwrap().odds().unwrap(), target)
        };
        let shown = [20, 21, 70, 120, 121].map(|target| reach("20d6", target));
        assert_eq!(shown, ["100%", ">99.99%", "52.59%", "<0.01%", "0%"]);
        assert_eq!(reach("500d6", 3_000), "<0.01%");
    }
}
