//! JSON files that carry their format's name and version.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::json::{Header, as_text, parse};
use super::migration::{Version, read_version};
use super::{Damage, FileError, Locked, Stamp, StoreError};

/// Keys that this release does not know, kept so that saving loses none.
pub type Unknown = serde_json::Map<String, Value>;

/// One kind of stored file.
#[derive(Debug)]
pub struct Format {
    pub name: &'static str,
    pub version: u64,
    /// The largest file that is read, and so the largest that is written.
    pub megabytes: u64,
}

impl Format {
    /// Reads the file at `path`, or gives `None` if there is none. Every version must read as `T`.
    pub fn load<T: DeserializeOwned>(&self, path: &Path) -> Result<Option<(T, Stamp)>, StoreError> {
        self.load_with(path, |bytes| self.decode(bytes))
    }

    /// Like [`Format::load`], but an older version is read as what it was, and then migrated.
    pub fn load_and_migrate<T: Version>(
        &self,
        path: &Path,
    ) -> Result<Option<(T, Stamp)>, StoreError> {
        self.load_with(path, |bytes| {
            let text = as_text(bytes)?;
            read_version(self.version_of(&text)?, &text)
        })
    }

    fn load_with<T>(
        &self,
        path: &Path,
        decode: impl FnOnce(&[u8]) -> Result<T, FileError>,
    ) -> Result<Option<(T, Stamp)>, StoreError> {
        let Some((bytes, stamp)) = super::read(path, self.megabytes)? else { return Ok(None) };
        Ok(Some((decode(&bytes).map_err(|error| error.in_file(path))?, stamp)))
    }

    pub fn decode<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, FileError> {
        let text = as_text(bytes)?;
        self.version_of(&text).and_then(|_| parse(&text))
    }

    /// The version in a file's header, if it is one that this release reads.
    fn version_of(&self, text: &str) -> Result<u64, FileError> {
        let header = Header::of(text)?;
        if header.format.as_ref().and_then(Value::as_str) != Some(self.name) {
            return Err(Damage::WrongFormat { expected: self.name }.into());
        }
        match header.version.as_ref().and_then(|version| crate::text::whole_number(version).ok()) {
            Some(found) if found > self.version => {
                Err(FileError::Newer { found, known: self.version })
            }
            Some(found @ 1..) => Ok(found),
            _ => Err(Damage::BadVersion.into()),
        }
    }

    /// If the locked file is in an older version, keeps a copy of it in `folder`. The same contents
    /// are kept only once, however often a failing save is tried again.
    pub fn keep_if_older(&self, lock: &Locked, folder: &Path) -> Result<(), StoreError> {
        // Nearly every save replaces what `encode` wrote, which is known by its first lines.
        let header =
            format!("{{\n  \"format\": {:?},\n  \"version\": {},", self.name, self.version);
        if super::read::starts_with(lock.path(), header.as_bytes()) {
            return Ok(());
        }
        let Ok(Some((bytes, _))) = super::read(lock.path(), self.megabytes) else { return Ok(()) };
        match as_text(&bytes).and_then(|text| self.version_of(&text)) {
            Ok(version) if version < self.version => {
                let contents = xxhash_rust::xxh3::xxh3_64(&bytes) as u32;
                lock.copy_into(folder, &format!("version {version} {contents:08x}")).map(drop)
            }
            _ => Ok(()),
        }
    }

    /// The bytes to write at `path`: the header, then the keys of `body`.
    ///
    /// # Errors
    /// Refuses what [`Format::load`] would refuse as too large.
    pub fn encode(&self, body: &impl Serialize, path: &Path) -> Result<Vec<u8>, StoreError> {
        #[derive(Serialize)]
        struct Envelope<'a, T> {
            format: &'a str,
            version: u64,
            #[serde(flatten)]
            body: T,
        }
        let envelope = Envelope { format: self.name, version: self.version, body };
        let mut bytes = serde_json::to_vec_pretty(&envelope)
            .map_err(|error| StoreError::unwritable(error, path))?;
        bytes.push(b'\n');
        self.check_size(bytes.len(), path).map(|()| bytes)
    }

    pub fn check_size(&self, bytes: usize, path: &Path) -> Result<(), StoreError> {
        if bytes as u64 > self.megabytes << 20 {
            return Err(StoreError::Outgrown { path: path.to_owned(), megabytes: self.megabytes });
        }
        Ok(())
    }

    /// Takes the header's keys out of those that a body did not know.
    pub fn drop_header(unknown: &mut Unknown) {
        unknown.shift_remove("format");
        unknown.shift_remove("version");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTES: Format = Format { name: "notes", version: 2, megabytes: 1 };

    #[derive(Debug, PartialEq, Serialize, serde::Deserialize)]
    struct Notes {
        notes: Vec<String>,
    }

    fn error(text: &[u8]) -> String {
        NOTES.decode::<Notes>(text).unwrap_err().to_string()
    }

    #[test]
    fn a_file_reads_the_same_however_an_editor_saved_it() {
        let text = "{\"notes\": [\"é\"],\r\n\"version\": 1, \"format\": \"notes\"}";
        let marked = format!("\u{FEFF}{text}");
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big] {
            assert_eq!(NOTES.decode::<Notes>(bytes).unwrap().notes, ["é"]);
        }
    }

    #[test]
    fn a_newer_file_is_known_as_one_whatever_its_body() {
        let newer = NOTES.decode::<Notes>(br#"{"format": "notes", "version": 3, "notes": 7}"#);
        assert!(matches!(newer, Err(FileError::Newer { found: 3, known: 2 })));
    }

    #[test]
    fn damage_is_named_with_its_place() {
        let head = "{\"format\": \"notes\", \"version\": 2,\n";
        assert_eq!(
            error(format!("{head}\"notes\": [\"a\", 5]}}").as_bytes()),
            "it is damaged: invalid type: integer `5`, expected a string at line 2, column 16, in notes[1]"
        );
        assert!(error(format!("{head}\"notes\": [\"a").as_bytes()).contains("cut off at line 2"));
        assert!(error(b"{\n\n\"\xE9\"").contains("line 3 is not UTF-8"));
        assert!(error(b"").contains("empty"));
        assert!(error(b"{}").contains("\"format\""));
        assert!(error(&[b'['; 100_000]).contains("expected an object"));
    }

    #[test]
    fn a_file_too_large_to_read_is_not_written() {
        let large = Notes { notes: vec!["x".repeat(1 << 20)] };
        assert!(matches!(NOTES.encode(&large, Path::new("n")), Err(StoreError::Outgrown { .. })));
    }
}
