//! The state that built-ins work on: the workspace, the turtle's world, streams and limits.

mod chance;
mod fault;
mod inputs;
mod meter;
mod primitive;
mod properties;
mod streams;
mod variables;
mod workspace;

use std::rc::Rc;

pub use chance::Chance;
pub use fault::{Cause, Fault, Outcome};
pub use inputs::Inputs;
pub use primitive::{Action, Form, Primitive, Role, Shortcut, command, form, operation, unsupported};
pub use properties::Key;
pub use streams::{OpenFile, file_fault};
pub use variables::{Binding, Variables};
pub use workspace::{Kind, Native, Procedure, Workspace};

use crate::diagnostic::{Code, Diagnostic, Problem, closest};
use crate::host::{Event, Host, Sealed};
use crate::limits::Limits;
use crate::source::{Source, Sources};
use crate::syntax::Dialect;
use crate::turtle::World;
use crate::value::{self, List, Notation, Value};

pub struct Runtime {
    pub workspace: Workspace,
    pub world: World,
    pub meter: meter::Meter,
    pub streams: streams::Streams,
    pub sources: Sources,
    pub host: Box<dyn Host>,
    pub dialect: Dialect,
    pub chance: Chance,
    /// What `error` will output.
    pub caught: List,
    /// The number that `gensym` last handed out.
    pub gensym_count: u64,
    /// How often a list has been changed in place, which makes code compiled from it stale.
    pub list_changes: u64,
    /// Whether the host hears of each command and call.
    pub tracing: bool,
    /// Whether the host hears of each change to the drawing.
    pub animating: bool,
    pub warnings: Vec<Diagnostic>,
    /// A built-in's warning, until the VM gives it the place of the call.
    pub unplaced_warning: Option<Problem>,
    warned_of: Vec<&'static str>,
}

impl Runtime {
    pub fn new(dialect: Dialect, primitives: impl Iterator<Item = &'static Primitive>) -> Self {
        Self {
            workspace: Workspace::new(primitives),
            world: if dialect == Dialect::Turtle { World::on_floor(20, 20) } else { World::on_canvas() },
            meter: Default::default(),
            streams: Default::default(),
            sources: Sources::default(),
            host: Box::new(Sealed),
            dialect,
            chance: Chance::modern(0),
            caught: List::EMPTY,
            gensym_count: 0,
            list_changes: 0,
            tracing: false,
            animating: false,
            warnings: Vec::new(),
            unplaced_warning: None,
            warned_of: Vec::new(),
        }
    }

    pub fn begin_run(&mut self) {
        self.meter.start();
        self.warnings.clear();
        self.warned_of.clear();
    }

    /// Keeps a script's text, with every kind of line end made one.
    pub fn add_source(&mut self, name: &str, text: &str) -> Outcome<Rc<Source>> {
        let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
        let unified = || text.replace("\r\n", "\n").replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
        let source = (text.len() <= Limits::SOURCE_SIZE).then(unified).and_then(|text| self.sources.add(name, text));
        source.ok_or_else(|| Fault::new(Code::Limit, format!("{name} is too big: a script may have at most 16 MiB")))
    }

    pub fn warn(&mut self, problem: Problem) {
        if self.warnings.len() < 100 {
            let diagnostic = Diagnostic::new(problem, &self.sources, Vec::new());
            self.host.notice(Event::Warning(&diagnostic));
            self.warnings.push(diagnostic);
        }
    }

    /// Warns at the running call, the first time in a run that `topic` comes up.
    pub fn warn_once(&mut self, topic: &'static str, problem: impl FnOnce() -> Problem) {
        if !self.warned_of.contains(&topic) {
            self.warned_of.push(topic);
            self.unplaced_warning = Some(problem());
        }
    }

    pub fn equal(&mut self, a: &Value, b: &Value) -> Outcome<bool> {
        if let Value::Word(word) = a {
            self.spend(word.text().len() / 64)?;
        }
        value::equal(a, b, self.workspace.ignores_case(), &mut |bytes| self.watch(bytes))
    }

    pub fn write_value(&mut self, out: &mut String, value: &Value, notation: Notation) -> Outcome<()> {
        value::write_value(out, value, notation, &mut |bytes| self.watch(bytes))
    }

    pub fn text_of(&mut self, value: &Value, notation: Notation) -> Outcome<String> {
        let mut text = String::new();
        self.write_value(&mut text, value, notation)?;
        Ok(text)
    }

    /// The error for reading a variable that is not set.
    #[cold]
    pub fn no_value(&self, name: &str) -> Fault {
        if name.is_empty() {
            return Fault::new(Code::NoValue, "`:` needs a name")
                .hint("put no space between it and the variable's name");
        }
        let workspace = &self.workspace;
        let set = workspace.listed(Kind::Variable);
        let hint = match closest(name, set.iter().map(|&name| workspace.name(name))) {
            _ if name.starts_with('?') => {
                format!("{name} stands for an input of a template, as in `map [? * 2] [1 2 3]`")
            }
            Some(similar) => format!("did you mean `:{similar}`?"),
            None => format!("give it one first, as in `make \"{name} 10`"),
        };
        Fault::new(Code::NoValue, format!("{name} has no value")).hint(hint)
    }
}
