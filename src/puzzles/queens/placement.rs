//! Queens that stand in peace, and the check of ones that somebody else placed.

use super::Options;
use super::options::check_size;
use super::position::Position;
use crate::puzzles::{Error, Square};

/// The column of a row that has no queen.
pub(super) const EMPTY: u32 = u32::MAX;

/// Queens of which none attacks another. It takes four bytes a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    pub(super) columns: Vec<u32>,
}

impl Placement {
    /// The column of each row's queen, from the top row down.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = Option<u32>> {
        let columns = self.columns.iter();
        columns.map(|&column| (column != EMPTY).then_some(column))
    }

    /// The queens, from the top row down.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        let rows = (0..).zip(self.columns());
        rows.filter_map(|(row, column)| Some(Square::new(row, column?)))
    }

    /// Counts the queens.
    pub fn len(&self) -> usize {
        self.columns().flatten().count()
    }

    /// Whether there is no queen at all.
    pub fn is_empty(&self) -> bool {
        self.squares().next().is_none()
    }

    /// Whether every row has its queen.
    pub fn is_solution(&self) -> bool {
        !self.columns.contains(&EMPTY)
    }
}

/// Checks that the queens, however few, are on the board and in peace, or says what is wrong.
pub fn check(size: u32, queens: &[Square]) -> Result<Placement, Error> {
    check_size(size)?;
    let mut options = Options::new(size);
    options.place = queens.to_vec();
    let columns = Position::new(&options)?.columns;
    Ok(Placement { columns })
}
