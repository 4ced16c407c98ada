//! The REPL: reading entries, and showing what each one did.

mod commands;
mod editing;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{ColorMode, CompletionType, Config, Editor};
use turtle_logo::{Dialect, ErrorKind, Snapshot};

use crate::failure::Failure;
use crate::run::Runner;
use crate::{interrupt, report, terminal};
use editing::Assistant;

/// How many entries `undo` can take back, and the size of the largest drawing that it keeps.
const UNDO_DEPTH: usize = 50;
const UNDO_BYTES: usize = 16 << 20;

struct Repl<'a> {
    runner: Runner<'a>,
    entries: usize,
    undo: Vec<Snapshot>,
    /// Edited text that had a mistake, kept for the next `edit`.
    draft: Option<String>,
}

pub fn repl(runner: Runner<'_>) -> Result<(), Failure> {
    runner.console.grant_current_folder();
    let colors = if terminal::allows_color() { ColorMode::Enabled } else { ColorMode::Disabled };
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .color_mode(colors)
        .max_history_size(5000)
        .map_err(terminal_failure)?
        .build();
    let mut editor: Editor<Assistant, FileHistory> = Editor::with_config(config).map_err(terminal_failure)?;
    let is_typed = io::stdin().is_terminal();
    let mut history = history_path().filter(|_| is_typed);
    // A history that cannot be read is left alone, not written over.
    history.take_if(|path| path.exists() && editor.load_history(path).is_err());
    if is_typed {
        let (surface, example) = match runner.script.dialect {
            Dialect::Turtle => ("turtle", "pendown repeat 4 [forward 5 right 90]"),
            Dialect::Logo => ("logo", "repeat 5 [forward 100 right 144]"),
        };
        report::say(&format!(
            "turtle {}, {surface} dialect. `help` lists the commands; `bye` or Ctrl-D leaves.\nTry: {example}",
            env!("CARGO_PKG_VERSION")
        ));
    }
    let mut repl = Repl { runner, entries: 0, undo: Vec::new(), draft: None };
    let mut entry = String::new();
    while !repl.runner.session.has_said_bye() {
        editor.set_helper(Some(Assistant::new(&repl.runner.session, repl.runner.script.dialect)));
        let has_ended = match editor.readline(if entry.is_empty() { "? " } else { "> " }) {
            Ok(line) => {
                entry += &(line + "\n");
                false
            }
            Err(ReadlineError::Interrupted) => {
                entry.clear();
                continue;
            }
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                report::say("error: that line is not UTF-8");
                continue;
            }
            Err(ReadlineError::Eof) if entry.is_empty() => break,
            Err(ReadlineError::Eof) => true,
            Err(error) => return Err(terminal_failure(error)),
        };
        if !has_ended && repl.runner.session.is_unfinished(&entry) {
            continue;
        }
        let entry = std::mem::take(&mut entry);
        if editor.add_history_entry(entry.trim_end()).unwrap_or(false)
            && let Some(path) = history.take_if(|path| editor.append_history(path).is_err())
        {
            report::say(&format!("warning: can't keep the history in {}", path.display()));
        }
        match repl.obey(&entry) {
            Err(Failure::ClosedPipe) => return Err(Failure::ClosedPipe),
            Err(failure) => _ = report::failure(&failure),
            Ok(()) => {}
        }
    }
    Ok(())
}

impl Repl<'_> {
    /// Runs an entry, and shows the drawing if it changed.
    fn run(&mut self, name: &str, text: &str) -> Result<(), (Failure, ErrorKind)> {
        let state = |session: &turtle_logo::Session| {
            (
                session.drawing().revision(),
                session.turtle(),
                session.floor().map(|floor| (floor.rows(), floor.columns())),
            )
        };
        let session = &self.runner.session;
        let (before, was_pen_down, snapshot) = (state(session), session.is_pen_down(), session.snapshot(UNDO_BYTES));
        interrupt::reset();
        let result = self.runner.perform(|session| session.run_entry(name, text));
        let session = &self.runner.session;
        let after = state(session);
        if after != before || session.is_pen_down() != was_pen_down {
            match snapshot {
                Some(snapshot) => self.undo.push(snapshot),
                None => self.undo.clear(),
            }
            self.undo.drain(..self.undo.len().saturating_sub(UNDO_DEPTH));
        }
        // A `6` at the end of the entry has shown it already.
        let is_shown = after.0 != before.0 && !session.has_unseen_changes() && after.2 == before.2;
        let has_news = session.has_unseen_changes() || after != before && self.runner.console.shows_canvas();
        if has_news && !is_shown && !session.has_said_bye() {
            self.show().map_err(|failure| (failure, ErrorKind::Runtime))?;
        }
        result
    }

    fn show(&mut self) -> Result<(), Failure> {
        self.runner.show_drawing()?;
        let drawing = self.runner.session.drawing();
        if drawing.is_blank() { Ok(()) } else { self.runner.args.pictures.save(drawing) }
    }
}

fn terminal_failure(error: ReadlineError) -> Failure {
    Failure::Usage(format!("can't use the terminal: {error}"))
}

/// `$TURTLE_HISTORY`, where an empty value keeps none, or a file in the user's state folder.
fn history_path() -> Option<PathBuf> {
    if let Some(chosen) = std::env::var_os("TURTLE_HISTORY") {
        return (!chosen.is_empty()).then(|| chosen.into());
    }
    let state = std::env::var_os("XDG_STATE_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let folder = state.or_else(|| Some(std::env::home_dir()?.join(".local/state")))?.join("turtle");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}
