//! The steps of a solver's search, as an animation shows them.

use super::markings::RowColumn;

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
    pub(crate) fn place(square: RowColumn, candidates: Option<Vec<(RowColumn, i32)>>) -> Self {
        Self { square, is_taken_back: false, candidates }
    }

    pub(crate) fn take_back(square: RowColumn) -> Self {
        Self { square, is_taken_back: true, candidates: None }
    }

    /// `place` or `takeback`.
    pub fn action(&self) -> &'static str {
        if self.is_taken_back { "takeback" } else { "place" }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.candidates.as_deref().map_or(0, size_of_val)
    }
}
