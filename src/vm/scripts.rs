//! Running a whole text: checking it, meeting its definitions, and loading others from it.

use std::rc::Rc;

use super::{FrameKind, Machine, RunResult};
use crate::compile::{Chunk, Site, Want, check};
use crate::diagnostic::{Diagnostic, ErrorKind, ErrorNumber, Problem};
use crate::paste::{Known, Pasted, decode_in_locale};
use crate::runtime::{Fallible, Fault, Inputs, Procedure, Role, file_fault};
use crate::saved;
use crate::source::Source;
use crate::syntax::{Dialect, Lexeme, Part, Script, lex};
use crate::value::{Symbol, Value};

impl Machine {
    fn read_source(&mut self, source: &Rc<Source>, dialect: Dialect, want: Want) -> Script {
        let workspace = &mut self.runtime.workspace;
        let known = |name: &str| match workspace.symbols.find(name).and_then(|name| workspace.procedure(name)) {
            Some(Procedure::Builtin(primitive)) if primitive.role == Role::Operation => Known::Operation,
            Some(_) => Known::Command,
            None => Known::Nothing,
        };
        let script = Pasted::new(source, dialect, want != Want::Nothing, &known).read(&mut workspace.symbols);
        workspace.give_slots();
        script
    }

    /// Reads a script, or a saved workspace in the dialect that it names.
    fn read(&mut self, name: &str, text: &str, dialect: Dialect, want: Want) -> Fallible<Script> {
        let Some(dialect) = Dialect::of_workspace(text.trim_start_matches('\u{FEFF}')) else {
            let source = self.runtime.keep_script(name, text)?;
            return Ok(self.read_source(&source, dialect, want));
        };
        let mut script = saved::read(&mut self.runtime, name, text, dialect)?;
        if dialect == Dialect::Logo && want == Want::Nothing {
            script.add_startup(&mut self.runtime.workspace.symbols);
        }
        Ok(script)
    }

    /// The problems of a script, in order. Without `thorough`, only those of its shape.
    fn problems(&mut self, script: &mut Script, want: Want, thorough: bool) -> Fallible<Vec<Problem>> {
        let mut problems = std::mem::take(&mut script.problems);
        if thorough {
            let (workspace, _, mut watchdog) = self.runtime.watched();
            let mut found = check(script, workspace, want, &mut |bytes| watchdog.should_stop(bytes));
            watchdog.verdict()?;
            // A stray bracket also throws off the count of the inputs around it.
            if problems.iter().any(Problem::is_error) {
                found.retain(|problem| problem.code == ErrorNumber::UnknownProcedure);
            }
            problems.append(&mut found);
        }
        problems.sort_by_key(|problem| problem.span.start);
        problems.truncate(100);
        Ok(problems)
    }

    fn diagnose(&self, problems: impl IntoIterator<Item = Problem>) -> Vec<Diagnostic> {
        let diagnostic = |problem| Diagnostic::new(self.with_hyphen_hint(problem), &self.runtime.sources, Vec::new());
        problems.into_iter().map(diagnostic).collect()
    }

    pub fn check_script(&mut self, name: &str, text: &str) -> Vec<Diagnostic> {
        let script = self.read(name, text, self.runtime.dialect, Want::Nothing);
        match script.and_then(|mut script| self.problems(&mut script, Want::Nothing, true)) {
            Ok(problems) => self.diagnose(problems),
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
        let mut script = self.read_source(&Source::unplaced(text.to_owned()), self.runtime.dialect, Want::Shown);
        let found = check(&script, &mut self.runtime.workspace, Want::Shown, &mut |_| false);
        script.problems.drain(..).chain(found).any(|problem| problem.code == ErrorNumber::NoDistance)
    }

    /// `want` says what becomes of values: none is allowed, the last is kept, or each is shown.
    pub fn run_script(&mut self, name: &str, text: &str, want: Want) -> RunResult {
        let mut script = self.read(name, text, self.runtime.dialect, want).map_err(|fault| self.report(fault))?;
        let thorough = script.dialect == Dialect::Turtle;
        let problems = self.problems(&mut script, want, thorough).map_err(|fault| self.report(fault))?;
        let (errors, warnings): (Vec<_>, Vec<_>) = problems.into_iter().partition(Problem::is_error);
        warnings.into_iter().for_each(|warning| self.runtime.warn(warning));
        if !errors.is_empty() {
            return Err((ErrorKind::Refused, self.diagnose(errors)));
        }
        let code = self.first_batch(&Rc::new(script), want).map_err(|fault| {
            self.runtime.workspace.forget_foreseen();
            self.report(fault)
        })?;
        self.execute(code)
    }

    pub fn call(&mut self, name: &str, inputs: &[Value]) -> RunResult {
        let name: Symbol = self.runtime.workspace.intern(name);
        let code = self.compile_in(self.runtime.dialect, |compiler| compiler.call_from_host(name, inputs));
        self.execute(code.map_err(|fault| self.report(fault))?)
    }

    fn first_batch(&mut self, script: &Rc<Script>, want: Want) -> Fallible<Rc<Chunk>> {
        script.definitions().for_each(|definition| self.runtime.workspace.foresee(definition));
        self.next_batch(script, 0, 0, want)
    }

    /// Passes the definitions from this point on, and compiles the statements after them.
    pub(super) fn next_batch(
        &mut self,
        script: &Rc<Script>,
        mut part: u32,
        mut token: u32,
        want: Want,
    ) -> Fallible<Rc<Chunk>> {
        loop {
            match script.parts.get(part as usize) {
                Some(Part::Definition(definition)) => {
                    self.runtime.workspace.define(definition.name, Procedure::Defined(Rc::clone(definition)))
                }
                Some(Part::Instructions(tokens)) if token as usize == tokens.len() => {}
                Some(Part::Instructions(_) | Part::Saved(_)) | None => {
                    self.runtime.poll()?;
                    return self.compile_in(script.dialect, |compiler| compiler.batch(script, part, token, want));
                }
            }
            (part, token) = (part + 1, 0);
        }
    }

    /// The text of a file that is to be loaded.
    fn fetch(&mut self, name: &str, site: &Site) -> Fallible<String> {
        let identity = self.runtime.host.identify_file(name);
        self.runtime.write_back(|file| file.identity == identity)?;
        let bytes = self.runtime.host.read_script(name).map_err(|error| file_fault("load", name, &error))?;
        self.runtime.check_scratch(bytes.len())?;
        self.runtime.spend(1000 + bytes.len() / 64)?;
        let decoded = decode_in_locale(&bytes, None, self.runtime.host.locale().as_deref())
            .map_err(|reason| Fault::new(ErrorNumber::File, format!("I can't load {name}: {reason}")).blame(0))?;
        drop(bytes);
        if let Some(encoding) = decoded.guessed {
            self.runtime.warn(Problem::warning(site.span, format!("{name} is not UTF-8, so I read it as {encoding}")));
        }
        Ok(decoded.text)
    }

    pub(super) fn load(&mut self, site: &Site, inputs: Inputs<'_>) -> Fallible<()> {
        let name = format!("{}{}", self.runtime.streams.prefix, inputs.name(0)?);
        self.runtime.reserve(name.len())?;
        let text = self.fetch(&name, site)?;
        let dialect = match Dialect::of_file(&name) {
            Dialect::Turtle if !name.to_lowercase().ends_with(".turtle") => self.code.dialect,
            by_name => by_name,
        };
        let mut script = self.read(&name, &text, dialect, Want::Nothing)?;
        drop(text);
        // It may call procedures of the script that loads it, so its names are checked when reached.
        for problem in self.problems(&mut script, Want::Nothing, false)? {
            if problem.is_error() {
                return Err(problem.into());
            }
            self.runtime.warn(problem);
        }
        let code = self.first_batch(&Rc::new(script), Want::Nothing)?;
        let bindings = self.runtime.workspace.variables.bindings.len() as u32;
        self.push_frame(FrameKind::Script { bindings }, code, site)
    }
}
