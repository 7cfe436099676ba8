//! Moving through typed notation, where case and spaces are free.

use crate::dice::{DiceProblem, NotationError, Wanted};

#[derive(Clone)]
pub struct Cursor<'a> {
    /// What is left, which never starts with a space.
    rest: &'a str,
    place: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(typed: &'a str) -> Self {
        let mut cursor = Self { rest: typed, place: 0 };
        cursor.advance(0);
        cursor
    }

    pub fn place(&self) -> usize {
        self.place
    }

    /// The next character in lower case. Signs pasted from a book are taken for the plain ones.
    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next().map(|letter| match letter {
            '−' | '–' => '-',
            '×' => '*',
            '÷' => '/',
            _ => letter.to_ascii_lowercase(),
        })
    }

    /// Moves past `word` if it comes next.
    pub fn take(&mut self, word: &str) -> bool {
        let mut ahead = self.clone();
        for letter in word.chars() {
            if ahead.peek() != Some(letter) {
                return false;
            }
            ahead.advance(ahead.rest.chars().next().map_or(0, char::len_utf8));
        }
        *self = ahead;
        true
    }

    /// Moves past a number if one comes next. A space ends it, so that `d6 2` is not `d62`.
    pub fn number(&mut self) -> Result<Option<i64>, NotationError> {
        let digits = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        if digits == 0 {
            return Ok(None);
        }
        let number = self.rest[..digits].parse();
        let number = number.map_err(|_| DiceProblem::NumberTooLarge.at(self.place))?;
        self.advance(digits);
        Ok(Some(number))
    }

    /// The error for when `wanted` does not come next.
    pub fn expected(&self, wanted: Wanted) -> NotationError {
        DiceProblem::Expected(wanted, self.rest.chars().next()).at(self.place)
    }

    fn advance(&mut self, bytes: usize) {
        let rest = self.rest[bytes..].trim_start();
        self.place += self.rest[..self.rest.len() - rest.len()].chars().count();
        self.rest = rest;
    }
}
