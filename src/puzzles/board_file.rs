//! Reads a board with holes from text, as `--board` takes it.

use super::{Error, Size, Square};
use crate::message::PuzzleMessage;

/// Reads a board with a line for each row, in which `.` is a square and `#` a hole, and returns its
/// size and its holes. Blanks and empty lines mean nothing.
pub fn parse_board(text: &str) -> Result<(Size, Vec<Square>), Error> {
    let (mut rows, mut columns, mut holes) = (0, 0, Vec::new());
    for (line, marks) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let mut length = 0;
        for mark in marks.chars().filter(|mark| !mark.is_whitespace()) {
            match mark {
                '.' | '．' => {}
                '#' | '＃' => holes.push(Square::new(rows as u32, length as u32)),
                _ => {
                    return Err(Error::invalid(PuzzleMessage::NotABoardMark {
                        line,
                        mark: mark.escape_debug().to_string(),
                    }));
                }
            }
            length += 1;
        }
        if length == 0 {
            continue;
        }
        if rows > 0 && length != columns {
            return Err(Error::invalid(PuzzleMessage::UnevenBoardRows { line, length, columns }));
        }
        (rows, columns) = (rows + 1, length);
    }
    Ok((Size::new(rows, columns)?, holes))
}
