//! The commands that only the REPL has.

use std::io::{self, Write};

use turtle_logo::{Dialect, ErrorKind};

use super::{Repl, external_editor};
use crate::pictures::animate::NORMAL_SPEED;
use crate::report::{self, Failure, reasons};
use crate::run::prompt::help;
use crate::system::terminal;
use crate::words::words;

impl Repl<'_> {
    pub(super) fn execute(&mut self, entry: &str) -> Result<(), Failure> {
        let words: Vec<_> = entry.split_whitespace().take(3).collect();
        let Some(command) = words.first().map(|word| word.to_lowercase()) else {
            return Ok(());
        };
        let is_taken = self.runner.session.workspace().has_procedure(&command);
        let command = help::english(&command);
        match (command, &words[1..]) {
            _ if is_taken => self.enter(entry),
            ("help", []) => Ok(write!(io::stdout(), "{}", help::first_screen())?),
            ("help", [name]) if let Some(text) = help::explain(name) => Ok(write!(io::stdout(), "{text}")?),
            ("help" | "save" | "load", [name]) => {
                // What comes from a file into an empty or saved workspace needs no saving.
                let stays_saved = command == "load" && !self.has_changed && self.autosave.is_saved();
                let entry = self.runner.session.quote_bare_name(&format!("{command} {name}"));
                let result = self.enter(&entry);
                self.is_loaded = stays_saved && result.is_ok();
                result
            }
            ("undo", []) => self.undo(),
            ("reset", []) => self.reset(),
            ("debug", []) => Err(Failure::Usage(words!("debug-needs-code"))),
            ("debug", _) => self.enter_as(entry.trim_start()[words[0].len()..].trim_start(), true),
            ("animate", []) => self.animate("on"),
            ("animate", [speed]) => self.animate(&speed.trim_start_matches('"').to_lowercase()),
            ("edit" | "ed" | "edall", []) => self.edit(None),
            ("edit" | "ed", [name]) => self.edit(Some(name.trim_matches(['"', '[', ']']))),
            _ => self.enter(entry),
        }
    }

    fn enter(&mut self, entry: &str) -> Result<(), Failure> {
        self.enter_as(entry, false)
    }

    fn enter_as(&mut self, entry: &str, is_debugged: bool) -> Result<(), Failure> {
        self.entries += 1;
        let name = format!("<entry {}>", self.entries);
        self.tracking_loads(entry, |repl| repl.run(&name, entry, is_debugged)).map_err(|(failure, _)| failure)
    }

    fn animate(&mut self, choice: &str) -> Result<(), Failure> {
        let speed = match (choice, choice.parse()) {
            ("off", _) => None,
            ("on", _) => Some(NORMAL_SPEED),
            (_, Ok(speed @ 1..=10)) => Some(speed),
            _ => return Err(Failure::Usage(words!("write-animate"))),
        };
        if speed.is_some() && !terminal::has_screen() {
            return Err(Failure::Usage(words!("animation-needs-screen")));
        }
        self.runner.console.state().animation = speed;
        report::say(&speed.map_or_else(|| words!("animation-off"), |speed| words!("animation-on", speed)));
        Ok(())
    }

    fn edit(&mut self, procedure: Option<&str>) -> Result<(), Failure> {
        let mut source = || self.runner.without_limits(|session| session.workspace().source(procedure));
        let text = match (procedure, &self.draft) {
            (None, Some(draft)) => draft.clone(),
            (None, None) => source().map_err(|error| report::error(&error))?,
            (Some(name), _) => source().unwrap_or_else(|_| format!("to {name}\n\nend\n")),
        };
        let suffix = if self.runner.script.dialect == Dialect::Logo { ".lg" } else { ".turtle" };
        let edited = external_editor::edit(&text, suffix)
            .map_err(|error| Failure::Usage(words!("cannot-edit", reason = reasons::translated(error))))?;
        let result = self.run("<edit>", &edited, false);
        self.draft = matches!(result, Err((_, ErrorKind::Refused | ErrorKind::Runtime))).then_some(edited);
        if self.draft.is_some() {
            report::note(&words!("edit-again"));
        }
        result.map_err(|(failure, _)| failure)
    }
}
