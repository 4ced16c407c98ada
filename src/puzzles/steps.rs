//! Hands the steps of either puzzle's search to the caller, or collects the first of them for an animation.

use std::ops::ControlFlow;

use super::meter::WorkMeter;
use super::{Error, OnStep};
use crate::drawing::SearchStep;
use crate::interrupt::Interrupt;

/// An animation shows this many steps beyond one for each piece, and then the result.
const ANIMATED_STEPS: usize = 2000;
/// An animation ends sooner if the steps and their scores take this much memory.
const ANIMATED_BYTES: usize = 4 << 20;

/// Runs a search until it ends, `limit` steps have been shown, `on_step` breaks, or the interrupt stops it.
/// Only the last is an error.
pub(super) async fn show(
    limit: Option<u64>,
    on_step: OnStep<'_>,
    interrupt: &Interrupt<'_>,
    search: impl AsyncFnOnce(&mut WorkMeter) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut shown = 0;
    let mut limited = |step| {
        on_step(step)?;
        shown += 1;
        if limit == Some(shown) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let mut meter = WorkMeter::new(interrupt);
    meter.on_step = Some(&mut limited);
    search(&mut meter).await?;
    if interrupt.is_stopped() { Err(Error::Interrupted) } else { Ok(()) }
}

/// Runs a search to its end, and keeps its first steps if there are `pieces` to animate.
pub(super) async fn animate<T>(
    pieces: Option<usize>,
    interrupt: &Interrupt<'_>,
    search: impl AsyncFnOnce(&mut WorkMeter) -> Result<T, Error>,
) -> Result<(T, Vec<SearchStep>), Error> {
    let mut steps = Vec::new();
    let mut keep = pieces.map(|pieces| keep_first(pieces, &mut steps));
    let mut meter = WorkMeter::new(interrupt);
    (meter.on_step, meter.outlasts_steps) = (keep.as_mut().map(|keep| keep as OnStep), true);
    let result = search(&mut meter).await?;
    drop(keep);
    Ok((result, steps))
}

/// Adds to `steps` as many of a search's first steps as an animation can use, and then breaks.
pub(super) fn keep_first(pieces: usize, steps: &mut Vec<SearchStep>) -> impl FnMut(SearchStep) -> ControlFlow<()> {
    let mut bytes = 0;
    move |step| {
        bytes += step.bytes();
        steps.push(step);
        let is_enough = steps.len() >= ANIMATED_STEPS + pieces || bytes > ANIMATED_BYTES;
        if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
