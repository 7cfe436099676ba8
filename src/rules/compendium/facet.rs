//! Narrowing a list of entries by what they are: a spell's school, a monster's size.

use std::sync::Arc;

use indexmap::IndexSet;
use smol_str::{SmolStr, ToSmolStr};

use super::entry::{CompendiumEntry, Rarity};
use super::kind;
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facet {
    Class,
    Level,
    School,
    Ritual,
    Concentration,
    Challenge,
    Type,
    Size,
    Rarity,
    Category,
    GivenBy,
    Pack,
}

/// An entry passes if it is of the kind, and has each of the values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    pub kind: Option<SmolStr>,
    pub values: Vec<(Facet, SmolStr)>,
}

const SIZES: [&str; 6] = ["tiny", "small", "medium", "large", "huge", "gargantuan"];

impl Facet {
    /// Each with its key on the command line.
    pub const ALL: [(Self, &str); 12] = [
        (Self::Class, "class"),
        (Self::Level, "level"),
        (Self::School, "school"),
        (Self::Ritual, "ritual"),
        (Self::Concentration, "concentration"),
        (Self::Challenge, "challenge"),
        (Self::Type, "type"),
        (Self::Size, "size"),
        (Self::Rarity, "rarity"),
        (Self::Category, "category"),
        (Self::GivenBy, "of"),
        (Self::Pack, "pack"),
    ];
    pub const YES: &str = "yes";
    pub const NO: &str = "no";

    /// Those that tell entries of a kind apart, or with none, entries of any kind.
    pub fn of_kind(kind: Option<&str>) -> &'static [Self] {
        use Facet::*;
        match kind {
            Some(kind::SPELL) => &[Class, Level, School, Ritual, Concentration, Pack],
            Some(kind::MONSTER) => &[Challenge, Type, Size, Pack],
            Some(kind::MAGIC_ITEM) => &[Rarity, Category, Pack],
            Some(kind::GEAR) => &[Category, Pack],
            Some(kind::FEATURE | kind::SUBCLASS) => &[GivenBy, Pack],
            _ => &[Pack],
        }
    }

    fn values(self, entry: &CompendiumEntry) -> Option<Vec<SmolStr>> {
        let (spell, monster) = (entry.spell.as_ref(), entry.monster.as_ref());
        let answer = |holds: bool| if holds { Self::YES } else { Self::NO }.into();
        Some(vec![match self {
            Self::Class => return Some(spell?.classes.clone()),
            Self::Size => return Some(monster?.size.clone()),
            Self::Level => spell?.level?.to_smolstr(),
            Self::School => spell?.school.clone(),
            Self::Ritual => answer(spell?.ritual),
            Self::Concentration => answer(spell.and(Some(entry.needs_concentration()))?),
            Self::Challenge => monster?.challenge.clone(),
            Self::Type => monster?.creature_type.clone(),
            Self::Rarity => entry.item.as_ref()?.rarity?.key().into(),
            Self::Category => entry.item.as_ref()?.category.clone(),
            Self::GivenBy => entry.giver().into(),
            Self::Pack => entry.pack().into(),
        }])
    }

    /// Every value that these entries have, in the order that a player would expect.
    pub fn options<'a>(
        self,
        entries: impl IntoIterator<Item = &'a Arc<CompendiumEntry>>,
    ) -> Vec<SmolStr> {
        let values = entries.into_iter().filter_map(|entry| self.values(entry)).flatten();
        let values: IndexSet<SmolStr> = values.filter(|value| !value.is_empty()).collect();
        let mut values: Vec<SmolStr> = values.into_iter().collect();
        values.sort_by_cached_key(|value| (self.rank(value), text::fold(value)));
        values
    }

    fn rank(self, value: &str) -> usize {
        let rank = match self {
            Self::Level | Self::Challenge => in_eighths(value),
            Self::Size => SIZES.iter().position(|size| *size == value),
            Self::Rarity => Rarity::ALL.iter().position(|(_, key)| *key == value),
            Self::Ritual | Self::Concentration => Some((value != Self::YES).into()),
            _ => None,
        };
        rank.unwrap_or(usize::MAX)
    }
}

/// A number or a fraction, such as the challenge rating `1/4`.
pub(super) fn in_eighths(number: &str) -> Option<usize> {
    let (above, below) = number.split_once('/').unwrap_or((number, "1"));
    above.parse::<usize>().ok()?.checked_mul(8)?.checked_div(below.parse().ok()?)
}

impl Filter {
    pub fn passes(&self, entry: &CompendiumEntry) -> bool {
        let has = |(facet, wanted): &(Facet, SmolStr)| {
            facet.values(entry).iter().flatten().any(|own| text::same_ignoring_case(own, wanted))
        };
        self.kind.as_ref().is_none_or(|kind| kind == entry.kind()) && self.values.iter().all(has)
    }
}
