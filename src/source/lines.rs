//! Line ends, and the index that finds a line and a column without reading the text again.
//!
//! The parser reads a text in which every kind of line end has become `\n`. That changes no line's
//! number and no column, so the index only has to remember where each line started as it was saved.

use std::borrow::Cow;

use super::Offsets;

const OTHER_LINE_ENDS: [char; 4] = ['\r', '\u{85}', '\u{2028}', '\u{2029}'];

pub fn is_line_end(character: char) -> bool {
    character == '\n' || OTHER_LINE_ENDS.contains(&character)
}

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
    let ends = text.match_indices(is_line_end);
    let starts = ends.filter(|&(at, _)| !text[at..].starts_with("\r\n")).map(|(at, end)| at + end.len());
    let first = if text.starts_with('\u{FEFF}') { '\u{FEFF}'.len_utf8() } else { 0 };
    [first].into_iter().chain(starts).map(|start| start as u32).collect()
}

pub(super) struct LineIndex {
    pub starts: Vec<u32>,
    pub offsets: Offsets,
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let mut starts = line_starts(text);
        starts[0] = 0;
        Self { starts, offsets: Offsets::new(text) }
    }

    /// The line that holds a byte, from 0.
    pub fn line_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start as usize <= offset) - 1
    }
}
