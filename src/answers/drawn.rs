//! Reads an answer from what a script drew.

use super::knight::{self, Route};
use super::queens::{self, Position};
use super::{Demands, Judgement, Puzzle};
use crate::drawing::{Board, Cell, Chessman, Drawing, Floor, Mark, Piece, Pieces, RowColumn};
use crate::message::AnswerMessage;
use crate::puzzles::knight::Leaper;
use crate::puzzles::{Size, Square};

/// Judges the last board that a script drew, or else the numbers or the queens in the floor's cells.
///
/// The rules are those of the demands, whatever leaper and holes the drawn board has.
pub fn check_drawing(demands: &Demands, drawing: &Drawing) -> Judgement {
    let judgement = match boards(drawing).next_back() {
        Some(board) => check_board(demands, board),
        None => drawing.floor().and_then(|floor| check_floor(demands, floor)),
    };
    judgement.unwrap_or_else(|| {
        Judgement::unreadable(match demands.puzzle {
            Puzzle::Knight => AnswerMessage::NoTourDrawn,
            Puzzle::Queens => AnswerMessage::NoQueensDrawn,
        })
    })
}

impl Demands {
    /// The puzzle, size, holes and leaper of a drawing that is nothing but one wholly solved puzzle.
    pub fn of_drawing(drawing: &Drawing) -> Option<Self> {
        let [board] = boards(drawing).take(2).collect::<Vec<_>>()[..] else { return None };
        if !is_alone(drawing, board) {
            return None;
        }
        let size = Size::new(board.rows.into(), board.columns.into()).ok();
        let holes: Vec<_> = board.holes.iter().map(square).collect();
        // A solver's board does not record its leaper, but any move shows it.
        let leaper = match (&board.pieces, board.squares()) {
            (Pieces::Scripted { leap, .. }, _) => Leaper::of_leap(*leap),
            (Pieces::Tour { .. }, [from, to, ..]) => {
                let (down, across) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
                Leaper::of_leap((down.min(across), down.max(across)))
            }
            _ => Leaper::KNIGHT,
        };
        let demands = [Puzzle::Knight, Puzzle::Queens].map(|puzzle| Self {
            size,
            holes: holes.clone(),
            leaper,
            ..Self::new(puzzle)
        });
        demands.into_iter().find(|demands| check_board(demands, board).is_some_and(|judgement| judgement.is_valid()))
    }
}

fn boards(drawing: &Drawing) -> impl DoubleEndedIterator<Item = &Board> {
    drawing.scene().iter().filter_map(|mark| if let Mark::Board(board) = mark { Some(&**board) } else { None })
}

/// Whether nothing is drawn but the board and its caption.
fn is_alone(drawing: &Drawing, board: &Board) -> bool {
    match drawing.floor() {
        Some(floor) => {
            let cells = floor.marked_cells().filter(|(_, _, cell)| !matches!(cell, Cell::Caption(_)));
            cells.count() as u64 <= u64::from(board.rows) * u64::from(board.columns)
        }
        None => drawing
            .scene()
            .iter()
            .all(|mark| matches!(mark, Mark::Board(_) | Mark::BoardChange(_)) || !mark.is_visible()),
    }
}

fn square(&(row, column): &RowColumn) -> Square {
    Square::new(row, column)
}

fn check_board(demands: &Demands, board: &Board) -> Option<Judgement> {
    let size = Size::new(board.rows.into(), board.columns.into()).ok()?;
    let squares = || board.squares().iter().map(square).collect();
    match (&board.pieces, demands.puzzle) {
        (Pieces::Tour { .. }, Puzzle::Knight) => Some(knight::judge(demands, &Route::of_squares(size, squares()))),
        (Pieces::Queens { .. }, Puzzle::Queens) => queens::judge(demands, &[&Position::new(size, squares())]),
        (Pieces::Scripted { .. }, _) => {
            let cell = |piece| {
                if piece == Piece::White(Chessman::Queen) { Cell::Glyph('Q', None) } else { Piece::cell(piece) }
            };
            check_cells(demands, size, board.markings.pieces().map(|(at, piece)| (square(&at), cell(piece))).collect())
        }
        _ => None,
    }
}

/// The board is the smallest rectangle around the marked cells.
fn check_floor(demands: &Demands, floor: &Floor) -> Option<Judgement> {
    let cells = || floor.marked_cells().filter(|(_, _, cell)| !matches!(cell, Cell::Caption(_)));
    let (rows, columns) = (|| cells().map(|(row, _, _)| row), || cells().map(|(_, column, _)| column));
    let (top, left) = (rows().min()?, columns().min()?);
    let size = Size::new((rows().max()? - top + 1) as u64, (columns().max()? - left + 1) as u64).ok()?;
    let cells = cells().filter(|(_, _, cell)| number(cell).is_some() || is_queen(cell));
    let placed = |(row, column, cell): (usize, usize, &Cell)| {
        (Square::new((row - top) as u32, (column - left) as u32), cell.clone())
    };
    check_cells(demands, size, cells.map(placed).collect())
}

fn number(cell: &Cell) -> Option<i64> {
    cell.text().parse::<i32>().ok().map(i64::from)
}

fn is_queen(cell: &Cell) -> bool {
    matches!(&*cell.text(), "Q" | "q" | "♛" | "♕")
}

/// `None` if no cell holds a piece of the puzzle.
fn check_cells(demands: &Demands, size: Size, cells: Vec<(Square, Cell)>) -> Option<Judgement> {
    match demands.puzzle {
        Puzzle::Knight => {
            let mut numbers = cells.iter().filter_map(|(square, cell)| Some((*square, number(cell)?))).peekable();
            numbers.peek()?;
            Some(knight::judge(demands, &Route::of_table(demands, size, numbers)))
        }
        Puzzle::Queens => {
            let queens: Vec<_> = cells.iter().filter(|(_, cell)| is_queen(cell)).map(|&(square, _)| square).collect();
            queens.first()?;
            queens::judge(demands, &[&Position::new(size, queens)])
        }
    }
}
