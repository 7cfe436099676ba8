//! The names that sync tools give to the losing copy of a file that two machines changed.

/// The stems that the file with the stem `copy` may be a conflict copy of, the shortest first.
pub fn originals_of(copy: &str) -> impl DoubleEndedIterator<Item = &str> {
    let splits = copy.char_indices().map(|(at, _)| copy.split_at(at));
    splits
        .filter(|(stem, ending)| !stem.is_empty() && is_conflict_ending(ending))
        .map(|(stem, _)| stem)
}

fn is_conflict_ending(ending: &str) -> bool {
    // Syncthing's, and that of older Nextcloud and ownCloud clients.
    let is_stamped = [".sync-conflict-", "_conflict-"].iter().any(|mark| {
        ending
            .strip_prefix(mark)
            .is_some_and(|rest| rest.starts_with(|one: char| one.is_ascii_digit()))
    });
    is_stamped || (ending.starts_with(" (") && ending.ends_with(')') && tells_of_conflict(ending))
}

/// Nextcloud and Dropbox write `conflicted copy`, usually with a date. Dropbox translates it.
fn tells_of_conflict(words: &str) -> bool {
    let words = words.to_lowercase();
    let shape: String =
        words.chars().map(|one| if one.is_ascii_digit() { '0' } else { one }).collect();
    let is_translated = ["conflic", "conflit", "konfli"].iter().any(|stem| words.contains(stem));
    words.contains("conflicted copy") || (is_translated && shape.contains("0000-00-00"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tool_s_name_is_known() {
        for copy in [
            "Main.sync-conflict-20261226-193000-ABCDEFG",
            "Main.sync-conflict-20261226-193000",
            "Main.sync-conflict-20261226-193000-ABCDEFG.sync-conflict-20261227-080000-HIJKLMN",
            "Main_conflict-20261226-193000",
            "Main (conflicted copy 2026-12-26 193000)",
            "Main (conflicted copy mira 2026-12-26 193000)",
            "Main (Mira's conflicted copy 2026-12-26)",
            "Main (Laptop (2)'s Conflicted Copy 2026-12-26 (1))",
            "Main (conflicted copy)",
            "Main (In Konflikt stehende Kopie von Mira 2026-12-26)",
            "Main (Copie en conflit de Mira 2026-12-26)",
        ] {
            assert_eq!(originals_of(copy).next(), Some("Main"), "{copy}");
        }
    }

    #[test]
    fn a_name_that_somebody_might_choose_is_no_copy() {
        for name in [
            "Main",
            "Main (copy)",
            "Main (the border conflict)",
            "Main (2026-12-26)",
            "Main_conflict-zone",
            "Mainland (conflicted copy 2026-12-26)",
        ] {
            assert!(originals_of(name).all(|stem| stem != "Main"), "{name}");
        }
    }
}
