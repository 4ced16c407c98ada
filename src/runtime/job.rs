//! Jobs: the long work of a built-in, such as a solver's search, written so that it can pause.

use super::{Fallible, Runtime};
use crate::interrupt::{Interrupt, Progress, block_on};

/// How much of a job's work takes as long as one of the language's steps.
const WORK_PER_STEP: u64 = 128;

impl Runtime {
    /// Runs `job` under the session's limits, and then `finish` on its result. This must be a built-in's last act.
    pub fn run_job<T: Clone + 'static>(
        &mut self,
        job: impl AsyncFnOnce(&Interrupt) -> T + 'static,
        finish: impl FnOnce(&mut Runtime, T) -> Fallible + 'static,
    ) -> Fallible {
        let pay = |progress: Progress| {
            self.spend((progress.work / WORK_PER_STEP) as usize + 1)?;
            self.poll()?;
            self.check_memory(0)
        };
        let result = Interrupt::checking(pay, |interrupt| {
            let result = block_on(job(interrupt));
            interrupt.finish();
            result
        });
        // A job's steps say little about the time that it took, so the host gets a turn now.
        self.end_slice();
        finish(self, result?)
    }
}
