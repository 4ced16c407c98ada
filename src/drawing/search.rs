//! The steps of a solver's search, as an animation shows them.

use std::collections::BTreeSet;

use super::markings::Square;

/// One thing that a search did. Squares are `(row, column)` from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchStep {
    /// Where it was done.
    pub square: (u32, u32),
    /// Whether a piece was taken off the square, rather than placed on it.
    pub is_taken_back: bool,
    /// If a heuristic placed the piece, the squares that it chose from, each with its score. It prefers low ones.
    pub candidates: Option<Vec<((u32, u32), i32)>>,
}

impl SearchStep {
    pub(crate) fn place(square: Square, candidates: Option<Vec<(Square, i32)>>) -> Self {
        Self { square, is_taken_back: false, candidates }
    }

    pub(crate) fn take_back(square: Square) -> Self {
        Self { square, is_taken_back: true, candidates: None }
    }

    /// `place` or `takeback`.
    pub fn action(&self) -> &'static str {
        if self.is_taken_back { "takeback" } else { "place" }
    }

    /// The steps in which each of these squares gets a piece if it is empty, and otherwise loses the one it has.
    pub(super) fn of_toggles(squares: Vec<Square>) -> Vec<Self> {
        let mut standing = BTreeSet::new();
        let step = |square| match standing.remove(&square) {
            true => Self::take_back(square),
            false => {
                standing.insert(square);
                Self::place(square, None)
            }
        };
        squares.into_iter().map(step).collect()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.candidates.as_deref().map_or(0, size_of_val)
    }
}
