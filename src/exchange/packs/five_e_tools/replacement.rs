//! Replacing words in a copy, within a limit on the work that copies may cause.

use serde_json::Value;

use super::values::is_on;
use crate::exchange::ExchangeError;
use crate::exchange::lenient::Lenient;

/// How many more bytes copies may read or write.
pub struct Allowance(pub usize);

impl Allowance {
    pub fn spend(&mut self, bytes: usize) -> Result<(), ExchangeError> {
        self.0 = self.0.checked_sub(bytes).ok_or(ExchangeError::PackTooLarge)?;
        Ok(())
    }
}

/// 5etools takes a regular expression. We take those that are words, with `|` and `\b`.
pub struct Replacement<'a> {
    choices: Vec<Choice>,
    with: &'a str,
    ignores_case: bool,
    enters_tags: bool,
}

#[derive(Default)]
struct Choice {
    words: String,
    starts_word: bool,
    ends_word: bool,
}

impl<'a> Replacement<'a> {
    pub fn new(change: &'a Value) -> Option<Self> {
        let with = change["with"].as_str().filter(|with| !with.contains('$'))?;
        let pattern = change["replace"].as_str().filter(|pattern| pattern.len() <= 1_000)?;
        let (mut choices, mut letters) = (vec![Choice::default()], pattern.chars());
        while let Some(letter) = letters.next() {
            let choice = choices.last_mut()?;
            match letter {
                '|' => choices.push(Choice::default()),
                '\\' => match letters.next()? {
                    'b' if choice.words.is_empty() => choice.starts_word = true,
                    'b' => choice.ends_word = true,
                    class if class.is_alphanumeric() => return None,
                    escaped => choice.words.push(escaped),
                },
                '(' | ')' | '[' | '*' | '+' | '?' | '^' | '$' => return None,
                _ => choice.words.push(letter),
            }
        }
        let (ignores_case, enters_tags) =
            (change["flags"].text().contains('i'), is_on(&change["tagInsensitive"]));
        let is_sound = choices.iter().all(|choice| !choice.words.is_empty());
        is_sound.then_some(Self { choices, with, ignores_case, enters_tags })
    }

    /// Goes through lists, and through those keys of objects that `is_text` allows.
    pub fn apply(
        &self,
        value: &mut Value,
        is_text: &dyn Fn(&str) -> bool,
        allowance: &mut Allowance,
    ) -> Result<(), ExchangeError> {
        allowance.spend(8)?;
        match value {
            Value::String(text) => *text = self.replaced(text, allowance)?,
            Value::Array(all) => {
                all.iter_mut().try_for_each(|one| self.apply(one, is_text, allowance))?
            }
            Value::Object(keys) => {
                allowance.spend(keys.len())?;
                for (_, inner) in keys.iter_mut().filter(|(key, _)| is_text(key)) {
                    self.apply(inner, is_text, allowance)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn replaced(&self, text: &str, allowance: &mut Allowance) -> Result<String, ExchangeError> {
        allowance.spend(text.len() * self.choices.len())?;
        let (mut result, mut at, mut depth) = (String::new(), 0, 0_usize);
        while let Some(letter) = text[at..].chars().next() {
            let is_open = depth == 0 || self.enters_tags;
            if let Some(choice) =
                self.choices.iter().find(|choice| is_open && self.is_at(choice, text, at))
            {
                allowance.spend(self.with.len())?;
                result.push_str(self.with);
                at += choice.words.len();
                continue;
            }
            match letter {
                '{' => depth += 1,
                '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            result.push(letter);
            at += letter.len_utf8();
        }
        Ok(result)
    }

    fn is_at(&self, choice: &Choice, text: &str, at: usize) -> bool {
        let end = at + choice.words.len();
        let Some(there) = text.get(at..end) else { return false };
        (there == choice.words || self.ignores_case && there.eq_ignore_ascii_case(&choice.words))
            && !(choice.starts_word && text[..at].ends_with(char::is_alphanumeric))
            && !(choice.ends_word && text[end..].starts_with(char::is_alphanumeric))
    }
}
