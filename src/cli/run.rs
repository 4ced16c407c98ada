//! `turtle run`: one script, from reading it to showing what it drew.

use std::io::{self, IsTerminal};
use std::path::Path;

use turtle_logo::{Error, ErrorKind, Session};

use crate::args::RunArgs;
use crate::failure::Failure;
use crate::files::Files;
use crate::host::Console;
use crate::script::{self, Script};
use crate::watch::{self, Watched};
use crate::{interrupt, repl, report};

pub fn run(args: &RunArgs) -> Result<(), Failure> {
    args.pictures.check()?;
    let reading = &args.session.reading;
    let script = match (&args.file, &args.code) {
        (Some(path), _) if args.watch => {
            return watch::watch(path, |watched| {
                Runner::new(args, &Script::read(path, reading)?, Some(watched)).and_then(Runner::finish)
            });
        }
        (Some(path), _) => Script::read(path, reading)?,
        (None, Some(code)) => Script::typed("<-e>", code.clone(), reading),
        (None, None) if args.interactive || io::stdin().is_terminal() => {
            return repl::repl(Runner::new(args, &Script::typed("", String::new(), reading), None)?);
        }
        (None, None) => Script::read(Path::new("-"), reading)?,
    };
    let mut runner = Runner::new(args, &script, None)?;
    if !args.interactive {
        return runner.finish();
    }
    if let Err(failure) = runner.run_script() {
        report::failure(&failure);
    }
    repl::repl(runner)
}

/// A session with its console, and the script that it starts with.
pub struct Runner<'a> {
    pub args: &'a RunArgs,
    pub script: &'a Script,
    pub session: Session,
    pub console: Console,
}

impl<'a> Runner<'a> {
    pub fn new(args: &'a RunArgs, script: &'a Script, watched: Option<Watched>) -> Result<Self, Failure> {
        interrupt::catch();
        let console = Console::new(args, Files::new(&script.folder, &args.session)?, watched);
        Ok(Self { args, script, session: Self::fresh_session(args, script, &console)?, console })
    }

    fn fresh_session(args: &RunArgs, script: &Script, console: &Console) -> Result<Session, Failure> {
        let mut session = script::session(&args.session, script.dialect)?;
        session.set_host(console.clone());
        session.set_tracing(args.trace);
        Ok(session)
    }

    /// Starts again with an empty workspace and a blank surface.
    pub fn reset(&mut self) -> Result<(), Failure> {
        self.session = Self::fresh_session(self.args, self.script, &self.console)?;
        Ok(())
    }

    /// Runs something with the console set up for it, and reports its error.
    pub fn perform(&mut self, run: impl FnOnce(&mut Session) -> Result<(), Error>) -> Result<(), (Failure, ErrorKind)> {
        self.session.set_animating(self.console.begin(self.args));
        let result = run(&mut self.session);
        let settled = self.console.settle();
        result.map_err(|error| (report::error(&error), error.kind()))?;
        settled.map_err(|error| (ErrorKind::Output(error.kind()), error)).map_err(|(kind, error)| (error.into(), kind))
    }

    pub fn show_drawing(&mut self) -> Result<(), Failure> {
        // The program is over, so its limits and its Ctrl-C are too.
        interrupt::reset();
        let limits = self.session.limits_mut().clone();
        (self.session.limits_mut().steps, self.session.limits_mut().memory) = (None, usize::MAX);
        let printed = self.session.print_floor();
        *self.session.limits_mut() = limits;
        printed.map_err(|error| report::error(&error))?;
        Ok(self.console.settle()?)
    }

    fn run_script(&mut self) -> Result<(), Failure> {
        let script = self.script;
        let result = self.perform(|session| session.run_named(&script.name, &script.text));
        let drawing = self.session.drawing();
        let shown = match result {
            Err((_, ErrorKind::Refused)) => Ok(()),
            Err(_) if self.args.pictures.has_files() && drawing.is_blank() && !drawing.is_paced() => Ok(()),
            Err(_) if self.args.pictures.has_files() => {
                self.args.pictures.save(drawing).map(|()| report::say("note: the picture so far has been saved"))
            }
            Ok(()) if self.args.pictures.has_files() => self.args.pictures.save(drawing),
            _ if !self.session.has_unseen_changes() || drawing.is_blank() => Ok(()),
            _ if self.console.shows_canvas() || result.is_ok() && drawing.floor().is_some() => {
                self.warn_if_invisible();
                self.show_drawing()
            }
            Ok(()) => {
                self.warn_if_invisible();
                report::say("note: the drawing is on the canvas; save it with -o picture.png or -o picture.svg");
                Ok(())
            }
            Err(_) => Ok(()),
        };
        match (result, shown) {
            (Err((failure, _)), Err(also)) => {
                report::failure(&also);
                Err(failure)
            }
            (result, shown) => result.map_err(|(failure, _)| failure).and(shown),
        }
    }

    fn warn_if_invisible(&self) {
        if self.session.drawing().is_invisible() {
            report::say("warning: nothing shows: everything was drawn in the background's colour");
        }
    }

    fn finish(mut self) -> Result<(), Failure> {
        let result = self.run_script();
        if !self.args.watch {
            // The process is about to end, and freeing millions of values would only delay that.
            std::mem::forget(self.session);
        }
        result
    }
}
