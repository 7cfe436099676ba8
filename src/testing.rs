//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

/// Property tests try the same cases on every run. `PROPTEST_CASES` asks for more of them.
pub fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(0x4845_4152_5448),
        failure_persistence: None,
        ..Config::default()
    }
}
