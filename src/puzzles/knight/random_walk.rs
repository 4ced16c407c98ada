//! Random walks: each move is drawn evenly from the legal ones, until there is none. A walk that visits
//! every square is a tour; a search that finds none proves nothing.
//!
//! Walks come in numbered batches, each with its own random stream, and batches are added up in
//! order. So a seed gives the same walks, table and tour on any number of threads.

use std::ops::ControlFlow;

use super::Path;
use super::goal::WalkGoal;
use super::grid::{Grid, GridIndex};
use crate::interrupt::Interruptible;
use crate::puzzles::meter::{Halt, SearchEnd, UNLIMITED, WorkMeter};
use crate::puzzles::parallel;
use crate::puzzles::random::Random;

const WALKS_PER_BATCH: u64 = 4096;
/// Each thread has its own grid, so a huge board gets fewer threads.
const MAX_GRID_BYTES: usize = 1 << 28;

/// For each set of moves, how many it has and their numbers.
static CHOICES: [(u8, [u8; 8]); 256] = {
    let mut table = [(0, [0; 8]); 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (moves, number) = (entry / 8, entry % 8);
        if moves >> number & 1 == 1 {
            let (count, numbers) = &mut table[moves];
            numbers[*count as usize] = number as u8;
            *count += 1;
        }
        entry += 1;
    }
    table
};

struct WalkBatch {
    lengths: Vec<u64>,
    /// The first walk that is the tour asked for, or else the first of the longest.
    best: Path,
    solved: bool,
}

/// Takes all the trials, if their number is given; otherwise walks until one is a tour.
pub(super) async fn search(
    goal: &WalkGoal<'_>,
    best: &mut Path,
    lengths: &mut Vec<u64>,
    meter: &mut WorkMeter<'_>,
) -> Result<SearchEnd, Halt> {
    let options = goal.puzzle.options;
    let walks = options.trials.unwrap_or(UNLIMITED).min(meter.budget);
    meter.budget = walks;
    let new_walker = || {
        let mut grid = None;
        async move |number: u64, meter: &mut WorkMeter| {
            let grid = match &mut grid {
                Some(grid) => grid,
                None => grid.insert(Grid::new(goal, meter).await?),
            };
            let walks = (walks - number * WALKS_PER_BATCH).min(WALKS_PER_BATCH);
            let random = Random::new(options.seed, number);
            walk_batch(goal, walks, grid, random, meter).await
        }
    };
    let mut solved = false;
    let add_up = |batch: WalkBatch, meter: &mut WorkMeter| {
        lengths.resize(lengths.len().max(batch.lengths.len()), 0);
        for (total, walks) in lengths.iter_mut().zip(batch.lengths) {
            *total += walks;
            meter.tries += walks;
        }
        if (batch.solved, batch.best.len()) > (solved, best.len()) {
            (solved, *best) = (batch.solved, batch.best);
        }
        if solved && options.trials.is_none() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let batches = walks.div_ceil(WALKS_PER_BATCH);
    let threads = options.threads.min(MAX_GRID_BYTES / options.size.area().max(options.grid_bytes() as usize / 2));
    parallel::run(threads, batches, meter, new_walker, add_up).await?;
    if solved && options.trials.is_some() {
        // Every trial was taken back, and the best one is the result.
        meter.placed_all(best.squares()).await?;
    }
    match solved {
        true => Ok(SearchEnd::Solved),
        false if options.trials == Some(walks) => Ok(SearchEnd::Stuck),
        false => Err(Halt::OutOfBudget),
    }
}

async fn walk_batch(
    goal: &WalkGoal<'_>,
    walks: u64,
    grid: &mut Grid<false>,
    mut random: Random,
    meter: &mut WorkMeter<'_>,
) -> Interruptible<WalkBatch> {
    let (mut cells, mut best, mut lengths) = (Vec::new(), Vec::new(), Vec::new());
    let (mut solved, options) = (false, goal.puzzle.options);
    for _ in 0..walks {
        meter.pause().await;
        let end = walk(grid, grid.cell(goal.start), &mut random, &mut cells);
        let is_tour = goal.is_reached(cells.len(), || grid.square(end));
        let length = if is_tour { goal.puzzle.area } else { cells.len() };
        meter.work(2 * length as u64)?;
        if meter.shows_steps() {
            cells.iter().try_for_each(|&cell| meter.placed(|| grid.square(cell)))?;
            if !is_tour || options.trials.is_some() {
                cells.iter().rev().try_for_each(|&cell| meter.took_back(|| grid.square(cell)))?;
            }
        }
        lengths.resize(lengths.len().max(length + 1), 0);
        lengths[length] += 1;
        if (is_tour, cells.len()) > (solved, best.len()) {
            solved = is_tour;
            best.clone_from(&cells);
        }
        if solved && options.trials.is_none() {
            break;
        }
    }
    let indices = best.into_iter().map(|cell| grid.index(cell)).collect();
    Ok(WalkBatch { lengths, best: Path::new(goal.puzzle, indices), solved })
}

/// Puts one walk in `cells` and returns its end. The grid is left empty again.
fn walk(grid: &mut Grid<false>, start: GridIndex, random: &mut Random, cells: &mut Vec<GridIndex>) -> GridIndex {
    cells.clear();
    let mut cell = start;
    loop {
        grid.visit(cell);
        cells.push(cell);
        let (count, numbers) = &CHOICES[usize::from(grid.free_moves(cell))];
        if *count == 0 {
            break;
        }
        let number = numbers[random.below((*count).into()) as usize];
        cell = grid.after(cell, number.into());
    }
    for &visited in cells.iter() {
        grid.leave(visited);
    }
    cell
}
