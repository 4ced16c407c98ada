//! Reads the path or the queens that a script gives to a built-in, and checks them by the puzzle's rules.

use super::chess::leaper_of;
use super::options::{FirstIndex, board_options, queens_board, refusal, square_on};
use crate::answers;
use crate::diagnostic::ErrorNumber;
use crate::drawing::Board;
use crate::message::{AnswerMessage, Needs, PuzzleMessage};
use crate::puzzles::{Size, Square, knight, queens};
use crate::runtime::{Fallible, Fault, Inputs, Runtime};
use crate::value::Value;

/// The board that a path is for: the current one, or that of the options.
pub struct TourBoard {
    /// `None` if there is neither, and the path decides the size.
    options: Option<knight::Options>,
    pub origin: FirstIndex,
    pub is_current: bool,
}

impl TourBoard {
    pub fn of(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible<Self> {
        let current = runtime.world.board().filter(|_| inputs.len() == 1);
        let is_current = current.is_some();
        let (options, origin) = match (current, &inputs.0[1..]) {
            (Some(board), _) => (Some(options_of(board)?), FirstIndex(board.origin)),
            (None, []) => (None, FirstIndex::default()),
            (None, given) => {
                let (options, origin) = board_options(runtime, Inputs(given)).map_err(|fault| fault.blame(1))?;
                (Some(options), origin)
            }
        };
        Ok(Self { options, origin, is_current })
    }

    /// Checks the first input's items as a path, whole or partial: a table of move numbers, or a list of squares.
    pub fn check(
        &self,
        runtime: &mut Runtime,
        inputs: Inputs<'_>,
        items: &[Value],
    ) -> Fallible<(knight::Options, knight::Path)> {
        let (size, squares) = match table(runtime, items)? {
            Some((size, numbers)) => {
                let path = answers::path_of_table(self.options.as_ref(), size, numbers).map_err(refusal)?;
                (Some(size), Some(path))
            }
            None => self.listed_squares(runtime, items)?,
        };
        let squares = squares.filter(|squares| !squares.is_empty() || self.options.is_some());
        let squares = squares.ok_or_else(|| inputs.wrong(0, Needs::Squares))?;
        let extent = |part: fn(&Square) -> u32| u64::from(squares.iter().map(part).max().unwrap_or(0)) + 1;
        let smallest =
            || size.map_or_else(|| Size::new(extent(|square| square.row), extent(|square| square.column)), Ok);
        let options = self.options.clone().map_or_else(|| smallest().map(knight::Options::new), Ok).map_err(refusal)?;
        runtime.reserve(options.size.area())?;
        let path = knight::check(&options, &squares).map_err(refusal)?;
        Ok((options, path))
    }

    /// The size that the squares were read for, if one was needed, and the squares, if each item is one.
    fn listed_squares(&self, runtime: &mut Runtime, items: &[Value]) -> Fallible<(Option<Size>, Option<Vec<Square>>)> {
        let square = |item: &Value| match &parts(item, 3)?[..] {
            [row, column] => Some(Square::new(coordinate(row, self.origin)?, coordinate(column, self.origin)?)),
            _ => None,
        };
        // Chess notation counts rows from the bottom, and so needs a size.
        let Some(size) = self.options.as_ref().map(|options| options.size).or_else(|| chess_size(items)) else {
            return Ok((None, items.iter().map(square).collect()));
        };
        let sides = (size.rows(), size.columns());
        let read = |item: &Value| square(item).map_or_else(|| square_on(runtime, item, sides, self.origin), Ok);
        Ok((Some(size), Some(items.iter().map(read).collect::<Fallible<_>>().map_err(|fault| fault.blame(0))?)))
    }
}

/// The board that queens are for: the current one, that of the options, or one with a row for each item.
pub struct QueensBoard {
    pub rows: u32,
    columns: u32,
    pub holes: Vec<Square>,
    pub origin: FirstIndex,
    pub is_current: bool,
}

impl QueensBoard {
    pub fn of(runtime: &mut Runtime, inputs: Inputs<'_>, items: &[Value]) -> Fallible<Self> {
        if let Some(board) = runtime.world.board().filter(|_| inputs.len() == 1) {
            let (holes, origin) = (options_of(board)?.holes, FirstIndex(board.origin));
            return Ok(Self { rows: board.rows, columns: board.columns, holes, origin, is_current: true });
        }
        let (size, holes, origin) =
            queens_board(runtime, Inputs(&inputs.0[1..]), items.len() as u32).map_err(|fault| fault.blame(1))?;
        Ok(Self { rows: size, columns: size, holes, origin, is_current: false })
    }

    /// Checks the first input's items as each row's column, and gives the queens, however few.
    pub fn check(&self, runtime: &mut Runtime, inputs: Inputs<'_>, items: &[Value]) -> Fallible<Vec<Square>> {
        let (rows, origin) = (self.rows, self.origin.number());
        let is_whole = rows as usize == items.len() && !self.is_current;
        // On a board with a size of its own, `[]` leaves a row empty.
        let filled = (0..).zip(items).filter(|(_, item)| is_whole || !item.list().is_some_and(|list| list.is_empty()));
        let squares: Option<Vec<_>> =
            filled.map(|(row, column)| Some(Square::new(row, coordinate(column, self.origin)?))).collect();
        let squares = squares
            .filter(|_| rows > 0)
            .ok_or_else(|| inputs.wrong(0, if origin == 1 { Needs::ColumnsFromOne } else { Needs::Columns }))?;
        let counts_from_one = origin == 0
            && squares.len() == rows as usize
            && squares.iter().all(|square| square.row < rows && (1..=self.columns).contains(&square.column));
        let hint = |fault: Fault| match (counts_from_one, is_whole) {
            (true, _) => fault.hint(AnswerMessage::CountsFromOne),
            (_, true) => fault.hint(PuzzleMessage::BoardForPartial),
            _ => fault,
        };
        for square in &squares {
            square.check_counted_from(origin, rows, self.columns).map_err(refusal).map_err(hint)?;
        }
        let side = rows.max(self.columns);
        runtime.reserve((side as usize).saturating_mul(8))?;
        queens::check(side, &squares).map_err(|refused| refusal(refused.counted_from(origin)))?;
        if self.holes.iter().any(|hole| squares.binary_search(hole).is_ok()) {
            return Err(refusal(PuzzleMessage::QueenOnHole));
        }
        Ok(squares)
    }
}

/// Whether the input is a whole tour that passes `test`.
pub fn is_tour(runtime: &mut Runtime, inputs: Inputs<'_>, test: fn(&knight::Path) -> bool) -> Fallible {
    let (board, items) = (TourBoard::of(runtime, inputs)?, items(runtime, inputs)?);
    verdict(board.check(runtime, inputs, &items).map(|(_, path)| test(&path)))
}

pub fn is_queens_solution(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let items = items(runtime, inputs)?;
    let board = QueensBoard::of(runtime, inputs, &items)?;
    verdict(board.check(runtime, inputs, &items).map(|queens| queens.len() == board.rows.max(board.columns) as usize))
}

/// A wrong answer is `false`. A limit that was reached on the way stays an error.
fn verdict(checked: Fallible<bool>) -> Fallible {
    match checked {
        Err(fault) if matches!(fault.code(), Some(ErrorNumber::Puzzle | ErrorNumber::BadInput)) => Ok(false.into()),
        other => other.map(Value::from),
    }
}

/// The items of the first input, which is a list or an array.
pub fn items(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible<Vec<Value>> {
    if let Value::Array(array) = &inputs[0] {
        runtime.reserve_items(array.count())?;
        return Ok(array.iter().collect());
    }
    Ok(runtime.items(inputs.list(0)?)?.collect())
}

/// The first `most` items of a list or an array.
fn parts(value: &Value, most: usize) -> Option<Vec<Value>> {
    match value {
        Value::Array(array) => Some(array.iter().take(most).collect()),
        other => Some(other.list()?.iter().take(most).collect()),
    }
}

/// A table's size, and its squares that have numbers.
type Table = (Size, Vec<(Square, i64)>);

/// The rows as a table, if all have one length and are not pairs. Anything but a whole number is an empty square.
fn table(runtime: &mut Runtime, rows: &[Value]) -> Fallible<Option<Table>> {
    let width = match rows.first() {
        Some(Value::List(list)) => runtime.length(list)?,
        Some(Value::Array(array)) => array.count(),
        _ => 0,
    };
    let Some(size) = Size::new(rows.len() as u64, width as u64).ok().filter(|_| width != 2) else { return Ok(None) };
    runtime.reserve(size.area().saturating_mul(48))?;
    let mut numbers = Vec::new();
    for (row, cells) in (0..).zip(rows) {
        runtime.spend(width)?;
        let Some(cells) = parts(cells, width + 1).filter(|cells| cells.len() == width) else { return Ok(None) };
        numbers.extend((0..).zip(cells).filter_map(|(column, cell)| Some((Square::new(row, column), cell.whole()?))));
    }
    Ok(Some((size, numbers)))
}

/// The smallest board that has the squares, if all are in chess notation.
fn chess_size(items: &[Value]) -> Option<Size> {
    let mut corners = items.iter().map(|item| Square::chess_extent(&item.text()?));
    let (rows, columns) = corners
        .try_fold((0, 0), |(rows, columns), corner| corner.map(|(rank, files)| (rank.max(rows), files.max(columns))))?;
    Size::new(rows, columns).ok()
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
