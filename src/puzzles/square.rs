//! A square of a board.

use std::fmt;

/// A square, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// How far down it is.
    pub row: u32,
    /// How far to the right it is.
    pub column: u32,
}

impl Square {
    /// The square in that row and column.
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// The square as it is named where rows and columns are counted from `origin`.
    pub(super) fn counted_from(self, origin: u32) -> Self {
        Self::new(self.row.saturating_add(origin), self.column.saturating_add(origin))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}

impl From<Square> for (u32, u32) {
    fn from(square: Square) -> Self {
        (square.row, square.column)
    }
}
