//! Random numbers that are the same for a seed on every platform.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// SplitMix64, seeded from ChaCha8: the searches draw a number every few nanoseconds.
pub(super) struct Random(u64);

impl Random {
    /// Each `stream` of a seed is an independent sequence.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut source = ChaCha8Rng::seed_from_u64(seed);
        source.set_stream(stream);
        Self(source.next_u64())
    }

    /// A number in `0..bound`, with a bias below 2⁻³².
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^= bits >> 31;
        ((u128::from(bits) * u128::from(bound)) >> 64) as u32
    }

    /// An index in `from..to`.
    #[inline]
    pub fn between(&mut self, from: usize, to: usize) -> usize {
        from + self.below((to - from) as u32) as usize
    }
}
