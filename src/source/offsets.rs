//! Converts offsets in a text between bytes, UTF-16 code units and characters.

/// An [`Offsets`] records every character whose index is a multiple of this, and counts on from the nearest.
const STRIDE: usize = 32;

/// What an offset in a text counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextUnit {
    /// Bytes of UTF-8, as everywhere in this library.
    Byte,
    /// UTF-16 code units, as in JavaScript and most editors.
    Utf16,
    /// Characters.
    Character,
}

/// A copy of a text, indexed so that converting an offset takes logarithmic time.
///
/// ```
/// use turtle_logo::{Offsets, TextUnit};
///
/// let offsets = Offsets::new("前进 🐢 10");
/// assert_eq!(offsets.convert(12, TextUnit::Byte, TextUnit::Utf16), 6);
/// assert_eq!(offsets.convert(4, TextUnit::Utf16, TextUnit::Byte), 7);
/// ```
#[derive(Clone, Debug)]
pub struct Offsets {
    text: Box<str>,
    /// The offsets of the recorded characters, indexed by unit. Empty for ASCII, in which all units are the same.
    checkpoints: Vec<[usize; 3]>,
}

impl Offsets {
    /// Indexes `text`.
    pub fn new(text: &str) -> Self {
        let checkpoints = if text.is_ascii() { Vec::new() } else { boundaries([0; 3], text).step_by(STRIDE).collect() };
        Self { text: text.into(), checkpoints }
    }

    /// Converts an offset. One inside a character means its start, and one past the end of the text means that end.
    pub fn convert(&self, offset: usize, from: TextUnit, to: TextUnit) -> usize {
        let is_reached = |boundary: &[usize; 3]| boundary[from as usize] <= offset;
        let Some(&start) = self.checkpoints[..self.checkpoints.partition_point(is_reached)].last() else {
            return offset.min(self.text.len());
        };
        let rest = &self.text[start[TextUnit::Byte as usize]..];
        boundaries(start, rest).take_while(is_reached).last().unwrap_or(start)[to as usize]
    }
}

/// The offsets in each unit of the start of `text`, which is `start`, and of the end of each of its characters.
fn boundaries(start: [usize; 3], text: &str) -> impl Iterator<Item = [usize; 3]> {
    let mut characters = text.chars();
    std::iter::successors(Some(start), move |&[bytes, units, count]| {
        characters.next().map(|next| [bytes + next.len_utf8(), units + next.len_utf16(), count + 1])
    })
}
