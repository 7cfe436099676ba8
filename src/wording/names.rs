//! Names that name nothing.

use tr::tr;

use super::display::display;
use crate::text::{Suggestion, UnknownName, one_of, quoted};

display!(UnknownName, |unknown| {
    let typed = quoted(&unknown.typed);
    match &unknown.suggestion {
        Suggestion::None => typed,
        Suggestion::Nearest(name) => {
            tr!("{typed} (did you mean {name}?)", typed, name = quoted(name))
        }
        Suggestion::OneOf(names) => {
            let names = one_of(names.iter().map(|name| quoted(name)));
            tr!("{typed} (use {names})", typed, names)
        }
    }
});
