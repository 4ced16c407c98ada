//! Estimates the memory that a count will take, before it starts.
//!
//! The share of its [capacity](super::capacity) that a table fills depends on little but how many ways there are for each
//! state, and random walks through the plan measure the number of ways.
//!
//! The constants are fitted to the peaks of 42 counts of 77 MB or more, from 6×9 to 8×12. On those and other boards the
//! estimate has been from 0.45 to 1.4 of the peak, and among holes up to 2.5. It is lowest for small counts.

use super::plan::{Plan, PlanStep};
use super::state::Degrees;
use crate::interrupt::Interruptible;
use crate::puzzles::meter::WorkMeter;
use crate::puzzles::random::Random;

/// A table's bytes for each state of its capacity follow a logistic curve in the logarithm of the ways for each.
const SLOPE: f64 = 0.6;
const MIDPOINT: f64 = 4.8;
const MOST_BYTES_A_STATE: f64 = 10.5;
/// With a logarithm of the ways above this, every table is at the top of the curve.
const SATURATED: f64 = 40.0;
/// A step holds parts of two tables, and so this many times the bytes of one.
const OVERLAP: f64 = 1.5;
const WALKERS: usize = 512;

/// The most bytes that the sweeps hold at one time. If they are plainly within `limit`, it is only a bound.
pub(super) async fn peak_bytes(plans: &[Plan<'_>], limit: usize, meter: &mut WorkMeter<'_>) -> Interruptible<f64> {
    let largest = plans.iter().flat_map(|plan| &plan.steps).map(|step| step.size).fold(0.0, f64::max);
    let bound = (1.0 + OVERLAP) * MOST_BYTES_A_STATE * largest;
    if bound < limit as f64 {
        return Ok(bound);
    }
    let (mut random, mut kept, mut peak) = (Random::new(0, 0), 0.0, 0.0_f64);
    for Plan { steps, .. } in plans {
        let (mut walkers, mut log_ways, mut bytes) = (vec![Degrees::default()], 0.0, 0.0);
        for step in steps {
            if log_ways < SATURATED && !walkers.is_empty() {
                log_ways += libm::log(advance(&mut walkers, step, &mut random));
                meter.work((WALKERS * step.choices.len()) as u64)?;
                meter.pause().await;
            }
            let log_ways_a_state = log_ways - libm::log(step.size.max(1.0));
            bytes = step.size * MOST_BYTES_A_STATE / (1.0 + libm::exp(SLOPE * (MIDPOINT - log_ways_a_state)));
            peak = peak.max(kept + OVERLAP * bytes);
        }
        kept += bytes;
    }
    Ok(peak)
}

/// Replaces the walkers by an even sample of the degrees that a step leads them to. Gives the factor by which the step
/// multiplies the ways.
fn advance(walkers: &mut Vec<Degrees>, step: &PlanStep, random: &mut Random) -> f64 {
    let outcomes = |&degrees| step.choices.iter().filter_map(move |choice| choice.apply(degrees, u32::MAX));
    let next = Vec::from_iter(walkers.iter().flat_map(outcomes).filter(|&after| step.is_feasible(after)));
    let (factor, count) = (next.len() as f64 / walkers.len() as f64, next.len().min(WALKERS));
    *walkers =
        (0..count).map(|at| next[random.between(at * next.len() / count, (at + 1) * next.len() / count)]).collect();
    factor
}
