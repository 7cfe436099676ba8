//! Characters and rosters of them: validation, edits and their inverses, merging, and search.

mod builder;
mod character;
mod limits;
mod members;
mod merge;
mod play;
mod table;

#[cfg(test)]
pub use builder::sample;
pub use builder::{
    BuildAction, BuildError, Builder, ClassPick, Draft, DraftError, Field, GenerateError, Problem,
    Reopened, check_generation, generate, split_tags,
};
pub use character::{
    Character, CharacterId, Conflict, Deed, Difference, Heading, ImportChange, NameError,
    check_name, numbered,
};
pub use limits::{DESCRIPTION_LIMIT, MOST_GENERATED, TAG_LIMIT};
pub use members::{
    Catalogue, Change, Collision, Listing, Order, Party, Query, Roster, collation_key,
};
pub use merge::{History, Version, changes_to_merge};
pub use play::{
    Aim, Delivery, DiceToThrow, ELSEWHERE, FollowUp, FollowUpKind, Hit, Judgement, Lasting,
    LevelUp, PlayAction, PlayError, PlayEvent, PlayEvents, Played, ResourceAmount, RollEvent,
    SheetChange, SheetRoll, Stage, UseRequest, read_price,
};
pub use table::{Combatant, Encounter, Side, Table, Tactics};
