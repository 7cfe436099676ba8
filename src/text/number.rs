//! Numbers as people type them, and as they or their tools rewrite them in JSON.

use std::fmt;
use std::str::FromStr;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

/// The number that somebody typed, if it is one that `T` can hold.
///
/// Commas that part groups of three digits are dropped, as in `1,000`. Any other is a decimal
/// comma, so `1,5` is one and a half, and no whole number. The narrow space that German shows
/// between groups counts as a comma.
pub fn parse_number<T: FromStr>(typed: &str) -> Option<T> {
    // Folding turns the full-width digits of an East Asian keyboard into plain ones.
    let plain = super::fold(&typed.trim().replace('\u{202F}', ",")).replace('−', "-");
    let mut groups = plain.split('.').next()?.trim_start_matches(['-', '+']).split(',');
    let is_grouped =
        groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && first != "0")
            && groups.all(|group| group.len() == 3);
    let plain = plain.replace(',', if is_grouped { "" } else { "." });
    // Rust would also read `inf` and `1e9`.
    (!plain.contains(char::is_alphabetic)).then(|| plain.parse().ok())?
}

/// Reads 50 from `50`, `50.0` or `"50"`.
pub fn whole_number<'de, D: Deserializer<'de>, T: TryFrom<i64>>(json: D) -> Result<T, D::Error> {
    let number = json.deserialize_any(WholeNumber)?;
    number.try_into().map_err(|_| Error::custom(format_args!("{number} is out of range")))
}

/// Like [`whole_number`], and reads nothing from `null`.
pub fn optional_whole_number<'de, D: Deserializer<'de>, T: TryFrom<i64>>(
    json: D,
) -> Result<Option<T>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent, bound = "T: TryFrom<i64>")]
    struct Present<T>(#[serde(deserialize_with = "whole_number")] T);
    Ok(Option::deserialize(json)?.map(|Present(number)| number))
}

struct WholeNumber;

impl Visitor<'_> for WholeNumber {
    type Value = i64;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a whole number")
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<i64, E> {
        Ok(number)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<i64, E> {
        number.try_into().map_err(|_| E::custom(format_args!("{number} is out of range")))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<i64, E> {
        match number as i64 {
            whole if whole as f64 == number => Ok(whole),
            _ => Err(E::invalid_value(Unexpected::Other(&format!("{number:?}")), &self)),
        }
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<i64, E> {
        parse_number(text).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_number_means_the_same_whether_or_not_it_must_be_whole() {
        for (typed, whole, any) in [
            (" +12 ", Some(12), Some(12.0)),
            ("−3", Some(-3), Some(-3.0)),
            ("７２", Some(72), Some(72.0)),
            ("-1,000,000", Some(-1_000_000), Some(-1e6)),
            ("1\u{202F}000", Some(1_000), Some(1e3)),
            ("1,5", None, Some(1.5)),
            ("0,125", None, Some(0.125)),
            ("1,000.5", None, Some(1_000.5)),
            ("1,2,3", None, None),
            ("inf", None, None),
            ("", None, None),
        ] {
            assert_eq!(
                (parse_number::<i32>(typed), parse_number::<f64>(typed)),
                (whole, any),
                "{typed}"
            );
        }
    }
}
