//! Whole numbers in JSON that people or their tools have rewritten.

use std::fmt;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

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
        text.trim().parse().map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
    }
}
