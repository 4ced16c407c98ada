//! The textbook's accessibility heuristic: always go to the free square that has the fewest free
//! neighbours, since it is the likeliest to be cut off. No move is taken back, so it may get stuck.

use std::future::poll_fn;
use std::task::{Poll, ready};

use super::Path;
use super::goal::WalkGoal;
use super::grid::{Grid, GridIndex, numbers};
use crate::puzzles::meter::{Halt, SearchEnd, WorkMeter};

/// Ties go to the lowest move number; with `LOOKAHEAD`, first to the square whose own best move
/// reaches the lowest count.
pub(super) async fn walk<const LOOKAHEAD: bool>(
    goal: &WalkGoal<'_>,
    path: &mut Path,
    meter: &mut WorkMeter<'_>,
) -> Result<SearchEnd, Halt> {
    let mut grid = Grid::<true>::new(goal, meter).await?;
    path.indices.reserve_exact(goal.puzzle.area);
    let mut next = (None, Some(grid.cell(goal.start)));
    poll_fn(|_| advance::<LOOKAHEAD>(&mut grid, &mut next, path, meter)).await?;
    let last = || path.squares().next_back().unwrap_or(goal.start);
    if goal.is_reached(path.len(), last) { Ok(SearchEnd::Solved) } else { Ok(SearchEnd::Stuck) }
}

/// `next` is the move to make: from the path's last square, if it has one, to the square chosen, if one is free.
fn advance<const LOOKAHEAD: bool>(
    grid: &mut Grid<true>,
    next: &mut (Option<GridIndex>, Option<GridIndex>),
    path: &mut Path,
    meter: &mut WorkMeter,
) -> Poll<Result<(), Halt>> {
    while let (previous, Some(cell)) = *next {
        ready!(meter.poll_pause());
        meter.try_one(4)?;
        let scores = |from| grid.scores(from, grid.free_moves(from));
        meter.chose(|| (grid.square(cell), previous.map(scores).unwrap_or_default()))?;
        grid.visit(cell);
        path.indices.push(grid.index(cell));
        let chosen = free_neighbours(grid, cell).min_by_key(|&candidate| {
            let tie_break = LOOKAHEAD.then(|| lowest_count_after(grid, candidate));
            (grid.accessibility(candidate), tie_break)
        });
        *next = (Some(cell), chosen);
    }
    Poll::Ready(Ok(()))
}

fn free_neighbours(grid: &Grid<true>, cell: GridIndex) -> impl Iterator<Item = GridIndex> {
    numbers(grid.free_moves(cell)).map(move |number| grid.after(cell, number))
}

fn lowest_count_after(grid: &Grid<true>, cell: GridIndex) -> u8 {
    let counts = free_neighbours(grid, cell).map(|next| grid.accessibility(next));
    counts.min().unwrap_or(u8::MAX)
}
