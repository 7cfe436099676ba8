//! Finding what somebody meant by a name.

use super::{head, loose, one_of, quoted};

/// The first of `items` that has `typed` among its `names`, ignoring case, accents and punctuation.
pub fn find<'a, T, const N: usize>(
    items: &'a [T],
    typed: &str,
    names: impl Fn(&'a T) -> [&'a str; N],
) -> Option<&'a T> {
    let wanted = Some(loose(typed)).filter(|wanted| !wanted.is_empty())?;
    items.iter().find(|item| names(item).iter().any(|name| loose(name) == wanted))
}

/// Says that there is no `noun` called `typed`, with the nearest of `known`, or else all if few.
pub fn unknown<T: AsRef<str>>(
    noun: &str,
    typed: &str,
    known: impl IntoIterator<Item = T>,
) -> String {
    const FEW: usize = 8;
    let known: Vec<T> = known.into_iter().collect();
    let wanted = loose(head(typed, 60));
    let likeness =
        |name: &&T| (strsim::jaro_winkler(&wanted, &loose(head(name.as_ref(), 60))) * 100.0) as u32;
    let help = match known.iter().rev().max_by_key(likeness) {
        Some(nearest) if likeness(&nearest) >= 80 => {
            format!(" (did you mean {}?)", quoted(nearest.as_ref()))
        }
        Some(_) if known.len() <= FEW => {
            format!(" (use {})", one_of(known.iter().map(|name| quoted(name.as_ref()))))
        }
        _ => String::new(),
    };
    format!("there is no {noun} {}{help}", quoted(typed))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_miss_gets_a_suggestion_and_a_wild_one_the_choices() {
        let told = |typed| unknown("rest", typed, ["short", "long"]);
        assert_eq!(told("shrot"), "there is no rest “shrot” (did you mean “short”?)");
        assert_eq!(told("nap"), "there is no rest “nap” (use “short” or “long”)");
    }
}
