//! A set of squares or lines, at one bit each.

#[derive(Clone)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    /// An empty set for the indexes below `length`. Two spare words let `word_from` read past the end.
    pub fn new(length: u32) -> Self {
        Self(vec![0; length as usize / 64 + 2])
    }

    #[inline]
    pub fn get(&self, index: u32) -> bool {
        self.0[index as usize / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub fn toggle(&mut self, index: u32) {
        self.0[index as usize / 64] ^= 1 << (index % 64);
    }

    /// The 64 bits from `index` up.
    #[inline]
    pub fn word_from(&self, index: u32) -> u64 {
        let word = index as usize / 64;
        let both = u128::from(self.0[word + 1]) << 64 | u128::from(self.0[word]);
        (both >> (index % 64)) as u64
    }
}
