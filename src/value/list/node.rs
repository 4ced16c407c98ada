//! The first node of a list, in each of the representations that it can have.
//!
//! A node's address is its list's identity, which `.eq` can see. So a node changes its representation in place.

use std::cell::Cell;
use std::mem::{ManuallyDrop, forget, take};
use std::rc::Rc;

use super::List;
use super::buffer::Slice;
use super::watch::Watch;
use crate::value::memory::{self, OVERHEAD};
use crate::value::{Charge, Value, discard_item, drop_iteratively};

/// The cell is not dropped by itself: `drop` empties it, and frees the rest of the chain in a loop.
pub(super) struct ListNode(ManuallyDrop<Cell<Repr>>);

pub(super) enum Repr {
    Pair(Value, List),
    /// All the items of a list, which have no pairs yet.
    Packed(Slice),
    Joined(Box<Joined>),
    Cached(Box<CachedPair>),
}

/// Packed items, followed by another list.
pub(super) struct Joined {
    slice: Slice,
    rest: List,
    _charge: Charge,
}

/// A pair that caches what counting and indexing have found out about the list that starts with it.
pub(super) struct CachedPair {
    first: Value,
    rest: List,
    /// The value of [`List::changes`] for which the fields below hold.
    changes: u64,
    /// The list's length, or zero if that is not known.
    pub length: usize,
    /// How many nodes all the walks to an item have passed.
    pub walked: usize,
    /// Whether a change in place has invalidated an earlier cache of this list.
    pub was_invalidated: bool,
    pub table: ItemTable,
    _charge: Charge,
}

/// All the items of a list, or none.
#[derive(Default)]
pub(super) struct ItemTable {
    pub items: Vec<Value>,
    pub watch: Option<Watch>,
    pub _charge: Charge,
}

impl Drop for ItemTable {
    fn drop(&mut self) {
        self.items.drain(..).filter(Value::is_container).for_each(drop_iteratively);
    }
}

impl Drop for CachedPair {
    fn drop(&mut self) {
        drop_iteratively(take(&mut self.first));
    }
}

impl CachedPair {
    /// A pair with an empty cache.
    pub fn new(first: Value, rest: List) -> Self {
        let _charge = Charge::new(size_of::<Self>() + OVERHEAD);
        Self {
            first,
            rest,
            changes: List::changes(),
            length: 0,
            walked: 0,
            was_invalidated: false,
            table: ItemTable::default(),
            _charge,
        }
    }

    /// Whether the cache is valid: no list has been changed in place since it was made, or at least not this one.
    #[inline]
    pub fn is_current(&self) -> bool {
        self.changes == List::changes() || self.table.watch.as_ref().is_some_and(Watch::holds)
    }

    /// Empties a cache that is not current. Walks that have not yet paid for a table still count.
    pub fn reset(&mut self) {
        self.walked = if self.table.items.is_empty() { self.walked } else { 0 };
        (self.changes, self.length, self.was_invalidated) = (List::changes(), 0, true);
        self.table = ItemTable::default();
    }

    fn drain_into(&mut self, pending: &mut Vec<Value>) {
        pending.extend(self.table.items.drain(..).chain([take(&mut self.first)]).filter(Value::is_container));
    }
}

impl List {
    /// The items of a slice, and then those of `rest`.
    pub(super) fn packed(slice: Option<Slice>, rest: Self) -> Self {
        let Some(slice) = slice else { return rest };
        Self::of(if rest.is_empty() {
            Repr::Packed(slice)
        } else {
            Repr::Joined(Box::new(Joined { slice, rest, _charge: Charge::new(size_of::<Joined>() + OVERHEAD) }))
        })
    }
}

impl Default for Repr {
    #[inline(always)]
    fn default() -> Self {
        Self::Pair(Value::Nothing, List::EMPTY)
    }
}

/// What a node holds before the rest of its list.
pub(super) enum Head<'a> {
    One(&'a Value),
    Many(&'a Slice),
}

impl Repr {
    #[inline(always)]
    pub(super) fn parts(&self) -> (Head<'_>, Option<&List>) {
        match self {
            Self::Pair(first, rest) => (Head::One(first), Some(rest)),
            Self::Packed(slice) => (Head::Many(slice), None),
            Self::Joined(joined) => (Head::Many(&joined.slice), Some(&joined.rest)),
            Self::Cached(cached) => (Head::One(&cached.first), Some(&cached.rest)),
        }
    }

    /// Gives a packed list its first pair.
    #[inline(never)]
    fn unpack(&mut self) {
        let rest = self.take_rest();
        if let (Head::Many(slice), _) = self.parts() {
            *self = Self::Pair(slice.get(0).unwrap_or_default(), List::packed(slice.part(1..slice.len()), rest));
        }
    }

    /// The first item and the rest. A packed list is unpacked by one item to get them.
    #[inline(never)]
    pub(super) fn pair(&mut self) -> (&mut Value, &mut List) {
        loop {
            match self {
                Self::Pair(first, rest) => return (first, rest),
                Self::Cached(cached) => return (&mut cached.first, &mut cached.rest),
                Self::Packed(_) | Self::Joined(_) => self.unpack(),
            }
        }
    }

    #[inline(never)]
    fn into_rest(mut self) -> List {
        self.take_rest()
    }

    #[inline(always)]
    fn take_rest(&mut self) -> List {
        match self {
            Self::Pair(_, rest) => take(rest),
            Self::Packed(_) => List::EMPTY,
            Self::Joined(joined) => take(&mut joined.rest),
            Self::Cached(cached) => take(&mut cached.rest),
        }
    }
}

impl ListNode {
    #[inline(always)]
    pub(super) fn new(repr: Repr) -> Self {
        memory::claim(List::BYTES_PER_ITEM);
        Self(ManuallyDrop::new(Cell::new(repr)))
    }

    /// Lends the node's contents to `visit`, which must not reach this node again. They are moved out of the cell
    /// meanwhile, because a `RefCell`'s flag would make every pair bigger.
    #[inline(always)]
    pub(super) fn with<T>(&self, visit: impl FnOnce(&mut Repr) -> T) -> T {
        let mut repr = self.0.take();
        let result = visit(&mut repr);
        forget(self.0.replace(repr));
        result
    }

    #[inline(always)]
    pub(super) fn with_pair<T>(&self, visit: impl FnOnce(&mut Value, &mut List) -> T) -> T {
        self.with(|repr| {
            let (first, rest) = if let Repr::Pair(first, rest) = repr { (first, rest) } else { repr.pair() };
            visit(first, rest)
        })
    }

    pub(super) fn repr_mut(&mut self) -> &mut Repr {
        self.0.get_mut()
    }

    /// The case of a plain pair makes no call, which lets the compiler remove the move out of the cell and back.
    #[inline(always)]
    pub(super) fn first(&self) -> Value {
        let plain = self.with(|repr| match repr {
            Repr::Pair(first, _) => first.clone(),
            _ => Value::Nothing,
        });
        if plain.is_nothing() {
            forget(plain);
            return self.first_slow_path();
        }
        plain
    }

    #[inline(never)]
    fn first_slow_path(&self) -> Value {
        self.with(|repr| match repr.parts().0 {
            Head::One(first) => first.clone(),
            Head::Many(slice) => slice.get(0).unwrap_or_default(),
        })
    }

    /// What `read` makes of the first item and the rest, if the node is a plain pair.
    #[inline(always)]
    pub(super) fn read_pair<T>(&self, read: impl FnOnce(&Value, &List) -> Option<T>) -> Option<T> {
        self.with(|repr| if let Repr::Pair(first, rest) = repr { read(first, rest) } else { None })
    }

    #[inline(always)]
    pub(super) fn rest(&self) -> List {
        self.read_pair(|_, rest| Some(rest.clone())).unwrap_or_else(|| self.rest_slow_path())
    }

    #[inline(always)]
    pub(super) fn split(&self) -> (Value, List) {
        let plain = self.read_pair(|first, rest| Some((first.clone(), rest.clone())));
        plain.unwrap_or_else(|| (self.first_slow_path(), self.rest_slow_path()))
    }

    #[inline(never)]
    fn rest_slow_path(&self) -> List {
        self.with_pair(|_, rest| rest.clone())
    }

    /// Moves the lists and arrays among the node's items to `pending`, and returns the rest of the list.
    pub(super) fn drain_into(&mut self, pending: &mut Vec<Value>) -> List {
        let repr = self.0.get_mut();
        match repr {
            Repr::Pair(first, _) if first.is_container() => pending.push(take(first)),
            Repr::Pair(..) => {}
            Repr::Packed(slice) => slice.drain_into(pending),
            Repr::Joined(joined) => joined.slice.drain_into(pending),
            Repr::Cached(cached) => cached.drain_into(pending),
        }
        repr.take_rest()
    }
}

impl Drop for ListNode {
    #[inline]
    fn drop(&mut self) {
        memory::release(List::BYTES_PER_ITEM);
        let mut rest = match self.0.take() {
            Repr::Pair(first, rest) => {
                discard_item(first);
                rest
            }
            other => other.into_rest(),
        };
        while let Some(node) = rest.0.as_mut().and_then(Rc::get_mut) {
            rest = node.0.get_mut().take_rest();
        }
    }
}
