//! Counts the pairs of matchings on the same tips that make a single cycle.

use super::state::{CountedMatching, Degrees, LANES, MatchingBatch, SLOTS};

/// The sum, over the pairs that make a single cycle, of the product of their ways.
pub(super) fn count(degrees: Degrees, entries: &[CountedMatching], batches: &[MatchingBatch]) -> u128 {
    #[cfg(target_arch = "x86_64")]
    if let Some(cycles) = super::x86::count(degrees, entries, batches) {
        return cycles;
    }
    count_by_walking(degrees, entries, batches)
}

/// Follows the cycle through the first tip, to see whether it takes in every path.
pub(super) fn count_by_walking(degrees: Degrees, entries: &[CountedMatching], batches: &[MatchingBatch]) -> u128 {
    let (first, paths) = ((degrees.tips().trailing_zeros() / 2) as u8, degrees.tips().count_ones() / 2);
    let cycles_with = |entry: &CountedMatching| {
        let mates = entry.matching.mates();
        let mut ways = 0;
        for batch in batches {
            let (mut tips, mut lanes) = ([first; LANES], batch.ways);
            for _ in 1..paths {
                for (lane, tip) in tips.iter_mut().enumerate() {
                    *tip = mates[usize::from(batch.mates[lane][usize::from(*tip) % SLOTS]) % SLOTS];
                    lanes[lane] = std::hint::select_unpredictable(*tip == first, 0, lanes[lane]);
                }
            }
            ways += lanes.iter().sum::<u64>();
        }
        u128::from(ways) * u128::from(entry.ways)
    };
    entries.iter().map(cycles_with).sum()
}
