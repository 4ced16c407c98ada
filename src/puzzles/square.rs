//! A square of a board: reading it as people write it, and checking that it is on the board.

use std::fmt;

use super::Error;
use super::size::whole_number;
use crate::message::PuzzleMessage;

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

    /// The rows and columns of the smallest board that has a square in chess notation.
    pub(crate) fn chess_extent(text: &str) -> Option<(u64, u64)> {
        file_and_rank(text).map(|(file, rank)| (rank, file + 1))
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

pub(super) fn off_board(square: &dyn fmt::Display, rows: u32, columns: u32, origin: u32) -> PuzzleMessage {
    let (last_row, last_column) = (last_of(rows, origin), last_of(columns, origin));
    PuzzleMessage::SquareOffBoard { square: square.to_string(), rows, columns, origin, last_row, last_column }
}
