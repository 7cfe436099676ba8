//! Spells, monsters, items and the rest, with their mechanics as data. `docs/pack-format.md`
//! describes every key.

mod action;
mod amount;
mod attach;
mod automation;
mod built_in;
mod check;
mod choice;
mod collection;
mod entry;
mod facet;
mod form;
mod from_ruleset;
mod grants;
pub mod kind;
mod link;
mod linked;
mod on_sheet;
mod pack;
mod scores;
mod search;
mod stored_copy;
#[cfg(test)]
mod tests;
mod timing;

pub use action::{
    Action, Area, AttackKind, Form, FormHealth, HigherSlots, MultiattackPart, Outcome, RepeatSave,
    Rerolls, Restores, Shape, SlotsBack,
};
pub use amount::{Amount, Dice, Recovery, Uses, at_level};
pub use built_in::{BUILT_IN_PACKS, BuiltInPack};
pub use choice::{ClassOrder, EntryChoice, PointChoice, SpellChoice, SpellHolding, WrittenOption};
pub use collection::Compendium;
pub use entry::{Automated, CompendiumEntry, Feature, Item, Monster, Rarity, Spell};
pub use facet::{Facet, Filter};
pub use grants::{Effect, Grants, SpellBonus, SpellToCast};
pub use linked::{LinkedFeature, LinkedGrants};
pub use pack::{Pack, PackFile};
pub use search::Index;
pub use stored_copy::StoredCopy;
pub use timing::{Activation, Range, Span, TimeUnit};
