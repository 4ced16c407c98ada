//! The steps of a search for a tour, for printing and for animation.

use super::puzzle::Puzzle;
use super::{Method, Options, attempt};
use crate::drawing::SearchStep;
use crate::interrupt::Interrupt;
use crate::puzzles::{Error, OnStep, steps};

/// The most squares of an animated board. On a larger one a step is too small to see.
const LARGEST_ANIMATED: usize = 10_000;

/// Hands over what [`solve`](super::solve) does with the same options, up to their limit, in constant memory.
/// [`Method::Auto`] does not go from square to square, so its steps are the tour itself.
pub fn each_step(options: &Options, on_step: OnStep, interrupt: &Interrupt) -> Result<(), Error> {
    let puzzle = Puzzle::new(options)?;
    steps::show(options.limit, on_step, interrupt, |meter| {
        let path = attempt(&puzzle, meter).path;
        if options.method == Method::Auto {
            // An error only means that `on_step` or the interrupt asked to stop, which the caller knows.
            _ = path.squares().try_for_each(|square| meter.placed(|| square));
        }
        Ok(())
    })
}

/// The first steps, for [`Board::with_search`](crate::Board::with_search). There are none if the method
/// never retreats and has no scores, or if the board is too large for a step to be seen.
pub fn animation(options: &Options, interrupt: &Interrupt) -> Result<Vec<SearchStep>, Error> {
    if options.method == Method::Auto || options.size.area() > LARGEST_ANIMATED {
        return Ok(Vec::new());
    }
    let options = &Options { limit: None, ..options.clone() };
    steps::animated(options.size.area(), |on_step| each_step(options, on_step, interrupt))
}
