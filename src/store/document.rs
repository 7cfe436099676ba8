//! JSON files that carry their format's name and version.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use serde::de::{self, DeserializeOwned, IgnoredAny, MapAccess, Visitor};
use serde::{Deserializer, Serialize};
use serde_json::Value;

use super::{FileError, Stamp, StoreError};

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
    /// Reads the file at `path`, or gives `None` if there is none.
    pub fn load<T: DeserializeOwned>(&self, path: &Path) -> Result<Option<(T, Stamp)>, StoreError> {
        let Some((bytes, stamp)) = super::read(path, self.megabytes)? else {
            return Ok(None);
        };
        let body = self.decode(&bytes).map_err(|flaw| flaw.in_file(path))?;
        Ok(Some((body, stamp)))
    }

    pub fn decode<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, FileError> {
        let text = as_text(bytes)?;
        let header = Header::of(&text)?;
        if header.format.as_ref().and_then(Value::as_str) != Some(self.name) {
            return Err(FileError::Damaged(format!("its \"format\" is not \"{}\"", self.name)));
        }
        match header.version.as_ref().and_then(|version| crate::text::whole_number(version).ok()) {
            Some(found) if found > self.version => {
                Err(FileError::Newer { found, known: self.version })
            }
            Some(1..) => parse(&text),
            _ => Err(FileError::Damaged("its \"version\" is not a whole number from 1 up".into())),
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
        let mut bytes = serde_json::to_vec_pretty(&envelope).map_err(|error| StoreError::Io {
            action: super::IoAction::Save,
            path: path.to_owned(),
            source: error.into(),
        })?;
        bytes.push(b'\n');
        if bytes.len() as u64 > self.megabytes << 20 {
            return Err(StoreError::Outgrown { path: path.to_owned(), megabytes: self.megabytes });
        }
        Ok(bytes)
    }

    /// Takes the header's keys out of those that a body did not know.
    pub fn drop_header(unknown: &mut Unknown) {
        unknown.shift_remove("format");
        unknown.shift_remove("version");
    }
}

/// An error names its place in the file.
fn parse<T: DeserializeOwned>(text: &str) -> Result<T, FileError> {
    serde_json::from_str(text).map_err(|error| {
        // Tracking the path is slow, so it is done only once there is something to find.
        let json = &mut serde_json::Deserializer::from_str(text);
        let place = serde_path_to_error::deserialize::<_, T>(json).err();
        let place = place.map(|found| found.path().to_string()).unwrap_or_default();
        damage(&error, place.trim_end_matches(['.', '?']))
    })
}

fn damage(error: &serde_json::Error, place: &str) -> FileError {
    let full = error.to_string();
    let what = match full.rsplit_once(" at line ") {
        _ if error.is_eof() => "it is cut off",
        Some((what, _)) => what,
        None => &full,
    };
    let within = match place {
        "" => String::new(),
        _ => format!(", in {}", crate::text::clip(place, 100)),
    };
    let (what, line, column) = (crate::text::clip(what, 200), error.line(), error.column());
    let message = format!("{what} at line {line}, column {column}{within}");
    FileError::Damaged(crate::text::line(&message).into_owned())
}

/// UTF-8, or UTF-16 with a byte-order mark. A guess would hide damage, and the next save keep it.
pub(super) fn as_text(bytes: &[u8]) -> Result<Cow<'_, str>, FileError> {
    match crate::text::decode(bytes, Some(encoding_rs::UTF_8)) {
        _ if bytes.is_empty() => Err(FileError::Damaged("it is empty".into())),
        (text, _, false) => Ok(text),
        (text, encoding, true) if encoding == encoding_rs::UTF_8 => {
            let line = text.lines().take_while(|line| !line.contains('\u{FFFD}')).count() + 1;
            Err(FileError::Damaged(format!("line {line} is not UTF-8 text")))
        }
        _ => Err(FileError::Damaged("it is not valid UTF-16 text".into())),
    }
}

#[derive(Default)]
struct Header {
    format: Option<Value>,
    version: Option<Value>,
}

impl Header {
    /// Reads no further than the header, so a newer file is known as one whatever its body holds.
    fn of(text: &str) -> Result<Self, FileError> {
        let mut header = Self::default();
        match serde_json::Deserializer::from_str(text).deserialize_map(&mut header) {
            Err(error) if !header.is_whole() => Err(damage(&error, "")),
            _ => Ok(header),
        }
    }

    fn is_whole(&self) -> bool {
        self.format.is_some() && self.version.is_some()
    }
}

impl<'de> Visitor<'de> for &mut Header {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object with \"format\" and \"version\"")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "format" => self.format = Some(map.next_value()?),
                "version" => self.version = Some(map.next_value()?),
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
            if self.is_whole() {
                // An error is serde's only way to stop early.
                return Err(de::Error::custom("the header ends"));
            }
        }
        Ok(())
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

    fn flaw(text: &[u8]) -> String {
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
        assert_eq!(newer, Err(FileError::Newer { found: 3, known: 2 }));
    }

    #[test]
    fn damage_is_named_with_its_place() {
        let head = "{\"format\": \"notes\", \"version\": 2,\n";
        assert_eq!(
            flaw(format!("{head}\"notes\": [\"a\", 5]}}").as_bytes()),
            "it is damaged: invalid type: integer `5`, expected a string at line 2, column 16, in notes[1]"
        );
        assert!(flaw(format!("{head}\"notes\": [\"a").as_bytes()).contains("cut off at line 2"));
        assert!(flaw(b"{\n\n\"\xE9\"").contains("line 3 is not UTF-8"));
        assert!(flaw(b"").contains("empty"));
        assert!(flaw(b"{}").contains("\"format\""));
        assert!(flaw(&[b'['; 100_000]).contains("expected an object"));
    }

    #[test]
    fn a_file_too_large_to_read_is_not_written() {
        let large = Notes { notes: vec!["x".repeat(1 << 20)] };
        assert!(matches!(NOTES.encode(&large, Path::new("n")), Err(StoreError::Outgrown { .. })));
    }
}
