//! Estimates how large the tables of a count move by move will get, from two samples that go through the same moves.
//!
//! Scaling a sample up gives too much, since it misses the frontiers that would merge with those left out. The overlap of
//! the two samples gives a second estimate, as in capture and recapture, which is too large only while merging is rare.
//! The smaller of the two is taken.

use rustc_hash::FxHashSet;

use super::frontier::{Frontier, Successor};
use super::schedule::Move;
use super::tally::Tally;
use crate::interrupt::Interruptible;
use crate::puzzles::meter::WorkMeter;
use crate::puzzles::random::Random;

const SAMPLE_SIZE: u32 = 16_000;
/// So many moves take about half a second, and reach the widest frontier of all but the oddest boards.
const MOST_MOVES: usize = 120;

struct Sample {
    frontiers: FxHashSet<Frontier>,
    /// How many frontiers each stands for.
    scale: f64,
}

impl Sample {
    /// Thins the sample to about its usual size, and decides a move.
    fn advance(&mut self, step: &Move, random: &mut Random) {
        let size = SAMPLE_SIZE.max(self.frontiers.len() as u32);
        self.scale *= f64::from(size) / f64::from(SAMPLE_SIZE);
        let mut next = FxHashSet::with_capacity_and_hasher(2 * SAMPLE_SIZE as usize, Default::default());
        for &frontier in self.frontiers.iter().filter(|_| random.below(size) < SAMPLE_SIZE) {
            for successor in step.outcomes(frontier) {
                if let Successor::Partial(frontier) = successor {
                    next.insert(frontier);
                }
            }
        }
        self.frontiers = next;
    }
}

/// The most frontiers that a table will have, as `moves` lead on from this one.
pub(super) async fn largest_table(
    table: &Tally<Frontier>,
    moves: impl Iterator<Item = Move>,
    meter: &mut WorkMeter<'_>,
) -> Interruptible<f64> {
    let (mut random, mut largest) = (Random::new(0, 0), 0.0_f64);
    let mut samples = [(); 2].map(|()| Sample { frontiers: table.keys().collect(), scale: 1.0 });
    for step in moves.take(MOST_MOVES) {
        for sample in &mut samples {
            sample.advance(&step, &mut random);
            meter.work(32 * u64::from(SAMPLE_SIZE))?;
            meter.pause().await;
        }
        let [one, other] = &samples;
        let overlap = one.frontiers.intersection(&other.frontiers).count();
        let recaptured = other.frontiers.len() as f64 / (overlap + 1) as f64;
        largest = largest.max(one.frontiers.len() as f64 * one.scale.min(recaptured));
    }
    Ok(largest)
}
