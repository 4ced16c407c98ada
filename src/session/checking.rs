//! Reading a script without running it: its tree, its problems, and whether it is whole.

use super::{Entry, Session};
use crate::analysis::{Analysis, Exports, Options, SyntaxTree, Values, analyze};
use crate::builtins;
use crate::compile::Want;
use crate::diagnostic::{Diagnostic, ErrorNumber};
use crate::interrupt::Interrupt;
use crate::runtime::{Fallible, Runtime, Workspace};
use crate::source::{Origin, Source, Sources};
use crate::syntax::{self, Dialect, Lexeme, Script, Settings, Syntax, lex};
use crate::vm::{self, Machine, settings::choose_vocabulary};

/// A check follows no more `load`s than this.
const MOST_FILES: usize = 200;

type Fetch<'a> = &'a mut dyn FnMut(&mut Runtime, &str, Dialect) -> Option<Script>;

pub struct Study {
    pub diagnostics: Vec<Diagnostic>,
    /// The script, and then the files that it loads. There is always the first.
    pub scripts: Vec<(Script, Analysis)>,
}

/// Reads a script into a tree. It never fails: a mistake is a node like any other.
pub fn parse(source: &str, dialect: Dialect) -> SyntaxTree {
    let mut workspace = Workspace::new(builtins::all());
    // Spans reach 2 GiB, and no tree of more would fit into memory.
    let source = &source[..source.floor_char_boundary(1 << 30)];
    let kept = Sources::default().add("", source, Origin::default()).unwrap_or_else(|| Source::unplaced(String::new()));
    choose_vocabulary(&mut workspace, &Settings::of_script(source));
    let script = vm::read_source(&mut workspace, &kept, dialect, Want::Nothing, &Interrupt::never());
    let analysis =
        analyze(&script, &mut workspace, &Options { builds_tree: true, ..Options::default() }, &Interrupt::never());
    SyntaxTree::new(source, &kept, analysis)
}

impl Session {
    /// Every error and warning that can be found in a script without running it, and then in the files
    /// that it loads by name, as far as the host grants those.
    pub fn check(&mut self, name: &str, source: &str) -> Vec<Diagnostic> {
        let fetch = &mut |runtime: &mut Runtime, name: &str, dialect| vm::fetch(runtime, name, dialect, None).ok();
        self.examine(name, source, Want::Nothing, false, fetch).diagnostics
    }

    /// The same with each script's analysis, for an editor. `load` gives a file's own name and its text.
    pub(crate) fn study(
        &mut self,
        name: &str,
        source: &str,
        want: Want,
        load: &mut dyn FnMut(&str) -> Option<(String, String)>,
    ) -> Study {
        let settings = self.runtime().settings.or(Settings::of_script(source));
        vm::settings::adopt(self.runtime(), &settings);
        self.examine(name, source, want, true, &mut |runtime, name, dialect| {
            let (name, text) = load(name)?;
            vm::read_loaded(runtime, &name, &text, dialect, None).ok()
        })
    }

    /// A session that knows the same names and is set up alike, but has no host, no drawing and no limit on its memory.
    pub(crate) fn fork(&self) -> Self {
        let own = &self.machine.runtime;
        let mut runtime = Runtime::around(own.dialect, own.workspace.clone());
        (runtime.sources, runtime.language, runtime.settings) = (own.sources.clone(), own.language, own.settings);
        runtime.meter.limits.memory = usize::MAX;
        Self { machine: Machine::new(runtime), has_said_bye: false, awaits_key: false, may_forget_pen: false }
    }

    fn examine(&mut self, name: &str, source: &str, want: Want, builds_tree: bool, fetch: Fetch<'_>) -> Study {
        // Only the memory is limited: a check ends by itself.
        let steps = self.limits_mut().steps.take();
        let runtime = self.runtime();
        let (settings, own) = (runtime.settings.or(Settings::of_script(source)), runtime.workspace.vocabulary.clone());
        choose_vocabulary(&mut runtime.workspace, &settings);
        let values = if want == Want::Shown { Values::Shown } else { Values::Forbidden };
        let options = Options { checks_variables: true, builds_tree, values, imports: None };
        let scripts = self.outside_runs(|session| {
            let dialect = session.runtime().dialect;
            let script = vm::read(session.runtime(), name, source, dialect, want)?;
            session.analyses(script, &options, fetch)
        });
        let study = match scripts {
            Ok(mut scripts) => {
                let problems = scripts.iter_mut().flat_map(|(_, analysis)| std::mem::take(&mut analysis.problems));
                Study { diagnostics: self.machine.diagnose(problems), scripts }
            }
            Err(error) => Study {
                diagnostics: error.diagnostics,
                scripts: vec![(Script::empty(self.dialect()), Analysis::default())],
            },
        };
        self.runtime().workspace.vocabulary = own;
        self.limits_mut().steps = steps;
        study
    }

    /// A script and the files that it loads. If one of those cannot be known now, the script alone.
    fn analyses(
        &mut self,
        script: Script,
        options: &Options<'_>,
        fetch: Fetch<'_>,
    ) -> Fallible<Vec<(Script, Analysis)>> {
        let mut first = self.machine.analyze(&script, options)?;
        let loaded =
            (!first.exports.loads.is_empty()).then(|| self.loaded(&first.exports, script.dialect, options, fetch));
        let Some((loaded, mut provided)) = loaded.flatten().filter(|_| !first.exports.changes_files) else {
            return Ok(vec![(script, first)]);
        };
        provided.insert(0, std::mem::take(&mut first.exports));
        let options = Options { imports: Some(&provided), ..*options };
        [script]
            .into_iter()
            .chain(loaded)
            .map(|script| self.machine.analyze(&script, &options).map(|analysis| (script, analysis)))
            .collect()
    }

    /// The files that a script loads, and theirs, with what each provides.
    fn loaded(
        &mut self,
        first: &Exports,
        dialect: Dialect,
        options: &Options<'_>,
        fetch: Fetch<'_>,
    ) -> Option<(Vec<Script>, Vec<Exports>)> {
        let mut files: Vec<_> = first.loads.iter().rev().map(|name| (name.clone(), dialect)).collect();
        let (mut scripts, mut provided, mut seen) = (Vec::new(), Vec::<Exports>::new(), Vec::new());
        while let Some((name, dialect)) = files.pop() {
            if !seen.contains(&name) {
                let loaded = fetch(self.runtime(), &name, dialect).filter(|_| seen.len() < MOST_FILES)?;
                let exports = self.machine.analyze(&loaded, &Options { builds_tree: false, ..*options }).ok()?.exports;
                files.extend(exports.loads.iter().rev().map(|name| (name.clone(), loaded.dialect)));
                scripts.push(loaded);
                provided.push(exports);
                seen.push(name);
            }
        }
        provided.iter().all(|exports| !exports.changes_files).then_some((scripts, provided))
    }

    /// Adds a line to an entry, and says whether that is now whole. Unlike asking
    /// [`is_unfinished`](Self::is_unfinished) after each line, it takes linear time for a long entry.
    pub fn add_line(&mut self, entry: &mut Entry, line: &str) -> bool {
        entry.text.extend([line, "\n"]);
        line.lines().for_each(|line| entry.open.push_line(line, self.syntax()));
        !entry.open.is_any_open() && !self.is_unfinished(&entry.text)
    }

    /// Whether a REPL should ask for another line: something is open, or a 5 awaits its distance.
    pub fn is_unfinished(&mut self, source: &str) -> bool {
        syntax::is_unfinished(source, self.syntax()) || self.awaits_distance(source)
    }

    fn syntax(&self) -> Syntax {
        self.machine.runtime.workspace.vocabulary.syntax(self.machine.runtime.dialect)
    }

    fn awaits_distance(&mut self, text: &str) -> bool {
        let (dialect, workspace) = (self.machine.runtime.dialect, &mut self.machine.runtime.workspace);
        let last = lex(text, dialect).filter(|(lexeme, _)| !matches!(lexeme, Lexeme::Comment | Lexeme::LineEnd)).last();
        if last.is_none_or(|(_, range)| !text[range].ends_with(['5', '５', ',', '，', '、'])) {
            return false;
        }
        let script =
            vm::read_source(workspace, &Source::unplaced(text.to_owned()), dialect, Want::Shown, &Interrupt::never());
        let analysis =
            analyze(&script, workspace, &Options { values: Values::Shown, ..Options::default() }, &Interrupt::never());
        workspace.give_slots();
        analysis.problems.iter().any(|problem| problem.code == ErrorNumber::NoDistance)
    }
}
