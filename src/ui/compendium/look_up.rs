//! Searching the compendium from a quick search, wherever that was opened.

use std::sync::Arc;

use super::subject::Subject;
use crate::library::Library;
use crate::rules::Ruleset;
use crate::rules::compendium::{Compendium, CompendiumEntry, Filter};
use crate::text::joined;
use crate::ui::dialogs::{Findable, Search, SlowSearch};
use crate::wording::compendium::{search_index, subtitle};

/// Every entry that a player of this ruleset would look for, each to be described.
pub fn look_up<T: 'static>(
    library: Library,
    rules: Arc<Ruleset>,
    wrap: fn(Subject) -> T,
) -> SlowSearch<T> {
    Box::new(move || {
        search(
            library.compendium(&rules),
            |_| true,
            move |compendium, entry| Some(wrap(Subject::Found(compendium.clone(), entry.clone()))),
        )
    })
}

/// This makes the search index, and so belongs on another thread.
pub fn search<T>(
    compendium: Arc<Compendium>,
    is_wanted: impl Fn(&CompendiumEntry) -> bool + Send + 'static,
    value: impl Fn(&Arc<Compendium>, &Arc<CompendiumEntry>) -> Option<T> + Send + 'static,
) -> Search<T> {
    search_index(&compendium);
    Search(Box::new(move |typed, room| {
        let mut found = search_index(&compendium).search(typed, &Filter::default());
        found.retain(|entry| is_wanted(entry));
        let findable = |entry: &Arc<CompendiumEntry>| {
            let classes = joined(entry.spell.iter().flat_map(|spell| &spell.classes), ", ");
            let detail = joined([subtitle(entry, &compendium.rules, false), classes], " · ");
            Some(Findable {
                title: entry.name.to_string(),
                detail,
                value: value(&compendium, entry)?,
            })
        };
        (found.iter().take(room).filter_map(findable).collect(), found.len())
    }))
}
