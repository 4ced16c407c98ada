//! Converts between byte offsets and the protocol's lines and characters.

use std::ops::Range;

use super::protocol::{self as lsp, Position, TextEdit};

/// What a position's `character` counts.
#[derive(Clone, Copy, Default)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    const ALL: [Self; 3] = [Self::Utf8, Self::Utf16, Self::Utf32];

    pub fn name(self) -> &'static str {
        ["utf-8", "utf-16", "utf-32"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|encoding| encoding.name() == name)
    }

    fn units(self, character: char) -> usize {
        [character.len_utf8(), character.len_utf16(), 1][self as usize]
    }

    pub fn length(self, text: &str) -> usize {
        if text.is_ascii() { text.len() } else { text.chars().map(|character| self.units(character)).sum() }
    }
}

/// A text with its lines, which for the protocol end only at LF, CR LF and CR.
pub struct Lines<'a> {
    pub text: &'a str,
    pub encoding: Encoding,
    starts: Vec<usize>,
    /// The last place that was asked for, with its line and character. The next is usually a little further on.
    last: std::cell::Cell<(usize, usize, usize)>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, encoding: Encoding) -> Self {
        let bytes = text.as_bytes();
        let ends = (0..bytes.len())
            .filter(|&at| bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        Self {
            text,
            encoding,
            starts: [0].into_iter().chain(ends.map(|end| end + 1)).collect(),
            last: Default::default(),
        }
    }

    /// A position past the end of its line, or of the text, means that end.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let Some(&start) = self.starts.get(line) else { return self.text.len() };
        let text =
            self.text[start..*self.starts.get(line + 1).unwrap_or(&self.text.len())].trim_end_matches(['\r', '\n']);
        let mut passed = 0;
        let is_past = |next: char| {
            passed += self.encoding.units(next);
            passed > character
        };
        start + text.find(is_past).unwrap_or(text.len())
    }

    pub fn offsets(&self, range: lsp::Range) -> Range<usize> {
        let start = self.offset(range.start);
        start..self.offset(range.end).max(start)
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let (from, passed) = match self.last.get() {
            (last, last_line, character) if last_line == line && last <= offset => (last, character),
            _ => (self.starts[line], 0),
        };
        let character = passed + self.encoding.length(&self.text[from..offset]);
        self.last.set((offset, line, character));
        Position { line, character }
    }

    pub fn range(&self, range: Range<usize>) -> lsp::Range {
        lsp::Range { start: self.position(range.start), end: self.position(range.end) }
    }

    pub fn edit(&self, range: Range<usize>, text: &str) -> TextEdit {
        TextEdit { range: self.range(range), new_text: text.into() }
    }
}
