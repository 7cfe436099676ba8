//! The shapes that 5etools allows in many places: one thing or a list, a name with its source.

use std::borrow::Cow;

use serde_json::Value;

use crate::exchange::lenient::Lenient;
use crate::exchange::plain;
use crate::exchange::tags;
use crate::text;

/// A list's items. Anything else but null counts as a list of one.
pub fn items(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::Array(items) => items,
        one => std::slice::from_ref(one),
    }
}

/// An object's keys and values.
pub fn pairs(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// `None` if the key is missing or null, so that a copy keeps what its built-in parent has.
pub fn given<'a>(object: &'a Value, key: &str) -> Option<&'a Value> {
    Some(&object[key]).filter(|value| !value.is_null())
}

/// The value itself, or if it is an object, what that has under `key`.
pub fn inner<'a>(value: &'a Value, key: &str) -> &'a Value {
    if value.is_object() { &value[key] } else { value }
}

/// Text or a number, as it is written.
pub fn written(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Number(number) => number.to_string().trim_end_matches(".0").to_owned().into(),
        other => other.as_str().unwrap_or_default().into(),
    }
}

/// Text or a number, as plain words on one line.
pub fn field(value: &Value) -> String {
    plain::field(&tags::plain(text::head(&written(value), 4_000), &mut Default::default()))
}

/// Each item of a list as a field, with commas between.
pub fn fields(value: &Value) -> String {
    plain::field(&text::joined(items(value).iter().take(100).map(field), ", "))
}

/// The name in a reference such as `longsword|phb` or `light#c`.
pub fn referred(value: &Value) -> String {
    field(value).split(['|', '#']).next().unwrap_or_default().trim().into()
}

pub fn whole(value: &Value) -> Option<u32> {
    value.integer()?.try_into().ok()
}

pub fn lower(value: &Value) -> String {
    field(value).to_lowercase()
}

pub fn is_on(value: &Value) -> bool {
    value.is_object() || value.is_truthy() && !["false", "no"].contains(&&*lower(value))
}
