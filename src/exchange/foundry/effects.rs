//! The changes that an active effect makes.

use serde_json::Value;

use crate::exchange::lenient::Lenient;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    Multiply = 1,
    Add,
    AtMost,
    AtLeast,
    Override,
}

impl Mode {
    pub fn apply(self, number: f64, by: f64) -> f64 {
        match self {
            Self::Multiply => number * by,
            Self::Add => number + by,
            Self::AtMost => number.min(by),
            Self::AtLeast => number.max(by),
            Self::Override => by,
        }
        .clamp(-1e6, 1e6)
    }
}

pub fn label(effect: &Value) -> &str {
    effect["name"].as_str().or(effect["label"].as_str()).unwrap_or_default()
}

pub fn listed(effect: &Value) -> Vec<&Value> {
    if effect["changes"].is_array() { &effect["changes"] } else { effect.at("system.changes") }
        .children()
}

/// An effect's changes, each with its path, mode and value.
pub fn changes(effect: &Value) -> impl Iterator<Item = (&str, Mode, &Value)> {
    listed(effect).into_iter().filter_map(|change| {
        let mode = match (change["mode"].integer(), change["type"].text()) {
            (Some(1), _) | (_, "multiply") => Mode::Multiply,
            (Some(2), _) | (_, "add") => Mode::Add,
            (Some(3), _) | (_, "downgrade") => Mode::AtMost,
            (Some(4), _) | (_, "upgrade") => Mode::AtLeast,
            (Some(5), _) | (_, "override") => Mode::Override,
            _ => return None,
        };
        let key = change["key"].text();
        Some((
            key.strip_prefix("system.").or(key.strip_prefix("data.")).unwrap_or(key),
            mode,
            change,
        ))
    })
}
