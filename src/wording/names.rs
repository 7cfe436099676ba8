//! Names that name nothing.

use std::fmt;

use tr::tr;

use crate::text::{Suggestion, UnknownName, one_of, quoted};

impl fmt::Display for UnknownName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let typed = quoted(&self.typed);
        out.write_str(&match &self.suggestion {
            Suggestion::None => typed,
            Suggestion::Nearest(name) => {
                tr!("{typed} (did you mean {name}?)", typed, name = quoted(name))
            }
            Suggestion::OneOf(names) => {
                let names = one_of(names.iter().map(|name| quoted(name)));
                tr!("{typed} (use {names})", typed, names)
            }
        })
    }
}
