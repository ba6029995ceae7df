//! Seeded random numbers, the same on every platform.

use rand_core::SeedableRng;
use sha2::{Digest, Sha256};

/// The generator that every command uses.
pub type Generator = rand_xoshiro::Xoshiro256PlusPlus;

/// The seed where none is given.
pub const DEFAULT_SEED: u64 = 1;

/// The generator for a seed.
pub fn rng(seed: u64) -> Generator {
    Generator::seed_from_u64(seed)
}

/// A generator for one named piece of work, so that its draws do not depend on what else is run.
pub fn stream(seed: u64, name: &str) -> Generator {
    Generator::from_seed(Sha256::new().chain_update(seed.to_le_bytes()).chain_update(name).finalize().into())
}
