//! Keeps a run within its limits.
//!
//! Work burns fuel, which is one subtraction. When a small tank is empty, the runtime checks every
//! limit, asks the host about Ctrl-C, and fills it again.

use std::time::Instant;

use super::{Cause, Fault, Outcome, Runtime};
use crate::diagnostic::Code;
use crate::limits::Limits;
use crate::value::{List, Value, WATCH_INTERVAL, live_bytes};

const TANK: i64 = 4096;

#[derive(Default)]
pub struct Meter {
    pub limits: Limits,
    pub fuel: i64,
    /// The steps that have been granted, including the fuel that is left.
    granted: u64,
    deadline: Option<Instant>,
    /// The bytes of values on this thread that belong to others.
    foreign_bytes: usize,
    own_bytes: usize,
    /// The bytes of the VM's stacks, as it last reported them.
    pub stack_bytes: usize,
    /// The bytes of definitions that the program computed.
    pub code_bytes: usize,
}

impl Meter {
    pub fn start(&mut self) {
        (self.fuel, self.granted, self.stack_bytes) = (0, 0, 0);
        self.deadline = self.limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        self.foreign_bytes = live_bytes().saturating_sub(self.own_bytes);
    }

    pub fn stop(&mut self) {
        self.own_bytes = live_bytes().saturating_sub(self.foreign_bytes);
    }
}

fn in_units(bytes: usize) -> String {
    match bytes {
        _ if bytes.is_multiple_of(1 << 30) => format!("{} GiB", bytes >> 30),
        _ if bytes.is_multiple_of(1 << 20) => format!("{} MiB", bytes >> 20),
        _ => format!("{bytes} bytes"),
    }
}

impl Runtime {
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Outcome<()> {
        self.meter.fuel = self.meter.fuel.saturating_sub_unsigned(steps as u64);
        if self.meter.fuel < 0 { self.refuel() } else { Ok(()) }
    }

    #[cold]
    pub fn refuel(&mut self) -> Outcome<()> {
        let meter = &mut self.meter;
        let used = meter.granted.saturating_add_signed(meter.fuel.saturating_neg());
        let left = meter.limits.steps.map_or(Some(u64::MAX), |limit| limit.checked_sub(used));
        let Some(left) = left else {
            let message = format!("the program took more than {} steps", meter.limits.steps.unwrap_or(0));
            return Err(Fault::new(Code::Limit, message)
                .hint("if it is not in an endless loop, allow more with --max-steps (in Rust, `Limits::steps`)"));
        };
        meter.fuel = left.min(TANK as u64) as i64;
        meter.granted = used.saturating_add_signed(meter.fuel);
        self.poll()?;
        self.check_memory(0)
    }

    /// Checks the clock and Ctrl-C.
    pub fn poll(&mut self) -> Outcome<()> {
        if self.host.interrupted() {
            return Err(Cause::Interrupted.into());
        }
        if self.meter.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            let seconds = self.meter.limits.timeout.unwrap_or_default().as_secs_f64();
            let fault = Fault::new(Code::Limit, format!("the program ran for more than {seconds} s"));
            return Err(
                fault.hint("if it is not in an endless loop, allow more with --timeout (in Rust, `Limits::timeout`)")
            );
        }
        Ok(())
    }

    /// Checks that `extra` more bytes would fit.
    pub fn check_memory(&self, extra: usize) -> Outcome<()> {
        let meter = &self.meter;
        let values = live_bytes().saturating_sub(meter.foreign_bytes) + self.workspace.bytes();
        let used = values
            + meter.stack_bytes
            + meter.code_bytes
            + self.world.bytes()
            + self.streams.bytes()
            + self.sources.bytes();
        if used.saturating_add(extra) <= meter.limits.memory {
            return Ok(());
        }
        let message = format!("the program needs more than {} of memory", in_units(meter.limits.memory));
        Err(Fault::new(Code::Limit, message)
            .hint("if nothing grows by mistake, allow more with --max-memory (in Rust, `Limits::memory`)"))
    }

    /// Pays for memory that is about to be filled.
    pub fn reserve(&mut self, bytes: usize) -> Outcome<()> {
        if bytes > 4096 {
            self.check_memory(bytes)?;
        }
        self.spend(bytes / 64)
    }

    pub fn reserve_items(&mut self, count: usize) -> Outcome<()> {
        self.reserve(count.saturating_mul(List::BYTES_PER_ITEM))
    }

    /// Pays for a stretch of a walk over a value, which holds `bytes`.
    pub fn watch(&mut self, bytes: usize) -> Outcome<()> {
        self.check_memory(bytes)?;
        self.spend(WATCH_INTERVAL)
    }

    /// The length of a list, paid for.
    pub fn length(&mut self, list: &List) -> Outcome<usize> {
        let count = list
            .count()
            .ok_or_else(|| Fault::new(Code::BadInput, "this list has no end: `.setbf` has bent it into a ring"))?;
        self.spend(count / 4)?;
        Ok(count)
    }

    /// The items of a list, with the memory for a copy of it paid for.
    pub fn items(&mut self, list: &List) -> Outcome<impl Iterator<Item = Value> + use<>> {
        let count = self.length(list)?;
        self.reserve_items(count)?;
        Ok(list.iter())
    }
}
