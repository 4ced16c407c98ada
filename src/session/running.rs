//! The ways to start a run: to its end in one call, or as an `UnfinishedRun` that the caller resumes.

use super::{Session, UnfinishedRun, Value};
use crate::compile::Want;
use crate::diagnostic::{Diagnostic, Error, ErrorKind, ErrorNumber, Problem};
use crate::drawing::{Drawing, Floor};
use crate::loader;
use crate::message::RunMessage;
use crate::source::Span;
use crate::timeline::{Moment, RunEvent};
use crate::vm::{RunOptions, Status, Task};

/// What a script left behind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// The floor at the end. It is blank if the script moved to the canvas.
    pub floor: Floor,
    /// All that it printed.
    pub output: String,
    /// What it drew, on the floor or on the canvas.
    pub drawing: Drawing,
    /// What looked wrong, though the run went on.
    pub warnings: Vec<Diagnostic>,
}

/// Runs a script in the turtle dialect, in a new [`Session`].
///
/// # Errors
///
/// The script's mistakes, or the error or limit that ended it.
pub fn run(source: &str) -> Result<Run, Error> {
    let mut session = Session::new();
    session.run(source)?;
    let (drawing, warnings) = (session.drawing().clone(), session.runtime().warnings.clone());
    let mut floor = drawing.floor().cloned().unwrap_or_else(|| Floor::new(20, 20));
    floor.is_abandoned = drawing.floor().is_none() && !drawing.is_blank();
    Ok(Run { floor, output: session.output().to_owned(), drawing, warnings })
}

impl Session {
    /// Runs a script to its end.
    ///
    /// # Errors
    ///
    /// The script's mistakes, or the error or limit that ended it. The session stays usable, with all that was done
    /// before the error. While another run is [unfinished](Self::unfinished_run), the script is refused.
    pub fn run(&mut self, source: &str) -> Result<(), Error> {
        self.run_to_end(Task::script("script", source, Want::Nothing)).map(drop)
    }

    /// Calls a procedure or built-in, and gives its output if it has one.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn call(&mut self, name: &str, inputs: &[Value]) -> Result<Option<Value>, Error> {
        self.run_to_end(Task::Call { name: name.into(), inputs: inputs.iter().map(|input| input.0.clone()).collect() })
    }

    /// Runs code, and gives the value of its last expression if that has one. Like [`get`](Self::get), it sees the
    /// variables of an unfinished run's innermost call. It keeps a [`Timeline`](crate::Timeline), even one at its end.
    ///
    /// # Errors
    ///
    /// The code's mistakes, or the error or limit that ended it. An unfinished run is not affected.
    pub fn evaluate(&mut self, source: &str) -> Result<Option<Value>, Error> {
        let task = Task::script("script", source, Want::Either);
        if self.has_frame() { UnfinishedRun(self).eval_in_frame(task) } else { self.run_to_end(task) }
    }

    /// Gets a script ready to run, in place of any unfinished run. None of it runs yet. Diagnostics give `name` as
    /// its file. The result may be dropped: [`unfinished_run`](Self::unfinished_run) gives it again.
    ///
    /// # Errors
    ///
    /// The script's mistakes.
    pub fn start(&mut self, name: &str, source: &str, options: RunOptions) -> Result<UnfinishedRun<'_>, Error> {
        self.machine.can_stop = true;
        if !options.is_debugged {
            let want = if options.is_entry { Want::Shown } else { Want::Nothing };
            return self.start_plain(Task::script(name, source, want), options).map(|()| UnfinishedRun(self));
        }
        self.open_timeline(vec![RunEvent::new(name, source, options)], 0);
        if let Moment::End(Some(refusal)) = self.timeline().moment().clone() {
            self.close_timeline();
            return Err(refusal);
        }
        Ok(UnfinishedRun(self))
    }

    fn start_plain(&mut self, task: Task, options: RunOptions) -> Result<(), Error> {
        self.close_timeline();
        self.metered(None, |session| session.machine.start(task, options))
    }

    /// [Resumes](UnfinishedRun::resume) the unfinished run. If there is none, the status is `Ended(Ok(()))`.
    pub fn resume(&mut self, steps: u64) -> Status {
        self.unfinished_run().map_or(Status::Ended(Ok(())), |run| run.resume(steps))
    }

    /// Lets the unfinished run [proceed](UnfinishedRun::proceed). If there is none, the status is `Ended(Ok(()))`.
    pub fn proceed(&mut self) -> Status {
        self.unfinished_run().map_or(Status::Ended(Ok(())), UnfinishedRun::proceed)
    }

    /// Runs code as a [test](RunOptions::is_test), and gives the value of its last expression if that has one.
    #[cfg(feature = "grading")]
    pub(crate) fn run_test(&mut self, name: &str, source: &str, input: &str) -> Result<Option<Value>, Error> {
        let options = RunOptions { is_test: true, ..RunOptions::default() };
        self.start_plain(Task::script(name, source, Want::Either), options)?;
        self.supply_input(input);
        self.metered(None, Self::advance_to_end)
    }

    fn run_to_end(&mut self, task: Task) -> Result<Option<Value>, Error> {
        if self.is_running() {
            let problem = Problem::new(ErrorNumber::BadValue, Span::default(), RunMessage::RunUnfinished);
            return Err(Error { kind: ErrorKind::Refused, diagnostics: loader::diagnose(self.runtime(), [problem]) });
        }
        self.start_plain(task, RunOptions::default())?;
        self.metered(None, Self::advance_to_end)
    }
}
