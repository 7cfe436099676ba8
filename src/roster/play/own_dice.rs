//! Playing with real dice: which to throw, and reading what they showed.

use super::{PlayAction, PlayError};
use crate::dice::{Chance, Face, Sides};
use crate::roster::Character;
use crate::rules::Ruleset;
use crate::text::parse_number;

/// Dice of one size that an action throws together.
#[derive(Clone, Debug, PartialEq)]
pub struct DiceToThrow {
    /// The name of the roll that they are for.
    pub name: String,
    pub count: usize,
    pub sides: i64,
    /// Only some of them count, so one number stands for the die that does.
    pub keeps_some: bool,
}

impl Character {
    /// The dice that `action` would throw, leaving out those that it has been given.
    pub fn dice_to_throw(&self, rules: &Ruleset, action: &PlayAction) -> Vec<DiceToThrow> {
        let Ok((_, events)) = self.apply(rules, action) else { return Vec::new() };
        let mut given = action.clone().split_dice().0;
        let mut all = Vec::new();
        for rolled in events.rolls() {
            // A rider's dice go by its own name.
            let later = rolled.portions.iter().skip(1).rev();
            let mut sources: Vec<_> =
                later.flat_map(|one| one.faces.iter().map(|_| &one.source)).collect();
            let mut left = rolled.roll.faces().len();
            for term in rolled.roll.terms() {
                sources.truncate(left);
                let source = sources.last().filter(|_| sources.len() == left);
                left -= term
                    .dice
                    .iter()
                    .flat_map(|die| &die.throws)
                    .filter(|one| !one.is_raised)
                    .count()
                    .min(left);
                let Sides::Numbered(sides) = term.sides else { continue };
                let is_missing = |_: &_| {
                    let at = given.iter().position(|face| face.sides == sides);
                    at.map(|at| given.remove(at)).is_none()
                };
                let count = term.dice.iter().filter(is_missing).count();
                let keeps_some = term.dice.iter().any(|die| !die.kept);
                let name = source.map_or(rolled.name.clone(), ToString::to_string);
                all.extend((count > 0).then_some(DiceToThrow { name, count, sides, keeps_some }));
            }
        }
        all
    }
}

impl PlayAction {
    fn split_dice(self) -> (Vec<Face>, Self) {
        match self {
            Self::WithDice(faces, action) => (faces, *action),
            other => (Vec::new(), other),
        }
    }

    /// The same action, with these faces after any that it has.
    pub fn with_dice(self, more: Vec<Face>) -> Self {
        let (faces, action) = self.split_dice();
        Self::WithDice([faces, more].concat(), action.into())
    }
}

impl DiceToThrow {
    /// Each die's face, or their sum. With nothing typed, `chance` throws them.
    pub fn read(&self, typed: &str, chance: &mut impl Chance) -> Result<Vec<Face>, PlayError> {
        let (count, sides) = (self.count as i64, self.sides);
        let wrong = || match count {
            1 => PlayError::NotOnDie { sides: sides as u32 },
            _ => PlayError::NotOnDice { count: self.count, sides },
        };
        let words = typed.split([' ', ',', '+', ';']).filter(|word| !word.is_empty());
        let numbers: Vec<i64> = words.map(parse_number).collect::<Option<_>>().ok_or_else(wrong)?;
        let shown: Vec<i64> = match numbers[..] {
            [] => (0..count).map(|_| chance.pick(sides as usize) as i64 + 1).collect(),
            [kept] if self.keeps_some => vec![kept; self.count],
            [sum] => (0..count).map(|at| sum / count + i64::from(at < sum % count)).collect(),
            _ => numbers,
        };
        let fit = shown.len() == self.count && shown.iter().all(|face| (1..=sides).contains(face));
        fit.then(|| shown.into_iter().map(|shown| Face { sides, shown }).collect())
            .ok_or_else(wrong)
    }
}
