//! Where text goes and comes from: the host, or files that the script opened.
use std::collections::VecDeque;

use super::{Cause, Fallible, Fault, OpenFile, Runtime, chunks, file_fault};
use crate::diagnostic::ErrorNumber;
use crate::host::Event;

#[derive(Default)]
pub struct Streams {
    /// What was printed, if the host takes no output.
    pub kept: String,
    pub input: VecDeque<char>,
    pub files: Vec<OpenFile>,
    /// The identities of the files in use.
    pub reader: Option<String>,
    pub writer: Option<String>,
    pub dribble: Option<String>,
    pub prefix: String,
    /// The column and row that printing has reached, for `cursor`.
    pub cursor: (usize, usize),
}

impl Streams {
    pub fn file(&mut self, identity: &str) -> Option<&mut OpenFile> {
        self.files.iter_mut().find(|file| file.identity == identity)
    }

    pub fn reading(&mut self) -> Option<&mut OpenFile> {
        self.files.iter_mut().find(|file| Some(&file.identity) == self.reader.as_ref())
    }

    pub fn writing(&mut self) -> Option<&mut OpenFile> {
        self.files.iter_mut().find(|file| Some(&file.identity) == self.writer.as_ref())
    }

    pub fn bytes(&self) -> usize {
        self.kept.len() + 4 * self.input.len() + self.files.iter().map(|file| file.bytes.len()).sum::<usize>()
    }
}

impl Runtime {
    pub fn print(&mut self, text: &str) -> Fallible<()> {
        chunks(text).try_for_each(|chunk| self.print_chunk(chunk))
    }

    fn print_chunk(&mut self, text: &str) -> Fallible<()> {
        self.spend(text.len() / 64)?;
        if let Some(file) = self.streams.writing() {
            file.write(text);
            return Ok(());
        }
        let streams = &mut self.streams;
        if let Some(file) = streams.files.iter_mut().find(|file| Some(&file.identity) == streams.dribble.as_ref()) {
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
    pub fn await_input(&mut self, whole_line: bool) -> Fallible<bool> {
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

    pub fn read_character(&mut self, whole_line: bool) -> Fallible<Option<char>> {
        self.spend(1)?;
        self.await_input(whole_line)?;
        Ok(match self.streams.reading() {
            Some(file) => file.read_character(),
            None => self.streams.input.pop_front(),
        })
    }

    /// The next line without its end, or `None` at the end of the input.
    pub fn read_line(&mut self) -> Fallible<Option<String>> {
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

    pub fn write_file(&mut self, name: &str, bytes: &[u8]) -> Fallible<()> {
        let path = format!("{}{name}", self.streams.prefix);
        // Closing it would write over these bytes.
        if self.streams.file(&self.host.identify_file(&path)).is_some_and(|file| file.is_changed || file.is_emptied) {
            return Err(Fault::new(ErrorNumber::File, format!("File {name} already open")).blame(0));
        }
        self.host.write_file(&path, bytes).map_err(|error| file_fault("write", name, &error))
    }

    /// Writes back the chosen files, all of them even if one fails.
    pub fn write_back(&mut self, is_chosen: impl Fn(&OpenFile) -> bool) -> Fallible<()> {
        let chosen = self.streams.files.iter_mut().filter(|file| is_chosen(file));
        chosen.fold(Ok(()), |earlier, file| earlier.and(file.write_back(&mut *self.host)))
    }
}

/// What a REPL's last entry left open is not lost.
impl Drop for Runtime {
    fn drop(&mut self) {
        _ = self.write_back(|file| file.is_changed);
    }
}
