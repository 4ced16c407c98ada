//! Words: immutable Unicode text.
//!
//! A part of a long word shares its text, so `butfirst` and `butlast` take constant time. So do
//! `count` and `item` on ASCII words; on others they are linear.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use compact_str::CompactString;

use super::{memory, parse_number};
use crate::source::Span;

/// Shorter parts are copied, so that they do not keep a long word alive.
const SHORTEST_SHARED: usize = 24;

#[derive(Clone)]
pub struct Word(Rc<Letters>);

struct Letters {
    text: Text,
    ascii: bool,
    number: OnceCell<Option<f64>>,
    /// Where it stood in a list in the source, for errors when that list is run.
    span: Span,
    /// How it was written, if with bars or backslashes: those characters never split it as code.
    spelling: Option<Word>,
}

enum Text {
    /// A short text needs no allocation of its own.
    Own(CompactString),
    /// Always of a word that owns its text.
    Part(Word, Range<usize>),
}

impl Text {
    fn bytes(&self) -> usize {
        let own = match self {
            Self::Own(text) if text.is_heap_allocated() => text.capacity() + memory::OVERHEAD,
            _ => 0,
        };
        own + size_of::<Letters>() + memory::OVERHEAD
    }
}

impl Drop for Letters {
    fn drop(&mut self) {
        memory::release(self.text.bytes());
    }
}

impl Word {
    pub fn new(text: impl Into<CompactString>) -> Self {
        Self::written(text, None, Span::default())
    }

    /// Programs take words apart letter by letter, so each ASCII letter is made only once.
    pub fn letter(character: char) -> Self {
        thread_local! {
            static ASCII: [OnceCell<Word>; 128] = const { [const { OnceCell::new() }; 128] };
        }
        let make = || Self::new(&*character.encode_utf8(&mut [0; 4]));
        ASCII.with(|made| made.get(character as usize).map_or_else(make, |word| word.get_or_init(make).clone()))
    }

    pub fn written(text: impl Into<CompactString>, spelling: Option<&str>, span: Span) -> Self {
        let text = text.into();
        let ascii = text.is_ascii();
        Self::of(Text::Own(text), ascii, spelling.map(Self::new), span)
    }

    fn of(text: Text, ascii: bool, spelling: Option<Word>, span: Span) -> Self {
        memory::claim(text.bytes());
        let number = OnceCell::new();
        Self(Rc::new(Letters { text, ascii, number, span, spelling }))
    }

    #[inline]
    pub fn text(&self) -> &str {
        match &self.0.text {
            Text::Own(text) => text,
            Text::Part(whole, range) => whole.slice(range),
        }
    }

    /// Kept apart, because `text` could not be inlined if it called itself.
    #[inline(never)]
    fn slice(&self, range: &Range<usize>) -> &str {
        &self.text()[range.clone()]
    }

    pub(super) fn identity(&self) -> usize {
        Rc::as_ptr(&self.0) as usize
    }

    pub fn span(&self) -> Span {
        self.0.span
    }

    pub fn spelling(&self) -> Option<&str> {
        self.0.spelling.as_ref().map(Self::text)
    }

    pub fn number(&self) -> Option<f64> {
        *self.0.number.get_or_init(|| parse_number(self.text()))
    }

    pub fn is_ascii(&self) -> bool {
        self.0.ascii
    }

    pub fn count(&self) -> usize {
        if self.0.ascii { self.text().len() } else { self.text().chars().count() }
    }

    pub fn character(&self, index: usize) -> Option<char> {
        if self.0.ascii {
            self.text().as_bytes().get(index).map(|&byte| byte.into())
        } else {
            self.text().chars().nth(index)
        }
    }

    /// The bytes in `range`, which must lie on character boundaries.
    pub fn part(&self, range: Range<usize>) -> Self {
        if range.len() < SHORTEST_SHARED {
            return Self::new(&self.text()[range]);
        }
        let text = match &self.0.text {
            Text::Own(_) => Text::Part(self.clone(), range),
            Text::Part(whole, outer) => Text::Part(whole.clone(), outer.start + range.start..outer.start + range.end),
        };
        Self::of(text, self.0.ascii, None, Span::default())
    }

    /// The first character and the others.
    pub fn split_first(&self) -> Option<(char, Self)> {
        let first = self.text().chars().next()?;
        Some((first, self.part(first.len_utf8()..self.text().len())))
    }
}
