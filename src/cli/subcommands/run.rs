//! `turtle run`: starts a script, the REPL, or one after the other.

use std::io::{self, IsTerminal};
use std::path::Path;

use crate::report::{self, Failure};
use crate::run::args::RunArgs;
use crate::run::runner::Runner;
use crate::run::{repl, watch};
use crate::script::ScriptFile;
use crate::words::words;

pub fn start(args: &RunArgs) -> Result<(), Failure> {
    args.pictures.check()?;
    let reading = &args.session.reading;
    let script = match (&args.file, &args.code) {
        (Some(path), _) if args.watch => {
            return watch::watch(path, |watched| {
                Runner::new(args, &ScriptFile::read(path, reading)?, Some(watched)).and_then(Runner::finish)
            });
        }
        (None, _) if args.watch => return Err(Failure::Usage(words!("watch-needs-script"))),
        (Some(path), _) => ScriptFile::read(path, reading)?,
        (None, Some(code)) => ScriptFile::of_text("<-e>", code.clone(), reading),
        (None, None) if args.debug && (args.interactive || io::stdin().is_terminal()) => {
            return Err(Failure::Usage(words!("debug-needs-script")));
        }
        (None, None) if args.resume => return repl::resume(args),
        (None, None) if args.interactive || io::stdin().is_terminal() => {
            return repl::repl(Runner::new(args, &ScriptFile::empty(reading), None)?);
        }
        (None, None) => ScriptFile::read(Path::new("-"), reading)?,
    };
    let mut runner = Runner::new(args, &script, None)?;
    if !args.interactive {
        return runner.finish();
    }
    if let Some(path) = args.file.as_ref().and_then(|path| path.canonicalize().ok()) {
        runner.console.state().known.add_loaded(path);
    }
    if let Err(failure) = runner.run_script() {
        report::failure(&failure);
    }
    repl::repl(runner)
}
