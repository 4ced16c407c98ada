//! The line editor and its history, which the REPL, the debugger and a script's input share.

pub mod help;
mod line_helper;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{Behavior, ColorMode, CompletionType, Config, Editor};
use turtle_logo::Session;

use super::state_folder;
use crate::report::{self, Failure, reasons};
use crate::system::{interrupt, terminal};
use crate::words::words;
use line_helper::LineHelper;

pub enum PromptInput {
    /// One line, or several that were pasted.
    Line(String),
    Interrupt,
    End,
}

pub struct Prompt {
    editor: Editor<LineHelper, FileHistory>,
    history: Option<PathBuf>,
}

impl Prompt {
    /// `None` for a pipe, and for a terminal that cannot move its cursor.
    pub fn new() -> Result<Option<Self>, Failure> {
        // On these terminals the editor would read for itself, and write its prompt to standard output.
        let is_basic =
            std::env::var("TERM").is_ok_and(|term| ["dumb", "emacs", "cons25"].contains(&&*term.to_lowercase()));
        if !io::stdin().is_terminal() || is_basic {
            return Ok(None);
        }
        interrupt::enable_cleanup();
        let has_color = terminal::allows_color(&io::stdout()) || terminal::allows_color(&io::stderr());
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .color_mode(if has_color { ColorMode::Enabled } else { ColorMode::Disabled })
            .behavior(if io::stdout().is_terminal() { Behavior::Stdio } else { Behavior::PreferTerm })
            .max_history_size(5000);
        let mut editor = config.and_then(|config| Editor::with_config(config.build())).map_err(terminal_failure)?;
        editor.set_helper(Some(LineHelper::default()));
        #[cfg(unix)]
        editor.bind_sequence(rustyline::KeyEvent::ctrl('Z'), rustyline::EventHandler::Conditional(Box::new(Suspend)));
        let mut history = state_folder::history_path();
        // A history that cannot be read is left alone, not written over.
        history.take_if(|path| path.exists() && editor.load_history(path).is_err());
        Ok(Some(Self { editor, history }))
    }

    /// Reads code, with help from the session. It is lent, so that nothing need be copied for each line.
    pub fn read_code(&mut self, prompt: &str, above: &str, session: &mut Session) -> Result<PromptInput, Failure> {
        self.editor.helper_mut().into_iter().for_each(|helper| helper.exchange(session, above));
        let typed = self.read(prompt);
        self.editor.helper_mut().into_iter().for_each(|helper| helper.exchange(session, above));
        typed
    }

    fn read(&mut self, prompt: &str) -> Result<PromptInput, Failure> {
        let mut begun = String::new();
        loop {
            self.editor.helper().into_iter().for_each(|helper| drop(helper.last_line.take()));
            match self.editor.readline_with_initial(prompt, (&begun, "")) {
                Ok(line) => return Ok(PromptInput::Line(line)),
                Err(ReadlineError::Eof) => return Ok(PromptInput::End),
                Err(ReadlineError::Interrupted) => return Ok(PromptInput::Interrupt),
                // The window was resized while the editor waited for the key after Ctrl-V.
                Err(ReadlineError::Signal(_)) => {
                    begun = self.editor.helper().map(|helper| helper.last_line.take()).unwrap_or_default()
                }
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    report::error_line(&words!("line-not-utf8"))
                }
                Err(error) => return Err(terminal_failure(error)),
            }
        }
    }

    pub fn remember(&mut self, entry: &str) {
        if self.editor.add_history_entry(entry.trim_end()).unwrap_or(false)
            && let Some(path) = self.history.take_if(|path| self.editor.append_history(path).is_err())
        {
            report::warning(&words!("cannot-keep-history", name = path.display()));
        }
    }

    /// Reads a line that is no code. `None` at the end of the input, or after Ctrl-C.
    pub fn read_text(&mut self, prompt: &str) -> Option<String> {
        match self.read(prompt).ok()? {
            PromptInput::Line(line) => return Some(line),
            PromptInput::Interrupt => interrupt::press(),
            PromptInput::End => {}
        }
        None
    }
}

fn terminal_failure(error: ReadlineError) -> Failure {
    let reason = match error {
        ReadlineError::Io(error) => reasons::translated(error),
        other => other.to_string(),
    };
    Failure::Usage(words!("cannot-use-terminal", reason))
}

/// The editor's own Ctrl-Z would change the terminal's mode again before the process has stopped.
#[cfg(unix)]
struct Suspend;

#[cfg(unix)]
impl rustyline::ConditionalEventHandler for Suspend {
    fn handle(
        &self,
        _: &rustyline::Event,
        _: rustyline::RepeatCount,
        _: bool,
        _: &rustyline::EventContext,
    ) -> Option<rustyline::Cmd> {
        crate::system::signals::suspend();
        if terminal::has_screen() {
            // Suspending switched off the marks around pasted text.
            _ = io::Write::write_all(&mut io::stderr(), b"\x1b[?2004h");
        }
        Some(rustyline::Cmd::Repaint)
    }
}
