//! The two methods that make a whole placement and only then test it. The exhaustive one tries every placement, so it
//! meets every solution. The random one can only find a solution, and never prove that there is none.

use std::future::poll_fn;
use std::ops::ControlFlow;
use std::task::{Poll, ready};

use super::Options;
use super::position::QueenPosition;
use crate::puzzles::Square;
use crate::puzzles::meter::{Halt, SearchEnd, WorkMeter};
use crate::puzzles::random::Random;

/// Counts through all placements of one queen a row like an odometer, learning nothing from a
/// failure, and shows each solution to `visit` until that breaks.
pub(super) async fn every_placement(
    position: &mut QueenPosition,
    visit: &mut dyn FnMut(&QueenPosition) -> ControlFlow<()>,
    meter: &mut WorkMeter<'_>,
) -> Result<SearchEnd, Halt> {
    let (mut columns, mut turned) = (vec![0; position.free_rows.len()], 0);
    poll_fn(|_| advance(position, &mut columns, &mut turned, visit, meter)).await
}

/// `columns` are the odometer's wheels, of which those from `turned` on have changed since the last placement.
fn advance(
    position: &mut QueenPosition,
    columns: &mut [u32],
    turned: &mut usize,
    visit: &mut dyn FnMut(&QueenPosition) -> ControlFlow<()>,
    meter: &mut WorkMeter,
) -> Poll<Result<SearchEnd, Halt>> {
    let queens_from = |position: &QueenPosition, columns: &[u32], first: usize| -> Vec<Square> {
        position.free_rows.iter().zip(columns).skip(first).map(|(&row, &column)| Square::new(row, column)).collect()
    };
    loop {
        ready!(meter.poll_pause());
        meter.try_one(4)?;
        if meter.shows_steps() {
            queens_from(position, columns, *turned).into_iter().try_for_each(|queen| meter.placed(|| queen))?;
        }
        if place_all(position, |index| columns[index]) && visit(position).is_break() {
            return Poll::Ready(Ok(SearchEnd::Solved));
        }
        position.clear();
        let wheel = columns.iter().rposition(|&c| c + 1 < position.size);
        *turned = wheel.unwrap_or(0);
        if meter.shows_steps() {
            queens_from(position, columns, *turned)
                .into_iter()
                .rev()
                .try_for_each(|queen| meter.took_back(|| queen))?;
        }
        let Some(wheel) = wheel else {
            return Poll::Ready(Ok(SearchEnd::Exhausted));
        };
        columns[wheel] += 1;
        columns[wheel + 1..].fill(0);
    }
}

/// Shuffles the columns among the rows until the diagonals hold too. A shuffle is dealt only as far
/// as its first clash, since the rest cannot save it.
/// With [`Options::trials`] it deals that many, and counts in `lengths` how far each got.
pub(super) async fn random_placements(
    position: &mut QueenPosition,
    options: &Options,
    lengths: &mut Vec<u64>,
    meter: &mut WorkMeter<'_>,
) -> Result<SearchEnd, Halt> {
    let mut random = Random::new(options.seed, 0);
    let mut columns = position.free_columns(meter).await?;
    let mut ending = SearchEnd::Stuck;
    for _ in 0..options.trials.unwrap_or(u64::MAX) {
        meter.try_one(2)?;
        meter.pause().await;
        let deal = |index| {
            let drawn = random.between(index, columns.len());
            columns.swap(index, drawn);
            columns[index]
        };
        let is_solution = place_all(position, deal);
        if is_solution {
            ending = SearchEnd::Solved;
        }
        if meter.shows_steps() {
            // The queen that clashed is shown too.
            let dealt = position.free_rows.iter().zip(&columns).take(position.depth() + 1);
            let dealt = dealt.map(|(&row, &column)| Square::new(row, column));
            dealt.clone().try_for_each(|queen| meter.placed(|| queen))?;
            if !is_solution || options.trials.is_some() {
                dealt.rev().try_for_each(|queen| meter.took_back(|| queen))?;
            }
        }
        if options.trials.is_some() {
            let queens = position.placement.len();
            lengths.resize(lengths.len().max(queens + 1), 0);
            lengths[queens] += 1;
        } else if ending == SearchEnd::Solved {
            break;
        }
        meter.work(2 * position.depth() as u64)?;
        position.clear();
    }
    if ending == SearchEnd::Solved && options.trials.is_some() {
        // Every trial was taken back, and the best one is the result.
        meter.placed_all(position.best().iter().copied()).await?;
    }
    Ok(ending)
}

/// Places the queen of each free row in turn, up to the first that is attacked, and says whether all were safe.
fn place_all(position: &mut QueenPosition, mut column_of: impl FnMut(usize) -> u32) -> bool {
    (0..position.free_rows.len()).all(|index| {
        let queen = Square::new(position.free_rows[index], column_of(index));
        let is_safe = position.lines.is_safe(queen);
        if is_safe {
            position.place(queen);
        }
        is_safe
    })
}
