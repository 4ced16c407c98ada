//! The fast paths of the operations on lists and words, which the VM's inner loop calls through `Primitive::pure`.
//! Each must agree with its built-in. It gives `None` for an error or long work, and the VM then calls the built-in.

use crate::runtime::LetterCase;
use crate::value::{List, Value, Word, equal_fast_path, small_integer};

/// No walk here passes more than this many items. Longer lists go to the built-in, which counts steps.
const MOST_ITEMS: usize = 64;
/// A longer word is extended by the built-in, which checks the memory first.
const LONGEST_GROWN: usize = 1 << 20;

#[inline]
pub(super) fn first(thing: &Value, _: &Value, _: LetterCase<'_>) -> Option<Value> {
    match thing {
        Value::Word(word) => word.first().map(Value::from),
        Value::List(list) => list.first(),
        other => other.compact_text()?.chars().next().map(Value::from),
    }
}

pub(super) fn butfirst(thing: &Value, _: &Value, _: LetterCase<'_>) -> Option<Value> {
    match thing {
        Value::Word(word) if word.has_text() => word.without_first().map(Value::from),
        Value::Word(_) => None,
        Value::List(list) => list.rest().map(Value::from),
        other => other.with_short_text(|digits| Word::new(&digits[1..]).into()),
    }
}

pub(super) fn last(thing: &Value, _: &Value, _: LetterCase<'_>) -> Option<Value> {
    match thing {
        Value::Word(word) => word.last().map(Value::from),
        Value::Number(_) | Value::Numeral(_) => thing.compact_text()?.pop().map(Value::from),
        other => other.list()?.near_last(),
    }
}

pub(super) fn butlast(thing: &Value, _: &Value, _: LetterCase<'_>) -> Option<Value> {
    match thing {
        Value::Word(word) if word.has_text() => word.without_last().map(Value::from),
        Value::Word(_) => None,
        Value::List(list) => list.without_last().map(Value::from),
        other => other.with_short_text(|digits| Word::new(&digits[..digits.len() - 1]).into()),
    }
}

pub(super) fn count(thing: &Value, _: &Value, _: LetterCase<'_>) -> Option<Value> {
    match thing {
        Value::List(list) => list.known_count().map(Value::from),
        Value::Array(array) => Some(array.count().into()),
        Value::Word(word) if word.is_ascii() || word.is_short() => Some(word.count().into()),
        other => other.with_short_text(|digits| digits.len().into()),
    }
}

#[inline]
pub(super) fn item(index: &Value, thing: &Value, _: LetterCase<'_>) -> Option<Value> {
    thing.near_item(small_integer(index.float()?)?)
}

pub(super) fn mditem(indexes: &Value, array: &Value, case: LetterCase<'_>) -> Option<Value> {
    let mut indexes = indexes.list()?.cursor();
    let found =
        indexes.by_ref().take(List::SHORT_WALK).try_fold(array.clone(), |outer, index| item(&index, &outer, case));
    found.filter(|_| indexes.next().is_none())
}

pub(super) fn list(a: &Value, b: &Value, _: LetterCase<'_>) -> Option<Value> {
    Some(List::cons(a.clone(), List::cons(b.clone(), List::EMPTY)).into())
}

fn is_letter(thing: &Value) -> bool {
    matches!(thing, Value::Word(word) if word.only_letter().is_some())
}

/// `Instr::Fput` itself puts a thing before a list.
pub(super) fn fput(thing: &Value, rest: &Value, case: LetterCase<'_>) -> Option<Value> {
    if is_letter(thing) { word(thing, rest, case) } else { None }
}

pub(super) fn lput(thing: &Value, front: &Value, case: LetterCase<'_>) -> Option<Value> {
    match front {
        Value::List(list) => list.with_last(thing.clone()).map(Value::from),
        _ if is_letter(thing) => word(front, thing, case),
        _ => None,
    }
}

pub(super) fn combine(thing: &Value, rest: &Value, case: LetterCase<'_>) -> Option<Value> {
    match rest {
        Value::List(list) => Some(List::cons(thing.clone(), list.clone()).into()),
        _ => word(thing, rest, case),
    }
}

pub(super) fn reverse(thing: &Value, _: &Value, _: LetterCase<'_>) -> Option<Value> {
    let list = thing.list().filter(|list| list.known_count().is_some_and(|count| count <= MOST_ITEMS))?;
    Some(list.cursor().fold(List::EMPTY, |reversed, item| List::cons(item, reversed)).into())
}

pub(super) fn sentence(a: &Value, b: &Value, case: LetterCase<'_>) -> Option<Value> {
    match (a, b) {
        (Value::List(a), Value::List(_)) => a.is_empty().then(|| b.clone()),
        (Value::List(_), _) => lput(b, a, case),
        (_, Value::List(rest)) => Some(List::cons(a.clone(), rest.clone()).into()),
        _ => list(a, b, case),
    }
}

pub(super) fn word(a: &Value, b: &Value, _: LetterCase<'_>) -> Option<Value> {
    let is_growing = |word: &Word| !word.is_short() && word.len() < LONGEST_GROWN;
    match (a, b) {
        (Value::Word(long), _) if is_growing(long) => b.with_short_text(|after| long.extended("", after))?,
        (_, Value::Word(long)) if is_growing(long) => a.with_short_text(|before| long.extended(before, ""))?,
        _ => Word::joined([a, b]),
    }
    .map(Value::from)
}

pub(super) fn memberp(thing: &Value, within: &Value, case: LetterCase<'_>) -> Option<Value> {
    if let (Value::Word(letter), Value::Word(word)) = (thing, within) {
        let is_plain = letter.len() == 1 && word.is_short() && word.is_ascii();
        let (wanted, ignores_case) = (is_plain.then(|| letter.text().as_bytes()[0])?, case.is_ignored());
        let is_match = |byte: u8| if ignores_case { byte.eq_ignore_ascii_case(&wanted) } else { byte == wanted };
        return Some(word.text().bytes().any(is_match).into());
    }
    // Each comparison of two lists is a walk of its own.
    if thing.is_container() && within.list()?.known_count()? > List::SHORT_WALK {
        return None;
    }
    let plainly_differs = |item: &Value| match (item, thing) {
        (Value::Word(a), Value::Word(b)) => a.first_letter_differs(b),
        (Value::Number(a) | Value::Numeral(a), Value::Number(b) | Value::Numeral(b)) => a.get() != b.get(),
        _ => false,
    };
    let rest = within.list()?.skip_pairs(MOST_ITEMS, plainly_differs);
    let Some(first) = rest.first() else { return Some(Value::False) };
    if equal_fast_path(&first, thing, || case.is_ignored())? {
        return Some(Value::True);
    }
    let mut items = rest.cursor();
    for item in items.by_ref().take(MOST_ITEMS) {
        if !plainly_differs(&item) && equal_fast_path(&item, thing, || case.is_ignored())? {
            return Some(Value::True);
        }
    }
    items.next().is_none().then_some(Value::False)
}

pub(super) fn beforep(a: &Value, b: &Value, case: LetterCase<'_>) -> Option<Value> {
    let (Value::Word(a), Value::Word(b)) = (a, b) else { return None };
    let is_plain = |word: &Word| word.is_short() && word.is_ascii();
    let fold = if case.is_ignored() { u8::to_ascii_lowercase } else { u8::clone };
    (is_plain(a) && is_plain(b))
        .then(|| a.text().as_bytes().iter().map(fold).lt(b.text().as_bytes().iter().map(fold)).into())
}

pub(super) fn equalp(a: &Value, b: &Value, case: LetterCase<'_>) -> Option<Value> {
    equal_fast_path(a, b, || case.is_ignored()).map(Value::from)
}

pub(super) fn notequalp(a: &Value, b: &Value, case: LetterCase<'_>) -> Option<Value> {
    equal_fast_path(a, b, || case.is_ignored()).map(|is_equal| (!is_equal).into())
}
