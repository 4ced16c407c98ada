//! The clock of a debugged run, which counts its statements.
//!
//! The VM's inner loop ticks it, and leaves only at a statement that the timeline has asked to see.

use std::ops::Range;

use crate::value::{Symbol, Value};

#[derive(Clone, Default)]
pub struct StepClock {
    /// The number of the statement that is running.
    pub step: u64,
    /// The timeline sees the statement with this number, and all later ones.
    pub alarm: u64,
    /// The timeline sees the statements and calls that have fewer frames than this.
    pub depth: usize,
    /// The timeline sees the statements and calls whose spans start here.
    pub watched: Range<u32>,
    /// Whether the timeline sees every call begin and end.
    pub watches_calls: bool,
    /// The fewest frames that any statement has had since a mark was last attributed to its callers.
    pub lowest: usize,
    pub output: Option<LastOutput>,
}

/// What a procedure has output most recently.
#[derive(Clone)]
pub struct LastOutput {
    pub procedure: Symbol,
    pub value: Value,
    pub step: u64,
}

impl StepClock {
    /// Whether the timeline has asked to see the code at `at` when it runs with that many frames.
    #[inline(always)]
    pub fn is_watched(&self, at: u32, frames: usize) -> bool {
        frames < self.depth || self.watched.contains(&at)
    }

    #[inline(always)]
    pub fn tick(&mut self, frames: usize) {
        self.step += 1;
        self.lowest = self.lowest.min(frames);
    }

    #[inline(never)]
    pub fn note_output(&mut self, procedure: Symbol, value: &Value) {
        self.output = Some(LastOutput { procedure, value: value.clone(), step: self.step });
    }
}
