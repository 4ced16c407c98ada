//! Lists every tour of a board, by running the exhaustive search of `cycles` past each tour that it finds.

use std::ops::ControlFlow;

use super::puzzle::Puzzle;
use super::{Method, Options, Path, Start, cycles};
use crate::interrupt::{Interrupt, block_on};
use crate::message::PuzzleMessage;
use crate::puzzles::meter::{UNLIMITED, WorkMeter};
use crate::puzzles::{Error, Outcome};

/// Hands over each tour that [`count`](super::count) counts, up to the limit, in an order that depends
/// only on the options. The memory does not grow with their number. The outcome is `Solved` if there
/// was one, and `Interrupted` if `visit` breaks or the interrupt stops it.
pub fn each_tour(
    options: &Options,
    visit: &mut dyn FnMut(&Path) -> ControlFlow<()>,
    interrupt: &Interrupt,
) -> Result<Outcome, Error> {
    block_on(each_tour_async(options, visit, interrupt))
}

pub(crate) async fn each_tour_async(
    options: &Options,
    visit: &mut dyn FnMut(&Path) -> ControlFlow<()>,
    interrupt: &Interrupt<'_>,
) -> Result<Outcome, Error> {
    let puzzle = Puzzle::new(options)?;
    options.check_graph_size()?;
    if options.method != Method::Auto {
        return Err(Error::invalid(PuzzleMessage::ListWithMethod));
    }
    let start = (options.start != Start::Unspecified).then(|| puzzle.first_square());
    let mut meter = WorkMeter::new(interrupt);
    meter.budget = options.budget.unwrap_or(UNLIMITED);
    let mut listed = 0;
    let mut hand_over = |tour: &Path| {
        listed += 1;
        match visit(tour) {
            ControlFlow::Break(()) => Err(Outcome::Interrupted),
            ControlFlow::Continue(()) if options.limit == Some(listed) => Err(Outcome::Solved),
            ControlFlow::Continue(()) => Ok(()),
        }
    };
    Ok(cycles::list(&puzzle, start, &mut hand_over, &mut meter).await.err().unwrap_or(Outcome::Solved))
}
