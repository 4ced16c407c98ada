//! The textbook's elimination heuristic: always take the free square whose queen would remove the
//! fewest free squares. No queen is taken back, so it may get stuck.
//!
//! A queen's four lines meet only on her own square, so what she removes is the sum of their free
//! squares, less three. One pass over the free squares counts the lines, and another picks the best.

use super::Options;
use super::position::QueenPosition;
use crate::interrupt::Interrupt;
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
    rate_free_squares(&position, note, &mut WorkMeter::new(&Interrupt::never())).map_err(|_| Error::Interrupted)?;
    Ok(numbers)
}

/// Ties go to the first square in reading order.
pub(super) fn place(position: &mut QueenPosition, meter: &mut WorkMeter) -> Result<SearchEnd, Halt> {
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
        rate_free_squares(position, consider, meter)?;
        let Some(queen) = best else { return Ok(SearchEnd::Stuck) };
        meter.chose(|| (queen, scores.unwrap_or_default()))?;
        position.place(queen);
    }
    Ok(SearchEnd::Solved)
}

/// Gives `rate` each free square with its elimination number. Each square of an empty row and column takes one try.
fn rate_free_squares(
    position: &QueenPosition,
    mut rate: impl FnMut(Square, u32),
    meter: &mut WorkMeter,
) -> Result<(), Halt> {
    let size = position.size as usize;
    let (empty_rows, free_columns) = (position.empty_rows(meter)?, position.free_columns(meter)?);
    // Rows, columns, rising and falling diagonals, one after the other.
    let mut free_on_line = vec![0; 6 * size];
    let lines = |square: Square| {
        let (rising, falling) = position.lines.diagonals(square);
        [square.row as usize, size + square.column as usize, 2 * size + rising as usize, 4 * size + falling as usize]
    };
    for &row in &empty_rows {
        for square in free_columns.iter().map(|&column| Square::new(row, column)) {
            meter.try_one(1)?;
            let is_free = u32::from(position.lines.is_safe(square));
            for line in lines(square) {
                free_on_line[line] += is_free;
            }
        }
    }
    for &row in &empty_rows {
        meter.work(free_columns.len() as u64)?;
        let squares = free_columns.iter().map(|&column| Square::new(row, column));
        for square in squares.filter(|&square| position.lines.is_safe(square)) {
            let sum: u32 = lines(square).iter().map(|&line| free_on_line[line]).sum();
            rate(square, sum - 3);
        }
    }
    Ok(())
}
