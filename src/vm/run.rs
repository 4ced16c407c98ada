//! The life of a run: starting it, resuming it, evaluating code inside it, and finishing it.

use std::mem::{replace, take};
use std::rc::Rc;
use std::time::Duration;

use super::{Machine, Stop, Task};
use crate::compile::{Chunk, Want};
use crate::diagnostic::{Error, Problem};
use crate::host::{Event, Host, InputUnit};
use crate::message::DrawingMessage;
use crate::runtime::{Backing, Cause, Fallible, Fault, OpenFile, RunMode, Suspension};
use crate::source::Span;
use crate::value::{Symbol, Value};

/// The longest that the host is asked to sleep at a time, so that Ctrl-C and the timeout are noticed.
const SLEEP_SLICE: Duration = Duration::from_millis(50);

/// How [`Session::start`](crate::Session::start) runs a script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RunOptions {
    /// Whether it is an entry of a REPL: each value is printed, and `[…]` is a list, not pasted opcodes. An entry's
    /// `save` also keeps the drawing, and a file from `openwrite` is not written until it is closed.
    pub is_entry: bool,
    /// Whether it is [debugged](crate::Session::debug).
    pub is_debugged: bool,
    /// Whether the host gets a [remark](crate::Event::Remark) for each command and call.
    pub is_traced: bool,
    /// Whether the host gets an [event](crate::Event::Drew) after each turtle command.
    pub is_animated: bool,
    /// The [step](crate::Report::step) before the run's first, so that several runs can share a timeline.
    pub steps_before: u64,
}

/// How a run ended, if not by an error.
#[derive(Default)]
pub(super) enum RunEnd {
    /// With the script's last value, if it was asked for and there was one.
    Finished(Value),
    /// `throw "toplevel`, or the run was abandoned.
    #[default]
    TopLevel,
    Bye,
    /// `continue`, with its value. Only an evaluation inside a stopped run ends so.
    Continued(Value),
}

/// Why [`resume`](crate::UnfinishedRun::resume) has returned.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Status {
    /// The slice is used up.
    Yielded,
    /// The run has stopped for somebody to look at it.
    Stopped(Stop),
    /// A reader waits for [`supply_input`](crate::Session::supply_input) or [`end_input`](crate::UnfinishedRun::end_input).
    NeedsInput,
    /// The script has said `wait`. It goes on whenever it is resumed.
    Sleeping(Duration),
    /// The run is over, or there was none.
    Ended(Result<(), Error>),
}

/// The first thing that a suspended run does when it goes on.
pub(super) enum Resumption {
    Next,
    /// The instruction before `pc` ran out of input, and is tried again.
    Read(InputUnit),
    /// The instruction before `pc` is a `pause`, which outputs this value.
    Deliver(Value),
    /// The instruction before `pc` has failed. A `catch` may still take the fault.
    Fail(Fault),
    /// The run has failed with an error that nothing can catch any more. A debugged run still stops at it.
    Report(Error),
    /// The run only has to finish.
    End(Result<RunEnd, Error>),
}

impl Machine {
    pub fn is_running(&self) -> bool {
        self.resumption.is_some()
    }

    /// Whether the run waits for input, and one key would do.
    pub fn awaits_key(&self) -> bool {
        matches!(self.resumption, Some(Resumption::Read(InputUnit::Key)))
    }

    /// Whether the last run has ended with `bye`.
    pub fn has_said_bye(&self) -> bool {
        !self.is_running() && matches!(self.end, RunEnd::Bye)
    }

    /// Gets a run ready, in place of any that is unfinished.
    pub fn start(&mut self, task: Task, options: RunOptions) -> Result<(), Error> {
        _ = self.abandon();
        let runtime = &mut self.runtime;
        self.end = RunEnd::default();
        self.may_forget_pen = matches!(task, Task::Script { want: Want::Nothing, .. }) && !runtime.world.has_moved;
        runtime.checkpoint = None;
        runtime.host.set_recording(false);
        runtime.set_mode(RunMode { is_debugging: options.is_debugged, is_tracing: options.is_traced });
        (runtime.is_entry, runtime.animating) = (options.is_entry, options.is_animated);
        runtime.forget_warnings();
        runtime.meter.renew();
        runtime.meter.make_allowance(runtime.bytes());
        self.debugger.reset(options.steps_before.min(u64::MAX / 2));
        let code = self.prepare(&task).inspect_err(|_| self.runtime.workspace.forget_hoisted())?;
        if options.is_debugged {
            self.runtime.set_checkpoint();
            self.runtime.host.set_recording(true);
            self.debugger.debug_from(Rc::clone(&code));
        }
        self.enter(code);
        Ok(())
    }

    /// Makes `code` the only code that is running.
    pub(super) fn enter(&mut self, code: Rc<Chunk>) {
        (self.frames, self.saved, self.catches, self.handler) = Default::default();
        (self.code, self.pc, self.resumption, self.runtime.suspension) = (code, 0, Some(Resumption::Next), None);
    }

    /// Runs until the meter's slice is over, or something else suspends the run. It never waits. There must be a run.
    pub fn resume(&mut self) -> Status {
        self.debugger.should_resume = false;
        let status = loop {
            let status = match self.resumption.replace(Resumption::Next) {
                Some(Resumption::End(result)) => break Status::Ended(result.map(|end| self.end = end)),
                Some(Resumption::Report(error)) => Some(Status::Ended(Err(error))),
                Some(Resumption::Next) | None => self.execute(),
                Some(Resumption::Read(_)) => {
                    self.pc -= 1;
                    self.execute()
                }
                Some(Resumption::Deliver(value)) => {
                    let fault = self.deliver(value, &self.site()).err();
                    fault.and_then(|fault| self.recover(fault)).or_else(|| self.execute())
                }
                Some(Resumption::Fail(fault)) => self.recover(fault).or_else(|| self.execute()),
            };
            let stop = match status {
                Some(Status::Ended(Err(error))) if self.is_debugged() => {
                    self.resumption = Some(Resumption::End(Err(error.clone())));
                    self.count_stop(Stop::Error(error))
                }
                Some(Status::Stopped(stop)) => self.count_stop(stop),
                Some(status) => break status,
                None if matches!(self.resumption, Some(Resumption::Report(_))) => continue,
                None => self.debugger.pending_stop.take(),
            };
            if let Some(stop) = self.arrive_at_step(stop) {
                break Status::Stopped(stop);
            }
        };
        match status {
            Status::Ended(result) if !self.is_evaluating => Status::Ended(self.finish(result)),
            status => status,
        }
    }

    pub(super) fn end_with(&mut self, end: RunEnd) -> Option<Status> {
        self.end = end;
        Some(Status::Ended(Ok(())))
    }

    /// Takes the value that the run has ended with, which is `Nothing` unless its task asked for one.
    fn take_value(&mut self) -> Value {
        if let RunEnd::Finished(value) = &mut self.end { take(value) } else { Value::Nothing }
    }

    /// Ends the run once the running instruction is done.
    pub(super) fn fail_with(&mut self, error: Error) {
        (self.resumption, self.runtime.suspension) = (Some(Resumption::Report(error)), Some(Suspension::Internal));
    }

    /// Executes instructions until the run is suspended. `None` means that the machine suspended itself, to stop or
    /// to fail between two instructions.
    fn execute(&mut self) -> Option<Status> {
        loop {
            if self.cache.generation != self.runtime.workspace.generation {
                self.apply_redefinitions();
            }
            self.run_fast_path();
            match self.run_slow_path() {
                Ok(None) if self.runtime.suspension.is_none() => {}
                Ok(None) => {
                    return match self.runtime.suspension.take()? {
                        Suspension::SliceOver => Some(Status::Yielded),
                        Suspension::Sleep(duration) => Some(Status::Sleeping(duration)),
                        Suspension::Internal => None,
                    };
                }
                Ok(Some(value)) => return self.end_with(RunEnd::Finished(value)),
                Err(fault) => {
                    if let Some(status) = self.recover(fault) {
                        return Some(status);
                    }
                }
            }
        }
    }

    /// Runs until it stops or ends, and meanwhile has the host read and sleep.
    pub fn proceed(&mut self) -> Status {
        loop {
            let waited = match self.resume() {
                Status::Yielded => Ok(()),
                Status::NeedsInput => self.read_input(),
                Status::Sleeping(duration) => self.sleep(duration),
                status @ (Status::Stopped(_) | Status::Ended(_)) => return status,
            };
            if take(&mut self.runtime.host.interruptions) > 0 {
                return Status::Stopped(Stop::Interrupt);
            }
            if let Err(fault) = waited {
                self.resumption = Some(Resumption::Fail(fault));
            }
        }
    }

    /// Runs to the end with nobody to answer a stop, so `pause` and an interruption are errors.
    pub fn run_to_end(&mut self) -> Result<Value, Error> {
        self.debugger.can_stop = false;
        loop {
            match self.proceed() {
                Status::Ended(result) => return result.map(|()| self.take_value()),
                Status::Stopped(Stop::Interrupt) => self.resumption = Some(Resumption::Fail(Cause::Interrupted.into())),
                _ => {}
            }
        }
    }

    fn read_input(&mut self) -> Fallible<()> {
        let unit = if self.awaits_key() { InputUnit::Key } else { InputUnit::Line };
        let runtime = &mut self.runtime;
        runtime.host.notice(Event::Pausing(runtime.world.posed_drawing()));
        let text = runtime.host.read_input(unit);
        let polled = runtime.poll();
        // A host also gives up reading after a Ctrl-C, which is not the end of the input.
        if text.is_some() || polled.is_ok() && runtime.host.interruptions == 0 {
            runtime.host.supply(text);
        }
        polled
    }

    fn sleep(&mut self, mut duration: Duration) -> Fallible<()> {
        while !duration.is_zero()
            && self.runtime.host.interruptions == 0
            && self.runtime.host.sleep(duration.min(SLEEP_SLICE))
        {
            duration = duration.saturating_sub(SLEEP_SLICE);
            self.runtime.spend(1)?;
            self.runtime.poll()?;
        }
        Ok(())
    }

    /// Evaluates a task in the innermost call of the unfinished run. A debugged run records it, and repeats it
    /// whenever it passes this step again.
    pub fn eval_in_frame(&mut self, task: Task) -> Result<Value, Error> {
        self.runtime.host.evaluation_step = Some(self.debugger.step);
        let result = self.run_nested(&task);
        self.runtime.host.evaluation_step = None;
        self.debugger.record_evaluation(task);
        result
    }

    /// Saves the run's state, runs a task to its end with the run's variables visible, and restores the state.
    pub(super) fn run_nested(&mut self, task: &Task) -> Result<Value, Error> {
        let runtime = &mut self.runtime;
        let counts = runtime.meter.save_counts(&mut runtime.host);
        let variables = &mut runtime.workspace.variables;
        let (registers, scope, bindings) =
            (variables.slots[..Symbol::REGISTERS as usize].to_vec(), variables.scope, variables.bindings.len());
        let reader = (take(&mut runtime.streams.taken), runtime.streams.taken_lines.take(), runtime.suspension.take());
        let stacks = (take(&mut self.frames), take(&mut self.saved), take(&mut self.catches), self.handler.take());
        let (code, pc, resumption) = (Rc::clone(&self.code), replace(&mut self.pc, 0), self.resumption.take());

        self.is_evaluating = true;
        let result = self.prepare(task).and_then(|code| {
            self.enter(code);
            loop {
                if let Status::Ended(result) = self.proceed() {
                    break result;
                }
            }
        });
        self.is_evaluating = false;

        while self.pop_frame().is_some() {}
        (self.frames, self.saved, self.catches, self.handler) = stacks;
        (self.code, self.pc, self.resumption) = (code, pc, resumption);
        let runtime = &mut self.runtime;
        runtime.streams.put_back_taken();
        (runtime.streams.taken, runtime.streams.taken_lines, runtime.suspension) = reader;
        let variables = &mut runtime.workspace.variables;
        variables.scope = scope;
        variables.unbind_scoped_above(bindings);
        variables.slots[..registers.len()].clone_from_slice(&registers);
        runtime.meter.restore_counts(counts, &mut runtime.host);

        self.debugger.should_resume = result.is_ok() && !matches!(self.end, RunEnd::Finished(_));
        match (result.map(|()| take(&mut self.end))?, &mut self.resumption) {
            (RunEnd::Finished(value), _) => return Ok(value),
            (RunEnd::Continued(value), Some(Resumption::Deliver(output))) => *output = value,
            (RunEnd::Continued(_), _) => {}
            (end @ (RunEnd::TopLevel | RunEnd::Bye), resumption) => *resumption = Some(Resumption::End(Ok(end))),
        }
        Ok(Value::Nothing)
    }

    /// Ends the unfinished run, if there is one, as if it had reached its end.
    pub fn abandon(&mut self) -> Result<(), Error> {
        if !self.is_running() {
            return Ok(());
        }
        self.runtime.streams.spare_untouched_files();
        (self.end, self.may_forget_pen) = (RunEnd::TopLevel, false);
        self.finish(Ok(()))
    }

    /// Leaves no call or local variable behind, and writes the files that are due.
    fn finish(&mut self, result: Result<(), Error>) -> Result<(), Error> {
        self.enter(Rc::default());
        self.resumption = None;
        let clashes = self.running_script.take_waiting_clashes(&self.runtime.workspace);
        clashes.into_iter().for_each(|clash| self.runtime.warn(clash));
        let workspace = &mut self.runtime.workspace;
        workspace.forget_hoisted();
        workspace.variables.unbind_to(0);
        workspace.variables.bindings.shrink_to(1024);
        workspace.variables.scope = Default::default();
        workspace.variables.slots[..Symbol::REGISTERS as usize].fill(Value::Nothing);
        self.runtime.world.abandon_shapes();
        self.runtime.streams.put_back_taken();
        self.runtime.host.is_seeking = false;
        // Compiled lists would keep what has been erased alive.
        self.cache.clear_blocks();
        // A REPL's files stay open for the next entry. If a run failed before it printed into a file that it had opened
        // for writing, the file keeps its old contents.
        let is_entry = self.runtime.is_entry;
        let (stays_open, has_failed) = (is_entry && (result.is_err() || !self.has_said_bye()), result.is_err());
        let is_due = |file: &OpenFile| match file.backing {
            Backing::File { replaces: true, .. } if is_entry => file.is_changed && !stays_open,
            Backing::File { .. } | Backing::ReadOnly | Backing::Variable(..) => file.is_changed || !has_failed,
        };
        let written = self.runtime.write_back(is_due).map_err(|fault| self.report(fault));
        result.and(written).inspect_err(|_| self.end = RunEnd::default())?;
        let world = &self.runtime.world;
        if take(&mut self.may_forget_pen) && world.is_floor() && world.has_moved && !world.has_drawn {
            let warning = Problem::warning(Span::default(), DrawingMessage::PenNeverDown);
            self.runtime.warn(warning.hint(DrawingMessage::PutPenDown));
        }
        Ok(())
    }
}
