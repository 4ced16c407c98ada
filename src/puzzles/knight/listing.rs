//! Every tour of a board, one at a time.

use std::ops::ControlFlow;

use super::region::Region;
use super::{Method, Options, Path, Start, cycles};
use crate::message::PuzzleMessage;
use crate::puzzles::progress::{StepCounter, UNLIMITED};
use crate::puzzles::{Error, Outcome, Watcher};

/// Hands over each tour that [`count`](super::count) counts, up to the limit, in an order that depends
/// only on the options. The memory does not grow with their number. The outcome is `Solved` if there
/// was one, and `Stopped` if `visit` or the watcher breaks.
pub fn each_tour(
    options: &Options,
    visit: &mut dyn FnMut(&Path) -> ControlFlow<()>,
    watcher: Watcher,
) -> Result<Outcome, Error> {
    let region = Region::new(options)?;
    options.check_graph_size()?;
    if options.method != Method::Auto {
        return Err(Error::Invalid(PuzzleMessage::ListWithMethod.into()));
    }
    let start = (options.start != Start::Unspecified).then(|| region.first_square(options));
    let mut meter = StepCounter::new(watcher, options.budget.unwrap_or(UNLIMITED));
    let mut listed = 0;
    let mut hand_over = |tour: &Path| {
        listed += 1;
        match visit(tour) {
            ControlFlow::Break(()) => Err(Outcome::Stopped),
            ControlFlow::Continue(()) if options.limit == Some(listed) => Err(Outcome::Solved),
            ControlFlow::Continue(()) => Ok(()),
        }
    };
    Ok(cycles::list(options, &region, start, &mut hand_over, &mut meter).err().unwrap_or(Outcome::Solved))
}
