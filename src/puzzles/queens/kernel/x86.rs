//! The kernel's vectors in AVX2 and AVX-512, chosen at run time.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::join::{Joiner, Product};
use super::lanes::{JoinLanes, Lanes, MAX_LANES};
use super::{Counter, FreeRow, Solutions, search};
use crate::interrupt::Interruptible;
use crate::puzzles::meter::WorkMeter;

type Pairs = Interruptible<u64>;

/// Proof that the processor has AVX2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let is_there = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
        is_there.then_some(Self(()))
    }

    pub fn search(self, rows: &[FreeRow], counter: &mut Counter, meter: &mut WorkMeter) -> Solutions {
        #[target_feature(enable = "avx2,popcnt")]
        fn compiled(lanes: Avx2, rows: &[FreeRow], counter: &mut Counter, meter: &mut WorkMeter) -> Solutions {
            search(lanes, rows, counter, meter)
        }
        // SAFETY: `detect`, the only source of `self`, found both features.
        unsafe { compiled(self, rows, counter, meter) }
    }

    pub fn join(self, joiner: &mut Joiner, sides: [&[Product]; 2], meter: &mut WorkMeter) -> Pairs {
        #[target_feature(enable = "avx2,popcnt")]
        fn compiled(lanes: Avx2, joiner: &mut Joiner, sides: [&[Product]; 2], meter: &mut WorkMeter) -> Pairs {
            joiner.join(lanes, sides, meter)
        }
        // SAFETY: `detect`, the only source of `self`, found both features.
        unsafe { compiled(self, joiner, sides, meter) }
    }
}

#[repr(align(32))]
struct Permutations([[u32; 8]; 256]);

/// AVX2 cannot pack lanes, but it can permute them: for each set of zero lanes, the others.
static NONZERO_FIRST: Permutations = {
    let mut table = [[0; 8]; 256];
    let mut zeros = 0;
    while zeros < 256 {
        let (mut lane, mut packed) = (0, 0);
        while lane < 8 {
            table[zeros][packed] = lane;
            packed += !zeros >> lane & 1;
            lane += 1;
        }
        zeros += 1;
    }
    Permutations(table)
};

impl Avx2 {
    #[inline(always)]
    fn zero_lanes(self, a: __m256i) -> u8 {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a, self.splat(0)))) as u8 }
    }
}

impl Lanes for Avx2 {
    const COUNT: usize = 8;
    type Vector = __m256i;
    type Selection = __m256i;

    #[inline(always)]
    fn splat(self, value: u32) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi32(value as i32) }
    }

    #[inline(always)]
    fn load(self, from: &[u32; MAX_LANES]) -> __m256i {
        // SAFETY: `self` proves AVX2, and `from` holds a whole vector.
        unsafe { _mm256_loadu_si256(from.as_ptr().cast()) }
    }

    #[inline(always)]
    fn and(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_and_si256(a, b) }
    }

    #[inline(always)]
    fn and_not(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_andnot_si256(b, a) }
    }

    #[inline(always)]
    fn or(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_or_si256(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_xor_si256(a, b) }
    }

    #[inline(always)]
    fn without_lowest(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { self.and(a, _mm256_sub_epi32(a, self.splat(1))) }
    }

    #[inline(always)]
    fn shift_left(self, a: __m256i, by: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_sllv_epi32(a, by) }
    }

    #[inline(always)]
    fn shift_right(self, a: __m256i, by: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_srlv_epi32(a, by) }
    }

    #[inline(always)]
    fn select_nonzero(self, a: __m256i) -> (__m256i, usize) {
        let zeros = self.zero_lanes(a);
        let permutation = &NONZERO_FIRST.0[usize::from(zeros)];
        // SAFETY: `self` proves AVX2, and a permutation is a whole vector.
        let selection = unsafe { _mm256_loadu_si256(permutation.as_ptr().cast()) };
        (selection, zeros.count_zeros() as usize)
    }

    #[inline(always)]
    fn store_selected(self, to: &mut [u32; MAX_LANES], a: __m256i, lanes: __m256i) {
        // SAFETY: `self` proves AVX2, and `to` has room for a whole vector.
        unsafe { _mm256_storeu_si256(to.as_mut_ptr().cast(), _mm256_permutevar8x32_epi32(a, lanes)) }
    }

    #[inline(always)]
    fn count_both_nonzero(self, a: __m256i, b: __m256i) -> u32 {
        (self.zero_lanes(a) | self.zero_lanes(b)).count_zeros()
    }
}

impl JoinLanes for Avx2 {
    #[inline(always)]
    fn select_zero(self, a: __m256i) -> (__m256i, usize) {
        let zeros = self.zero_lanes(a);
        let permutation = &NONZERO_FIRST.0[usize::from(!zeros)];
        // SAFETY: `self` proves AVX2, and a permutation is a whole vector.
        let selection = unsafe { _mm256_loadu_si256(permutation.as_ptr().cast()) };
        (selection, zeros.count_ones() as usize)
    }

    #[inline(always)]
    fn is_zero(self, a: __m256i) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_testz_si256(a, a) != 0 }
    }

    /// Looks up the ones of each half of a byte.
    #[inline(always)]
    fn tally_ones(self, tally: __m256i, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let ones = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let nibble = self.splat(0x0f0f_0f0f);
            let low = _mm256_shuffle_epi8(ones, self.and(a, nibble));
            let high = _mm256_shuffle_epi8(ones, self.and(_mm256_srli_epi16::<4>(a), nibble));
            _mm256_add_epi8(tally, _mm256_add_epi8(low, high))
        }
    }

    #[inline(always)]
    fn sum_bytes(self, tally: __m256i) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let fours = _mm256_sad_epu8(tally, self.splat(0));
            let twos = _mm_add_epi64(_mm256_castsi256_si128(fours), _mm256_extracti128_si256::<1>(fours));
            _mm_cvtsi128_si32(_mm_add_epi64(twos, _mm_unpackhi_epi64(twos, twos))) as u32
        }
    }
}

/// Proof that the processor has AVX-512F, and AVX2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        Avx2::detect().filter(|_| is_x86_feature_detected!("avx512f")).map(Self)
    }

    /// A join works on bytes, for which AVX-512F has no instructions.
    pub fn avx2(self) -> Avx2 {
        self.0
    }

    pub fn search(self, rows: &[FreeRow], counter: &mut Counter, meter: &mut WorkMeter) -> Solutions {
        #[target_feature(enable = "avx512f,popcnt")]
        fn compiled(lanes: Avx512, rows: &[FreeRow], counter: &mut Counter, meter: &mut WorkMeter) -> Solutions {
            search(lanes, rows, counter, meter)
        }
        // SAFETY: `detect`, the only source of `self`, found both features.
        unsafe { compiled(self, rows, counter, meter) }
    }
}

impl Lanes for Avx512 {
    const COUNT: usize = 16;
    type Vector = __m512i;
    type Selection = __mmask16;

    #[inline(always)]
    fn splat(self, value: u32) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_set1_epi32(value as i32) }
    }

    #[inline(always)]
    fn load(self, from: &[u32; MAX_LANES]) -> __m512i {
        // SAFETY: `self` proves AVX-512F, and `from` holds a whole vector.
        unsafe { _mm512_loadu_si512(from.as_ptr().cast()) }
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn and_not(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_andnot_si512(b, a) }
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_or_si512(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_xor_si512(a, b) }
    }

    #[inline(always)]
    fn without_lowest(self, a: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { self.and(a, _mm512_sub_epi32(a, self.splat(1))) }
    }

    #[inline(always)]
    fn shift_left(self, a: __m512i, by: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_sllv_epi32(a, by) }
    }

    #[inline(always)]
    fn shift_right(self, a: __m512i, by: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_srlv_epi32(a, by) }
    }

    #[inline(always)]
    fn select_nonzero(self, a: __m512i) -> (__mmask16, usize) {
        // SAFETY: `self` proves AVX-512F.
        let lanes = unsafe { _mm512_test_epi32_mask(a, a) };
        (lanes, lanes.count_ones() as usize)
    }

    /// Packs in a register, because packing straight to memory is very slow on some processors.
    #[inline(always)]
    fn store_selected(self, to: &mut [u32; MAX_LANES], a: __m512i, lanes: __mmask16) {
        // SAFETY: `self` proves AVX-512F, and `to` has room for a whole vector.
        unsafe { _mm512_storeu_si512(to.as_mut_ptr().cast(), _mm512_mask_compress_epi32(a, lanes, a)) }
    }

    #[inline(always)]
    fn count_both_nonzero(self, a: __m512i, b: __m512i) -> u32 {
        (self.select_nonzero(a).0 & self.select_nonzero(b).0).count_ones()
    }
}
