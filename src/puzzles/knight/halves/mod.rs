//! Counts the tours of a plain rectangle by halves, which reaches the chessboard.
//!
//! A knight cannot jump over two rows, so the two middle rows cut the board. Each half is swept from
//! its edge, square by square, choosing the moves of each square. All that matters for the rest is
//! the state of the frontier: how many moves each square has there (its degree), and which squares
//! are the two tips of one path (the matching). Choices that leave the same state are counted
//! together, and those that close a cycle are dropped.
//!
//! Every move belongs to just one half, so a closed tour is just one pair of states whose degrees add
//! up to 2 on every middle square and whose matchings make a single cycle. An open tour is a cycle
//! through an extra square that is a move away from all the others.
//!
//! On a board of even length each half is the other upside down, so one sweep serves for both.

mod cycles;
mod group;
mod join;
mod memory;
mod pages;
mod plan;
mod state;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::{Options, Start, existence};
use crate::interrupt::Interruptible;
use crate::message::PuzzleMessage;
use crate::puzzles::Error;
use crate::puzzles::meter::WorkMeter;
use join::Join;
use pages::PagePool;
use plan::{MiddleMoves, Plan};

/// A board with its short side across: from 3 to 8 wide, or to 7 for open tours, and at least 4 long.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Rectangle {
    width: usize,
    length: usize,
    closed: bool,
}

/// Counts on as many of the threads as the memory has room for. It is `None` if the board is not one that `memory` lists,
/// or if an open tour has a given start: those are left to the sweep of the whole board.
pub(super) async fn count(options: &Options, meter: &mut WorkMeter<'_>) -> Result<Option<u128>, Error> {
    let (width, length) = existence::sides(options.size);
    let board = Rectangle { width: width as usize, length: length as usize, closed: options.closed };
    // A closed tour passes through any start.
    let takes_all_tours = options.closed || options.start == Start::Unspecified;
    let Some((mebibytes, per_thread)) = memory::need(board).filter(|_| takes_all_tours) else { return Ok(None) };
    let spare = (options.count_memory >> 20).checked_sub(mebibytes).ok_or_else(|| {
        Error::too_large(PuzzleMessage::CountNeedsMemory { size: options.size.to_string(), mebibytes })
    })?;
    Ok(Some(board.count(options.threads.min(1 + spare / per_thread), meter).await?))
}

impl Rectangle {
    fn has_odd_area(self) -> bool {
        self.width * self.length % 2 == 1
    }

    /// Sweeps each half and joins them, for the number of undirected cycles, or of directed open tours.
    async fn count(self, threads: usize, meter: &mut WorkMeter<'_>) -> Interruptible<u128> {
        let rows = (self.length - 1) / 2;
        let plans = if self.length.is_multiple_of(2) {
            vec![Plan::new(self, rows, MiddleMoves::Half)]
        } else {
            // The middle moves multiply the states, so the smaller half takes them.
            vec![Plan::new(self, rows, MiddleMoves::Nothing), Plan::new(self, rows - 1, MiddleMoves::All)]
        };
        // In the progress reports, the sweeps are the first half of the work and the join is the second.
        let (steps, mut done) = (plans.iter().map(|plan| plan.steps.len() as u64).sum::<u64>(), 0);
        let (pool, mut tables) = (PagePool::default(), Vec::new());
        for plan in &plans {
            let mut table = table::initial(&pool, meter)?;
            for step in &plan.steps {
                meter.reached(done, 2 * steps);
                table = sweep::advance(table, step, &pool, threads, meter).await?;
                done += 1;
            }
            tables.push(table);
        }

        let (top, bottom) = (0, plans.len() - 1);
        let flipped = |(row, column)| (1 - row, column);
        let mirrored = |(row, column)| (row, self.width - 1 - column);
        // Equal halves of odd width share two middle moves that are each other's mirror image.
        let is_symmetric = top != bottom || self.width.is_multiple_of(2);
        let join = Join {
            top: &tables[top],
            bottom: &tables[bottom],
            slots: 2 * self.width + usize::from(!self.closed),
            to_bottom: plans[top].places_in(&plans[bottom], flipped),
            to_top: plans[bottom].places_in(&plans[top], flipped),
            mirror: is_symmetric.then(|| plans[top].places_in(&plans[top], mirrored)),
        };
        let cycles = join.run(threads, meter).await?;
        Ok(if self.closed { cycles } else { 2 * cycles })
    }
}
