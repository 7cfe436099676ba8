//! What each file of a folder held when it was last read, so that only a changed one is read again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::Error;
use crate::store::{self, Folders, Stamp};

pub type Loaded<T> = Result<Arc<T>, Arc<Error>>;

#[derive(Debug)]
pub struct FileCache<T>(Mutex<Files<T>>);

type Files<T> = BTreeMap<PathBuf, (Option<Stamp>, Loaded<T>)>;

impl<T> Default for FileCache<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> FileCache<T> {
    /// The wanted `.json` files of `folder`, by name. `read` is given each one's path and stem.
    pub fn load(
        &self,
        folders: &Folders,
        folder: &Path,
        is_wanted: impl Fn(&str) -> bool,
        read: impl Fn(&Path, &str) -> Result<T, Error>,
    ) -> Vec<Loaded<T>> {
        let mut cache = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // An open window still needs what it has read while the data folder is away.
        if folders.require_present().is_err() {
            return cache.values().map(|(_, loaded)| loaded.clone()).collect();
        }
        let stems = match store::list(folder, ".json") {
            Ok(stems) => stems,
            Err(error) => return vec![Err(Arc::new(error.into()))],
        };
        let load = |stem: &String| {
            let path = folder.join(format!("{stem}.json"));
            let stamp = Stamp::of(&path).ok().flatten();
            if let Some((_, loaded)) = cache.get(&path).filter(|(known, _)| *known == stamp) {
                return loaded.clone();
            }
            let loaded = read(&path, stem).map(Arc::new).map_err(Arc::new);
            cache.insert(path, (stamp, loaded.clone()));
            loaded
        };
        stems.iter().filter(|stem| is_wanted(stem)).map(load).collect()
    }
}
