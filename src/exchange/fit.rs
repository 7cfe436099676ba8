//! Makes an imported entry into one that a pack can hold.

use std::mem::take;

use crate::rules::Ruleset;
use crate::rules::compendium::{Action, CompendiumEntry, Pack};

/// A reader takes one more than this, so that the loss is noticed.
pub const MOST_ACTIONS: usize = 200;
const MOST_BYTES: usize = Pack::ENTRY_KILOBYTES << 10;

/// Cuts off what could never fit, and says whether there was any.
pub fn clip(entry: &mut CompendiumEntry) -> bool {
    clip_to(entry, MOST_BYTES)
}

/// Says whether it had to be cut, or gives `None` if no cutting makes it small enough.
pub fn shrink(entry: &mut CompendiumEntry) -> Option<bool> {
    let mut limit = MOST_BYTES;
    while entry.check_size().is_err() {
        limit = Some(limit * 2 / 3).filter(|limit| *limit > 1_000)?;
        clip_to(entry, limit);
    }
    Some(limit < MOST_BYTES)
}

fn clip_to(entry: &mut CompendiumEntry, bytes: usize) -> bool {
    let most_actions = MOST_ACTIONS.min(bytes / 200);
    let mut is_clipped = clip_text(&mut entry.text, bytes) | (entry.actions.len() > most_actions);
    entry.actions.truncate(most_actions);
    entry.actions.shrink_to_fit();
    entry.mentions.truncate(bytes / 200);
    for action in &mut entry.actions {
        is_clipped |= clip_text(&mut action.text, bytes / 2);
        action.casts.truncate(bytes / 500);
    }
    if is_clipped {
        drop_broken_multiattacks(&mut entry.actions);
    }
    is_clipped
}

fn clip_text(text: &mut String, bytes: usize) -> bool {
    let is_long = text.len() > bytes;
    if is_long {
        *text = format!("{}…", text[..text.floor_char_boundary(bytes)].trim_end());
    }
    is_long
}

/// A copy may have lost an action that its parent's multiattack takes.
fn drop_broken_multiattacks(actions: &mut [Action]) {
    let names: Vec<String> = actions.iter().map(|action| action.name.clone()).collect();
    for action in actions {
        if action.multiattack.iter().flat_map(|part| &part.of).any(|name| !names.contains(name)) {
            action.multiattack.clear();
        }
    }
}

/// Drops each part whose mechanics one of the rulesets refuses, and says whether there was any.
pub fn drop_unsound(entry: &mut CompendiumEntry, rulesets: &[&Ruleset]) -> bool {
    let is_sound =
        |entry: &CompendiumEntry| rulesets.iter().all(|rules| entry.check(rules, None).is_ok());
    if is_sound(entry) {
        return false;
    }
    let blank = CompendiumEntry::default;
    drop_broken_multiattacks(&mut entry.actions);
    for action in entry.actions.iter_mut().filter(|action| action.multiattack.is_empty()) {
        if !is_sound(&CompendiumEntry { actions: vec![action.clone()], ..blank() }) {
            *action = words_of(take(action));
        }
    }
    entry
        .grants
        .take_if(|own| !is_sound(&CompendiumEntry { grants: Some(own.clone()), ..blank() }));
    entry.uses.take_if(|own| !is_sound(&CompendiumEntry { uses: Some(own.clone()), ..blank() }));
    if !is_sound(entry) {
        let CompendiumEntry { name, text, note, mentions, feature, actions, .. } = take(entry);
        let actions = actions.into_iter().map(words_of).collect();
        *entry = CompendiumEntry { name, text, note, mentions, feature, actions, ..blank() };
    }
    true
}

fn words_of(Action { name, activation, note, text, .. }: Action) -> Action {
    Action { name, activation, note, text, ..Action::default() }
}
