//! The undo log of changes in place, to arrays and to the pairs of lists.
//!
//! A checkpoint shares its values with the running program, so such a change would reach into it. The journal saves
//! what is about to be overwritten, once between two checkpoints. A large array is saved a page at a time, and an
//! array that is younger than the last checkpoint is not saved at all.

use std::cell::Cell;
use std::mem::{replace, take};

use rustc_hash::FxHashSet;

use super::{Array, List, Value};

/// How many items of an array are saved together.
pub(super) const PAGE: usize = 256;

thread_local! {
    /// Rises with each checkpoint of any session on the thread.
    static EPOCH: Cell<u64> = const { Cell::new(0) };
}

#[inline]
pub(super) fn epoch() -> u64 {
    EPOCH.get()
}

/// The other contents of a part of a value.
enum Saved {
    Page { array: Array, start: usize, items: Box<[Value]> },
    Pair { list: List, first: Value, rest: List },
}

impl Saved {
    fn key(&self) -> (usize, usize) {
        match self {
            Self::Page { array, start, .. } => (array.identity(), *start),
            Self::Pair { list, .. } => (list.identity(), 0),
        }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + if let Self::Page { items, .. } = self { size_of_val(&**items) } else { 0 }
    }

    fn exchange(&mut self) {
        match self {
            Self::Page { array, start, items } => array.swap_items(*start, items),
            Self::Pair { list, first, rest } => {
                let (old_first, old_rest) = list.split().unwrap_or_default();
                list.set_first(replace(first, old_first));
                list.set_rest(replace(rest, old_rest));
            }
        }
    }
}

/// The changes between two checkpoints, in the order in which they were made.
#[derive(Default)]
pub struct Changes {
    saved: Vec<Saved>,
    /// The epoch of the earlier checkpoint, or 0 if that holds no values.
    epoch: u64,
    pub bytes: usize,
}

impl Changes {
    pub fn undo(&mut self) {
        self.saved.iter_mut().rev().for_each(Saved::exchange);
    }

    pub fn redo(&mut self) {
        self.saved.iter_mut().for_each(Saved::exchange);
    }

    /// Adds the changes that came next, as far as the earlier checkpoint can see them.
    pub fn absorb(&mut self, later: Self) {
        if later.saved.is_empty() || self.epoch == 0 {
            return;
        }
        let mut known: FxHashSet<_> = self.saved.iter().map(Saved::key).collect();
        for saved in later.saved {
            let is_younger = matches!(&saved, Saved::Page { array, .. } if array.epoch() >= self.epoch);
            if !is_younger && known.insert(saved.key()) {
                self.add(saved);
            }
        }
    }

    fn add(&mut self, saved: Saved) {
        self.bytes += saved.bytes();
        self.saved.push(saved);
    }
}

/// The identity of something that has been changed in place.
#[derive(Clone, Copy)]
pub enum Changed {
    Array(usize),
    Pair(usize),
}

/// Collects the changes since the last checkpoint. By default there is none, and it saves nothing.
#[derive(Default)]
pub struct Journal {
    changes: Changes,
    /// Whatever was made or saved in this epoch or a later one needs no saving.
    epoch: u64,
    /// The identities of the pairs that were saved in this epoch.
    pairs: FxHashSet<usize>,
    /// How many pages and pairs it has ever saved.
    pub saves: usize,
    pub last_changed: Option<Changed>,
}

impl Journal {
    /// Makes the present the last checkpoint, and gives the changes since the one before.
    pub fn checkpoint(&mut self, holds_values: bool) -> Changes {
        let changes = take(&mut self.changes);
        self.resume(Changes { epoch: if holds_values { next_epoch() } else { 0 }, ..Changes::default() });
        changes
    }

    /// Makes the checkpoint before `changes` the last one.
    pub fn resume(&mut self, changes: Changes) {
        self.changes = changes;
        self.renew();
    }

    /// Saves everything afresh from now on, so that `saves` tells whether an older value has changed.
    pub fn renew(&mut self) {
        self.epoch = if self.changes.epoch == 0 { 0 } else { next_epoch() };
        self.pairs = FxHashSet::default();
    }

    pub fn bytes(&self) -> usize {
        self.changes.bytes
    }

    /// Called before the item of an array at an offset is replaced.
    #[inline]
    pub fn save_item(&mut self, array: &Array, offset: usize) {
        self.last_changed = Some(Changed::Array(array.identity()));
        if array.epoch() < self.epoch && array.stamp_page(offset / PAGE, self.epoch) {
            self.save_page(array, offset / PAGE * PAGE);
        }
    }

    #[cold]
    fn save_page(&mut self, array: &Array, start: usize) {
        let items = (start..start + PAGE).map_while(|offset| array.get(offset)).collect();
        self.saves += 1;
        self.changes.add(Saved::Page { array: array.clone(), start, items });
    }

    /// Called before the first item or the rest of a list is replaced.
    pub fn save_pair(&mut self, list: &List) {
        self.last_changed = Some(Changed::Pair(list.identity()));
        if self.epoch > 0
            && self.pairs.insert(list.identity())
            && let Some((first, rest)) = list.split()
        {
            self.saves += 1;
            self.changes.add(Saved::Pair { list: list.clone(), first, rest });
        }
    }
}

fn next_epoch() -> u64 {
    EPOCH.set(EPOCH.get() + 1);
    EPOCH.get()
}
