//! Estimates the memory that a count will take, before it starts.
//!
//! A table's [rough size](crate::puzzles::knight::rough_size) is the number of states that the degrees alone allow.
//! The share of those that a sweep reaches depends on little but how many ways there are for each, and random walks
//! through the plan measure the number of ways.
//!
//! The constants are fitted to the peaks of 25 counts, from 6×9 to 8×10, with and without holes and ends. For those
//! the estimate is from 0.7 to 1.4 of the truth.

use super::plan::{Plan, PlanStep};
use super::state::Degrees;
use crate::interrupt::Interruptible;
use crate::puzzles::meter::WorkMeter;
use crate::puzzles::random::Random;

/// A table's bytes for each state of its rough size follow a logistic curve in the logarithm of the ways for each.
const SLOPE: f64 = 0.57;
const MIDPOINT: f64 = 3.9;
/// The top of that curve, which is higher if an end of the tour may have either colour.
const MOST_BYTES_A_STATE: f64 = 4.5;
const MOST_BYTES_A_STATE_WITH_FREE_END: f64 = 5.8;
/// With a logarithm of the ways above this, every table is at the top of the curve.
const SATURATED: f64 = 40.0;
/// A step holds parts of two tables, and so this many times the bytes of one.
const OVERLAP: f64 = 1.34;
const WALKERS: usize = 512;

/// The most bytes that the sweeps hold at one time. If they are plainly within `limit`, it is only a bound.
pub(super) async fn peak_bytes(plans: &[Plan<'_>], limit: usize, meter: &mut WorkMeter<'_>) -> Interruptible<f64> {
    let largest = plans.iter().flat_map(|plan| &plan.steps).map(|step| step.size).fold(0.0, f64::max);
    let bound = (1.0 + OVERLAP) * MOST_BYTES_A_STATE_WITH_FREE_END * largest;
    if bound < limit as f64 {
        return Ok(bound);
    }
    let (mut random, mut kept, mut peak) = (Random::new(0, 0), 0.0, 0.0_f64);
    for Plan { steps, layout, .. } in plans {
        let has_free_end = layout.has_extra_square && !layout.is_odd;
        let top = if has_free_end { MOST_BYTES_A_STATE_WITH_FREE_END } else { MOST_BYTES_A_STATE };
        let (mut walkers, mut log_ways, mut bytes) = (vec![Degrees::default()], 0.0, 0.0);
        for step in steps {
            if log_ways < SATURATED && !walkers.is_empty() {
                log_ways += libm::log(advance(&mut walkers, step, &mut random));
                meter.work((WALKERS * step.choices.len()) as u64)?;
                meter.pause().await;
            }
            let log_ways_a_state = log_ways - libm::log(step.size.max(1.0));
            bytes = step.size * top / (1.0 + libm::exp(SLOPE * (MIDPOINT - log_ways_a_state)));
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
