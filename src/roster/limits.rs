//! How much a character may hold. The limit on names is [`crate::text::NAME_LIMIT`].

/// The most characters in a description, or in any other long text.
pub const DESCRIPTION_LIMIT: usize = 100_000;
pub const TAG_LIMIT: usize = 100;
/// The most characters that are generated at once.
pub const MOST_GENERATED: usize = 1_000;
