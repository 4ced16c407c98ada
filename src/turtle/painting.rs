//! Marking many cells of the floor, a few at a time.
//!
//! One command may mark sixteen million cells. So a command only queues what is to be painted. Its caller works
//! through the queue in small batches, and checks the run's limits between them.

use std::collections::VecDeque;

use super::{EdgeRule, World};
use crate::drawing::{Board, Cell, Color, Mark, Pieces, Point};
use crate::geometry::crossings;

/// The cells in a batch. The first mark in a row allocates the whole row, so even this few may take 4 MB.
const BATCH: usize = 64;

/// Under `wrap`, a polygon is filled on at most this many copies of the surface each way. By then it covers it.
pub(super) const MOST_LAPS: f64 = 16.0;

#[derive(Clone)]
pub(super) enum Painting {
    /// The cells at `from + step * along`, for `left` values of `along`.
    Line {
        from: Point,
        step: Point,
        along: f64,
        left: usize,
    },
    Cells(std::vec::IntoIter<Point>),
    /// A flood fill: the cells equal to `old` that are connected to those of `frontier` by their sides.
    Flood {
        old: Cell,
        new: Cell,
        frontier: VecDeque<(usize, usize)>,
    },
    /// First `blanks` dots for a board's empty squares, then its pieces, and last the board's own mark.
    Board {
        board: Option<Box<Board>>,
        corner: Point,
        blanks: usize,
        done: usize,
    },
    /// The blank cells inside a polygon, by the even-odd rule, in `left` rows from `row`.
    Polygon {
        corners: Vec<Point>,
        color: Color,
        row: f64,
        left: usize,
    },
}

fn board_cell(board: &Board, blanks: usize, index: usize) -> Option<((u32, u32), Cell)> {
    let Some(piece) = index.checked_sub(blanks) else {
        let square = (index as u32 / board.columns, index as u32 % board.columns);
        return Some((square, Cell::Glyph(if board.is_hole(square) { '#' } else { '.' }, None)));
    };
    let cell = match board.pieces {
        Pieces::Tour { .. } => Cell::Number(piece as u32 + 1),
        Pieces::Queens { .. } | Pieces::Scripted { .. } => Cell::Glyph('Q', None),
    };
    Some((*board.squares().get(piece)?, cell))
}

impl World {
    #[inline]
    pub fn is_painting(&self) -> bool {
        !self.paintings.is_empty()
    }

    /// Paints the next batch.
    pub fn paint(&mut self) {
        let Some(mut painting) = self.paintings.pop_front() else { return };
        let batch = if matches!(painting, Painting::Polygon { .. }) { 1 } else { BATCH };
        if (0..batch).all(|_| self.paint_one(&mut painting).is_some()) {
            self.paintings.push_front(painting);
        }
    }

    /// Paints one cell, or one row of a polygon. `None` if there is no more.
    fn paint_one(&mut self, painting: &mut Painting) -> Option<()> {
        match painting {
            Painting::Line { from, step, along, left } => {
                *left = left.checked_sub(1)?;
                self.mark_cell_at(Point { x: from.x + step.x * *along, y: from.y + step.y * *along });
                *along += 1.0;
            }
            Painting::Cells(cells) => self.mark_cell_at(cells.next()?),
            Painting::Flood { old, new, frontier } => {
                let ((row, column), floor) = (frontier.pop_front()?, self.drawing.floor()?);
                if row < floor.rows() && column < floor.columns() && floor.cell(row, column) == old {
                    self.work += 1;
                    self.set_cell(row, column, new.clone());
                    frontier.extend([
                        (row.wrapping_sub(1), column),
                        (row + 1, column),
                        (row, column.wrapping_sub(1)),
                        (row, column + 1),
                    ]);
                }
            }
            Painting::Board { board, corner, blanks, done } => {
                let Some(((row, column), cell)) = board_cell(board.as_ref()?, *blanks, *done) else {
                    self.record_at(*corner, Mark::Board(board.take()?));
                    return None;
                };
                *done += 1;
                self.work += usize::from(done.is_multiple_of(16));
                self.set_cell(corner.y as usize + row as usize, corner.x as usize + column as usize, cell);
            }
            Painting::Polygon { corners, color, row, left } => {
                *left = left.checked_sub(1)?;
                self.fill_row(corners, *row, *color);
                *row += 1.0;
            }
        }
        Some(())
    }

    /// Of the rows or columns from `low` to `high`, the first that is on the floor, and how many are.
    pub(super) fn visible_range(&self, low: f64, high: f64, size: f64) -> (f64, usize) {
        let (first, last) = (low.ceil(), high.floor());
        let (first, last) = if self.edge == EdgeRule::Wrap {
            (first, last.min(first + MOST_LAPS * size))
        } else {
            (first.max(0.0), last.min(size - 1.0))
        };
        (first, (last - first + 1.0) as usize)
    }

    fn fill_row(&mut self, corners: &[Point], y: f64, color: Color) {
        let size = self.floor_size();
        self.work += corners.len();
        let mut crossings: Vec<f64> = crossings(corners, y).collect();
        crossings.sort_by(f64::total_cmp);
        for pair in crossings.chunks_exact(2).take(self.drawing.floor().map_or(0, |floor| 64 * floor.columns())) {
            let (first, count) = self.visible_range(pair[0], pair[1], size.x);
            for passed in 0..count.min(size.x as usize) {
                self.work += 1;
                let (row, column) =
                    (y.rem_euclid(size.y) as usize, (first + passed as f64).rem_euclid(size.x) as usize);
                if !self.is_marked(row, column) {
                    self.set_cell(row, column, Cell::Glyph(self.turtle.glyph, Some(color)));
                }
            }
        }
    }
}
