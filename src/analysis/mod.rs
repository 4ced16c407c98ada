//! What a script means, without running it: which of its lists are code, what its names refer to,
//! and what is wrong with it.
//!
//! One walk over the script finds all of that. It knows the built-ins only by their records, which the
//! compiler reads too, and the two share `shapes` and `mistakes`, so that they cannot disagree.

mod calls;
mod clashes;
mod environment;
mod forms;
mod hints;
pub mod mistakes;
pub mod shapes;
mod tree;
mod variables;
mod walk;

use std::rc::Rc;

pub use environment::{Accessor, Callable, Environment};
pub use hints::{explain_unknown_procedure, explain_unset_variable};
pub use tree::{Node, NodeKind, SyntaxTree};

use crate::diagnostic::{ErrorNumber, Problem};
use crate::interrupt::Interrupt;
use crate::source::Span;
use crate::syntax::{Definition, Dialect, Script};
use crate::value::Symbol;
use clashes::BuiltinCalls;
use tree::Piece;
use variables::Variables;
use walk::Walker;

/// After this many problems, more would help nobody.
const MOST_PROBLEMS: usize = 100;

/// What becomes of the values of a script's statements.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Values {
    #[default]
    Forbidden,
    /// The last statement may give the script's result.
    LastIsResult,
    /// Each is shown, as at a REPL.
    Shown,
}

#[derive(Default)]
pub struct Options<'a> {
    pub values: Values,
    /// What the files that it loads provide. Without it, a `load` may define anything.
    pub imports: Option<&'a [Exports]>,
    /// Whether to warn of variables that nothing sets. A run does not, since it names the first that it meets.
    pub checks_variables: bool,
    pub builds_tree: bool,
}

/// What a script gives to one that loads it.
#[derive(Default)]
pub struct Exports {
    definitions: Vec<Rc<Definition>>,
    variables: Variables,
    /// Those that clash with none of its own variables.
    builtin_calls: BuiltinCalls,
    /// Whether it makes procedures in ways that cannot be followed.
    defines_procedures: bool,
    /// The files that it loads by name.
    pub loads: Vec<String>,
    /// Whether it may change files, so that a `load` could find other text than a check does.
    pub changes_files: bool,
}

impl Exports {
    /// Warns of the built-ins that it calls and that a file which it loads has as variables, and the reverse.
    /// The warnings wait for the last file, since any may define a procedure of such a name.
    pub fn take_clashes_with(&mut self, file: &str, loaded: &mut Self, environment: &dyn Environment) -> Vec<Problem> {
        self.variables.include(&loaded.variables);
        loaded.definitions.iter().for_each(|definition| self.builtin_calls.forget(definition.name));
        loaded.loads.retain(|other| !self.loads.contains(other));
        self.loads.append(&mut loaded.loads);
        self.loads.retain(|awaited| awaited != file);
        if !self.loads.is_empty() {
            self.builtin_calls.take_from(&mut loaded.builtin_calls);
            return Vec::new();
        }
        let calls = [&mut self.builtin_calls, &mut loaded.builtin_calls].into_iter();
        calls.flat_map(|calls| calls.take_clashes(&self.variables, environment)).collect()
    }

    /// The warnings that still wait for a file which was never loaded.
    pub fn take_waiting_clashes(&mut self, environment: &dyn Environment) -> Vec<Problem> {
        if std::mem::take(&mut self.loads).is_empty() {
            return Vec::new();
        }
        self.builtin_calls.take_clashes(&self.variables, environment)
    }
}

#[derive(Default)]
pub struct Analysis {
    /// In the order of the text.
    pub problems: Vec<Problem>,
    /// The warnings of a built-in's name that is also a variable's. They are among `problems` too.
    pub clashes: Vec<Problem>,
    pub exports: Exports,
    pieces: Vec<Piece>,
}

/// A use of a name.
struct Reference {
    name: Symbol,
    span: Span,
    /// The call that takes its value.
    consumer: Option<Symbol>,
}

pub fn analyze<'a>(
    script: &Script,
    environment: &'a mut dyn Environment,
    options: &Options<'_>,
    interrupt: &'a Interrupt<'a>,
) -> Analysis {
    let mut walker = Walker::new(script, environment, options, interrupt);
    walker.script(script, options.values);
    let Walker { environment, definitions, mut exports, mut problems, mut misfits, unknown, reads, pieces, .. } =
        walker;

    let loads_unknown = options.imports.is_none() && !exports.loads.is_empty();
    if !exports.defines_procedures && !loads_unknown {
        let is_own = |name| definitions.contains_key(&name);
        let is_variable = |name| exports.variables.is_declared(name);
        // In the logo dialect a variable needs no colon.
        for call in unknown.iter().take_while(|_| interrupt.ask().is_ok()).filter(|call| {
            script.dialect != Dialect::Logo || Accessor::of(call.name, environment.symbols(), is_variable).is_none()
        }) {
            let problem = mistakes::unknown_procedure(environment.symbols(), call.name, call.span);
            misfits.push(explain_unknown_procedure(
                problem,
                environment,
                call.name,
                call.consumer,
                is_variable(call.name),
                &is_own,
            ));
        }
        problems.append(&mut misfits);
    }
    if options.checks_variables && !loads_unknown {
        problems.extend(exports.variables.never_set(&reads, environment, interrupt));
    }
    // A stray bracket also throws off the count of the inputs around it.
    if script.problems.iter().any(Problem::is_error) {
        problems.retain(|problem| problem.code == ErrorNumber::UnknownProcedure);
    }
    problems.sort_by_key(|problem| problem.span.start);
    problems.dedup_by_key(|problem| problem.span.start);
    // A run learns at each `load` which names are procedures.
    let waits = loads_unknown && !options.checks_variables;
    let clashes = if waits { Vec::new() } else { exports.builtin_calls.take_clashes(&exports.variables, environment) };
    problems.splice(0..0, script.problems.iter().chain(&clashes).cloned());
    problems.sort_by_key(|problem| problem.span.start);
    problems.truncate(MOST_PROBLEMS);
    exports.definitions = script.definitions().cloned().collect();
    Analysis { problems, clashes, exports, pieces: pieces.unwrap_or_default() }
}
