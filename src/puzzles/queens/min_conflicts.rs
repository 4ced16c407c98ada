//! The min-conflicts local search. Every row and column always has one queen, so only diagonals can clash.
//!
//! First deal the columns row by row, drawing again while the square is attacked: on a large board
//! that leaves a few dozen clashes. Then take an attacked queen and exchange her column with the
//! partner, out of a sample, that leaves the fewest conflicts. If that stalls, start again.
//! It stops only when no diagonal holds two queens, so an answer is right; it proves nothing.

use std::future::poll_fn;
use std::task::{Poll, ready};

use super::holes::Holes;
use super::position::QueenPosition;
use crate::interrupt::{CHUNK, Interruptible};
use crate::puzzles::Square;
use crate::puzzles::meter::{Halt, SearchEnd, WorkMeter};
use crate::puzzles::random::Random;

const DRAWS_PER_ROW: usize = 128;
const PARTNERS: usize = 64;
const EXCHANGES_PER_CLASH: usize = 32;

pub(super) async fn search(
    position: &mut QueenPosition,
    seed: u64,
    meter: &mut WorkMeter<'_>,
) -> Result<SearchEnd, Halt> {
    let mut search = LocalSearch::new(position, seed, meter).await?;
    let ending = search.run(position, meter).await;
    position.offer(search.into_unsuspected_queens());
    ending
}

struct LocalSearch {
    /// The rows and columns that the given queens leave, paired up.
    queens: Vec<Square>,
    /// How many of `queens` are on the board.
    dealt: usize,
    /// Of every two queens that attack each other, at least one is listed here.
    suspects: Vec<usize>,
    diagonals: DiagonalCounts,
    random: Random,
}

impl LocalSearch {
    async fn new(position: &QueenPosition, seed: u64, meter: &mut WorkMeter<'_>) -> Interruptible<Self> {
        let mut diagonals = DiagonalCounts::new(position.size, position.lines.holes.clone(), meter)?;
        meter.pause().await;
        for (row, column) in (0..).zip(position.placement.columns()) {
            meter.work(1)?;
            if let Some(column) = column {
                diagonals.add(Square::new(row, column));
            }
        }
        let pairs = position.free_rows.iter().zip(position.free_columns(meter).await?);
        let queens =
            meter.collect(pairs.map(|(&row, column)| Square::new(row, column)), position.free_rows.len()).await?;
        Ok(Self { queens, dealt: 0, suspects: Vec::new(), diagonals, random: Random::new(seed, 0) })
    }

    /// Deals and repairs, again and again. A round that fails offers its queens to `position`.
    async fn run(&mut self, position: &mut QueenPosition, meter: &mut WorkMeter<'_>) -> Result<SearchEnd, Halt> {
        loop {
            match self.round(meter).await {
                Ok(true) => return Ok(SearchEnd::Solved),
                Err(Halt::Interrupted) => return Err(Halt::Interrupted),
                failed => {
                    position.offer(self.take_safe_queens(meter).await?);
                    failed?;
                }
            }
        }
    }

    async fn round(&mut self, meter: &mut WorkMeter<'_>) -> Result<bool, Halt> {
        poll_fn(|_| self.deal(meter)).await?;
        self.repair(meter).await
    }

    fn deal(&mut self, meter: &mut WorkMeter) -> Poll<Result<(), Halt>> {
        let count = self.queens.len();
        for index in self.dealt..count {
            ready!(meter.poll_pause());
            for _ in 0..DRAWS_PER_ROW.min(2 * count) {
                meter.try_one(4)?;
                let drawn = self.random.between(index, count);
                self.swap_columns(index, drawn);
                if self.diagonals.queens_through(self.queens[index]) == 0 {
                    break;
                }
            }
            meter.chose(|| (self.queens[index], Vec::new()))?;
            if self.diagonals.add(self.queens[index]) > 0 {
                self.suspects.push(index);
            }
            self.dealt += 1;
        }
        Poll::Ready(Ok(()))
    }

    async fn repair(&mut self, meter: &mut WorkMeter<'_>) -> Result<bool, Halt> {
        let count = self.queens.len();
        for _ in 0..EXCHANGES_PER_CLASH * self.suspects.len() {
            let Some(queen) = self.attacked_queen() else {
                break;
            };
            let (mut least, mut best, mut scores) = (0, queen, Vec::new());
            for _ in 0..PARTNERS.min(count) {
                meter.try_one(8)?;
                let partner = self.random.between(0, count);
                let change = self.exchange(queen, partner);
                self.exchange(queen, partner);
                if change <= least && partner != queen {
                    (least, best) = (change, partner);
                }
                if meter.shows_steps() && partner != queen {
                    scores.push((Square::new(self.queens[queen].row, self.queens[partner].column), change));
                }
            }
            if best != queen {
                self.show_exchange(queen, best, scores, meter)?;
            }
            self.exchange(queen, best);
            self.suspects.push(best);
            meter.pause().await;
        }
        Ok(self.attacked_queen().is_none())
    }

    /// A square's score is the change in attacking pairs if the queen goes there.
    fn show_exchange(
        &self,
        queen: usize,
        partner: usize,
        mut scores: Vec<(Square, i32)>,
        meter: &mut WorkMeter,
    ) -> Interruptible {
        let (queen, partner) = (self.queens[queen], self.queens[partner]);
        scores.sort_unstable();
        scores.dedup();
        meter.took_back(|| queen)?;
        meter.took_back(|| partner)?;
        meter.chose(|| (Square::new(queen.row, partner.column), scores))?;
        meter.chose(|| (Square::new(partner.row, queen.column), Vec::new()))
    }

    fn attacked_queen(&mut self) -> Option<usize> {
        while !self.suspects.is_empty() {
            let drawn = self.random.between(0, self.suspects.len());
            if self.is_attacked(self.suspects[drawn]) {
                return Some(self.suspects[drawn]);
            }
            self.suspects.swap_remove(drawn);
        }
        None
    }

    /// A queen counts herself on both of her diagonals.
    fn is_attacked(&self, index: usize) -> bool {
        self.diagonals.queens_through(self.queens[index]) > 2
    }

    /// Exchanges two queens' columns, and returns the change in the number of attacking pairs.
    fn exchange(&mut self, one: usize, other: usize) -> i32 {
        if one == other {
            return 0;
        }
        let before = self.diagonals.remove(self.queens[one]) + self.diagonals.remove(self.queens[other]);
        self.swap_columns(one, other);
        self.diagonals.add(self.queens[one]) + self.diagonals.add(self.queens[other]) - before
    }

    fn swap_columns(&mut self, one: usize, other: usize) {
        let column = self.queens[one].column;
        self.queens[one].column = std::mem::replace(&mut self.queens[other].column, column);
    }

    /// Empties the board queen by queen, keeping each one that none of those still on it attacks.
    async fn take_safe_queens(&mut self, meter: &mut WorkMeter<'_>) -> Interruptible<Vec<Square>> {
        let mut safe = Vec::with_capacity(self.dealt);
        for queens in self.queens[..self.dealt].chunks(CHUNK) {
            meter.work(4 * queens.len() as u64)?;
            meter.pause().await;
            queens.iter().try_for_each(|&queen| meter.took_back(|| queen))?;
            safe.extend(queens.iter().filter(|&&queen| self.diagonals.remove(queen) == 0));
        }
        self.suspects.clear();
        self.dealt = 0;
        Ok(safe)
    }

    /// The queens on the board without the suspects, so that none is attacked. The time grows only with the suspects,
    /// so an interrupted search ends promptly.
    fn into_unsuspected_queens(mut self) -> Vec<Square> {
        self.queens.truncate(self.dealt);
        self.suspects.sort_unstable();
        self.suspects.dedup();
        for &suspect in self.suspects.iter().rev() {
            self.queens.swap_remove(suspect);
        }
        self.queens
    }
}

/// The number of queens on each diagonal, in bytes so that a million rows stay in the cache.
/// A count that reaches 255 stays there, which can cost a solution but never fake one.
struct DiagonalCounts {
    size: usize,
    counts: Vec<u8>,
    /// A hole counts as one more queen that attacks its square.
    holes: Holes,
}

impl DiagonalCounts {
    fn new(size: u32, holes: Holes, meter: &mut WorkMeter) -> Interruptible<Self> {
        let size = size as usize;
        // Untouched zeros would be paged in by the first tries, each then taking microseconds.
        Ok(Self { size, counts: meter.interrupt.filled(0, 4 * size)?, holes })
    }

    fn through(&self, square: Square) -> [usize; 2] {
        let (row, column) = (square.row as usize, square.column as usize);
        [row + column, 3 * self.size + column - row]
    }

    fn queens_through(&self, square: Square) -> i32 {
        let diagonals = self.through(square).into_iter();
        diagonals.map(|line| i32::from(self.counts[line])).sum::<i32>() + i32::from(self.holes.contains(square))
    }

    /// Adds a queen, and returns how many she attacks.
    fn add(&mut self, queen: Square) -> i32 {
        let attacked = self.queens_through(queen);
        for line in self.through(queen) {
            self.counts[line] = self.counts[line].saturating_add(1);
        }
        attacked
    }

    /// Removes a queen, and returns how many she attacked.
    fn remove(&mut self, queen: Square) -> i32 {
        for line in self.through(queen) {
            self.counts[line] -= u8::from(self.counts[line] != u8::MAX);
        }
        self.queens_through(queen)
    }
}
