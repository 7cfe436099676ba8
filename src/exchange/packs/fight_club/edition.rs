//! The app has one list for both editions, so files mark the names of 2024, as in `Light [5.5e]`.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use crate::exchange::xml::Element;

const MARKS: [&str; 2] = ["[5.5e]", "[2024]"];
const OLDER_MARK: &str = "[5e]";

pub fn has_mark(written: &str) -> bool {
    MARKS.iter().any(|mark| written.contains(mark))
}

fn unmarked(written: &str) -> String {
    let without =
        |text: String, mark: &&str| text.replace(&format!(" {mark}"), "").replace(mark, "");
    MARKS.iter().fold(written.into(), without)
}

/// The kind and the bare name of each entry in a file.
#[derive(Default)]
pub struct Names {
    marked: FxHashSet<(SmolStr, String)>,
    plain: FxHashSet<(SmolStr, String)>,
}

fn key(entry: &Element) -> (SmolStr, String) {
    (entry.name.clone(), unmarked(&entry.field("name")))
}

impl Names {
    pub fn add(&mut self, entry: &Element) {
        let is_marked = has_mark(&entry.field("name"));
        if is_marked { &mut self.marked } else { &mut self.plain }.insert(key(entry));
    }

    /// A file for 2024 often has older books too, but few entries in both forms. Any other file
    /// needs its marks, to tell the editions apart.
    pub fn are_of_2024(&self) -> bool {
        let (marked, twins) = (self.marked.len(), self.marked.intersection(&self.plain).count());
        marked * 10 >= marked + self.plain.len() && twins * 10 < marked
    }

    /// Where there are both forms of an entry, the older one is marked in the newer one's place.
    pub fn drop_marks(&self, entry: &mut Element) {
        let name = entry.field("name");
        if !has_mark(&name) && self.marked.contains(&key(entry)) {
            entry.rename(format!("{name} {OLDER_MARK}"));
        }
        entry.rewrite(&|written| has_mark(written).then(|| unmarked(written)));
    }
}
