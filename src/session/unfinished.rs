//! A run that has started and not ended, and the ways to steer it.

use std::time::Duration;

use super::{Session, Value};
use crate::compile::Want;
use crate::diagnostic::{Error, Problem};
use crate::message::DrawingMessage;
use crate::source::Span;
use crate::vm::{Goal, RunEnd, Stop, Task, VmStatus};

/// Why [`UnfinishedRun::resume`] has returned.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Status {
    /// The slice is used up.
    Yielded,
    /// The run has stopped for somebody to look at it.
    Stopped(Stop),
    /// A reader waits for [`supply_input`](Session::supply_input) or [`end_input`](UnfinishedRun::end_input).
    NeedsInput,
    /// The script has said `wait`. It goes on whenever it is resumed.
    Sleeping(Duration),
    /// The run is over, or there was none.
    Ended(Result<(), Error>),
}

/// A run that has started and not ended. [`Session::start`] and [`Session::unfinished_run`] give it.
///
/// It borrows its session, and dropping it leaves the run where it is. Each method that may end the run consumes it,
/// so that it never outlives its run, and so that you can look at the session between two slices.
#[derive(Debug)]
pub struct UnfinishedRun<'a>(pub(super) &'a mut Session);

/// What a session knows of its latest run, besides the VM's state.
#[derive(Default)]
pub(super) struct RunState {
    pub has_said_bye: bool,
    /// Whether the run is a script that started with an unmoved turtle, and so is warned if it moves without drawing.
    pub may_forget_pen: bool,
}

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
        let status = self.0.metered(Some(steps), |machine| machine.resume());
        self.public_status(status)
    }

    /// Goes on until the run stops or ends, with the host reading and sleeping for it.
    pub fn proceed(self) -> Status {
        let status = self.0.metered(None, |machine| machine.proceed());
        self.public_status(status)
    }

    /// Runs to the end without a stop, as [`Session::run`] does.
    ///
    /// # Errors
    ///
    /// The error or limit that ended it. With nobody to answer it, `pause` is an error.
    pub fn finish(self) -> Result<(), Error> {
        self.finish_with_value().map(drop)
    }

    /// Ends the run where it is.
    ///
    /// # Errors
    ///
    /// If a file that it left open cannot be written.
    pub fn abandon(self) -> Result<(), Error> {
        self.0.metered(None, |machine| machine.abandon())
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
        self.0.metered(None, |machine| machine.eval_in_frame(task)).map(value_of)
    }

    pub(super) fn finish_with_value(mut self) -> Result<Option<Value>, Error> {
        let end = self.0.metered(None, |machine| machine.run_to_end())?;
        self.conclude(&end);
        Ok(value_of(end))
    }

    fn public_status(mut self, status: VmStatus) -> Status {
        match status {
            VmStatus::Yielded => Status::Yielded,
            VmStatus::Stopped(stop) => Status::Stopped(stop),
            VmStatus::NeedsInput { .. } => Status::NeedsInput,
            VmStatus::Sleeping(duration) => Status::Sleeping(duration),
            VmStatus::Ended(result) => Status::Ended(result.map(|end| self.conclude(&end))),
        }
    }

    /// Called when the run has ended without an error.
    fn conclude(&mut self, end: &RunEnd) {
        let (state, runtime) = (&mut self.0.run, &mut self.0.machine.runtime);
        state.has_said_bye |= matches!(end, RunEnd::Bye);
        let world = &runtime.world;
        if std::mem::take(&mut state.may_forget_pen) && world.is_floor() && world.has_moved && !world.has_drawn {
            let warning = Problem::warning(Span::default(), DrawingMessage::PenNeverDown);
            runtime.warn(warning.hint(DrawingMessage::PutPenDown));
        }
    }
}

fn value_of(end: RunEnd) -> Option<Value> {
    if let RunEnd::Finished(value) = end { Value::of(value) } else { None }
}
