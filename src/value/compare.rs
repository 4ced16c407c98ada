//! Equality, and whether one value holds another.

use rustc_hash::FxHashSet;

use super::{List, Value, WATCH_INTERVAL, Watch};

/// Compares two values that are not both lists. Against a number, a word counts as the number that it
/// spells; against another word, as text, so that `"007` is not `"7`.
fn equal_atoms<E>(a: &Value, b: &Value, ignore_case: bool, watch: Watch<E>) -> Result<bool, E> {
    Ok(match (a, b) {
        (Value::Array(a), Value::Array(b)) => a.identity() == b.identity(),
        (Value::Number(number), other) | (other, Value::Number(number)) => other.number() == Some(number.get()),
        (Value::Numeral(a), Value::Numeral(b)) => a.get() == b.get(),
        (Value::Numeral(number), other) | (other, Value::Numeral(number)) if other.number() != Some(number.get()) => {
            false
        }
        _ => {
            let (Some(x), Some(y)) = (a.text(), b.text()) else {
                return Ok(false);
            };
            x == y || ignore_case && equal_but_for_case(&x, &y, watch)?
        }
    })
}

fn equal_but_for_case<E>(x: &str, y: &str, watch: Watch<E>) -> Result<bool, E> {
    const LETTERS_A_WATCH: usize = 64 * WATCH_INTERVAL;
    if x.len().max(y.len()) < LETTERS_A_WATCH && x.is_ascii() && y.is_ascii() {
        return Ok(x.eq_ignore_ascii_case(y));
    }
    let mut others = y.chars().flat_map(char::to_lowercase);
    for (index, letter) in x.chars().flat_map(char::to_lowercase).enumerate() {
        if others.next() != Some(letter) {
            return Ok(false);
        }
        if index % LETTERS_A_WATCH == LETTERS_A_WATCH - 1 {
            watch(0)?;
        }
    }
    Ok(others.next().is_none())
}

pub fn equal<E>(a: &Value, b: &Value, ignore_case: bool, watch: Watch<E>) -> Result<bool, E> {
    let (Value::List(a), Value::List(b)) = (a, b) else {
        return equal_atoms(a, b, ignore_case, watch);
    };
    let (mut a, mut b) = (a.clone(), b.clone());
    let mut pending: Vec<(List, List)> = Vec::new();
    let mut work = 0;
    loop {
        work += 1;
        if work >= WATCH_INTERVAL {
            work = 0;
            watch(size_of_val(&*pending))?;
        }
        if a.identity() == b.identity() {
            match pending.pop() {
                Some(rests) => (a, b) = rests,
                None => return Ok(true),
            }
            continue;
        }
        let (Some((x, a_rest)), Some((y, b_rest))) = (a.split(), b.split()) else {
            return Ok(false);
        };
        (a, b) = match (x, y) {
            (Value::List(x), Value::List(y)) => {
                pending.push((a_rest, b_rest));
                (x, y)
            }
            (x, y) if equal_atoms(&x, &y, ignore_case, watch)? => {
                if let Value::Word(word) = x {
                    work += word.text().len() / 16;
                }
                (a_rest, b_rest)
            }
            _ => return Ok(false),
        };
    }
}

/// Whether the array with this identity is `value` or lies anywhere inside it.
pub fn contains<E>(value: &Value, array: usize, watch: Watch<E>) -> Result<bool, E> {
    let mut pending = vec![value.clone()];
    let mut seen = FxHashSet::default();
    let mut work = 0;
    while let Some(value) = pending.pop() {
        let items: &mut dyn Iterator<Item = Value> = match value {
            Value::Array(inner) if inner.identity() == array => return Ok(true),
            Value::Array(inner) if seen.insert(inner.identity()) => &mut inner.iter(),
            Value::List(list) if seen.insert(list.identity()) => &mut list.iter(),
            _ => continue,
        };
        for item in items {
            work += 1;
            if work % WATCH_INTERVAL == 0 {
                watch(size_of_val(&*pending) + 16 * seen.len())?;
            }
            if item.is_container() {
                pending.push(item);
            }
        }
    }
    Ok(false)
}
