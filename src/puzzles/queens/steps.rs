//! The steps of a search for a solution, for printing and for animation.

use super::elimination::LARGEST_TABLE;
use super::{Method, Options, attempt};
use crate::drawing::SearchStep;
use crate::interrupt::Interrupt;
use crate::message::PuzzleMessage;
use crate::puzzles::{Error, OnStep, steps};

/// Hands over what [`solve`](super::solve) does with the same options, up to their limit, in constant memory.
/// The given queens come first.
pub fn each_step(options: &Options, on_step: OnStep, interrupt: &Interrupt) -> Result<(), Error> {
    if options.method == Method::Elimination && options.size > LARGEST_TABLE {
        return Err(Error::invalid(PuzzleMessage::TableTooLarge { largest: LARGEST_TABLE }));
    }
    steps::show(options.limit, on_step, interrupt, |meter| attempt(options, meter).map(drop))
}

/// The first steps, for [`Board::with_search`](crate::Board::with_search).
/// There are none if the solution comes from a formula, or if the board is too large for a step to be seen.
pub fn animation(options: &Options, interrupt: &Interrupt) -> Result<Vec<SearchStep>, Error> {
    if options.uses_formula() || options.size > LARGEST_TABLE {
        return Ok(Vec::new());
    }
    let options = &Options { limit: None, ..options.clone() };
    steps::animated(options.size as usize, |on_step| each_step(options, on_step, interrupt))
}
