//! The board during a search: its queens, the lines they hold, and the best that was seen.

use super::Options;
use super::holes::Holes;
use super::lines::AttackedLines;
use super::placement::{Placement, set_up};
use crate::interrupt::{CHUNK, Interruptible};
use crate::puzzles::meter::{Halt, WorkMeter};
use crate::puzzles::{Error, Square};

/// After an interrupt, there is time to set up this many queens of the best placement.
const MOST_QUEENS_AFTER_STOP: usize = 1 << 24;

pub(super) struct QueenPosition {
    pub size: u32,
    /// The queens that stand now, and their lines.
    pub placement: Placement,
    pub lines: AttackedLines,
    /// The rows without a given queen. The search fills this in, since that takes long on a large board.
    pub free_rows: Vec<u32>,
    /// The queens that the search has placed, in order.
    added: Vec<Square>,
    /// The longest that `added` has been.
    best: Vec<Square>,
    /// The length of the common prefix of `best` and `added`, so that a new record copies only what is new.
    shared: usize,
}

impl QueenPosition {
    /// The board with the given queens on it.
    pub fn new(options: &Options) -> Result<Self, Error> {
        let (placement, mut lines) = set_up(options.size, &options.place)?;
        lines.holes = Holes::new(&options.holes);
        Ok(Self {
            size: options.size,
            placement,
            lines,
            free_rows: Vec::new(),
            added: Vec::new(),
            best: Vec::new(),
            shared: 0,
        })
    }

    /// The rows that have no queen now.
    pub async fn empty_rows(&self, meter: &mut WorkMeter<'_>) -> Interruptible<Vec<u32>> {
        meter.collect((0..self.size).filter(|&row| self.placement.column(row).is_none()), self.missing_queens()).await
    }

    /// The columns that have no queen now.
    pub async fn free_columns(&self, meter: &mut WorkMeter<'_>) -> Interruptible<Vec<u32>> {
        meter.collect((0..self.size).filter(|&column| !self.lines.holds_column(column)), self.missing_queens()).await
    }

    fn missing_queens(&self) -> usize {
        self.size as usize - self.placement.len()
    }

    /// How many queens the search has standing.
    #[inline]
    pub fn depth(&self) -> usize {
        self.added.len()
    }

    /// Places a queen on a safe square of an empty row.
    #[inline]
    pub fn place(&mut self, queen: Square) {
        self.placement.add(queen);
        self.lines.toggle(queen);
        self.added.push(queen);
        if self.added.len() > self.best.len() {
            self.best.truncate(self.shared);
            self.best.extend(&self.added[self.shared..]);
            self.shared = self.added.len();
        }
    }

    /// Removes the search's latest queen.
    #[inline]
    pub fn take_back(&mut self) -> Option<Square> {
        let queen = self.added.pop()?;
        self.placement.remove(queen);
        self.lines.toggle(queen);
        self.shared = self.shared.min(self.added.len());
        Some(queen)
    }

    /// Removes all but the given queens.
    #[inline]
    pub fn clear(&mut self) {
        while self.take_back().is_some() {}
    }

    /// Takes back queens until `depth` of the search's are left, and shows each step.
    pub fn retreat(&mut self, depth: usize, meter: &mut WorkMeter) -> Interruptible {
        while self.depth() > depth {
            self.take_back().map_or(Ok(()), |queen| meter.took_back(|| queen))?;
        }
        Ok(())
    }

    /// The most queens that the search has had standing.
    pub fn best(&self) -> &[Square] {
        &self.best
    }

    /// Keeps `queens` if they are the most so far, for a method that has a board of its own. They must not attack each
    /// other or the given ones.
    pub fn offer(&mut self, queens: Vec<Square>) {
        if queens.len() > self.best.len() {
            (self.best, self.shared) = (queens, 0);
        }
    }

    /// Puts the most queens that stood at once back on the board. If the interrupt stops that,
    /// `ending` is changed to say so.
    pub async fn into_best<T>(mut self, ending: &mut Result<T, Halt>, meter: &mut WorkMeter<'_>) -> Placement {
        self.added.into_iter().for_each(|queen| self.placement.remove(queen));
        for (done, queens) in (0..).step_by(CHUNK).zip(self.best.chunks(CHUNK)) {
            if matches!(ending, Err(Halt::Interrupted)) {
                if done >= MOST_QUEENS_AFTER_STOP {
                    break;
                }
            } else if done > 0 && meter.work(CHUNK as u64).is_err() {
                *ending = Err(Halt::Interrupted);
            }
            queens.iter().for_each(|&queen| self.placement.add(queen));
            meter.pause().await;
        }
        self.placement
    }
}
