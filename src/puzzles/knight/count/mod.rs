//! Counts tours without listing them, by dynamic programming over a frontier.
//!
//! A tour is a set of moves that gives every square two (an end of an open tour, one) and is connected. The moves are
//! chosen square by square, and choices that leave the rest of the board the same task are counted together.
//!
//! `halves` counts the knight's tours of a board up to 8 squares wide. `any_board` is far slower, but takes any leaper and
//! any shape. Open tours of a board that is 8 wide, and those of a shard, are counted by `pairs` of ends.

mod any_board;
mod frontier;
mod pairs;
mod rough_size;
mod sampling;
mod schedule;
mod tally;

use std::fmt;

use dashu_int::UBig;

use super::halves::{self, Layout};
use super::puzzle::Puzzle;
use super::{Leaper, Method, Options, Start, cycles, residues};
use crate::interrupt::{Interrupt, block_on};
use crate::message::PuzzleMessage;
use crate::puzzles::meter::WorkMeter;
use crate::puzzles::{Error, Square};

#[cfg(test)]
pub(super) use any_board::count as count_move_by_move;

/// A number of tours, of any size. It displays in full, and converts to a `u128` if it fits.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(pub(crate) UBig);

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<u128> for Count {
    fn from(count: u128) -> Self {
        Self(count.into())
    }
}

impl std::str::FromStr for Count {
    type Err = Error;

    fn from_str(digits: &str) -> Result<Self, Error> {
        digits.parse().map(Self).map_err(|_| Error::invalid(PuzzleMessage::NotACount { text: digits.into() }))
    }
}

impl Count {
    /// The number, if it is below 2¹²⁸.
    pub fn to_u128(&self) -> Option<u128> {
        (&self.0).try_into().ok()
    }
}

impl PartialEq<u128> for Count {
    fn eq(&self, other: &u128) -> bool {
        self.to_u128() == Some(*other)
    }
}

impl std::iter::Sum for Count {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        Self(counts.map(|count| count.0).sum())
    }
}

/// The number of directed tours, from every square or from the start that is given. If they must
/// be closed, the number of undirected cycles, all of which pass through any start.
pub fn count(options: &Options, interrupt: &Interrupt) -> Result<Count, Error> {
    block_on(count_async(options, interrupt))
}

pub(crate) async fn count_async(options: &Options, interrupt: &Interrupt<'_>) -> Result<Count, Error> {
    let puzzle = Puzzle::new(options)?;
    if options.method != Method::Auto || options.budget.is_some() {
        return Err(Error::invalid(PuzzleMessage::CountWithMethod));
    }
    let meter = &mut WorkMeter::new(interrupt);
    let start = (options.start != Start::Unspecified && !options.closed).then(|| puzzle.first_square());
    let owns = |unit| options.shard.is_none_or(|shard| shard.owns(unit));
    // Any two squares stand for the ends here, since only their number decides whether the halves have room.
    let pairs_fit = || layout(&puzzle, &[Square::default(); 2]).is_some();
    let is_divided = !options.closed
        && puzzle.area > 1
        && (options.shard.is_some() || layout(&puzzle, &given_ends(&puzzle, start)).is_none() && pairs_fit());
    if !is_divided {
        return Ok(Count(if owns(0) { undivided(&puzzle, start, meter).await? } else { UBig::ZERO }));
    }
    if options.shard.is_none() {
        // On a sparse board, one count move by move is quicker than one by halves for each pair.
        const TRIAL_MEMORY: usize = 32 << 20;
        let has_pairs = puzzle.area <= pairs::MOST_SQUARES;
        let count_memory = if has_pairs { options.count_memory.min(TRIAL_MEMORY) } else { options.count_memory };
        match any_board::count(&Puzzle::new(&Options { count_memory, ..options.clone() })?, meter).await {
            Err(Error::TooLarge(_)) if has_pairs => {}
            counted => return counted.map(Count),
        }
    } else if puzzle.area > pairs::MOST_SQUARES {
        let (size, most) = (options.size.to_string(), pairs::MOST_SQUARES);
        return Err(Error::too_large(PuzzleMessage::TooLargeForPairs { size, most }));
    }
    let classes = (0..).zip(pairs::classes(&puzzle, start, meter)?).filter(|&(unit, _)| owns(unit));
    let (classes, mut total) = (Vec::from_iter(classes), UBig::ZERO);
    let between = |[first, last]: [Square; 2]| Options { start: Start::At(first), end: Some(last), ..options.clone() };
    let mut layouts = Vec::new();
    // On a large board some pairs stand for all, so that a refusal comes within a second.
    for &(_, (ends, _)) in classes.iter().step_by(classes.len() * puzzle.area / 100_000 + 1) {
        if cycles::obstacle(&Puzzle::new(&between(ends))?, Some(ends[0]), meter).await?.is_none() {
            layouts.extend(layout(&puzzle, &ends));
        }
    }
    halves::admit_all(&layouts, options, meter).await?;
    for (done, &(_, (ends, directed))) in classes.iter().enumerate() {
        meter.enter_part(done, classes.len());
        total += undivided(&Puzzle::new(&between(ends))?, Some(ends[0]), meter).await? * directed;
    }
    Ok(Count(total))
}

fn given_ends(puzzle: &Puzzle, start: Option<Square>) -> Vec<Square> {
    start.into_iter().chain(puzzle.options.end).collect()
}

fn layout(puzzle: &Puzzle, ends: &[Square]) -> Option<Layout> {
    (puzzle.leaper == Leaper::KNIGHT && puzzle.area <= residues::MOST_SQUARES).then(|| Layout::of(puzzle, ends))?
}

async fn undivided(puzzle: &Puzzle<'_>, start: Option<Square>, meter: &mut WorkMeter<'_>) -> Result<UBig, Error> {
    let ends = given_ends(puzzle, start);
    if puzzle.options.is_plain() && cycles::obstacle(puzzle, start, meter).await?.is_some() {
        return Ok(UBig::ZERO);
    }
    let Some(layout) = layout(puzzle, &ends) else { return any_board::count(puzzle, meter).await };
    if cycles::obstacle(puzzle, start, meter).await?.is_some() {
        return Ok(UBig::ZERO);
    }
    let directions = if puzzle.options.closed || !ends.is_empty() { 1_u8 } else { 2 };
    Ok(halves::count(&layout, puzzle.options, meter).await? * directions)
}
