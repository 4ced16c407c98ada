//! Which boards and starts have no tour, and why.
//!
//! Each refusal is either one of the counting arguments that its message gives, or a board of at
//! most 24 squares on which the tests try every path. Everything else has a tour, because
//! `construction` builds one.

use crate::message::PuzzleMessage;
use crate::puzzles::{Size, Square};

/// The reason why no tour starts on `start`, if none does.
pub(super) fn obstacle(size: Size, start: Square, closed: bool) -> Option<PuzzleMessage> {
    against_any_tour(size).or_else(|| if closed { against_closed_tour(size) } else { against_start(size, start) })
}

pub(super) fn has_tour(size: Size, closed: bool) -> bool {
    against_any_tour(size).is_none() && !(closed && against_closed_tour(size).is_some())
}

/// The short side and the long one.
pub(super) fn sides(size: Size) -> (u32, u32) {
    (size.rows.min(size.columns), size.rows.max(size.columns))
}

fn against_any_tour(size: Size) -> Option<PuzzleMessage> {
    let (rows, columns) = (size.rows, size.columns);
    match sides(size) {
        (1, 1) => None,
        (1, _) | (2, 2) => Some(PuzzleMessage::NoRoomToMove { rows, columns }),
        (2, _) => Some(PuzzleMessage::BoardTwoWide { rows, columns }),
        (3, 3) => Some(PuzzleMessage::CenterOutOfReach { rows, columns }),
        (3, 5 | 6) | (4, 4) => Some(PuzzleMessage::BoardTooSmall { rows, columns }),
        _ => None,
    }
}

/// Schwenk's theorem, which lists the rectangles that have no closed tour.
fn against_closed_tour(size: Size) -> Option<PuzzleMessage> {
    let (rows, columns) = (size.rows, size.columns);
    match sides(size) {
        (1, 1) => Some(PuzzleMessage::NoRoomToClose { rows, columns }),
        _ if size.area() % 2 == 1 => Some(PuzzleMessage::OddSquaresToClose { rows, columns }),
        (4, _) | (3, 4) => Some(PuzzleMessage::FourWideToClose { rows, columns }),
        (3, 8) => Some(PuzzleMessage::TooNarrowToClose { rows, columns }),
        _ => None,
    }
}

fn against_start(size: Size, start: Square) -> Option<PuzzleMessage> {
    let (rows, columns) = (size.rows, size.columns);
    if size.area() % 2 == 1 && (start.row + start.column) % 2 == 1 {
        return Some(PuzzleMessage::StartOnWrongColor { rows, columns });
    }
    let is_inner = |side, line| side == 4 && matches!(line, 1 | 2);
    if is_inner(size.rows, start.row) || is_inner(size.columns, start.column) {
        // Outer squares are half of all and never follow each other. With an inner end they would
        // take every second step, and so all have one colour.
        return Some(PuzzleMessage::StartOnInnerLine { rows, columns });
    }
    let (across, along) = if size.rows <= size.columns { (start.row, start.column) } else { (start.column, start.row) };
    matches!((sides(size), across, along), ((3, 7), 1, 3) | ((3, 8), 1, 2 | 5))
        .then_some(PuzzleMessage::StartGetsStuck { rows, columns })
}
