//! Completes given queens on a large board. That is NP-complete, so two methods take turns.
//!
//! Local search is quick when much of the board is free, but proves nothing. The exact search
//! always branches on the row or column with the fewest safe squares: every solution has a queen on
//! one of them, so it misses none, and it is quick when the board is crowded.

use super::min_conflicts;
use super::position::QueenPosition;
use crate::puzzles::Square;
use crate::puzzles::meter::{Halt, SearchEnd, WorkMeter};

pub(super) async fn search(
    position: &mut QueenPosition,
    seed: u64,
    meter: &mut WorkMeter<'_>,
) -> Result<SearchEnd, Halt> {
    let budget = meter.budget;
    let first_look = (budget / 100).min(5_000_000);
    meter.budget = first_look;
    match exact_search(position, meter).await {
        Err(Halt::OutOfBudget) => position.retreat(0, meter)?,
        decided => return decided,
    }
    meter.budget = budget / 10;
    match min_conflicts::search(position, seed, meter).await {
        Err(Halt::OutOfBudget) => meter.budget = budget,
        decided => return decided,
    }
    exact_search(position, meter).await
}

async fn exact_search(position: &mut QueenPosition, meter: &mut WorkMeter<'_>) -> Result<SearchEnd, Halt> {
    // The columns without a given queen.
    let columns = position.free_columns(meter).await?;
    // Squares to try, each with the number of queens that stand before it.
    let mut pending = Vec::new();
    while position.depth() < position.free_rows.len() {
        let choices = tightest_line(position, &columns, meter).await?;
        pending.extend(choices.into_iter().map(|square| (position.depth(), square)));
        let Some((depth, queen)) = pending.pop() else {
            return Ok(SearchEnd::Exhausted);
        };
        position.retreat(depth, meter)?;
        meter.placed(|| queen)?;
        position.place(queen);
    }
    Ok(SearchEnd::Solved)
}

/// The safe squares of the row or column that has the fewest. Each square looked at is a try.
async fn tightest_line(
    position: &QueenPosition,
    columns: &[u32],
    meter: &mut WorkMeter<'_>,
) -> Result<Vec<Square>, Halt> {
    let rows = || position.free_rows.iter().copied().filter(|&row| position.placement.column(row).is_none());
    let mut safe_in_column = vec![0; columns.len()];
    let mut tightest_row = (u32::MAX, 0);
    for row in rows() {
        let mut safe_in_row = 0;
        for (&column, safe_in_column) in columns.iter().zip(&mut safe_in_column) {
            meter.try_one(1)?;
            let is_safe = u32::from(position.lines.is_safe(Square::new(row, column)));
            safe_in_row += is_safe;
            *safe_in_column += is_safe;
        }
        tightest_row = tightest_row.min((safe_in_row, row));
        meter.pause().await;
    }
    let empty_columns = safe_in_column.iter().zip(columns).filter(|&(_, &column)| !position.lines.holds_column(column));
    let mut squares: Vec<_> = match empty_columns.min() {
        Some((&safe, &column)) if safe < tightest_row.0 => rows().map(|row| Square::new(row, column)).collect(),
        _ => columns.iter().map(|&column| Square::new(tightest_row.1, column)).collect(),
    };
    squares.retain(|&square| position.lines.is_safe(square));
    Ok(squares)
}
