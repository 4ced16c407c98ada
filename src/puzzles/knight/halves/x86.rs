//! The test for a single cycle in AVX2, chosen at run time.
//!
//! One matching after the other permutes the tips, and is one byte shuffle. If a matching has n paths
//! and the two make several cycles, the shortest has at most n / 2 of them, which is at most 4. Its
//! tips are then fixed by a small power of the permutation, while those of a single cycle are not.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::state::{CountedMatching, Degrees, MatchingBatch, SLOTS};

/// As [`super::cycles::count`], if the processor has AVX2.
pub(super) fn count(degrees: Degrees, entries: &[CountedMatching], batches: &[MatchingBatch]) -> Option<u128> {
    if !is_x86_feature_detected!("avx2") {
        return None;
    }
    let kernel = match degrees.tips().count_ones() / 2 {
        0..=1 => return None,
        2 => count_without_fixed_tips::<1>,
        3..=4 => count_without_fixed_tips::<2>,
        _ => count_without_fixed_tips::<4>,
    };
    // SAFETY: AVX2 was detected above.
    Some(unsafe { kernel(degrees, entries, batches) })
}

/// Counts the pairs in which no power of the permutation up to `POWER` fixes a tip.
#[target_feature(enable = "avx2")]
fn count_without_fixed_tips<const POWER: u32>(
    degrees: Degrees,
    entries: &[CountedMatching],
    batches: &[MatchingBatch],
) -> u128 {
    // No shuffle yields 255, so the other slots never look fixed.
    let tips = std::array::from_fn(|slot| if degrees.get(slot as u8) == 1 { slot as u8 } else { u8::MAX });
    let tips = vector(tips, tips);
    let mut cycles = 0;
    for entry in entries {
        let mates = entry.matching.mates();
        let mates = vector(mates, mates);
        let fixed_tips = |others| {
            let once = _mm256_shuffle_epi8(mates, others);
            let twice = _mm256_shuffle_epi8(once, once);
            let fixed = |power| _mm256_cmpeq_epi8(power, tips);
            match POWER {
                1 => fixed(once),
                2 => fixed(twice),
                _ => _mm256_or_si256(fixed(_mm256_shuffle_epi8(twice, once)), fixed(_mm256_shuffle_epi8(twice, twice))),
            }
        };
        let mut sums = _mm256_setzero_si256();
        for MatchingBatch { mates: [a, b, c, d], ways } in batches {
            // Packing leaves 64 bits for each matching, in the order a, c, b, d.
            let fixed = _mm256_packs_epi16(fixed_tips(vector(*a, *b)), fixed_tips(vector(*c, *d)));
            let is_single = _mm256_cmpeq_epi64(fixed, _mm256_setzero_si256());
            let ways = _mm256_setr_epi64x(ways[0] as i64, ways[2] as i64, ways[1] as i64, ways[3] as i64);
            sums = _mm256_add_epi64(sums, _mm256_and_si256(is_single, ways));
        }
        let sums = _mm_add_epi64(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
        let ways = _mm_cvtsi128_si64(sums) + _mm_extract_epi64::<1>(sums);
        cycles += u128::from(ways as u64) * u128::from(entry.ways);
    }
    cycles
}

#[inline(always)]
fn vector(low: [u8; SLOTS], high: [u8; SLOTS]) -> __m256i {
    // SAFETY: both types are 32 bytes, for which every value is valid.
    unsafe { std::mem::transmute([low, high]) }
}
