//! What the kernel needs of a vector of `u32`, and a version in plain Rust.

/// The lanes of the widest vector.
pub(super) const MAX_LANES: usize = 16;

/// A set of vector instructions. Having a value proves that the processor has them.
pub(super) trait Lanes: Copy {
    const COUNT: usize;
    type Vector: Copy;
    /// Some of the lanes, in whatever form packs them best.
    type Selection: Copy;

    fn splat(self, value: u32) -> Self::Vector;
    fn load(self, from: &[u32; MAX_LANES]) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Clears each lane's lowest set bit.
    fn without_lowest(self, a: Self::Vector) -> Self::Vector;
    /// All lanes of `by` are equal, and below 32.
    fn shift_left(self, a: Self::Vector, by: Self::Vector) -> Self::Vector;
    fn shift_right(self, a: Self::Vector, by: Self::Vector) -> Self::Vector;
    /// The lanes that are not zero, and how many they are.
    fn select_nonzero(self, a: Self::Vector) -> (Self::Selection, usize);
    /// Writes the selected lanes side by side. It may spoil the rest of `to[..COUNT]`, but no more.
    fn store_selected(self, to: &mut [u32; MAX_LANES], a: Self::Vector, lanes: Self::Selection);
    fn count_both_nonzero(self, a: Self::Vector, b: Self::Vector) -> u32;
}

/// Arrays, which the compiler turns into whatever vectors the target is sure to have.
#[derive(Clone, Copy)]
pub(super) struct Portable<const N: usize>;

impl<const N: usize> Lanes for Portable<N> {
    const COUNT: usize = N;
    type Vector = [u32; N];
    /// Where each lane goes. One that is not selected is overwritten by the next.
    type Selection = [usize; N];

    #[inline(always)]
    fn splat(self, value: u32) -> [u32; N] {
        [value; N]
    }

    #[inline(always)]
    fn load(self, from: &[u32; MAX_LANES]) -> [u32; N] {
        std::array::from_fn(|lane| from[lane])
    }

    #[inline(always)]
    fn and(self, a: [u32; N], b: [u32; N]) -> [u32; N] {
        std::array::from_fn(|lane| a[lane] & b[lane])
    }

    #[inline(always)]
    fn and_not(self, a: [u32; N], b: [u32; N]) -> [u32; N] {
        std::array::from_fn(|lane| a[lane] & !b[lane])
    }

    #[inline(always)]
    fn or(self, a: [u32; N], b: [u32; N]) -> [u32; N] {
        std::array::from_fn(|lane| a[lane] | b[lane])
    }

    #[inline(always)]
    fn xor(self, a: [u32; N], b: [u32; N]) -> [u32; N] {
        std::array::from_fn(|lane| a[lane] ^ b[lane])
    }

    #[inline(always)]
    fn without_lowest(self, a: [u32; N]) -> [u32; N] {
        std::array::from_fn(|lane| a[lane] & a[lane].wrapping_sub(1))
    }

    #[inline(always)]
    fn shift_left(self, a: [u32; N], by: [u32; N]) -> [u32; N] {
        std::array::from_fn(|lane| a[lane] << by[0])
    }

    #[inline(always)]
    fn shift_right(self, a: [u32; N], by: [u32; N]) -> [u32; N] {
        std::array::from_fn(|lane| a[lane] >> by[0])
    }

    #[inline(always)]
    fn select_nonzero(self, a: [u32; N]) -> ([usize; N], usize) {
        let (mut places, mut count) = ([0; N], 0);
        for (place, value) in places.iter_mut().zip(a) {
            *place = count;
            count += usize::from(value != 0);
        }
        (places, count)
    }

    #[inline(always)]
    fn store_selected(self, to: &mut [u32; MAX_LANES], a: [u32; N], places: [usize; N]) {
        for (place, value) in places.into_iter().zip(a) {
            to[place] = value;
        }
    }

    #[inline(always)]
    fn count_both_nonzero(self, a: [u32; N], b: [u32; N]) -> u32 {
        let both = (0..N).map(|lane| u32::from((a[lane] != 0) & (b[lane] != 0)));
        both.sum()
    }
}

/// What the join of two lists of sets needs besides [`Lanes`].
pub(super) trait JoinLanes: Lanes {
    /// The lanes that are zero, and how many they are.
    fn select_zero(self, a: Self::Vector) -> (Self::Selection, usize);
    fn is_zero(self, a: Self::Vector) -> bool;
    /// Adds to each byte of `tally` the number of ones in that byte of `a`. No byte may pass 255.
    fn tally_ones(self, tally: Self::Vector, a: Self::Vector) -> Self::Vector;
    fn sum_bytes(self, tally: Self::Vector) -> u32;
}

impl<const N: usize> JoinLanes for Portable<N> {
    #[inline(always)]
    fn select_zero(self, a: [u32; N]) -> ([usize; N], usize) {
        self.select_nonzero(a.map(|lane| u32::from(lane == 0)))
    }

    #[inline(always)]
    fn is_zero(self, a: [u32; N]) -> bool {
        a == [0; N]
    }

    #[inline(always)]
    fn tally_ones(self, tally: [u32; N], a: [u32; N]) -> [u32; N] {
        std::array::from_fn(|lane| {
            let twos = a[lane] - (a[lane] >> 1 & 0x5555_5555);
            let fours = (twos & 0x3333_3333) + (twos >> 2 & 0x3333_3333);
            tally[lane] + ((fours + (fours >> 4)) & 0x0f0f_0f0f)
        })
    }

    #[inline(always)]
    fn sum_bytes(self, tally: [u32; N]) -> u32 {
        let halves: u32 = tally.iter().map(|lane| (lane & 0x00ff_00ff) + (lane >> 8 & 0x00ff_00ff)).sum();
        (halves & 0xffff) + (halves >> 16)
    }
}
