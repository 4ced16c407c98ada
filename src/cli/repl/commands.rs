//! The commands that only the REPL has.

use std::io::{self, Write};
use std::process::Command;

use turtle_logo::{Builtin, Dialect, ErrorKind};

use super::Repl;
use crate::failure::Failure;
use crate::{interrupt, report};

/// Each command's name, its inputs and what it does.
pub const COMMANDS: [(&str, &str, &str); 7] = [
    ("help", "[NAME]", "explains a built-in, or shows one of your procedures"),
    ("undo", "", "takes back the last entry's drawing and moves"),
    ("reset", "", "forgets the workspace and the drawing"),
    ("edit", "[NAME]", "opens a procedure, or the whole workspace, in $EDITOR"),
    ("save", "FILE", "writes the workspace as a script"),
    ("load", "FILE", "runs a script in this workspace"),
    ("bye", "", "leaves, as Ctrl-D does; Ctrl-C stops a running program"),
];

impl Repl<'_> {
    pub(super) fn obey(&mut self, entry: &str) -> Result<(), Failure> {
        let words: Vec<_> = entry.split_whitespace().take(3).collect();
        let Some(command) = words.first().map(|word| word.to_lowercase()) else {
            return Ok(());
        };
        let is_users = self.runner.session.procedures().iter().any(|(name, _)| name.to_lowercase() == command);
        let is_bare = |word: &str| !word.starts_with(['"', ':', '(', '[']);
        match (&*command, &words[1..]) {
            _ if is_users => self.enter(entry),
            ("help", []) => {
                let own: String = COMMANDS
                    .iter()
                    .map(|(name, inputs, what)| format!("  {:13}{what}\n", format!("{name} {inputs}")))
                    .collect();
                Ok(writeln!(io::stdout(), "{}\nAt this prompt\n{own}", Builtin::overview())?)
            }
            ("help", [name])
                if let Some((name, inputs, what)) = COMMANDS[1..4].iter().find(|(own, ..)| own == name) =>
            {
                Ok(writeln!(io::stdout(), "{name} {inputs}\n\nAt the REPL, {what}.")?)
            }
            ("help" | "save" | "load", [name]) if is_bare(name) => {
                self.enter(&format!("{command} \"{}", name.replace('\\', "\\\\")))
            }
            ("undo", []) => {
                let snapshot = self.undo.pop().ok_or_else(|| Failure::Usage("there is nothing to undo".into()))?;
                self.runner.session.restore(snapshot);
                self.show()
            }
            ("reset", []) => {
                self.undo.clear();
                self.runner.reset()?;
                report::say("The workspace is empty, and the turtle is at home.");
                Ok(())
            }
            ("edit" | "ed" | "edall", []) => self.edit(None),
            ("edit" | "ed", [name]) => self.edit(Some(name.trim_matches(['"', '[', ']']))),
            _ => self.enter(entry),
        }
    }

    fn enter(&mut self, entry: &str) -> Result<(), Failure> {
        self.entries += 1;
        self.run(&format!("<entry {}>", self.entries), entry).map_err(|(failure, _)| failure)
    }

    fn edit(&mut self, procedure: Option<&str>) -> Result<(), Failure> {
        interrupt::reset();
        let session = &mut self.runner.session;
        let text = match (procedure, &self.draft) {
            (None, Some(draft)) => draft.clone(),
            (None, None) => session.source(None).map_err(|error| report::error(&error))?,
            (Some(name), _) => session.source(procedure).unwrap_or_else(|_| format!("to {name}\n\nend\n")),
        };
        let suffix = if self.runner.script.dialect == Dialect::Logo { ".lg" } else { ".turtle" };
        let edited = in_editor(&text, suffix)
            .map_err(|error| Failure::Usage(format!("can't edit: {error}; set EDITOR to your editor's command")))?;
        let result = self.run("<edit>", &edited);
        self.draft = matches!(result, Err((_, ErrorKind::Refused | ErrorKind::Runtime))).then_some(edited);
        if self.draft.is_some() {
            report::say("note: `edit` opens your text again");
        }
        result.map_err(|(failure, _)| failure)
    }
}

fn in_editor(text: &str, suffix: &str) -> io::Result<String> {
    let path = tempfile::Builder::new().prefix("turtle-").suffix(suffix).tempfile()?.into_temp_path();
    std::fs::write(&path, text)?;
    let chosen = ["VISUAL", "EDITOR"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|editor| !editor.trim().is_empty()));
    // The variable may hold options and quotes, which only a shell reads as the user means.
    let status = if cfg!(unix) {
        Command::new("sh")
            .args(["-c", &format!("{} \"$1\"", chosen.as_deref().unwrap_or("vi")), "sh"])
            .arg(&path)
            .status()?
    } else {
        Command::new(chosen.as_deref().unwrap_or("notepad")).arg(&path).status()?
    };
    if !status.success() {
        return Err(io::Error::other(format!("the editor ended with {status}")));
    }
    turtle_logo::decode(&std::fs::read(&path)?, None).map(|decoded| decoded.text).map_err(io::Error::other)
}
