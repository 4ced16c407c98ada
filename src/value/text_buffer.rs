//! The text that the versions of a growing word share.
//!
//! Text is only ever added at the two ends of a buffer, so each version of the word is a range that never changes.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use super::Charge;
use super::memory::OVERHEAD;

struct TextBuffer {
    /// The bytes before `start` are padding, which text that is added in front overwrites.
    text: String,
    start: usize,
    charge: Charge,
}

#[derive(Clone)]
pub(super) struct TextSlice {
    buffer: Rc<RefCell<TextBuffer>>,
    range: Range<usize>,
}

impl TextSlice {
    /// A new buffer that holds the three parts. If `before` is not empty, the word grows in front, and gets padding there.
    pub(super) fn new([before, middle, after]: [&str; 3]) -> Self {
        let start = if before.is_empty() { 0 } else { middle.len() / 4 };
        let mut text = " ".repeat(start);
        text.reserve(before.len() + middle.len() + after.len());
        text.extend([before, middle, after]);
        let (range, charge) = (start..text.len(), Charge::new(text.len() + size_of::<TextBuffer>() + 2 * OVERHEAD));
        Self { buffer: Rc::new(RefCell::new(TextBuffer { text, start, charge })), range }
    }

    pub(super) fn with_text<T>(&self, read: impl FnOnce(&str) -> T) -> T {
        read(&self.buffer.borrow().text[self.range.clone()])
    }

    /// This slice with text added before and after it, in the same buffer. That fails if another version of the word has
    /// already grown at an end that is to grow, or if the padding in front is used up.
    pub(super) fn extended(&self, before: &str, after: &str) -> Option<Self> {
        let TextBuffer { text, start, charge } = &mut *self.buffer.borrow_mut();
        let range = self.range.start.checked_sub(before.len())?..self.range.end + after.len();
        if !before.is_empty() && self.range.start != *start || !after.is_empty() && self.range.end != text.len() {
            return None;
        }
        if !before.is_empty() {
            text.replace_range(range.start..*start, before);
            *start = range.start;
        }
        text.push_str(after);
        charge.add(after.len());
        Some(Self { buffer: Rc::clone(&self.buffer), range })
    }

    /// The slice's text, which needs no copy if no other word shares the buffer.
    pub(super) fn into_text(self) -> String {
        match Rc::try_unwrap(self.buffer) {
            Ok(buffer) => {
                let mut text = buffer.into_inner().text;
                text.truncate(self.range.end);
                text.drain(..self.range.start);
                text.shrink_to_fit();
                text
            }
            Err(buffer) => buffer.borrow().text[self.range].into(),
        }
    }
}
