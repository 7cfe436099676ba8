//! Why a number is what it is, and what came of rolling it.

use tr::tr;

use crate::rules::{
    AdjustmentKind, Breakdown, NotComputable, Note, Operation, RollError, Term, TermName, Verdict,
    Working,
};
use crate::text::{self, integer, joined};
use crate::wording::display::display;

display!(Breakdown, |number| format!("{} {} = {}", number.short, number.shown, number.sum()));

impl Breakdown {
    /// The terms alone, as in `Chain Shirt 13 + Dexterity 2 (at most 2)`.
    pub fn sum(&self) -> String {
        let term = |(at, term): (usize, &Term)| {
            let (sign, amount) = match term.amount {
                first if at == 0 => ("", first),
                ..0 => ("− ", term.amount.saturating_abs()),
                more => ("+ ", more),
            };
            let note = term.note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
            format!("{sign}{} {}{note}", term.name, integer(amount, false))
        };
        match &self.problem {
            Some(problem) => problem.to_string(),
            None if self.terms.is_empty() => tr!("nothing adds to it"),
            None => joined(self.terms.iter().enumerate().map(term), " "),
        }
    }
}

display!(NotComputable, |problem| tr!("This cannot be worked out: {why}.", why = problem.0));

display!(AdjustmentKind, |mark| match mark {
    AdjustmentKind::Adjusted => tr!("adjusted"),
    AdjustmentKind::Overridden => tr!("overridden"),
});

display!(TermName, |name| match name {
    TermName::Given(name) => name.clone(),
    TermName::Base => tr!("base"),
    TermName::BaseScore => tr!("base score"),
    TermName::Level => tr!("level"),
    TermName::EachLevel => tr!("each level"),
    TermName::Gear => tr!("gear"),
    TermName::Minimum => tr!("minimum"),
    TermName::ClassDice { class, dice } =>
        tr!("a class's hit dice" => "{class} {dice}", class, dice),
});

display!(Note, |note| match note {
    Note::Bonus => tr!("bonus"),
    Note::Override(to) => tr!("override to {number}", number = integer(*to, false)),
    Note::Limit(how, number) => limit(*how, integer(*number, false)),
    Note::Scale { min, max } => tr!("on a scale from {min} to {max}", min, max),
    Note::Weights(weights) => {
        let listed = weights.iter().map(|(name, weight)| format!("{name} {weight}"));
        text::clip(&joined(listed, ", "), 400).into_owned()
    }
    Note::Dice { sides, gains } => {
        format!("d{sides}: {}", joined(gains.iter().map(i64::to_string), " + "))
    }
    Note::PerLevel { each, levels } => {
        tr!("{each} × {n} level" | "{each} × {n} levels" % *levels, each = integer(*each, false))
    }
    Note::AtLeastPerLevel(least) => tr!("at least {least} a level", least),
    Note::Formula(formula @ Working::Product(_, rest)) if rest.iter().any(|factor| factor.0) => {
        tr!("{formula}, rounded down", formula)
    }
    Note::Formula(formula) => formula.to_string(),
});

fn limit(how: Operation, number: String) -> String {
    match how {
        Operation::AtLeast => tr!("at least {number}", number),
        Operation::AtMost => tr!("at most {number}", number),
        Operation::Divide => tr!("divided by {number}", number),
        _ => tr!("set to {number}", number),
    }
}

display!(Working, working);

fn working(formula: &Working) -> String {
    let number = |number: &Option<i64>| number.map_or("?".into(), |known| integer(known, false));
    let bracketed = |part: &Working| match part {
        Working::Sum(_) | Working::Product(..) => format!("({part})"),
        _ => part.to_string(),
    };
    let listed = |parts: &[Working]| {
        let both = |first, second| tr!("{first} and {second}", first, second);
        parts.iter().map(working).reduce(both).unwrap_or_default()
    };
    match formula {
        Working::Number(amount) => number(amount),
        Working::Named(name, amount) => format!("{name} {}", number(amount)),
        Working::Negated(inner) => format!("−{}", bracketed(inner)),
        Working::Sum(parts) => {
            let signed = |(at, part): (usize, &Working)| match part {
                _ if at == 0 => part.to_string(),
                Working::Negated(inner) => format!("− {}", bracketed(inner)),
                _ => format!("+ {part}"),
            };
            joined(parts.iter().enumerate().map(signed), " ")
        }
        Working::Product(first, others) => others.iter().fold(bracketed(first), |so_far, next| {
            format!("{so_far} {} {}", if next.0 { '÷' } else { '×' }, bracketed(&next.1))
        }),
        Working::Lowest(parts) => tr!("the lowest of {numbers}", numbers = listed(parts)),
        Working::Highest(parts) => tr!("the highest of {numbers}", numbers = listed(parts)),
        Working::FromTable(row) => tr!("from the table, at {row}", row),
        Working::LevelsWithDie(sides) => tr!("levels with a d{sides}", sides = number(sides)),
    }
}

display!(Verdict, |verdict| match verdict {
    Verdict::Success => tr!("Success"),
    Verdict::Failure => tr!("Failure"),
    Verdict::Miss => tr!("Miss"),
    Verdict::CriticalHit => tr!("Critical hit"),
    Verdict::CriticalDamage => tr!("Critical damage"),
    Verdict::CriticalSuccess => tr!("Critical success"),
    Verdict::CriticalFailure => tr!("Critical failure"),
});

display!(RollError, |error| match error {
    RollError::NotOnSheet => tr!("That number is not on the sheet."),
    RollError::NotRolled { name } => tr!("{name} is not rolled.", name),
    RollError::NoSuchMode(error) => error.sentence(),
    RollError::NotComputable(problem) => problem.to_string(),
    RollError::Dice(error) => error.to_string(),
});
