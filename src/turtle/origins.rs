//! Which call in the source made each mark of the current scene.
//!
//! The table lies beside the drawing, so it has no part in comparing, saving or rendering that. It is run-length
//! encoded: a call that makes many marks in a row, as the `forward` of a loop does, takes one entry for all of them.

use std::iter::{repeat, repeat_n};

use crate::source::Span;
use crate::undo_vec::UndoVec;

/// Consecutive marks that one call made, in a third of the bytes of one mark.
#[derive(Clone, Copy)]
pub(super) struct CallRun {
    /// The call's span. One that is longer than `u16::MAX` bytes is cut to that length.
    start: u32,
    length: u16,
    marks: u16,
}

/// What a debugged run also knows about a mark.
#[derive(Clone, Copy)]
pub struct StepOrigin {
    pub step: u64,
    /// The VM's number for the calls that had not yet returned.
    pub callers: u32,
}

#[derive(Clone, Default)]
pub struct Origins {
    pub(super) calls: UndoVec<CallRun>,
    /// How many marks `calls` covers, from the scene's first.
    covered: usize,
    /// For each call that drew, three numbers in LEB128, which mostly take a byte each: how many marks it made, how
    /// many steps after the last such call it came, and its `callers` plus 1, or 0 for the marks of plain runs.
    pub(super) steps: UndoVec<u8>,
    /// How many marks `steps` covers, and the last step in it.
    stepped: usize,
    last_step: u64,
}

impl Origins {
    pub fn clear(&mut self) {
        self.calls.assign(UndoVec::default());
        self.steps.assign(UndoVec::default());
        (self.covered, self.stepped, self.last_step) = (0, 0, 0);
    }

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
            match self.calls.last_mut() {
                Some(run) if (run.start, run.length) == (start, length) && count <= u16::MAX - run.marks => {
                    run.marks += count;
                }
                _ => self.calls.push(CallRun { start, length, marks: count }),
            }
            self.covered += usize::from(count);
        }
    }

    /// Adds what a debugged run knows about the marks from `first` to the last one that has an origin.
    pub fn add_step(&mut self, first: usize, StepOrigin { step, callers }: StepOrigin) {
        if self.stepped < first {
            self.write([(first - self.stepped) as u64, 0, 0]);
        }
        self.write([(self.covered - first) as u64, step.wrapping_sub(self.last_step), u64::from(callers) + 1]);
        (self.stepped, self.last_step) = (self.covered, step);
    }

    fn write(&mut self, numbers: [u64; 3]) {
        for mut number in numbers {
            while number >= 0x80 {
                self.steps.push(number as u8 | 0x80);
                number >>= 7;
            }
            self.steps.push(number as u8);
        }
    }

    /// The span of each mark's call, from the scene's first mark on. After the last, it gives unknown spans for ever.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        let span = |run: &CallRun| Span { start: run.start, end: run.start + u32::from(run.length) };
        self.calls.iter().flat_map(move |run| repeat_n(span(run), run.marks.into())).chain(repeat(Span::default()))
    }

    /// Like [`spans`](Self::spans), for what a debugged run knows. That is `None` for the marks of plain runs.
    pub fn step_origins(&self) -> impl Iterator<Item = Option<StepOrigin>> {
        let digits = self.steps.split_inclusive(|byte| *byte < 0x80);
        let mut numbers = digits.map(|bytes| bytes.iter().rfold(0, |high, byte| high << 7 | u64::from(byte & 0x7F)));
        let mut step = 0_u64;
        let calls = std::iter::from_fn(move || {
            let (marks, since, callers) = (numbers.next()?, numbers.next()?, numbers.next()?);
            step = step.wrapping_add(since);
            let origin = callers.checked_sub(1).map(|callers| StepOrigin { step, callers: callers as u32 });
            Some(repeat_n(origin, marks as usize))
        });
        calls.flatten().chain(repeat(None))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.calls) + self.steps.len()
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
