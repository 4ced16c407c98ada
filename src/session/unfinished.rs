//! A run that has started and not ended, and the ways to steer it.

use super::{Session, Value};
use crate::compile::Want;
use crate::diagnostic::Error;
use crate::vm::{Goal, Machine, Status, Task};

/// A run that has started and not ended. [`Session::start`] and [`Session::unfinished_run`] give it.
///
/// It borrows its session, and dropping it leaves the run where it is. Each method that may end the run consumes it,
/// so that it never outlives its run, and so that you can look at the session between two slices.
#[derive(Debug)]
pub struct UnfinishedRun<'a>(pub(super) &'a mut Session);

impl Session {
    /// The run that has been [started](Self::start) and has not ended, if there is one.
    pub fn unfinished_run(&mut self) -> Option<UnfinishedRun<'_>> {
        self.machine.is_running().then_some(UnfinishedRun(self))
    }
}

impl UnfinishedRun<'_> {
    /// Goes on for about so many steps, as [`Limits::steps`](crate::Limits::steps) counts them. It never waits, though
    /// one built-in, such as a solver, may take long, and a solver is the last thing in its slice. The time between two
    /// calls does not count against the timeout.
    pub fn resume(self, steps: u64) -> Status {
        self.0.metered(Some(steps), Machine::resume)
    }

    /// Goes on until the run stops or ends, with the host reading and sleeping for it.
    pub fn proceed(self) -> Status {
        self.0.metered(None, Machine::proceed)
    }

    /// Runs to the end without a stop, as [`Session::run`] does.
    ///
    /// # Errors
    ///
    /// The error or limit that ended it. With nobody to answer it, `pause` is an error.
    pub fn finish(self) -> Result<(), Error> {
        self.0.metered(None, Machine::run_to_end).map(drop)
    }

    /// Ends the run where it is.
    ///
    /// # Errors
    ///
    /// If a file that it left open cannot be written.
    pub fn abandon(self) -> Result<(), Error> {
        self.0.metered(None, Machine::abandon)
    }

    /// Whether the run [needs input](Status::NeedsInput), and wants one key rather than a line.
    pub fn awaits_key(&self) -> bool {
        self.0.machine.awaits_key()
    }

    /// Tells a run that [needs input](Status::NeedsInput) that there is no more for now.
    pub fn end_input(&mut self) {
        self.0.runtime_mut().host.supply(None);
    }

    /// Says how far a debugged run goes when it is resumed. After each stop that is [`Goal::End`] again.
    pub fn set_goal(&mut self, goal: Goal) {
        self.0.machine.set_goal(goal);
    }

    /// Runs what the user has typed at a stop, in the innermost call, and prints each value as a REPL does.
    ///
    /// # Errors
    ///
    /// The entry's mistakes, or the error or limit that ended it. The run stays where it was.
    pub fn run_entry(&mut self, name: &str, source: &str) -> Result<(), Error> {
        self.eval_in_frame(Task::script(name, source, Want::Shown)).map(drop)
    }

    /// Whether the last code that ran at this stop has said `continue`, `throw "toplevel` or `bye`.
    pub fn should_resume(&self) -> bool {
        self.0.machine.debugger.should_resume
    }

    pub(super) fn eval_in_frame(&mut self, task: Task) -> Result<Option<Value>, Error> {
        self.0.metered(None, |machine| machine.eval_in_frame(task)).map(Value::of)
    }
}
