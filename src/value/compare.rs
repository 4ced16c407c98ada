//! Whether two values are equal, and whether one contains an array, which would make a cycle if it were put there.

use rustc_hash::FxHashSet;

use super::{Array, Cursor, List, Value, WALK_INTERVAL, Word, sign_and_digits};
use crate::interrupt::{Interrupt, Interruptible};

/// Whether two values are equal, if a few tests that never fail can tell. This is the fast path of [`equal`].
#[inline]
pub fn equal_fast_path(a: &Value, b: &Value, ignore_case: impl FnOnce() -> bool) -> Option<bool> {
    Some(match (a, b) {
        (Value::Word(a), Value::Word(b)) if a.first_letter_differs(b) => false,
        (Value::Word(a), Value::Word(b)) if a.identity() == b.identity() || a.is_same_letter(b) => true,
        (Value::Word(a), Value::Word(b)) if a.is_number() != b.is_number() => return None,
        (Value::Word(a), Value::Word(b)) if a.is_ascii() && b.is_ascii() && a.len() != b.len() => false,
        (Value::Word(a), Value::Word(b)) if a.is_ascii() && b.is_ascii() && a.is_short() => {
            let (a, b) = (a.text().as_bytes(), b.text().as_bytes());
            a.iter().eq(b) || a.eq_ignore_ascii_case(b) && ignore_case()
        }
        (Value::Number(a), Value::Number(b) | Value::Numeral(b))
        | (Value::Numeral(a), Value::Number(b) | Value::Numeral(b)) => a.get() == b.get(),
        (Value::Number(number), Value::Word(word)) | (Value::Word(word), Value::Number(number)) if word.is_short() => {
            word.number() == Some(number.get())
        }
        (Value::Numeral(_), Value::Word(word)) | (Value::Word(word), Value::Numeral(_))
            if word.is_short() && word.number().is_none() =>
        {
            false
        }
        (Value::True, Value::True) | (Value::False, Value::False) => true,
        (Value::True, Value::False) | (Value::False, Value::True) => false,
        (Value::List(a), Value::List(b)) if a.is_empty() || b.is_empty() => a.is_empty() == b.is_empty(),
        (Value::List(a), Value::List(b)) => return short_lists_equal(a, b, ignore_case()),
        (Value::Nothing, _) | (_, Value::Nothing) => return None,
        (Value::List(_), _) | (_, Value::List(_)) => false,
        _ => return None,
    })
}

/// Compares two lists such as points or a puzzle's states, if their first few items decide it and are not lists.
#[inline(never)]
fn short_lists_equal(a: &List, b: &List, ignore_case: bool) -> Option<bool> {
    const MOST_ITEMS: usize = 16;
    const MOST_LETTERS: usize = 32;
    let (mut a, mut b) = (a.cursor(), b.cursor());
    for _ in 0..MOST_ITEMS {
        let (x, y) = match (a.next(), b.next()) {
            (Some(x), Some(y)) => (x, y),
            (x, y) => return Some(x.is_none() && y.is_none()),
        };
        let is_equal = match (x.float(), y.float()) {
            (Some(x), Some(y)) => Some(x == y),
            _ if x.is_container() && y.is_container() => None,
            _ if matches!(&x, Value::Word(word) if word.len() > MOST_LETTERS) => None,
            _ => equal_fast_path(&x, &y, || ignore_case),
        };
        x.discard();
        y.discard();
        if !is_equal? {
            return Some(false);
        }
    }
    None
}

/// Compares two values that are not both lists. Against a number, a word counts as the number that it
/// spells; against another word, as text, so that `"007` is not `"7`.
fn equal_atoms(a: &Value, b: &Value, ignore_case: bool, interrupt: &Interrupt) -> Interruptible<bool> {
    if let Some(is_equal) = equal_fast_path(a, b, || ignore_case) {
        return Ok(is_equal);
    }
    Ok(match (a, b) {
        (Value::Array(a), Value::Array(b)) => a.identity() == b.identity(),
        (Value::Word(a), Value::Word(b)) if let (Some(a), Some(b)) = (a.integer(), b.integer()) => a == b,
        (Value::Number(number), other) | (other, Value::Number(number)) => other.number() == Some(number.get()),
        (Value::Word(number), other) | (other, Value::Word(number)) if number.is_number() => spells(other, number),
        (Value::Numeral(number), other) | (other, Value::Numeral(number)) if other.number() != Some(number.get()) => {
            false
        }
        _ => {
            let (Some(x), Some(y)) = (a.text(), b.text()) else {
                return Ok(false);
            };
            x == y || ignore_case && equal_ignoring_case(&x, &y, interrupt)?
        }
    })
}

/// Whether a value spells a long whole number.
fn spells(value: &Value, number: &Word) -> bool {
    value.number() == number.number()
        && match value {
            Value::Word(word) if value.is_long_integer() => {
                sign_and_digits(word.text()) == sign_and_digits(number.text())
            }
            _ => number.number().is_some(),
        }
}

fn equal_ignoring_case(x: &str, y: &str, interrupt: &Interrupt) -> Interruptible<bool> {
    const LETTERS_PER_QUESTION: usize = 64 * WALK_INTERVAL;
    if x.len().max(y.len()) < LETTERS_PER_QUESTION && x.is_ascii() && y.is_ascii() {
        return Ok(x.eq_ignore_ascii_case(y));
    }
    let mut others = y.chars().flat_map(char::to_lowercase);
    for (index, letter) in x.chars().flat_map(char::to_lowercase).enumerate() {
        if others.next() != Some(letter) {
            return Ok(false);
        }
        if index % LETTERS_PER_QUESTION == LETTERS_PER_QUESTION - 1 {
            interrupt.ask()?;
        }
    }
    Ok(others.next().is_none())
}

pub fn equal(a: &Value, b: &Value, ignore_case: bool, interrupt: &Interrupt) -> Interruptible<bool> {
    let (Value::List(a), Value::List(b)) = (a, b) else {
        return equal_atoms(a, b, ignore_case, interrupt);
    };
    let (mut a, mut b) = (a.cursor(), b.cursor());
    let mut pending: Vec<(Cursor, Cursor)> = Vec::new();
    let mut work = 0;
    loop {
        work += 1;
        if work >= WALK_INTERVAL {
            work = 0;
            interrupt.ask_holding(size_of_val(&*pending))?;
        }
        if a.remainder().zip(b.remainder()).is_some_and(|(a, b)| a.identity() == b.identity()) {
            match pending.pop() {
                Some(rests) => (a, b) = rests,
                None => return Ok(true),
            }
            continue;
        }
        match (a.next(), b.next()) {
            (Some(Value::List(x)), Some(Value::List(y))) => {
                pending.push((std::mem::replace(&mut a, x.cursor()), std::mem::replace(&mut b, y.cursor())));
            }
            (Some(x), Some(y)) if equal_atoms(&x, &y, ignore_case, interrupt)? => {
                if let Value::Word(word) = x {
                    work += word.len() / 16;
                }
            }
            _ => return Ok(false),
        }
    }
}

/// Lists that [`contains`] need not search when an item is stored at `offset`: the list that is there now, its tail,
/// and the list at the offset before. Each was checked when it was stored, so it cannot contain the array unless
/// `.setitem` or the like has skipped a check. A new list mostly shares its items with one of these.
pub fn lists_known_acyclic(array: &Array, offset: usize) -> [List; 3] {
    let held = [offset, offset.wrapping_sub(1)].map(|offset| array.get(offset).and_then(|item| item.list().cloned()));
    let [own, before] = held.map(Option::unwrap_or_default);
    let mut shrunk = own.cursor();
    shrunk.next();
    [shrunk.remainder().cloned().unwrap_or_default(), own, before]
}

/// Whether the array is `value` or lies anywhere inside it. It skips the parts that `value` shares with `known`.
pub fn contains(value: &Value, array: &Array, known: &[List], interrupt: &Interrupt) -> Interruptible<bool> {
    let (mut next, mut pending, mut seen, mut work) = (Some(value.clone()), Vec::new(), FxHashSet::default(), 0);
    while let Some(value) = next.take().or_else(|| pending.pop()) {
        // Most values are small, so the set of visited containers is kept only once the walk has grown long.
        let mut is_new = |identity| work < WALK_INTERVAL || seen.insert(identity);
        let items: &mut dyn Iterator<Item = Value> = match value {
            Value::Array(inner) if inner.identity() == array.identity() => return Ok(true),
            Value::Array(inner) if is_new(inner.identity()) => &mut inner.iter(),
            Value::List(list) if is_new(list.identity()) => &mut {
                let mut items = list.iter();
                std::iter::from_fn(move || {
                    items.pass_over(known);
                    items.next()
                })
            },
            _ => continue,
        };
        for item in items {
            work += 1;
            if work % WALK_INTERVAL == 0 {
                interrupt.ask_holding(size_of_val(&*pending) + 16 * seen.len())?;
            }
            if item.is_container() {
                pending.push(item);
            }
        }
    }
    Ok(false)
}
