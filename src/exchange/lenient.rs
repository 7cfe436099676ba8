//! Reading other tools' JSON, where a value may be of any type.

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::text;

/// A name from another tool, made fit for a sheet.
pub fn clean_name(name: &str) -> String {
    text::line(text::head(name.trim(), text::NAME_LIMIT)).trim().nfc().collect()
}

/// Other tools write a number as text in one file and leave it out of the next, so nothing here fails.
pub trait Lenient {
    /// What is at a path such as `attributes.hp.max`, or else null.
    fn at(&self, path: &str) -> &Value;

    /// A list's items or an object's values.
    fn children(&self) -> Vec<&Value>;

    fn text(&self) -> &str;

    fn float(&self) -> Option<f64>;

    fn is_truthy(&self) -> bool;

    fn integer(&self) -> Option<i64> {
        self.float().map(|number| number.floor() as i64)
    }

    fn or_zero(&self) -> i64 {
        self.integer().unwrap_or(0)
    }
}

impl Lenient for Value {
    fn at(&self, path: &str) -> &Value {
        path.split('.').fold(self, |value, key| &value[key])
    }

    fn children(&self) -> Vec<&Value> {
        match self {
            Self::Array(items) => items.iter().collect(),
            Self::Object(map) => map.values().collect(),
            _ => Vec::new(),
        }
    }

    fn text(&self) -> &str {
        self.as_str().unwrap_or_default().trim()
    }

    /// Bounded, so that no sum or product of a few can overflow.
    fn float(&self) -> Option<f64> {
        let number = self.as_f64().or_else(|| text::parse_number(self.as_str()?));
        number.filter(|number| number.is_finite()).map(|number| number.clamp(-1e9, 1e9))
    }

    fn is_truthy(&self) -> bool {
        match self {
            Self::Bool(on) => *on,
            Self::String(words) => !["", "0", "false", "off"].contains(&words.trim()),
            other => other.float().is_some_and(|number| number != 0.0),
        }
    }
}
