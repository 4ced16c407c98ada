//! The files that a host grants to a script.

use std::io;

use crate::message::{FileMessage, Message};

/// The files that a script may open, save and erase. [`Host::files`](crate::Host::files) grants them.
///
/// `read_file` alone makes a read-only one. With `write_file`, the other ways to write a file work too.
pub trait FileSystem {
    /// Reads a whole file.
    fn read_file(&mut self, name: &str) -> io::Result<Vec<u8>>;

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

/// The host of a session that has been granted nothing, and the file system of a host that grants no files.
pub(crate) struct NoHost;

impl FileSystem for NoHost {
    fn read_file(&mut self, _name: &str) -> io::Result<Vec<u8>> {
        Err(not_granted())
    }
}

fn not_granted() -> io::Error {
    let reason = Message::from(FileMessage::NoFilesGranted);
    io::Error::new(io::ErrorKind::PermissionDenied, reason)
}
