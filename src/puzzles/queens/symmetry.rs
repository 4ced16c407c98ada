//! The eight ways to turn and mirror a board.

use crate::puzzles::Square;

/// A mirroring of the rows, of the columns, and an exchange of the two, each done or not.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Symmetry(u8);

impl Symmetry {
    pub const HALF_TURN: Self = Self(0b011);
    pub const QUARTER_TURN: Self = Self(0b101);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    pub fn apply(self, square: Square, size: u32) -> Square {
        let mirror = |line, bit| {
            if self.0 & bit == 0 { line } else { size - 1 - line }
        };
        let (row, column) = (mirror(square.row, 1), mirror(square.column, 2));
        match self.0 & 4 {
            0 => Square::new(row, column),
            _ => Square::new(column, row),
        }
    }
}

/// Whether a solution is the first, in lexicographic order, of its images that keep the given queens
/// and avoid the holes.
pub(super) fn is_least_image(columns: &[u32], given: &[Square], holes: &[Square]) -> bool {
    let mut image = vec![0; columns.len()];
    Symmetry::all().skip(1).all(|symmetry| {
        for (row, &column) in (0..).zip(columns) {
            let queen = symmetry.apply(Square::new(row, column), columns.len() as u32);
            image[queen.row as usize] = queen.column;
        }
        let has_queen = |queen: &Square| image[queen.row as usize] == queen.column;
        columns <= image.as_slice() || !given.iter().all(has_queen) || holes.iter().any(has_queen)
    })
}
