//! Keeps a count within its memory.

use super::layout::Layout;
use super::pages::PagePool;
use super::plan::Plan;
use super::table::StateTable;
use crate::message::PuzzleMessage;
use crate::puzzles::Error;
use crate::puzzles::knight::Options;

/// Starting threads takes longer than a step on a table with fewer bytes.
const SMALLEST_SHARED: usize = 512 << 10;
const BYTES_A_THREAD: usize = 2 << 20;
const BYTES_A_STEP: usize = 400;

/// Refuses a count by its [estimate](super::estimate).
pub(super) fn admit(estimate: f64, layout: &Layout, options: &Options) -> Result<(), Error> {
    // Holes can narrow a half so that it has far fewer states than the estimate expects.
    let tolerance = (1.1 + 0.35 * layout.inner_holes() as f64).min(2.5);
    if estimate <= tolerance * options.count_memory as f64 { Ok(()) } else { Err(refusal(estimate, options)) }
}

/// Asks for a margin too, since an estimate may be too low, and a small one by half.
fn refusal(estimate: f64, options: &Options) -> Error {
    let estimate = estimate / f64::from(1 << 20);
    let mebibytes = (1.4 * estimate + estimate.min(120.0)) as usize + 8;
    Error::too_large(PuzzleMessage::CountNeedsMemory { size: options.size.to_string(), mebibytes })
}

pub(super) struct Budget<'a> {
    options: &'a Options,
    pool: &'a PagePool,
    estimate: f64,
    /// The bytes of the plans, a thread's buffers, and the groups of a finished half.
    fixed: usize,
    /// The bytes of the latest table's entries and of its groups.
    latest: (usize, usize),
}

impl<'a> Budget<'a> {
    pub fn new(options: &'a Options, plans: &[Plan], estimate: f64, pool: &'a PagePool) -> Self {
        let steps: usize = plans.iter().map(|plan| plan.steps.len()).sum();
        Self { options, pool, estimate, fixed: steps * BYTES_A_STEP + (256 << 10), latest: (0, 0) }
    }

    /// The bytes in use, with room for the next table's groups.
    fn used(&self) -> usize {
        self.pool.bytes() + self.fixed + 4 * self.latest.1
    }

    /// A thread that falls behind keeps old shards alive, so there are fewer threads near the limit.
    pub fn threads(&self) -> usize {
        if self.latest.0 < SMALLEST_SHARED {
            return 1;
        }
        let used = self.used();
        self.options.threads.min(2 + self.options.count_memory.saturating_sub(used) / (used / 2 + BYTES_A_THREAD))
    }

    pub fn check(&self) -> Result<(), Error> {
        let used = self.used();
        if used <= self.options.count_memory {
            Ok(())
        } else {
            Err(refusal(self.estimate.max(used as f64), self.options))
        }
    }

    pub fn note_table(&mut self, table: &StateTable) -> Result<(), Error> {
        self.latest = table.values().map(|shard| shard.bytes()).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        self.check()
    }

    /// Notes that the latest table is a half's last, and stays.
    pub fn keep_table(&mut self) {
        self.fixed += self.latest.1;
    }
}
