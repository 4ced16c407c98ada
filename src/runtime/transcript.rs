//! The text of a debugged run: what it printed and was told, and what was typed. It goes back with the run.

use crate::diagnostic::Diagnostic;
use crate::undo_vec::UndoVec;

/// Past this many bytes the older half of the text is dropped.
const MOST_BYTES: usize = 2 << 20;
/// Printed text is joined into pieces of about this many bytes, since a checkpoint copies the last piece.
const PIECE: usize = 1 << 10;

/// A part of a [`Timeline`](crate::Timeline)'s text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Passage {
    /// What the script printed. It may start or end in the middle of a line.
    Printed(String),
    /// Code that the user typed.
    Entry(String),
    /// A line that the script read.
    Answer(String),
    /// A puzzle's summary.
    Remark(String),
    /// An error or a warning.
    Problem(Box<Diagnostic>),
    /// Stands for older passages that were dropped to save memory.
    Omission,
}

impl Passage {
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Printed(text) | Self::Entry(text) | Self::Answer(text) | Self::Remark(text) => text.len(),
                Self::Problem(_) => PIECE,
                Self::Omission => 0,
            }
    }
}

#[derive(Default)]
pub struct Transcript {
    pub passages: UndoVec<Passage>,
    pub(super) bytes: usize,
    was_cleared: bool,
}

impl Transcript {
    pub fn print(&mut self, text: &str) {
        match self.passages.last_mut() {
            Some(Passage::Printed(last)) if last.len() < PIECE => {
                last.push_str(text);
                self.bytes += text.len();
            }
            _ => self.add(Passage::Printed(text.into())),
        }
    }

    pub fn add(&mut self, passage: Passage) {
        if self.bytes > MOST_BYTES {
            let older = self.passages.iter().take_while(|older| {
                self.bytes = self.bytes.saturating_sub(older.bytes());
                self.bytes > MOST_BYTES / 2
            });
            let last = older.count().min(self.passages.len() - 1);
            self.passages.edit_from(0).splice(..=last, [Passage::Omission]);
            self.bytes += Passage::Omission.bytes();
        }
        self.bytes += passage.bytes();
        self.passages.push(passage);
    }

    pub fn clear(&mut self) {
        self.passages.assign(UndoVec::default());
        (self.bytes, self.was_cleared) = (0, true);
    }

    /// Does to this transcript what was done to `later`, which started empty.
    pub fn append(&mut self, later: &Self) {
        if later.was_cleared {
            self.clear();
        }
        later.passages.iter().for_each(|passage| self.add(passage.clone()));
    }
}
