//! The one object through which files, the REPL and embedding programs run scripts.

mod checking;
mod debugging;
mod entry;

mod marks;
mod running;
mod value;

use std::fmt;
use std::rc::Rc;

pub use checking::{Study, parse};
pub use debugging::ActiveCall;
pub use entry::Entry;

pub use marks::{DrawnMark, Figure};
pub use running::{RunOptions, Status};
pub use value::Value;

use crate::builtins;
use crate::diagnostic::{Diagnostic, Error};
use crate::drawing::{Drawing, Floor, Pose};
use crate::host::Host;
use crate::limits::Limits;
use crate::message::Language;
use crate::runtime::{Chance, Fallible, Kind, Mode, Native, Procedure, Runtime, Workspace};
use crate::saved::Extent;
use crate::syntax::{Dialect, Settings};
use crate::turtle::{Stroke, World};
use crate::value::Notation;
use crate::vm::{Machine, Task};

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

/// What a session has used of its [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// The steps of its last run.
    pub steps: u64,
    /// About the most bytes that it has held at once.
    pub memory: usize,
    /// Whether it has drawn random numbers that depend on its [seed](Session::set_seed).
    pub has_used_seed: bool,
}

/// Runs a script in the turtle dialect, in a new [`Session`].
///
/// # Errors
///
/// The script's mistakes, or the error or limit that ended it.
pub fn run(source: &str) -> Result<Run, Error> {
    let mut session = Session::new();
    session.run(source)?;
    let (drawing, warnings) = (session.drawing().clone(), session.warnings().to_vec());
    let mut floor = drawing.floor().cloned().unwrap_or_else(|| Floor::new(20, 20));
    floor.is_abandoned = drawing.floor().is_none() && !drawing.is_blank();
    Ok(Run { floor, output: session.take_output(), drawing, warnings })
}

/// A workspace and a turtle, which last from one script to the next.
///
/// Until it is given a [`Host`], it touches no file, terminal, clock or thread, its random numbers
/// are the same every time, and its [`Limits`] stop a script that loops.
pub struct Session {
    machine: Machine,
    has_said_bye: bool,
    awaits_key: bool,
    /// Whether the run is a script that started with an unmoved turtle, and so is warned if it only moves it.
    may_forget_pen: bool,
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut session = f.debug_struct("Session");
        session.field("dialect", &self.machine.runtime.dialect).field("turtle", &self.turtle());
        session.field("is_running", &self.is_running()).finish_non_exhaustive()
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("turtle", &self.0.turtle.pose).finish_non_exhaustive()
    }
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
        let mut session = Self {
            machine: Machine::new(Runtime::new(dialect, builtins::all())),
            has_said_bye: false,
            awaits_key: false,
            may_forget_pen: false,
        };
        session.runtime().world.posed_drawing();
        session
    }

    fn runtime(&mut self) -> &mut Runtime {
        &mut self.machine.runtime
    }

    /// Grants what `host` allows: output, input, files, threads.
    pub fn set_host(&mut self, host: impl Host + 'static) {
        self.runtime().host.set_host(host);
    }

    /// The host, if it is of this type.
    pub fn host_mut<H: Host + 'static>(&mut self) -> Option<&mut H> {
        self.runtime().host.host_mut()
    }

    /// Gives the host back, if it is of this type. The session is then granted nothing.
    pub fn take_host<H: Host + 'static>(&mut self) -> Option<H> {
        self.runtime().host.take_host()
    }

    /// The limits, to read or change.
    pub fn limits_mut(&mut self) -> &mut Limits {
        &mut self.runtime().meter.limits
    }

    /// What it has used of them.
    pub fn usage(&self) -> Usage {
        let runtime = &self.machine.runtime;
        let memory = runtime.peak_bytes.max(runtime.world.bytes());
        Usage { steps: runtime.meter.steps_taken(), memory, has_used_seed: runtime.chance.has_used_seed }
    }

    pub(crate) fn assertions(&self) -> u64 {
        self.machine.runtime.assertions
    }

    /// A saved workspace that has nothing but this drawing.
    pub(crate) fn commands_for(drawing: &Drawing) -> Result<String, Error> {
        let mut session = Self::new();
        (session.limits_mut().steps, session.limits_mut().memory) = (None, usize::MAX / 2);
        session.runtime().world = World::around(drawing.clone());
        session.state()
    }

    /// Restarts the random numbers. At first the seed is 0.
    pub fn set_seed(&mut self, seed: u64) {
        self.runtime().chance = Chance::modern(seed);
    }

    /// Sets the language of what the session itself says, such as `help`.
    pub fn set_language(&mut self, language: Language) {
        self.runtime().language = language;
    }

    /// Chooses the Logo, the language and the surface, as the flags do. These then outrank a script's first line.
    pub fn choose(&mut self, settings: Settings) {
        let runtime = self.runtime();
        runtime.settings = settings.or(runtime.settings);
        crate::vm::settings::adopt(runtime, &settings);
        runtime.world.posed_drawing();
    }

    /// Its dialect, which a script's first line may have changed.
    pub fn dialect(&self) -> Dialect {
        self.machine.runtime.dialect
    }

    pub(crate) fn language(&self) -> Language {
        self.machine.runtime.language
    }

    pub(crate) fn workspace(&self) -> &Workspace {
        &self.machine.runtime.workspace
    }

    pub(crate) fn sources(&self) -> &crate::source::Sources {
        &self.machine.runtime.sources
    }

    /// Sets how opcode 5 counts.
    pub fn set_stroke(&mut self, stroke: Stroke) {
        self.runtime().world.stroke = stroke;
    }

    /// Whether the host gets a [remark](crate::Event::Remark) for each command and call.
    pub fn set_tracing(&mut self, tracing: bool) {
        let mode = Mode { is_tracing: tracing, ..self.runtime().mode };
        self.runtime().set_mode(mode);
    }

    /// Whether the host [hears](crate::Event::Drew) of each turtle command.
    pub fn set_animating(&mut self, animating: bool) {
        self.runtime().animating = animating;
    }

    /// Adds text for `readword` and its kin, which they read before asking the host.
    pub fn supply_input(&mut self, text: &str) {
        if !text.is_empty() {
            self.runtime().host.supply(Some(text.into()));
        }
    }

    /// Answers a run that [needs input](Status::NeedsInput) that there is no more for now.
    pub fn end_input(&mut self) {
        self.runtime().host.supply(None);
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
        let function = Box::new(move |inputs: &[crate::value::Value]| {
            let inputs: Vec<_> = inputs.iter().cloned().map(Value).collect();
            Ok(function.borrow_mut()(&inputs)?.map(|value| value.0).unwrap_or_default())
        });
        let workspace = &mut self.runtime().workspace;
        let name = workspace.intern(name);
        workspace.define(name, Procedure::Native(Rc::new(Native { inputs, function })));
    }

    /// Does work that is no part of any run, within limits of its own.
    fn outside_runs<T>(&mut self, work: impl FnOnce(&mut Self) -> Fallible<T>) -> Result<T, Error> {
        self.metered(None, |session| {
            let runtime = session.runtime();
            let (spent, tape) = (runtime.meter.set_aside(&mut runtime.host), runtime.host.eject());
            runtime.meter.make_allowance(runtime.bytes());
            let result = work(session);
            let runtime = session.runtime();
            if let Some(warning) = runtime.unplaced_warning.take() {
                runtime.warn(warning);
            }
            runtime.host.insert(tape);
            runtime.meter.put_back(spent, &mut runtime.host);
            result.map_err(|fault| session.machine.report(fault))
        })
    }

    /// Does a built-in's work outside any script.
    fn perform<T>(&mut self, work: impl FnOnce(&mut Runtime) -> Fallible<T>) -> Result<T, Error> {
        self.outside_runs(|session| work(session.runtime()))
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

    /// Sets a global variable, or in an unfinished run the nearest one of that name.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        if self.is_running() {
            // As code of the user's, it is done again when the run goes back. It cannot fail.
            return drop(self.complete(Task::Set { name: name.into(), value: value.into().0 }));
        }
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

    /// Does what `closeall` does, but a file that nothing was printed into keeps its contents. A REPL calls it at its end.
    ///
    /// # Errors
    ///
    /// If a file cannot be written.
    pub fn close_files(&mut self) -> Result<(), Error> {
        self.runtime().streams.spare_untouched_files();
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
