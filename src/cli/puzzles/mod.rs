//! `turtle knight` and `turtle queens`.

mod all_starts;
mod board_flags;
mod compare;
mod first_queens;
mod flags;
mod json;
mod knight;
mod listing;
mod output;
mod picture;
mod queens;
mod shards;
mod solutions;
mod steps;
mod tables;
mod tour_search;
mod tours;
mod watch;

pub use knight::{KnightArgs, knight};
pub use queens::{QueensArgs, queens};

use turtle_logo::puzzles::Error;

use crate::failure::Failure;
use crate::reasons;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Interrupted => Self::Interrupted,
            other => Self::Usage(reasons::translated(other)),
        }
    }
}
