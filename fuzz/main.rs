//! Feeds the reader that `READER` names. `scripts/fuzz` builds and runs this.

#![no_main]

mod json;

use std::sync::LazyLock;

use hearthside::internals::{READERS, Reader};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

static READ: LazyLock<Reader> = LazyLock::new(|| {
    let wanted = std::env::var("READER").unwrap_or_default();
    READERS.iter().find(|(name, _)| *name == wanted).expect("READER to name a reader").1
});

fuzz_target!(|bytes: &[u8]| {
    READ(bytes);
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let changed = (!seed.is_multiple_of(4)).then(|| json::mutate(&bytes[..size], seed)).flatten();
    match changed.filter(|changed| changed.len() <= most) {
        Some(changed) => {
            bytes[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        None => fuzzer_mutate(bytes, size, most),
    }
});
