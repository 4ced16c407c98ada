//! A vector that can be taken back to an earlier state, and forward again, without being copied.
//!
//! It suits a log, which mostly grows at its end. Growing costs nothing extra. An item that was there at the last
//! checkpoint is saved when it is first changed or removed.

use std::mem::{replace, swap, take};
use std::ops::Deref;

/// A vector gives memory back when an exchange takes more than this many items from it.
const SHRINKING_EXCHANGE: usize = 1 << 14;

/// What it takes to turn a vector into another state of itself.
#[derive(Debug)]
pub struct Delta<T> {
    /// How many of the first items the two states share, apart from `patches`.
    shared: usize,
    /// The other state's items from `shared` on.
    tail: Vec<T>,
    /// The other state's items before `shared` that differ, by their indexes.
    patches: Vec<(usize, T)>,
}

impl<T> Default for Delta<T> {
    fn default() -> Self {
        Self::sharing(0)
    }
}

impl<T> Delta<T> {
    fn sharing(shared: usize) -> Self {
        Self { shared, tail: Vec::new(), patches: Vec::new() }
    }

    /// Stops sharing the last of the shared items, which are `items`.
    fn unshare(&mut self, mut items: Vec<T>) {
        self.shared -= items.len();
        for (index, item) in self.patches.extract_if(.., |(index, _)| *index >= self.shared) {
            items[index - self.shared] = item;
        }
        items.append(&mut self.tail);
        self.tail = items;
    }

    /// Extends a delta that leads back to an earlier state, so that it also undoes what `later` undoes.
    pub fn absorb(&mut self, mut later: Self) {
        if later.shared < self.shared {
            later.tail.truncate(self.shared - later.shared);
            self.unshare(later.tail);
        }
        later.patches.retain(|(index, _)| self.needs_patch(*index));
        self.patches.extend(later.patches);
    }

    fn needs_patch(&self, index: usize) -> bool {
        index < self.shared && self.patches.iter().all(|(patched, _)| *patched != index)
    }

    /// The items that it holds.
    pub fn items(&self) -> impl Iterator<Item = &T> {
        self.tail.iter().chain(self.patches.iter().map(|(_, item)| item))
    }
}

#[derive(Debug)]
pub struct UndoVec<T> {
    items: Vec<T>,
    /// Leads back to the last checkpoint. Without one it shares nothing, so nothing is ever saved.
    undo: Delta<T>,
}

impl<T> Default for UndoVec<T> {
    fn default() -> Self {
        Self { items: Vec::new(), undo: Delta::default() }
    }
}

/// A clone has no checkpoint.
impl<T: Clone> Clone for UndoVec<T> {
    fn clone(&self) -> Self {
        Self { items: self.items.clone(), undo: Delta::default() }
    }
}

impl<T> Deref for UndoVec<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T: Clone> UndoVec<T> {
    #[inline]
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        if index < self.undo.shared {
            self.save_item(index);
        }
        self.items.get_mut(index)
    }

    #[cold]
    fn save_item(&mut self, index: usize) {
        if self.undo.needs_patch(index) {
            self.undo.patches.push((index, self.items[index].clone()));
        }
    }

    #[inline]
    pub fn last_mut(&mut self) -> Option<&mut T> {
        self.get_mut(self.items.len().wrapping_sub(1))
    }

    /// The vector, for changes that leave the items before `start` alone.
    pub fn edit_from(&mut self, start: usize) -> &mut Vec<T> {
        if start < self.undo.shared {
            self.undo.unshare(self.items[start..self.undo.shared].to_vec());
        }
        &mut self.items
    }

    /// Takes the items of `other` in place of its own.
    pub fn assign(&mut self, other: Self) {
        let mut old = replace(&mut self.items, other.items);
        if self.undo.shared > 0 {
            old.truncate(self.undo.shared);
            self.undo.unshare(old);
        }
    }

    /// Makes the present state the last checkpoint, and gives the delta that leads back to the one before.
    pub fn checkpoint(&mut self) -> Delta<T> {
        replace(&mut self.undo, Delta::sharing(self.items.len()))
    }

    /// Makes the state that `delta` leads back to the last checkpoint. The default delta leaves none.
    pub fn resume(&mut self, delta: Delta<T>) {
        self.undo = delta;
    }

    /// Goes to the state that `delta` leads to, which becomes the last checkpoint. `delta` then leads here again.
    pub fn exchange(&mut self, delta: &mut Delta<T>) {
        delta.patches.iter_mut().for_each(|(index, item)| swap(&mut self.items[*index], item));
        if delta.shared == 0 {
            swap(&mut self.items, &mut delta.tail);
        } else {
            let removed = self.items.split_off(delta.shared);
            if removed.len() > SHRINKING_EXCHANGE {
                self.items.shrink_to_fit();
            }
            self.items.extend(take(&mut delta.tail));
            delta.tail = removed;
        }
        self.checkpoint();
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn random_changes_are_undone_and_redone_as_copies_would_be() {
        for seed in 0..300 {
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            let (mut vector, mut copies, mut deltas) = (UndoVec::default(), vec![Vec::new()], Vec::new());
            for item in 0..60 {
                let index = random.random_range(0..=vector.len());
                match random.random_range(0..12) {
                    0 => vector.edit_from(index).truncate(index),
                    1 => vector.assign(UndoVec { items: vec![item], undo: Delta::default() }),
                    2 | 3 => vector.get_mut(index).into_iter().for_each(|old| *old = item),
                    4..=6 => {
                        deltas.push(vector.checkpoint());
                        copies.push(vector.to_vec());
                    }
                    7 if deltas.len() > 1 => {
                        let removed = random.random_range(1..deltas.len());
                        let later = deltas.remove(removed);
                        deltas[removed - 1].absorb(later);
                        copies.remove(removed);
                    }
                    _ => vector.push(item),
                }
            }
            deltas.push(vector.checkpoint());
            copies.push(vector.to_vec());
            let there_and_back = (0..deltas.len()).rev().map(|at| (at, at)).chain((0..deltas.len()).zip(1..));
            for (delta, copy) in there_and_back {
                vector.exchange(&mut deltas[delta]);
                assert_eq!(*vector, copies[copy], "seed {seed}");
            }
        }
    }
}
