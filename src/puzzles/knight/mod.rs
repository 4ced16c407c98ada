//! The knight's tour: visit every square of a board once, by knight's moves. The board may have holes,
//! and the piece may be another [`Leaper`].
//!
//! [`solve`] finds one tour, [`each_tour`] lists them all, [`count`] counts them, and [`check`] checks one that was made
//! elsewhere. [`survey`] runs a method from every square, and [`each_step`] and [`animation`] show how it searches.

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
mod puzzle;
mod random_walk;
mod residues;
mod steps;
mod survey;

pub(crate) use count::count_async;
pub use count::{Count, count};
pub use leaper::Leaper;
pub use listing::each_tour;
pub(crate) use listing::each_tour_async;
pub use options::{Method, Options, Start};
pub(crate) use path::{Misstep, first_misstep};
pub use path::{Path, check};
pub use steps::{animation, each_step};
pub(crate) use steps::{each_step_async, solve_animated};
pub use survey::{SurveyEntry, survey};

use super::meter::{Halt, SearchEnd, WorkMeter};
use super::{Error, Outcome, Square};
use crate::interrupt::{Interrupt, block_on};
use crate::message::PuzzleMessage;
use goal::WalkGoal;
use puzzle::Puzzle;

/// The knight's moves 0–7, as (rows down, columns right). Move `m ^ 4` undoes move `m`.
const MOVES: [(i32, i32); 8] = Leaper::KNIGHT.moves();

/// The result of one search for a tour.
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

/// Looks for a tour. The only error is an option that makes no sense.
pub fn solve(options: &Options, interrupt: &Interrupt) -> Result<Attempt, Error> {
    block_on(solve_async(options, interrupt))
}

pub(crate) async fn solve_async(options: &Options, interrupt: &Interrupt<'_>) -> Result<Attempt, Error> {
    Ok(attempt(&Puzzle::new(options)?, &mut WorkMeter::new(interrupt)).await)
}

async fn attempt(puzzle: &Puzzle<'_>, meter: &mut WorkMeter<'_>) -> Attempt {
    let options = puzzle.options;
    // If the options give no start, one is chosen here. Unless the board is plain, that square may have no tour where
    // others have one, so a failure from it proves nothing about the board.
    let has_free_start = !options.method.builds_whole_tour()
        && !options.is_plain()
        && !options.closed
        && !matches!(options.start, Start::At(_));
    let promising = if has_free_start { cycles::promising_start(puzzle, meter).await } else { Ok(None) };
    let goal = WalkGoal::new(puzzle, promising.ok().flatten().unwrap_or_else(|| puzzle.first_square()));
    let (mut path, mut lengths) = (Path::new(puzzle, Vec::new()), Vec::new());
    meter.tries = 0;
    meter.budget = options.budget_or_default(false);
    let ended = if promising.is_err() {
        Err(Outcome::Interrupted)
    } else if options.method.builds_whole_tour() && options.uses_graph() {
        cycles::find(puzzle, goal.start, meter).await.map(|tour| path = tour)
    } else {
        walk(&goal, &mut path, &mut lengths, meter).await
    };
    let outcome = match ended.err().unwrap_or(Outcome::Solved) {
        Outcome::Impossible(_) if has_free_start => match cycles::obstacle(puzzle, None, meter).await {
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
async fn walk(
    goal: &WalkGoal<'_>,
    path: &mut Path,
    lengths: &mut Vec<u64>,
    meter: &mut WorkMeter<'_>,
) -> Result<(), Outcome> {
    let options = goal.puzzle.options;
    let obstacle = cycles::obstacle(goal.puzzle, Some(goal.start), meter).await?;
    meter.budget = options.budget_or_default(obstacle.is_some());
    let ending = match options.method {
        Method::Auto if obstacle.is_some() => Ok(SearchEnd::Exhausted),
        Method::Auto | Method::Shuffled => construction::build(goal.start, path, meter).await,
        Method::Accessibility => greedy::walk::<false>(goal, path, meter).await,
        Method::Lookahead => greedy::walk::<true>(goal, path, meter).await,
        Method::Backtrack => depth_first::search::<false>(goal, path, meter).await,
        Method::Warnsdorff => depth_first::search::<true>(goal, path, meter).await,
        Method::Random => random_walk::search(goal, path, lengths, meter).await,
    };
    Err(match (ending, obstacle) {
        (Err(Halt::Interrupted), _) => Outcome::Interrupted,
        (_, Some(reason)) => Outcome::Impossible(reason),
        (Ok(SearchEnd::Solved), None) => {
            if let Some(end) = goal.kept_back {
                path.indices.push(options.size.index(end));
                let is_heuristic = !matches!(options.method, Method::Backtrack | Method::Random);
                if is_heuristic { meter.chose(|| (end, vec![(end, 0)])) } else { meter.placed(|| end) }?;
            }
            return Ok(());
        }
        (Err(halt), None) => Outcome::halted(halt, options.method.name(), meter.tries),
        (Ok(SearchEnd::Stuck), None) => Outcome::Stuck(why_stuck(options, path).into()),
        (Ok(SearchEnd::Exhausted), None) => Outcome::Impossible(PuzzleMessage::AllPathsTried.into()),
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
