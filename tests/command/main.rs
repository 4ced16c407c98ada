//! The real binary, in pipes and on a terminal.

mod cases;
mod chinese;
mod classes;
mod debugger;
mod files;
mod formatter;
mod grading;
mod language_server;
mod outputs;
mod piped_repl;
#[cfg(unix)]
mod repl;
mod repl_safety;
#[cfg(unix)]
mod signals;
mod subcommands;
#[cfg(unix)]
mod terminal;

use std::io::{Read, Seek, Write};
use std::process::Command;

use tempfile::TempDir;
use wait4::Wait4;

const TURTLE: &str = env!("CARGO_BIN_EXE_turtle");

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
    /// Its peak resident memory.
    megabytes: u64,
}

impl Ran {
    fn of(mut command: Command, input: &[u8]) -> Self {
        let [mut given, out, err] = [(); 3].map(|()| tempfile::tempfile().unwrap());
        given.write_all(input).and_then(|()| given.rewind()).unwrap();
        command.stdin(given).stdout(out.try_clone().unwrap()).stderr(err.try_clone().unwrap());
        let ended = command.spawn().and_then(Wait4::wait4).unwrap();
        let [out, err] = [out, err].map(|mut file| {
            let mut text = String::new();
            file.rewind().and_then(|()| file.read_to_string(&mut text)).unwrap();
            text
        });
        Self { status: ended.status.code().unwrap_or(-1), out, err, megabytes: ended.rusage.maxrss >> 20 }
    }
}

/// A scratch folder to run in.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> Option<String> {
        std::fs::read_to_string(self.0.path().join(name)).ok()
    }

    fn run(&self, args: &[&str]) -> Ran {
        self.feed(args, "")
    }

    fn feed(&self, args: &[&str], input: &str) -> Ran {
        Ran::of(self.command(args), input.as_bytes())
    }

    /// The binary in this folder, with none of the user's settings or state.
    fn command(&self, args: &[&str]) -> Command {
        self.isolated(TURTLE, args)
    }

    fn isolated(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.0.path()).env("XDG_STATE_HOME", self.0.path().join("state"));
        let settings = [
            "NO_COLOR",
            "CLICOLOR",
            "CLICOLOR_FORCE",
            "COLORTERM",
            "LANGUAGE",
            "LC_ALL",
            "LC_MESSAGES",
            "TURTLE_HISTORY",
        ];
        settings.into_iter().for_each(|name| _ = command.env_remove(name));
        command.env("LANG", "C").env("TERM", "xterm");
        command
    }

    fn names(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path().join(folder)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}
