//! The rows that a large roster opens on, kept in the user's cache to show while its file is read.
//!
//! They are only ever shown. Nothing is saved from them, so a cache that is lost, damaged or out of
//! date costs nothing but the wait.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Library, RosterName, Settings};
use crate::roster::{Catalogue, Character, CharacterId, Listing, Order, Query};
use crate::store::{Format, Stamp, StoreError};

const FORMAT: Format = Format { name: "hearthside-first-rows", version: 1, megabytes: 2 };

/// More than the tallest screen shows.
const ROWS_EITHER_SIDE: usize = 45;

/// Reading a file of no more than this adds too little to the launch to be worth a cache.
const QUICKLY_READ_MEGABYTES: u64 = 4;

#[derive(Debug, Serialize, Deserialize)]
pub struct FirstRows {
    order: Order,
    selected: Option<CharacterId>,
    characters: Vec<Arc<Character>>,
    /// Of the roster's file, when it held these characters.
    stamp: Option<Stamp>,
}

impl FirstRows {
    /// A roster with no more than this is read before the window is ready.
    pub const FEWEST_CHARACTERS: usize = 2_000;

    /// Those around whoever is `selected`.
    pub fn of(catalogue: &Arc<Catalogue>, selected: Option<CharacterId>) -> Self {
        let listing = Listing::new(catalogue.clone(), &Query::default());
        let middle = selected.as_ref().and_then(|id| listing.position(id, 0)).unwrap_or(0);
        let rows = middle.saturating_sub(ROWS_EITHER_SIDE)..=middle + ROWS_EITHER_SIDE;
        let characters = rows.filter_map(|row| listing.get(row).cloned()).collect();
        Self { order: catalogue.order(), selected, characters, stamp: None }
    }
}

impl Library {
    pub(super) fn keep_first_rows(&self, rows: FirstRows, stamp: Stamp) -> Result<(), StoreError> {
        if !stamp.exceeds(QUICKLY_READ_MEGABYTES) {
            return Ok(());
        }
        let (path, rows) = (self.folders.first_rows(), FirstRows { stamp: Some(stamp), ..rows });
        self.folders.write_cache(&path, &FORMAT.encode(&rows, &path)?)
    }

    /// The rows that the list will open on, if they were kept for the file as it is now.
    pub(super) fn first_rows(&self, name: &RosterName, settings: &Settings) -> Option<Catalogue> {
        let stamp = Stamp::of(&self.roster_path(name)).ok()?;
        let stamp = stamp.filter(|stamp| stamp.exceeds(QUICKLY_READ_MEGABYTES))?;
        let (rows, _) = FORMAT.load::<FirstRows>(&self.folders.first_rows()).ok()??;
        let is_current = rows.stamp == Some(stamp)
            && (rows.order, &rows.selected) == (settings.order, &settings.selected)
            && !settings.group_by_tag;
        is_current.then(|| Catalogue::new(rows.characters.into_iter().collect(), rows.order))
    }
}
