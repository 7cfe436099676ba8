//! What comes from the machine: chance, the time zone, and a place for a last-resort copy.

use std::path::PathBuf;

use crate::dice::{Generator, Seed};
use crate::roster::CharacterId;

/// A generator that no seed repeats.
pub fn random_generator() -> Generator {
    Generator::new(&Seed::new(&entropy().to_string()))
}

pub fn random_seed() -> Seed {
    Seed::from_entropy(entropy())
}

/// 64 bits from the system's generator.
pub fn entropy() -> u64 {
    getrandom::u64().expect("Linux always has random numbers")
}

/// A new, private file for edits that cannot be saved when the program is told to stop. The data
/// folder has just failed, and the machine may be shutting down, so it is in `/var/tmp`.
pub fn rescue_file() -> std::io::Result<PathBuf> {
    let folder = std::env::var_os("TMPDIR").unwrap_or("/var/tmp".into());
    let file = tempfile::Builder::new()
        .prefix("hearthside-unsaved-")
        .suffix(".json")
        .tempfile_in(folder)?;
    Ok(file.keep()?.1)
}

pub(super) fn new_id() -> CharacterId {
    CharacterId::from_bits(entropy())
}

/// A time as the user's clock showed it.
pub fn local_time(time: jiff::Timestamp) -> String {
    crate::text::date_and_time(jiff::tz::TimeZone::system().to_datetime(time))
}
