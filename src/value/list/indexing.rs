//! Counting a list and finding its items, with caches that make it cheap to do so again.
//!
//! A count caches the remaining length at the first pair and at pairs 16, 32, 64 and so on. A later count of the list,
//! of any tail of it, or of the list with more items in front soon comes to one of those pairs.
//!
//! The lengths of the walks to an item are added up at the first pair. Once they have cost more than a table of all the
//! items would, that pair gets the table.

use std::mem::take;

use super::List;
use super::buffer::Slice;
use super::cursor::CycleDetector;
use super::node::{CachedPair, Head, ItemTable, Repr};
use super::watch::Watch;
use crate::value::{Charge, Float, Value};

/// A count that passes fewer pairs than this caches nothing.
const SHORT_COUNT: usize = 16;

/// How far a walk to an item has come.
pub enum Seek {
    /// The item, or `None` if the list is too short.
    Found(Option<Value>),
    /// The walk has to go on in this tail, to this offset.
    Further(List, usize),
}

impl List {
    /// A walk to an item through at most this many nodes is not worth charging for, or caching.
    pub const SHORT_WALK: usize = 8;

    /// The number of items, or `None` for a circular list.
    pub fn count(&self) -> Option<usize> {
        self.count_within(usize::MAX, |_, _, _| {}).map(|(count, _)| count)
    }

    /// The number of items, if a few nodes are enough to find it.
    #[inline]
    pub fn known_count(&self) -> Option<usize> {
        let walked = || self.count_within(SHORT_COUNT, |_, _, _| {}).map(|(count, _)| count);
        self.count_of_pairs(SHORT_COUNT).or_else(walked)
    }

    /// The number of items and of the nodes that the count passed, or `None` for a circular list. It caches the lengths.
    /// Where changes in place keep invalidating those, it counts as a [walk](Self::remember_walk) too.
    pub fn count_and_remember(&self, room: impl FnOnce() -> usize) -> Option<(usize, usize)> {
        let mut places = vec![(self.clone(), 0)];
        let (count, passed) = self.count_within(usize::MAX, |tail, passed, before| {
            if passed >= SHORT_COUNT && passed.is_power_of_two() {
                places.push((tail.clone(), before));
            }
        })?;
        if passed > SHORT_COUNT {
            places.iter().for_each(|(tail, before)| _ = tail.with_cache(|cached| cached.length = count - before));
            if self.with_cache(|cached| cached.was_invalidated) == Some(true) {
                self.remember_walk(passed, room());
            }
        }
        Some((count, passed))
    }

    /// The number of items and of the nodes passed, unless the list has more than `most_nodes` or is circular.
    /// `pass` is given each tail, the number of nodes up to and including its first, and the number of items before it.
    #[inline(always)]
    fn count_within(&self, most_nodes: usize, mut pass: impl FnMut(&Self, usize, usize)) -> Option<(usize, usize)> {
        let (mut count, mut detector, mut list) = (0, CycleDetector::default(), self);
        let mut held;
        while detector.admits(list) && detector.passed <= most_nodes {
            pass(list, detector.passed, count);
            let (items, rest) = list.0.as_ref()?.with(|repr| match &*repr {
                Repr::Pair(_, rest) => (1, Some(rest.clone())),
                Repr::Cached(cached) if cached.length > 0 && cached.is_current() => (cached.length, None),
                other => match other.parts() {
                    (Head::One(_), rest) => (1, rest.cloned()),
                    (Head::Many(slice), rest) => (slice.len(), rest.cloned()),
                },
            });
            (count, held) = (count + items, rest.unwrap_or_default());
            list = &held;
        }
        list.is_empty().then_some((count, detector.passed))
    }

    /// The item at Logo's index, if the list is packed and that is a number. It compiles to no call.
    #[inline(always)]
    pub fn packed_number_at(&self, index: i64) -> Option<f64> {
        let number = |slice: &Slice| slice.number(usize::try_from(index - 1).ok()?);
        self.0.as_ref()?.with(|repr| if let Repr::Packed(slice) = repr { number(slice) } else { None }).map(Float::get)
    }

    /// The item at an offset, if there is one and a short walk finds it.
    #[inline(always)]
    pub fn near_item(&self, offset: usize) -> Option<Value> {
        if offset < Self::SHORT_WALK
            && let Some(tail) = (0..offset).try_fold(self.clone(), |tail, _| tail.rest_of_pair())
        {
            return tail.first();
        }
        if let Seek::Found(item) = self.seek(offset, Self::SHORT_WALK) { item } else { None }
    }

    /// The last item, if a short walk finds it.
    pub fn near_last(&self) -> Option<Value> {
        let mut tail = self.clone();
        for _ in 0..SHORT_COUNT {
            match tail.rest_of_pair() {
                Some(rest) if rest.is_empty() => return tail.first(),
                Some(rest) => tail = rest,
                None => break,
            }
        }
        self.near_item(self.known_count()?.checked_sub(1)?)
    }

    /// The number of items, if the list is at most so many plain pairs.
    #[inline(always)]
    pub fn count_of_pairs(&self, most: usize) -> Option<usize> {
        let mut tail = self.clone();
        for count in 0..=most {
            if tail.is_empty() {
                return Some(count);
            }
            tail = tail.rest_of_pair()?;
        }
        None
    }

    /// The rest of a list that starts with a plain pair.
    #[inline(always)]
    fn rest_of_pair(&self) -> Option<Self> {
        self.0.as_ref()?.read_pair(|_, rest| Some(rest.clone()))
    }

    /// Looks for the item at an offset, through at most `most_nodes`.
    #[inline(never)]
    pub fn seek(&self, mut offset: usize, most_nodes: usize) -> Seek {
        let (mut held, mut list) = (Self::EMPTY, self);
        for _ in 0..most_nodes {
            let Some(node) = &list.0 else { return Seek::Found(None) };
            let found = node.with(|repr| match &*repr {
                Repr::Pair(_, rest) if offset > 0 => Seek::Further(rest.clone(), offset - 1),
                Repr::Cached(cached) if !cached.table.items.is_empty() && cached.is_current() => {
                    Seek::Found(cached.table.items.get(offset).cloned())
                }
                other => match other.parts() {
                    (Head::One(first), _) if offset == 0 => Seek::Found(Some(first.clone())),
                    (Head::One(_), rest) => Seek::Further(rest.cloned().unwrap_or_default(), offset - 1),
                    (Head::Many(slice), Some(rest)) if offset >= slice.len() => {
                        Seek::Further(rest.clone(), offset - slice.len())
                    }
                    (Head::Many(slice), _) => Seek::Found(slice.get(offset)),
                },
            });
            match found {
                Seek::Further(rest, further) => (held, offset) = (rest, further),
                found => return found,
            }
            list = &held;
        }
        Seek::Further(held, offset)
    }

    /// Records a walk to an item through that many `nodes`, and builds a table of at most `room` bytes if one now pays.
    pub fn remember_walk(&self, nodes: usize, room: usize) {
        let due = self.with_cache(|cached| {
            let before = cached.walked;
            cached.walked = before.saturating_add(nodes);
            // The list may be too long to count, so a table is tried only when the total has doubled.
            (before > 0 && cached.walked.ilog2() > before.ilog2()).then_some((cached.walked, cached.was_invalidated))
        });
        let Some((walked, needs_watch)) = due.flatten() else { return };
        // A watch takes about as long to set up as this many walks.
        let (walks, bytes) = if needs_watch { (32, Watch::BYTES_PER_PAIR) } else { (2, 0) };
        let most_items = (walked / walks).min(room / (size_of::<Value>() + bytes));
        if let Some((count, _)) = self.count_within(most_items, |_, _, _| {}).filter(|&(count, _)| count <= most_items)
        {
            let mut items = Vec::with_capacity(count);
            items.extend(self.cursor());
            let (_charge, watch) = (Charge::new(size_of_val(&*items)), needs_watch.then(|| Watch::over(self)));
            self.with_cache(|cached| (cached.length, cached.table) = (count, ItemTable { items, watch, _charge }));
        }
    }

    /// Visits the cache of the first pair, which is made, or emptied if it is stale. A packed list has none.
    fn with_cache<T>(&self, visit: impl FnOnce(&mut CachedPair) -> T) -> Option<T> {
        self.0.as_ref()?.with(|repr| {
            if let Repr::Pair(first, rest) = repr {
                *repr = Repr::Cached(Box::new(CachedPair::new(take(first), take(rest))));
            }
            let Repr::Cached(cached) = repr else { return None };
            if !cached.is_current() {
                cached.reset();
            }
            Some(visit(cached))
        })
    }
}
