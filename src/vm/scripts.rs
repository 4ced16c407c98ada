//! Running a whole text: checking it, meeting its definitions, and loading others from it.

use std::rc::Rc;

use super::{FrameKind, Machine, RunResult};
use crate::compile::{Code, Site, Want, check};
use crate::diagnostic::{Code as ErrorCode, Diagnostic, ErrorKind, Problem};
use crate::runtime::{Fault, Inputs, Outcome, Procedure, file_fault};
use crate::source::Source;
use crate::syntax::{Dialect, Lexeme, Part, Script, decode, lex};
use crate::value::{Symbol, Value};

impl Machine {
    /// Reads a script and finds its problems. Without `thorough`, only those of its shape.
    fn read(
        &mut self,
        source: &Rc<Source>,
        dialect: Dialect,
        want: Want,
        thorough: bool,
    ) -> (Rc<Script>, Vec<Problem>) {
        let workspace = &mut self.runtime.workspace;
        let mut script = Script::read(source, dialect, want != Want::Nothing, &mut workspace.symbols);
        workspace.give_slots();
        let mut problems = std::mem::take(&mut script.problems);
        if thorough {
            let mut found = check(&script, workspace, want);
            // A stray bracket also throws off the count of the inputs around it.
            if problems.iter().any(Problem::is_error) {
                found.retain(|problem| problem.code == ErrorCode::UnknownProcedure);
            }
            problems.append(&mut found);
        }
        problems.sort_by_key(|problem| problem.span.start);
        problems.truncate(100);
        (Rc::new(script), problems)
    }

    fn diagnose(&self, problems: impl IntoIterator<Item = Problem>) -> Vec<Diagnostic> {
        problems.into_iter().map(|problem| Diagnostic::new(problem, &self.runtime.sources, Vec::new())).collect()
    }

    pub fn check_script(&mut self, name: &str, text: &str) -> Vec<Diagnostic> {
        match self.runtime.add_source(name, text) {
            Ok(source) => {
                let (_, problems) = self.read(&source, self.runtime.dialect, Want::Nothing, true);
                self.diagnose(problems)
            }
            Err(fault) => self.report(fault).1,
        }
    }

    /// Whether an entry at the REPL ends with an opcode 5 that has no distance yet.
    pub fn awaits_distance(&mut self, text: &str) -> bool {
        let last = lex(text, self.runtime.dialect)
            .filter(|(lexeme, _)| !matches!(lexeme, Lexeme::Comment | Lexeme::LineEnd))
            .last();
        if last.is_none_or(|(_, range)| !text[range].ends_with(['5', ',', '，'])) {
            return false;
        }
        let (_, problems) = self.read(&Source::unplaced(text.to_owned()), self.runtime.dialect, Want::Shown, true);
        problems.iter().any(|problem| problem.code == ErrorCode::NoDistance)
    }

    /// `want` says what becomes of values: none is allowed, the last is kept, or each is shown.
    pub fn run_script(&mut self, name: &str, text: &str, want: Want) -> RunResult {
        let source = self.runtime.add_source(name, text).map_err(|fault| self.report(fault))?;
        let dialect = self.runtime.dialect;
        let (script, problems) = self.read(&source, dialect, want, dialect == Dialect::Turtle);
        let (errors, warnings): (Vec<_>, Vec<_>) = problems.into_iter().partition(Problem::is_error);
        warnings.into_iter().for_each(|warning| self.runtime.warn(warning));
        if !errors.is_empty() {
            return Err((ErrorKind::Refused, self.diagnose(errors)));
        }
        let code = self.first_stretch(&script, want);
        self.execute(code)
    }

    pub fn call(&mut self, name: &str, inputs: &[Value]) -> RunResult {
        let name: Symbol = self.runtime.workspace.intern(name);
        let code = self.compiler(self.runtime.dialect).call_from_host(name, inputs);
        self.execute(code)
    }

    fn first_stretch(&mut self, script: &Rc<Script>, want: Want) -> Rc<Code> {
        script.definitions().for_each(|definition| self.runtime.workspace.foresee(definition));
        self.next_stretch(script, 0, 0, want)
    }

    /// Passes the definitions from this point on, and compiles the statements after them.
    pub(super) fn next_stretch(&mut self, script: &Rc<Script>, mut part: u32, mut token: u32, want: Want) -> Rc<Code> {
        loop {
            match script.parts.get(part as usize) {
                Some(Part::Definition(definition)) => {
                    self.runtime.workspace.define(definition.name, Procedure::Defined(Rc::clone(definition)))
                }
                Some(Part::Instructions(tokens)) if token as usize == tokens.len() => {}
                _ => return self.compiler(script.dialect).stretch(script, part, token, want),
            }
            (part, token) = (part + 1, 0);
        }
    }

    pub(super) fn load(&mut self, site: &Site, inputs: Inputs<'_>) -> Outcome<()> {
        let name = format!("{}{}", self.runtime.streams.prefix, inputs.text(0)?);
        self.runtime.flush_files()?;
        let bytes = self.runtime.host.read_script(&name).map_err(|error| file_fault("load", &name, &error))?;
        // What is read from a script takes many times the room of its text.
        self.runtime.reserve(bytes.len().saturating_mul(16))?;
        self.runtime.meter.code_bytes += 1024;
        let decoded = decode(&bytes, None)
            .map_err(|reason| Fault::new(ErrorCode::File, format!("I can't load {name}: {reason}")).blame(0))?;
        if let Some(encoding) = decoded.guessed {
            self.runtime.warn(Problem::warning(site.span, format!("{name} is not UTF-8, so I read it as {encoding}")));
        }
        let source = self.runtime.add_source(&name, &decoded.text)?;
        let dialect = Dialect::of_workspace(&source.text).unwrap_or(match Dialect::of_file(&name) {
            Dialect::Turtle if !name.to_lowercase().ends_with(".turtle") => self.code.dialect,
            by_name => by_name,
        });
        // It may call procedures of the script that loads it, so its names are checked when reached.
        let (script, problems) = self.read(&source, dialect, Want::Nothing, false);
        for problem in problems {
            if problem.is_error() {
                return Err(problem.into());
            }
            self.runtime.warn(problem);
        }
        let code = self.first_stretch(&script, Want::Nothing);
        let bindings = self.runtime.workspace.variables.bindings.len() as u32;
        self.push_frame(FrameKind::Script { bindings }, code, site)
    }
}
