//! Reading JSON from a stored file, with errors that say where the damage is.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{self, DeserializeOwned, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::{Damage, FileError};

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, FileError> {
    serde_json::from_str(text).map_err(|error| {
        // Tracking the path is slow, so it is done only once there is something to find.
        let json = &mut serde_json::Deserializer::from_str(text);
        let path = serde_path_to_error::deserialize::<_, T>(json).err();
        let path = path.map(|found| found.path().to_string()).unwrap_or_default();
        damage(error, path.trim_end_matches(['.', '?']))
    })
}

fn damage(error: serde_json::Error, path: &str) -> FileError {
    Damage::Json { error, path: path.to_owned() }.into()
}

/// UTF-8, or UTF-16 with a byte-order mark. A guess would hide damage, and the next save keep it.
pub(super) fn as_text(bytes: &[u8]) -> Result<Cow<'_, str>, FileError> {
    match crate::text::decode(bytes, Some(encoding_rs::UTF_8)) {
        _ if bytes.is_empty() => Err(Damage::Empty.into()),
        (text, _, false) => Ok(text),
        (text, encoding, true) if encoding == encoding_rs::UTF_8 => {
            let line = text.lines().take_while(|line| !line.contains('\u{FFFD}')).count() + 1;
            Err(Damage::NotUtf8 { line }.into())
        }
        _ => Err(Damage::NotUtf16.into()),
    }
}

#[derive(Default)]
pub(super) struct Header {
    pub format: Option<Value>,
    pub version: Option<Value>,
}

impl Header {
    /// Reads no further than the header, so a newer file is known as one whatever its body holds.
    pub fn of(text: &str) -> Result<Self, FileError> {
        let mut header = Self::default();
        match serde_json::Deserializer::from_str(text).deserialize_map(&mut header) {
            Err(error) if !header.is_whole() => Err(damage(error, "")),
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
