//! Running a whole text: checking it, meeting its definitions, and loading others from it.

use std::rc::Rc;

use super::reading::{fetch, read};
use super::settings::adopt;
use super::{FrameKind, Machine, Task};
use crate::analysis::{Analysis, Options, Values, analyze};
use crate::compile::{Chunk, Site, Want};
use crate::diagnostic::{Diagnostic, Error, ErrorKind, Problem};
use crate::host::{Event, Host};
use crate::runtime::{Fallible, Inputs, Procedure};
use crate::syntax::{Dialect, Part, Script, Settings};

impl Machine {
    /// Analyses a script within the limits.
    pub fn analyze(&mut self, script: &Script, options: &Options<'_>) -> Fallible<Analysis> {
        self.runtime.within_limits(|workspace, interrupt| {
            let analysis = analyze(script, workspace, options, interrupt);
            workspace.give_slots();
            analysis
        })
    }

    pub fn diagnose(&self, problems: impl IntoIterator<Item = Problem>) -> Vec<Diagnostic> {
        let diagnostic =
            |problem| Diagnostic::new(self.with_hints_from_text(problem), &self.runtime.sources, Vec::new());
        problems.into_iter().map(diagnostic).collect()
    }

    /// The code that starts a task.
    pub(super) fn prepare(&mut self, task: &Task) -> Result<Rc<Chunk>, Error> {
        let dialect = if self.is_aside { self.code.dialect } else { self.runtime.dialect };
        let code = match task {
            Task::Script { name, text, want } => {
                let settings = Settings::of_script(text);
                if settings != Settings::default() {
                    let settings = self.runtime.settings.or(settings);
                    adopt(&mut self.runtime, &settings);
                }
                let script = self.admit(name, text, dialect, *want)?;
                self.first_batch(&Rc::new(script), *want)
            }
            Task::Call { name, inputs } => {
                let name = self.runtime.workspace.intern(name);
                self.compile_in(dialect, |compiler| compiler.call_from_host(name, inputs))
            }
            Task::Set { name, value } => {
                let name = self.runtime.workspace.intern(name);
                self.runtime.workspace.variables.set(name, value.clone());
                self.first_batch(&Rc::new(Script::empty(dialect)), Want::Nothing)
            }
        };
        code.map_err(|fault| self.report(fault))
    }

    /// Reads a script, gives its warnings, and refuses it if it has errors. Only the turtle dialect looks past its shape.
    fn admit(&mut self, name: &str, text: &str, dialect: Dialect, want: Want) -> Result<Script, Error> {
        let mut script = read(&mut self.runtime, name, text, dialect, want).map_err(|fault| self.report(fault))?;
        let values = match want {
            Want::Nothing => Values::Forbidden,
            Want::Value | Want::Either => Values::LastIsResult,
            Want::Shown => Values::Shown,
        };
        let analysis = self.analyze(&script, &Options { values, ..Options::default() });
        let Analysis { problems, clashes, exports, .. } = analysis.map_err(|fault| self.report(fault))?;
        self.running_script = exports;
        let problems = match script.dialect {
            Dialect::Turtle => problems,
            Dialect::Logo => script.take_problems().into_iter().chain(clashes).collect(),
        };
        let (errors, warnings): (Vec<_>, Vec<_>) = problems.into_iter().partition(Problem::is_error);
        warnings.into_iter().for_each(|warning| self.runtime.warn(warning));
        if errors.is_empty() {
            Ok(script)
        } else {
            Err(Error { kind: ErrorKind::Refused, diagnostics: self.diagnose(errors) })
        }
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

    pub(super) fn load(&mut self, site: &Site, inputs: Inputs<'_>) -> Fallible<()> {
        let name = format!("{}{}", self.runtime.streams.prefix, inputs.name(0)?);
        self.runtime.reserve(name.len())?;
        let identity = self.runtime.host.identify_file(&name);
        self.runtime.write_back(|file| file.identity == identity)?;
        let mut script = fetch(&mut self.runtime, &name, self.code.dialect, Some(site.span))?;
        // It may call procedures of the script that loads it, so its names are checked when reached.
        for problem in script.take_problems() {
            if problem.is_error() {
                return Err(problem.into());
            }
            self.runtime.warn(problem);
        }
        let Analysis { mut clashes, mut exports, .. } = self.analyze(&script, &Options::default())?;
        clashes.extend(self.running_script.take_clashes_with(&inputs.name(0)?, &mut exports, &self.runtime.workspace));
        clashes.into_iter().for_each(|clash| self.runtime.warn(clash));
        self.runtime.host.notice(Event::Loaded(&name));
        let code = self.first_batch(&Rc::new(script), Want::Nothing)?;
        let bindings = self.runtime.workspace.variables.bindings.len() as u32;
        self.push_frame(FrameKind::Script { bindings }, code, site)
    }
}
