//! Lists: chains of shared pairs.
//!
//! `first`, `butfirst` and `fput` take constant time; `count`, `item`, `last` and `lput` are
//! linear. `.setbf` can bend a chain into a ring, so iteration watches for that and stops.

use std::cell::Cell;
use std::rc::Rc;

use super::{Value, dismantle, memory};

#[derive(Clone, Default)]
pub struct List(Option<Rc<Pair>>);

struct Pair {
    first: Cell<Value>,
    rest: Cell<List>,
}

/// Reads a cell without a borrow flag, which would make every pair bigger.
#[inline(always)]
fn peek<T: Clone + Default>(cell: &Cell<T>) -> T {
    let held = cell.take();
    let copy = held.clone();
    std::mem::forget(cell.replace(held));
    copy
}

impl Drop for Pair {
    #[inline]
    fn drop(&mut self) {
        memory::release(List::BYTES_PER_ITEM);
        if self.first.get_mut().is_container() {
            dismantle(self.first.take());
        }
        let mut rest = self.rest.take();
        while let Some(pair) = rest.0.as_mut().and_then(Rc::get_mut) {
            rest = pair.rest.take();
        }
    }
}

impl List {
    pub const EMPTY: Self = Self(None);
    pub const BYTES_PER_ITEM: usize = size_of::<Pair>() + memory::OVERHEAD;

    #[inline]
    pub fn cons(first: Value, rest: Self) -> Self {
        memory::claim(Self::BYTES_PER_ITEM);
        let (first, rest) = (Cell::new(first), Cell::new(rest));
        Self(Some(Rc::new(Pair { first, rest })))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    #[inline(always)]
    pub fn first(&self) -> Option<Value> {
        self.0.as_ref().map(|pair| peek(&pair.first))
    }

    #[inline(always)]
    pub fn rest(&self) -> Option<Self> {
        self.0.as_ref().map(|pair| peek(&pair.rest))
    }

    #[inline(always)]
    pub fn split(&self) -> Option<(Value, Self)> {
        self.0.as_ref().map(|pair| (peek(&pair.first), peek(&pair.rest)))
    }

    pub fn set_first(&self, value: Value) {
        if let Some(pair) = &self.0 {
            pair.first.set(value);
        }
    }

    #[inline]
    pub fn set_rest(&self, rest: Self) {
        if let Some(pair) = &self.0 {
            pair.rest.set(rest);
        }
    }

    /// The same for two lists exactly if they are the same pairs in memory.
    pub fn identity(&self) -> usize {
        self.0.as_ref().map_or(0, |pair| Rc::as_ptr(pair) as usize)
    }

    /// Whether it has more holders than this handle and the one that it was cloned from.
    pub(super) fn is_shared(&self) -> bool {
        self.0.as_ref().is_some_and(|pair| Rc::strong_count(pair) > 2)
    }

    pub fn iter(&self) -> Items {
        Items { rest: self.clone(), taken: 0, landmark: 0 }
    }

    /// The number of items, or `None` for a ring.
    pub fn count(&self) -> Option<usize> {
        let mut items = self.iter();
        let count = items.by_ref().count();
        items.rest.is_empty().then_some(count)
    }

    /// Takes the first pair apart if nothing else refers to it.
    pub(super) fn into_parts(self) -> Option<(Value, Self)> {
        let pair = Rc::into_inner(self.0?)?;
        Some((pair.first.take(), pair.rest.take()))
    }
}

pub struct Items {
    rest: List,
    taken: usize,
    /// A pair passed earlier, moved up at each power of two: Brent's way to notice a ring.
    landmark: usize,
}

impl Items {
    /// The items not yet taken. After the last one, it is empty unless the list is a ring.
    pub fn remainder(&self) -> &List {
        &self.rest
    }
}

impl Iterator for Items {
    type Item = Value;

    #[inline]
    fn next(&mut self) -> Option<Value> {
        if self.rest.identity() == self.landmark {
            return None;
        }
        let (first, rest) = self.rest.split()?;
        self.taken += 1;
        if self.taken & (self.taken - 1) == 0 {
            self.landmark = self.rest.identity();
        }
        self.rest = rest;
        Some(first)
    }
}

/// Builds a list from front to back.
#[derive(Default)]
pub struct ListBuilder {
    head: List,
    tail: List,
}

impl ListBuilder {
    #[inline]
    pub fn push(&mut self, value: Value) {
        let pair = List::cons(value, List::EMPTY);
        self.link(pair.clone());
        self.tail = pair;
    }

    #[inline]
    fn link(&mut self, rest: List) {
        if self.head.is_empty() {
            self.head = rest;
        } else {
            self.tail.set_rest(rest);
        }
    }

    /// The items so far, followed by `rest`, which is shared.
    pub fn finish(mut self, rest: List) -> List {
        self.link(rest);
        self.head
    }
}

impl Extend<Value> for ListBuilder {
    fn extend<I: IntoIterator<Item = Value>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.push(value));
    }
}

impl<T: Into<Value>> FromIterator<T> for List {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut builder = ListBuilder::default();
        builder.extend(values.into_iter().map(Into::into));
        builder.head
    }
}
