//! What a session keeps between runs, as a REPL needs it: its names, their source, and its saved form.

use super::{Session, Value};
use crate::analysis::Resolver;
use crate::builtins;
use crate::diagnostic::Error;
use crate::runtime::{Kind, Procedure};
use crate::saved::Extent;

/// What a session keeps from one run to the next: procedures, variables, the drawing and open files.
/// [`Session::workspace`] gives it. Nothing that it does is a run, so an unfinished run is not disturbed.
#[derive(Debug)]
pub struct WorkspaceView<'a>(&'a mut Session);

impl Session {
    /// What the runs so far have defined and drawn, to list or to save.
    pub fn workspace(&mut self) -> WorkspaceView<'_> {
        WorkspaceView(self)
    }
}

impl WorkspaceView<'_> {
    /// The names of the variables that are not buried, in alphabetical order.
    pub fn variables(&self) -> Vec<String> {
        self.0.runtime().workspace.listed_names(Kind::Variable)
    }

    /// Those variables with their values, as an [`ActiveCall`](crate::ActiveCall) lists its own.
    pub fn values(&self) -> Vec<(String, Option<Value>)> {
        self.variables().into_iter().map(|name| (name.clone(), self.0.get(&name))).collect()
    }

    /// The names of the user's procedures that are not buried, in alphabetical order.
    pub fn procedures(&self) -> Vec<String> {
        self.0.runtime().workspace.listed_names(Kind::Procedure)
    }

    /// Whether a call of that name would run a procedure of the user's, even one further down an unfinished script.
    pub fn has_procedure(&self, name: &str) -> bool {
        let workspace = &self.0.runtime().workspace;
        matches!(workspace.symbols.find(name).and_then(|name| workspace.procedure(name)), Some(Procedure::Defined(_)))
    }

    /// A script that defines one procedure, or with `None` the whole workspace as a script's `save` writes it.
    ///
    /// # Errors
    ///
    /// If there is no such procedure, or the text would pass a limit.
    pub fn source(&mut self, procedure: Option<&str>) -> Result<String, Error> {
        self.0.outside_runs(|runtime| match procedure {
            Some(name) => builtins::named_source(runtime, name),
            None => builtins::workspace_source(runtime, Extent::Nothing),
        })
    }

    /// A script that brings the whole session back: also what is buried, the drawing and the turtles.
    ///
    /// # Errors
    ///
    /// If the text would pass a limit, or the host interrupts.
    pub fn save(&mut self) -> Result<String, Error> {
        self.0.outside_runs(|runtime| builtins::workspace_source(runtime, Extent::Session))
    }

    /// Does what `closeall` does, but a file that nothing was printed into keeps its contents. A REPL calls it at its end.
    ///
    /// # Errors
    ///
    /// If a file cannot be written.
    pub fn close_files(&mut self) -> Result<(), Error> {
        self.0.runtime_mut().streams.spare_untouched_files();
        self.0.outside_runs(builtins::close_all).map(drop)
    }

    /// Does what `printfloor` does.
    ///
    /// # Errors
    ///
    /// If the output cannot be written, or would pass a limit.
    pub fn print_floor(&mut self) -> Result<(), Error> {
        self.0.outside_runs(builtins::print_floor).map(drop)
    }
}
