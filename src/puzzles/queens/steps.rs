//! The steps of a search for a solution, for printing and for animation.

use super::elimination::LARGEST_TABLE;
use super::{Attempt, Method, Options, attempt};
use crate::drawing::SearchStep;
use crate::interrupt::{Interrupt, block_on};
use crate::message::PuzzleMessage;
use crate::puzzles::{Error, OnStep, steps};

/// Hands over what [`solve`](super::solve) does with the same options, up to their limit, in constant memory.
/// The given queens come first.
pub fn each_step(options: &Options, on_step: OnStep, interrupt: &Interrupt) -> Result<(), Error> {
    block_on(each_step_async(options, on_step, interrupt))
}

pub(crate) async fn each_step_async(
    options: &Options,
    on_step: OnStep<'_>,
    interrupt: &Interrupt<'_>,
) -> Result<(), Error> {
    if options.method == Method::Elimination && options.size > LARGEST_TABLE {
        return Err(Error::invalid(PuzzleMessage::TableTooLarge { largest: LARGEST_TABLE }));
    }
    steps::show(options.limit, on_step, interrupt, async |meter| attempt(options, meter).await.map(drop)).await
}

/// The first steps, for [`Board::with_search`](crate::Board::with_search).
/// There are none if the solution comes from a formula, or if the board is too large for a step to be seen.
pub fn animation(options: &Options, interrupt: &Interrupt) -> Result<Vec<SearchStep>, Error> {
    let mut first = Vec::new();
    if let Some(pieces) = animated_pieces(options) {
        each_step(&Options { limit: None, ..options.clone() }, &mut steps::keep_first(pieces, &mut first), interrupt)?;
    }
    Ok(first)
}

/// The results of [`solve`](super::solve) and [`animation`], from one search.
pub(crate) async fn solve_animated(
    options: &Options,
    interrupt: &Interrupt<'_>,
) -> Result<(Attempt, Vec<SearchStep>), Error> {
    steps::animate(animated_pieces(options), interrupt, async |meter| attempt(options, meter).await).await
}

fn animated_pieces(options: &Options) -> Option<usize> {
    (!options.uses_formula() && options.size <= LARGEST_TABLE).then_some(options.size as usize)
}
