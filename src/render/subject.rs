//! What a drawing is a picture of: a canvas, a floor, or just one board, which is then shown by itself.

use crate::drawing::{Board, Drawing, Floor, Mark, Pieces, Point};
use crate::interrupt::{ITEM, Interrupt, Interruptible};

#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Canvas,
    Floor(&'a Floor),
    /// A board with nothing else, on either surface.
    Board(&'a Board),
}

impl<'a> Subject<'a> {
    pub fn of(drawing: &'a Drawing, interrupt: &Interrupt) -> Interruptible<Self> {
        if let Some(floor) = drawing.floor() {
            return Ok(lone_board(floor, drawing, interrupt)?.map_or(Self::Floor(floor), Self::Board));
        }
        let mut visible = drawing.scene().iter().filter(|mark| mark.is_visible());
        Ok(match (visible.next(), visible.next()) {
            (Some(Mark::Board(board)), None) => Self::Board(board),
            _ => Self::Canvas,
        })
    }
}

/// Each board with the position of its top left cell.
pub(super) fn boards<'a>(drawing: &'a Drawing, interrupt: &Interrupt) -> Interruptible<Vec<(&'a Board, Point)>> {
    let mut boards = Vec::new();
    for (mark, position, _) in drawing.marks_with_pens() {
        interrupt.work(1)?;
        if let Mark::Board(board) = mark {
            boards.push((&**board, position));
        }
    }
    Ok(boards)
}

/// The cells of a floor that still show a board, since nothing was drawn on them after it.
pub(super) struct BoardCells {
    columns: usize,
    /// In reading order. Empty if there is no board.
    cells: Vec<bool>,
}

impl BoardCells {
    pub fn of(floor: &Floor, drawing: &Drawing, interrupt: &Interrupt) -> Interruptible<Self> {
        let (rows, columns) = (floor.rows(), floor.columns());
        let (mut cells, mut corners) = (Vec::new(), Vec::new());
        for (mark, position, _) in drawing.marks_with_pens() {
            interrupt.work(1)?;
            match mark {
                Mark::Board(board) => {
                    if let Pieces::Scripted { corner, .. } = board.pieces {
                        corners.push((corner, board));
                    }
                    if cells.is_empty() {
                        cells = vec![false; rows * columns];
                    }
                    let span = |start: f64, length: u32, most: usize| {
                        let end = start.round() + f64::from(length);
                        (start.round() as usize).min(most)..(end as usize).min(most)
                    };
                    for row in span(position.y, board.rows, rows) {
                        interrupt.work(ITEM)?;
                        cells[row * columns..][span(position.x, board.columns, columns)].fill(true);
                    }
                }
                Mark::BoardChange(edit) => {
                    let (corner, board) = corners[edit.board];
                    let square = board.place_of(&edit.change);
                    // The last row has none below it for a caption.
                    if let Some(cell) =
                        cells.get_mut((corner.0 + square.0) as usize * columns + (corner.1 + square.1) as usize)
                    {
                        *cell = true;
                    }
                }
                Mark::Cell { row, column, .. } if !cells.is_empty() => {
                    cells[usize::from(*row) * columns + usize::from(*column)] = false;
                }
                _ => {}
            }
        }
        Ok(Self { columns, cells })
    }

    pub fn contains(&self, row: usize, column: usize) -> bool {
        self.cells.get(row * self.columns + column) == Some(&true)
    }
}

/// The floor's only board, if nothing else is on it.
fn lone_board<'a>(floor: &Floor, drawing: &'a Drawing, interrupt: &Interrupt) -> Interruptible<Option<&'a Board>> {
    let [(board, _)] = boards(drawing, interrupt)?[..] else {
        return Ok(None);
    };
    let covered = BoardCells::of(floor, drawing, interrupt)?;
    for (row, column, _) in floor.marked_cells() {
        interrupt.work(2)?;
        if !covered.contains(row, column) {
            return Ok(None);
        }
    }
    Ok(Some(board))
}
