//! Where text goes and comes from: the host, or files that the script opened.
//!
//! An open file is held in memory and written back whole when it is closed or the run ends, so a
//! host need only read and replace files.

use std::collections::VecDeque;
use std::io;

use super::{Cause, Fault, Outcome, Runtime};
use crate::diagnostic::Code;
use crate::host::Event;

pub struct OpenFile {
    /// As the script gave it, without the prefix.
    pub name: String,
    pub path: String,
    pub bytes: Vec<u8>,
    pub position: usize,
    pub is_writable: bool,
    pub is_changed: bool,
}

impl OpenFile {
    fn write(&mut self, text: &str) {
        let end = (self.position + text.len()).min(self.bytes.len());
        self.bytes.splice(self.position..end, text.bytes());
        self.position += text.len();
        self.is_changed = true;
    }

    fn read_character(&mut self) -> Option<char> {
        let rest = &self.bytes[self.position..];
        let chunk = rest[..rest.len().min(4)].utf8_chunks().next()?;
        let character = chunk.valid().chars().next();
        self.position += character.map_or(1, char::len_utf8);
        // A byte that is not UTF-8 reads as Latin-1.
        character.or(Some(rest[0].into()))
    }
}

#[derive(Default)]
pub struct Streams {
    /// What was printed, if the host takes no output.
    pub kept: String,
    pub input: VecDeque<char>,
    pub files: Vec<OpenFile>,
    pub reader: Option<String>,
    pub writer: Option<String>,
    pub dribble: Option<String>,
    pub prefix: String,
    /// The column and row that printing has reached, for `cursor`.
    pub cursor: (usize, usize),
}

impl Streams {
    pub fn file(&mut self, name: Option<&str>) -> Option<&mut OpenFile> {
        self.files.iter_mut().find(|file| Some(&*file.name) == name)
    }

    pub fn reading(&mut self) -> Option<&mut OpenFile> {
        self.files.iter_mut().find(|file| Some(&file.name) == self.reader.as_ref())
    }

    pub fn writing(&mut self) -> Option<&mut OpenFile> {
        self.files.iter_mut().find(|file| Some(&file.name) == self.writer.as_ref())
    }

    pub fn bytes(&self) -> usize {
        self.kept.len() + 4 * self.input.len() + self.files.iter().map(|file| file.bytes.len()).sum::<usize>()
    }
}

pub fn file_fault(doing: &str, name: &str, error: &io::Error) -> Fault {
    let reason = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        _ => error.to_string(),
    };
    Fault::new(Code::File, format!("I can't {doing} {name}: {reason}")).blame(0)
}

impl Runtime {
    pub fn print(&mut self, text: &str) -> Outcome<()> {
        self.reserve(text.len())?;
        if let Some(file) = self.streams.writing() {
            file.write(text);
            return Ok(());
        }
        let streams = &mut self.streams;
        if let Some(file) = streams.files.iter_mut().find(|file| Some(&file.name) == streams.dribble.as_ref()) {
            file.write(text);
        }
        for (index, line) in text.split('\n').enumerate() {
            let (column, row) = if index == 0 { streams.cursor } else { (0, streams.cursor.1 + 1) };
            streams.cursor = (column + line.chars().count(), row);
        }
        match self.host.output() {
            Some(output) => output.write_all(text.as_bytes()).map_err(|error| Cause::Output(error.kind()).into()),
            None => {
                streams.kept.push_str(text);
                Ok(())
            }
        }
    }

    /// Asks the host for input if none is waiting, and says whether there is any.
    pub fn await_input(&mut self, whole_line: bool) -> Outcome<bool> {
        if let Some(file) = self.streams.reading() {
            return Ok(file.position < file.bytes.len());
        }
        if self.streams.input.is_empty() {
            self.host.notice(Event::Pausing(self.world.posed_drawing()));
            let text = if whole_line { self.host.read_line() } else { self.host.read_key() };
            self.streams.input.extend(text.unwrap_or_default().chars());
            self.poll()?;
        }
        Ok(!self.streams.input.is_empty())
    }

    pub fn read_character(&mut self, whole_line: bool) -> Outcome<Option<char>> {
        self.spend(1)?;
        self.await_input(whole_line)?;
        Ok(match self.streams.reading() {
            Some(file) => file.read_character(),
            None => self.streams.input.pop_front(),
        })
    }

    /// The next line without its end, or `None` at the end of the input.
    pub fn read_line(&mut self) -> Outcome<Option<String>> {
        let mut line = String::new();
        while let Some(character) = self.read_character(true)? {
            if character == '\n' {
                line.truncate(line.strip_suffix('\r').map_or(line.len(), str::len));
                return Ok(Some(line));
            }
            line.push(character);
            if line.len().is_multiple_of(1 << 16) {
                self.check_memory(2 * line.len())?;
            }
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }

    pub fn write_file(&mut self, name: &str, bytes: &[u8]) -> Outcome<()> {
        let path = format!("{}{name}", self.streams.prefix);
        self.host.write_file(&path, bytes).map_err(|error| file_fault("write", name, &error))
    }

    /// Writes back every open file that has changed.
    pub fn flush_files(&mut self) -> Outcome<()> {
        let mut result = Ok(());
        for file in self.streams.files.iter_mut().filter(|file| file.is_changed) {
            file.is_changed = false;
            if let Err(error) = self.host.write_file(&file.path, &file.bytes) {
                result = Err(file_fault("write", &file.name, &error));
            }
        }
        result
    }
}
