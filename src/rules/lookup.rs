//! Finding one of a ruleset's or a sheet's things by a key or a name that somebody typed.

use crate::text::{self, UnknownName};

/// What sort of thing was looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Action,
    Adjustment,
    Attribute,
    Choice,
    Class,
    Coin,
    Combatant,
    Condition,
    DamageType,
    Effect,
    Encounter,
    Entry,
    EntryKind,
    Filter,
    Form,
    Gear,
    Key,
    Method,
    Mode,
    Move,
    NameList,
    Number,
    Offer,
    Option,
    Pack,
    Resource,
    ResourceOrEntry,
    Rest,
    Rider,
    Roll,
    Ruleset,
    Spell,
    Usable,
    Value,
    Weapon,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct NotFound {
    pub kind: NameKind,
    pub name: UnknownName,
}

impl NameKind {
    pub fn not_found<T: AsRef<str>>(
        self,
        typed: &str,
        known: impl IntoIterator<Item = T>,
    ) -> NotFound {
        NotFound { kind: self, name: UnknownName::new(typed, known) }
    }

    /// The position of the item that has `typed` among its `names`: exactly if one does, and else
    /// ignoring case, accents and punctuation. An error suggests among each item's first name.
    pub fn position<'a, T, const N: usize>(
        self,
        items: &'a [T],
        typed: &str,
        names: impl Fn(&'a T) -> [&'a str; N],
    ) -> Result<usize, NotFound> {
        let is_near = |item| text::find(std::slice::from_ref(item), typed, &names).is_some();
        (0..N)
            .find_map(|which| items.iter().position(|item| names(item)[which] == typed))
            .or_else(|| items.iter().position(is_near))
            .ok_or_else(|| self.not_found(typed, items.iter().map(|item| names(item)[0])))
    }

    /// The item at [`NameKind::position`].
    pub fn find<'a, T, const N: usize>(
        self,
        items: &'a [T],
        typed: &str,
        names: impl Fn(&'a T) -> [&'a str; N],
    ) -> Result<&'a T, NotFound> {
        self.position(items, typed, names).map(|at| &items[at])
    }
}
