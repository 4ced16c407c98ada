//! The squares on which no queen may stand. Queens attack across them all the same.

use crate::puzzles::Square;

/// The holes, sorted in reading order.
#[derive(Clone, Default)]
pub(super) struct Holes(Vec<Square>);

impl Holes {
    pub fn new(squares: &[Square]) -> Self {
        let mut squares = squares.to_vec();
        squares.sort_unstable();
        Self(squares)
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        !self.0.is_empty() && self.0.binary_search(&square).is_ok()
    }

    /// A bit for each hole among the 64 squares from `first` rightward.
    #[inline]
    pub fn word_from(&self, first: Square) -> u64 {
        if self.0.is_empty() {
            return 0;
        }
        let from_first = self.0[self.0.partition_point(|&hole| hole < first)..].iter();
        let near = from_first.take_while(|hole| hole.row == first.row && hole.column - first.column < u64::BITS);
        near.fold(0, |word, hole| word | 1 << (hole.column - first.column))
    }
}
