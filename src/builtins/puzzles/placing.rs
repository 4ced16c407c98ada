//! Puts a position on the floor or the canvas: a solver's, or one that a script gives to `drawtour` or `drawqueens`,
//! which is checked first.

use std::collections::BTreeSet;

use super::given::{QueensBoard, TourBoard, items};
use crate::builtins::motion::finish_drawing;
use crate::diagnostic::ErrorNumber;
use crate::drawing::{self, Board, Change, Chessman, Link, Piece};
use crate::message::PuzzleMessage;
use crate::puzzles::knight;
use crate::runtime::{Fallible, Fault, Inputs, Runtime};

pub fn check_room(runtime: &mut Runtime, rows: u32, columns: u32) -> Fallible<()> {
    let Some((free_rows, free_columns)) = runtime.world.room() else {
        return Ok(());
    };
    if rows as usize > free_rows || columns as usize > free_columns {
        let message = PuzzleMessage::BoardDoesNotFit { rows, columns, free_rows, free_columns };
        return Err(Fault::new(ErrorNumber::Puzzle, message).hint(PuzzleMessage::FloorForBoard { rows, columns }));
    }
    // A row of the floor takes its memory as a whole.
    let floor_columns = runtime.world.drawing().floor().map_or(0, |floor| floor.columns());
    runtime.check_memory((rows as usize).saturating_mul(48 * columns as usize + 16 * floor_columns))?;
    runtime.spend(rows as usize * columns as usize)
}

pub fn place(runtime: &mut Runtime, board: Board) -> Fallible {
    runtime.world.place_board(board);
    finish_drawing(runtime)
}

pub fn tour_board(options: &knight::Options, path: &knight::Path) -> Board {
    let (size, holes) = (options.size, options.holes.iter().map(|&hole| hole.into()));
    Board::tour(size.rows(), size.columns(), path.squares().map(Into::into).collect(), path.is_closed())
        .with_holes(holes)
}

/// Changes the current board.
pub fn change(runtime: &mut Runtime, changes: impl IntoIterator<Item = Change>) -> Fallible {
    for change in changes {
        runtime.world.change_board(change);
        runtime.spend(2)?;
    }
    finish_drawing(runtime)
}

/// Leaves just these pieces and links on the current board. Its paint and its labels stay.
fn set_position(runtime: &mut Runtime, pieces: Vec<(drawing::RowColumn, Piece)>, links: Vec<Link>) -> Fallible {
    let Some(Board { markings, .. }) = runtime.world.board() else { return finish_drawing(runtime) };
    let kept_squares: BTreeSet<_> = pieces.iter().map(|&(square, _)| square).collect();
    let kept_links: BTreeSet<_> = links.iter().collect();
    let old_links =
        markings.links().map(|(link, _)| link).filter(|link| !kept_links.contains(link)).map(Change::Unlink);
    let old_squares = markings.pieces().map(|(square, _)| square).filter(|square| !kept_squares.contains(square));
    let mut changes: Vec<_> = old_links.chain(old_squares.map(|square| Change::Piece(square, None))).collect();
    // Each move is linked as it is made, and the one that closes a tour last.
    let mut links = links.iter().map(|&link| Change::Link(link, None));
    for (square, piece) in pieces {
        changes.push(Change::Piece(square, Some(piece)));
        changes.extend(links.next());
    }
    let looked_at = markings.count();
    runtime.spend(looked_at)?;
    change(runtime, changes)
}

pub fn draw_given_tour(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let (board, items) = (TourBoard::of(runtime, inputs)?, items(runtime, inputs)?);
    let (options, path) = board.check(runtime, inputs, &items)?;
    if !board.is_current {
        check_room(runtime, options.size.rows(), options.size.columns())?;
        return place(runtime, board.origin.put_on(tour_board(&options, &path)));
    }
    let closing = path.squares().next().filter(|_| path.is_closed());
    let route: Vec<drawing::RowColumn> = path.squares().chain(closing).map(Into::into).collect();
    let links = route.array_windows().map(|&[from, to]| Link { from, to }).collect();
    set_position(runtime, path.squares().map(Into::into).zip((1..).map(Piece::Number)).collect(), links)
}

pub fn draw_given_queens(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let items = items(runtime, inputs)?;
    let board = QueensBoard::of(runtime, inputs, &items)?;
    let squares = board.check(runtime, inputs, &items)?.into_iter().map(Into::into);
    if board.is_current {
        let queens = squares.map(|square| (square, Piece::Black(Chessman::Queen)));
        return set_position(runtime, queens.collect(), Vec::new());
    }
    check_room(runtime, board.rows, board.rows)?;
    let drawn = Board::queens(board.rows, squares.collect()).with_holes(board.holes.into_iter().map(Into::into));
    place(runtime, board.origin.put_on(drawn))
}
