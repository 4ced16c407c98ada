//! Places in a script, as editors count them.

use std::fmt;
use std::ops::Range;

/// A place between two characters of a script as it was saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Position {
    /// In bytes, from 0.
    pub offset: usize,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// In UTF-16 code units, from 1.
    pub utf16_column: usize,
}

/// A piece of a script, from its first character to just after its last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SourceSpan {
    /// Where it starts.
    pub start: Position,
    /// Where it ends.
    pub end: Position,
}

impl SourceSpan {
    /// Its bytes in the text as it was saved.
    pub fn range(self) -> Range<usize> {
        self.start.offset..self.end.offset
    }
}

/// A piece of a named script. It displays as `file:line:column`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    /// The name that the script was run or loaded by.
    pub file: String,
    /// The piece of it.
    pub span: SourceSpan,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.span.start.line, self.span.start.column)
    }
}
