//! Chooses how to count solutions: by [`halves`] on the empty boards where that is quickest, by the
//! search of [`units`] on most others and for every shard, and one by one where neither applies.

mod halves;
mod units;

use std::ops::ControlFlow;

use super::kernel::{MAX_COLUMNS, MIN_ROWS};
use super::{Method, Options, check, each_solution_async};
use crate::interrupt::{Interrupt, block_on};
use crate::message::PuzzleMessage;
use crate::puzzles::meter::WorkMeter;
use crate::puzzles::{Error, Outcome};
use units::UNIT_QUEENS;

/// The most bytes for a count by halves.
const MEMORY: usize = 256 << 20;
/// With more rows to fill than this, no count would ever end.
const MAX_FREE_ROWS: usize = 64;

/// The number of solutions. With [`Method::Auto`] it is counted without a list; [`Method::Backtrack`] and
/// [`Method::Exhaustive`] count one by one, and running out of budget is an error.
pub fn count(options: &Options, interrupt: &Interrupt) -> Result<u128, Error> {
    block_on(count_async(options, interrupt))
}

pub(crate) async fn count_async(options: &Options, interrupt: &Interrupt<'_>) -> Result<u128, Error> {
    options.check()?;
    let (size, given) = (options.size, &options.place);
    if !given.is_empty() {
        check(size, given)?;
    }
    let free_rows = size as usize - given.len();
    if size > MAX_COLUMNS && (given.is_empty() || free_rows > MAX_FREE_ROWS) {
        return Err(Error::too_large(PuzzleMessage::TooManyQueensToCount {
            size,
            most: MAX_COLUMNS,
            free_rows: MAX_FREE_ROWS,
        }));
    }
    let suits_kernel = options.method == Method::Auto
        && options.budget.is_none()
        && size <= MAX_COLUMNS
        && free_rows >= UNIT_QUEENS + MIN_ROWS
        && (options.is_empty_board() || !options.unique);
    if !suits_kernel {
        return count_one_by_one(options, interrupt).await;
    }
    let meter = &mut WorkMeter::new(interrupt);
    meter.reached(0, 1);
    let kernel = options.kernel.or_portable_if_wrong(meter).await?;
    let is_whole = options.is_empty_board() && options.shard.is_none();
    let Some(room) = halves::threads_within(size, MEMORY).filter(|_| is_whole) else {
        return Ok(units::count(options, kernel, meter).await?);
    };
    let total = halves::count(size, kernel, options.threads.min(room), meter).await?;
    // Burnside's lemma: the families are as many as the solutions that a symmetry keeps, on average.
    Ok(if options.unique { (total + units::kept_by_turns(size, meter).await?) / 8 } else { total })
}

async fn count_one_by_one(options: &Options, interrupt: &Interrupt<'_>) -> Result<u128, Error> {
    let mut total = 0;
    let mut add = |_: &[u32]| {
        total += 1;
        ControlFlow::Continue(())
    };
    match each_solution_async(&Options { limit: None, ..options.clone() }, &mut add, interrupt).await? {
        Outcome::Solved | Outcome::Impossible(_) => Ok(total),
        Outcome::Interrupted => Err(Error::Interrupted),
        Outcome::Stuck(reason) | Outcome::OutOfBudget(reason) => {
            Err(Error::OutOfBudget(PuzzleMessage::CountCutShort { reason, total }.into()))
        }
    }
}
