//! Characters and rosters of them: validation, edits and their inverses, merging, and search.

mod builder;
mod character;
mod limits;
mod members;
mod merge;
mod play;

#[cfg(test)]
pub use builder::sample;
pub use builder::{
    BuildAction, BuildError, Builder, ClassPick, Draft, DraftError, Field, GenerateError, Problem,
    Reopened, check_generation, generate, split_tags,
};
pub use character::{
    Character, CharacterId, Conflict, Deed, Difference, Heading, NameError, check_name,
};
pub use limits::{DESCRIPTION_LIMIT, MOST_GENERATED, TAG_LIMIT};
pub use members::{
    Catalogue, Change, Collision, Listing, Order, Party, Query, Roster, collation_key,
};
pub use merge::{History, Version, changes_to_merge};
pub use play::{
    DiceToThrow, ELSEWHERE, FollowUp, FollowUpKind, Hit, LevelUp, PlayAction, PlayError, PlayEvent,
    PlayEvents, Played, ResourceAmount, RollEvent, SheetChange, SheetRoll, Stage, UseRequest,
    read_price,
};
