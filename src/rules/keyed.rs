//! A handful of values by key, in the order they were written.

use std::fmt;
use std::marker::PhantomData;

use schemars::JsonSchema;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smol_str::SmolStr;

/// A JSON object kept as a list: with so few keys, that is smaller and quicker than a hash table.
#[derive(Clone, Debug, PartialEq, Eq, JsonSchema)]
#[schemars(inline, description = "", with = "std::collections::BTreeMap<String, V>")]
pub struct Keyed<V>(Vec<(SmolStr, V)>);

impl<V> Keyed<V> {
    pub fn get(&self, key: &str) -> Option<&V> {
        self.0.iter().find(|(own, _)| own == key).map(|(_, value)| value)
    }

    pub fn set(&mut self, key: &str, value: V) {
        match self.0.iter_mut().find(|(own, _)| own == key) {
            Some((_, own)) => *own = value,
            None => self.0.push((key.into(), value)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&SmolStr, &V)> {
        self.0.iter().map(|(key, value)| (key, value))
    }

    pub fn remove(&mut self, key: &str) {
        self.0.retain(|(own, _)| own != key);
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&mut SmolStr, &mut V)> {
        self.0.iter_mut().map(|(key, value)| (key, value))
    }
}

impl<V> IntoIterator for Keyed<V> {
    type Item = (SmolStr, V);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<K: AsRef<str>, V> FromIterator<(K, V)> for Keyed<V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        let mut keyed = Self::default();
        pairs.into_iter().for_each(|(key, value)| keyed.set(key.as_ref(), value));
        keyed
    }
}

impl<V> Default for Keyed<V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<V: Serialize> Serialize for Keyed<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Keyed<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(PhantomData))
    }
}

struct Entries<V>(PhantomData<V>);

impl<'de, V: Deserialize<'de>> Visitor<'de> for Entries<V> {
    type Value = Keyed<V>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Keyed<V>, A::Error> {
        /// Keeps the search for a repeated key, and a sheet, from growing without end.
        const MOST_KEYS: usize = 1_000;
        let mut entries = Keyed::default();
        while let Some((key, value)) = map.next_entry::<SmolStr, V>()? {
            if entries.get(&key).is_some() {
                return Err(de::Error::custom(format_args!("{key:?} is given twice")));
            }
            if entries.0.len() == MOST_KEYS {
                return Err(de::Error::custom(format_args!(
                    "there are more than {MOST_KEYS} keys"
                )));
            }
            entries.0.push((key, value));
        }
        entries.0.shrink_to_fit();
        Ok(entries)
    }
}

/// A whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Score(#[serde(deserialize_with = "crate::text::whole_number")] pub i32);
