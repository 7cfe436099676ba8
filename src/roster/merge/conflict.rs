//! Settling a field that was changed two ways.

use serde_json::Value;

use super::fields;
use crate::roster::{Character, Conflict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    Current,
    Other,
}

impl Conflict {
    /// The path of its first field.
    pub fn path(&self) -> &str {
        self.other.keys().next().map_or("", String::as_str)
    }

    /// The keys that lead to its first field, such as `attributes` and `agility`.
    pub fn keys(&self) -> Vec<String> {
        fields::keys_of(self.path())
    }

    /// What `character` stores in its first field.
    pub fn value_in(&self, character: &Character) -> Option<Value> {
        fields::get(&fields::tree_of(character), self.path()).cloned()
    }

    /// `tree` with the other values, unless there is no place for them any more.
    fn applied_to(&self, mut tree: Value) -> Option<Value> {
        for (path, value) in &self.other {
            fields::set(&mut tree, path, (!value.is_null()).then(|| value.clone()))?;
        }
        Some(tree)
    }
}

impl Character {
    /// This character with `conflict` settled for one of its versions.
    pub fn resolve(&self, conflict: &Conflict, keep: Version) -> Self {
        if !self.conflicts.contains(conflict) {
            return self.clone();
        }
        let other = || fields::character_of(conflict.applied_to(fields::tree_of(self))?, self);
        let chosen = (keep == Version::Other).then(other).flatten();
        let mut resolved = Self { id: self.id.clone(), ..chosen.unwrap_or_else(|| self.clone()) };
        resolved.conflicts.retain(|open| open != conflict);
        resolved.drop_settled_conflicts();
        resolved
    }

    /// Drops the conflicts that leave nothing to pick: a repeated one, one whose other value is now
    /// in use, and one in an adjustment that has since been removed.
    pub fn drop_settled_conflicts(&mut self) {
        if self.conflicts.is_empty() {
            return;
        }
        let tree = fields::tree_of(self);
        for conflict in std::mem::take(&mut self.conflicts) {
            let is_open = conflict.applied_to(tree.clone()).is_some_and(|other| other != tree);
            if is_open && self.conflicts.iter().all(|known| known.other != conflict.other) {
                self.conflicts.push(conflict);
            }
        }
    }
}
