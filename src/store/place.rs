//! Finding the line on which a path leads into a JSON file.

use std::collections::HashMap;

use serde_json::value::RawValue;

/// The line of `path`, such as `values[3].formula`, or of as much of it as the file has.
pub fn line_of(bytes: &[u8], path: &str) -> Option<usize> {
    let text = super::json::as_text(bytes).ok()?;
    let mut here = text.trim_start();
    for step in path.split(['.', '[']) {
        let next: Option<&RawValue> =
            match step.strip_suffix(']').and_then(|at| at.parse::<usize>().ok()) {
                Some(at) => {
                    serde_json::from_str::<Vec<_>>(here).ok().and_then(|list| list.get(at).copied())
                }
                None => serde_json::from_str::<HashMap<String, _>>(here)
                    .ok()
                    .and_then(|map| map.get(step).copied()),
            };
        let Some(next) = next else { break };
        here = next.get();
    }
    let offset = here.as_ptr().addr() - text.as_ptr().addr();
    Some(text[..offset].matches('\n').count() + 1)
}
