//! Why some dice notation cannot be read, rolled or given odds, and where in it the trouble lies.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::text;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct NotationError {
    /// In characters from the start of what was typed. It is the length, if something is missing.
    pub place: usize,
    /// One or more whole sentences.
    pub message: String,
}

impl NotationError {
    pub(super) fn new(place: usize, message: impl Into<String>) -> Self {
        Self { place, message: message.into() }
    }

    /// Two lines: `typed` as far as `reach` characters from the place, and a caret under the place.
    pub fn pointer(&self, typed: &str, reach: usize) -> String {
        let start = self.place.saturating_sub(reach);
        let part = |from: usize, length: usize| {
            let plain = |letter: char| if letter.is_whitespace() { ' ' } else { letter };
            let part: String = typed.chars().skip(from).take(length).map(plain).collect();
            text::line(&part).into_owned()
        };
        let ellipsis = |cut: bool| if cut { "…" } else { "" };
        let before = format!("{}{}", ellipsis(start > 0), part(start, self.place - start));
        let more = ellipsis(typed.chars().nth(self.place + reach).is_some());
        format!("{before}{}{more}\n{}^", part(self.place, reach), " ".repeat(before.width()))
    }
}
