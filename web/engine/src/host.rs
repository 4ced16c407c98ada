//! What a script may reach in the page: the keys, the clock, and files that live in memory.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io::{self, Write};
use std::time::Duration;

use turtle_logo::{Clock, Event, FileSystem, Host, Message, Platform, Session};

use crate::fonts::browser_fonts;
use crate::script::PageScript;

/// Files need a limit of their own, since the session does not count their memory.
const MAX_FILE_BYTES: usize = 128 << 20;

#[derive(Default)]
pub struct PageHost {
    /// Takes the printed text, which the page reads from the timeline.
    sink: io::Sink,
    /// The keys that have been pressed, and that the script has not read.
    pub keys: VecDeque<String>,
    pub has_asked_for_keys: bool,
    /// Why the last search found no solution.
    pub unsolved_reason: Option<Message>,
    pub files: BTreeMap<String, Vec<u8>>,
    pub written: BTreeSet<String>,
    /// The user's own files that the run has read. A link to the run must hold them.
    pub read: BTreeSet<String>,
}

impl PageHost {
    /// A session for the script, with the page as its host.
    pub fn session(script: &PageScript) -> Session {
        let files = script.setup.files.iter().map(|(name, text)| (name.clone(), text.clone().into())).collect();
        let mut session = script.session();
        session.set_host(Self { files, ..Self::default() });
        session
    }

    pub fn of(session: &mut Session) -> &mut Self {
        session.host_mut().expect("the page is its host")
    }
}

impl Host for PageHost {
    fn output(&mut self) -> Option<&mut dyn Write> {
        Some(&mut self.sink)
    }

    fn notice(&mut self, event: Event<'_>) {
        if let Event::Unsolved(reason) = event {
            self.unsolved_reason = Some(reason.clone());
        }
    }

    fn key_ready(&mut self) -> bool {
        self.has_asked_for_keys = true;
        !self.keys.is_empty()
    }

    fn time(&mut self, _: Clock) -> Option<Duration> {
        let now = js_sys::Date::new_0();
        Duration::try_from_secs_f64(now.get_time() / 1000.0 - 60.0 * now.get_timezone_offset()).ok()
    }

    fn platform(&self) -> Platform {
        Platform { fonts: Some(browser_fonts()), ..Platform::default() }
    }

    fn files(&mut self) -> Option<&mut dyn FileSystem> {
        Some(self)
    }
}

impl FileSystem for PageHost {
    fn read_file(&mut self, name: &str) -> io::Result<Vec<u8>> {
        let contents = self.files.get(name).ok_or(io::ErrorKind::NotFound)?;
        if !self.written.contains(name) {
            self.read.insert(name.into());
        }
        Ok(contents.clone())
    }

    fn write_file(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        let others: usize =
            self.files.iter().filter(|file| file.0 != name).map(|(name, bytes)| 1024 + name.len() + bytes.len()).sum();
        if others + contents.len() > MAX_FILE_BYTES {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.written.insert(name.into());
        self.files.insert(name.into(), contents.into());
        Ok(())
    }

    fn remove_file(&mut self, name: &str) -> io::Result<()> {
        self.written.remove(name);
        self.files.remove(name).map(drop).ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}
