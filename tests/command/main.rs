//! The real binary, in pipes and on a terminal.

mod cases;
mod files;
#[cfg(unix)]
mod repl;
mod subcommands;

use std::time::Duration;

use assert_cmd::Command;
use tempfile::TempDir;

const TURTLE: &str = env!("CARGO_BIN_EXE_turtle");

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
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
        let output = Command::new(TURTLE)
            .args(args)
            .current_dir(self.0.path())
            .write_stdin(input)
            .timeout(Duration::from_secs(120))
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
    }
}
