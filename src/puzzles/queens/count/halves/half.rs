//! The placements of half a board, kept as those of its two bands of rows.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::columns::subsets;
use super::diagonals::DiagonalBits;
use crate::interrupt::Interruptible;
use crate::puzzles::Square;
use crate::puzzles::meter::WorkMeter;
use crate::puzzles::queens::kernel::join::{Family, Product, Sets};

/// For each column of a row, the diagonals of its square, or 0 if no queen may stand there.
type RowDiagonals = [u64; u32::BITS as usize];

/// The placements of one half. Each is stored as the set of its diagonals, which is all that a join needs.
pub(super) struct Half {
    placements: Sets,
    /// The rows of the first band, which has no more than the second.
    first_rows: u32,
    /// For each band, the placements on each set of columns.
    bands: [FxHashMap<u32, Family>; 2],
}

impl Half {
    /// Queens may stand only on `squares`, which lie in these rows and columns.
    pub async fn new(
        rows: Range<u32>,
        columns: u32,
        squares: &[Square],
        diagonals: &DiagonalBits,
        meter: &mut WorkMeter<'_>,
    ) -> Interruptible<Self> {
        let mut table = vec![RowDiagonals::default(); rows.len()];
        for &square in squares {
            table[(square.row - rows.start) as usize][square.column as usize] = diagonals.of(square);
        }
        let (first, second) = table.split_at(rows.len() / 2);
        let mut half = Self { placements: Sets::default(), first_rows: first.len() as u32, bands: Default::default() };
        let mut found = Vec::new();
        for (band, rows) in half.bands.iter_mut().zip([first, second]) {
            for columns in subsets(columns, rows.len() as u32) {
                found.clear();
                place(rows, columns, 0, &mut found);
                band.insert(columns, half.placements.add_family(&found));
                meter.work(4 * found.len() as u64 + 8)?;
                meter.pause().await;
            }
        }
        Ok(half)
    }

    /// The placements on `columns`: a product for each way to share these between the bands.
    pub fn products(&self, columns: u32) -> impl Iterator<Item = Product<'_>> {
        let [first, second] = &self.bands;
        subsets(columns, self.first_rows)
            .map(move |share| self.placements.product(first[&share], second[&(columns ^ share)]))
    }
}

/// Finds every way to give each row one of the columns, on diagonals that are not yet taken.
fn place(rows: &[RowDiagonals], columns: u32, taken: u64, found: &mut Vec<u64>) {
    let Some((row, rows)) = rows.split_first() else {
        return found.push(taken);
    };
    let mut untried = columns;
    while untried != 0 {
        let column = untried.trailing_zeros();
        untried &= untried - 1;
        let diagonals = row[column as usize];
        if diagonals != 0 && diagonals & taken == 0 {
            place(rows, columns ^ (1 << column), taken | diagonals, found);
        }
    }
}
