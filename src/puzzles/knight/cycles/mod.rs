//! Finds tours of any board by any leaper, as Hamiltonian cycles: cycles through every vertex of the graph of moves.
//!
//! 1. `proofs` tries the simple arguments against a tour, and `circuit` makes an open tour a cycle.
//! 2. `choices` draws the consequences of squares that have only two moves left.
//! 3. `cover` gives every square two moves, which makes a set of cycles. A tour is such a set, so
//!    failure is a proof. Then `merge` joins the cycles that run side by side.
//! 4. If several remain, `search` takes a move between two of them, or else forbids it, and goes back
//!    to step 2. That leaves out no tour, so a search that ends without one is a proof too.

mod choices;
mod circuit;
mod cover;
mod graph;
mod merge;
mod proofs;
mod search;

pub(super) use graph::{Graph, Vertex};

use super::puzzle::Puzzle;
use super::{Path, Start};
use crate::interrupt::{Interrupted, Interruptible};
use crate::message::{Message, PuzzleMessage};
use crate::puzzles::meter::{UNLIMITED, WorkMeter};
use crate::puzzles::{Outcome, Square};
use circuit::Circuit;
use search::{CoverSearch, SeekResult};

/// The tries for a start that is only preferred, and for the first round of a search.
const FEW_TRIES: u64 = 100;

/// The reason why there is no tour from `start`, or from anywhere, if one is seen without a search.
pub(super) fn obstacle(
    puzzle: &Puzzle,
    start: Option<Square>,
    meter: &mut WorkMeter,
) -> Interruptible<Option<Message>> {
    if puzzle.options.is_plain() {
        return Ok(proofs::against_rectangle(puzzle.options, start).map(Message::from));
    }
    match Circuit::new(puzzle, start, meter).and_then(|circuit| CoverSearch::new(&circuit, meter).map(drop)) {
        Ok(()) => Ok(None),
        Err(Outcome::Impossible(reason)) => Ok(Some(reason)),
        Err(_) => Err(Interrupted),
    }
}

/// Where the ends that are not given may lie, or `None` if there is an [`obstacle`].
pub(super) fn possible_ends(
    puzzle: &Puzzle,
    start: Option<Square>,
    meter: &mut WorkMeter,
) -> Interruptible<Option<Vec<Square>>> {
    let ends = Circuit::new(puzzle, start, meter).and_then(|circuit| {
        CoverSearch::new(&circuit, meter)?;
        Ok(circuit.possible_ends([start, puzzle.options.end], meter)?)
    });
    if ends == Err(Outcome::Interrupted) { Err(Interrupted) } else { Ok(ends.ok()) }
}

/// A start without an [`obstacle`]: the one that the options imply, or else one of the first few possible ends.
pub(super) fn promising_start(puzzle: &Puzzle, meter: &mut WorkMeter) -> Interruptible<Option<Square>> {
    let Some(ends) = possible_ends(puzzle, None, meter)? else { return Ok(None) };
    let others = ends.into_iter().filter(|&square| Some(square) != puzzle.options.end).take(8);
    for start in [puzzle.first_square()].into_iter().chain(others) {
        if obstacle(puzzle, Some(start), meter)?.is_none() {
            return Ok(Some(start));
        }
    }
    Ok(None)
}

/// A tour from `start`. If the options leave the start open, one from elsewhere will do.
pub(super) fn find(puzzle: &Puzzle, start: Square, meter: &mut WorkMeter) -> Result<Path, Outcome> {
    if puzzle.options.closed || matches!(puzzle.options.start, Start::At(_)) {
        return find_from(puzzle, Some(start), meter);
    }
    let budget = meter.budget;
    meter.budget = FEW_TRIES.min(budget / 2);
    let preferred = find_from(puzzle, Some(start), meter);
    meter.budget = budget;
    match preferred {
        Ok(_) | Err(Outcome::Interrupted) => preferred,
        Err(_) => find_from(puzzle, None, meter),
    }
}

/// An early wrong choice can cost a search dearly, so it starts afresh with an ever higher limit on its backtracking.
fn find_from(puzzle: &Puzzle, start: Option<Square>, meter: &mut WorkMeter) -> Result<Path, Outcome> {
    let circuit = Circuit::new(puzzle, start, meter)?;
    let mut search = CoverSearch::new(&circuit, meter)?;
    let mut most_backtracks = FEW_TRIES;
    loop {
        match search.seek(most_backtracks, meter)? {
            SeekResult::Tour => return Ok(circuit.path(search.cover(), meter)?),
            SeekResult::Exhausted => return Err(Outcome::Impossible(PuzzleMessage::AllMovesTried.into())),
            SeekResult::Undecided => search.restart(meter)?,
        }
        most_backtracks = most_backtracks.saturating_add(most_backtracks / 2);
    }
}

/// Visits every tour. An error from `visit` ends the list.
pub(super) fn list(
    puzzle: &Puzzle,
    start: Option<Square>,
    visit: &mut dyn FnMut(&Path) -> Result<(), Outcome>,
    meter: &mut WorkMeter,
) -> Result<(), Outcome> {
    let circuit = Circuit::new(puzzle, start, meter)?;
    let mut search = CoverSearch::new(&circuit, meter)?;
    let mut ending = Err(Outcome::Impossible(PuzzleMessage::AllMovesTried.into()));
    while search.seek(UNLIMITED, meter)? == SeekResult::Tour {
        ending = Ok(());
        let mut tour = circuit.path(search.cover(), meter)?;
        visit(&tour)?;
        if circuit.omits_reversals {
            tour.indices.reverse();
            visit(&tour)?;
        }
        search.exclude_tour(meter)?;
    }
    ending
}
