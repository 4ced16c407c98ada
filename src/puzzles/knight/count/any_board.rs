//! Counts the tours of any board by any leaper, deciding one move at a time.
//!
//! The frontier is the squares with some moves decided and some not. As on a rectangle, choices that
//! leave it the same are counted together. Here each square has a slot only while it is on the frontier,
//! so holes and leaps of any length cost nothing special.

use super::frontier::{Frontier, Grown, Slot};
use super::tally::Tally;
use crate::message::PuzzleMessage;
use crate::puzzles::knight::cycles::{self, Graph, Vertex};
use crate::puzzles::knight::region::Region;
use crate::puzzles::knight::{Options, Start};
use crate::puzzles::progress::{StepCounter, Stopped};
use crate::puzzles::{Refusal, Square};

/// An entry and its control byte, in a table that may be half empty and is copied to grow.
const BYTES_PER_FRONTIER: usize = 80;

pub(super) fn count(options: &Options, region: &Region, meter: &mut StepCounter) -> Result<u128, Refusal> {
    let size = || options.size.to_string();
    let out_of_memory =
        || Refusal::TooLarge(PuzzleMessage::CountOutOfMemory { size: size(), mebibytes: options.count_memory >> 20 });
    let overflow = || Refusal::TooLarge(PuzzleMessage::CountOverflow { size: size() });
    let memory = options.count_memory.checked_sub(options.graph_bytes() as usize).ok_or_else(out_of_memory)?;

    let start = (options.start != Start::Unspecified && !options.closed).then(|| region.first_square(options));
    if cycles::obstacle(options, region, start, meter)?.is_some() {
        return Ok(0);
    }
    if region.area == 1 {
        return Ok(1);
    }
    let given: Vec<_> = start.into_iter().chain(options.end).collect();
    let moves = narrowest_plan(region, &given, meter)?.ok_or_else(|| {
        Refusal::TooLarge(PuzzleMessage::FrontierTooWide { size: size(), widest: Frontier::SLOTS.into() })
    })?;

    let mut most_ends = if options.closed { 0 } else { 2 - given.len() };
    let mut frontiers = Tally::new(1);
    *frontiers.ways_to(Frontier::EMPTY) = 1;
    let mut tours = 0_u128;
    for (done, step) in (0..).zip(&moves) {
        meter.reached(done, moves.len() as u64);
        most_ends += step.squares.iter().filter(|square| square.is_new && square.is_given_end).count();
        let (mut next, earlier) = (Tally::new(frontiers.len()), frontiers.len());
        for (frontier, ways) in frontiers.into_entries() {
            for grown in step.outcomes(frontier, options.closed, most_ends) {
                let total = match grown {
                    Grown::GoesOn(frontier) => next.ways_to(frontier),
                    Grown::Whole if step.has_met_all => &mut tours,
                    Grown::Whole | Grown::Dead => continue,
                };
                *total = total.checked_add(ways).ok_or_else(overflow)?;
            }
            meter.work(32)?;
            if earlier + next.len() > memory / BYTES_PER_FRONTIER {
                return Err(out_of_memory());
            }
        }
        frontiers = next;
        meter.work(8)?;
    }
    let directions = if options.closed || !given.is_empty() { 1 } else { 2 };
    tours.checked_mul(directions).ok_or_else(overflow)
}

/// A move to take or leave.
struct Move {
    squares: [Endpoint; 2],
    /// Whether every square has been on the frontier by now.
    has_met_all: bool,
}

#[derive(Clone, Copy)]
struct Endpoint {
    slot: Slot,
    is_new: bool,
    is_given_end: bool,
    /// Its moves that come later.
    moves_left: u8,
}

impl Move {
    fn outcomes(&self, mut frontier: Frontier, closed: bool, most_ends: usize) -> [Grown; 2] {
        for square in self.squares.iter().filter(|square| square.is_new) {
            frontier = frontier.entered(square.slot, square.is_given_end);
        }
        let taken = frontier.joined(self.squares[0].slot, self.squares[1].slot, closed);
        [Grown::GoesOn(frontier), taken].map(|grown| {
            self.squares.iter().fold(grown, |grown, square| match grown {
                Grown::GoesOn(frontier) => frontier.with_moves_left(square.slot, square.moves_left, most_ends),
                over => over,
            })
        })
    }
}

/// The moves by rows or by columns, whichever keeps the frontier smaller, unless neither fits.
fn narrowest_plan(region: &Region, given: &[Square], meter: &mut StepCounter) -> Result<Option<Vec<Move>>, Stopped> {
    let (rows, columns) = (region.size.rows, region.size.columns);
    let by_rows = meter.collect(region.squares(), region.area)?;
    let by_columns = (0..columns).flat_map(|column| (0..rows).map(move |row| Square::new(row, column)));
    let by_columns = meter.collect(by_columns.filter(|&square| region.contains(square)), region.area)?;
    let plans = [plan(region, &by_rows, given, meter)?, plan(region, &by_columns, given, meter)?];
    Ok(plans.into_iter().flatten().min_by_key(|&(cost, _)| cost).map(|(_, moves)| moves))
}

/// The moves of `squares` in that order, and a measure of the work that grows as the number of frontiers does.
fn plan(
    region: &Region,
    squares: &[Square],
    given: &[Square],
    meter: &mut StepCounter,
) -> Result<Option<(u64, Vec<Move>)>, Stopped> {
    let graph = Graph::of_moves(region, squares, meter)?;
    let mut met: Vec<Option<Endpoint>> = meter.filled(None, squares.len())?;
    let mut free_slots: Vec<Slot> = (0..Frontier::SLOTS).collect();
    let (mut unmet, mut cost, mut moves) = (squares.len(), 0_u64, Vec::new());
    for &ends in &graph.edges {
        meter.work(8)?;
        let mut meet = |vertex: Vertex| {
            let before = met[vertex as usize];
            let endpoint = Endpoint {
                slot: before.map(|before| before.slot).or_else(|| free_slots.pop())?,
                is_new: before.is_none(),
                is_given_end: given.contains(&squares[vertex as usize]),
                moves_left: before.map_or(graph.links(vertex).len() as u8, |before| before.moves_left) - 1,
            };
            unmet -= usize::from(endpoint.is_new);
            Some(*met[vertex as usize].insert(endpoint))
        };
        let [Some(one), Some(other)] = ends.map(&mut meet) else { return Ok(None) };
        cost = cost.saturating_add(3_u64.pow(u32::from(Frontier::SLOTS) - free_slots.len() as u32));
        free_slots.extend([one, other].iter().filter(|square| square.moves_left == 0).map(|square| square.slot));
        moves.push(Move { squares: [one, other], has_met_all: unmet == 0 });
    }
    Ok(Some((cost, moves)))
}
