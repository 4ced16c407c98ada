//! Counts the tours of any board by any leaper, deciding one move at a time.
//!
//! The frontier is the squares with some moves decided and some not. Choices that
//! leave it the same are counted together. Each square has a slot only while it is on the frontier,
//! so holes and leaps of any length cost nothing special.

use dashu_int::UBig;

use super::frontier::{Frontier, Successor};
use super::sampling;
use super::schedule::{Move, Schedule};
use super::tally::Tally;
use crate::message::PuzzleMessage;
use crate::puzzles::Error;
use crate::puzzles::knight::puzzle::Puzzle;
use crate::puzzles::knight::residues::{self, Residue};
use crate::puzzles::knight::{Leaper, Options, Start, cycles};
use crate::puzzles::meter::WorkMeter;

/// The memory of a frontier: its entry and control byte, in a hash table that may be half empty and is copied to grow.
const BYTES_PER_FRONTIER: usize = 80;
/// A knight's tables reach at least this share of their rough size, unless the board is full of holes.
const SMALLEST_SHARE: f64 = 0.01;
/// A table of this size is sampled, to see whether the later ones will fit.
const SAMPLED_FRONTIERS: usize = 200_000;
/// An estimate from samples can be too high by nearly this factor.
const TOLERANCE: f64 = 3.0;
/// Ways are reduced only from here on, so that two can always be added.
const MOST_WAYS: u128 = 1 << 126;

pub(in crate::puzzles::knight) async fn count(puzzle: &Puzzle<'_>, meter: &mut WorkMeter<'_>) -> Result<UBig, Error> {
    let options = puzzle.options;
    let size = || options.size.to_string();
    options.check_graph_size()?;
    let memory =
        options.count_memory.checked_sub(options.graph_bytes() as usize).ok_or_else(|| out_of_memory(options))?;
    let most_frontiers = memory / BYTES_PER_FRONTIER;

    let start = (options.start != Start::Unspecified && !options.closed).then(|| puzzle.first_square());
    let Some(possible_ends) = cycles::possible_ends(puzzle, start, meter).await? else { return Ok(UBig::ZERO) };
    if puzzle.area == 1 {
        return Ok(UBig::ONE);
    }
    let given_ends: Vec<_> = start.into_iter().chain(options.end).collect();
    let schedule = Schedule::narrowest(puzzle, &given_ends, meter).await?.ok_or_else(|| {
        Error::too_large(PuzzleMessage::FrontierTooWide { size: size(), widest: Frontier::SLOTS.into() })
    })?;

    if puzzle.leaper == Leaper::KNIGHT
        && 10 * puzzle.area >= 9 * puzzle.size.rows as usize * puzzle.size.columns as usize
        && let estimate = SMALLEST_SHARE * schedule.largest_rough_size()
        && estimate > most_frontiers as f64
    {
        return Err(needs_memory(estimate, options));
    }

    let moves = || schedule.moves(options.closed, &given_ends, &possible_ends);
    // A small limit is reached sooner than samples could be taken.
    let mut wants_samples = most_frontiers > 4 * SAMPLED_FRONTIERS;
    let count_modulo = async |modulus| {
        let (mut frontiers, mut tours) = (Tally::new(1), Residue { value: 0, is_reduced: false });
        *frontiers.ways_to(Frontier::EMPTY) = 1;
        for (done, step) in moves().enumerate() {
            meter.reached(done as u64, schedule.move_count() as u64);
            if wants_samples && frontiers.len() > SAMPLED_FRONTIERS {
                // A move holds two tables.
                let estimate = 2.0 * sampling::largest_table(&frontiers, moves().skip(done), meter).await?;
                if estimate > TOLERANCE * most_frontiers as f64 {
                    return Err(needs_memory(estimate, options));
                }
                wants_samples = false;
            }
            let next = advance(frontiers, &step, &mut tours, modulus, most_frontiers, meter).await?;
            frontiers = next.ok_or_else(|| out_of_memory(options))?;
            if tours.is_reduced && puzzle.area > residues::MOST_SQUARES {
                return Err(Error::too_large(PuzzleMessage::CountOverflow { size: size() }));
            }
        }
        Ok(tours)
    };
    let directions = if options.closed || !given_ends.is_empty() { 1_u8 } else { 2 };
    Ok(residues::exact(count_modulo).await? * directions)
}

/// The table after a move is decided, unless it and the old one have more than `most_frontiers`. Adds the tours that are
/// complete to `tours`.
async fn advance(
    frontiers: Tally<Frontier>,
    step: &Move,
    tours: &mut Residue,
    modulus: u32,
    most_frontiers: usize,
    meter: &mut WorkMeter<'_>,
) -> Result<Option<Tally<Frontier>>, Error> {
    let (mut next, earlier) = (Tally::new(frontiers.len()), frontiers.len());
    for (frontier, ways) in frontiers.into_entries() {
        for successor in step.outcomes(frontier) {
            let total = match successor {
                Successor::Partial(frontier) => next.ways_to(frontier),
                Successor::Complete => &mut tours.value,
                Successor::Dead => continue,
            };
            *total += ways;
            if *total >= MOST_WAYS {
                *total %= u128::from(modulus);
                tours.is_reduced = true;
            }
        }
        meter.work(32)?;
        meter.pause().await;
        if earlier + next.len() > most_frontiers {
            return Ok(None);
        }
    }
    meter.work(64)?;
    meter.pause().await;
    Ok(Some(next))
}

fn out_of_memory(options: &Options) -> Error {
    let (size, mebibytes) = (options.size.to_string(), options.count_memory >> 20);
    Error::too_large(PuzzleMessage::CountOutOfMemory { size, mebibytes })
}

/// Asks for twice the estimate, which is more often too low than too high.
fn needs_memory(frontiers: f64, options: &Options) -> Error {
    let bytes = 2.0 * frontiers * BYTES_PER_FRONTIER as f64 + options.graph_bytes() as f64;
    let mebibytes = (bytes / f64::from(1 << 20)).ceil() as usize;
    Error::too_large(PuzzleMessage::CountNeedsMemory { size: options.size.to_string(), mebibytes })
}
