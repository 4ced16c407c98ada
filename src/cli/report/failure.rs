//! The ways in which the command can end badly, and their exit statuses.

use std::io;
use std::path::Path;

use turtle_logo::Message;

use super::reasons;
use crate::words::words;

/// Why the command stops.
#[derive(Debug)]
pub enum Failure {
    /// The program has an error or passed a limit; it has been reported.
    Program,
    /// Wrong usage, or a file that cannot be read or written. Printed after `error: `.
    Usage(String),
    /// Wrong usage or a bad file, which has been reported.
    Reported,
    /// A puzzle has no solution, or none was found; it has been reported.
    Unsolved,
    /// Ctrl-C.
    Interrupted,
    /// Nobody reads the output any more.
    ClosedPipe,
}

impl Failure {
    pub fn cannot_read(path: &Path, reason: impl Into<Message>) -> Self {
        Self::Usage(words!("cannot-read", name = path.display(), reason = reasons::translated(reason)))
    }

    pub fn cannot_write(path: &Path, reason: impl Into<Message>) -> Self {
        Self::Usage(words!("cannot-write", name = path.display(), reason = reasons::translated(reason)))
    }

    pub fn status(&self) -> u8 {
        match self {
            Self::ClosedPipe => 0,
            Self::Program => 1,
            Self::Usage(_) | Self::Reported => 2,
            Self::Unsolved => 3,
            Self::Interrupted => 130,
        }
    }
}

impl From<io::Error> for Failure {
    /// For errors in writing to standard output.
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Usage(words!("cannot-write-output", reason = reasons::translated(error))),
        }
    }
}
