//! The unnamed built-ins that `sort` compiles to.
//!
//! Without a template, `SORTED` does it all. A built-in cannot call a template, so with one the compiler emits a loop
//! around a bottom-up merge sort that returns at each comparison: `START`, then `NEXT_PAIR` and `TAKE_EARLIER` or
//! `TAKE_LATER` in turn, and at last `RESULT`. Its state is an array that only that loop holds. Both sorts are stable.

use std::cmp::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::builtins::lists::{items, same_kind_as};
use crate::builtins::words::comparable;
use crate::builtins::{DONE, integers};
use crate::message::Needs;
use crate::runtime::{Fallible, Inputs, Primitive, Runtime, command, operation};
use crate::value::{Array, Charge, Value};

pub static SORTED: Primitive = operation("", "data", |rt, i| {
    let items = items(rt, i, 0)?;
    rt.reserve_items(2 * items.len())?;
    rt.spend(items.len() * items.len().max(1).ilog2() as usize / 4)?;
    let ranks = ranks(rt, &items)?;
    let key = |item: &Value| match integers::magnitude(rt, item) {
        Some(number) => {
            rt.spend(if let Value::Word(word) = item { word.len() / 64 } else { 0 })?;
            Ok(SortKey::Number(number, item.identity().and_then(|word| ranks.get(&word)).copied()))
        }
        None if item.is_word() => comparable(rt, Inputs(std::slice::from_ref(item)), 0).map(SortKey::Word),
        None => Err(i.wrong(0, Needs::Sortable)),
    };
    let keys = items.iter().map(key).collect::<Fallible<Vec<_>>>()?;
    let mut pairs: Vec<_> = keys.into_iter().zip(items).collect();
    pairs.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal));
    sorted_result(rt, &i[0], pairs.into_iter().map(|(_, item)| item).collect())
});

/// The rank of each whole number that is too long for a float, by the identity of its word.
/// A list may hold one word many times, and its digits are parsed only once.
fn ranks(runtime: &mut Runtime, items: &[Value]) -> Fallible<FxHashMap<usize, usize>> {
    let (mut seen, mut numbers, mut held) = (FxHashSet::default(), Vec::new(), Charge::default());
    for item in items {
        if let Value::Word(word) = item
            && word.len() > 15
            && seen.insert(word.identity())
            && item.is_long_integer()
        {
            numbers.extend(integers::read(runtime, item, &mut held)?.map(|number| (number, word.identity())));
        }
    }
    numbers.sort_unstable();
    let equals = numbers.chunk_by(|a, b| a.0 == b.0).enumerate();
    Ok(equals.flat_map(|(rank, equals)| equals.iter().map(move |&(_, identity)| (identity, rank))).collect())
}

/// Numbers come before other words.
#[derive(PartialEq, PartialOrd)]
enum SortKey {
    /// With its rank, if a float cannot hold its digits.
    Number(f64, Option<usize>),
    Word(String),
}

pub static START: Primitive = operation("", "data", |rt, i| {
    let items = items(rt, i, 0)?;
    rt.reserve_items(2 * items.len())?;
    let (from, to) = (Array::new(items.clone(), 0), Array::new(items, 0));
    let state = Array::new(vec![Value::EMPTY_LIST; 6], 0);
    Merge { later: from.count().min(1), from, to, width: 1, start: 0, earlier: 0 }.store(&state);
    Ok(state.into())
});

/// The next two items to compare, as `[later earlier]`, or `[]` when the sort is done.
pub static NEXT_PAIR: Primitive = operation("", "state", |rt, i| {
    let mut merge = Merge::load(i)?;
    while merge.width < merge.from.count() && (merge.earlier == merge.middle() || merge.later == merge.end()) {
        rt.spend(1)?;
        merge.advance();
    }
    merge.store(i.array(0)?);
    let pair = [merge.later, merge.earlier].into_iter().filter(|_| merge.width < merge.from.count());
    Ok(pair.filter_map(|at| merge.from.get(at)).collect())
});

pub static TAKE_EARLIER: Primitive = command("", "state", |_, i| take(i, false));
pub static TAKE_LATER: Primitive = command("", "state", |_, i| take(i, true));

pub static RESULT: Primitive =
    operation("", "state data", |rt, i| sorted_result(rt, &i[1], Merge::load(i)?.from.iter().collect()));

/// Two runs of `width` items from `start` are being merged. `earlier` and `later` are the next item of each.
struct Merge {
    from: Array,
    to: Array,
    width: usize,
    start: usize,
    earlier: usize,
    later: usize,
}

impl Merge {
    fn load(inputs: Inputs<'_>) -> Fallible<Self> {
        let state = inputs.array(0)?;
        let fields: [Value; 6] = std::array::from_fn(|index| state.get(index).unwrap_or_default());
        let fields = Inputs(&fields);
        let (from, to) = (fields.array(0)?.clone(), fields.array(1)?.clone());
        let (width, start, earlier, later) = (fields.count(2)?, fields.count(3)?, fields.count(4)?, fields.count(5)?);
        Ok(Self { from, to, width, start, earlier, later })
    }

    fn store(&self, state: &Array) {
        let arrays = [self.from.clone().into(), self.to.clone().into()];
        let fields = arrays.into_iter().chain([self.width, self.start, self.earlier, self.later].map(Value::from));
        fields.enumerate().for_each(|(index, field)| _ = state.set(index, field));
    }

    fn middle(&self) -> usize {
        (self.start + self.width).min(self.from.count())
    }

    fn end(&self) -> usize {
        (self.start + 2 * self.width).min(self.from.count())
    }

    fn take(&mut self, is_later: bool) {
        let place = self.earlier + self.later - self.middle();
        let next = if is_later { &mut self.later } else { &mut self.earlier };
        self.to.set(place, self.from.get(*next).unwrap_or_default());
        *next += 1;
    }

    /// One step that needs no comparison, since a run is used up.
    fn advance(&mut self) {
        if self.earlier < self.middle() || self.later < self.end() {
            return self.take(self.earlier == self.middle());
        }
        self.start = self.end();
        if self.start == self.from.count() {
            std::mem::swap(&mut self.from, &mut self.to);
            (self.start, self.width) = (0, 2 * self.width);
        }
        (self.earlier, self.later) = (self.start, self.middle());
    }
}

fn take(inputs: Inputs<'_>, is_later: bool) -> Fallible {
    let mut merge = Merge::load(inputs)?;
    merge.take(is_later);
    merge.store(inputs.array(0)?);
    DONE
}

fn sorted_result(runtime: &mut Runtime, model: &Value, items: Vec<Value>) -> Fallible {
    match model {
        Value::Array(array) => Ok(Array::new(items, array.origin()).into()),
        _ => same_kind_as(runtime, model, items),
    }
}
