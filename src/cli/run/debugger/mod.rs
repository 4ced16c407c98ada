//! The debugger. It drives every run to its end, and reads the user's commands wherever the run stops.

mod command;
mod view;

use std::io::{self, IsTerminal};

use turtle_logo::{
    Breakpoint, Builtin, Dialect, Entry, Error, Goal, NodeKind, Report, Session, Status, Stop, UnfinishedRun, parse,
};

use super::args::RunArgs;
use super::console::Console;
use crate::report;
use crate::system::interrupt;
use crate::words::words;
use command::DebugCommand;

/// How a run has ended.
pub struct RunOutcome {
    pub result: Result<(), Error>,
    /// Whether the user has seen its error at a stop.
    pub is_reported: bool,
    pub has_quit: bool,
}

impl From<Result<(), Error>> for RunOutcome {
    fn from(result: Result<(), Error>) -> Self {
        Self { result, is_reported: false, has_quit: false }
    }
}

pub struct Debugger<'a> {
    pub session: &'a mut Session,
    pub console: &'a Console,
    pub args: &'a RunArgs,
    /// The script's name, text and dialect.
    pub script: (&'a str, &'a str, Dialect),
    /// Whether the run can stop at any statement, and not just at `pause` and `step`.
    pub can_step: bool,
}

/// What the user has decided at a stop.
enum Decision {
    Resume,
    Quit,
    /// The input has ended, so nobody will answer again.
    Detach,
}

impl Debugger<'_> {
    /// Drives the run, which the caller has started.
    pub fn run_to_end(mut self) -> RunOutcome {
        let (mut last_command, mut is_detached, mut shown_error) = (None, false, None);
        let mut has_greeted = !io::stdin().is_terminal();
        loop {
            let stop = match self.session.proceed() {
                Status::Ended(Ok(())) if !is_detached && self.goes_back_from_end() => continue,
                Status::Ended(result) => {
                    let is_reported = result.as_ref().err().is_some_and(|error| shown_error.as_ref() == Some(error));
                    return RunOutcome { result, is_reported, has_quit: false };
                }
                Status::Stopped(Stop::Interrupt) if is_detached => return self.quit(),
                Status::Stopped(stop) if !is_detached => stop,
                _ => continue,
            };
            let _ = self.console.restore();
            interrupt::reset();
            shown_error = self.show(&stop, shown_error);
            if !std::mem::replace(&mut has_greeted, true) {
                report::say(&if self.can_step { words!("how-to-step") } else { words!("how-to-go-on") });
            }
            let usual = if stop == Stop::Stepped && !self.can_step {
                Some(Goal::End)
            } else {
                self.can_step.then_some(Goal::Step)
            };
            last_command = last_command.or(usual.map(DebugCommand::Run));
            match self.read_commands(&mut last_command) {
                Decision::Resume => {}
                // The run has failed already, and has only to end.
                Decision::Quit if matches!(stop, Stop::Error(_)) => {}
                Decision::Quit => return self.quit(),
                Decision::Detach => is_detached = true,
            }
            // The time at a stop does not count.
            self.console.begin(self.args);
        }
    }

    /// Offers to go back from the end of a run, since a wrong drawing raises no error. Says whether the user did.
    fn goes_back_from_end(&mut self) -> bool {
        let Report { step, has_said_bye, .. } = Report::of(self.session);
        if !self.can_step || !io::stdin().is_terminal() || step == 0 || has_said_bye {
            return false;
        }
        let _ = self.console.restore();
        view::drawing(self.session);
        report::say(&words!("run-has-ended"));
        view::turtle(self.session);
        while let Some(line) = self.read().filter(|line| !line.trim().is_empty()) {
            match line.trim().strip_prefix('/').map(DebugCommand::parse) {
                Some(Ok(DebugCommand::Back(count))) => {
                    self.console.begin(self.args);
                    return self.session.go_to_step((step + 1).saturating_sub(count.max(1)));
                }
                Some(Ok(DebugCommand::Run(_) | DebugCommand::Quit)) => break,
                _ => report::error_line(&words!("go-back-first")),
            }
        }
        false
    }

    /// At a terminal, Ctrl-C only drops the line that was being typed.
    fn read(&self) -> Option<String> {
        loop {
            let line = self.console.ask_command("debug> ");
            if line.is_some() || !interrupt::pressed() || !io::stdin().is_terminal() {
                return line;
            }
            interrupt::reset();
            report::say(&words!("how-to-quit"));
        }
    }

    fn quit(self) -> RunOutcome {
        RunOutcome { has_quit: true, ..self.session.unfinished_run().map_or(Ok(()), UnfinishedRun::abandon).into() }
    }

    /// Shows a stop, and gives the last error that the user has seen, so that no error is shown twice.
    fn show(&self, stop: &Stop, seen: Option<Error>) -> Option<Error> {
        view::drawing(self.session);
        self.console.state().screen.show_warnings();
        let (reason, error) = match stop {
            Stop::Error(error) => ("error", Some(error)),
            Stop::Pause(error) => ("pause", error.as_ref()),
            Stop::Breakpoint => ("breakpoint", None),
            Stop::Interrupt => ("interrupt", None),
            _ => ("step", None),
        };
        match error {
            Some(error) if seen.as_ref() != Some(error) => {
                report::diagnostics(error.diagnostics());
                report::say(&if self.can_step { words!("variables-as-they-were") } else { words!("paused-at-error") });
            }
            _ => view::statement(self.session, reason),
        }
        view::turtle(self.session);
        error.cloned().or(seen)
    }

    fn read_commands(&mut self, last: &mut Option<DebugCommand>) -> Decision {
        loop {
            let Some(line) = self.read() else {
                return if interrupt::pressed() { Decision::Quit } else { Decision::Detach };
            };
            let command = match line.trim_start().strip_prefix('/').filter(|rest| !rest.starts_with('/')) {
                Some(command) => DebugCommand::parse(command).inspect(|command| *last = Some(command.clone())),
                None if line.trim().is_empty() => last.clone().ok_or_else(|| words!("nothing-to-repeat")),
                None if self.run_logo(&line) => return Decision::Resume,
                None => continue,
            };
            match command.and_then(|command| self.execute(command)) {
                Ok(Some(decision)) => return decision,
                Ok(None) => {}
                Err(reason) => report::error_line(&reason),
            }
        }
    }

    fn execute(&mut self, command: DebugCommand) -> Result<Option<Decision>, String> {
        match command {
            DebugCommand::Run(Goal::End) => return Ok(Some(Decision::Resume)),
            DebugCommand::Quit => return Ok(Some(Decision::Quit)),
            DebugCommand::Where => view::calls(self.session),
            DebugCommand::Vars => view::variables(self.session),
            DebugCommand::Help => report::say(&words!("debugger-help")),
            _ if !self.can_step => return Err(words!("cannot-step")),
            DebugCommand::Run(goal) => {
                self.session.unfinished_run().iter_mut().for_each(|run| run.set_goal(goal));
                return Ok(Some(Decision::Resume));
            }
            DebugCommand::Back(_) if Report::of(self.session).step <= 1 => return Err(words!("first-step")),
            DebugCommand::Back(count) => {
                let step = Report::of(self.session).step.saturating_sub(count);
                return Ok(self.session.go_to_step(step).then_some(Decision::Resume));
            }
            DebugCommand::Break(Some(place)) => {
                let breakpoint = self.breakpoint(&place)?;
                report::say(&described(&breakpoint));
                self.session.breakpoints_mut().retain(|other| *other != breakpoint);
                self.session.breakpoints_mut().push(breakpoint);
            }
            DebugCommand::Break(None) if self.session.breakpoints_mut().is_empty() => {
                report::say(&words!("no-breakpoints"))
            }
            DebugCommand::Break(None) => {
                self.session.breakpoints_mut().iter().for_each(|each| report::say(&described(each)))
            }
            DebugCommand::Clear => {
                self.session.breakpoints_mut().clear();
                report::say(&words!("breakpoints-cleared"));
            }
        }
        Ok(None)
    }

    /// `LINE` of the file that the run is in, `FILE:LINE`, or a procedure's name.
    fn breakpoint(&mut self, place: &str) -> Result<Breakpoint, String> {
        let (name, text, dialect) = self.script;
        let here = || self.session.calls().find_map(|call| call.location).map_or(name.into(), |location| location.file);
        let (file, line) = place.rsplit_once(':').map_or_else(|| (here(), place), |(file, line)| (file.into(), line));
        let Ok(line) = line.parse::<usize>() else {
            let procedure = place.trim_start_matches('"');
            if !self.session.workspace().has_procedure(procedure) {
                if Builtin::all().flat_map(Builtin::names).any(|name| name.eq_ignore_ascii_case(procedure)) {
                    return Err(words!("break-in-builtin", procedure));
                }
                report::note(&words!("no-procedure-yet", procedure));
            }
            return Ok(Breakpoint::Procedure(procedure.into()));
        };
        if file != name {
            return Ok(Breakpoint::Line(file, line));
        }
        // No run ever comes to a blank line or a comment.
        let tree = parse(text, dialect);
        let stops = tree.walk().filter(|node| matches!(node.kind(), NodeKind::Statement | NodeKind::Definition { .. }));
        let first = stops.map(|node| node.span().start.line).find(|&start| start >= line);
        first.map(|line| Breakpoint::Line(file, line)).ok_or_else(|| words!("no-statement-from", name, line))
    }

    /// Runs Logo code that was typed at a stop, and says whether it called `continue`.
    fn run_logo(&mut self, first_line: &str) -> bool {
        let (mut entry, mut line) = (Entry::default(), Some(first_line.to_owned()));
        while line.is_some_and(|line| !entry.add_line(&line, self.session)) {
            line = self.console.ask("> ");
        }
        let shown =
            |session: &Session| (session.drawing().revision(), session.turtle().position, session.turtle().heading);
        let before = shown(self.session);
        self.console.begin(self.args);
        let Some(mut run) = self.session.unfinished_run() else { return true };
        let (result, should_resume) = (run.run_entry("<debug>", entry.text()), run.should_resume());
        let _ = self.console.restore();
        interrupt::reset();
        if before != shown(self.session) {
            view::drawing(self.session);
            view::turtle(self.session);
        }
        self.console.state().screen.show_warnings();
        if let Err(error) = result {
            report::diagnostics(error.diagnostics());
        }
        should_resume
    }
}

fn described(breakpoint: &Breakpoint) -> String {
    match breakpoint {
        Breakpoint::Line(file, line) => words!("breakpoint-at-line", file, line),
        Breakpoint::Procedure(name) => words!("breakpoint-in-procedure", name),
        other => format!("{other:?}"),
    }
}
