//! Damage, healing and uses.

use std::collections::BTreeMap;

use tr::tr;

use super::writer::{Writer, remarked};
use crate::rules::compendium::{Amount, Dice, Recovery, Uses};
use crate::text::{self, joined};

pub fn dice(dice: &Dice) -> String {
    dice.text().replace('-', "−")
}

/// What holds from the first level, and words for the later steps. With no `start`, the first step
/// is the start.
pub fn by_level<T>(
    start: Option<String>,
    steps: &BTreeMap<u32, T>,
    show: impl Fn(&T) -> String,
) -> (String, String) {
    let mut steps = steps.iter().map(|(level, value)| (level, show(value))).peekable();
    let is_start = |(_, value): &(_, String)| start.as_ref().is_none_or(|start| start == value);
    let start = steps.next_if(is_start).map(|(_, value)| value).or(start).unwrap_or_default();
    let later = steps.map(|(level, value)| tr!("{value} from level {level}", value, level));
    (start, joined(later, ", "))
}

impl Writer<'_> {
    /// `with_unit` turns `2d8 + your level` into, say, `2d8 + your level hit points`.
    pub fn amount(&self, amount: &Amount, with_unit: impl Fn(String) -> String) -> String {
        joined([&self.unconditional(amount, with_unit), &amount.only], " ")
    }

    fn unconditional(&self, amount: &Amount, with_unit: impl Fn(String) -> String) -> String {
        let (start, later) = by_level(amount.dice.as_ref().map(dice), &amount.by_level, dice);
        let plus = amount.plus.as_ref().map(|plus| self.number(plus)).unwrap_or_default();
        let words = with_unit(joined([start, plus], " + ").replace("+ −", "− "));
        // A feature's own level says when it begins.
        let begins = amount.by_level.keys().next().filter(|_| amount.dice.is_none());
        let begins = begins.filter(|level| **level > 1 && self.entry.feature.is_none());
        let words = begins
            .map_or(words.clone(), |level| tr!("{value} from level {level}", value = words, level));
        remarked(&words, &later)
    }

    /// As in `1d8+2 piercing damage plus 1d6 fire damage`. A comma sets off what has a condition.
    pub fn damage(&self, amounts: &[Amount]) -> String {
        let one = |amount: &Amount| {
            let types = [&amount.damage_type].into_iter().chain(&amount.or_types);
            let types = text::one_of(types.filter(|name| !name.is_empty()));
            self.unconditional(amount, |how_much| match (amount.plus.is_some(), types.is_empty()) {
                (false, false) => tr!("{how_much} {types} damage", how_much, types),
                (false, true) => tr!("{how_much} damage", how_much),
                (true, false) => tr!("{types} damage equal to {how_much}", how_much, types),
                (true, true) => tr!("damage equal to {how_much}", how_much),
            })
        };
        let runs = amounts.chunk_by(|first, next| {
            first.only == next.only
                && first.instead == next.instead
                && next.plus.is_none()
                && first.plus.is_none()
                && !(next.instead && next.only.is_empty())
        });
        runs.fold(String::new(), |before, run| {
            let sum = run
                .iter()
                .map(one)
                .reduce(|before, next| tr!("{before} plus {next}", before, next));
            let next = joined([&sum.unwrap_or_default(), &run[0].only], " ");
            match (before.is_empty(), run[0].instead) {
                (true, _) => next,
                (false, true) => tr!("{before}, or {next}", before, next),
                (false, false) => tr!("{before}, plus {next}", before, next),
            }
        })
    }

    /// As in `7, regaining 1d6+1 at dawn`.
    pub fn uses(&self, uses: &Uses) -> String {
        let count = uses.count.as_ref().map(|count| self.number(count));
        let count = count.or_else(|| uses.by_level.is_empty().then(|| "1".into()));
        let (start, later) = by_level(count, &uses.by_level, u32::to_string);
        joined([remarked(&start, &later), recovery(uses)], ", ")
    }

    /// The same, to stand in brackets after an action's name.
    pub fn uses_of_action(&self, uses: &Uses) -> String {
        let count = uses.count.as_ref().map_or(Ok(1), |count| count.text().parse::<u32>());
        let count = count.ok().filter(|_| uses.by_level.is_empty() && uses.regains.is_none());
        match (count, uses.recovers) {
            (Some(count), Recovery::Turn) => tr!("once a turn" | "{n} times a turn" % count),
            (Some(count), Recovery::Round) => tr!("once a round" | "{n} times a round" % count),
            (Some(2), Recovery::Day) => tr!("twice a day"),
            (Some(count), Recovery::Day) => tr!("once a day" | "{n} times a day" % count),
            (Some(count), _) => joined([tr!("{n} use" | "{n} uses" % count), recovery(uses)], ", "),
            (None, _) => tr!("uses: {uses}", uses = self.uses(uses)),
        }
    }
}

fn recovery(uses: &Uses) -> String {
    let when = match uses.recovers {
        Recovery::Turn => tr!("each turn"),
        Recovery::Round => tr!("each round"),
        Recovery::ShortRest => tr!("after a short or long rest"),
        Recovery::LongRest => tr!("after a long rest"),
        Recovery::Dawn => tr!("at dawn"),
        Recovery::Day => tr!("each day"),
        Recovery::Never => return String::new(),
    };
    match (uses.regains.as_ref().map(dice), uses.recovers) {
        (Some(some), Recovery::ShortRest) => {
            tr!("regaining {some} after a short rest and all after a long one", some)
        }
        (Some(some), _) => tr!("regaining {some} {when}", some, when),
        (None, _) => tr!("regained {when}", when),
    }
}
