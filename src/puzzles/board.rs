//! The size of a board, and reading and checking sizes and squares as people write them.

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

impl Square {
    /// Reads `ROW,COL` counted from `origin`, or chess notation (`a1` is the bottom left), and
    /// checks that the square is on a board of that many rows and columns.
    pub fn parse(text: &str, rows: u32, columns: u32, origin: u32) -> Result<Self, Error> {
        let (height, width, first) = (u64::from(rows), u64::from(columns), u64::from(origin));
        let on_board = |row: Option<u64>, column: Option<u64>| {
            Some(Self::new(row.filter(|&row| row < height)? as u32, column.filter(|&column| column < width)? as u32))
        };
        let square = if let Some((row, column)) = row_and_column(text) {
            on_board(row.checked_sub(first), column.checked_sub(first))
                .ok_or_else(|| off_board(&text, rows, columns, origin))
        } else if let Some((file, rank)) = file_and_rank(text) {
            on_board(height.checked_sub(rank), Some(file)).ok_or_else(|| {
                let last = format!("{}{rows}", char::from(b'a' + columns.clamp(1, 26) as u8 - 1));
                PuzzleMessage::ChessSquareOffBoard { square: text.into(), rows, columns, last }
            })
        } else {
            let (last_row, last_column) = (last_of(rows, origin), last_of(columns, origin));
            Err(PuzzleMessage::NotASquare { text: text.into(), origin, last_row, last_column })
        };
        square.map_err(Error::invalid)
    }

    pub(super) fn check_on(self, rows: u32, columns: u32) -> Result<(), Error> {
        self.check_counted_from(0, rows, columns)
    }

    /// Checks that the square is on the board. The error counts rows and columns from `origin`.
    pub(crate) fn check_counted_from(self, origin: u32, rows: u32, columns: u32) -> Result<(), Error> {
        if self.row < rows && self.column < columns {
            return Ok(());
        }
        Err(Error::invalid(off_board(&self.counted_from(origin), rows, columns, origin)))
    }
}

/// The two sides of `5x6`. A lone `8` is both.
pub(super) fn sides(text: &str) -> (&str, &str) {
    text.split_once(['x', 'X', '*', '×']).unwrap_or((text, text))
}

/// Digits only. A number too long for `u64` is as large as can be, and so out of every range.
pub(super) fn whole_number(text: &str) -> Option<u64> {
    let digits = text.trim();
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| digits.parse().unwrap_or(u64::MAX))
}

fn row_and_column(text: &str) -> Option<(u64, u64)> {
    let (row, column) = text.split_once([',', '，'])?;
    Some((whole_number(row)?, whole_number(column)?))
}

fn file_and_rank(text: &str) -> Option<(u64, u64)> {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let file = letter.to_ascii_lowercase() - b'a';
    Some((file.into(), whole_number(&text[1..])?))
}

/// The number of the last of `count` rows or columns.
fn last_of(count: u32, origin: u32) -> u64 {
    (u64::from(count) + u64::from(origin)).saturating_sub(1)
}

fn off_board(square: &dyn fmt::Display, rows: u32, columns: u32, origin: u32) -> PuzzleMessage {
    let (last_row, last_column) = (last_of(rows, origin), last_of(columns, origin));
    PuzzleMessage::SquareOffBoard { square: square.to_string(), rows, columns, origin, last_row, last_column }
}
