//! The one object through which files, the REPL and embedding programs run scripts.

mod entry;
mod expect;
mod value;

use std::rc::Rc;

pub use entry::Entry;
pub use expect::difference;
pub use value::Value;

use crate::builtins;
use crate::compile::Want;
use crate::diagnostic::{Diagnostic, Error, ErrorNumber, Problem};
use crate::drawing::{Drawing, Floor, Pose};
use crate::host::Host;
use crate::limits::Limits;
use crate::runtime::{Chance, Fallible, Fault, Inputs, Kind, Native, Procedure, Runtime};
use crate::saved::Extent;
use crate::source::Span;
use crate::syntax::{self, Dialect};
use crate::turtle::{Stroke, World};
use crate::value::Notation;
use crate::vm::{Ending, Machine, RunResult};

/// What a script left behind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// The floor at the end. It is blank if the script moved to the canvas.
    pub floor: Floor,
    /// All that it printed.
    pub output: String,
}

/// Runs a script in the turtle dialect, in a new [`Session`].
///
/// # Errors
///
/// The script's mistakes, or the error or limit that ended it.
pub fn run(source: &str) -> Result<Run, Error> {
    let mut session = Session::new();
    session.run(source)?;
    Ok(Run { floor: session.floor().cloned().unwrap_or_else(|| Floor::new(20, 20)), output: session.take_output() })
}

/// A workspace and a turtle, which last from one script to the next.
///
/// Until it is given a [`Host`], it touches no file, terminal, clock or thread, its random numbers
/// are the same every time, and its [`Limits`] stop a script that loops.
pub struct Session {
    machine: Machine,
    has_said_bye: bool,
}

/// The drawing and the turtles at one moment, for [`Session::restore`].
pub struct Snapshot(World);

impl Snapshot {
    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}

impl Session {
    /// A session in the turtle dialect, on a 20×20 floor.
    pub fn new() -> Self {
        Self::with_dialect(Dialect::Turtle)
    }

    /// A session in either dialect. The logo dialect starts on the canvas.
    pub fn with_dialect(dialect: Dialect) -> Self {
        let mut session = Self { machine: Machine::new(Runtime::new(dialect, builtins::all())), has_said_bye: false };
        session.runtime().world.posed_drawing();
        session
    }

    fn runtime(&mut self) -> &mut Runtime {
        &mut self.machine.runtime
    }

    /// Grants what `host` allows: output, input, files, threads.
    pub fn set_host(&mut self, host: impl Host + 'static) {
        self.runtime().host = Box::new(host);
    }

    /// The limits, to read or change.
    pub fn limits_mut(&mut self) -> &mut Limits {
        &mut self.runtime().meter.limits
    }

    /// Restarts the random numbers. At first the seed is 0.
    pub fn set_seed(&mut self, seed: u64) {
        self.runtime().chance = Chance::modern(seed);
    }

    /// Sets how opcode 5 counts.
    pub fn set_stroke(&mut self, stroke: Stroke) {
        self.runtime().world.stroke = stroke;
    }

    /// Whether the host gets a [remark](crate::Event::Remark) for each command and call.
    pub fn set_tracing(&mut self, tracing: bool) {
        self.runtime().tracing = tracing;
        self.runtime().workspace.generation += 1;
    }

    /// Whether the host [hears](crate::Event::Drew) of each turtle command.
    pub fn set_animating(&mut self, animating: bool) {
        self.runtime().animating = animating;
    }

    /// Adds text for `readword` and its kin, which they read before asking the host.
    pub fn supply_input(&mut self, text: &str) {
        self.runtime().streams.input.extend(text.chars());
    }

    /// Makes a closure a procedure with that many inputs. `Ok(None)` is a command's result, and
    /// `Err` an error that the script can catch.
    pub fn register(
        &mut self,
        name: &str,
        inputs: usize,
        function: impl FnMut(&[Value]) -> Result<Option<Value>, String> + 'static,
    ) {
        let function = std::cell::RefCell::new(function);
        let function = Box::new(move |inputs: Inputs<'_>| {
            let inputs: Vec<_> = inputs.iter().cloned().map(Value).collect();
            let result =
                function.borrow_mut()(&inputs).map_err(|message| Fault::new(ErrorNumber::UserError, message))?;
            Ok(result.map(|value| value.0).unwrap_or_default())
        });
        let workspace = &mut self.runtime().workspace;
        let name = workspace.intern(name);
        workspace.define(name, Procedure::Native(Rc::new(Native { inputs, function })));
    }

    /// Runs a script.
    ///
    /// # Errors
    ///
    /// The script's mistakes, or the error or limit that ended it. The session stays usable, with
    /// all that was done before the error.
    pub fn run(&mut self, source: &str) -> Result<(), Error> {
        self.run_named("script", source)
    }

    /// Like [`run`](Self::run), with the name that diagnostics give as the file.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn run_named(&mut self, name: &str, source: &str) -> Result<(), Error> {
        let had_moved = self.runtime().world.has_moved;
        self.metered(|machine| machine.run_script(name, source, Want::Nothing))?;
        let world = &self.machine.runtime.world;
        if world.is_floor() && world.has_moved && !had_moved && !world.has_drawn {
            let warning =
                Problem::warning(Span::default(), "the turtle moved, but its pen was never down, so nothing shows");
            self.runtime()
                .warn(warning.hint("on the floor the pen starts up: put it down with `pendown`, or opcode 2"));
        }
        Ok(())
    }

    /// Runs a script, and gives the value of its last expression if that has one.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn evaluate(&mut self, source: &str) -> Result<Option<Value>, Error> {
        self.metered(|machine| machine.run_script("script", source, Want::Either))
    }

    /// Runs an entry of a REPL: each value is printed, and `[…]` is a list, not pasted opcodes. Its
    /// `save` also keeps the drawing, and a file from `openwrite` is not written until it is closed.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn run_entry(&mut self, name: &str, source: &str) -> Result<(), Error> {
        self.runtime().is_entry = true;
        let result = self.metered(|machine| machine.run_script(name, source, Want::Shown));
        self.runtime().is_entry = false;
        result.map(drop)
    }

    /// Calls a procedure or built-in, and gives its output if it has one.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn call(&mut self, name: &str, inputs: &[Value]) -> Result<Option<Value>, Error> {
        let inputs: Vec<_> = inputs.iter().map(|input| input.0.clone()).collect();
        self.metered(|machine| machine.call(name, &inputs))
    }

    /// Every error and warning that can be found in a script without running it.
    pub fn check(&mut self, name: &str, source: &str) -> Vec<Diagnostic> {
        // Only the memory is limited: a check ends by itself.
        let steps = self.limits_mut().steps.take();
        self.runtime().start_meter();
        let found = self.machine.check_script(name, source);
        self.runtime().meter.stop();
        self.limits_mut().steps = steps;
        found
    }

    /// Adds a line to an entry, and says whether that is now whole. Unlike asking
    /// [`is_unfinished`](Self::is_unfinished) after each line, it takes linear time for a long entry.
    pub fn add_line(&mut self, entry: &mut Entry, line: &str) -> bool {
        entry.text.extend([line, "\n"]);
        line.lines().for_each(|line| entry.open.push_line(line, self.machine.runtime.dialect));
        !entry.open.is_any_open() && !self.is_unfinished(&entry.text)
    }

    /// Whether a REPL should ask for another line: something is open, or a 5 awaits its distance.
    pub fn is_unfinished(&mut self, source: &str) -> bool {
        syntax::is_unfinished(source, self.machine.runtime.dialect) || self.machine.awaits_distance(source)
    }

    fn metered(&mut self, run: impl FnOnce(&mut Machine) -> RunResult) -> Result<Option<Value>, Error> {
        self.runtime().begin_run();
        let result = run(&mut self.machine);
        self.runtime().meter.stop();
        self.runtime().world.posed_drawing();
        self.has_said_bye = matches!(result, Ok(Ending::Bye));
        match result {
            Ok(Ending::Finished(value)) => Ok(Value::of(value)),
            Ok(Ending::Bye) => Ok(None),
            Err((kind, diagnostics)) => Err(Error { kind, diagnostics }),
        }
    }

    /// Does a built-in's work outside any script.
    fn perform<T>(&mut self, work: impl FnOnce(&mut Runtime) -> Fallible<T>) -> Result<T, Error> {
        self.runtime().start_meter();
        let result = work(self.runtime());
        if let Some(warning) = self.runtime().unplaced_warning.take() {
            self.runtime().warn(warning);
        }
        self.runtime().meter.stop();
        result.map_err(|fault| {
            let (kind, diagnostics) = self.machine.report(fault);
            Error { kind, diagnostics }
        })
    }

    /// Whether the last run ended with `bye`.
    pub fn has_said_bye(&self) -> bool {
        self.has_said_bye
    }

    /// The warnings of the last run.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.machine.runtime.warnings
    }

    /// The value of a variable.
    pub fn get(&self, name: &str) -> Option<Value> {
        self.machine.runtime.workspace.variable(name).cloned().map(Value)
    }

    /// Sets a global variable.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        let workspace = &mut self.runtime().workspace;
        let name = workspace.intern(name);
        workspace.variables.set(name, value.into().0);
    }

    /// The names of the variables, in alphabetical order.
    pub fn variables(&self) -> Vec<String> {
        let workspace = &self.machine.runtime.workspace;
        workspace.listed(Kind::Variable).into_iter().map(|name| workspace.name(name).to_owned()).collect()
    }

    /// The user's procedures in alphabetical order: each name, and its inputs as in its title.
    pub fn procedures(&self) -> Vec<(String, String)> {
        let workspace = &self.machine.runtime.workspace;
        let names = workspace.listed(Kind::Procedure).into_iter().map(|name| workspace.name(name));
        names.filter_map(|name| Some((name.to_owned(), self.inputs_of(name)?))).collect()
    }

    /// The inputs in the title of one of the user's procedures, if there is one of that name.
    pub fn inputs_of(&self, procedure: &str) -> Option<String> {
        let workspace = &self.machine.runtime.workspace;
        let inputs = workspace.definition(workspace.symbols.find(procedure)?)?.input_list(":", &workspace.symbols);
        Some(crate::value::Value::from(inputs).abridged(Notation::PRINT, 200))
    }

    /// A script that defines one procedure, or with `None` the whole workspace as `save` writes it.
    ///
    /// # Errors
    ///
    /// If there is no such procedure, or the text would pass a limit.
    pub fn source(&mut self, procedure: Option<&str>) -> Result<String, Error> {
        self.perform(|runtime| match procedure {
            Some(name) => builtins::named_source(runtime, name),
            None => builtins::workspace_source(runtime, Extent::Nothing),
        })
    }

    /// A script that brings the session back: the workspace with what is buried, the drawing and the turtles.
    ///
    /// # Errors
    ///
    /// If the text would pass a limit, or the host interrupts.
    pub fn state(&mut self) -> Result<String, Error> {
        self.perform(|runtime| builtins::workspace_source(runtime, Extent::Session))
    }

    /// Does what `closeall` does. A REPL calls it at its end.
    ///
    /// # Errors
    ///
    /// If a file cannot be written.
    pub fn close_files(&mut self) -> Result<(), Error> {
        self.perform(builtins::close_all).map(drop)
    }

    /// All that has been printed, unless the host took it.
    pub fn output(&self) -> &str {
        &self.machine.runtime.streams.kept
    }

    /// Like [`output`](Self::output), and starts afresh.
    pub fn take_output(&mut self) -> String {
        std::mem::take(&mut self.runtime().streams.kept)
    }

    /// The floor, unless the turtle is on the canvas.
    pub fn floor(&self) -> Option<&Floor> {
        self.drawing().floor()
    }

    /// What has been drawn, for [`render`](crate::render).
    pub fn drawing(&self) -> &Drawing {
        self.machine.runtime.world.drawing()
    }

    /// Where the turtle stands and which way it faces.
    pub fn turtle(&self) -> Pose {
        self.machine.runtime.world.turtle.pose
    }

    /// Whether the turtle's pen is down.
    pub fn is_pen_down(&self) -> bool {
        self.machine.runtime.world.turtle.pen_down
    }

    /// Whether the drawing has changed since `printfloor` or `savepict` last showed it.
    pub fn has_unseen_changes(&self) -> bool {
        self.machine.runtime.world.has_unseen_changes()
    }

    /// Does what `printfloor` does.
    ///
    /// # Errors
    ///
    /// If the output cannot be written, or would pass a limit.
    pub fn print_floor(&mut self) -> Result<(), Error> {
        self.perform(builtins::print_floor).map(drop)
    }

    /// A copy of the drawing and the turtles, or `None` if that would take more than `most_bytes`.
    pub fn snapshot(&self, most_bytes: usize) -> Option<Snapshot> {
        let world = &self.machine.runtime.world;
        (world.bytes() <= most_bytes).then(|| Snapshot(world.clone()))
    }

    /// Takes the drawing and the turtles back to a snapshot. The workspace stays as it is.
    pub fn restore(&mut self, snapshot: Snapshot) {
        self.runtime().world = snapshot.0;
    }
}
