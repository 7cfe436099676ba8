//! Reading a file of any version of its format, by way of each version in between.

use serde::de::DeserializeOwned;

use super::FileError;
use super::json::parse;

/// What a file holds in one version of its format.
pub trait Version: DeserializeOwned {
    const NUMBER: u64;
    /// The version before, and by `Into` how to migrate from it. The first version names itself.
    type Previous: Version + Into<Self>;
}

/// Reads `text`, which is in version `found`, and migrates it up to `T`.
pub(super) fn read_version<T: Version>(found: u64, text: &str) -> Result<T, FileError> {
    match found < T::NUMBER && T::Previous::NUMBER < T::NUMBER {
        true => read_version::<T::Previous>(found, text).map(Into::into),
        false => parse(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each migration adds its version's number to the list.
    macro_rules! version {
        ($name:ident = $number:literal after $previous:ident) => {
            #[derive(serde::Deserialize)]
            struct $name(Vec<u64>);

            impl Version for $name {
                const NUMBER: u64 = $number;
                type Previous = $previous;
            }
        };
    }
    version!(First = 1 after First);
    version!(Second = 2 after First);
    version!(Third = 3 after Second);

    impl From<First> for Second {
        fn from(old: First) -> Self {
            Self([old.0, vec![2]].concat())
        }
    }

    impl From<Second> for Third {
        fn from(old: Second) -> Self {
            Self([old.0, vec![3]].concat())
        }
    }

    #[test]
    fn a_file_goes_through_each_later_version_once_and_in_order() {
        let migrations = [1, 2, 3].map(|found| read_version::<Third>(found, "[]").unwrap().0);
        assert_eq!(migrations, [vec![2, 3], vec![3], vec![]]);
    }
}
