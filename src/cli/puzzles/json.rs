//! JSON that is written as it is made: a path may have a hundred million squares.

use std::fmt::Display;
use std::io::{self, Write};

use turtle_logo::puzzles::{Outcome, Square};

use super::output::Output;

/// An object that has been opened and not yet closed.
pub struct Object<'a> {
    out: &'a mut Output,
    is_empty: bool,
}

impl<'a> Object<'a> {
    pub fn begin(out: &'a mut Output) -> io::Result<Self> {
        out.write_all(b"{")?;
        let is_empty = true;
        Ok(Self { out, is_empty })
    }

    /// Goes on with an object whose first members the caller wrote.
    pub fn resume(out: &'a mut Output) -> Self {
        let is_empty = false;
        Self { out, is_empty }
    }

    /// Writes a key. The caller writes its value.
    pub fn key(&mut self, key: &str) -> io::Result<&mut Output> {
        let comma = if self.is_empty { "" } else { "," };
        self.is_empty = false;
        write!(self.out, "{comma}\"{key}\":")?;
        Ok(self.out)
    }

    /// A number or a boolean.
    pub fn literal(&mut self, key: &str, value: impl Display) -> io::Result<()> {
        write!(self.key(key)?, "{value}")
    }

    pub fn text(&mut self, key: &str, value: &str) -> io::Result<()> {
        Ok(serde_json::to_writer(self.key(key)?, value)?)
    }

    /// `status`, and `reason` unless it is solved.
    pub fn outcome(&mut self, outcome: &Outcome) -> io::Result<()> {
        self.text("status", outcome.status())?;
        outcome.reason().map_or(Ok(()), |reason| self.text("reason", reason))
    }

    pub fn end(self) -> io::Result<()> {
        self.out.write_all(b"}")
    }

    pub fn end_line(self) -> io::Result<()> {
        self.out.write_all(b"}\n")
    }
}

pub fn array<T>(
    out: &mut Output,
    items: impl IntoIterator<Item = T>,
    mut write_item: impl FnMut(&mut Output, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        write_item(out, item)?;
    }
    out.write_all(b"]")
}

pub fn number(out: &mut Output, number: u32) -> io::Result<()> {
    out.write_all(itoa::Buffer::new().format(number).as_bytes())
}

pub fn square(out: &mut Output, square: Square, origin: u32) -> io::Result<()> {
    array(out, [square.row + origin, square.column + origin], number)
}
