//! Gathering the lines of a REPL's entry until it is complete.

use super::Session;
use crate::analysis::{AnalysisOptions, Resolver, analyze};
use crate::compile::Want;
use crate::diagnostic::ErrorNumber;
use crate::interrupt::Interrupt;
use crate::loader;
use crate::runtime::{Procedure, Runtime};
use crate::source::Source;
use crate::syntax::{Lexeme, OpenBrackets, is_unfinished, lex};

/// An entry of a REPL, while its lines are being typed.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    text: String,
    /// Kept up line by line, so that a long entry is not parsed again after each of its lines.
    open: OpenBrackets,
}

impl Entry {
    /// Adds a line, or several, and says whether the entry is now complete as `session` would read it. It is not
    /// while a bracket or a definition is open, or opcode 5 awaits its distance.
    pub fn add_line(&mut self, line: &str, session: &mut Session) -> bool {
        let runtime = session.runtime_mut();
        let syntax = runtime.workspace.vocabulary.syntax(runtime.dialect);
        self.text.extend([line, "\n"]);
        line.lines().for_each(|line| self.open.push_line(line, syntax));
        !self.open.is_any_open() && !is_unfinished(&self.text, syntax) && !awaits_distance(runtime, &self.text)
    }

    /// Its lines, each with its line end.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl Session {
    /// An entry as it is to be run. At a prompt, `help`, `load` and `save` take a name without its quote, so
    /// `help repeat` becomes `help "repeat`. Any other entry stays as it is.
    pub fn quote_bare_name(&self, entry: &str) -> String {
        let workspace = &self.runtime().workspace;
        let takes_name = |command| match workspace.symbols.find(command).and_then(|name| workspace.procedure(name)) {
            Some(Procedure::Builtin(primitive)) => matches!(primitive.name(), "help" | "load" | "save"),
            _ => false,
        };
        let is_bare = |word: &str| !word.starts_with(['"', ':', '(', '[', ';', '“', '：', '（', '【', '；']);
        match entry.split_whitespace().take(3).collect::<Vec<_>>()[..] {
            [command, name] if takes_name(command) && is_bare(name) => {
                format!("{command} \"{}", name.replace('\\', "\\\\"))
            }
            _ => entry.into(),
        }
    }
}

fn awaits_distance(runtime: &mut Runtime, text: &str) -> bool {
    let (dialect, workspace) = (runtime.dialect, &mut runtime.workspace);
    let last = lex(text, dialect).filter(|(lexeme, _)| !matches!(lexeme, Lexeme::Comment | Lexeme::LineEnd)).last();
    if last.is_none_or(|(_, range)| !text[range].ends_with(['5', '５', ',', '，', '、'])) {
        return false;
    }
    let script =
        loader::parse(workspace, &Source::unplaced(text.to_owned()), dialect, Want::Shown, &Interrupt::never());
    let analysis = analyze(
        &script,
        workspace,
        &AnalysisOptions { want: Want::Shown, ..AnalysisOptions::default() },
        &Interrupt::never(),
    );
    workspace.give_slots();
    analysis.problems.iter().any(|problem| problem.code == ErrorNumber::NoDistance)
}
