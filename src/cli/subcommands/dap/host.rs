//! The session's host: the debug console, and the files that `turtle run` would grant.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::rc::Rc;
use std::thread;
use std::time::{Duration, Instant};

use turtle_logo::{Clock, Event, FileSystem, Host, InputUnit, Platform};

use super::client::{Client, Request, reply};
use super::protocol::{Category, EvaluateArguments, Evaluation};
use crate::files::Files;
use crate::report::flag_hints;
use crate::system::{fonts, machine};
use crate::words::{self, words};

/// Typed code gets this long before a request can end it, so that a client may send both without waiting.
const ENTRY_GRACE: Duration = Duration::from_millis(500);

pub struct DebugHost {
    pub client: Rc<Client>,
    pub files: Files,
    /// The real path of each name that `load` has been given.
    pub loaded: BTreeMap<String, PathBuf>,
    /// When the code that was typed in the debug console began, while it runs.
    pub entry_start: Option<Instant>,
}

/// What a script reads for a line of the debug console. A reader of single keys gets no line end after them.
pub fn input_text(typed: &str, unit: InputUnit) -> String {
    if unit == InputUnit::Key && !typed.is_empty() { typed.into() } else { format!("{typed}\n") }
}

impl Write for DebugHost {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.client.print(text);
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Only typed code reads and sleeps through the host. The run itself returns to the adapter for both.
impl Host for DebugHost {
    fn output(&mut self) -> Option<&mut dyn Write> {
        Some(self)
    }

    fn notice(&mut self, event: Event<'_>) {
        match event {
            Event::Warning(warning) => {
                self.client.say(Category::Stderr, &flag_hints::reworded(warning).in_language(words::language()))
            }
            Event::Remark(line) => self.client.say(Category::Console, line),
            _ => {}
        }
    }

    fn read_input(&mut self, unit: InputUnit) -> Option<String> {
        self.entry_start?;
        self.client.say(Category::Console, &words!("dap-type-input"));
        let typed = |request: &Request| {
            let arguments = request.arguments().ok().filter(EvaluateArguments::is_typed);
            arguments.filter(|_| request.command == "evaluate").map(|arguments| arguments.expression)
        };
        while !self.interrupted() {
            if let Some(request) = self.client.take(ENTRY_GRACE, |request| typed(request).is_some()) {
                self.client.respond(&request, reply(Evaluation::default()));
                return typed(&request).map(|line| input_text(&line, unit));
            }
        }
        None
    }

    fn sleep(&mut self, duration: Duration) -> bool {
        self.client.flush();
        self.entry_start.inspect(|_| thread::sleep(duration)).is_some()
    }

    fn time(&mut self, clock: Clock) -> Option<Duration> {
        (clock == Clock::Local).then(machine::local_time)?
    }

    fn interrupted(&mut self) -> bool {
        match self.entry_start {
            Some(start) if start.elapsed() < ENTRY_GRACE => false,
            Some(_) => self.client.has(Request::steers_run) || self.client.is_gone(),
            None => self.client.has(Request::ends_run) || self.client.is_gone(),
        }
    }

    fn platform(&self) -> Platform {
        Platform { fonts: Some(fonts::of_system()), ..self.files.platform() }
    }

    fn read_script(&mut self, name: &str) -> io::Result<Vec<u8>> {
        let path = self.files.find_script(name)?;
        let bytes = self.files.read_path(&path)?;
        self.loaded.insert(name.into(), path);
        Ok(bytes)
    }

    fn files(&mut self) -> Option<&mut dyn FileSystem> {
        Some(&mut self.files)
    }
}
