//! The fields of a sheet, or of one row of a list on it.

use std::collections::HashMap;

use serde_json::Value;

use crate::exchange::lenient::Lenient;
use crate::rules::arithmetic;

#[derive(Default)]
pub struct Fields<'a>(pub HashMap<&'a str, &'a Value>);

impl Fields<'_> {
    pub fn get(&self, name: &str) -> &Value {
        self.0.get(name).map_or(&Value::Null, |field| &field["current"])
    }

    pub fn number(&self, name: &str) -> Option<i64> {
        sum(self.get(name))
    }

    pub fn most(&self, name: &str) -> Option<i64> {
        sum(&self.0.get(name)?["max"])
    }
}

/// A field holds what was typed, which may be `32-6`.
fn sum(value: &Value) -> Option<i64> {
    value.integer().or_else(|| arithmetic(value.text()))
}
