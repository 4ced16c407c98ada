//! How many ways lead to each window.

use rustc_hash::FxHashMap;

use super::window::Window;

/// Growing one table of a gigabyte would keep the watcher waiting, so there are many small ones.
const SHARD_BITS: u32 = 6;
/// With fewer windows than this, one table is quicker.
const FEWEST_SHARDED: usize = 1 << 12;

pub(super) struct Tally {
    /// A power of two of them.
    shards: Vec<FxHashMap<Window, u128>>,
    len: usize,
}

impl Tally {
    /// A tally for a few times `expected` windows at most.
    pub fn new(expected: usize) -> Self {
        let shards = if expected < FEWEST_SHARDED { 1 } else { 1 << SHARD_BITS };
        let new_shard = |_| FxHashMap::with_capacity_and_hasher(expected / shards, Default::default());
        Self { shards: (0..shards).map(new_shard).collect(), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn ways_to(&mut self, window: Window) -> &mut u128 {
        let shard = (window.scrambled() >> (u64::BITS - SHARD_BITS)) as usize & (self.shards.len() - 1);
        self.shards[shard].entry(window).or_insert_with(|| {
            self.len += 1;
            0
        })
    }

    /// Each table is freed as soon as it has been read.
    pub fn into_entries(self) -> impl Iterator<Item = (Window, u128)> {
        self.shards.into_iter().flatten()
    }
}
