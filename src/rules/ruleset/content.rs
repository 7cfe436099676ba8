//! One kind of a game's content, such as its gear, found by id or by name without a search.

use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Deserialize;
use smol_str::{SmolStr, format_smolstr};

use super::error::{Checked, RulesetProblem, Within, each, require};
use crate::text;

/// A piece of content: an option, a piece of gear, or a known feat or spell.
pub trait Identified {
    /// Its id, its name, and its other names.
    fn identity(&mut self) -> (&mut SmolStr, &SmolStr, &[SmolStr]);
}

/// A list in the order that it was written.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(from = "Vec<T>")]
#[schemars(inline)]
pub struct Content<T> {
    items: Vec<T>,
    /// For each item that came from a pack, the pack's id. These are the last of the items.
    packs: Vec<SmolStr>,
    by_id: FxHashMap<SmolStr, usize>,
    /// By each name and alias, both as it is written and without case, accents or punctuation.
    by_name: FxHashMap<SmolStr, usize>,
}

impl<T> Content<T> {
    /// By its full id, such as `srd-2024/gear/dagger`.
    pub fn with_id(&self, id: &str) -> Option<&T> {
        Some(&self.items[*self.by_id.get(id)?])
    }

    /// By its name or an alias, ignoring case, accents and punctuation.
    pub fn named(&self, typed: &str) -> Option<&T> {
        let at = self.by_name.get(typed).or_else(|| self.by_name.get(&*text::loose(typed)));
        Some(&self.items[*at?])
    }

    pub(super) fn add_from_pack(&mut self, pack: &SmolStr, items: Vec<T>) {
        self.packs.extend(items.iter().map(|_| pack.clone()));
        self.items.extend(items);
    }
}

impl<T: Identified> Content<T> {
    /// Gives each item its full id, `PACK/KIND/ID`, and makes it findable. For an item that is
    /// written in the ruleset's own file, `ruleset` stands for the pack.
    pub(super) fn index(&mut self, list: &str, ruleset: &SmolStr, kind: &str) -> Checked {
        let mut name_counts = FxHashMap::<SmolStr, usize>::default();
        for (_, name, _) in self.items.iter_mut().map(T::identity).filter(|(id, ..)| id.is_empty())
        {
            *name_counts.entry(id_from_name(name)).or_default() += 1;
        }
        let own = std::iter::repeat_n(ruleset, self.items.len() - self.packs.len());
        each(list, self.items.iter_mut().zip(own.chain(&self.packs)), |at, (item, pack)| {
            let (id, name, _) = item.identity();
            require(is_entry_id(id), RulesetProblem::BadEntryId).within("id")?;
            let short = match id.is_empty().then(|| id_from_name(name)) {
                // `Ward +1` and `Ward -1` must not trade ids when their order changes.
                Some(shared) if name_counts[&shared] > 1 => format_smolstr!("{shared}#{name}"),
                made => made.unwrap_or(id.clone()),
            };
            let mut full = format_smolstr!("{pack}/{kind}/{short}");
            if self.by_id.contains_key(&full) {
                require(id.is_empty(), RulesetProblem::GivenTwice(short)).within("id")?;
                full = format_smolstr!("{full}#{at}");
            }
            self.by_id.insert(full.clone(), at);
            *id = full;
            Ok(())
        })?;
        // A name wins over another item's alias.
        for wants_aliases in [false, true] {
            for (at, item) in self.items.iter_mut().enumerate() {
                let (_, name, aliases) = item.identity();
                let names = if wants_aliases { aliases } else { std::slice::from_ref(name) };
                let forms = names.iter().flat_map(|name| [name.clone(), text::loose(name).into()]);
                for form in forms.filter(|form| !form.is_empty()) {
                    self.by_name.entry(form).or_insert(at);
                }
            }
        }
        Ok(())
    }
}

/// Whether `id` can be the last part of a full id.
pub fn is_entry_id(id: &str) -> bool {
    id.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_'))
}

/// Whether `id` can be that of a ruleset or a pack, and so the name of its file.
pub fn is_file_id(id: &str) -> bool {
    let is_plain = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_');
    (1..=40).contains(&id.len()) && id.chars().all(is_plain)
}

/// `Smith's Tools` gives `smiths-tools`.
pub fn id_from_name(name: &str) -> SmolStr {
    let folded = text::fold(name).replace(['\'', '’'], "");
    text::joined(folded.split(|letter: char| !letter.is_alphanumeric()), "-").into()
}

impl<T> From<Vec<T>> for Content<T> {
    fn from(items: Vec<T>) -> Self {
        Self { items, packs: Vec::new(), by_id: <_>::default(), by_name: <_>::default() }
    }
}

impl<T> Default for Content<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> Deref for Content<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Content<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
