//! The file of finished games.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Error, Library, Save};
use crate::games::records::{GameResult, Moment, Records};
use crate::store::Format;

const FORMAT: Format = Format { name: "hearthside-records", version: 1, megabytes: 64 };

pub fn now() -> Moment {
    let when = jiff::Timestamp::now();
    Moment { when, date: when.to_zoned_datetime(jiff::tz::TimeZone::system()).date() }
}

#[cfg(any(test, feature = "internals"))]
pub fn decode_records(bytes: &[u8]) -> Result<Records, crate::store::FileError> {
    FORMAT.decode(bytes)
}

impl Save {
    /// Each game has a slot of its own, so that none is lost while the folder cannot be written.
    pub fn of_results(results: Vec<GameResult>) -> Self {
        let slot = format!("result {}", results.first().map_or("", |result| &result.id));
        let write = move |library: &Library| match library.add_results(&results) {
            // Trying again cannot help, and the window has said so on reading the file.
            Err(Error::Store(error)) if error.is_newer() => Ok(()),
            written => written.map(drop),
        };
        Self { slot, write: Arc::new(write) }
    }
}

impl Library {
    fn records_path(&self) -> PathBuf {
        self.folders.games().join("records.json")
    }

    pub fn records(&self) -> Result<Records, Error> {
        Ok(FORMAT.load(&self.records_path())?.map(|(records, _)| records).unwrap_or_default())
    }

    /// A damaged file is set aside, and a new one begun: then this gives where the old one went. One
    /// from a newer release is left alone.
    pub fn add_results(&self, results: &[GameResult]) -> Result<Option<PathBuf>, Error> {
        let lock = self.folders.lock(&self.records_path())?;
        let (mut records, set_aside) = match FORMAT.load::<Records>(lock.path()) {
            Ok(stored) => (stored.map(|(records, _)| records).unwrap_or_default(), None),
            Err(error) if error.file_error().is_none() || error.is_newer() => {
                return Err(error.into());
            }
            Err(_) => (Records::default(), Some(lock.set_aside(&self.folders.set_aside())?)),
        };
        if results.iter().filter(|result| records.add((*result).clone())).count() > 0 {
            lock.replace(&FORMAT.encode(&records, lock.path())?, None)?;
        }
        Ok(set_aside)
    }
}
