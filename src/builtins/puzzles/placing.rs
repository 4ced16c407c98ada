//! Puts a position on the floor or the canvas: a solver's, or one that a script gives to `drawtour` or `drawqueens`,
//! which is checked first.

use std::collections::BTreeSet;

use super::chess::leaper_of;
use super::options::{FirstIndex, board_options, queens_board, refusal, square_on};
use crate::builtins::motion::finish_drawing;
use crate::diagnostic::ErrorNumber;
use crate::drawing::{self, Board, Change, Chessman, Link, Piece};
use crate::message::{Needs, PuzzleMessage};
use crate::puzzles::{Size, Square, knight, queens};
use crate::runtime::{Fallible, Fault, Inputs, Runtime};
use crate::value::Value;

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

fn coordinate(value: &Value, origin: FirstIndex) -> Option<u32> {
    let number = value.number().filter(|number| number.fract() == 0.0 && (0.0..1e8).contains(number))?;
    (number as u32).checked_sub(origin.number())
}

/// The board's size, holes and leaper, as the solvers take them.
fn options_of(board: &Board) -> Fallible<knight::Options> {
    let mut options = knight::Options::new(Size::new(board.rows.into(), board.columns.into()).map_err(refusal)?);
    options.holes = board.holes.iter().map(|&(row, column)| Square::new(row, column)).collect();
    options.origin = board.origin.unwrap_or(0);
    options.leaper = leaper_of(board);
    Ok(options)
}

pub fn draw_given_tour(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let current = runtime.world.board().filter(|_| inputs.len() == 1);
    let is_on_current = current.is_some();
    let (options, origin) = match (current, &inputs.0[1..]) {
        (Some(board), _) => (Some(options_of(board)?), FirstIndex(board.origin)),
        (None, []) => (None, FirstIndex::default()),
        (None, given) => {
            let (options, origin) = board_options(runtime, Inputs(given)).map_err(|fault| fault.blame(1))?;
            (Some(options), origin)
        }
    };
    let square = |item: Value| match &item.list()?.iter().take(3).collect::<Vec<_>>()[..] {
        [row, column] => Some(Square::new(coordinate(row, origin)?, coordinate(column, origin)?)),
        _ => None,
    };
    let items = runtime.items(inputs.list(0)?)?;
    let squares: Option<Vec<_>> = match options.as_ref().map(|options| (options.size.rows(), options.size.columns())) {
        // A board with a size also has chess notation.
        Some(sides) => {
            let read = |item: Value| square(item.clone()).map_or_else(|| square_on(runtime, &item, sides, origin), Ok);
            Some(items.map(read).collect::<Fallible<_>>().map_err(|fault| fault.blame(0))?)
        }
        None => items.map(square).collect(),
    };
    let squares = squares.filter(|squares| !squares.is_empty() || options.is_some());
    let squares = squares.ok_or_else(|| inputs.wrong(0, Needs::Squares))?;
    let extent = |part: fn(&Square) -> u32| u64::from(squares.iter().map(part).max().unwrap_or(0)) + 1;
    let smallest = || Size::new(extent(|square| square.row), extent(|square| square.column));
    let options = options.map_or_else(|| smallest().map(knight::Options::new), Ok).map_err(refusal)?;
    runtime.reserve(options.size.area())?;
    let path = knight::check(&options, &squares).map_err(refusal)?;
    if !is_on_current {
        check_room(runtime, options.size.rows(), options.size.columns())?;
        return place(runtime, origin.put_on(tour_board(&options, &path)));
    }
    let route: Vec<drawing::RowColumn> =
        squares.iter().chain(squares.first().filter(|_| path.is_closed())).map(|&at| at.into()).collect();
    let links = route.array_windows().map(|&[from, to]| Link { from, to }).collect();
    set_position(runtime, squares.into_iter().map(Into::into).zip((1..).map(Piece::Number)).collect(), links)
}

pub fn draw_given_queens(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let columns: Vec<_> = runtime.items(inputs.list(0)?)?.collect();
    let current = runtime.world.board().filter(|_| inputs.len() == 1);
    let is_on_current = current.is_some();
    let ((rows, width), holes, origin) = match (current, &inputs.0[1..]) {
        (Some(board), _) => ((board.rows, board.columns), options_of(board)?.holes, FirstIndex(board.origin)),
        (None, given) => {
            let (size, holes, origin) =
                queens_board(runtime, Inputs(given), columns.len() as u32).map_err(|fault| fault.blame(1))?;
            ((size, size), holes, origin)
        }
    };
    let is_whole = rows as usize == columns.len() && !is_on_current;
    // On a board with a size of its own, `[]` leaves a row empty.
    let filled =
        (0..).zip(&columns).filter(|(_, column)| is_whole || !column.list().is_some_and(|list| list.is_empty()));
    let squares: Option<Vec<_>> =
        filled.map(|(row, column)| Some(Square::new(row, coordinate(column, origin)?))).collect();
    let squares = squares
        .filter(|_| rows > 0)
        .ok_or_else(|| inputs.wrong(0, if origin.number() == 1 { Needs::ColumnsFromOne } else { Needs::Columns }))?;
    for square in &squares {
        let hint = |fault: Fault| if is_whole { fault.hint(PuzzleMessage::BoardForPartial) } else { fault };
        square.check_counted_from(origin.number(), rows, width).map_err(refusal).map_err(hint)?;
    }
    runtime.reserve((rows.max(width) as usize).saturating_mul(8))?;
    queens::check(rows.max(width), &squares).map_err(|refused| refusal(refused.counted_from(origin.number())))?;
    if holes.iter().any(|hole| squares.binary_search(hole).is_ok()) {
        return Err(refusal(PuzzleMessage::QueenOnHole));
    }
    let squares = squares.into_iter().map(Into::into);
    if is_on_current {
        return set_position(
            runtime,
            squares.map(|square| (square, Piece::Black(Chessman::Queen))).collect(),
            Vec::new(),
        );
    }
    check_room(runtime, rows, rows)?;
    let board = Board::queens(rows, squares.collect());
    place(runtime, origin.put_on(board.with_holes(holes.into_iter().map(Into::into))))
}
