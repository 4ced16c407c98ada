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

mod board;
mod cycles;
mod group;
mod join;
mod needs;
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
use crate::message::PuzzleMessage;
use crate::puzzles::progress::{StepCounter, UNLIMITED};
use crate::puzzles::{Error, Size, Watcher};
use board::Board;
use needs::Needs;

/// A count of all the tours of a board that is best counted by halves.
pub(super) struct Halves {
    size: Size,
    board: Board,
    needs: Needs,
}

impl Halves {
    /// `None` for the counts that are left to the sweep of the whole board.
    pub fn of(options: &Options) -> Option<Self> {
        let (width, length) = existence::sides(options.size);
        let board = Board { width: width as usize, length: length as usize, closed: options.closed };
        // A closed tour passes through any start.
        let takes_all_tours = options.closed || options.start == Start::Unspecified;
        Needs::of(board).filter(|_| takes_all_tours).map(|needs| Self { size: options.size, board, needs })
    }

    /// Works on as many of the threads as the memory has room for.
    pub fn count(&self, options: &Options, watcher: Watcher) -> Result<u128, Error> {
        let Some(threads) = self.needs.threads_within(options.count_memory) else {
            let mebibytes = self.needs.mebibytes;
            return Err(Error::TooLarge(
                PuzzleMessage::CountNeedsMemory { size: self.size.to_string(), mebibytes }.into(),
            ));
        };
        let mut meter = StepCounter::new(watcher, UNLIMITED);
        Ok(self.board.count(threads.min(options.threads), &mut meter)?)
    }
}
