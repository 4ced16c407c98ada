//! Converts between byte offsets and the protocol's lines and characters.

use std::ops::Range;

use turtle_logo::{Offsets, TextUnit};

use super::protocol::{self as lsp, Position, TextEdit};

/// The protocol's name for what a position's `character` counts, and that unit.
pub type PositionEncoding = (&'static str, TextUnit);

pub const DEFAULT_ENCODING: PositionEncoding = ("utf-16", TextUnit::Utf16);

pub fn encoding_named(name: &str) -> Option<PositionEncoding> {
    [("utf-8", TextUnit::Byte), DEFAULT_ENCODING, ("utf-32", TextUnit::Character)]
        .into_iter()
        .find(|known| known.0 == name)
}

/// A text with its lines, which for the protocol end only at LF, CR LF and CR.
pub struct Lines<'a> {
    pub text: &'a str,
    pub unit: TextUnit,
    starts: Vec<usize>,
    offsets: Offsets,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, unit: TextUnit) -> Self {
        let bytes = text.as_bytes();
        let ends = (0..bytes.len())
            .filter(|&at| bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        let starts = [0].into_iter().chain(ends.map(|end| end + 1)).collect();
        Self { text, unit, starts, offsets: Offsets::new(text) }
    }

    /// A position past the end of its line, or of the text, means that end.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let Some(&start) = self.starts.get(line) else { return self.text.len() };
        let text =
            self.text[start..*self.starts.get(line + 1).unwrap_or(&self.text.len())].trim_end_matches(['\r', '\n']);
        let wanted = self.offsets.convert(start, TextUnit::Byte, self.unit).saturating_add(character);
        self.offsets.convert(wanted, self.unit, TextUnit::Byte).min(start + text.len())
    }

    /// The length of a range of bytes in the agreed unit.
    pub fn length(&self, bytes: Range<usize>) -> usize {
        let convert = |offset| self.offsets.convert(offset, TextUnit::Byte, self.unit);
        convert(bytes.end) - convert(bytes.start)
    }

    pub fn offsets(&self, range: lsp::Range) -> Range<usize> {
        let start = self.offset(range.start);
        start..self.offset(range.end).max(start)
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        Position { line, character: self.length(self.starts[line]..offset) }
    }

    pub fn range(&self, range: Range<usize>) -> lsp::Range {
        lsp::Range { start: self.position(range.start), end: self.position(range.end) }
    }

    pub fn edit(&self, range: Range<usize>, text: &str) -> TextEdit {
        TextEdit { range: self.range(range), new_text: text.into() }
    }
}
