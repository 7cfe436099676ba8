//! A pack of entries: reading one from its file, and writing it again.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;
use smol_str::{SmolStr, format_smolstr};

use super::entry::CompendiumEntry;
use crate::rules::ruleset::{Within, each, id_from_name, is_entry_id, is_file_id, require};
use crate::rules::{Keyed, RulesetError, RulesetProblem as Problem};
use crate::text::{self, NAME_LIMIT};

/// A pack as it is written. An entry is read only once it is known what it is `like`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a pack")]
pub struct PackFile {
    #[serde(rename = "$schema", default)]
    _schema: Option<String>,
    #[serde(rename = "format")]
    #[schemars(with = "String")]
    _format: IgnoredAny,
    #[serde(rename = "version")]
    #[schemars(with = "u32")]
    _version: IgnoredAny,
    pub id: SmolStr,
    #[serde(default)]
    name: String,
    #[serde(default)]
    rulesets: Vec<SmolStr>,
    #[serde(default)]
    attribution: String,
    #[serde(default)]
    lends_text: bool,
    #[serde(default)]
    #[schemars(with = "Keyed<Vec<CompendiumEntry>>")]
    compendium: Keyed<Vec<Box<RawValue>>>,
}

#[derive(Clone, Debug, Default)]
pub struct Pack {
    pub id: SmolStr,
    pub name: String,
    /// The ids of the rulesets whose compendiums it joins.
    pub rulesets: Vec<SmolStr>,
    pub attribution: String,
    /// Whether an entry that is one of ours gives that its text, in place of standing beside it.
    pub lends_text: bool,
    entries: Vec<Arc<CompendiumEntry>>,
    by_id: FxHashMap<SmolStr, usize>,
    /// How many entries have asked for each id that was made from a name.
    namesakes: FxHashMap<SmolStr, usize>,
}

/// Finds an entry outside the pack by its full id.
type Outside<'a> = &'a dyn Fn(&str) -> Option<Arc<CompendiumEntry>>;

impl Pack {
    pub const MOST_ENTRIES: usize = 100_000;
    /// Of one entry, as JSON. This bounds all that is in it.
    pub const ENTRY_KILOBYTES: usize = 256;
    /// Of all its entries, once each has the keys of what it is `like`.
    const MEGABYTES: usize = 128;
    /// How the id of a pack starts if the user writes its entries in the window.
    pub const PERSONAL: &str = "personal-";
    /// Those of a pack that names none.
    pub const USUAL_RULESETS: [&str; 2] = ["5e-2014", "5e-2024"];

    /// Stands for the pack of an entry that came with a character from another tool.
    pub const IMPORTED: &str = "imported";

    pub fn new(id: &str, name: &str) -> Self {
        let rulesets = Self::USUAL_RULESETS.map(Into::into).into();
        Self { id: id.into(), name: name.into(), rulesets, ..Self::default() }
    }

    pub fn is_personal(id: &str) -> bool {
        id.starts_with(Self::PERSONAL)
    }

    /// The same entries, in a pack with another id.
    pub fn with_pack_id(&self, id: &str) -> Self {
        let moved = |entry: &Arc<CompendiumEntry>| {
            let id = format_smolstr!("{id}/{}/{}", entry.kind(), entry.short_id());
            Arc::new(CompendiumEntry { id, ..(**entry).clone() })
        };
        let entries = self.entries.iter().map(moved).collect();
        let mut pack = Self { id: id.into(), entries, ..self.clone() };
        pack.index_ids();
        pack
    }

    /// An id for a pack with that name, such as `tome-of-beasts`, if it has letters that will do.
    pub fn id_for(name: &str) -> Option<SmolStr> {
        let plain = id_from_name(name).replace(|letter: char| !letter.is_ascii(), "");
        let id = text::head(plain.trim_matches('-'), 40).trim_end_matches('-');
        is_file_id(id).then(|| id.into())
    }

    pub(super) fn read(file: &PackFile, outside: Outside) -> Result<Self, RulesetError> {
        require(is_file_id(&file.id), Problem::BadId).within("id")?;
        let name = Some(file.name.trim()).filter(|name| !name.is_empty()).unwrap_or(&file.id);
        let mut pack = Self::new(&file.id, text::head(name, NAME_LIMIT));
        pack.attribution = text::head(&file.attribution, 2_000).into();
        pack.lends_text = file.lends_text;
        if !file.rulesets.is_empty() {
            pack.rulesets = file.rulesets.clone();
        }
        let count: usize = file.compendium.iter().map(|(_, entries)| entries.len()).sum();
        let too_many = Problem::TooMany { most: Self::MOST_ENTRIES };
        require(count <= Self::MOST_ENTRIES, too_many).within("compendium")?;
        pack.read_more(file, outside)?;
        Ok(pack)
    }

    /// Adds the entries of a file, of which a built-in pack has many.
    pub(super) fn read_more(
        &mut self,
        file: &PackFile,
        outside: Outside,
    ) -> Result<(), RulesetError> {
        let (mut total, megabytes) = (0, Self::MEGABYTES);
        for (kind, entries) in file.compendium.iter() {
            each(&format!("compendium.{kind}"), entries, |_, written| {
                require(!kind.is_empty() && is_entry_id(kind), Problem::BadEntryId)?;
                let (entry, size) = self.read_entry(written.get(), outside)?;
                total += size;
                require(total <= megabytes << 20, Problem::PackTooLarge { megabytes })?;
                self.add(kind, entry)
            })?;
        }
        Ok(())
    }

    /// The entry, and its size as JSON.
    fn read_entry(
        &self,
        written: &str,
        outside: Outside,
    ) -> Result<(CompendiumEntry, usize), RulesetError> {
        let mut size = checked_size(written)?;
        let plain = serde_json::from_str::<CompendiumEntry>(written).ok();
        if let Some(entry) = plain.filter(|entry| entry.like.is_none()) {
            return Ok((entry, size));
        }
        let mut own: Value =
            serde_json::from_str(written).map_err(|error| Problem::Json(error.to_string()))?;
        drop_decimal_points(&mut own);
        if let Some(like) = own["like"].as_str() {
            let original = self.with_id(like).cloned().or_else(|| outside(like));
            let missing = Problem::LikeUnknownEntry(like.into());
            own = laid_over(own, original.ok_or(missing.into()).within("like")?.written());
            size = checked_size(&own.to_string())?;
        }
        Ok((CompendiumEntry::read(&own)?, size))
    }

    /// Gives an entry its full id. One with no id gets one from its name.
    pub fn add(&mut self, kind: &str, mut entry: CompendiumEntry) -> Result<(), RulesetError> {
        entry.name = entry.name.trim().into();
        let is_named = !entry.name.is_empty() && !text::exceeds(&entry.name, NAME_LIMIT);
        require(is_named, Problem::BadEntryName { most: NAME_LIMIT }).within("name")?;
        require(is_entry_id(&entry.id), Problem::BadEntryId).within("id")?;
        let full = match entry.id.is_empty() {
            true => self.free_id(kind, &entry.name),
            false => format_smolstr!("{}/{kind}/{}", self.id, entry.id),
        };
        require(!self.by_id.contains_key(&full), Problem::GivenTwice(entry.id)).within("id")?;
        self.by_id.insert(full.clone(), self.entries.len());
        self.entries.push(CompendiumEntry { id: full, ..entry }.into());
        Ok(())
    }

    fn free_id(&mut self, kind: &str, name: &str) -> SmolStr {
        let short = Some(id_from_name(name)).filter(|id| !id.is_empty());
        let wanted = format_smolstr!("{}/{kind}/{}", self.id, short.as_deref().unwrap_or(kind));
        let count = self.namesakes.entry(wanted.clone()).or_default();
        loop {
            *count += 1;
            let id = if *count == 1 { wanted.clone() } else { format_smolstr!("{wanted}-{count}") };
            if !self.by_id.contains_key(&id) {
                return id;
            }
        }
    }

    pub fn entries(&self) -> &[Arc<CompendiumEntry>] {
        &self.entries
    }

    pub fn with_id(&self, id: &str) -> Option<&Arc<CompendiumEntry>> {
        Some(&self.entries[*self.by_id.get(id)?])
    }

    pub fn remove(&mut self, id: &str) {
        self.entries.retain(|entry| entry.id != id);
        self.index_ids();
    }

    fn index_ids(&mut self) {
        self.by_id = (0..).zip(&self.entries).map(|(at, entry)| (entry.id.clone(), at)).collect();
    }

    /// The keys of its file, but for the header. Each entry is whole, and `like` no other.
    pub fn written(&self) -> Value {
        let mut kinds = IndexMap::<&str, Vec<Value>>::new();
        for entry in &self.entries {
            let id = entry.short_id().into();
            let whole = CompendiumEntry { id, like: None, ..(**entry).clone() };
            kinds.entry(entry.kind()).or_default().push(whole.written());
        }
        let Self { id, name, rulesets, attribution, lends_text, .. } = self;
        let mut file = serde_json::json!({
            "id": id, "name": name, "rulesets": rulesets, "attribution": attribution,
            "lends_text": lends_text,
        });
        file["compendium"] = kinds.into_iter().collect();
        file
    }
}

/// Indentation does not count, so that whatever was accepted once can be read again as we write it.
fn checked_size(written: &str) -> Result<usize, RulesetError> {
    let size: usize = written.lines().map(|line| line.trim_start().len()).sum();
    let kilobytes = Pack::ENTRY_KILOBYTES;
    require(size <= kilobytes << 10, Problem::EntryTooLarge { kilobytes }).map(|()| size)
}

impl CompendiumEntry {
    /// Whether it is small enough to be read again once it is written.
    pub fn check_size(&self) -> Result<(), RulesetError> {
        checked_size(&format!("{:#}", self.written())).map(drop)
    }

    /// An error has the path of the key that is wrong.
    pub fn read(written: &Value) -> Result<Self, RulesetError> {
        serde_path_to_error::deserialize(written).map_err(|error| RulesetError {
            path: error.path().to_string().trim_matches(['.', '?']).into(),
            problem: Problem::Json(error.into_inner().to_string()).into(),
        })
    }
}

/// Some programs write every number with a point, and `2.0` is as whole a number as `2`.
fn drop_decimal_points(value: &mut Value) {
    match value {
        Value::Array(all) => all.iter_mut().for_each(drop_decimal_points),
        Value::Object(all) => all.values_mut().for_each(drop_decimal_points),
        _ => {
            if let Some(whole) = value.as_f64().filter(|one| one.fract() == 0.0 && one.abs() < 1e15)
            {
                *value = (whole as i64).into();
            }
        }
    }
}

/// The keys of `own`, and those of `original` that it lacks. A `null` drops a key.
fn laid_over(own: Value, original: Value) -> Value {
    const KEY_BY_KEY: [&str; 4] = ["spell", "monster", "item", "feature"];
    let (Value::Object(mut keys), Value::Object(own_keys)) = (original, own.clone()) else {
        return own;
    };
    keys.retain(|key, _| key != "id" && key != "aliases");
    for (key, value) in own_keys {
        let old = keys.shift_remove(&key).filter(|_| KEY_BY_KEY.contains(&key.as_str()));
        if !value.is_null() {
            keys.insert(key, laid_over(value, old.unwrap_or_default()));
        }
    }
    keys.into()
}
