//! Drives a launched script in slices, forward and back, and tells the editor where it stops.

use std::rc::Rc;
use std::time::{Duration, Instant};

use turtle_logo::{Earlier, Error, Goal, InputUnit, Moment, Report, RunOptions, Status, Stop, UnfinishedRun};

use super::client::{Client, Request};
use super::host::input_text;
use super::picture::Pictures;
use super::program::Program;
use super::protocol::{Category, Event, StopReason, THREAD_ID};
use super::variables::{Container, shown};
use crate::report::flag_hints;
use crate::words::{self, words};

/// The steps between two looks for a request.
const SLICE: u64 = 20_000;
/// How long a running script's printed text is gathered into one event.
const OUTPUT_INTERVAL: Duration = Duration::from_millis(30);

enum State {
    Running,
    /// Until this time, or for ever.
    Sleeping(Option<Instant>),
    Reading,
    Stopped,
    /// The editor has yet to hear that the run is over, with this result.
    Ending(Result<(), Error>),
    Terminated,
}

pub struct Run {
    pub client: Rc<Client>,
    pub program: Program,
    pub pictures: Pictures,
    /// What each `variablesReference` of this stop stands for, from 1.
    pub containers: Vec<Container>,
    state: State,
    /// What the editor is told when the run arrives where it was sent.
    reason: StopReason,
    /// The error that the debug console has shown last, so that coming to it again does not repeat it.
    shown_error: Option<Error>,
    has_asked_for_input: bool,
    has_come_to_end: bool,
}

impl Run {
    pub fn start(mut program: Program, client: Rc<Client>) -> Self {
        let Program { launch, script, session, .. } = &mut program;
        let options = RunOptions { is_debugged: !launch.no_debug, ..RunOptions::default() };
        if options.is_debugged {
            // The host thus learns how the script spells the files that it loads, before their breakpoints are needed.
            session.check(&script.name, &script.text);
        }
        let refusal = session.start(&script.name, &script.text, options).err();
        if !launch.stop_on_entry {
            session.timeline().set_goal(Goal::End);
        }
        Self {
            pictures: Pictures::new(launch.pictures),
            client,
            program,
            containers: Vec::new(),
            state: refusal.map_or(State::Running, |error| State::Ending(Err(error))),
            reason: StopReason::Entry,
            shown_error: None,
            has_asked_for_input: false,
            has_come_to_end: false,
        }
    }

    pub fn is_running(&self) -> bool {
        matches!(self.state, State::Running | State::Sleeping(_) | State::Reading)
    }

    pub fn require_stop(&self) -> Result<(), String> {
        match self.state {
            State::Stopped => Ok(()),
            _ if self.is_running() => Err(words!("dap-not-stopped")),
            _ => Err(words!("dap-not-launched")),
        }
    }

    /// When there is next something to [advance](Self::advance), if that needs no request.
    pub fn due(&self) -> Option<Instant> {
        let own = match self.state {
            State::Running | State::Ending(_) => Some(Instant::now()),
            State::Sleeping(until) => until,
            State::Reading | State::Stopped | State::Terminated => None,
        };
        own.into_iter().chain(self.pictures.due()).min()
    }

    /// Does a short piece of the work that is due.
    pub fn advance(&mut self) {
        match &self.state {
            State::Running => self.run_slices(),
            State::Sleeping(Some(until)) if *until <= Instant::now() => self.run_slices(),
            State::Ending(result) => self.report_end(result.clone()),
            _ => {}
        }
        self.client.flush();
        if !self.program.session.timeline().is_seeking() {
            self.pictures.send(self.program.session.drawing(), &self.client, |_| true);
        }
    }

    fn run_slices(&mut self) {
        let (start, loaded) = (Instant::now(), self.program.host().loaded.len());
        let mut status = self.program.session.resume(SLICE);
        // A file that has just been loaded may have breakpoints.
        while status == Status::Yielded
            && start.elapsed() < OUTPUT_INTERVAL
            && self.program.host().loaded.len() == loaded
            && !self.client.has(|_| true)
        {
            status = self.program.session.resume(SLICE);
        }
        self.pictures.update_soon();
        self.state = State::Running;
        match status {
            Status::Sleeping(duration) if !self.program.session.timeline().is_seeking() => {
                self.state = State::Sleeping(Instant::now().checked_add(duration))
            }
            Status::NeedsInput => {
                self.state = State::Reading;
                if !std::mem::replace(&mut self.has_asked_for_input, true) {
                    self.client.say(Category::Console, &words!("dap-type-input"));
                }
            }
            Status::Stopped(stop) if !self.program.launch.no_debug => self.report_stop(stop),
            Status::Ended(Ok(())) if self.stops_at_end() => {
                if !std::mem::replace(&mut self.has_come_to_end, true) {
                    self.client.say(Category::Console, &words!("dap-at-end"));
                }
                self.stop(StopReason::End, Some(words!("dap-ended")), None);
            }
            Status::Ended(result) => self.state = State::Ending(result),
            _ => {}
        }
    }

    /// A wrong drawing raises no error, so the user may want to go back from the end.
    fn stops_at_end(&self) -> bool {
        self.program.launch.stop_at_end.unwrap_or(true) && Report::of(&self.program.session).step > 1
    }

    fn report_stop(&mut self, stop: Stop) {
        match stop {
            Stop::Error(error) | Stop::Pause(Some(error)) => {
                self.show_error(&error);
                let message = error.diagnostics().first().map(|first| first.message().in_language(words::language()));
                self.stop(StopReason::Exception, None, message);
            }
            Stop::BadCondition(error) => {
                self.client.say(Category::Stderr, &flag_hints::error_text(&error));
                self.stop(StopReason::Breakpoint, None, None);
            }
            Stop::Changed(name) => {
                let variable = format!(":{name} = {}", shown(self.program.session.get(&name).as_ref()));
                self.stop(StopReason::DataBreakpoint, Some(words!("variable-changed", variable)), None);
            }
            Stop::Breakpoint => self.stop(StopReason::Breakpoint, None, None),
            Stop::NotFound => self.stop(StopReason::Entry, Some(words!("first-step")), None),
            Stop::Pause(None) | Stop::Interrupt => self.stop(StopReason::Pause, None, None),
            _ => self.stop(self.reason, None, None),
        }
    }

    fn stop(&mut self, reason: StopReason, description: Option<String>, text: Option<String>) {
        self.state = State::Stopped;
        self.pictures.update_now();
        self.client.send(Event::Stopped { reason, description, text, thread_id: THREAD_ID });
    }

    fn show_error(&mut self, error: &Error) {
        if self.shown_error.replace(error.clone()).as_ref() != Some(error) {
            self.client.say(Category::Stderr, &flag_hints::error_text(error));
        }
    }

    fn report_end(&mut self, result: Result<(), Error>) {
        self.state = State::Terminated;
        result.as_ref().err().into_iter().for_each(|error| self.show_error(error));
        // The editor disconnects when it hears of the end, so the last picture comes first.
        self.pictures.update_now();
        self.pictures.send(self.program.session.drawing(), &self.client, Request::ends_run);
        self.client.send(Event::Exited { exit_code: result.is_err().into() });
        self.client.send(Event::Terminated);
    }

    /// Leaves a stop. The timeline must have been told where to.
    pub fn set_out(&mut self, reason: StopReason) {
        (self.state, self.reason) = (State::Running, reason);
        self.containers.clear();
    }

    pub fn go(&mut self, goal: Goal) -> Result<(), String> {
        self.require_stop()?;
        let mut timeline = self.program.session.timeline();
        if matches!(timeline.moment(), Moment::End(_)) {
            self.terminate();
        } else {
            timeline.set_goal(goal);
            self.set_out(StopReason::Step);
        }
        Ok(())
    }

    pub fn go_back(&mut self, earlier: Earlier) -> Result<(), String> {
        self.require_stop()?;
        self.program.session.timeline().go_back(earlier);
        self.set_out(StopReason::Step);
        Ok(())
    }

    /// Comes to rest at the start of the statement that is running, even if that waits or never ends.
    pub fn pause(&mut self) -> Result<(), String> {
        if self.program.launch.no_debug {
            return Err(words!("dap-not-debugged"));
        }
        if self.is_running() {
            let mut timeline = self.program.session.timeline();
            if timeline.is_busy() {
                timeline.stop()
            } else {
                timeline.seek(timeline.step())
            }
            self.set_out(StopReason::Pause);
        }
        Ok(())
    }

    /// Gives a running script a line of the debug console, which it reads now or later.
    pub fn supply_input(&mut self, typed: &str) {
        let session = &mut self.program.session;
        let awaits_key = session.unfinished_run().is_some_and(|run| run.awaits_key());
        session.supply_input(&input_text(typed, if awaits_key { InputUnit::Key } else { InputUnit::Line }));
        if matches!(self.state, State::Reading) {
            self.state = State::Running;
        }
    }

    /// Ends the run where it is, and writes the files that it has left open.
    pub fn terminate(&mut self) {
        if !matches!(self.state, State::Ending(_) | State::Terminated) {
            let session = &mut self.program.session;
            let abandoned = session.unfinished_run().map_or(Ok(()), UnfinishedRun::abandon);
            // An entry at the run's end may have opened files.
            self.state = State::Ending(abandoned.and(session.workspace().close_files()));
        }
    }
}
