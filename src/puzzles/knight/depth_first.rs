//! Depth-first search on its own stack: go on while a move is left, and otherwise take one back.
//! Given time it tries every path, so it finds a tour if there is one.

use std::future::poll_fn;
use std::task::{Poll, ready};

use super::Path;
use super::goal::WalkGoal;
use super::grid::{Grid, GridIndex, numbers};
use crate::interrupt::CHUNK;
use crate::puzzles::meter::{Halt, SearchEnd, WorkMeter};

/// Tries the moves in their order, or with `WARNSDORFF` those with the fewest onward moves first.
pub(super) async fn search<const WARNSDORFF: bool>(
    goal: &WalkGoal<'_>,
    path: &mut Path,
    meter: &mut WorkMeter<'_>,
) -> Result<SearchEnd, Halt> {
    let area = goal.puzzle.area;
    let grid = Grid::new(goal, meter).await?;
    let mut search = DepthFirstSearch::<WARNSDORFF> {
        next: (grid.cell(goal.start), 0),
        grid,
        cells: Vec::with_capacity(area),
        untried: Vec::with_capacity(area),
        longest: Vec::with_capacity(area),
        shared: 0,
    };
    let ending = poll_fn(|_| search.advance(goal, meter)).await;
    path.indices = search.longest;
    ending
}

struct DepthFirstSearch<const WARNSDORFF: bool> {
    grid: Grid<WARNSDORFF>,
    cells: Vec<GridIndex>,
    /// The square to step on next, and the moves from the path's last square among which it was chosen.
    next: (GridIndex, u8),
    /// For each square of the path, the moves from it that are still to try.
    untried: Vec<u8>,
    /// The longest path so far. Its squares are numbered as in a `Path`, so that an interrupted search can return at once.
    longest: Vec<u32>,
    /// The length of the common prefix of `longest` and `cells`, so that a new record copies only what is new.
    shared: usize,
}

impl<const WARNSDORFF: bool> DepthFirstSearch<WARNSDORFF> {
    fn advance(&mut self, goal: &WalkGoal, meter: &mut WorkMeter) -> Poll<Result<SearchEnd, Halt>> {
        let target = goal.target.map(|square| self.grid.cell(square));
        loop {
            ready!(meter.poll_pause());
            let (mut cell, choices) = self.next;
            meter.try_one(if WARNSDORFF { 4 } else { 2 })?;
            if WARNSDORFF {
                let scores = |&from| self.grid.scores(from, choices);
                meter.chose(|| (self.grid.square(cell), self.cells.last().map(scores).unwrap_or_default()))?;
            } else {
                meter.placed(|| self.grid.square(cell))?;
            }
            self.grid.visit(cell);
            self.cells.push(cell);
            let is_tour = goal.is_reached(self.cells.len(), || self.grid.square(cell));
            if is_tour || self.cells.len() > self.longest.len() {
                self.keep_as_longest();
            }
            if is_tour {
                return Poll::Ready(Ok(SearchEnd::Solved));
            }
            let is_cut_off = target.is_some_and(|target| self.grid.free_moves(target) == 0);
            let mut moves = if is_cut_off { 0 } else { self.grid.free_moves(cell) };
            let deepest = self.cells.len();
            while moves == 0 {
                meter.took_back(|| self.grid.square(cell))?;
                self.grid.leave(cell);
                self.cells.pop();
                self.shared = self.shared.min(self.cells.len());
                let (Some(&previous), Some(rest)) = (self.cells.last(), self.untried.pop()) else {
                    return Poll::Ready(Ok(SearchEnd::Exhausted));
                };
                (cell, moves) = (previous, rest);
                // On a huge board, one dead end can undo millions of moves.
                if (deepest - self.cells.len()).is_multiple_of(CHUNK) {
                    meter.work(CHUNK as u64)?;
                }
            }
            let number = self.choose(cell, moves);
            self.untried.push(moves & !(1 << number));
            self.next = (self.grid.after(cell, number), moves);
        }
    }

    fn choose(&self, cell: GridIndex, moves: u8) -> u32 {
        let onward = |&number: &u32| self.grid.accessibility(self.grid.after(cell, number));
        let best = WARNSDORFF.then(|| numbers(moves).min_by_key(onward));
        best.flatten().unwrap_or(moves.trailing_zeros())
    }

    fn keep_as_longest(&mut self) {
        self.longest.truncate(self.shared);
        self.longest.extend(self.cells[self.shared..].iter().map(|&cell| self.grid.index(cell)));
        self.shared = self.cells.len();
    }
}
