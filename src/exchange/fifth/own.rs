//! What the compendium lacks goes on the sheet with a copy of what its file says of it.

use smol_str::{SmolStr, format_smolstr};
use xxhash_rust::xxh3::xxh3_64;

use super::names;
use crate::exchange::{LeftOut, fit};
use crate::rules::Entry;
use crate::rules::compendium::{Compendium, CompendiumEntry, Pack, StoredCopy};

/// Gives `entry` a copy of `own`, as an entry of the compendium's `kind`, and says what was lost.
pub fn keep(
    entry: &mut Entry,
    mut own: CompendiumEntry,
    kind: &str,
    compendium: &Compendium,
) -> Option<LeftOut> {
    let rules = &*compendium.rules;
    own.name = entry.name.as_str().into();
    // Its spells are named as the file names them. It can cast those that we ship.
    for action in &mut own.actions {
        action.casts.retain_mut(|cast| {
            let ours = names::spell(&cast.spell.replace('-', " "), compendium);
            ours.filter(|ours| compendium.ships(ours))
                .map(|ours| cast.spell = ours.short_id().into())
                .is_some()
        });
    }
    // An action that rolls, or takes time, spends one of the uses that the entry counts.
    if !entry.uses.is_empty() && own.spell.is_none() {
        let free = own.actions.iter_mut().filter(|one| one.uses.is_none());
        free.for_each(|action| action.cost = action.cost.or(Some(1)));
    }
    let is_clipped = fit::clip(&mut own);
    let loses_mechanics = fit::drop_unsound(&mut own, &[rules]);
    let shrunk = fit::shrink(&mut own);
    if shrunk.is_some() {
        own.id = id(kind, &entry.name);
        (entry.content_id, entry.copy) = (Some(own.id.clone()), Some(StoredCopy::of(&own)));
    }
    let is_whole = !is_clipped && !loses_mechanics && shrunk == Some(false);
    (!is_whole).then(|| LeftOut::PartOf(entry.name.clone()))
}

fn id(kind: &str, name: &str) -> SmolStr {
    let short = Pack::id_for(name).unwrap_or_default();
    // Names that differ only past an id's length, or in another script, must not share one.
    format_smolstr!("{}/{kind}/{short}-{:04x}", Pack::IMPORTED, xxh3_64(name.as_bytes()) as u16)
}
