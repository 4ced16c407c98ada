//! Debugging a run: starting it, its breakpoints, its calls, and going back.

use super::{Session, UnfinishedRun, Value};
use crate::diagnostic::Error;
use crate::source::Location;
use crate::timeline::Breakpoint;
use crate::vm::{Activation, RunOptions};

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
    /// Like [`start`](Self::start), for a run that has a [`Timeline`](crate::Timeline): it can stop at any statement and
    /// go back, and its [marks](Self::marks) have their steps. It first stops before its first statement.
    ///
    /// # Errors
    ///
    /// The script's mistakes.
    pub fn debug(&mut self, name: &str, source: &str) -> Result<UnfinishedRun<'_>, Error> {
        self.start(name, source, RunOptions { is_debugged: true, ..RunOptions::default() })
    }

    /// The breakpoints of debugged runs, to read or change.
    pub fn breakpoints_mut(&mut self) -> &mut Vec<Breakpoint> {
        &mut self.breakpoints
    }

    /// Short for [`Timeline::seek`](crate::Timeline::seek). Says whether the session has a timeline.
    pub fn go_to_step(&mut self, step: u64) -> bool {
        self.timeline().seek(step);
        self.player.is_some()
    }

    /// The calls of the unfinished run, from the innermost out. `len` and `nth` are quick, however many there are.
    pub fn calls(&self) -> impl ExactSizeIterator<Item = ActiveCall> {
        Calls { session: self, rest: None, skipped: 0, count: self.machine.activation_count() }
    }

    fn calls_after(&self, skipped: usize) -> impl Iterator<Item = ActiveCall> {
        let runtime = &self.machine.runtime;
        let name = |symbol| runtime.workspace.name(symbol).to_owned();
        self.machine.activations(skipped).map(move |Activation { procedure, span, variables, .. }| {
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

/// The iterator of [`Session::calls`], which does not list the variables of the calls that it skips.
struct Calls<'a> {
    session: &'a Session,
    rest: Option<Box<dyn Iterator<Item = ActiveCall> + 'a>>,
    skipped: usize,
    count: usize,
}

impl Iterator for Calls<'_> {
    type Item = ActiveCall;

    fn next(&mut self) -> Option<ActiveCall> {
        let call = self.rest.get_or_insert_with(|| Box::new(self.session.calls_after(self.skipped))).next()?;
        self.skipped += 1;
        Some(call)
    }

    fn nth(&mut self, more: usize) -> Option<ActiveCall> {
        if more > 0 {
            (self.rest, self.skipped) = (None, self.skipped.saturating_add(more));
        }
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.count.saturating_sub(self.skipped);
        (left, Some(left))
    }
}

impl ExactSizeIterator for Calls<'_> {}
