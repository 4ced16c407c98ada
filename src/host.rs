//! The one door between a script and the world outside it.

use std::io::{self, Write};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::diagnostic::Diagnostic;
use crate::drawing::{Color, Drawing};
use crate::render::Fonts;

/// What a script may reach outside its session. Each method's default grants nothing, so a host
/// implements only what it means to allow.
pub trait Host {
    /// Where printed text goes. With `None` the session keeps it for [`Session::output`].
    ///
    /// [`Session::output`]: crate::Session::output
    fn output(&mut self) -> Option<&mut dyn Write> {
        None
    }

    /// Shows the floor for `printfloor`. With `None` the session prints it as plain text.
    fn show_floor(&mut self, _drawing: &Drawing) -> Option<io::Result<()>> {
        None
    }

    /// Hears what happens during a run.
    fn notice(&mut self, _event: Event<'_>) {}

    /// The next line of input with its line end, or `None` at the end of the input.
    fn read_line(&mut self) -> Option<String> {
        None
    }

    /// The next key or piece of input, or `None` at the end. By default, a line.
    fn read_key(&mut self) -> Option<String> {
        self.read_line()
    }

    /// Whether input can be read without waiting.
    fn key_ready(&mut self) -> bool {
        false
    }

    /// Sleeps for a script's `wait`, which asks for at most a tenth of a second at a time.
    /// `false` skips the wait.
    fn sleep(&mut self, _duration: Duration) -> bool {
        false
    }

    /// The time since any fixed moment. It is asked for only if there is a [timeout](crate::Limits::timeout).
    /// A host on a platform without `Instant` must give its own.
    fn now(&mut self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    /// The user's clock, as the time since it read 1970-01-01 00:00. With `None`, `time` and `timemilli` start at
    /// that moment, and a millisecond passes every thousand steps.
    fn local_time(&mut self) -> Option<Duration> {
        None
    }

    /// Asked every few thousand steps: whether the user wants the run to stop.
    fn interrupted(&mut self) -> bool {
        false
    }

    /// How many threads a puzzle solver may use.
    fn threads(&self) -> usize {
        1
    }

    /// Reads a script for `load`. By default, as any other file.
    fn read_script(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.read_file(name)
    }

    /// Reads a whole file.
    fn read_file(&mut self, _name: &str) -> io::Result<Vec<u8>> {
        Err(not_granted())
    }

    /// Creates or replaces a file.
    fn write_file(&mut self, _name: &str, _contents: &[u8]) -> io::Result<()> {
        Err(not_granted())
    }

    /// Writes a picture for `savepict`. By default, as any other file.
    fn write_picture(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        self.write_file(name, contents)
    }

    /// Adds to the end of a file. By default it is read, and written again.
    fn append_file(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        let old = match self.read_file(name) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            old => old?,
        };
        self.write_file(name, &[&old, contents].concat())
    }

    /// Checks that a file may be written, and creates it if there is none. Its contents stay.
    fn prepare_file(&mut self, name: &str) -> io::Result<()> {
        let contents = self.read_file(name).unwrap_or_default();
        self.write_file(name, &contents)
    }

    /// A text that is the same for all names of one file. By default, the name without `./` and `x/../`.
    fn identify_file(&mut self, name: &str) -> String {
        let mut parts = Vec::new();
        for part in name.split('/') {
            match part {
                "." => {}
                "" if !parts.is_empty() => {}
                ".." if parts.last().is_some_and(|last| !matches!(*last, "" | "..")) => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        parts.join("/")
    }

    /// Asked before an entry's `save` replaces a file with text that `save` did not write.
    fn may_replace(&mut self, _name: &str) -> bool {
        true
    }

    /// The user's locale, such as `zh-CN` or `zh_CN.GBK`. It guides the guess at a file's encoding.
    fn locale(&self) -> Option<String> {
        None
    }

    /// The fonts for `savepict`, for characters that the built-in one lacks.
    fn fonts(&self) -> Option<Fonts> {
        None
    }

    /// The names in a folder, in any order. Those of folders end in `/`.
    fn list_folder(&mut self, _name: &str) -> io::Result<Vec<String>> {
        Err(not_granted())
    }

    /// Creates a folder.
    fn make_folder(&mut self, _name: &str) -> io::Result<()> {
        Err(not_granted())
    }

    /// Deletes an empty folder.
    fn remove_folder(&mut self, _name: &str) -> io::Result<()> {
        Err(not_granted())
    }

    /// Deletes a file.
    fn remove_file(&mut self, _name: &str) -> io::Result<()> {
        Err(not_granted())
    }
}

fn not_granted() -> io::Error {
    let reason = "this session has not been granted any files";
    io::Error::new(io::ErrorKind::PermissionDenied, reason)
}

/// Something that a [`Host`] may want to show.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Something looks wrong, but the run goes on.
    Warning(&'a Diagnostic),
    /// A line for standard error: a puzzle's summary, or a line of the trace.
    Remark(&'a str),
    /// A turtle command has run.
    Drew(&'a Drawing),
    /// The script is about to wait or to read, so the drawing should be on show.
    Pausing(&'a Drawing),
    /// The script is about to `wait` this long, and has drawn something that it has not shown.
    Frame(&'a Drawing, Duration),
    /// The script has loaded this file, or opened it for reading.
    Loaded(&'a str),
    /// `cleartext`.
    ClearText,
    /// `setcursor`, counting from 0.
    #[allow(missing_docs)]
    MoveCursor { column: u16, row: u16 },
    /// `settextcolor`.
    #[allow(missing_docs)]
    TextColor { ink: Color, paper: Option<Color> },
}

/// The host of a session that has been granted nothing.
pub(crate) struct Sealed;

impl Host for Sealed {}
