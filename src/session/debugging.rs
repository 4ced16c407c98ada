//! Debugging a run: starting it, its breakpoints, its calls, and going back.

use super::{Session, UnfinishedRun, Value};
use crate::diagnostic::Error;
use crate::source::Location;
use crate::vm::{Activation, Breakpoint, RunOptions};

/// One running procedure, or the top level of a script.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActiveCall {
    /// `None` for the top level of the script, or of a file that it loads.
    pub procedure: Option<String>,
    /// Where it has got to: the statement that is about to run, what has failed, or the call that it waits for.
    pub location: Option<Location>,
    /// The line on which that starts, or the first 2,000 bytes of it.
    pub line: String,
    /// Its inputs and locals, with `repcount` and `?`, as it sees them. The script's top level has the globals.
    pub variables: Vec<(String, Option<Value>)>,
}

impl Session {
    /// Like [`start`](Self::start), for a run that can stop at any statement and go back. It first stops before its
    /// first statement. It is slower, its tail calls take memory, and its [marks](Self::marks) have their origins.
    ///
    /// # Errors
    ///
    /// The script's mistakes.
    pub fn debug(&mut self, name: &str, source: &str) -> Result<UnfinishedRun<'_>, Error> {
        self.start(name, source, RunOptions { is_debugged: true, ..RunOptions::default() })
    }

    /// The breakpoints of debugged runs, to read or change.
    pub fn breakpoints_mut(&mut self) -> &mut Vec<Breakpoint> {
        &mut self.machine.debugger.breakpoints
    }

    /// Sends the last debugged run to a [step](crate::Report::step), even if it has ended. It stops there once it has
    /// been resumed far enough. Says whether there is such a run.
    ///
    /// Going back runs the script again, with the same random numbers and input, and with the code that was run at its
    /// stops up to that step. As long as it does what it did before, nothing is printed or written a second time.
    pub fn go_to_step(&mut self, step: u64) -> bool {
        self.metered(None, |machine| machine.seek(step))
    }

    /// The calls of the unfinished run, from the innermost out.
    pub fn calls(&self) -> impl Iterator<Item = ActiveCall> {
        let runtime = &self.machine.runtime;
        let name = |symbol| runtime.workspace.name(symbol).to_owned();
        self.machine.activations().map(move |Activation { procedure, span, variables }| {
            let line = runtime
                .sources
                .find(span)
                .map_or("", |source| &source.text[source.line_around(source.range(span).start)]);
            ActiveCall {
                procedure: procedure.map(name),
                location: runtime.sources.locate(span),
                line: line[..line.floor_char_boundary(2000)].into(),
                variables: variables.into_iter().map(|(variable, value)| (name(variable), Value::of(value))).collect(),
            }
        })
    }
}
