//! Merging two versions of one character, field by field.

use serde_json::{Map, Value};

use super::fields::{self, inner_keys, inner_path, is_list_item};
use crate::roster::{Character, Conflict};

/// With a list of classes, these three fields only make sense together.
const CLASS_FIELDS: [&str; 3] = ["/sheet/classes", "/level", "/choices/profession"];

/// What one side has done to a field since the last state that both sides knew.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FieldState {
    Unchanged,
    Unknown,
    Changed,
}

/// The last state that both sides knew, as far as it can be told.
pub trait Base {
    /// What each of the two trees, ours and then theirs, has done to the field at `path`.
    fn states(&self, path: &str, trees: [&Value; 2]) -> [FieldState; 2];
}

/// The tree of the character as both sides knew them, if there was one.
impl Base for Option<Value> {
    fn states(&self, path: &str, trees: [&Value; 2]) -> [FieldState; 2] {
        trees.map(|tree| match self {
            None => FieldState::Unknown,
            Some(base) if base.pointer(path) == tree.pointer(path) => FieldState::Unchanged,
            Some(_) => FieldState::Changed,
        })
    }
}

/// One character with the changes of both. Where both changed a field, ours is in use and theirs
/// is kept as a conflict.
pub fn merge(ours: &Character, theirs: &Character, base: &impl Base) -> Character {
    let (our_tree, their_tree) = (fields::tree_of(ours), fields::tree_of(theirs));
    let mut merger = Merger { base, trees: [&our_tree, &their_tree], disputed: Vec::new() };
    let mut tree = merger.merge("", Some(&our_tree), Some(&their_tree)).unwrap_or_default();
    merger.keep_classes_whole(&mut tree);
    let merged = fields::character_of(tree, ours).unwrap_or_else(|| {
        // Together they are past a limit of the file format, so the user picks every field.
        let differences = fields::differences(&our_tree, &their_tree).into_iter();
        merger.disputed = differences.map(|path| vec![path]).collect();
        ours.clone()
    });
    let mut merged = merged.with_deeds(&theirs.chronicle);
    merged.modified = ours.modified.max(theirs.modified);
    for paths in merger.disputed {
        let value = |path: &str| their_tree.pointer(path).cloned().unwrap_or_default();
        let other = paths.into_iter().map(|path| (path.clone(), value(&path))).collect();
        merged.conflicts.push(Conflict { other, modified: theirs.modified });
    }
    merged.drop_settled_conflicts();
    merged
}

/// One tree with the changes of both, and the paths that both changed, where it has our values.
pub fn merge_trees(ours: &Value, theirs: &Value, base: &impl Base) -> (Value, Vec<String>) {
    let mut merger = Merger { base, trees: [ours, theirs], disputed: Vec::new() };
    (merger.merge("", Some(ours), Some(theirs)).unwrap_or_default(), merger.disputed.concat())
}

struct Merger<'a, B> {
    base: &'a B,
    trees: [&'a Value; 2],
    /// The paths of each conflict.
    disputed: Vec<Vec<String>>,
}

/// The side whose value stands, as a place in `[ours, theirs]`, unless both may have changed it.
fn winner(states: [FieldState; 2]) -> Option<usize> {
    match states.map(|state| state == FieldState::Unchanged) {
        [false, true] => Some(0),
        [true, false] => Some(1),
        _ => None,
    }
}

impl<B: Base> Merger<'_, B> {
    fn merge(&mut self, path: &str, ours: Option<&Value>, theirs: Option<&Value>) -> Option<Value> {
        if ours == theirs {
            return ours.cloned();
        }
        if let Some(keys) = inner_keys(path, ours, theirs) {
            let inner = |key: &String| {
                let [ours, theirs] = [ours, theirs].map(|side| side?.get(key));
                Some((key.clone(), self.merge(&inner_path(path, key), ours, theirs)?))
            };
            let merged: Map<_, _> = keys.into_iter().filter_map(inner).collect();
            return (!merged.is_empty() || ours.and(theirs).is_some()).then(|| merged.into());
        }
        let states = self.base.states(path, self.trees);
        if let Some(side) = winner(states) {
            return [ours, theirs][side].cloned();
        }
        // An item that only one side has is kept, unless the other is known to have removed it.
        if is_list_item(path) && ours.and(theirs).is_none() && states != [FieldState::Changed; 2] {
            return ours.or(theirs).cloned();
        }
        self.disputed.push(vec![path.to_owned()]);
        ours.cloned()
    }

    /// Takes the classes, the level and the profession from one side, so that they add up.
    fn keep_classes_whole(&mut self, merged: &mut Value) {
        let values = self.trees.map(|tree| CLASS_FIELDS.map(|path| tree.pointer(path)));
        if values[0] == values[1] || values.iter().all(|[classes, ..]| classes.is_none()) {
            return;
        }
        let states = CLASS_FIELDS.map(|path| self.base.states(path, self.trees));
        let of_side = |side: usize| {
            states.iter().map(|states| states[side]).fold(FieldState::Unchanged, Ord::max)
        };
        let side = winner([of_side(0), of_side(1)]);
        for (path, value) in CLASS_FIELDS.iter().zip(values[side.unwrap_or(0)]) {
            fields::set(merged, path, value.cloned());
        }
        self.disputed.retain(|paths| !CLASS_FIELDS.contains(&paths[0].as_str()));
        self.disputed.extend(side.is_none().then(|| CLASS_FIELDS.map(String::from).to_vec()));
    }
}
