//! Any name as a safe file name, and back.

use std::fmt::Write;

use percent_encoding::percent_decode_str;

/// Leaves room within a file system's 255 bytes for the endings that are added.
const LONGEST_STEM: usize = 180;

/// Comes before the hash in a shortened stem. No whole name's stem has it, as `%` is escaped.
const SHORTENED: &str = "%~";

/// A file name, without its ending, that no other name shares and that stays inside its folder.
pub fn stem_from_name(name: &str) -> String {
    let mut stem = String::new();
    for (at, letter) in name.char_indices() {
        // The punctuation is what FAT and NTFS refuse, so that the folder can be carried on a stick.
        if letter.is_ascii_control() || "%/\\:*?\"<>|".contains(letter) || (at, letter) == (0, '.')
        {
            let _ = write!(stem, "%{:02X}", u32::from(letter));
        } else {
            stem.push(letter);
        }
    }
    if stem.len() > LONGEST_STEM {
        stem.truncate(stem.floor_char_boundary(LONGEST_STEM - 18));
        let hash = xxhash_rust::xxh3::xxh3_64(name.as_bytes());
        let _ = write!(stem, "{SHORTENED}{hash:016x}");
    }
    stem
}

/// The name that a stem stands for, or `None` if the stem had to be shortened.
pub fn name_from_stem(stem: &str) -> Option<String> {
    (!stem.contains(SHORTENED)).then(|| percent_decode_str(stem).decode_utf8_lossy().into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn stems_are_readable_and_fixed_for_good() {
        assert_eq!(stem_from_name("Zoë & Co. 🐉"), "Zoë & Co. 🐉");
        assert_eq!(stem_from_name("../x"), "%2E.%2Fx");
        assert_eq!(stem_from_name("100%"), "100%25");
        assert_eq!(
            stem_from_name(&"a".repeat(200)),
            format!("{}%~ac2bd404bce6c995", "a".repeat(162))
        );
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn any_name_gives_a_plain_file_name_that_leads_back_to_it(name in "(?s)[./%~a]{0,4}.{1,90}") {
            let stem = stem_from_name(&name);
            prop_assert!(stem.len() <= LONGEST_STEM && !stem.contains(['/', '\0']) && !stem.starts_with('.'));
            match name_from_stem(&stem) {
                Some(back) => prop_assert_eq!(back, name),
                None => prop_assert_ne!(stem_from_name(&format!("{name}x")), stem),
            }
        }
    }
}
