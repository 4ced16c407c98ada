//! The size of a board, and reading it as people write it.

use std::fmt;
use std::str::FromStr;

use super::{Error, Square};
use crate::message::PuzzleMessage;

/// The size of a knight's board: at least 1×1, and at most [`Size::MAX_SQUARES`] in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub(super) rows: u32,
    pub(super) columns: u32,
}

impl Size {
    /// The most squares that a board may have.
    pub const MAX_SQUARES: u32 = 100_000_000;

    /// 8×8.
    pub const CHESSBOARD: Self = Self { rows: 8, columns: 8 };

    /// Refuses an empty board and one that is too large.
    pub fn new(rows: u64, columns: u64) -> Result<Self, Error> {
        if !(1..=u64::from(Self::MAX_SQUARES)).contains(&rows.saturating_mul(columns)) {
            return Err(Self::out_of_range(&format!("{rows}x{columns}")));
        }
        Ok(Self { rows: rows as u32, columns: columns as u32 })
    }

    /// The height.
    pub fn rows(self) -> u32 {
        self.rows
    }

    /// The width.
    pub fn columns(self) -> u32 {
        self.columns
    }

    /// The number of squares.
    pub fn area(self) -> usize {
        (self.rows as usize).saturating_mul(self.columns as usize)
    }

    pub(super) fn index(self, square: Square) -> u32 {
        square.row * self.columns + square.column
    }

    pub(super) fn square(self, index: u32) -> Square {
        Square::new(index / self.columns, index % self.columns)
    }

    fn out_of_range(size: &str) -> Error {
        Error::invalid(PuzzleMessage::BoardSizeOutOfRange { size: size.into() })
    }
}

impl FromStr for Size {
    type Err = Error;

    /// Reads `8`, `5x6`, `5*6` or `5×6`, rows first.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (rows, columns) = sides(text);
        let (Some(height), Some(width)) = (whole_number(rows), whole_number(columns)) else {
            return Err(Error::invalid(PuzzleMessage::NotABoardSize { text: text.into() }));
        };
        Self::new(height, width).map_err(|_| Self::out_of_range(&format!("{rows}x{columns}")))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// The two sides of `5x6`. A lone `8` is both.
pub(super) fn sides(text: &str) -> (&str, &str) {
    text.split_once(['x', 'X', '*', '×']).unwrap_or((text, text))
}

/// Reads a number that is only digits. A number too long for `u64` is as large as can be, and so out of every range.
pub(super) fn whole_number(text: &str) -> Option<u64> {
    let digits = text.trim();
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| digits.parse().unwrap_or(u64::MAX))
}
