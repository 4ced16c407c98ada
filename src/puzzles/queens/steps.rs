//! What a method does on its way to a solution.

use super::elimination::LARGEST_TABLE;
use super::{LARGEST_SEARCHED, Method, Options, attempt};
use crate::drawing::SearchStep;
use crate::message::PuzzleMessage;
use crate::puzzles::{Audience, Error, Watcher, steps};

/// Hands over what [`solve`](super::solve) does with the same options, up to their limit, in constant memory.
/// The given queens come first.
pub fn each_step(options: &Options, audience: Audience, watcher: Watcher) -> Result<(), Error> {
    if options.method == Method::Elimination && options.size > LARGEST_TABLE {
        return Err(Error::Invalid(PuzzleMessage::TableTooLarge { largest: LARGEST_TABLE }.into()));
    }
    steps::show(options.limit, audience, watcher, |meter| attempt(options, meter).map(drop))
}

/// The first steps, for [`Board::with_search`](crate::Board::with_search).
/// There are none where the result shows as much.
pub fn animation(options: &Options, watcher: Watcher) -> Result<Vec<SearchStep>, Error> {
    let is_formula = options.method == Method::Auto && options.size > LARGEST_SEARCHED && options.is_empty_board();
    if is_formula || options.size > LARGEST_TABLE {
        return Ok(Vec::new());
    }
    let options = &Options { limit: None, ..options.clone() };
    steps::animated(options.size as usize, |audience| each_step(options, audience, watcher))
}
