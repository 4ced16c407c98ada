//! The files that a script has opened.
//!
//! An open file is held in memory as UTF-8, and the old contents stay until it is written back in its own encoding.
//! If it has only grown, just the new text is added, so that another process may add to the file meanwhile.

use std::borrow::Cow;
use std::io;

use super::{Fallible, Fault};
use crate::diagnostic::ErrorNumber;
use crate::encoding::Decoded;
use crate::host::FileSystem;
use crate::message::{FileAction, FileMessage, Message};
use crate::value::{Symbol, Value};

/// Where an open file's contents go.
#[derive(Clone)]
pub enum Backing {
    /// Nowhere: it was opened for reading.
    ReadOnly,
    /// Into the host's file. A REPL writes it after each entry, unless it `replaces` what was there.
    File { path: String, replaces: bool },
    /// Into a variable, as a word of at most so many characters.
    Variable(Symbol, usize),
}

#[derive(Clone)]
pub struct OpenFile {
    /// The name as the script gave it, without the prefix.
    pub name: Value,
    /// A key that is the same for all spellings of the file's name.
    pub identity: String,
    pub backing: Backing,
    pub bytes: Vec<u8>,
    /// The encoding of the host's file, or `None` if it holds `bytes` as they are. The `text` inside is empty.
    pub encoding: Option<Decoded>,
    /// How many of `bytes` the host's file already has, so that the rest can be appended. `None` if it must be replaced.
    pub stored: Option<usize>,
    pub position: usize,
    /// Whether anything has been printed into it since it was last written back.
    pub is_changed: bool,
    /// Whether opening it has emptied it, and the host's file still has its old contents.
    pub is_emptied: bool,
}

impl OpenFile {
    pub(super) fn write(&mut self, text: &str) -> Fallible<()> {
        // Fail now if the encoding lacks a character. Failing at `close` would lose the rest of the file's text too.
        self.encoded(text.as_bytes(), false)?;
        self.stored.take_if(|stored| self.position < *stored);
        let end = (self.position + text.len()).min(self.bytes.len());
        if !text.is_empty() {
            [self.position, end].into_iter().for_each(|edge| self.blank_character_across(edge));
        }
        self.bytes.splice(self.position..end, text.bytes());
        self.position += text.len();
        self.is_changed = true;
        Ok(())
    }

    /// Replaces a character that spans the byte `edge` with spaces. Overwriting only a part of it would leave invalid
    /// UTF-8, and removing it would shift later positions.
    fn blank_character_across(&mut self, edge: usize) {
        let start = (edge.saturating_sub(3)..edge).rfind(|&at| self.bytes[at] >= 0xC0).unwrap_or(edge);
        let rest = &mut self.bytes[start..];
        let character = rest[..rest.len().min(4)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
        if let Some(length) = character.map(char::len_utf8).filter(|length| start < edge && edge < start + length) {
            rest[..length].fill(b' ');
        }
    }

    fn encoded<'a>(&self, bytes: &'a [u8], is_whole: bool) -> Fallible<Cow<'a, [u8]>> {
        let Some(encoding) = &self.encoding else { return Ok(bytes.into()) };
        let text = String::from_utf8_lossy(bytes);
        let encoded = if is_whole { encoding.encode(&text) } else { encoding.encode_part(&text) };
        encoded.map(Cow::from).ok_or_else(|| {
            let message = FileMessage::NotInEncoding { name: self.name.brief(), encoding: encoding.encoding_name() };
            Fault::new(ErrorNumber::File, message).hint(FileMessage::ConvertToUtf8)
        })
    }

    pub(super) fn read_character(&mut self) -> Option<char> {
        let rest = &self.bytes[self.position..];
        let chunk = rest[..rest.len().min(4)].utf8_chunks().next()?;
        let character = chunk.valid().chars().next();
        self.position += character.map_or(1, char::len_utf8);
        // A byte that is not UTF-8 reads as Latin-1.
        character.or(Some(rest[0].into()))
    }

    pub fn write_back(&mut self, host: &mut dyn FileSystem) -> Fallible<()> {
        let Backing::File { path, .. } = &self.backing else { return Ok(()) };
        if std::mem::take(&mut self.is_changed) | std::mem::take(&mut self.is_emptied) {
            let written = match self.stored {
                Some(stored) => host.append_file(path, &self.encoded(&self.bytes[stored..], false)?),
                None => host.write_file(path, &self.encoded(&self.bytes, true)?),
            };
            written.map_err(|error| file_fault(FileAction::Write, &self.name.brief(), &error))?;
            self.stored = Some(self.bytes.len());
        }
        Ok(())
    }
}

pub fn file_fault(action: FileAction, name: &str, error: &io::Error) -> Fault {
    let name = name[..name.floor_char_boundary(1000)].to_owned();
    Fault::new(ErrorNumber::File, action.failed(name, reason_for(error))).blame(0)
}

/// Why a file could not be used. A missing file reads the same from every host and on every system.
pub fn reason_for(error: &io::Error) -> Message {
    if error.kind() == io::ErrorKind::NotFound { FileMessage::NoSuchFile.into() } else { error.into() }
}
