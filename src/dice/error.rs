//! Why some dice notation cannot be read, rolled or given odds, and where in it the trouble lies.

use unicode_width::UnicodeWidthStr;

use crate::text;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct NotationError {
    /// In characters from the start of what was typed. It is the length, if something is missing.
    pub place: usize,
    pub problem: DiceProblem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiceProblem {
    /// What should have come next, and what did, unless the text ended.
    Expected(Wanted, Option<char>),
    UnopenedBracket,
    UnclosedBracket,
    NumberTooLarge,
    TooDeep(usize),
    TooManyTerms(usize),
    TooManyDice(usize),
    TooManySides(i64),
    TooManyThrows,
    NoSides,
    /// An `r` without `o` or `r` after it.
    AmbiguousReroll,
    /// A `d` without `l` or `h` after it.
    AmbiguousDrop,
    SecondExplosion,
    SecondReroll,
    ThirdSelection,
    KeepsTooMany {
        count: usize,
        of: usize,
    },
    DropsTooMany {
        count: usize,
        of: usize,
    },
    NoDiceLeft,
    NeverStops,
    HardlyEverStops,
    DidNotStop,
    DividesByZero,
    ResultTooLarge,
    MayDivideByZero,
    OddsTooCostly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Term,
    Operator,
    OperatorOrBracket,
    Sides,
    FacesToReroll,
    FaceToCompare,
}

impl DiceProblem {
    pub(super) fn at(self, place: usize) -> NotationError {
        NotationError { place, problem: self }
    }
}

impl NotationError {
    /// Two lines: `typed` as far as `reach` characters from the place, and a caret under the place.
    pub fn pointer(&self, typed: &str, reach: usize) -> String {
        let start = self.place.saturating_sub(reach);
        let part = |from: usize, length: usize| {
            let plain = |letter: char| if letter.is_whitespace() { ' ' } else { letter };
            let part: String = typed.chars().skip(from).take(length).map(plain).collect();
            text::line(&part).into_owned()
        };
        let ellipsis = |cut: bool| if cut { "…" } else { "" };
        let before = format!("{}{}", ellipsis(start > 0), part(start, self.place - start));
        let more = ellipsis(typed.chars().nth(self.place + reach).is_some());
        format!("{before}{}{more}\n{}^", part(self.place, reach), " ".repeat(before.width()))
    }
}
