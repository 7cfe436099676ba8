//! The numbers in one row: scores, derived values and hit points.

use smol_str::SmolStr;

use super::cells::whole;
use super::columns::{Column, MOST_HEALTH};
use crate::exchange::{CellError, Label, Notice, is_fifth};
use crate::roster::{Character, DraftError, PlayAction};
use crate::rules::Ruleset;

pub struct Numbers<'a> {
    rules: &'a Ruleset,
    /// Those that the columns were matched under.
    matched: &'a Ruleset,
    values: Vec<(SmolStr, i64)>,
    health_left: Option<i64>,
}

impl<'a> Numbers<'a> {
    pub fn new(rules: &'a Ruleset, matched: &'a Ruleset) -> Self {
        Self { rules, matched, values: Vec::new(), health_left: None }
    }

    /// Notes a cell, or says what it must be. Gives `None` if the rules have no such number.
    pub fn take(&mut self, column: &Column, typed: &str) -> Option<Result<(), CellError>> {
        let is_health =
            |key: &SmolStr| key == MOST_HEALTH || most_health(self.matched) == Some(key);
        let typed = without_remark(typed);
        match (column, most_health(self.rules)) {
            (Column::HealthLeft, Some(_)) if typed.is_empty() => Some(Ok(())),
            (Column::HealthLeft, Some(_)) => {
                self.health_left = whole(typed).filter(|left| *left >= 0);
                Some(self.health_left.map(drop).ok_or(CellError::HealthLeft))
            }
            (Column::Number(key), Some(most)) if is_health(key) => Some(self.health(most, typed)),
            (Column::Number(key), _) => self.rules.value_at(key).map(|_| self.value(key, typed)),
            _ => None,
        }
    }

    fn health(&mut self, key: &SmolStr, typed: &str) -> Result<(), CellError> {
        let (left, most) = typed.split_once('/').unwrap_or((typed, typed));
        match whole(left).zip(whole(most)) {
            Some((left, most)) if (0..=most).contains(&left) => {
                self.health_left = self.health_left.or((left < most).then_some(left))
            }
            _ if typed.is_empty() => {}
            _ => return Err(CellError::Health),
        }
        self.value(key, most)
    }

    fn value(&mut self, key: &SmolStr, typed: &str) -> Result<(), CellError> {
        let attribute = self.rules.attributes.iter().find(|attribute| attribute.key == *key);
        let number = match (whole(typed), attribute) {
            _ if typed.is_empty() && attribute.is_none_or(|own| own.minor) => return Ok(()),
            (Some(-10..=10), Some(own))
                if typed.starts_with(['+', '-', '−']) && is_fifth(self.rules) =>
            {
                return Err(CellError::Modifier { name: own.name.clone() });
            }
            (Some(number), Some(own)) if i64::from(own.nearest(number)) == number => number,
            (_, Some(own)) => return Err(CellError::Invalid(DraftError::score_out_of_range(own))),
            (Some(number @ -1_000_000..=1_000_000), None) => number,
            (_, None) => {
                let name = self.rules.value_at(key).map(|at| self.rules.values[at].name.clone());
                return Err(CellError::NotWhole { name: name.unwrap_or_default() });
            }
        };
        self.values.push((key.clone(), number));
        Ok(())
    }

    /// Makes the character's sheet show these numbers, and says what that took.
    pub fn give_to(mut self, character: &mut Character) -> Vec<Notice> {
        let (rules, source) = (self.rules, Label::AsInSpreadsheet.to_string());
        self.values.sort_by_key(|(key, _)| rules.value_at(key));
        let show = |(key, number): &(SmolStr, i64)| character.show_as(rules, key, *number, &source);
        let mut notes: Vec<_> =
            self.values.iter().filter_map(show).map(Notice::Difference).collect();
        if let Some((left, health)) = self.health_left.zip(rules.health.as_ref()) {
            let (at, key) = (health.resource.at, rules.resources[health.resource.at].key.clone());
            if character.sheet(rules).resource_amount(at).0 != left {
                match character.apply(rules, &PlayAction::Set(key, left)) {
                    Ok((after, _)) => *character = after,
                    Err(why) => notes.push(Notice::NotSet(why)),
                }
            }
        }
        notes
    }
}

/// A stat block writes `15 (shield)` and `7 (2d6)`.
fn without_remark(typed: &str) -> &str {
    let number = typed.strip_suffix(')').and_then(|rest| Some(rest.split_once('(')?.0.trim()));
    number.filter(|number| !number.is_empty()).unwrap_or(typed)
}

/// The score that health starts from, as in Cairn, or else the value that is its maximum.
fn most_health(rules: &Ruleset) -> Option<&SmolStr> {
    let resource = &rules.resources[rules.health.as_ref()?.resource.at];
    let score = rules.attributes.iter().find(|attribute| attribute.name == resource.name);
    score.map(|score| &score.key).or_else(|| Some(&rules.values[resource.limit?].key))
}
