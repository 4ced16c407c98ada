//! The meter, which keeps a run within its limits.
//!
//! Work burns fuel, which is one subtraction. When the fuel runs out, the runtime checks every limit, asks the
//! host about Ctrl-C, and grants more.

use std::cell::Cell;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::{Cause, Fallible, Fault};
use crate::diagnostic::ErrorNumber;
use crate::host::{Clock, Host};
use crate::limits::Limits;
use crate::message::RunMessage;
use crate::value::live_bytes;

/// The most fuel that is granted at a time, and so the number of steps between two checks.
const FUEL_PER_CHECK: i64 = 4096;

#[derive(Default)]
pub struct Meter {
    pub limits: Limits,
    /// The steps that are left until the next check. It is negative when the check is due.
    pub fuel: i64,
    /// The steps that have been granted, including the fuel that is left.
    granted: u64,
    /// The step after which the run is to yield.
    slice_end: Option<u64>,
    /// The time that the run had taken when it was last resumed.
    elapsed: Duration,
    /// The host's clock when the run was last resumed.
    resumed_at: Duration,
    /// The bytes of this thread's values that are not this session's. Values are counted for a whole thread.
    foreign_bytes: usize,
    /// The bytes of this session's values when the meter was last stopped.
    own_bytes: usize,
    /// The bytes of the VM's stacks, as it last reported them.
    pub stack_bytes: usize,
    /// Whether a run has ended at the memory limit, and the memory is still nearly full.
    is_full: Cell<bool>,
    /// The memory that this run may use, if that is more than the limit: see `make_allowance`.
    raised_limit: usize,
    /// Whether the run repeats what it has done before. That was within the limits, so they are not checked again.
    pub is_repeating: bool,
    /// The steps that have been granted since the last checkpoint, in any run, and how many make the next one due.
    pub work: u64,
    pub checkpoint_interval: Option<u64>,
}

/// A run's steps and time, saved while other code is metered.
pub struct SavedCounts {
    steps: u64,
    elapsed: Duration,
}

impl Meter {
    /// Sets the steps and the time back to zero.
    pub fn renew(&mut self, host: &mut dyn Host) {
        self.save_counts(host);
        self.stack_bytes = 0;
    }

    /// Starts counting, for at most so many steps. Time and values count only between this and `stop`.
    pub fn start(&mut self, slice: Option<u64>, host: &mut dyn Host) {
        self.set_fuel(self.steps_taken(), 0);
        self.slice_end = slice.map(|steps| self.granted.saturating_add(steps.max(1)));
        self.resumed_at = self.clock(host);
        self.foreign_bytes = live_bytes().saturating_sub(self.own_bytes);
    }

    fn clock(&self, host: &mut dyn Host) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        self.limits.timeout.map_or(Duration::ZERO, |_| host.time(Clock::Monotonic).unwrap_or_else(|| START.elapsed()))
    }

    fn time_taken(&self, host: &mut dyn Host) -> Duration {
        self.elapsed + self.clock(host).saturating_sub(self.resumed_at)
    }

    /// Saves the run's counts and starts from zero, so that code inside the run has limits of its own.
    pub fn save_counts(&mut self, host: &mut dyn Host) -> SavedCounts {
        let saved = SavedCounts { steps: self.steps_taken(), elapsed: self.time_taken(host) };
        self.restore_counts(SavedCounts { steps: 0, elapsed: Duration::ZERO }, host);
        saved
    }

    /// The slice goes on with as many steps as it had left.
    pub fn restore_counts(&mut self, saved: SavedCounts, host: &mut dyn Host) {
        let taken = self.steps_taken();
        self.slice_end = self.slice_end.map(|end| saved.steps.saturating_add(end.saturating_sub(taken)));
        self.set_fuel(saved.steps, 0);
        (self.elapsed, self.resumed_at) = (saved.elapsed, self.clock(host));
    }

    /// Sets the steps that have been taken, and the fuel that is left.
    fn set_fuel(&mut self, taken: u64, fuel: i64) {
        self.work = self.work.saturating_add_signed(fuel.saturating_sub(self.fuel));
        (self.granted, self.fuel) = (taken.saturating_add_signed(fuel), fuel);
    }

    pub fn is_checkpoint_due(&self) -> bool {
        self.checkpoint_interval.is_some_and(|interval| self.work >= interval)
    }

    pub fn is_sliced(&self) -> bool {
        self.slice_end.is_some()
    }

    pub fn is_slice_over(&self) -> bool {
        self.slice_end.is_some_and(|end| self.steps_taken() > end)
    }

    /// After a run has hit the memory limit, the user must still be able to look, erase and save. So while memory is
    /// full, each run may use a little more than is in use. Past 8 MiB over the limit that allowance is much smaller,
    /// so that many runs cannot add up to much.
    pub fn make_allowance(&mut self, used: usize) {
        let allowance = if used < self.limits.memory.saturating_add(8 << 20) { 512 << 10 } else { 16 << 10 };
        self.is_full.set(self.is_full.get() && used + allowance > self.limits.memory);
        self.raised_limit = if self.is_full.get() { used + allowance } else { 0 };
    }

    /// Raises the memory limit a little, since a workspace that was saved at the limit must still load.
    pub fn make_room_for_workspace(&mut self) {
        self.is_full.set(true);
        self.raised_limit = self.raised_limit.max(self.limits.memory.saturating_add(12 << 20));
    }

    pub fn stop(&mut self, host: &mut dyn Host) {
        self.elapsed = self.time_taken(host);
        self.own_bytes = self.value_bytes();
    }

    /// The bytes of this session's values and code.
    pub fn value_bytes(&self) -> usize {
        live_bytes().saturating_sub(self.foreign_bytes)
    }

    pub fn memory_limit(&self) -> usize {
        if self.is_repeating { usize::MAX } else { self.limits.memory.max(self.raised_limit) }
    }

    pub fn steps_taken(&self) -> u64 {
        self.granted.saturating_add_signed(self.fuel.saturating_neg())
    }

    fn step_limit(&self) -> Option<u64> {
        self.limits.steps.filter(|_| !self.is_repeating)
    }

    pub fn grant_fuel(&mut self) -> Fallible<()> {
        self.check_steps(0)?;
        let used = self.steps_taken();
        let left = self.step_limit().map_or(u64::MAX, |limit| limit - used);
        let in_slice = self.slice_end.and_then(|end| end.checked_sub(used)).unwrap_or(u64::MAX);
        self.set_fuel(used, left.min(in_slice).min(FUEL_PER_CHECK as u64) as i64);
        Ok(())
    }

    /// Checks the clock and Ctrl-C.
    pub fn poll(&self, host: &mut dyn Host) -> Fallible<()> {
        if host.interrupted() {
            return Err(Cause::Interrupted.into());
        }
        if let Some(timeout) =
            self.limits.timeout.filter(|&timeout| !self.is_repeating && self.time_taken(host) >= timeout)
        {
            let seconds = timeout.as_secs_f64().to_string();
            return Err(
                Fault::new(ErrorNumber::Limit, RunMessage::TimeLimit { seconds }).hint(RunMessage::AllowMoreTime)
            );
        }
        Ok(())
    }

    /// Checks the clock, Ctrl-C and the memory, of which `other_bytes` are in use besides values and code.
    pub fn poll_holding(&self, other_bytes: usize, host: &mut dyn Host) -> Fallible<()> {
        if self.value_bytes().saturating_add(other_bytes) > self.memory_limit() {
            return Err(self.out_of_memory());
        }
        self.poll(host)
    }

    /// Checks that `steps` more would be within the limit.
    pub fn check_steps(&self, steps: u64) -> Fallible<()> {
        match self.step_limit().filter(|&limit| self.steps_taken().saturating_add(steps) > limit) {
            Some(limit) => {
                Err(Fault::new(ErrorNumber::Limit, RunMessage::StepLimit { limit }).hint(RunMessage::AllowMoreSteps))
            }
            None => Ok(()),
        }
    }

    #[cold]
    pub fn out_of_memory(&self) -> Fault {
        self.is_full.set(true);
        let (amount, unit) = match self.limits.memory {
            bytes if bytes.is_multiple_of(1 << 30) => (bytes >> 30, "gibibyte"),
            bytes if bytes.is_multiple_of(1 << 20) => (bytes >> 20, "mebibyte"),
            bytes => (bytes, "byte"),
        };
        Fault::new(ErrorNumber::Memory, RunMessage::MemoryLimit { amount, unit }).hint(RunMessage::AllowMoreMemory)
    }
}
