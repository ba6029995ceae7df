//! The paper's appendices and the race's laws, each against something independent.

mod appendices;
mod race;
mod refusals;
mod rules;
mod sequences;
mod weights;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2019), failure_persistence: None, ..Config::default() }
}
