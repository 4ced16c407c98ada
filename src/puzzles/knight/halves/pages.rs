//! Storage for entries, in pages of one size that pass from old tables to new ones.
//!
//! An allocator would keep some of what each thread frees for that thread. With one pool for all,
//! a count takes only as much memory as it uses at its peak.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::state::Entry;
use crate::puzzles::progress::{StepCounter, Stopped};

const PAGE_LENGTH: usize = 1 << 10;

type Page = Vec<Entry>;

/// The empty pages.
#[derive(Default)]
pub(super) struct Pool(Mutex<Vec<Page>>);

impl Pool {
    fn pages(&self) -> MutexGuard<'_, Vec<Page>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take(&self) -> Page {
        let spare = self.pages().pop();
        spare.unwrap_or_else(|| Page::with_capacity(PAGE_LENGTH))
    }
}

/// A list that only grows, and gives its pages back when it is dropped.
pub(super) struct Entries<'a> {
    pool: &'a Pool,
    pages: Vec<Page>,
    len: usize,
}

impl<'a> Entries<'a> {
    pub fn new(pool: &'a Pool) -> Self {
        Self { pool, pages: Vec::new(), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn append(&mut self, mut entries: &[Entry], meter: &mut StepCounter) -> Result<(), Stopped> {
        while !entries.is_empty() {
            let (page, used) = (self.len / PAGE_LENGTH, self.len % PAGE_LENGTH);
            if used == 0 {
                self.pages.push(self.pool.take());
            }
            let (fitting, rest) = entries.split_at(entries.len().min(PAGE_LENGTH - used));
            self.pages[page].extend_from_slice(fitting);
            self.len += fitting.len();
            entries = rest;
            meter.work(fitting.len() as u64 / 4)?;
        }
        Ok(())
    }

    /// The entries in that range, a slice from each page.
    pub fn slices(&self, range: Range<usize>) -> impl Iterator<Item = &[Entry]> {
        (range.start / PAGE_LENGTH..range.end.div_ceil(PAGE_LENGTH)).map(move |page| {
            let first = page * PAGE_LENGTH;
            &self.pages[page][range.start.saturating_sub(first)..PAGE_LENGTH.min(range.end - first)]
        })
    }
}

impl Drop for Entries<'_> {
    fn drop(&mut self) {
        self.pages.iter_mut().for_each(Vec::clear);
        self.pool.pages().append(&mut self.pages);
    }
}
