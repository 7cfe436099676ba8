//! The short way to give a type its words.

/// `display!(Type, |value| words)` implements `Display` by a function from `&Type` to `String`.
macro_rules! display {
    ($type:ty, $words:expr $(,)?) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                let words: fn(&Self) -> String = $words;
                out.write_str(&words(self))
            }
        }
    };
}

pub(super) use display;
