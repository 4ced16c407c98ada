//! One method from every square of a board.

use std::ops::ControlFlow;

use super::region::Region;
use super::{Method, Options, Start, attempt, existence};
use crate::message::PuzzleMessage;
use crate::puzzles::progress::{StepCounter, Stopped, UNLIMITED};
use crate::puzzles::random::Random;
use crate::puzzles::{Error, Outcome, Square, Watcher, parallel};

/// The work grows with the square of the area.
const MAX_SQUARES: usize = 10_000;
/// The searches of a survey share this many default budgets, so that it too ends within seconds.
const SHARED_BUDGETS: u64 = 2;
/// Enough tries for the automatic method to find most tours.
const FEWEST_COVERS: u64 = 100;

/// How far a method got from one square.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reach {
    /// Where it started.
    pub start: Square,
    /// How it ended.
    pub outcome: Outcome,
    /// The squares of its longest path.
    pub length: usize,
    /// Whether that path is a closed tour.
    pub closed: bool,
    /// As in [`Attempt`](super::Attempt).
    pub tries: u64,
}

/// Runs the method from each square but the holes, in reading order, on a board of up to 10,000 squares.
/// A budget is for each start. [`Method::Random`] takes one walk from each, unless trials are given.
pub fn survey(options: &Options, watcher: Watcher) -> Result<Vec<Reach>, Error> {
    let region = Region::new(options)?;
    let (size, area) = (options.size, options.size.area());
    if area > MAX_SQUARES {
        return Err(Error::Invalid(PuzzleMessage::SurveyTooLarge { size: size.to_string(), area }.into()));
    }
    let (squares, area) = (Vec::from_iter(region.squares()), region.area);
    let new_worker = || {
        |index: u64, meter: &mut StepCounter| {
            let found = attempt(&for_start(options, squares[index as usize]), &region, meter);
            match found.outcome {
                Outcome::Stopped => Err(Stopped),
                outcome => Ok(Reach {
                    start: found.start,
                    outcome,
                    length: found.path.len(),
                    closed: found.path.is_closed(),
                    tries: found.tries,
                }),
            }
        }
    };
    let mut reaches = Vec::with_capacity(area);
    let collect = |reach, meter: &mut StepCounter| {
        reaches.push(reach);
        meter.reached(reaches.len() as u64, area as u64);
        ControlFlow::Continue(())
    };
    let mut meter = StepCounter::new(watcher, UNLIMITED);
    meter.reached(0, area as u64);
    let starts = area as u64;
    parallel::run(options.threads, starts, &mut meter, new_worker, collect)?;
    Ok(reaches)
}

fn for_start(options: &Options, start: Square) -> Options {
    let index = options.size.index(start).into();
    let area = options.size.area() as u64;
    let mut single = options.clone();
    single.start = Start::At(start);
    single.threads = 1;
    match options.method {
        Method::Random => {
            single.trials = options.trials.or(Some(1));
            single.seed = Random::new(options.seed, index).below(u32::MAX).into();
        }
        Method::Backtrack | Method::Warnsdorff if options.budget.is_none() => {
            let hopeless = options.is_plain() && existence::obstacle(options.size, start, options.closed).is_some();
            let shared = options.budget_or_default(hopeless) * SHARED_BUDGETS / area;
            single.budget = Some(shared.max(area));
        }
        Method::Auto if options.budget.is_none() => {
            let shared = options.budget_or_default(false) * SHARED_BUDGETS / area;
            single.budget = Some(shared.max(FEWEST_COVERS));
        }
        _ => {}
    }
    single
}
