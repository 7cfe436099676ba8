//! How one sheet differs from another.

use super::PlayEvent;
use crate::rules::{Line, Sheet};

#[derive(Clone, Debug, PartialEq)]
pub enum SheetChange {
    NewFeatures(Vec<String>),
    PointsToPlace {
        offer: String,
        points: usize,
    },
    /// As the sheet shows it. A number that is new has no `before`.
    Number {
        name: String,
        before: Option<String>,
        after: String,
    },
}

impl PlayEvent {
    /// The first two numbers that differ, as they are now.
    pub(super) fn values_changed(before: &Sheet, after: &Sheet) -> Vec<Self> {
        let changed = SheetChange::between(before, after).into_iter().filter_map(|one| match one {
            SheetChange::Number { name, before: Some(_), after } if !after.is_empty() => {
                Some(Self::ValueIsNow { name, shown: after })
            }
            _ => None,
        });
        changed.take(2).collect()
    }
}

impl SheetChange {
    /// The features and points that `new` has gained, then its numbers that differ, resources first.
    pub fn between(old: &Sheet, new: &Sheet) -> Vec<Self> {
        let features = |sheet: &Sheet| -> Vec<String> {
            sheet.features().into_iter().flat_map(|(_, names)| names).map(String::from).collect()
        };
        let (known, mut gained) = (features(old), features(new));
        gained.retain(|name| !known.contains(name));
        let gained = (!gained.is_empty()).then_some(Self::NewFeatures(gained));

        let points = new.placings().iter().filter_map(|placing| {
            let had = old.placings().iter().find(|own| own.offer.key == placing.offer.key);
            let points = usize::try_from(placing.points - had.map_or(0, |own| own.points)).ok()?;
            (points > 0).then(|| Self::PointsToPlace { offer: placing.offer.name.clone(), points })
        });

        let shown =
            |line: &Line| line.stock.map_or(line.value.clone(), |(_, most)| most.to_string());
        let (old_lines, mut lines) = (old.number_lines(), new.number_lines());
        lines.sort_by_key(|line| line.stock.is_none());
        let changed = lines.iter().filter_map(|line| {
            let (before, after) =
                (old_lines.iter().find(|own| own.name == line.name).map(shown), shown(line));
            (before.as_ref() != Some(&after)).then(|| Self::Number {
                name: line.name.clone(),
                before,
                after,
            })
        });
        gained.into_iter().chain(points).chain(changed).collect()
    }
}
