//! The columns and diagonals that queens hold, and the squares that they leave.

use super::holes::Holes;
use crate::puzzles::Square;
use crate::puzzles::bits::Bits;

pub(super) struct AttackedLines {
    size: u32,
    columns: Bits,
    rising: Bits,
    falling: Bits,
    pub holes: Holes,
}

impl AttackedLines {
    pub fn new(size: u32) -> Self {
        let (rising, falling) = (Bits::new(2 * size), Bits::new(2 * size));
        Self { size, columns: Bits::new(size), rising, falling, holes: Holes::default() }
    }

    pub fn holds_column(&self, column: u32) -> bool {
        self.columns.get(column)
    }

    /// The numbers of the square's two diagonals, each below twice the size.
    #[inline]
    pub fn diagonals(&self, square: Square) -> (u32, u32) {
        let Square { row, column } = square;
        (row + column, self.size - 1 - row + column)
    }

    /// Whether it is no hole, and no queen holds its column or diagonals. Its row is the caller's concern.
    #[inline]
    pub fn is_safe(&self, square: Square) -> bool {
        let (rising, falling) = self.diagonals(square);
        !(self.columns.get(square.column) | self.rising.get(rising) | self.falling.get(falling))
            && !self.holes.contains(square)
    }

    /// A bit for each of the 64 squares from `first` rightward that is safe. Bits beyond the board's
    /// edge mean nothing.
    #[inline]
    pub fn safe_squares(&self, first: Square) -> u64 {
        let (rising, falling) = self.diagonals(first);
        !(self.columns.word_from(first.column) | self.rising.word_from(rising) | self.falling.word_from(falling))
            & !self.holes.word_from(first)
    }

    /// Takes the lines of a queen who arrives, or frees those of one who leaves.
    #[inline]
    pub fn toggle(&mut self, queen: Square) {
        let (rising, falling) = self.diagonals(queen);
        self.columns.toggle(queen.column);
        self.rising.toggle(rising);
        self.falling.toggle(falling);
    }
}

pub(super) fn attack(one: Square, other: Square) -> bool {
    let (down, across) = (one.row.abs_diff(other.row), one.column.abs_diff(other.column));
    down == 0 || across == 0 || down == across
}
