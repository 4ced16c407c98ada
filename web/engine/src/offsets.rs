//! Converts offsets between the library's bytes and JavaScript's UTF-16 units.

use std::ops::Range;

use crate::protocol::TextRange;

pub struct Offsets {
    /// Where each character outside ASCII ends, in bytes and in units.
    ends: Vec<(usize, usize)>,
}

impl Offsets {
    pub fn of(text: &str) -> Self {
        let mut units = 0;
        let end = |(at, character): (usize, char)| {
            units += character.len_utf16();
            (!character.is_ascii()).then_some((at + character.len_utf8(), units))
        };
        Self { ends: text.char_indices().filter_map(end).collect() }
    }

    fn unit(&self, byte: usize) -> usize {
        let (bytes, units) = self.ends[..self.ends.partition_point(|end| end.0 <= byte)].last().unwrap_or(&(0, 0));
        units + (byte - bytes)
    }

    pub fn byte(&self, unit: usize) -> usize {
        let (bytes, units) = self.ends[..self.ends.partition_point(|end| end.1 <= unit)].last().unwrap_or(&(0, 0));
        bytes + (unit - units)
    }

    pub fn range(&self, bytes: Range<usize>) -> TextRange {
        TextRange(self.unit(bytes.start), self.unit(bytes.end))
    }
}
