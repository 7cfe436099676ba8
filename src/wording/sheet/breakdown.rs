//! Why a number is what it is, and what came of rolling it.

use tr::tr;

use crate::rules::{
    AdjustmentKind, Breakdown, NotComputable, Note, Operation, Portion, Reason, ReasonKind,
    RollError, Rolled, SaveDc, Term, TermName, Verdict, Working,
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
    Note::Rolled(dice) => tr!("{dice} when it is rolled", dice),
    Note::Mode(mode) => mode.to_lowercase(),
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
        Operation::Multiply => tr!("times {number}", number),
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

display!(Rolled, |rolled| match rolled.roll.terms().next() {
    Some(_) => outcome(rolled, rolled.roll.to_string()),
    None => rolled.without_dice(),
});

fn outcome(Rolled { name, verdict, portions, reasons, .. }: &Rolled, worked: String) -> String {
    let what = match &portions[..] {
        [only] => format!("{name}: {}", joined([&*worked, &only.kind], " ")),
        [] => format!("{name}: {worked}"),
        _ => {
            format!("{name}: {worked} ({})", joined(portions.iter().map(ToString::to_string), ", "))
        }
    };
    let verdict = verdict.map(|verdict| verdict.to_string());
    joined(
        [what]
            .into_iter()
            .chain(verdict)
            .chain(reasons.iter().filter(|one| !one.source.is_empty()).map(ToString::to_string)),
        ". ",
    )
}

impl Rolled {
    pub fn without_dice(&self) -> String {
        outcome(self, self.roll.total.to_string())
    }

    /// The dice, and whatever had a say in them besides the number.
    pub fn in_brief(&self) -> String {
        let reasons = self.reasons.iter().map(ToString::to_string);
        joined([self.roll.to_string()].into_iter().chain(reasons), ", ")
    }

    /// Why it came out so: the terms of its bonus, its parts, and all else that had a say.
    pub fn explanation(&self) -> String {
        let terms = self.breakdown.as_ref().filter(|number| !number.terms.is_empty());
        let portions = match &self.portions[..] {
            [only] => only.kind.to_string(),
            several => joined(several.iter().map(ToString::to_string), ", "),
        };
        let reasons = self.reasons.iter().map(ToString::to_string);
        let parts = [portions].into_iter().chain(terms.map(Breakdown::sum)).chain(reasons);
        joined(parts.map(|part| crate::text::capitalised(&part)), " · ")
    }
}

display!(Portion, |Portion { kind, total, source, .. }| {
    tr!(
        "{amount} from {source}",
        amount = joined([integer(*total, false).as_str(), kind], " "),
        source
    )
});

display!(SaveDc, |SaveDc { name, dc, .. }| tr!("DC {dc} {name} save", dc, name));

display!(Reason, |Reason { source, kind }| match kind {
    ReasonKind::Mode(mode) if source.is_empty() => mode.clone(),
    ReasonKind::Mode(mode) => tr!("{mode} from {source}", mode, source),
    ReasonKind::Cancelled(mode) if source.is_empty() => tr!("{mode} is cancelled out", mode),
    ReasonKind::Cancelled(mode) => tr!("{mode} from {source} is cancelled out", mode, source),
    ReasonKind::Dice(dice) if dice.starts_with('-') =>
        tr!("{amount} from {source}", amount = dice.replace('-', "−"), source),
    ReasonKind::Dice(dice) => tr!("{amount} from {source}", amount = format!("+{dice}"), source),
    ReasonKind::Added(amount) =>
        tr!("{amount} from {source}", amount = integer(*amount, true), source),
    ReasonKind::Reroll(1) => tr!("{source} rerolls a 1", source),
    ReasonKind::Reroll(most) => tr!("{source} rerolls a {most} or less", source, most),
    ReasonKind::DieAtLeast(least) =>
        tr!("{source} makes a lower die count as {least}", source, least),
    ReasonKind::TotalAtLeast(least) => tr!("{source} makes the total {least}", source, least),
    ReasonKind::BestOfTwo(other) =>
        tr!("{source} rolls twice, and the other roll was {other}", source, other),
    ReasonKind::Rerolled(faces) => tr!(
        "{source} rerolls {faces}",
        source,
        faces = joined(faces.iter().map(i64::to_string), ", ")
    ),
    ReasonKind::Highest => tr!("{source} makes every die its highest", source),
    ReasonKind::Fails => tr!("It fails whatever is rolled, because of {source}", source),
});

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
