//! A cell's text: what is written there, and what it means when read.

use unicode_normalization::UnicodeNormalization;

use super::columns::Column;
use crate::roster::Character;
use crate::rules::{AND, PROFESSION, Sheet};
use crate::text::{joined, parse_number};

/// What a column holds for one character.
pub fn of(character: &Character, sheet: &Sheet, column: &Column) -> String {
    guarded(&match column {
        Column::Ignored | Column::Data => return String::new(),
        Column::HealthLeft => {
            let left = sheet
                .rules
                .health
                .as_ref()
                .map(|health| sheet.resource_amount(health.resource.at).0);
            return left.map(|left| left.to_string()).unwrap_or_default();
        }
        Column::Level => return character.level.to_string(),
        Column::Number(key) => {
            let is_own = sheet.rules.attributes.iter().any(|attribute| attribute.key == *key);
            let stored = || character.attributes.get(key).map(|score| score.0.into());
            return sheet
                .get(key)
                .filter(|_| is_own)
                .or_else(stored)
                .map(|score| score.to_string())
                .unwrap_or_default();
        }
        Column::Name => character.name.clone(),
        Column::Ruleset => character.ruleset.to_string(),
        Column::Description => character.description.clone(),
        Column::Tags => character.tags.join(", "),
        Column::Id => character.id.to_string(),
        Column::Choice(key) if key == PROFESSION => {
            character.profession().unwrap_or_default().into()
        }
        Column::Choice(key) => character.choice(key).unwrap_or_default().into(),
    })
}

/// Whether a spreadsheet would take this text for a formula, a number or a date, with any
/// apostrophes that it starts with set aside.
fn is_mistaken(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let is_numeric = text.contains(|letter: char| letter.is_ascii_digit())
        && text.chars().all(|letter| letter.is_ascii_digit() || " .,/:-+%eE$()".contains(letter));
    is_numeric
        || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || text.starts_with(['\t', '\r', '\n'])
}

/// Text as it must be written to stay text.
fn guarded(text: &str) -> String {
    if is_mistaken(text) { format!("'{text}") } else { text.to_owned() }
}

/// Undoes [`guarded`], and evens out spaces, line ends and the encoding of accents.
pub fn text(cell: &str) -> String {
    let cell = cell.trim();
    let cell = cell.strip_prefix('\'').filter(|rest| is_mistaken(rest)).unwrap_or(cell).trim();
    if cell.is_ascii() && !cell.contains(['\r', '\0']) {
        return cell.to_owned();
    }
    cell.replace("\r\n", "\n").replace('\r', "\n").replace('\0', "\u{FFFD}").nfc().collect()
}

/// 50 from `50`, ` 50 `, `50.0`, `50,0`, `5.0E+01` or `+50`, and 16 from `16 (+3)`.
/// `1,000` could be one or a thousand, and is neither.
pub fn whole(cell: &str) -> Option<i64> {
    let cell = cell.trim().trim_start_matches('\'');
    let cell = match cell.strip_suffix(')').and_then(|rest| rest.split_once('(')) {
        Some((score, modifier)) if parse_number::<i8>(modifier).is_some() => score.trim(),
        _ => cell,
    };
    let number: f64 = match cell.split_once("E+").or_else(|| cell.split_once("e+")) {
        Some(_) => cell.replace(',', ".").parse().ok()?,
        None if cell.split(['.', ',']).skip(1).any(|digits| digits.len() == 3) => return None,
        None => parse_number(cell)?,
    };
    (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
}

/// `Fighter 6 / Rogue 3`, whatever stands between the classes, and if the levels are in brackets too.
pub fn classes(cell: String) -> String {
    let spaced = cell.replace(['(', ')', '|', ',', ';', '&', '+', '/', '\n'], " ");
    let words: Vec<_> = spaced.split_whitespace().filter(|word| *word != "and").collect();
    let is_level = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    let parts: Vec<_> = words.split_inclusive(is_level).collect();
    let is_plain = |part: &&[&str]| matches!(part, [_, level] if is_level(level));
    match parts.len() > 1 && parts.iter().all(is_plain) {
        true => joined(parts.iter().map(|part| part.join(" ")), AND),
        false => cell,
    }
}
