//! Finding what somebody meant by a name.

use super::{head, loose};

/// The first of `items` that has `typed` among its `names`, ignoring case, accents and punctuation.
pub fn find<'a, T, const N: usize>(
    items: &'a [T],
    typed: &str,
    names: impl Fn(&'a T) -> [&'a str; N],
) -> Option<&'a T> {
    let wanted = Some(loose(typed)).filter(|wanted| !wanted.is_empty())?;
    items.iter().find(|item| names(item).iter().any(|name| loose(name) == wanted))
}

/// A name that names nothing, and what may have been meant.
///
/// It shows as `“shrot” (did you mean “short”?)`, to go into a sentence such as "There is no rest {name}."
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    pub typed: String,
    pub suggestion: Suggestion,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Suggestion {
    None,
    Nearest(String),
    /// Every name that there is, since they are few.
    OneOf(Vec<String>),
}

impl UnknownName {
    pub fn new<T: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = T>) -> Self {
        const FEW: usize = 8;
        let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
        let wanted = loose(head(typed, 60));
        let likeness =
            |name: &&String| (strsim::jaro_winkler(&wanted, &loose(head(name, 60))) * 100.0) as u32;
        let suggestion = match known.iter().rev().max_by_key(likeness) {
            Some(nearest) if likeness(&nearest) >= 80 => Suggestion::Nearest(nearest.clone()),
            Some(_) if known.len() <= FEW => Suggestion::OneOf(known),
            _ => Suggestion::None,
        };
        Self { typed: head(typed, 100).to_owned(), suggestion }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_miss_gets_a_suggestion_and_a_wild_one_the_choices() {
        let words = |typed| UnknownName::new(typed, ["short", "long"]).to_string();
        assert_eq!(words("shrot"), "“shrot” (did you mean “short”?)");
        assert_eq!(words("nap"), "“nap” (use “short” or “long”)");
    }
}
