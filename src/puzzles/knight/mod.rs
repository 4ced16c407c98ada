//! The knight's tour: visit every square of a board once, by knight's moves. The board may have holes,
//! and the piece may be another [`Leaper`].

mod block;
mod construction;
mod count;
mod cycles;
mod depth_first;
mod existence;
mod goal;
mod greedy;
mod grid;
mod halves;
mod leaper;
mod listing;
mod options;
mod path;
mod random_walk;
mod region;
mod steps;
mod survey;

pub use count::count;
pub use leaper::Leaper;
pub use listing::each_tour;
pub use options::{Method, Options, Start};
pub(crate) use path::check_with;
pub use path::{Path, check};
pub use steps::{animation, each_step};
pub use survey::{Reach, survey};

use super::progress::{Halt, StepCounter};
use super::{Error, Outcome, Square, Watcher};
use crate::message::PuzzleMessage;
use goal::Goal;
use region::Region;

/// The knight's moves 0–7, as (rows down, columns right). Move `m ^ 4` undoes move `m`.
const MOVES: [(i32, i32); 8] = [(-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1), (2, 1), (1, 2)];

/// What a method made of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// Whether `path` is the tour that was asked for, and if not, why.
    pub outcome: Outcome,
    /// Where the knight started.
    pub start: Square,
    /// The tour, or the longest path found. Empty if [`Method::Auto`] found no tour.
    pub path: Path,
    /// The squares stepped on, for [`Method::Random`] the walks taken, or for [`Method::Auto`] on a board
    /// that is not plain the covers by cycles that it looked for.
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
    let region = Region::new(options)?;
    let mut meter = StepCounter::new(watcher, 0);
    Ok(attempt(options, &region, &mut meter))
}

fn attempt(options: &Options, region: &Region, meter: &mut StepCounter) -> Attempt {
    // Unless the board is plain, the start that a method is given for lack of one may have no tour where others have.
    let has_free_start = options.method != Method::Auto
        && !options.is_plain()
        && !options.closed
        && !matches!(options.start, Start::At(_));
    let promising = if has_free_start { cycles::promising_start(options, region, meter) } else { Ok(None) };
    let goal = Goal::new(options, region, promising.ok().flatten().unwrap_or_else(|| region.first_square(options)));
    let (mut path, mut lengths) = (Path::new(region, Vec::new()), Vec::new());
    meter.tries = 0;
    meter.budget = options.budget_or_default(false);
    let ended = if promising.is_err() {
        Err(Outcome::Stopped)
    } else if options.method == Method::Auto && !options.is_plain() {
        cycles::find(options, region, goal.start, meter).map(|tour| path = tour)
    } else {
        walk(options, &goal, &mut path, &mut lengths, meter)
    };
    let outcome = match ended.err().unwrap_or(Outcome::Solved) {
        Outcome::Impossible(_) if has_free_start => match cycles::obstacle(options, region, None, meter) {
            Ok(Some(reason)) => Outcome::Impossible(reason),
            Ok(None) => {
                Outcome::Stuck(PuzzleMessage::NoTourFromChosenStart { square: options.name(goal.start) }.into())
            }
            Err(stopped) => stopped.into(),
        },
        outcome => outcome,
    };
    let start = path.squares().next().unwrap_or(goal.start);
    Attempt { outcome, start, path, tries: meter.tries, lengths }
}

/// Runs a method that goes from square to square. The error says why `path` is not a tour.
fn walk(
    options: &Options,
    goal: &Goal,
    path: &mut Path,
    lengths: &mut Vec<u64>,
    meter: &mut StepCounter,
) -> Result<(), Outcome> {
    let obstacle = cycles::obstacle(options, goal.region, Some(goal.start), meter)?;
    meter.budget = options.budget_or_default(obstacle.is_some());
    let ending = match options.method {
        Method::Auto if obstacle.is_some() => Ok(Ending::Exhausted),
        Method::Auto => construction::build(goal.start, path, meter),
        Method::Accessibility => greedy::walk::<false>(goal, path, meter),
        Method::Lookahead => greedy::walk::<true>(goal, path, meter),
        Method::Backtrack => depth_first::search::<false>(goal, path, meter),
        Method::Warnsdorff => depth_first::search::<true>(goal, path, meter),
        Method::Random => random_walk::search(options, goal, path, lengths, meter),
    };
    Err(match (ending, obstacle) {
        (Err(Halt::Stopped), _) => Outcome::Stopped,
        (_, Some(reason)) => Outcome::Impossible(reason),
        (Ok(Ending::Tour), None) => {
            if let Some(end) = goal.kept_back {
                path.indices.push(options.size.index(end));
                let is_heuristic = !matches!(options.method, Method::Backtrack | Method::Random);
                if is_heuristic { meter.chose(|| (end, vec![(end, 0)])) } else { meter.placed(|| end) }?;
            }
            return Ok(());
        }
        (Err(halt), None) => Outcome::halted(halt, options.method.name(), meter.tries),
        (Ok(Ending::Stuck), None) => Outcome::Stuck(why_stuck(options, path).into()),
        (Ok(Ending::Exhausted), None) => Outcome::Impossible(PuzzleMessage::AllPathsTried.into()),
    })
}

fn why_stuck(options: &Options, path: &Path) -> PuzzleMessage {
    let (method, length, area) = (options.method.name(), path.len(), path.tour_length());
    match (options.trials, path.is_tour()) {
        (Some(trials), true) => PuzzleMessage::RandomTourNotClosed { trials },
        (Some(trials), false) => PuzzleMessage::RandomWalkStuck { trials, length, area },
        (None, true) => PuzzleMessage::TourNotClosed { method },
        (None, false) => PuzzleMessage::KnightStuck { method, length, area },
    }
}
