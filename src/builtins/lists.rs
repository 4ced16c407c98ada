//! The built-ins that take lists apart and put them together. Most treat a word as a list of letters.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{direct, fast_paths};
use crate::message::{Needs, Unusable};
use crate::runtime::{Fallible, Fault, Inputs, Primitive, Runtime, Shortcut, chunks, operation, pure};
use crate::syntax::Quality;
use crate::value::{List, Value, Word};

pub const LISTS: &[Primitive] = &[
    operation("list", "a b ...", |_, i| Ok(i.iter().cloned().collect()))
        .at_least(0)
        .shortcut(Shortcut::List)
        .pure(fast_paths::list)
        .direct(direct::list)
        .pays_for_words()
        .doc("A list of its inputs.")
        .example("show list 1 [2]", "[1 [2]]"),
    operation("sentence se", "a b ...", sentence)
        .pure(fast_paths::sentence)
        .at_least(0)
        .pays_for_words()
        .doc("A list of its inputs, with the items of those that are lists.")
        .example("show sentence 1 [2 3]", "[1 2 3]"),
    operation("first head", "thing", first)
        .shortcut(Shortcut::First)
        .pure(fast_paths::first)
        .pays_for_words()
        .doc("The first item or letter. For an array, its first index.")
        .example("show first [a b c]", "a"),
    operation("butfirst bf tail", "thing", butfirst)
        .shortcut(Shortcut::ButFirst)
        .pure(fast_paths::butfirst)
        .pays_for_words()
        .doc("All but the first item or letter.")
        .example("show butfirst \"turtle", "urtle"),
    operation("last", "thing", |rt, i| match non_empty(i)? {
        Sequence::List(list) => rt.length(&list).and_then(|count| Ok(rt.item(&list, count - 1)?.unwrap_or_default())),
        Sequence::Word(word) => Ok(word.last().map(Value::from).unwrap_or_default()),
    })
    .pure(fast_paths::last)
    .pays_for_words()
    .doc("The last item or letter.")
    .example("show last [a b c]", "c"),
    operation("butlast bl", "thing", |rt, i| match non_empty(i)? {
        Sequence::List(list) => rt.shortened(&list),
        Sequence::Word(word) => pay_for_text(rt, &word).map(|()| word.without_last().unwrap_or(word).into()),
    })
    .pure(fast_paths::butlast)
    .pays_for_words()
    .doc("All but the last item or letter.")
    .example("show butlast [a b c]", "[a b]"),
    operation("item", "index thing", item)
        .shortcut(Shortcut::Item)
        .pure(fast_paths::item)
        .pays_for_words()
        .doc("The item or letter at that place, counting from 1 or from an array's origin.")
        .example("show item 2 [a b c]", "b"),
    operation("count", "thing", |rt, i| match &i[0] {
        Value::Array(array) => Ok(array.count().into()),
        _ => Ok(sequence(i, 0)?.count(rt)?.into()),
    })
    .pure(fast_paths::count)
    .pays_for_words()
    .doc("The number of items or letters.")
    .example("show count [a [b c]]", "2"),
    pure!("emptyp empty?", "thing", |i| Ok(i[0].is_empty().into()))
        .shortcut(Shortcut::Empty)
        .pays_for_words()
        .doc("Whether it is the empty list or the empty word.")
        .example("show emptyp []", "true"),
    pure!("listp list?", "thing", |i| Ok(i[0].list().is_some().into()))
        .shortcut(Shortcut::Predicate)
        .pays_for_words()
        .doc("Whether it is a list.")
        .example("show listp \"a", "false"),
    operation("fput", "thing list", fput)
        .shortcut(Shortcut::Fput)
        .pure(fast_paths::fput)
        .pays_for_words()
        .doc("The list with the thing in front. Also puts a letter before a word.")
        .example("show fput 1 [2 3]", "[1 2 3]"),
    operation("lput", "thing list", lput)
        .shortcut(Shortcut::Lput)
        .pure(fast_paths::lput)
        .pays_for_words()
        .doc("The list with the thing at the end. Also puts a letter after a word.")
        .example("show lput 3 [1 2]", "[1 2 3]"),
    operation("combine", "thing rest", |rt, i| if i[1].is_word() { super::words::word(rt, i) } else { fput(rt, i) })
        .pure(fast_paths::combine)
        .pays_for_words()
        .doc("`word` if the second input is a word, and otherwise `fput`.")
        .example("show combine \"ab \"c", "abc"),
    operation("reverse", "thing [tail]", |rt, i| {
        let tail = i.get(1).cloned().unwrap_or_else(|| if i[0].is_word() { "".into() } else { Value::EMPTY_LIST });
        let items = sequence(i, 0)?.items(rt)?;
        match tail {
            Value::List(tail) => Ok(items.into_iter().fold(tail, |list, item| List::cons(item, list)).into()),
            tail => super::words::word(rt, Inputs(&items.into_iter().rev().chain([tail]).collect::<Vec<_>>())),
        }
    })
    .pure(fast_paths::reverse)
    .doc("The items or letters backwards.")
    .example("show reverse [1 2 3]", "[3 2 1]"),
    operation("memberp member?", "thing within", |rt, i| {
        Ok(if i[1].is_word() { find_letter(rt, i)? } else { find_item(rt, i)? }.is_some().into())
    })
    .shortcut(Shortcut::Predicate)
    .pure(fast_paths::memberp)
    .doc("Whether the thing is an item of a list or an array, or a letter of a word.")
    .example("show memberp \"e \"aeiou", "true"),
    operation("member", "thing within", |rt, i| sequence(i, 1).and_then(|_| member(rt, i)))
        .doc("The list or word from where the thing first occurs, or an empty one.")
        .example("show member \"b [a b c]", "[b c]"),
    operation("remove", "thing from", |rt, i| {
        let mut kept = Vec::new();
        for item in sequence(i, 1)?.items(rt)? {
            if !rt.equal(&item, &i[0])? {
                kept.push(item);
            }
        }
        same_kind_as(rt, &i[1], kept)
    })
    .doc("The list or word without any item that equals the thing.")
    .example("show remove \"a \"banana", "bnn"),
    operation("remdup", "thing", remove_duplicates)
        .doc("The list or word with only the last of each set of equal items.")
        .example("show remdup [a b a c]", "[b a c]"),
    operation("pick", "thing", |rt, i| {
        let (count, origin) = match &i[0] {
            Value::Array(array) if array.count() > 0 => (array.count(), array.origin()),
            _ => (non_empty(i)?.count(rt)?, 1),
        };
        let index = rt.random.up_to(count as u64 - 1) as f64 + origin as f64;
        item(rt, Inputs(&[index.into(), i[0].clone()]))
    })
    .pays_for_words()
    .with(&[Quality::AdvancesSequence])
    .doc("An item or letter at random.")
    .example("show memberp pick [a b] [a b]", "true"),
    operation("split", "separator data", split)
        .doc("The parts of a list or a word between the items that equal the separator. Empty parts are left out.")
        .example("show split \"o \"robots", "[r b ts]"),
    operation("firsts", "lists", |rt, i| each(rt, i, first))
        .doc("The `first` of each item.")
        .example("show firsts [[1 2] [3 4]]", "[1 3]"),
    operation("butfirsts bfs", "lists", |rt, i| each(rt, i, butfirst))
        .doc("The `butfirst` of each item.")
        .example("show butfirsts [[1 2] [3 4]]", "[[2] [4]]"),
];

enum Sequence {
    List(List),
    Word(Word),
}

impl Sequence {
    fn count(&self, runtime: &mut Runtime) -> Fallible<usize> {
        match self {
            Self::List(list) => runtime.length(list),
            Self::Word(word) => runtime.spend(if word.is_ascii() { 0 } else { word.len() / 64 }).map(|()| word.count()),
        }
    }

    fn items(&self, runtime: &mut Runtime) -> Fallible<Vec<Value>> {
        match self {
            Self::List(list) => Ok(runtime.items(list)?.collect()),
            Self::Word(word) => {
                runtime.reserve_items(4 * word.text().len()).map(|()| word.text().chars().map(Value::from).collect())
            }
        }
    }
}

fn sequence(inputs: Inputs<'_>, index: usize) -> Fallible<Sequence> {
    match &inputs[index] {
        Value::List(list) => Ok(Sequence::List(list.clone())),
        other => other.word().map(Sequence::Word).ok_or_else(|| inputs.wrong(index, Needs::ListOrWord)),
    }
}

/// The items of a list or an array, or the letters of a word.
pub(super) fn items(runtime: &mut Runtime, inputs: Inputs<'_>, index: usize) -> Fallible<Vec<Value>> {
    match &inputs[index] {
        Value::Array(array) => runtime.reserve_items(array.count()).map(|()| array.iter().collect()),
        _ => sequence(inputs, index)?.items(runtime),
    }
}

/// The first input, which must be a list or a word that is not empty.
fn non_empty(inputs: Inputs<'_>) -> Fallible<Sequence> {
    if inputs[0].is_empty() { Err(inputs.wrong(0, Needs::FilledListOrWord)) } else { sequence(inputs, 0) }
}

/// The items as a word if `model` is one, and otherwise as a list.
pub(super) fn same_kind_as(runtime: &mut Runtime, model: &Value, items: Vec<Value>) -> Fallible {
    if model.is_word() { super::words::word(runtime, Inputs(&items)) } else { runtime.list_of(items.into_iter()) }
}

pub(super) fn first(_: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    if let Value::Array(array) = &inputs[0] {
        return Ok((array.origin() as f64).into());
    }
    Ok(match non_empty(inputs)? {
        Sequence::List(list) => list.first(),
        Sequence::Word(word) => word.character(0).map(Value::from),
    }
    .unwrap_or_default())
}

/// A part of a word reads its whole text, which may have to be written out first.
fn pay_for_text(runtime: &mut Runtime, word: &Word) -> Fallible<()> {
    runtime.spend(if word.has_text() { 0 } else { word.len() / 64 })
}

pub(super) fn butfirst(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    Ok(match non_empty(inputs)? {
        Sequence::List(list) => list.rest().map(Value::from),
        Sequence::Word(word) => pay_for_text(runtime, &word).map(|()| word.without_first())?.map(Value::from),
    }
    .unwrap_or_default())
}

pub(super) fn item(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let index = inputs.integer(0)?;
    let offset = usize::try_from(index.saturating_sub(1)).unwrap_or(usize::MAX);
    let found = match &inputs[1] {
        Value::Array(array) => array.offset(index as f64).and_then(|offset| array.get(offset)),
        Value::List(_) if index < 1 => None,
        Value::List(list) => runtime.item(list, offset)?,
        _ => {
            let word = inputs.word(1)?;
            runtime.spend(if word.is_ascii() { 0 } else { word.len().min(offset) / 16 })?;
            word.character(offset).map(Value::from)
        }
    };
    found.map_or_else(|| Err(out_of_range(runtime, inputs)?), Ok)
}

/// The error for inputs `index thing`, where the thing has no item at that index.
pub(super) fn out_of_range(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible<Fault> {
    let (count, origin) = match &inputs[1] {
        Value::Array(array) => (array.count(), array.origin()),
        _ => (sequence(inputs, 1)?.count(runtime)?, 1),
    };
    let sequence = inputs[1].brief();
    let hint = if count == 0 {
        Unusable::NoItems { sequence }
    } else {
        Unusable::ItemRange { sequence, first: origin, last: origin + count as i64 - 1 }
    };
    Ok(inputs.unusable(0, hint))
}

/// Checks that `fput` or `lput`, given no list, is putting one letter on a word.
fn check_letter(inputs: Inputs<'_>) -> Fallible<()> {
    if inputs[1].is_word() && inputs.character(0).is_ok() { Ok(()) } else { Err(inputs.wrong(1, Needs::ListToExtend)) }
}

pub(super) fn fput(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    match &inputs[1] {
        Value::List(list) => Ok(List::cons(inputs[0].clone(), list.clone()).into()),
        _ => check_letter(inputs).and_then(|()| super::words::word(runtime, inputs)),
    }
}

pub(super) fn lput(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    match &inputs[1] {
        Value::List(list) if let Some(longer) = list.with_last(inputs[0].clone()) => Ok(longer.into()),
        Value::List(list) => runtime.extended(list, &inputs[..1], false, List::EMPTY),
        word => {
            check_letter(inputs).and_then(|()| super::words::word(runtime, Inputs(&[word.clone(), inputs[0].clone()])))
        }
    }
}

pub(super) fn sentence(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let (copied, shared) = match inputs.split_last() {
        Some((Value::List(last), others)) => (others, last.clone()),
        _ => (inputs.0, List::EMPTY),
    };
    match copied {
        [Value::List(list), additions @ ..] => runtime.extended(list, additions, true, shared),
        additions => runtime.extended(&List::EMPTY, additions, true, shared),
    }
}

/// The byte at which the first input, a letter, first stands in the second.
fn find_letter(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible<Option<usize>> {
    let (text, ignore_case) = (inputs.text(1)?, runtime.workspace.ignores_case());
    let fold = |letter: char| match letter {
        _ if !ignore_case => letter,
        _ if letter.is_ascii() => letter.to_ascii_lowercase(),
        _ => letter.to_lowercase().next().unwrap_or(letter),
    };
    let Ok(wanted) = inputs.character(0).map(fold) else { return Ok(None) };
    let mut passed = 0;
    for chunk in chunks(&text) {
        runtime.spend(chunk.len() / 16)?;
        if let Some(at) = chunk.find(|letter| fold(letter) == wanted) {
            return Ok(Some(passed + at));
        }
        passed += chunk.len();
    }
    Ok(None)
}

/// The offset at which the first input first stands in the second, a list or an array.
fn find_item(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible<Option<usize>> {
    let items: &mut dyn Iterator<Item = Value> =
        if let Value::Array(array) = &inputs[1] { &mut array.iter() } else { &mut inputs.list(1)?.iter() };
    for (offset, item) in items.enumerate() {
        if runtime.equal(&item, &inputs[0])? {
            return Ok(Some(offset));
        }
        runtime.spend(1)?;
    }
    Ok(None)
}

/// What is left of the second input from the first match on.
fn member(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let Value::List(list) = &inputs[1] else {
        let (word, at) = (inputs.word(1)?, find_letter(runtime, inputs)?);
        return Ok(word.part(at.unwrap_or(word.len())..word.len()).into());
    };
    let Some(offset) = find_item(runtime, inputs)? else { return Ok(Value::EMPTY_LIST) };
    Ok((0..offset).try_fold(list.clone(), |tail, _| runtime.spend(1).map(|()| tail.rest().unwrap_or_default()))?.into())
}

/// A hash that agrees with `equalp`.
fn hash_of(runtime: &mut Runtime, value: &Value) -> Fallible<u64> {
    // Lists that share their parts can be exponentially large, or cyclic.
    const MOST_PARTS: usize = 4096;
    let (mut hasher, mut open, mut next) = (FxBuildHasher.build_hasher(), Vec::new(), Some(value.clone()));
    for _ in 0..MOST_PARTS {
        runtime.spend(1)?;
        match next {
            Some(Value::List(list)) => {
                open.len().hash(&mut hasher);
                open.push(list.cursor());
            }
            Some(Value::Array(array)) => array.identity().hash(&mut hasher),
            Some(word) if let Some(number) = word.number() => {
                // A whole number's low bits are zero, which this hasher would not mix.
                (number + 0.0).to_bits().swap_bytes().hash(&mut hasher)
            }
            Some(word) => {
                let text = word.text().unwrap_or_default();
                runtime.spend(text.len().min(MOST_PARTS) / 16)?;
                // A whole number past all floats equals itself with zeros before it.
                let text = crate::value::sign_and_digits(&text).1;
                text.chars().flat_map(char::to_lowercase).take(MOST_PARTS).for_each(|letter| letter.hash(&mut hasher));
            }
            None => open.pop().is_some().hash(&mut hasher),
        }
        let Some(items) = open.last_mut() else { break };
        next = items.next();
    }
    Ok(hasher.finish())
}

fn remove_duplicates(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let mut groups: FxHashMap<u64, Vec<Value>> = Default::default();
    let mut kept = Vec::new();
    'items: for item in sequence(inputs, 0)?.items(runtime)?.into_iter().rev() {
        runtime.check_scratch(128 * groups.len())?;
        let group = groups.entry(hash_of(runtime, &item)?).or_default();
        for other in group.iter() {
            runtime.spend(1)?;
            if runtime.equal(other, &item)? {
                continue 'items;
            }
        }
        group.push(item.clone());
        kept.push(item);
    }
    kept.reverse();
    same_kind_as(runtime, &inputs[0], kept)
}

fn split(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let (mut parts, mut part) = (Vec::new(), Vec::new());
    for item in sequence(inputs, 1)?.items(runtime)?.into_iter().chain([inputs[0].clone()]) {
        runtime.spend(1)?;
        if !runtime.equal(&item, &inputs[0])? {
            part.push(item);
        } else if !part.is_empty() {
            parts.push(same_kind_as(runtime, &inputs[1], std::mem::take(&mut part))?);
        }
    }
    runtime.list_of(parts.into_iter())
}

fn each(runtime: &mut Runtime, inputs: Inputs<'_>, part: fn(&mut Runtime, Inputs<'_>) -> Fallible) -> Fallible {
    let items = runtime.items(inputs.list(0)?)?;
    items.map(|item| part(runtime, Inputs(&[item]))).collect()
}
