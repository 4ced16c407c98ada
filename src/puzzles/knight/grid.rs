//! The board as the searches see it: a byte a square, inside a border of blocked cells, so that a move needs no test for the edge.

use super::goal::WalkGoal;
use crate::interrupt::Interruptible;
use crate::puzzles::meter::WorkMeter;
use crate::puzzles::{Size, Square};

/// The index of a square in a [`Grid`].
pub(super) type GridIndex = u32;

/// Added to the cell of a visited square.
const TAKEN: u8 = 0x80;
/// A border cell. Visits to its up to 8 neighbours count it down, but never below `TAKEN`.
const OFF_BOARD: u8 = TAKEN + 8;

/// Which squares are free and, if `COUNTED`, how many free neighbours each has.
pub(super) struct Grid<const COUNTED: bool> {
    size: Size,
    border: u32,
    width: u32,
    offsets: [i32; 8],
    distinct_moves: u8,
    cells: Vec<u8>,
}

impl<const COUNTED: bool> Grid<COUNTED> {
    /// Holes, and an end that is kept back, count as visited.
    pub async fn new(goal: &WalkGoal<'_>, meter: &mut WorkMeter<'_>) -> Interruptible<Self> {
        let (size, leaper) = (goal.puzzle.size, goal.puzzle.leaper);
        let (moves, (_, border)) = (leaper.moves(), leaper.leap());
        let width = size.columns + 2 * border;
        let mut grid = Self {
            size,
            border,
            width,
            offsets: moves.map(|(down, right)| down * width as i32 + right),
            distinct_moves: leaper.distinct_moves(),
            cells: meter.interrupt.filled(OFF_BOARD, (size.rows + 2 * border) as usize * width as usize)?,
        };
        for row in 0..size.rows {
            grid.count_moves(row, moves, meter)?;
            meter.pause().await;
        }
        if goal.length < size.area() {
            for square in (0..size.area() as u32).map(|index| size.square(index)) {
                if !goal.puzzle.contains(square) || goal.kept_back == Some(square) {
                    grid.visit(grid.cell(square));
                }
                meter.work(1)?;
            }
        }
        Ok(grid)
    }

    /// Gives each square of a row the number of its moves that stay on the board.
    fn count_moves(&mut self, row: u32, moves: [(i32, i32); 8], meter: &mut WorkMeter) -> Interruptible {
        let size = self.size;
        for column in 0..size.columns {
            let on_board = |&&(down, right): &&(i32, i32)| {
                row.wrapping_add_signed(down) < size.rows && column.wrapping_add_signed(right) < size.columns
            };
            let cell = self.cell(Square::new(row, column));
            self.cells[cell as usize] = moves.iter().filter(on_board).count() as u8;
            meter.work(1)?;
        }
        Ok(())
    }

    pub fn cell(&self, square: Square) -> GridIndex {
        (square.row + self.border) * self.width + square.column + self.border
    }

    pub fn square(&self, cell: GridIndex) -> Square {
        Square::new(cell / self.width - self.border, cell % self.width - self.border)
    }

    /// The number that a `Path` has for the cell's square.
    #[inline]
    pub fn index(&self, cell: GridIndex) -> u32 {
        self.size.index(self.square(cell))
    }

    #[inline]
    pub fn after(&self, cell: GridIndex, move_number: u32) -> GridIndex {
        cell.wrapping_add_signed(self.offsets[move_number as usize % 8])
    }

    /// The moves from `cell` to a free square, one bit each.
    #[inline]
    pub fn free_moves(&self, cell: GridIndex) -> u8 {
        (0..8).fold(0, |moves, number| {
            let is_free = self.cells[self.after(cell, number) as usize] < TAKEN;
            moves | u8::from(is_free) << number
        }) & self.distinct_moves
    }

    #[inline]
    pub fn visit(&mut self, cell: GridIndex) {
        self.cells[cell as usize] += TAKEN;
        if COUNTED {
            for number in 0..8 {
                let neighbour = self.after(cell, number);
                self.cells[neighbour as usize] -= 1;
            }
        }
    }

    #[inline]
    pub fn leave(&mut self, cell: GridIndex) {
        self.cells[cell as usize] -= TAKEN;
        if COUNTED {
            for number in 0..8 {
                let neighbour = self.after(cell, number);
                self.cells[neighbour as usize] += 1;
            }
        }
    }

    /// The number of free neighbours of a free square. Only a `COUNTED` grid keeps it up to date.
    #[inline]
    pub fn accessibility(&self, cell: GridIndex) -> u8 {
        self.cells[cell as usize]
    }

    /// Where these moves from `cell` lead, each square with its accessibility.
    pub fn scores(&self, cell: GridIndex, moves: u8) -> Vec<(Square, i32)> {
        let cells = numbers(moves).map(|number| self.after(cell, number));
        cells.map(|cell| (self.square(cell), self.accessibility(cell).into())).collect()
    }
}

/// The numbers of the moves in a set, lowest first.
pub(super) fn numbers(mut moves: u8) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (moves != 0).then(|| moves.trailing_zeros());
        moves &= moves.wrapping_sub(1);
        lowest
    })
}
