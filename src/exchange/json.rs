//! Telling one tool's JSON from another's, and reading values that may be of any type.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{ExchangeError, Options, Progress, Reading, beyond, foundry, own, roll20};
use crate::rules::Rulesets;
use crate::text;

/// A tree of values takes many times the memory of its text, so both are limited.
const MEGABYTES: usize = 32;
const MOST_VALUES: usize = 1_000_000;
const MOST_CHARACTERS: usize = 1_000;

pub fn read(
    text: &str,
    rulesets: &Rulesets,
    options: &Options,
    progress: Progress,
) -> Result<Reading, ExchangeError> {
    #[derive(Deserialize)]
    struct Header<'a> {
        #[serde(borrow)]
        format: Option<&'a RawValue>,
    }
    match serde_json::from_str::<Header>(text) {
        Ok(Header { format: Some(format) }) if format.get().starts_with("\"hearthside-") => {
            return own::read(text, format.get().trim_matches('"'), rulesets);
        }
        Err(error) if error.is_eof() && !text.trim_start().starts_with("[[") => {
            return Err(damage(&error));
        }
        _ => {}
    }
    if text.len() > MEGABYTES << 20
        || text.bytes().filter(|byte| b",[{".contains(byte)).count() > MOST_VALUES
    {
        return Err(ExchangeError::new(format!(
            "is too large for a character: the limit is {MEGABYTES} MB and a million values"
        )));
    }
    let root: Value = serde_json::from_str(text).map_err(|error| damage(&error))?;
    let mut reading = Reading::default();
    let all = root.as_array().map_or(std::slice::from_ref(&root), Vec::as_slice);
    for (at, one) in all.iter().enumerate() {
        ExchangeError::unless_going_on(progress, at, all.len(), 1)?;
        let hero = [foundry::read, beyond::read, roll20::read].iter().find_map(|read| read(one));
        let hero =
            hero.ok_or_else(|| ExchangeError::unknown_kind("JSON that holds no character"))??;
        if all.len() > MOST_CHARACTERS {
            return Err(ExchangeError::new(
                "holds more than the limit of 1,000 characters from another tool",
            ));
        }
        reading.kind = hero.tool;
        reading.arrivals.push(hero.settle(rulesets, options.ruleset.as_deref())?);
    }
    if reading.arrivals.is_empty() {
        Err(ExchangeError::unknown_kind("JSON that holds no character"))
    } else {
        Ok(reading)
    }
}

pub fn damage(error: &serde_json::Error) -> ExchangeError {
    let told = error.to_string();
    ExchangeError::new(match () {
        () if error.is_eof() => format!("is cut off at line {}", error.line()),
        () if told.starts_with("recursion limit") => "is nested more than 128 deep".into(),
        () => format!("is damaged: {}", text::line(&text::clip(&told, 200))),
    })
}

/// Other tools write a number as text in one file and leave it out of the next, so nothing here fails.
pub trait Loose {
    /// What is at a path such as `attributes.hp.max`, or else null.
    fn at(&self, path: &str) -> &Value;

    /// A list's items or an object's values.
    fn each(&self) -> Vec<&Value>;

    fn words(&self) -> &str;

    fn real(&self) -> Option<f64>;

    fn is_on(&self) -> bool;

    fn whole(&self) -> Option<i64> {
        self.real().map(|number| number.floor() as i64)
    }

    fn or_zero(&self) -> i64 {
        self.whole().unwrap_or(0)
    }
}

impl Loose for Value {
    fn at(&self, path: &str) -> &Value {
        path.split('.').fold(self, |value, key| &value[key])
    }

    fn each(&self) -> Vec<&Value> {
        match self {
            Self::Array(items) => items.iter().collect(),
            Self::Object(map) => map.values().collect(),
            _ => Vec::new(),
        }
    }

    fn words(&self) -> &str {
        self.as_str().unwrap_or_default().trim()
    }

    /// Bounded, so that no sum or product of a few can overflow.
    fn real(&self) -> Option<f64> {
        let number = self.as_f64().or_else(|| self.words().parse().ok());
        number.filter(|number| number.is_finite()).map(|number| number.clamp(-1e9, 1e9))
    }

    fn is_on(&self) -> bool {
        match self {
            Self::Bool(on) => *on,
            Self::String(words) => !["", "0", "false", "off"].contains(&words.trim()),
            other => other.real().is_some_and(|number| number != 0.0),
        }
    }
}
