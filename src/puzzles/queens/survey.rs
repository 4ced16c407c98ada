//! Runs one method with its first queen on each square of a board in turn, for `--all-starts`.

use super::{Options, attempt};
use crate::interrupt::{Interrupt, block_on};
use crate::puzzles::meter::WorkMeter;
use crate::puzzles::{Error, Outcome, Square};

/// How far a method got with its first queen on one square.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SurveyEntry {
    /// The first queen's square.
    pub start: Square,
    /// How the method ended.
    pub outcome: Outcome,
    /// The most queens that it had on the board.
    pub queens: usize,
    /// As in [`Attempt`](super::Attempt).
    pub tries: u64,
}

/// Runs the method from each square but the holes, in reading order. That square takes the place of any given queens.
/// A budget is for each start. Once a start has used up the default budget, the later ones share another.
pub fn survey(options: &Options, interrupt: &Interrupt) -> Result<Vec<SurveyEntry>, Error> {
    options.check()?;
    let (size, mut single) = (options.size, options.clone());
    let area = u64::from(size).pow(2);
    let share = options.budget.or(options.trials).unwrap_or((options.budget_or_default() / area).max(area));
    let from = |(done, start)| {
        single.place = vec![start];
        let meter = &mut WorkMeter::new(interrupt);
        meter.reached(done, area);
        let found = block_on(attempt(&single, meter))?;
        if let Outcome::OutOfBudget(_) = found.outcome {
            single.budget = Some(share);
        }
        match found.outcome {
            Outcome::Interrupted => Err(Error::Interrupted),
            outcome => Ok(SurveyEntry { start, outcome, queens: found.placement.len(), tries: found.tries }),
        }
    };
    let squares = (0..size).flat_map(|row| (0..size).map(move |column| Square::new(row, column)));
    (0..).zip(squares).filter(|(_, square)| !options.holes.contains(square)).map(from).collect()
}
