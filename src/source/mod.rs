//! The texts that a session has read, and places in them.

mod lines;
mod offsets;
mod position;

use std::cell::OnceCell;
use std::rc::Rc;

use lines::{LineIndex, line_starts};
pub use lines::{is_line_end, unified};
pub use offsets::{Offsets, TextUnit};
pub use position::{Location, Position, SourceSpan};

/// A range of bytes in one of a session's texts.
///
/// The texts are numbered as if they stood end to end from offset 1, so a span needs no file's name to say where it
/// is. Code that a program computed stands in no text, and has the default span.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Text that a program reads as data is given spans from here up.
    const UNPLACED: u32 = 1 << 31;

    /// Whether the span lies in a text that diagnostics can show.
    pub fn is_known(self) -> bool {
        (1..Self::UNPLACED).contains(&self.start)
    }

    pub fn or(self, fallback: Self) -> Self {
        if self.is_known() { self } else { fallback }
    }

    /// This span extended to the end of `last`, if `last` comes later.
    pub fn to(self, last: Self) -> Self {
        if !self.is_known() || last.start < self.start {
            return self;
        }
        let end = last.end.max(self.end);
        Self { end, ..self }
    }

    /// The bytes `from..to` of this span.
    pub fn part(self, from: usize, to: usize) -> Self {
        let at = |offset: usize| (self.start as usize + offset).min(self.end as usize) as u32;
        let (start, end) = (at(from), at(to));
        Self { start, end }
    }
}

/// The bytes and lines that stand before a text in its file. They are 0 unless the file is a saved workspace, whose
/// code is read in several parts.
#[derive(Clone, Copy, Default)]
pub struct FileOffset {
    pub offset: usize,
    pub lines: usize,
}

/// One file, REPL entry or script.
pub struct Source {
    pub name: String,
    /// With `\n` for every line end.
    pub text: String,
    pub span: Span,
    file_offset: FileOffset,
    /// Where each line started in the file as it was saved. `None` if the offsets are the same in `text`.
    saved_starts: Option<Vec<u32>>,
    index: OnceCell<LineIndex>,
}

impl Source {
    fn new(name: &str, text: String, span: Span) -> Self {
        Self {
            name: name.into(),
            text,
            span,
            file_offset: FileOffset::default(),
            saved_starts: None,
            index: OnceCell::new(),
        }
    }

    /// A text that diagnostics never point into.
    pub fn unplaced(text: String) -> Rc<Self> {
        Rc::new(Self::new("", text, Span { start: Span::UNPLACED, end: u32::MAX }))
    }

    /// A text that is parsed in place of this one. It keeps every offset, so diagnostics show the original.
    pub fn rewritten(&self, text: String) -> Rc<Self> {
        Rc::new(Self::new("", text, self.span))
    }

    fn index(&self) -> &LineIndex {
        self.index.get_or_init(|| LineIndex::new(&self.text))
    }

    /// The offsets of `span` in the text, cut to fit it and its character boundaries.
    pub fn range(&self, span: Span) -> std::ops::Range<usize> {
        let offset = |at: u32| at.saturating_sub(self.span.start) as usize;
        let start = self.text.floor_char_boundary(offset(span.start));
        start..self.text.ceil_char_boundary(offset(span.end)).max(start)
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[self.range(span)]
    }

    /// The range of the whole line around a byte offset.
    pub fn line_around(&self, offset: usize) -> std::ops::Range<usize> {
        let (line, starts) = (self.index().line_of(offset), &self.index().starts);
        starts[line] as usize..starts.get(line + 1).map_or(self.text.len(), |&next| next as usize - 1)
    }

    fn position(&self, offset: usize) -> Position {
        let line = self.index().line_of(offset);
        let start = self.index().starts[line] as usize;
        let convert = |byte, unit| self.index().offsets.convert(byte, TextUnit::Byte, unit);
        let [column, utf16_column] =
            [TextUnit::Character, TextUnit::Utf16].map(|unit| convert(offset, unit) - convert(start, unit) + 1);
        let saved_start =
            self.saved_starts.as_ref().and_then(|starts| starts.get(line)).map_or(start, |&start| start as usize);
        let offset = self.file_offset.offset + saved_start + (offset - start);
        Position { offset, line: self.file_offset.lines + line + 1, column, utf16_column }
    }

    pub fn resolve(&self, span: Span) -> SourceSpan {
        let range = self.range(span);
        SourceSpan { start: self.position(range.start), end: self.position(range.end) }
    }
}

/// All the texts that a session has read, in the order of their spans.
#[derive(Clone, Default)]
pub struct Sources(Vec<Rc<Source>>);

impl Sources {
    /// Adds a text as it was saved. Gives `None` once the texts total 2 GiB, which is all that spans can number.
    pub fn add(&mut self, name: &str, saved: &str, file_offset: FileOffset) -> Option<Rc<Source>> {
        let text = unified(saved).into_owned();
        let saved_starts = (text.len() != saved.len()).then(|| line_starts(saved));
        let start = self.0.last().map_or(0, |source| source.span.end) + 1;
        let end = start.checked_add(u32::try_from(text.len()).ok()?);
        let end = end.filter(|&end| end < Span::UNPLACED)?;
        self.0.push(Rc::new(Source { file_offset, saved_starts, ..Source::new(name, text, Span { start, end }) }));
        self.0.last().cloned()
    }

    #[cfg(feature = "grading")]
    pub fn iter(&self) -> impl Iterator<Item = &Source> {
        self.0.iter().map(Rc::as_ref)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Where the spans on a line can start, in each text of that name. Lines are counted from 1.
    pub fn line_starts(&self, name: &str, line: usize) -> impl Iterator<Item = std::ops::Range<u32>> {
        self.0.iter().filter(move |source| source.name == name).filter_map(move |source| {
            let start = *source.index().starts.get(line.checked_sub(source.file_offset.lines + 1)?)?;
            Some(source.span.start + start..source.span.start + source.line_around(start as usize).end as u32)
        })
    }

    /// Like `line_starts`, for the spans that start at one byte.
    pub fn starts_at(&self, name: &str, offset: usize) -> impl Iterator<Item = std::ops::Range<u32>> {
        let named = self.0.iter().filter(move |source| source.name == name && offset < source.text.len());
        named.map(move |source| source.span.part(offset, offset + 1)).map(|span| span.start..span.end)
    }

    pub fn find(&self, span: Span) -> Option<&Rc<Source>> {
        let after = self.0.partition_point(|source| source.span.start <= span.start);
        self.0[..after].last().filter(|_| span.is_known())
    }

    pub fn locate(&self, span: Span) -> Option<Location> {
        self.find(span).map(|source| Location { file: source.name.clone(), span: source.resolve(span) })
    }

    pub fn slice(&self, span: Span) -> &str {
        self.find(span).map_or("", |source| source.slice(span))
    }

    /// An estimate of the memory that the texts take.
    pub fn bytes(&self) -> usize {
        self.0.last().map_or(0, |source| source.span.end as usize) + 256 * self.0.len()
    }
}
