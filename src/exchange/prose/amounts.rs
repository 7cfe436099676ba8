//! Dice, damage and healing, as a sentence gives them.

use super::terms::DAMAGE_TYPES;
use super::words::{Phrases, Word, number};
use crate::rules::Formula;
use crate::rules::compendium::{Amount, Dice};

const MOST_AMOUNTS: usize = 8;

/// A value, and the words after it.
type Read<'a, T> = Option<(T, &'a [Word])>;

fn is_term(word: &str) -> bool {
    let is_dice = |(count, sides): (&str, &str)| {
        (count.is_empty() || number(count).is_some()) && number(sides).is_some()
    };
    number(word).is_some() || word.split_once('d').is_some_and(is_dice)
}

/// `2d6 + 3`, or a plain number, at the start.
pub fn dice(all: &[Word]) -> Read<'_, Dice> {
    let (first, mut rest) = all.split_first().filter(|(first, _)| is_term(first))?;
    let mut written = first.to_string();
    while let [sign, term, after @ ..] = rest
        && (sign == "+" || sign == "-")
        && is_term(term)
    {
        written.extend([sign.as_str(), term]);
        rest = after;
    }
    Some((Dice::new(&written).ok()?, rest))
}

/// Dice, which may follow their average in brackets, and may have the caster's modifier added.
fn amount(all: &[Word]) -> Read<'_, Amount> {
    let (dice, rest) = match all {
        [average, bracket, inside @ ..] if bracket == "(" && number(average).is_some() => {
            let (dice, rest) = dice(inside)?;
            (dice, rest.starting(")")?.after)
        }
        _ => dice(all)?,
    };
    let modifier = rest.starting("+|plus your spellcasting ability? modifier");
    let plus = modifier.is_some().then(|| Formula::new("casting_modifier"));
    let rest = modifier.map_or(rest, |found| found.after);
    // Something that we cannot work out is added to it.
    let is_whole =
        rest.first().is_none_or(|next| !["+", "×", "x", "times"].contains(&next.as_str()));
    is_whole.then(|| (Amount { dice: Some(dice), plus, ..Amount::default() }, rest))
}

/// `fire damage` or `acid, cold, or fire damage`, at the start.
fn types(all: &[Word]) -> Read<'_, Vec<Word>> {
    let is_type = |word: &Word| DAMAGE_TYPES.contains(&word.as_str());
    let is_listed = |word: &&Word| is_type(word) || [",", "or", "magical"].contains(&word.as_str());
    let (listed, rest) = all.split_at(all.iter().take(30).take_while(is_listed).count());
    let (_, rest) = rest.split_first().filter(|(word, _)| *word == "damage")?;
    Some((listed.iter().filter(|word| is_type(word)).cloned().collect(), rest))
}

fn one_damage(all: &[Word]) -> Read<'_, Amount> {
    let (mut amount, mut kinds, rest) = match amount(all) {
        Some((amount, rest)) => types(rest).map(|(kinds, rest)| (amount, kinds, rest))?,
        None => {
            let (kinds, rest) = types(all)?;
            let (amount, rest) = amount(rest.starting("equal to")?.after)?;
            (amount, kinds, rest)
        }
    };
    if !kinds.is_empty() {
        amount.damage_type = kinds.remove(0);
        amount.or_types = kinds;
    } else if amount.dice.as_ref().is_some_and(|dice| !dice.text().contains('d')) {
        return None;
    }
    // Damage that comes later, or again and again, is no part of this outcome.
    let is_later = ["at the start|end|beginning", "for each|every", "per", "each|every"];
    is_later.iter().all(|phrase| rest.starting(phrase).is_none()).then_some((amount, rest))
}

/// Damage that opens a sentence and lacks that word, as in `9 (2d6 + 2) slashing plus …`.
fn unlabelled_damage(sentence: &[Word]) -> Read<'_, Amount> {
    sentence.starting("# (")?;
    let (mut amount, mut rest) = amount(sentence)?;
    if let [kind, after @ ..] = rest
        && DAMAGE_TYPES.contains(&kind.as_str())
    {
        (amount.damage_type, rest) = (kind.clone(), after);
    }
    (rest.is_empty() || rest.starting(",? plus|and").is_some()).then_some((amount, rest))
}

/// Words such as `if used with two hands`, at the start.
fn proviso(all: &[Word]) -> (String, &[Word]) {
    let openings = ["if|when|while|against", "in melee", "at range", "with two"];
    if openings.iter().all(|phrase| all.starting(phrase).is_none()) {
        return (String::new(), all);
    }
    let own = all.until(",|.|;|—|plus|)").until("or # (");
    (own.fragment(), &all[own.len()..])
}

/// The first damage in a sentence, and all that is added to it or stands in for it.
pub fn damage(sentence: &[Word]) -> Vec<Amount> {
    let starts_a_sum = |at: &usize| {
        *at == 0 || !["+", "-", "(", "/", "×", "extra"].contains(&sentence[at - 1].as_str())
    };
    let mut next = unlabelled_damage(sentence).or_else(|| {
        (0..sentence.len()).filter(starts_a_sum).find_map(|at| one_damage(&sentence[at..]))
    });
    let mut all = Vec::new();
    while let Some((mut amount, after)) = next.take().filter(|_| all.len() < MOST_AMOUNTS) {
        let (only, rest) = proviso(after);
        if amount.instead && only.is_empty() {
            break;
        }
        amount.only = only;
        all.push(amount);
        let added = rest.starting(")? ,|—? plus|and an? additional|extra?");
        let other = rest.starting(",|(|—? or");
        next = added.and_then(|found| one_damage(found.after)).or_else(|| {
            let (amount, rest) = one_damage(other?.after)?;
            Some((Amount { instead: true, ..amount }, rest))
        });
    }
    all
}

pub fn healing(all: &[Word]) -> Option<Amount> {
    let equal = all.find("regain|regains a? number? of? hit points equal to");
    let equal = equal.and_then(|found| amount(found.after)).map(|(amount, _)| amount);
    equal.or_else(|| {
        all.each("regain|regains").find_map(|found| {
            let (amount, rest) = amount(found.after)?;
            rest.starting("hit points").map(|_| amount)
        })
    })
}
