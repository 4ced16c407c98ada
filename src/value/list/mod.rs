//! Lists. To a script each is a chain of shared pairs, which `.setfirst` and `.setbf` can change and `.eq` can tell apart.
//!
//! | work | cost |
//! |---|---|
//! | `first`, `butfirst`, `fput` | constant |
//! | `lput`, and `sentence` with a long first input | amortised constant for each new item, if that list has not been extended before; otherwise a copy |
//! | `count`, `item`, `last`, `butlast` | linear at first, and amortised constant when repeated |
//!
//! Two optimisations give those costs. A list that grows at its end is [`packed`] in a buffer, and gets its pairs only
//! when they are asked for. A chain of pairs that is counted or indexed caches what was found: see [`indexing`].
//!
//! A script can see neither of them, because of these invariants:
//!
//! - **A list keeps its identity.** That is the address of its first [`node`], which changes its representation in
//!   place. Once `butfirst` has unpacked a pair, it gives the same tail every time.
//! - **A packed item never changes.** `.setfirst` and `.setbf` unpack a pair and change that, so the other lists that
//!   share the buffer keep their items.
//! - **No stale cache is used.** Any change in place increments [`List::changes`], which invalidates every cache
//!   that is not under a [`watch`].
//!
//! A chain may be millions of pairs long, and `.setbf` can make it circular. So nothing here recurses along one, not
//! even `drop`, and a walk to the end detects cycles.

mod buffer;
mod cursor;
mod indexing;
mod node;
mod packed;
#[cfg(test)]
mod tests;
mod watch;

use std::cell::{Cell, RefCell};
use std::mem::take;
use std::rc::Rc;

pub use cursor::Cursor;
pub use indexing::Seek;
use node::{ListNode, Repr};
pub use packed::Extension;

use super::{Value, discard_item, free_list, memory};

thread_local! {
    static CHANGES: Cell<u64> = const { Cell::new(0) };
    static FREE_LIST: RefCell<Vec<Rc<ListNode>>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Default)]
pub struct List(Option<Rc<ListNode>>);

impl List {
    pub const EMPTY: Self = Self(None);
    pub const BYTES_PER_ITEM: usize = size_of::<ListNode>() + memory::OVERHEAD;

    #[inline(always)]
    fn of(repr: Repr) -> Self {
        Self(Some(free_list::allocate(&FREE_LIST, ListNode::new(repr))))
    }

    /// Drops the list, and puts the pairs that have no other holder on the free list.
    #[inline(always)]
    pub fn discard(self) {
        #[inline(never)]
        fn recycle(mut node: Rc<ListNode>) {
            while let Some(Repr::Pair(first, rest)) = Rc::get_mut(&mut node).map(ListNode::repr_mut) {
                let (first, rest) = (take(first), take(rest));
                discard_item(first);
                free_list::keep(&FREE_LIST, node, List::BYTES_PER_ITEM);
                let Some(next) = rest.0 else { return };
                node = next;
            }
        }
        if let Some(node) = self.0
            && Rc::strong_count(&node) == 1
        {
            recycle(node);
        }
    }

    #[inline(always)]
    pub fn cons(first: Value, rest: Self) -> Self {
        Self::of(Repr::Pair(first, rest))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    #[inline(always)]
    pub fn first(&self) -> Option<Value> {
        self.0.as_deref().map(ListNode::first)
    }

    #[inline(always)]
    pub fn rest(&self) -> Option<Self> {
        self.0.as_deref().map(ListNode::rest)
    }

    #[inline(always)]
    pub fn split(&self) -> Option<(Value, Self)> {
        self.0.as_deref().map(ListNode::split)
    }

    /// How often a list on this thread has been changed in place. A cache about any list is valid while this stays the same.
    #[inline]
    pub fn changes() -> u64 {
        CHANGES.get()
    }

    fn note_change(&self) {
        CHANGES.set(CHANGES.get() + 1);
        watch::note_change(self);
    }

    pub fn set_first(&self, value: Value) {
        self.note_change();
        self.0.iter().for_each(|node| drop(node.with_pair(|first, _| std::mem::replace(first, value.clone()))));
    }

    pub fn set_rest(&self, rest: Self) {
        self.note_change();
        self.link(rest);
    }

    /// Sets the rest of a list that is being built, and that no script has seen yet.
    #[inline]
    pub fn link(&self, new_rest: Self) {
        if let Some(node) = &self.0 {
            drop(node.with_pair(|_, rest| std::mem::replace(rest, new_rest)));
        }
    }

    /// A number that two lists share exactly if they are the same pairs in memory.
    #[inline]
    pub fn identity(&self) -> usize {
        self.0.as_ref().map_or(0, |node| Rc::as_ptr(node) as usize)
    }

    /// Whether the list has more holders than this handle and the one that it was cloned from.
    pub fn is_shared(&self) -> bool {
        self.0.as_ref().is_some_and(|node| Rc::strong_count(node) > 2)
    }

    #[inline(always)]
    pub(super) fn has_other_holder(&self) -> bool {
        self.0.as_ref().is_some_and(|node| Rc::strong_count(node) > 1)
    }

    /// Takes the first item off. A packed list that has no other holder needs no pair for that.
    #[inline]
    pub fn pop_first(&mut self) -> Option<Value> {
        if let Some(slice) = self.unshared_slice()
            && let Some(rest) = slice.part(1..slice.len())
        {
            return std::mem::replace(slice, rest).get(0);
        }
        let (first, rest) = self.split()?;
        std::mem::replace(self, rest).discard();
        Some(first)
    }

    /// Frees the nodes that have no other holder, and moves the lists and arrays among their items to `pending`.
    pub(super) fn drain_into(mut self, pending: &mut Vec<Value>) {
        while let Some(node) = self.0.as_mut().and_then(Rc::get_mut) {
            self = node.drain_into(pending);
        }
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
            self.tail.link(rest);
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
