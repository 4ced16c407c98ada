//! Line ends, and the index that finds a line and a column without reading the text again.
//!
//! The parser reads a text in which every kind of line end has become `\n`. That changes no line's
//! number and no column, so the index only has to remember where each line started as it was saved.

use std::borrow::Cow;

const OTHER_LINE_ENDS: [char; 4] = ['\r', '\u{85}', '\u{2028}', '\u{2029}'];
/// The index keeps a count of characters at every multiple of this many bytes, so that finding a column is quick even
/// in a line of millions.
const BLOCK: usize = 256;

/// A script's text without its byte order mark, and with every kind of line end made `\n`.
pub fn unified(text: &str) -> Cow<'_, str> {
    let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
    if text.contains(OTHER_LINE_ENDS) {
        text.replace("\r\n", "\n").replace(OTHER_LINE_ENDS, "\n").into()
    } else {
        text.into()
    }
}

/// The byte at which each line starts, after any kind of line end.
pub(super) fn line_starts(text: &str) -> Vec<u32> {
    let ends = text.match_indices(|c| c == '\n' || OTHER_LINE_ENDS.contains(&c));
    let starts = ends.filter(|&(at, _)| !text[at..].starts_with("\r\n")).map(|(at, end)| at + end.len());
    let first = if text.starts_with('\u{FEFF}') { '\u{FEFF}'.len_utf8() } else { 0 };
    [first].into_iter().chain(starts).map(|start| start as u32).collect()
}

pub(super) struct LineIndex {
    pub starts: Vec<u32>,
    /// The characters and the UTF-16 units before each block.
    blocks: Vec<(u32, u32)>,
}

/// The characters and the UTF-16 units that start among these bytes of UTF-8.
fn count(bytes: &[u8]) -> (u32, u32) {
    let characters = bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() as u32;
    (characters, characters + bytes.iter().filter(|&&byte| byte >= 0xF0).count() as u32)
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let mut blocks = vec![(0, 0)];
        for (index, block) in text.as_bytes().chunks(BLOCK).enumerate() {
            let (before, own) = (blocks[index], count(block));
            blocks.push((before.0 + own.0, before.1 + own.1));
        }
        let mut starts = line_starts(text);
        starts[0] = 0;
        Self { starts, blocks }
    }

    /// The line that holds a byte, from 0.
    pub fn line_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start as usize <= offset) - 1
    }

    /// The characters and the UTF-16 units between two offsets.
    pub fn width(&self, text: &str, from: usize, to: usize) -> (usize, usize) {
        // Only in ASCII is each byte a character.
        if self.blocks.last().is_some_and(|&(characters, _)| characters as usize == text.len()) {
            return (to - from, to - from);
        }
        let before = |offset: usize| {
            let (block, rest) = (self.blocks[offset / BLOCK], count(&text.as_bytes()[offset / BLOCK * BLOCK..offset]));
            ((block.0 + rest.0) as usize, (block.1 + rest.1) as usize)
        };
        let (from, to) = (before(from), before(to));
        (to.0 - from.0, to.1 - from.1)
    }
}
