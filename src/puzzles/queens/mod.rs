//! The n-queens puzzle: n queens on an n×n board, none attacking another.

mod backtrack;
mod brute_force;
mod completion;
mod construction;
mod count;
mod elimination;
mod holes;
mod kernel;
mod lines;
mod min_conflicts;
mod options;
mod placement;
mod position;
mod steps;
mod symmetry;

use std::ops::ControlFlow;

pub use count::count;
pub use elimination::elimination_numbers;
pub use kernel::Kernel;
pub use options::{MAX_SIZE, Method, Options, Shard, parse_size};
pub use placement::{Placement, check};
pub use steps::{animation, each_step};

use super::progress::{Halt, StepCounter, UNLIMITED};
use super::{Error, Outcome, Square, Watcher};
use crate::message::PuzzleMessage;
use position::Position;

/// Up to here [`Method::Auto`] gives the first solution in lexicographic order, in milliseconds.
const LARGEST_SEARCHED: u32 = 25;

/// What a method made of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// Whether `placement` is a solution, and if not, why.
    pub outcome: Outcome,
    /// The solution, or the most queens that the method had standing in peace.
    pub placement: Placement,
    /// The positions that the method looked at.
    pub tries: u64,
    /// The first [`Options::trace`] steps of the methods that place queens one by one, the given
    /// queens first. Each square gets a queen if it is empty, or loses the one it has.
    pub trace: Vec<Square>,
    /// With [`Options::trials`]: how many placements had each number of queens standing before their first clash.
    pub lengths: Vec<u64>,
}

/// How a method ends when neither its budget nor the watcher stops it.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Solution,
    Stuck,
    Exhausted,
}

/// Looks for one solution. The only error is an option that makes no sense.
pub fn solve(options: &Options, watcher: Watcher) -> Result<Attempt, Error> {
    attempt(options, &mut StepCounter::new(watcher, 0))
}

fn attempt(options: &Options, meter: &mut StepCounter) -> Result<Attempt, Error> {
    options.check()?;
    meter.budget = options.budget_or_default();
    if options.method == Method::Auto && options.size > LARGEST_SEARCHED && options.is_empty_board() {
        return Ok(construction::build(options.size, meter));
    }
    let mut position = Position::new(options)?;
    let mut lengths = Vec::new();
    let mut ending = search(options, &mut position, &mut lengths, meter);
    let (placement, trace) = position.into_best(&mut ending, meter);
    let outcome = outcome(options, ending, placement.len(), meter.tries);
    Ok(Attempt { outcome, placement, tries: meter.tries, trace, lengths })
}

fn search(
    options: &Options,
    position: &mut Position,
    lengths: &mut Vec<u64>,
    meter: &mut StepCounter,
) -> Result<Ending, Halt> {
    position.list_free_rows(meter)?;
    let is_heuristic = matches!(options.method, Method::Elimination | Method::MinConflicts);
    for &given in &options.place {
        if is_heuristic { meter.chose(|| (given, Vec::new())) } else { meter.placed(|| given) }?;
    }
    let mut first = |_: &Position| ControlFlow::Break(());
    match options.method {
        _ if position.free_rows.is_empty() => Ok(Ending::Solution),
        Method::Auto if options.size > LARGEST_SEARCHED => completion::search(position, options.seed, meter),
        Method::Auto | Method::Backtrack => backtrack::search(position, None, &mut first, meter),
        Method::Exhaustive => brute_force::every_placement(position, &mut first, meter),
        Method::Random => brute_force::random_placements(position, options, lengths, meter),
        Method::Elimination => elimination::place(position, meter),
        Method::MinConflicts => min_conflicts::search(position, options.seed, meter),
    }
}

/// Hands each solution to `visit` as each row's column, in lexicographic order and in constant memory, until it
/// breaks or [`Options::limit`] is reached. The outcome is [`Outcome::Solved`] if there were any, unless the
/// budget or the watcher cut the list short. [`Method::Auto`] has no default budget here.
pub fn each_solution(
    options: &Options,
    visit: &mut dyn FnMut(&[u32]) -> ControlFlow<()>,
    watcher: Watcher,
) -> Result<Outcome, Error> {
    options.check()?;
    let budget = match options.method {
        Method::Auto => options.budget.unwrap_or(UNLIMITED),
        _ => options.budget_or_default(),
    };
    let meter = &mut StepCounter::new(watcher, budget);
    let position = &mut Position::new(options)?;
    if position.list_free_rows(meter).is_err() {
        return Ok(Outcome::Stopped);
    }
    let (mut found_any, mut listed, mut columns) = (false, 0, Vec::new());
    let mut offer = |position: &Position| {
        found_any = true;
        columns.clear();
        columns.extend(position.placement.columns().map(Option::unwrap_or_default));
        if options.unique && !symmetry::is_least_image(&columns, &options.place, &options.holes) {
            return ControlFlow::Continue(());
        }
        visit(&columns)?;
        listed += 1;
        if options.limit == Some(listed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let ending = match options.method {
        Method::Auto | Method::Backtrack => backtrack::search(position, options.shard, &mut offer, meter),
        Method::Exhaustive => brute_force::every_placement(position, &mut offer, meter),
        other => {
            return Err(Error::Invalid(PuzzleMessage::MethodFindsOne { method: other.name() }.into()));
        }
    };
    let ending = ending.map(|end| if found_any { Ending::Solution } else { end });
    Ok(outcome(options, ending, 0, meter.tries))
}

fn outcome(options: &Options, ending: Result<Ending, Halt>, queens: usize, tries: u64) -> Outcome {
    let (size, method) = (options.size, options.method.name());
    match ending {
        Ok(Ending::Solution) => Outcome::Solved,
        Err(Halt::Stopped) => Outcome::Stopped,
        _ if options.is_hopeless() => Outcome::Impossible(PuzzleMessage::TooFewQueens { size }.into()),
        Ok(Ending::Exhausted) => Outcome::Impossible(
            match options.shard {
                Some(shard) => PuzzleMessage::NoSolutionInShard { shard: shard.to_string() },
                None if options.holes.is_empty() => PuzzleMessage::NoCompletion { size },
                None if options.place.is_empty() => PuzzleMessage::NoSolutionAroundHoles { size },
                None => PuzzleMessage::NoCompletionAroundHoles { size },
            }
            .into(),
        ),
        Ok(Ending::Stuck) => Outcome::Stuck(PuzzleMessage::QueensStuck { method, queens, size }.into()),
        Err(halt) => Outcome::halted(halt, method, tries),
    }
}
