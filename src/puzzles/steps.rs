//! What both puzzles need in order to show a search.

use std::ops::ControlFlow;

use super::progress::StepCounter;
use super::{Audience, Error, Watcher};
use crate::drawing::SearchStep;

/// An animation shows this many steps beyond one for each piece, and then the result.
const ANIMATED_STEPS: usize = 2000;
/// It stops sooner if the steps and their scores take this much memory.
const ANIMATED_BYTES: usize = 4 << 20;

/// Runs a search until it ends, the audience has seen `limit` steps, or either it or the watcher breaks.
pub(super) fn show(
    limit: Option<u64>,
    audience: Audience,
    watcher: Watcher,
    search: impl FnOnce(&mut StepCounter) -> Result<(), Error>,
) -> Result<(), Error> {
    let (mut seen, mut is_stopped) = (0, false);
    let mut limited = |step| {
        audience(step)?;
        seen += 1;
        if limit == Some(seen) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let mut watched = |progress| {
        let answer = watcher(progress);
        is_stopped |= answer.is_break();
        answer
    };
    let mut meter = StepCounter::new(&mut watched, 0);
    meter.audience = Some(&mut limited);
    search(&mut meter)?;
    drop(meter);
    if is_stopped { Err(Error::Stopped) } else { Ok(()) }
}

/// As many of a search's first steps as an animation can use.
pub(super) fn animated(
    pieces: usize,
    each_step: impl FnOnce(Audience) -> Result<(), Error>,
) -> Result<Vec<SearchStep>, Error> {
    let (mut steps, mut bytes) = (Vec::new(), 0);
    each_step(&mut |step| {
        bytes += step.bytes();
        steps.push(step);
        let is_enough = steps.len() >= ANIMATED_STEPS + pieces || bytes > ANIMATED_BYTES;
        if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(steps)
}
