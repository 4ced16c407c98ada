//! The textbook's elimination heuristic: always take the free square whose queen would remove the
//! fewest free squares. No queen is taken back, so it may get stuck.
//!
//! A queen's four lines meet only on her own square, so what she removes is the sum of their free
//! squares, less three. One pass over the free squares counts the lines, and another picks the best.

use super::Options;
use super::position::QueenPosition;
use crate::interrupt::{Interrupt, block_on};
use crate::message::PuzzleMessage;
use crate::puzzles::meter::{Halt, SearchEnd, WorkMeter};
use crate::puzzles::{Error, Square};

/// The largest size for which every square's elimination number is listed.
pub(super) const LARGEST_TABLE: u32 = 1000;

/// For each square in reading order, how many free squares a queen there would remove, her own
/// included; 0 if it is not free. The size may be up to 1,000.
pub fn elimination_numbers(options: &Options) -> Result<Vec<u32>, Error> {
    options.check()?;
    let size = options.size;
    if size > LARGEST_TABLE {
        return Err(Error::invalid(PuzzleMessage::TableTooLarge { largest: LARGEST_TABLE }));
    }
    let position = QueenPosition::new(options)?;
    let mut numbers = vec![0; (size * size) as usize];
    let note = |square: Square, removed| numbers[(square.row * size + square.column) as usize] = removed;
    block_on(rate_free_squares(&position, note, &mut WorkMeter::new(&Interrupt::never())))
        .map_err(|_| Error::Interrupted)?;
    Ok(numbers)
}

/// Ties go to the first square in reading order.
pub(super) async fn place(position: &mut QueenPosition, meter: &mut WorkMeter<'_>) -> Result<SearchEnd, Halt> {
    while position.depth() < position.free_rows.len() {
        let (mut fewest, mut best) = (u32::MAX, None);
        let mut scores = meter.shows_steps().then(Vec::new);
        let consider = |square, removed| {
            if let Some(scores) = &mut scores {
                scores.push((square, removed as i32));
            }
            if removed < fewest {
                (fewest, best) = (removed, Some(square));
            }
        };
        rate_free_squares(position, consider, meter).await?;
        let Some(queen) = best else { return Ok(SearchEnd::Stuck) };
        meter.chose(|| (queen, scores.unwrap_or_default()))?;
        position.place(queen);
    }
    Ok(SearchEnd::Solved)
}

/// Gives `rate` each free square with its elimination number. Each square of an empty row and column takes one try.
async fn rate_free_squares(
    position: &QueenPosition,
    mut rate: impl FnMut(Square, u32),
    meter: &mut WorkMeter<'_>,
) -> Result<(), Halt> {
    let (empty_rows, free_columns) = (position.empty_rows(meter).await?, position.free_columns(meter).await?);
    let mut free_on_line = vec![0; 6 * position.size as usize];
    for &row in &empty_rows {
        count_row(position, row, &free_columns, &mut free_on_line, meter)?;
        meter.pause().await;
    }
    for &row in &empty_rows {
        meter.work(free_columns.len() as u64)?;
        rate_row(position, row, &free_columns, &free_on_line, &mut rate);
        meter.pause().await;
    }
    Ok(())
}

fn count_row(
    position: &QueenPosition,
    row: u32,
    columns: &[u32],
    free_on_line: &mut [u32],
    meter: &mut WorkMeter,
) -> Result<(), Halt> {
    for square in columns.iter().map(|&column| Square::new(row, column)) {
        meter.try_one(1)?;
        let is_free = u32::from(position.lines.is_safe(square));
        for line in lines(position, square) {
            free_on_line[line] += is_free;
        }
    }
    Ok(())
}

fn rate_row(
    position: &QueenPosition,
    row: u32,
    columns: &[u32],
    free_on_line: &[u32],
    rate: &mut impl FnMut(Square, u32),
) {
    let squares = columns.iter().map(|&column| Square::new(row, column));
    for square in squares.filter(|&square| position.lines.is_safe(square)) {
        let sum: u32 = lines(position, square).iter().map(|&line| free_on_line[line]).sum();
        rate(square, sum - 3);
    }
}

/// Numbers a square's four lines: rows, columns, rising and falling diagonals, one kind after the other.
#[inline]
fn lines(position: &QueenPosition, square: Square) -> [usize; 4] {
    let (size, (rising, falling)) = (position.size as usize, position.lines.diagonals(square));
    [square.row as usize, size + square.column as usize, 2 * size + rising as usize, 4 * size + falling as usize]
}
