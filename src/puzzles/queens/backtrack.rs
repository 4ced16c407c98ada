//! The classic depth-first search: put a queen on the next row's leftmost safe square, and where
//! there is none, move the previous queen on. It skips only placements that already hold an attack,
//! so it meets every solution, in lexicographic order. The position itself is its stack.

use std::future::poll_fn;
use std::ops::{ControlFlow, RangeFrom};
use std::task::{Poll, ready};

use super::Shard;
use super::position::QueenPosition;
use crate::interrupt::Interruptible;
use crate::puzzles::Square;
use crate::puzzles::meter::{Halt, SearchEnd, UNLIMITED, WorkMeter};

/// Placements of this many queens are the units that shards share, and that measure progress.
const UNIT_DEPTH: usize = 3;

/// Shows each solution to `visit`, until that breaks.
pub(super) async fn search(
    position: &mut QueenPosition,
    shard: Option<Shard>,
    visit: &mut dyn FnMut(&QueenPosition) -> ControlFlow<()>,
    meter: &mut WorkMeter<'_>,
) -> Result<SearchEnd, Halt> {
    let mut cursor = Cursor { column: 0, units: 0.. };
    poll_fn(|_| advance(position, &mut cursor, shard, visit, meter)).await
}

/// What the search keeps besides the position.
struct Cursor {
    /// The first column to try in the next free row.
    column: u32,
    /// The numbers of the units that are still to come.
    units: RangeFrom<u64>,
}

fn advance(
    position: &mut QueenPosition,
    cursor: &mut Cursor,
    shard: Option<Shard>,
    visit: &mut dyn FnMut(&QueenPosition) -> ControlFlow<()>,
    meter: &mut WorkMeter,
) -> Poll<Result<SearchEnd, Halt>> {
    let unit_depth = UNIT_DEPTH.min(position.free_rows.len());
    loop {
        ready!(meter.poll_pause());
        // Column 0 means that the search has just come down to this row.
        let is_unit = position.depth() == unit_depth && cursor.column == 0;
        if is_unit && meter.budget == UNLIMITED {
            report_unit(position, unit_depth, meter);
        }
        let is_skipped = is_unit && shard.zip(cursor.units.next()).is_some_and(|(s, n)| !s.owns(n));
        let next = match position.free_rows.get(position.depth()) {
            _ if is_skipped => None,
            Some(&row) => next_safe(position, Square::new(row, cursor.column), meter)?,
            None if visit(position).is_break() => return Poll::Ready(Ok(SearchEnd::Solved)),
            None => {
                meter.work(position.size.into())?;
                None
            }
        };
        if let Some(queen) = next {
            meter.try_one(2)?;
            meter.placed(|| queen)?;
            position.place(queen);
            cursor.column = 0;
        } else if let Some(queen) = position.take_back() {
            meter.took_back(|| queen)?;
            cursor.column = queen.column + 1;
        } else {
            return Poll::Ready(Ok(SearchEnd::Exhausted));
        }
    }
}

#[inline]
fn next_safe(position: &QueenPosition, mut square: Square, meter: &mut WorkMeter) -> Interruptible<Option<Square>> {
    while square.column < position.size {
        let skipped = position.lines.safe_squares(square).trailing_zeros();
        square.column += skipped;
        if skipped < u64::BITS {
            break;
        }
        meter.work(1)?;
    }
    Ok((square.column < position.size).then_some(square))
}

/// The first queens' columns, read as digits, tell how far the search has come.
fn report_unit(position: &QueenPosition, depth: usize, meter: &mut WorkMeter) {
    let size = u64::from(position.size);
    let rows = position.free_rows[..depth].iter().take(2);
    let (done, total) = rows.fold((0, 1), |(done, total), &row| {
        let column = u64::from(position.placement.column(row).unwrap_or(0));
        (done * size + column, total * size)
    });
    meter.reached(done, total);
}
