//! Finds the shapes that answers are printed in, without judging them: grids of cells, and lists of squares.

mod blocks;
mod grid;
mod plain;
mod rows;
mod squares;
mod tokens;

pub use blocks::grids;
pub use grid::Grid;
pub use plain::plain_text;
pub use rows::{Cell, Row};
pub use squares::{SquareList, square_lists};
pub use tokens::{Kind, Line, Token, lines};

/// Whether the numbers count up or down in ones, with 0 or 1 as the least, as a ruler's do.
pub fn is_ruler(numbers: &[i64]) -> bool {
    let goes_by = |step| numbers.array_windows().all(|[one, next]| next - one == step);
    numbers.len() >= 2 && (goes_by(1) || goes_by(-1)) && matches!(numbers.iter().min(), Some(0 | 1))
}

/// Each different item with the number of times that it occurs, the commonest first, and the greater of a tie first.
pub fn tally<T: Ord + Copy>(items: impl IntoIterator<Item = T>) -> Vec<(usize, T)> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort_unstable();
    let mut counts: Vec<_> = items.chunk_by(T::eq).map(|equal| (equal.len(), equal[0])).collect();
    counts.sort_unstable();
    counts.reverse();
    counts
}
