//! Values that the player has typed over D&D Beyond's own, and the ids that they go by.

use serde_json::Value;

use crate::exchange::lenient::Lenient;
use crate::text::parse_number;

/// What the player has typed over, as the value of a type and for one thing or for the character.
pub fn custom(file: &Value, kind: i64, of: Option<i64>) -> &Value {
    let is_it = |one: &&Value| {
        one["typeId"].integer() == Some(kind) && of.is_none_or(|of| id(&one["valueId"]) == Some(of))
    };
    file["characterValues"]
        .as_array()
        .into_iter()
        .flatten()
        .take(1_000)
        .find(is_it)
        .map_or(&Value::Null, |one| &one["value"])
}

/// An id, which may be too large for [`Lenient::integer`], and may be written as text or as `12.0`.
pub fn id(value: &Value) -> Option<i64> {
    let decimal =
        || value.as_f64().or_else(|| parse_number(value.text())).filter(|one| one.fract() == 0.0);
    value.as_i64().or_else(|| Some(decimal()? as i64))
}
