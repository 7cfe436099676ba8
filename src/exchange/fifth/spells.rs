//! A spell of which a file has only the words.

use super::entry::ImportedEntry;
use crate::exchange::prose::{spell, terms};
use crate::rules::compendium::{Action, Spell};

/// The lines at the head of a spell, as a book writes them. Any may be empty.
#[derive(Default)]
pub struct SpellHeader<'a> {
    pub school: &'a str,
    pub time: &'a str,
    pub range: &'a str,
    pub duration: &'a str,
    pub is_ritual: bool,
    pub needs_concentration: bool,
}

impl ImportedEntry {
    /// Reads how it is cast, and what it rolls, from `header` and from its text.
    pub fn read_spell(&mut self, header: &SpellHeader, text: String) -> &mut Self {
        let mut casting = Action::default();
        spell::read_time(header.time, &mut casting);
        spell::read_range(header.range, &mut casting);
        spell::read_duration(header.duration, &mut casting);
        casting.concentration |= header.needs_concentration;
        spell::read_text(&text, self.entry.level, &mut casting);
        let details = Spell {
            school: terms::school(header.school),
            ritual: header.is_ritual,
            ..Spell::default()
        };
        self.own.spell = Some(details.into());
        let says_something = !text.is_empty() || !header.time.is_empty();
        self.described(text).with_actions(says_something.then_some(casting))
    }
}
