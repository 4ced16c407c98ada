//! A set of non-attacking queens, and the check of one that was made elsewhere.

use super::lines::{AttackedLines, attack};
use super::options::check_size;
use crate::message::PuzzleMessage;
use crate::puzzles::{Error, Square};

/// Queens of which none attacks another. It takes four bytes a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    /// Each row's column counted from 1, or 0. The system hands out zeros without writing them, so
    /// even the largest empty board is made at once.
    rows: Vec<u32>,
    queens: usize,
}

impl Placement {
    pub(super) fn empty(size: u32) -> Self {
        Self { rows: vec![0; size as usize], queens: 0 }
    }

    /// The column of each row's queen, from the top row down.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = Option<u32>> {
        self.rows.iter().map(|column| column.checked_sub(1))
    }

    /// The queens, from the top row down.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        let rows = (0..).zip(self.columns());
        rows.filter_map(|(row, column)| Some(Square::new(row, column?)))
    }

    /// Counts the queens.
    pub fn len(&self) -> usize {
        self.queens
    }

    /// Whether there is no queen at all.
    pub fn is_empty(&self) -> bool {
        self.queens == 0
    }

    #[inline]
    pub(super) fn column(&self, row: u32) -> Option<u32> {
        self.rows[row as usize].checked_sub(1)
    }

    /// Adds a queen, whose row must be empty and whose square must not be attacked.
    #[inline]
    pub(super) fn add(&mut self, queen: Square) {
        self.rows[queen.row as usize] = queen.column + 1;
        self.queens += 1;
    }

    #[inline]
    pub(super) fn remove(&mut self, queen: Square) {
        self.rows[queen.row as usize] = 0;
        self.queens -= 1;
    }
}

/// Checks that the queens, however few, are on the board and do not attack each other, or says what is wrong.
pub fn check(size: u32, queens: &[Square]) -> Result<Placement, Error> {
    set_up(size, queens).map(|(placement, _)| placement)
}

/// Like [`check`], but also gives the lines that the queens hold. Its time grows with the queens, and not with the board.
pub(super) fn set_up(size: u32, queens: &[Square]) -> Result<(Placement, AttackedLines), Error> {
    check_size(size)?;
    let (mut placement, mut lines) = (Placement::empty(size), AttackedLines::new(size));
    for (index, &queen) in queens.iter().enumerate() {
        queen.check_on(size, size)?;
        if placement.column(queen.row).is_some() || !lines.is_safe(queen) {
            return Err(match queens[..index].iter().copied().find(|&other| attack(other, queen)) {
                Some(other) if other != queen => Error::Attack(other, queen),
                _ => Error::invalid(PuzzleMessage::QueensShareSquare),
            });
        }
        placement.add(queen);
        lines.toggle(queen);
    }
    Ok((placement, lines))
}
