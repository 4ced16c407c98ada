//! Walking along a list without giving pairs to its packed items.

use super::List;
use super::buffer::Slice;
use super::node::Head;
use crate::value::Value;

/// How far into a list [`Items::pass_over`] looks for its packed items.
const DEEPEST_SLICE: usize = 64;

/// An iterator over a list's items, which never ends if the list is circular.
#[derive(Default)]
pub struct Cursor {
    /// The packed items that come before `rest`, and how many of them have been taken.
    packed: Option<(Slice, usize)>,
    rest: List,
}

impl Cursor {
    /// The items not yet taken, unless the cursor is among packed items, whose tails are not lists yet.
    #[inline]
    pub fn remainder(&self) -> Option<&List> {
        self.packed.is_none().then_some(&self.rest)
    }
}

impl List {
    /// The items. The iterator ends even if the list is circular.
    #[inline]
    pub fn iter(&self) -> Items {
        Items { cursor: self.cursor(), detector: CycleDetector::default(), compared: 0 }
    }

    /// The items, without the cost of detecting a cycle. In a circular list they never end.
    #[inline]
    pub fn cursor(&self) -> Cursor {
        Cursor { packed: None, rest: self.clone() }
    }

    /// The tail after the leading items that `is_skipped` accepts. It stops at `most_pairs`, or at a node that is no plain pair.
    #[inline]
    pub fn skip_pairs(&self, most_pairs: usize, is_skipped: impl Fn(&Value) -> bool) -> Self {
        let mut list = self.clone();
        for _ in 0..most_pairs {
            let Some(node) = &list.0 else { break };
            let Some(rest) = node.read_pair(|first, rest| is_skipped(first).then(|| rest.clone())) else { break };
            list = rest;
        }
        list
    }
}

fn first_slice(list: &List) -> Option<Slice> {
    let mut cursor = list.cursor();
    (0..DEEPEST_SLICE)
        .map_while(|_| cursor.next().map(|_| cursor.packed.clone()))
        .flatten()
        .next()
        .map(|(slice, _)| slice)
}

impl Iterator for Cursor {
    type Item = Value;

    #[inline]
    fn next(&mut self) -> Option<Value> {
        if self.packed.is_none()
            && let Some((first, rest)) =
                self.rest.0.as_ref()?.read_pair(|first, rest| Some((first.clone(), rest.clone())))
        {
            self.rest = rest;
            return Some(first);
        }
        self.next_slow_path()
    }
}

impl Cursor {
    #[inline(never)]
    fn next_slow_path(&mut self) -> Option<Value> {
        if self.packed.is_none() {
            let (first, rest) = self.rest.0.as_ref()?.with(|repr| {
                let (head, rest) = repr.parts();
                let first = match head {
                    Head::One(first) => Some(first.clone()),
                    Head::Many(slice) => {
                        self.packed = Some((slice.clone(), 0));
                        None
                    }
                };
                (first, rest.cloned().unwrap_or_default())
            });
            self.rest = rest;
            if first.is_some() {
                return first;
            }
        }
        let (slice, taken) = self.packed.as_mut()?;
        let item = slice.get(*taken);
        *taken += 1;
        self.packed.take_if(|(slice, taken)| *taken >= slice.len());
        item
    }
}

/// Brent's cycle detection: each node is compared with an earlier one, which moves up at each power of two.
#[derive(Default)]
pub(super) struct CycleDetector {
    pub(super) passed: usize,
    earlier: usize,
}

impl CycleDetector {
    /// Whether a walk may go on into this list: it is not empty, and is not known to have been passed.
    #[inline(always)]
    pub(super) fn admits(&mut self, list: &List) -> bool {
        if list.is_empty() || list.identity() == self.earlier {
            return false;
        }
        self.passed += 1;
        if self.passed.is_power_of_two() {
            self.earlier = list.identity();
        }
        true
    }
}

/// An iterator over a list's items that ends even if the list is circular, after a few rounds at most.
pub struct Items {
    cursor: Cursor,
    detector: CycleDetector,
    /// The number of the last node whose packed items `pass_over` has examined.
    compared: usize,
}

impl Items {
    /// Skips what a search for containers need not look at, where that is quick to see: packed items that are all words,
    /// and items that this list shares with one of the `known` lists.
    pub(in crate::value) fn pass_over(&mut self, known: &[List]) {
        let Cursor { packed, rest } = &mut self.cursor;
        if let Some((slice, taken)) = packed
            && std::mem::replace(&mut self.compared, self.detector.passed) != self.detector.passed
        {
            *taken =
                known.iter().filter_map(first_slice).fold(*taken, |offset, known| slice.offset_past(&known, offset));
            packed.take_if(|(slice, taken)| *taken >= slice.len() || !slice.may_hold_containers());
        }
        if known.iter().any(|known| known.identity() == rest.identity()) {
            *rest = List::EMPTY;
        }
    }
}

impl Iterator for Items {
    type Item = Value;

    #[inline]
    fn next(&mut self) -> Option<Value> {
        if self.cursor.packed.is_none() && !self.detector.admits(&self.cursor.rest) {
            return None;
        }
        self.cursor.next()
    }
}
