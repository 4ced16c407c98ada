//! A run: starting it, resuming it, running the user's own code in the middle of it, and finishing it.

use std::mem::{replace, take};
use std::rc::Rc;
use std::time::Duration;

use super::{Machine, Stop};
use crate::compile::{Chunk, Want};
use crate::diagnostic::Error;
use crate::host::{Event, Host};
use crate::runtime::{Backing, Fallible, Fault, OpenFile, Suspension};
use crate::value::{Symbol, Value};

/// The longest that the host is asked to sleep at a time.
const NAP: Duration = Duration::from_millis(50);

/// Something to run.
#[derive(Clone)]
pub enum Task {
    /// `want` says what becomes of values: none is allowed, the last is kept, or each is shown.
    Script {
        name: String,
        text: Rc<str>,
        want: Want,
    },
    Call {
        name: String,
        inputs: Vec<Value>,
    },
    Set {
        name: String,
        value: Value,
    },
}

/// How a run ended well.
pub enum Ending {
    /// With the script's last value, if it was asked for and there was one.
    Finished(Value),
    /// `throw "toplevel`.
    TopLevel,
    Bye,
    /// Only of code in the middle of a run: `continue`, with its value.
    Continued(Value),
}

pub type RunResult = Result<Ending, Error>;

/// Why the machine has returned.
pub enum Progress {
    Yielded,
    Stopped(Stop),
    NeedsInput { whole_line: bool },
    Sleeping(Duration),
    Ended(RunResult),
}

/// The first thing that a suspended run does when it goes on.
pub(super) enum Resumption {
    Next,
    /// The instruction before `pc` could not be done, and is tried again.
    Retry,
    /// That instruction is a `pause`, which outputs this.
    Deliver(Value),
    Fail(Fault),
    /// An error that has been described already, and that nothing can catch any more.
    Report(Error),
    End(RunResult),
}

impl Machine {
    pub fn is_running(&self) -> bool {
        self.resumption.is_some()
    }

    /// Whether code that ran in the middle of the run has told it to go on, or to end.
    pub fn was_told_to_go_on(&self) -> bool {
        self.debugger.was_told_to_go_on
    }

    /// Gets a run ready, in place of any that is unfinished. `can_stop` says whether somebody will answer a stop.
    pub fn start(&mut self, task: &Task, is_debugging: bool, can_stop: bool) -> Result<(), Error> {
        _ = self.abandon();
        let runtime = &mut self.runtime;
        runtime.checkpoint = None;
        runtime.host.set_recording(false);
        runtime.set_mode(crate::runtime::Mode { is_debugging, ..runtime.mode });
        runtime.is_entry = matches!(task, Task::Script { want: Want::Shown, .. });
        runtime.forget_warnings();
        runtime.renew_limits();
        self.debugger.reset(can_stop, None);
        let code = self.prepare(task).inspect_err(|_| self.runtime.workspace.forget_foreseen())?;
        if is_debugging {
            self.runtime.set_checkpoint();
            self.runtime.host.set_recording(true);
            self.debugger.reset(can_stop, Some(Rc::clone(&code)));
        }
        self.enter(code);
        Ok(())
    }

    pub(super) fn enter(&mut self, code: Rc<Chunk>) {
        (self.frames, self.saved, self.catches, self.handling) = Default::default();
        (self.code, self.pc, self.resumption, self.runtime.suspension) = (code, 0, Some(Resumption::Next), None);
    }

    /// Runs until the meter's slice is over, or something else suspends the run. It never waits.
    pub fn resume(&mut self) -> Progress {
        self.debugger.was_told_to_go_on = false;
        let progress = loop {
            let progress = match self.resumption.replace(Resumption::Next) {
                None => return self.idle(),
                Some(Resumption::End(result)) => break Progress::Ended(result),
                Some(Resumption::Report(error)) => Some(Progress::Ended(Err(error))),
                Some(Resumption::Next) => self.execute(),
                Some(Resumption::Retry) => {
                    self.pc -= 1;
                    self.execute()
                }
                Some(Resumption::Deliver(value)) => {
                    let fault = self.deliver(value, &self.site()).err();
                    fault.and_then(|fault| self.recover(fault)).or_else(|| self.execute())
                }
                Some(Resumption::Fail(fault)) => self.recover(fault).or_else(|| self.execute()),
            };
            let stop = match progress {
                Some(Progress::Ended(Err(error))) if self.stops_at_errors() => {
                    self.resumption = Some(Resumption::End(Err(error.clone())));
                    self.count_stop(Stop::Error(error))
                }
                Some(Progress::Stopped(stop)) => self.count_stop(stop),
                Some(progress) => break progress,
                None if matches!(self.resumption, Some(Resumption::Report(_))) => continue,
                None => self.debugger.due.take(),
            };
            if let Some(stop) = self.arrive(stop) {
                break Progress::Stopped(stop);
            }
        };
        match progress {
            Progress::Ended(result) if !self.is_aside => Progress::Ended(self.finish(result)),
            progress => progress,
        }
    }

    /// Ends the run once the running instruction is done.
    pub(super) fn fail_with(&mut self, error: Error) {
        (self.resumption, self.runtime.suspension) = (Some(Resumption::Report(error)), Some(Suspension::Internal));
    }

    fn idle(&mut self) -> Progress {
        self.resumption = None;
        Progress::Ended(Ok(Ending::Finished(Value::Nothing)))
    }

    /// Carries out instructions. `None` if the machine itself has something to do before the next.
    fn execute(&mut self) -> Option<Progress> {
        loop {
            if self.cache.generation != self.runtime.workspace.generation {
                self.follow_definitions();
            }
            self.run_quickly();
            match self.run_carefully() {
                Ok(None) if self.runtime.suspension.is_none() => {}
                Ok(None) => {
                    return match self.runtime.suspension.take()? {
                        Suspension::SliceOver => Some(Progress::Yielded),
                        Suspension::Sleep(duration) => Some(Progress::Sleeping(duration)),
                        Suspension::Internal => None,
                    };
                }
                Ok(Some(value)) => return Some(Progress::Ended(Ok(Ending::Finished(value)))),
                Err(fault) => {
                    if let Some(progress) = self.recover(fault) {
                        return Some(progress);
                    }
                }
            }
        }
    }

    /// Runs until it stops or ends, and meanwhile has the host read and sleep.
    pub fn proceed(&mut self) -> Progress {
        loop {
            let waited = match self.resume() {
                Progress::Yielded => Ok(()),
                Progress::NeedsInput { whole_line } => self.read_input(whole_line),
                Progress::Sleeping(duration) => self.sleep(duration),
                progress @ (Progress::Stopped(_) | Progress::Ended(_)) => return progress,
            };
            if take(&mut self.runtime.host.interruptions) > 0 {
                return Progress::Stopped(Stop::Interrupt);
            }
            if let Err(fault) = waited {
                self.resumption = Some(Resumption::Fail(fault));
            }
        }
    }

    fn read_input(&mut self, whole_line: bool) -> Fallible<()> {
        let runtime = &mut self.runtime;
        runtime.host.notice(Event::Pausing(runtime.world.posed_drawing()));
        let text = if whole_line { runtime.host.read_line() } else { runtime.host.read_key() };
        let polled = runtime.poll();
        // A host also gives up reading after a Ctrl-C, which is not the end of the input.
        if text.is_some() || polled.is_ok() && runtime.host.interruptions == 0 {
            runtime.host.supply(text);
        }
        polled
    }

    fn sleep(&mut self, mut duration: Duration) -> Fallible<()> {
        while !duration.is_zero() && self.runtime.host.interruptions == 0 && self.runtime.host.sleep(duration.min(NAP))
        {
            duration = duration.saturating_sub(NAP);
            self.runtime.spend(1)?;
            self.runtime.poll()?;
        }
        Ok(())
    }

    /// Runs the user's own code in the innermost call of the unfinished run.
    pub fn run_aside(&mut self, task: Task) -> RunResult {
        self.runtime.host.aside = Some(self.debugger.step);
        let result = self.evaluate(&task);
        self.runtime.host.aside = None;
        self.debugger.remember(task);
        result
    }

    pub(super) fn evaluate(&mut self, task: &Task) -> RunResult {
        let runtime = &mut self.runtime;
        let spent = runtime.meter.set_aside(&mut runtime.host);
        let variables = &mut runtime.workspace.variables;
        let (registers, scope, bindings) =
            (variables.slots[..Symbol::REGISTERS as usize].to_vec(), variables.scope, variables.bindings.len());
        let reader = (take(&mut runtime.streams.taken), runtime.streams.taken_lines.take(), runtime.suspension.take());
        let stacks = (take(&mut self.frames), take(&mut self.saved), take(&mut self.catches), self.handling.take());
        let (code, pc, resumption) = (Rc::clone(&self.code), replace(&mut self.pc, 0), self.resumption.take());

        self.is_aside = true;
        let result = self.prepare(task).and_then(|code| {
            self.enter(code);
            loop {
                if let Progress::Ended(result) = self.proceed() {
                    break result;
                }
            }
        });
        self.is_aside = false;

        while self.pop_frame().is_some() {}
        (self.frames, self.saved, self.catches, self.handling) = stacks;
        (self.code, self.pc, self.resumption) = (code, pc, resumption);
        let runtime = &mut self.runtime;
        runtime.streams.put_back_taken();
        (runtime.streams.taken, runtime.streams.taken_lines, runtime.suspension) = reader;
        let variables = &mut runtime.workspace.variables;
        variables.scope = scope;
        variables.unbind_scoped_above(bindings);
        variables.slots[..registers.len()].clone_from_slice(&registers);
        runtime.meter.put_back(spent, &mut runtime.host);

        self.debugger.was_told_to_go_on = !matches!(result, Ok(Ending::Finished(_)) | Err(_));
        match (&result, &mut self.resumption) {
            (Ok(Ending::Continued(value)), Some(Resumption::Deliver(output))) => *output = value.clone(),
            (Ok(Ending::TopLevel), resumption) => *resumption = Some(Resumption::End(Ok(Ending::TopLevel))),
            (Ok(Ending::Bye), resumption) => *resumption = Some(Resumption::End(Ok(Ending::Bye))),
            _ => {}
        }
        result
    }

    /// Ends the unfinished run, if there is one, as if it had reached its end.
    pub fn abandon(&mut self) -> Result<(), Error> {
        if !self.is_running() {
            return Ok(());
        }
        self.runtime.streams.spare_untouched_files();
        self.finish(Ok(Ending::TopLevel)).map(drop)
    }

    /// Leaves no call or local variable behind, and writes the files that are due.
    fn finish(&mut self, result: RunResult) -> RunResult {
        self.enter(Rc::default());
        self.resumption = None;
        let clashes = self.running_script.take_waiting_clashes(&self.runtime.workspace);
        clashes.into_iter().for_each(|clash| self.runtime.warn(clash));
        let workspace = &mut self.runtime.workspace;
        workspace.forget_foreseen();
        workspace.variables.unbind_to(0);
        workspace.variables.bindings.shrink_to(1024);
        workspace.variables.scope = Default::default();
        workspace.variables.slots[..Symbol::REGISTERS as usize].fill(Value::Nothing);
        self.runtime.world.abandon_shapes();
        self.runtime.streams.put_back_taken();
        self.runtime.host.is_seeking = false;
        // Compiled lists would keep what has been erased alive.
        self.cache.forget_blocks();
        // A REPL's files stay open for the next entry. A run that failed before it printed into a file keeps the old one.
        let is_entry = self.runtime.is_entry;
        let (goes_on, has_failed) = (is_entry && !matches!(result, Ok(Ending::Bye)), result.is_err());
        let is_due = |file: &OpenFile| match file.backing {
            Backing::File { replaces: true, .. } if is_entry => file.is_changed && !goes_on,
            Backing::File { .. } | Backing::ReadOnly | Backing::Variable(..) => file.is_changed || !has_failed,
        };
        let written = self.runtime.write_back(is_due).map_err(|fault| self.report(fault));
        result.and_then(|ending| written.map(|()| ending))
    }
}
