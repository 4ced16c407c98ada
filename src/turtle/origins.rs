//! Which call in the source made each mark of the current scene.
//!
//! The table lies beside the drawing, so it has no part in comparing, saving or rendering that. It is run-length
//! encoded: a call that makes many marks in a row, as the `forward` of a loop does, takes one entry for all of them.

use std::iter::{repeat, repeat_n};
use std::ops::Range;
use std::sync::Arc;

use crate::source::Span;

/// Consecutive marks that one call made, in a third of the bytes of one mark.
#[derive(Clone, Copy)]
struct CallRun {
    /// The call's span. One that is longer than `u16::MAX` bytes is cut to that length.
    start: u32,
    length: u16,
    marks: u16,
}

/// What a debugged run also knows about the marks of one call.
#[derive(Clone)]
pub struct DebugOrigin {
    marks: Range<usize>,
    /// The statements whose calls had not yet returned, each once.
    pub callers: Arc<[Span]>,
    pub step: u64,
}

#[derive(Clone, Default)]
pub struct Origins {
    runs: Vec<CallRun>,
    /// How many marks `runs` covers, from the scene's first.
    covered: usize,
    /// In the order of the marks, with gaps for those of plain runs.
    debugged: Vec<DebugOrigin>,
}

impl Origins {
    /// The number of marks that have an origin.
    #[inline]
    pub fn len(&self) -> usize {
        self.covered
    }

    /// Attributes the marks from [`len`](Self::len) up to `end` to the call at `span`.
    #[inline]
    pub fn extend_to(&mut self, end: usize, span: Span) {
        let (start, length) = (span.start, span.end.saturating_sub(span.start).try_into().unwrap_or(u16::MAX));
        while self.covered < end {
            let count = (end - self.covered).try_into().unwrap_or(u16::MAX);
            match self.runs.last_mut() {
                Some(run) if (run.start, run.length) == (start, length) && count <= u16::MAX - run.marks => {
                    run.marks += count;
                }
                _ => self.runs.push(CallRun { start, length, marks: count }),
            }
            self.covered += usize::from(count);
        }
    }

    /// Adds what the debugger knows about the marks from `first` to the last one that has an origin.
    pub fn add_debugged(&mut self, first: usize, callers: Arc<[Span]>, step: u64) {
        self.debugged.push(DebugOrigin { marks: first..self.covered, callers, step });
    }

    /// The span of each mark's call, from the scene's first mark on. After the last, it gives unknown spans for ever.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        let span = |run: &CallRun| Span { start: run.start, end: run.start + u32::from(run.length) };
        self.runs.iter().flat_map(move |run| repeat_n(span(run), run.marks.into())).chain(repeat(Span::default()))
    }

    /// `None` unless a debugged run made the mark with this index.
    pub fn debugged(&self, mark: usize) -> Option<&DebugOrigin> {
        let next = self.debugged.partition_point(|origin| origin.marks.end <= mark);
        self.debugged.get(next).filter(|origin| origin.marks.contains(&mark))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.runs) + size_of_val(&*self.debugged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_takes_one_entry_for_many_marks() {
        let (first, second) = (Span { start: 1, end: 6 }, Span { start: 7, end: 12 });
        let mut origins = Origins::default();
        (1..=70_000).for_each(|end| origins.extend_to(end, first));
        origins.extend_to(140_000, second);
        assert_eq!(origins.bytes(), 4 * 8);
        let at = |mark| origins.spans().nth(mark).unwrap();
        assert_eq!([69_999, 70_000, 139_999, 140_000].map(at), [first, second, second, Span::default()]);
    }
}
