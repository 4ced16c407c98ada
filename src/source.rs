//! The texts that a session has read, and places in them.

use std::rc::Rc;

/// A range of bytes in the space that all of a session's texts share. Code that a program
/// computed has no place, which is the default span.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Text that a program reads as data is given spans from here up.
    const UNPLACED: u32 = 1 << 31;

    pub fn is_known(self) -> bool {
        (1..Self::UNPLACED).contains(&self.start)
    }

    pub fn or(self, fallback: Self) -> Self {
        if self.is_known() { self } else { fallback }
    }

    /// From the start of this to the end of `last`, if that comes later.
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

/// One file, REPL entry or script.
pub struct Source {
    pub name: String,
    pub text: String,
    pub span: Span,
    /// The number of its first line. The code in a saved workspace starts further down its file.
    pub first_line: usize,
}

impl Source {
    /// A text that diagnostics never point into.
    pub fn unplaced(text: String) -> Rc<Self> {
        Rc::new(Self { name: String::new(), text, span: Span { start: Span::UNPLACED, end: u32::MAX }, first_line: 1 })
    }

    /// Another text whose spans point into this one.
    pub fn rewritten(&self, text: String) -> Rc<Self> {
        Rc::new(Self { name: String::new(), text, ..*self })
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
        let start = self.text[..offset].rfind('\n').map_or(0, |at| at + 1);
        let rest = &self.text[offset..];
        start..offset + rest.find('\n').unwrap_or(rest.len())
    }

    /// The line and column where `span` starts, from 1.
    pub fn position(&self, span: Span) -> (usize, usize) {
        let before = &self.text[..self.range(span).start];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + self.first_line;
        (line, before[line_start..].chars().count() + 1)
    }
}

#[derive(Default)]
pub struct Sources(Vec<Rc<Source>>);

impl Sources {
    /// Gives `None` once the space of spans is used up.
    pub fn add(&mut self, name: &str, text: String, first_line: usize) -> Option<Rc<Source>> {
        let start = self.0.last().map_or(0, |source| source.span.end) + 1;
        let end = start.checked_add(u32::try_from(text.len()).ok()?);
        let end = end.filter(|&end| end < Span::UNPLACED)?;
        let (name, span) = (name.to_owned(), Span { start, end });
        self.0.push(Rc::new(Source { name, text, span, first_line }));
        self.0.last().cloned()
    }

    pub fn find(&self, span: Span) -> Option<&Rc<Source>> {
        let after = self.0.partition_point(|source| source.span.start <= span.start);
        self.0[..after].last().filter(|_| span.is_known())
    }

    pub fn slice(&self, span: Span) -> &str {
        self.find(span).map_or("", |source| source.slice(span))
    }

    pub fn bytes(&self) -> usize {
        self.0.last().map_or(0, |source| source.span.end as usize) + 160 * self.0.len()
    }
}
