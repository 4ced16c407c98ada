//! Which boards and starts have no tour, and why.
//!
//! Each refusal is either one of the counting arguments that its message gives, or a board of at
//! most 24 squares on which the tests try every path. Everything else has a tour, because
//! `construction` builds one.

use crate::puzzles::{Size, Square};

/// The reason why no tour starts on `start`, if none does.
pub(super) fn obstacle(size: Size, start: Square, closed: bool) -> Option<String> {
    if let Some(why) = against_any_tour(size) {
        return Some(format!("the {size} board has no knight's tour: {why}"));
    }
    if closed {
        return against_closed_tour(size).map(|why| format!("the {size} board has no closed tour: {why}"));
    }
    against_start(size, start).map(|why| format!("the {size} board has no tour from this square: {why}"))
}

pub(super) fn has_tour(size: Size, closed: bool) -> bool {
    against_any_tour(size).is_none() && !(closed && against_closed_tour(size).is_some())
}

/// The short side and the long one.
pub(super) fn sides(size: Size) -> (u32, u32) {
    (size.rows.min(size.columns), size.rows.max(size.columns))
}

fn against_any_tour(size: Size) -> Option<&'static str> {
    match sides(size) {
        (1, 1) => None,
        (1, _) | (2, 2) => Some("the knight has no room to move"),
        (2, _) => Some(
            "every move goes two squares along the board, so the knight never reaches \
             the squares next to its start",
        ),
        (3, 3) => Some("no move leads to or from the centre"),
        (3, 5 | 6) | (4, 4) => Some("it is so small that every path gets stuck"),
        _ => None,
    }
}

/// Schwenk's theorem.
fn against_closed_tour(size: Size) -> Option<&'static str> {
    match sides(size) {
        (1, 1) => Some("the knight has no room to move"),
        _ if size.area() % 2 == 1 => {
            Some("every move changes colour, so a closed tour needs an even number of squares")
        }
        (4, _) | (3, 4) => Some(
            "on a board four squares wide it would have to alternate between the outer and \
             the inner lines, and would then meet outer squares of only one colour",
        ),
        (3, 8) => Some("it is so narrow that no tour ends a move away from its start"),
        _ => None,
    }
}

fn against_start(size: Size, start: Square) -> Option<&'static str> {
    if size.area() % 2 == 1 && (start.row + start.column) % 2 == 1 {
        return Some(
            "every move changes colour, and the corners' colour has one square more, \
             so a tour must start on that colour",
        );
    }
    let is_inner = |side, line| side == 4 && matches!(line, 1 | 2);
    if is_inner(size.rows, start.row) || is_inner(size.columns, start.column) {
        // Outer squares are half of all and never follow each other. With an inner end they would
        // take every second step, and so all have one colour.
        return Some("on a board four squares wide, a tour must start and end on the two outer lines");
    }
    let (across, along) = if size.rows <= size.columns { (start.row, start.column) } else { (start.column, start.row) };
    matches!((sides(size), across, along), ((3, 7), 1, 3) | ((3, 8), 1, 2 | 5))
        .then_some("every path from here gets stuck, though one from a corner does not")
}
