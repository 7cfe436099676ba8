//! One dice term, such as `4d6ro1kh3`: how many dice, of what kind, and what is done with them.
//!
//! In whatever order the rules are written, each throw is rerolled first and may then explode. A
//! die is worth all its throws together, and whole dice are kept or dropped last.

use std::fmt;
use std::ops::{Range, RangeInclusive};

pub(super) const MOST_SIDES: i64 = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pool {
    pub count: usize,
    pub sides: Sides,
    pub reroll: Option<Reroll>,
    pub explode: Option<Faces>,
    /// Each picks among the dice that the one before it kept.
    pub selections: Vec<Selection>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(untagged)]
pub enum Sides {
    Numbered(i64),
    /// −1, 0 and +1.
    #[serde(serialize_with = "fate")]
    Fate,
}

fn fate<S: serde::Serializer>(json: S) -> Result<S::Ok, S::Error> {
    json.serialize_str("F")
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Reroll {
    pub once: bool,
    pub faces: Faces,
}

/// The faces that a rule is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Faces {
    Exactly(i64),
    Below(i64),
    AtMost(i64),
    Above(i64),
    AtLeast(i64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Selection {
    pub keep: bool,
    pub highest: bool,
    pub count: usize,
}

impl Sides {
    pub fn faces(self) -> RangeInclusive<i64> {
        match self {
            Self::Numbered(sides) => 1..=sides,
            Self::Fate => -1..=1,
        }
    }

    pub(super) fn count(self) -> usize {
        size(&self.faces())
    }
}

impl Faces {
    fn range(self) -> RangeInclusive<i64> {
        match self {
            Self::Exactly(face) => face..=face,
            Self::Below(face) => i64::MIN..=face.saturating_sub(1),
            Self::AtMost(face) => i64::MIN..=face,
            Self::Above(face) => face.saturating_add(1)..=i64::MAX,
            Self::AtLeast(face) => face..=i64::MAX,
        }
    }

    pub fn include(self, face: i64) -> bool {
        self.range().contains(&face)
    }

    fn among(self, faces: &RangeInclusive<i64>) -> RangeInclusive<i64> {
        *self.range().start().max(faces.start())..=*self.range().end().min(faces.end())
    }
}

fn size(faces: &RangeInclusive<i64>) -> usize {
    if faces.is_empty() { 0 } else { faces.end().abs_diff(*faces.start()) as usize + 1 }
}

impl Pool {
    /// The ranks that count, where rank 0 is the lowest die.
    pub fn kept(&self) -> Range<usize> {
        self.selections.iter().fold(0..self.count, |ranks, selection| {
            let count = selection.count.min(ranks.len());
            match (selection.keep, selection.highest) {
                (true, true) => ranks.end - count..ranks.end,
                (true, false) => ranks.start..ranks.start + count,
                (false, true) => ranks.start..ranks.end - count,
                (false, false) => ranks.start + count..ranks.end,
            }
        })
    }

    /// The chance that a throw, once any rerolling is over, shows one of `faces`.
    pub fn chance_of(&self, faces: Faces) -> f64 {
        let (all, wanted) = (self.sides.count() as f64, faces.among(&self.sides.faces()));
        let hits = size(&wanted) as f64;
        let Some(reroll) = self.reroll else { return hits / all };
        let rerolled = size(&reroll.faces.among(&self.sides.faces())) as f64;
        let standing = hits - size(&reroll.faces.among(&wanted)) as f64;
        if reroll.once {
            (standing + rerolled * hits / all) / all
        } else {
            standing / (all - rerolled)
        }
    }

    /// How many throws one die takes on average. It is infinite for a die that never settles.
    pub fn throws_a_die(&self) -> f64 {
        let rerolls = self.reroll.map_or(1.0, |Reroll { once, faces }| {
            let share = size(&faces.among(&self.sides.faces())) as f64 / self.sides.count() as f64;
            if once { 1.0 + share } else { 1.0 / (1.0 - share) }
        });
        match self.explode {
            Some(faces) if rerolls.is_finite() => rerolls / (1.0 - self.chance_of(faces)),
            _ => rerolls,
        }
    }

    pub fn double(&mut self) {
        self.count *= 2;
        self.selections.iter_mut().for_each(|selection| selection.count *= 2);
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.count, self.sides)?;
        if let Some(Reroll { once, faces }) = self.reroll {
            write!(formatter, "{}{faces}", if once { "ro" } else { "rr" })?;
        }
        match self.explode {
            Some(Faces::Exactly(face)) if face == *self.sides.faces().end() => {
                formatter.write_str("!")?
            }
            Some(faces) => write!(formatter, "!{faces}")?,
            None => {}
        }
        self.selections.iter().try_for_each(|Selection { keep, highest, count }| {
            let (verb, end) = (if *keep { 'k' } else { 'd' }, if *highest { 'h' } else { 'l' });
            write!(formatter, "{verb}{end}{count}")
        })
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (sign, face) = match *self {
            // Without the sign, `!-1` would be a subtraction.
            Self::Exactly(face) => (if face < 0 { "=" } else { "" }, face),
            Self::Below(face) => ("<", face),
            Self::AtMost(face) => ("<=", face),
            Self::Above(face) => (">", face),
            Self::AtLeast(face) => (">=", face),
        };
        write!(formatter, "{sign}{face}")
    }
}

impl fmt::Display for Sides {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Numbered(sides) => write!(formatter, "d{sides}"),
            Self::Fate => formatter.write_str("dF"),
        }
    }
}
