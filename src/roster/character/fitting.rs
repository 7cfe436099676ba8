//! Making a sheet show the numbers that a character had somewhere else.

use super::Character;
use crate::rules::{AND, Adjustment, PROFESSION, Ruleset, Score};

/// A way in which a character from elsewhere differs from what our rules would make of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Difference {
    /// A value took an adjustment to keep its number. Both numbers are as the sheet shows them.
    Adjusted {
        value: String,
        theirs: String,
        ours: String,
        adjustment: String,
        amount: i64,
    },
    ChoiceMissing {
        choice: String,
    },
    CustomOption {
        choice: String,
        option: String,
        ruleset: String,
    },
}

impl Character {
    /// Like [`Character::adjust_to`], but a score is reached by its base where that can be done.
    pub fn show_as(
        &mut self,
        rules: &Ruleset,
        key: &str,
        number: i64,
        source: &str,
    ) -> Option<Difference> {
        if let Some(attribute) = rules.attributes.iter().find(|attribute| attribute.key == key) {
            let added =
                self.sheet(rules).get(key)?.saturating_sub(self.base_score(attribute).into());
            self.attributes.set(key, Score(attribute.nearest(number.saturating_sub(added))));
        }
        self.adjust_to(rules, key, number, source)
    }

    /// Gives a value the adjustment, called `name`, that makes it `number`. `None` if it needs none.
    pub fn adjust_to(
        &mut self,
        rules: &Ruleset,
        key: &str,
        number: i64,
        name: &str,
    ) -> Option<Difference> {
        let (at, number) = (rules.value_at(key)?, number.clamp(-1_000_000, 1_000_000));
        let ours = Some(self.sheet(rules))
            .filter(|sheet| sheet.applies(at))?
            .value(at)
            .ok()
            .filter(|ours| *ours != number)?;
        let gap = number.saturating_sub(ours).clamp(-1_000_000, 1_000_000);
        let bonus = Adjustment {
            to: key.into(),
            name: name.into(),
            amount: gap as i32,
            ..Adjustment::default()
        };
        self.change_details(|details| details.adjustments.push(bonus.clone()));
        // A limit in the rules can swallow a bonus.
        if self.sheet(rules).value(at) != Ok(number) {
            self.change_details(|details| {
                details.adjustments.pop();
                details.adjustments.push(Adjustment {
                    amount: number as i32,
                    overrides: true,
                    ..bonus
                });
            });
        }
        let value = &rules.values[at];
        Some(Difference::Adjusted {
            value: value.name.clone(),
            theirs: value.show(number),
            ours: value.show(ours),
            adjustment: name.into(),
            amount: gap,
        })
    }

    /// For scores that came with everything in them, so that no points are offered a second time.
    pub fn count_points_as_placed(&mut self, rules: &Ruleset) {
        let left: Vec<_> = self
            .sheet(rules)
            .placings()
            .iter()
            .map(|one| (one.offer.key.clone(), one.left() + one.elsewhere))
            .collect();
        for (offer, points) in left.into_iter().filter(|(_, points)| *points > 0) {
            self.change_details(|details| details.placed_elsewhere.set(&offer, Score(points)));
        }
    }

    /// Each option that is not the ruleset's, and each choice that is still to make.
    pub fn unlisted(&self, rules: &Ruleset) -> Vec<Difference> {
        let mut notes = Vec::new();
        for choice in &rules.choices {
            let held: Vec<&str> = match self.choice(&choice.key) {
                Some(_) if choice.key == PROFESSION && !self.details().classes.is_empty() => {
                    self.details().classes.iter().map(|class| class.name.as_str()).collect()
                }
                Some(names) if choice.is_per_class() => names.split(AND).collect(),
                name => name.into_iter().collect(),
            };
            notes.extend(
                (held.is_empty() && !choice.optional)
                    .then(|| Difference::ChoiceMissing { choice: choice.name.clone() }),
            );
            let custom = held.into_iter().filter(|name| choice.find(name).is_none());
            notes.extend(custom.map(|option| Difference::CustomOption {
                choice: choice.name.clone(),
                option: option.into(),
                ruleset: rules.name.clone(),
            }));
        }
        notes
    }
}
