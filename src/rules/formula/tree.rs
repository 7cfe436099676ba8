//! What a formula means, once it has been read.

use smol_str::SmolStr;

use super::scope::Symbol;

/// Sums and products are lists, so that only brackets make a tree deep.
#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Number(i64),
    Name(Symbol),
    Sum(Vec<Node>),
    Negate(Box<Node>),
    /// The first factor, then each of the others with whether it divides.
    Product(Box<Node>, Vec<(bool, Node)>),
    Compare(Box<[Node; 2]>, Comparison),
    Not(Box<Node>),
    All(Vec<Node>),
    Any(Vec<Node>),
    If(Box<[Node; 3]>),
    Min(Vec<Node>),
    Max(Vec<Node>),
    Table(usize, Box<Node>),
    /// Whether the character has this tag.
    Has(SmolStr),
    /// Whether the weapon in question has this tag.
    Is(SmolStr),
    /// How many of the character's levels come with a die of this size.
    LevelsWithDie(Box<Node>),
    /// What a breakdown calls this term.
    Label(Box<Node>, SmolStr),
}

/// Which orderings of the left side to the right satisfy a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
}
