//! The REPL: reading entries, and showing what each one did.

mod commands;
mod definitions;
mod editing;
mod editor;
mod help;
mod prompt;
mod recovery;
mod state;
mod undo;

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::rc::Rc;
use std::time::{Duration, Instant};

use turtle_logo::ide::Document;
use turtle_logo::{Dialect, Entry, Error, ErrorKind, Report, RunOptions, Session, Settings};

use crate::args::RunArgs;
use crate::failure::Failure;
use crate::host::LineEditor;
use crate::keyboard::Keyboard;
use crate::run::Runner;
use crate::script::{self, ScriptFile};
use crate::words::words;
use crate::{atomic, interrupt, reasons, report};
use prompt::{Prompt, Typed};
use recovery::Recovery;
use undo::History;

/// If keeping the state takes longer than this, the prompt is shown meanwhile, and a key stops it.
const NOTICEABLE: Duration = Duration::from_millis(100);
/// The built-ins that read from the keyboard.
const READERS: [&str; 5] = ["readword", "readlist", "readrawline", "readchar", "readchars"];

struct Repl<'a> {
    runner: Runner<'a>,
    prompt: Option<Rc<RefCell<Prompt>>>,
    entries: usize,
    history: History,
    /// Edited text that had a mistake, kept for the next `edit`.
    draft: Option<String>,
    recovery: Recovery,
    /// Whether anything has run since the state was last kept.
    has_changed: bool,
    /// Whether the present state has come from a file of the user's, and so needs no saving.
    is_loaded: bool,
}

pub fn repl(runner: Runner<'_>) -> Result<(), Failure> {
    let mut repl = Repl::new(runner)?;
    if io::stdin().is_terminal() && recovery::last_session().is_some_and(|last| recovery::is_unsaved(&last)) {
        report::say(&words!("unsaved-session"));
    }
    repl.converse()
}

pub fn resume(args: &RunArgs) -> Result<(), Failure> {
    let reading = &args.session.reading;
    let Some(path) = recovery::last_session() else {
        report::note(&words!("no-session"));
        return repl(Runner::new(args, &ScriptFile::typed("", String::new(), reading), None)?);
    };
    let text = std::fs::read_to_string(&path).map_err(|error| {
        Failure::Usage(words!("cannot-read", name = path.display(), reason = reasons::translated(error)))
    })?;
    let script = ScriptFile {
        dialect: Dialect::of_workspace(&text).unwrap_or_default(),
        settings: Settings::of_script(&text),
        ..ScriptFile::typed("", String::new(), reading)
    };
    let mut repl = Repl::new(Runner::new(args, &script, None)?)?;
    // If this fails, the file stays as it is for another try.
    let result = repl.runner.without_limits(move |session| definitions::run_entry(session, "<resumed>", &text));
    if result.is_ok() && !repl.runner.session.drawing().is_blank() && repl.runner.console.shows_canvas() {
        repl.runner.show_drawing()?;
    }
    repl.runner.report(&result.into())?;
    let (procedures, variables) =
        (repl.runner.session.workspace().procedures().len(), repl.runner.session.workspace().variables().len());
    report::say(&words!("resumed", procedures, variables));
    repl.is_loaded = !recovery::is_unsaved(&path);
    if recovery::has_older_unsaved(&path) {
        report::note(&words!("older-sessions", folder = atomic::folder(&path).display()));
    }
    repl.recovery.adopt(path);
    repl.converse()
}

/// A line editor for the debugger, if there is a terminal.
pub fn line_editor() -> Option<Rc<dyn LineEditor>> {
    Some(Rc::new(RefCell::new(Prompt::new().ok()??)))
}

/// Starts the line editor if there is a terminal, and has scripts and the debugger read through it too.
fn open_prompt(runner: &Runner<'_>) -> Result<Option<Rc<RefCell<Prompt>>>, Failure> {
    interrupt::tidy_up_from_now();
    // An earlier editor must have put its signal handlers back before the next installs its own.
    runner.console.state().editor = None;
    let prompt = Prompt::new()?.map(|prompt| Rc::new(RefCell::new(prompt)));
    runner.console.state().editor = prompt.clone().map(|prompt| prompt as _);
    Ok(prompt)
}

impl<'a> Repl<'a> {
    fn new(runner: Runner<'a>) -> Result<Self, Failure> {
        let dialect = runner.script.dialect;
        runner.console.state().files.grant_current_folder();
        runner.console.state().asks_first = true;
        let prompt = open_prompt(&runner)?;
        if io::stdin().is_terminal() {
            let (name, example) = match dialect {
                Dialect::Turtle => ("turtle", "pendown repeat 4 [forward 5 right 90]"),
                Dialect::Logo => ("logo", "repeat 5 [forward 100 right 144]"),
            };
            report::say(&words!("greeting", version = env!("CARGO_PKG_VERSION"), dialect = name, example));
        }
        let recovery =
            Recovery::new(&script::session(&runner.args.session, runner.script).workspace().save().unwrap_or_default());
        Ok(Self {
            history: History::new(runner.args.session.memory() / 8),
            runner,
            prompt,
            entries: 0,
            draft: None,
            recovery,
            has_changed: true,
            is_loaded: true,
        })
    }

    fn converse(&mut self) -> Result<(), Failure> {
        let result = self.obey_entries();
        self.close_files();
        interrupt::reset();
        self.keep_state(None);
        // The process is about to end, and freeing millions of values would only delay that.
        std::mem::forget(std::mem::take(&mut self.runner.session));
        result
    }

    fn obey_entries(&mut self) -> Result<(), Failure> {
        while !Report::of(&self.runner.session).has_said_bye {
            interrupt::reset();
            self.keep_state_before_prompt();
            let Some(entry) = self.read_entry()? else { break };
            self.prompt.iter().for_each(|prompt| prompt.borrow_mut().remember(entry.text()));
            match self.obey(entry.text()) {
                Err(Failure::ClosedPipe) => return Err(Failure::ClosedPipe),
                Err(failure) => _ = report::failure(&failure),
                Ok(()) => {}
            }
        }
        Ok(())
    }

    /// `None` at the end of the input.
    fn read_entry(&mut self) -> Result<Option<Entry>, Failure> {
        let mut entry = Entry::default();
        loop {
            match self.read_line(if entry.text().is_empty() { "? " } else { "> " }, entry.text())? {
                Typed::Line(line) if entry.add_line(&line, &mut self.runner.session) => return Ok(Some(entry)),
                Typed::Line(_) => {}
                Typed::Interrupt if io::stdin().is_terminal() => entry = Entry::default(),
                Typed::Interrupt => return Err(Failure::Interrupted),
                Typed::End => return Ok(Some(entry).filter(|entry| !entry.text().is_empty())),
            }
        }
    }

    fn read_line(&mut self, text: &str, above: &str) -> Result<Typed, Failure> {
        let console = self.runner.console.clone();
        let has_pending = console.state().keyboard.has_pending();
        if let Some(prompt) = self.prompt.clone().filter(|_| !has_pending) {
            match prompt.borrow_mut().read_code(text, above, &mut self.runner.session)? {
                // The lines after a `readword` are its input, so they are taken one by one, as if typed.
                Typed::Line(lines) if lines.contains('\n') && self.analysed(&lines).may_call(&READERS) => {
                    console.state().keyboard.unread(&lines)
                }
                typed => return Ok(typed),
            }
        } else if io::stdin().is_terminal() && !has_pending {
            let _ = write!(io::stderr(), "{text}");
        }
        let line = console.state().keyboard.read_line();
        let was_pressed = interrupt::pressed();
        interrupt::reset();
        Ok(line.map_or(if was_pressed { Typed::Interrupt } else { Typed::End }, Typed::Line))
    }

    fn analysed(&self, entry: &str) -> Document {
        Document::of_entry(&self.runner.session, entry)
    }

    fn keep_state_before_prompt(&mut self) {
        let is_awaited = self.runner.console.state().keyboard.is_ready(false);
        if !is_awaited || self.recovery.has_time() {
            self.keep_state(self.prompt.is_some().then(Instant::now));
        }
    }

    /// With `started`, someone is waiting for the prompt.
    fn keep_state(&mut self, started: Option<Instant>) {
        if !self.has_changed {
            return;
        }
        let mut has_prompted = false;
        self.runner.console.state().background_check = Some(Box::new(move |keyboard: &mut Keyboard| {
            let is_slow = started.is_some_and(|started| started.elapsed() > NOTICEABLE);
            if is_slow && !std::mem::replace(&mut has_prompted, true) {
                let _ = write!(io::stderr(), "? ");
            }
            interrupt::pressed() || is_slow && keyboard.is_ready(true)
        }));
        let (runner, mut is_too_big) = (&mut self.runner, false);
        self.has_changed = !self.recovery.keep(self.is_loaded, || {
            runner
                .without_limits(|session| session.workspace().save())
                .inspect_err(|error| is_too_big = error.kind() == ErrorKind::Limit)
                .ok()
        });
        if is_too_big {
            self.has_changed = false;
            report::warning(&words!("too-big-to-keep"));
        }
        let mut console = self.runner.console.state();
        console.background_check = None;
        console.keyboard.release();
        console.screen.drop_warnings();
    }

    fn close_files(&mut self) {
        if let Err(error) = self.runner.without_limits(|session| session.workspace().close_files()) {
            report::error(&error);
        }
    }

    /// Runs an entry, and shows the drawing if it changed.
    fn run(&mut self, name: &str, text: &str, is_debugged: bool) -> Result<(), (Failure, ErrorKind)> {
        let state = |session: &Session| {
            (
                session.drawing().revision(),
                (session.turtle().position, session.turtle().heading),
                session.floor().map(|floor| (floor.rows(), floor.columns())),
            )
        };
        let session = &mut self.runner.session;
        let (before, was_pen_down) = (state(session), session.turtle().is_pen_down);
        let snapshot = self.history.snapshot(session);
        interrupt::reset();
        let options = RunOptions { is_entry: true, is_debugged, ..RunOptions::default() };
        let ended = self.runner.perform(name, text, options);
        (self.has_changed, self.is_loaded) = (true, false);
        self.runner.console.state().saved_workspace.take().into_iter().for_each(|hash| self.recovery.set_saved(hash));
        let session = &self.runner.session;
        let after = state(session);
        if after != before || session.turtle().is_pen_down != was_pen_down {
            self.history.add_drawing(snapshot);
        }
        // A `6` at the end of the entry has shown it already.
        let is_shown = after.0 != before.0 && !Report::of(session).has_unseen_changes && after.2 == before.2;
        let has_news = Report::of(session).has_unseen_changes || after != before && self.runner.console.shows_canvas();
        let shown = if has_news && !is_shown && !Report::of(session).has_said_bye { self.show() } else { Ok(()) };
        let kind = ended.result.as_ref().err().map_or(ErrorKind::Runtime, Error::kind);
        self.runner.say_seed();
        self.runner.report(&ended).and(shown).map_err(|failure| (failure, kind))
    }

    fn show(&mut self) -> Result<(), Failure> {
        self.runner.show_drawing()?;
        if self.runner.session.drawing().is_blank() { Ok(()) } else { self.runner.save_pictures() }
    }
}
