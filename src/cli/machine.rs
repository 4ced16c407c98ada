//! What the computer offers a run: cores, entropy, and the user's locale.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

/// Found once, since asking reads several files.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// A new seed, short enough to type in again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}

pub fn locale() -> Option<String> {
    sys_locale::get_locale()
}
