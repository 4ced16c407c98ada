//! The knight's tour: visit every square of a board once, by knight's moves.

mod block;
mod construction;
mod count;
mod depth_first;
mod existence;
mod greedy;
mod grid;
mod halves;
mod options;
mod path;
mod random_walk;
mod survey;

pub use count::count;
pub(crate) use count::count_typed;
pub use options::{Method, Options, Start};
pub(crate) use path::check_typed;
pub use path::{Path, check};
pub use survey::{Reach, survey};

use super::progress::{Halt, StepCounter};
use super::{Error, Outcome, Refusal, Square, Verdict, Watcher};
use crate::message::PuzzleMessage;

/// The knight's moves 0–7, as (rows down, columns right). Move `m ^ 4` undoes move `m`.
const MOVES: [(i32, i32); 8] = [(-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1), (2, 1), (1, 2)];

/// What a method made of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// Whether `path` is the tour that was asked for, and if not, why.
    pub outcome: Outcome,
    /// The same, with its reason not yet worded.
    pub(crate) verdict: Verdict,
    /// Where the knight started.
    pub start: Square,
    /// The tour, or the longest path found. Empty if [`Method::Auto`] proved that there is no tour.
    pub path: Path,
    /// The squares stepped on, or for [`Method::Random`] the walks taken.
    pub tries: u64,
    /// For [`Method::Random`], how many walks had each length, which is the index.
    pub lengths: Vec<u64>,
}

/// How a method ends when neither its budget nor the watcher stops it.
enum Ending {
    Tour,
    Stuck,
    Exhausted,
}

/// Looks for a tour. The only error is an option that makes no sense.
pub fn solve(options: &Options, watcher: Watcher) -> Result<Attempt, Error> {
    Ok(solve_typed(options, watcher)?)
}

pub(crate) fn solve_typed(options: &Options, watcher: Watcher) -> Result<Attempt, Refusal> {
    options.check()?;
    let mut meter = StepCounter::new(watcher, 0);
    Ok(attempt(options, &mut meter))
}

fn attempt(options: &Options, meter: &mut StepCounter) -> Attempt {
    let (size, start, closed) = (options.size, options.first_square(), options.closed);
    let obstacle = existence::obstacle(size, start, closed);
    meter.tries = 0;
    meter.budget = options.budget_or_default(obstacle.is_some());

    let mut path = Path::empty(size);
    let mut lengths = Vec::new();
    let ending = match options.method {
        Method::Auto if obstacle.is_some() => Ok(Ending::Exhausted),
        Method::Auto => construction::build(start, &mut path, meter),
        Method::Accessibility => greedy::walk::<false>(start, closed, &mut path, meter),
        Method::Lookahead => greedy::walk::<true>(start, closed, &mut path, meter),
        Method::Backtrack => depth_first::search::<false>(start, closed, &mut path, meter),
        Method::Warnsdorff => depth_first::search::<true>(start, closed, &mut path, meter),
        Method::Random => random_walk::search(options, start, &mut path, &mut lengths, meter),
    };
    let verdict = match (ending, obstacle) {
        (Ok(Ending::Tour), _) => Verdict::Solved,
        (Err(Halt::Stopped), _) => Verdict::Stopped,
        (_, Some(reason)) => Verdict::Impossible(reason),
        (Err(halt), None) => Verdict::halted(halt, options.method.name(), meter.tries),
        (Ok(Ending::Stuck), None) => Verdict::Stuck(why_stuck(options, &path)),
        (Ok(Ending::Exhausted), None) => Verdict::Impossible(PuzzleMessage::AllPathsTried),
    };
    Attempt { outcome: verdict.outcome(), verdict, start, path, tries: meter.tries, lengths }
}

fn why_stuck(options: &Options, path: &Path) -> PuzzleMessage {
    let (method, length, area) = (options.method.name(), path.len(), options.size.area());
    match (options.trials, path.is_tour()) {
        (Some(trials), true) => PuzzleMessage::RandomTourNotClosed { trials },
        (Some(trials), false) => PuzzleMessage::RandomWalkStuck { trials, length, area },
        (None, true) => PuzzleMessage::TourNotClosed { method },
        (None, false) => PuzzleMessage::KnightStuck { method, length, area },
    }
}
