//! `roll` and `odds`.

use std::ffi::OsString;

use clap::Args;
use serde::{Serialize, Serializer};
use tr::tr;

use super::{Context, Failure, SeedFlag};
use crate::dice::{self, Bar, Expression, Generator, NotationError, Seed};
use crate::wording::dice as words;

#[derive(Debug, Args)]
pub struct Notation {
    /// Dice such as 4d6kh3, "2d20kl1 + 5", 3d6!, "2d6ro<3", d% or 4dF
    #[arg(required = true, value_name = "EXPR")]
    words: Vec<String>,
}

#[derive(Debug, Args)]
pub struct Roll {
    #[command(flatten)]
    notation: Notation,
    #[command(flatten)]
    seed_flag: SeedFlag,
}

#[derive(Debug, Args)]
pub struct Odds {
    #[command(flatten)]
    notation: Notation,
    /// Also give the chance of this total or more
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    target: Option<i64>,
}

/// Puts a space before each word of an expression that starts with a minus, so that it is not taken
/// for a flag. Clap's own way to allow that would swallow the flags that follow the expression.
pub fn escape_minus_signs(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<OsString> = arguments.collect();
    let (mut is_value, mut in_dice) = (false, false);
    for argument in arguments.iter_mut().skip(1) {
        let Some(word) = argument.to_str().filter(|_| !is_value) else {
            is_value = false;
            continue;
        };
        is_value = ["--roster", "--seed", "--target"].contains(&word);
        if word.starts_with("--") || word == "-h" {
            continue;
        } else if in_dice && word.starts_with('-') {
            *argument = format!(" {word}").into();
        } else if ["roll", "odds"].contains(&word) {
            in_dice = true;
        } else if !in_dice {
            break;
        }
    }
    arguments
}

impl Notation {
    /// Reads the expression and does `work` with it. A refusal by either points at its place.
    fn with<T>(
        &self,
        work: impl FnOnce(&Expression) -> Result<T, NotationError>,
    ) -> Result<T, Failure> {
        let typed = self.words.iter().map(|word| word.trim()).collect::<Vec<_>>().join(" ");
        Expression::parse(&typed).and_then(|expression| work(&expression)).map_err(|error| {
            let pointer = error.pointer(&typed, 36).replace('\n', "\n  ");
            Failure::Refused(format!("{error}\n  {pointer}"))
        })
    }
}

#[derive(Serialize)]
struct Rolled<'a> {
    #[serde(flatten)]
    roll: &'a dice::Roll,
    seed: &'a Seed,
}

pub fn roll(context: &mut Context, arguments: &Roll) -> Result<(), Failure> {
    let seed = arguments.seed_flag.seed();
    let roll = arguments.notation.with(|expression| expression.roll(&mut Generator::new(&seed)))?;
    context.out.either(&Rolled { roll: &roll, seed: &seed }, |out| out.say(&roll.to_string()))
}

#[derive(Serialize)]
struct Chances<'a> {
    expression: &'a str,
    min: i64,
    max: i64,
    mean: f64,
    cut: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f64>,
    #[serde(serialize_with = "by_total")]
    distribution: &'a [(i64, f64)],
}

fn by_total<S: Serializer>(outcomes: &[(i64, f64)], json: S) -> Result<S::Ok, S::Error> {
    json.collect_map(outcomes.iter().copied())
}

pub fn odds(context: &mut Context, Odds { notation, target }: &Odds) -> Result<(), Failure> {
    let (expression, odds) = notation.with(|read| Ok((read.to_string(), read.odds()?)))?;
    let result = Chances {
        expression: &expression,
        min: odds.min(),
        max: odds.max(),
        mean: odds.mean(),
        cut: odds.cut(),
        target: *target,
        chance: target.map(|target| odds.at_least(target)),
        distribution: odds.outcomes(),
    };
    context.out.either(&result, |out| {
        let (range, mean) = (words::range(&odds), words::mean(&odds));
        out.say(&tr!("{expression}: {range}, mean {mean}", expression, range, mean))?;
        if let Some(target) = *target {
            out.say(&words::target(&odds, target))?;
        }
        words::tail(&odds).map_or(Ok(()), |tail| out.say(&tail))?;
        out.table(chart(&odds))
    })
}

fn chart(odds: &dice::Odds) -> Vec<Vec<String>> {
    const ROWS: usize = 40;
    const LONGEST: f64 = 36.0;
    let bars = odds.bars(ROWS);
    let peak = bars.iter().fold(0.0, |peak, bar| bar.chance.max(peak));
    let row = |bar: &Bar| {
        let drawn = "█".repeat((LONGEST * bar.chance / peak).round() as usize);
        let at_least = words::percent_at_least(odds, bar.lowest);
        vec![words::totals(bar), words::percent(bar.chance), at_least, drawn]
    };
    let heading = vec![tr!("Total"), tr!("Chance"), tr!("At least"), String::new()];
    [heading].into_iter().chain(bars.iter().filter(|bar| bar.chance > 0.0).map(row)).collect()
}
