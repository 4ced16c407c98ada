//! Completes given queens on a large board. That is NP-complete, so two methods take turns.
//!
//! Local search is quick when much of the board is free, but proves nothing. The exact search
//! always branches on the row or column with the fewest safe squares: every solution has a queen on
//! one of them, so it misses none, and it is quick when the board is crowded.

use super::placement::EMPTY;
use super::position::Position;
use super::{Ending, min_conflicts};
use crate::puzzles::Square;
use crate::puzzles::progress::{Halt, Meter};

pub(super) fn search(position: &mut Position, seed: u64, meter: &mut Meter) -> Result<Ending, Halt> {
    position.stop_tracing();
    let budget = meter.budget;
    let first_look = (budget / 100).min(5_000_000);
    let mut exact = Exact::new(position);
    meter.budget = first_look;
    match exact.search(position, meter) {
        Err(Halt::OutOfBudget) => position.clear(),
        decided => return decided,
    }
    meter.budget = budget / 10;
    match min_conflicts::search(position, seed, meter) {
        Err(Halt::OutOfBudget) => meter.budget = budget,
        decided => return decided,
    }
    exact.search(position, meter)
}

struct Exact {
    /// The rows that are still empty.
    rows: Vec<u32>,
    /// The columns without a given queen, and how many safe squares each has.
    columns: Vec<u32>,
    safe_in_column: Vec<u32>,
}

impl Exact {
    fn new(position: &Position) -> Self {
        Self { rows: Vec::new(), columns: position.free_columns(), safe_in_column: Vec::new() }
    }

    fn search(&mut self, position: &mut Position, meter: &mut Meter) -> Result<Ending, Halt> {
        // Squares to try, each with the number of queens that stand before it.
        let mut pending = Vec::new();
        while position.depth() < position.free_rows.len() {
            let choices = self.tightest_line(position, meter)?;
            pending.extend(choices.into_iter().map(|square| (position.depth(), square)));
            let Some((depth, queen)) = pending.pop() else {
                return Ok(Ending::Exhausted);
            };
            while position.depth() > depth {
                position.take_back();
            }
            position.place(queen);
        }
        Ok(Ending::Solution)
    }

    /// The safe squares of the row or column that has the fewest. Each square looked at is a try.
    fn tightest_line(&mut self, position: &Position, meter: &mut Meter) -> Result<Vec<Square>, Halt> {
        let is_empty = |&&row: &&u32| position.columns[row as usize] == EMPTY;
        self.rows.clear();
        self.rows.extend(position.free_rows.iter().filter(is_empty));
        self.safe_in_column.clear();
        self.safe_in_column.resize(self.columns.len(), 0);
        let mut tightest_row = (u32::MAX, 0);
        for &row in &self.rows {
            let mut safe_in_row = 0;
            for (&column, safe_in_column) in self.columns.iter().zip(&mut self.safe_in_column) {
                meter.try_one(1)?;
                let is_safe = u32::from(position.is_safe(Square::new(row, column)));
                safe_in_row += is_safe;
                *safe_in_column += is_safe;
            }
            tightest_row = tightest_row.min((safe_in_row, row));
        }
        let columns = self.safe_in_column.iter().zip(&self.columns);
        let empty_columns = columns.filter(|&(_, &column)| !position.holds_column(column));
        let mut squares: Vec<_> = match empty_columns.min() {
            Some((&safe, &column)) if safe < tightest_row.0 => {
                let rows = self.rows.iter();
                rows.map(|&row| Square::new(row, column)).collect()
            }
            _ => {
                let (row, columns) = (tightest_row.1, self.columns.iter());
                columns.map(|&column| Square::new(row, column)).collect()
            }
        };
        squares.retain(|&square| position.is_safe(square));
        Ok(squares)
    }
}
