//! The table of a count: for each window or frontier, how many choices of moves lead to it.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Growing one table of a gigabyte could not be interrupted, so there are many small ones.
const SHARD_BITS: u32 = 6;
/// With fewer windows than this, one table is quicker.
const FEWEST_SHARDED: usize = 1 << 12;

pub(super) trait TallyKey: Copy + Eq + Hash {
    /// A number whose top bits depend on every slot.
    fn scrambled(self) -> u64;
}

pub(super) struct Tally<K> {
    /// The small tables, whose number is a power of two.
    shards: Vec<FxHashMap<K, u128>>,
    len: usize,
}

impl<K: TallyKey> Tally<K> {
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
    pub fn ways_to(&mut self, key: K) -> &mut u128 {
        let shard = (key.scrambled() >> (u64::BITS - SHARD_BITS)) as usize & (self.shards.len() - 1);
        self.shards[shard].entry(key).or_insert_with(|| {
            self.len += 1;
            0
        })
    }

    pub fn keys(&self) -> impl Iterator<Item = K> {
        self.shards.iter().flat_map(FxHashMap::keys).copied()
    }

    /// Each table is freed as soon as it has been read.
    pub fn into_entries(self) -> impl Iterator<Item = (K, u128)> {
        self.shards.into_iter().flatten()
    }
}
