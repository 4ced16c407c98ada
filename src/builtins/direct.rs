//! The common cases of built-ins that need the workspace or more than two inputs, which the VM's inner loop calls
//! through `Primitive::direct`. Each must agree with its built-in. It changes nothing if it gives `None`.

use crate::runtime::{LetterCase, Operands, PropertyKey};
use crate::value::{List, Symbol, Value, Word};

const DONE: Option<Value> = Some(Value::Nothing);

#[inline(always)]
fn value_in(slots: &[Value], slot: Symbol) -> Option<&Value> {
    slots.get(slot.index()).filter(|value| !value.is_nothing())
}

/// The values in `N` slots, if they are all set.
#[inline(always)]
fn inputs<'a, const N: usize>(slots: &'a [Value], from: &[Symbol]) -> Option<[&'a Value; N]> {
    let mut values = [&Value::Nothing; N];
    for (value, slot) in values.iter_mut().zip(<&[_; N]>::try_from(from).ok()?) {
        *value = value_in(slots, *slot)?;
    }
    Some(values)
}

pub(super) fn list(Operands { slots, from, .. }: Operands<'_>) -> Option<Value> {
    let put = |rest, &slot| Some(List::cons(value_in(slots, slot)?.clone(), rest));
    from.iter().rev().try_fold(List::EMPTY, put).map(Value::from)
}

pub(super) fn word(Operands { slots, from, .. }: Operands<'_>) -> Option<Value> {
    let parts = Some(from).filter(|from| from.len() <= 8)?.iter();
    Word::joined(parts.map(|slot| &slots[slot.index()])).map(Value::from)
}

pub(super) fn thing(Operands { slots, from, symbols, .. }: Operands<'_>) -> Option<Value> {
    let [name] = inputs(slots, from)?;
    value_in(slots, symbols.of_short(name)?).cloned()
}

/// The variable that the first of two inputs names, and the second input.
#[inline(always)]
fn variable_and_value(Operands { slots, from, symbols, .. }: Operands<'_>) -> Option<(&mut Value, Value)> {
    let [name, value] = inputs(slots, from)?;
    let (name, value) = (symbols.of_short(name)?, value.clone());
    Some((slots.get_mut(name.index())?, value))
}

pub(super) fn make(operands: Operands<'_>) -> Option<Value> {
    let (variable, value) = variable_and_value(operands)?;
    variable.assign(value);
    DONE
}

pub(super) fn push(operands: Operands<'_>) -> Option<Value> {
    let (Value::List(stack), item) = variable_and_value(operands)? else { return None };
    *stack = List::cons(item, std::mem::take(stack));
    DONE
}

pub(super) fn queue(operands: Operands<'_>) -> Option<Value> {
    let (Value::List(queue), item) = variable_and_value(operands)? else { return None };
    queue.append(item).then_some(Value::Nothing)
}

pub(super) fn pop(Operands { slots, from, symbols, .. }: Operands<'_>) -> Option<Value> {
    let [name] = inputs(slots, from)?;
    let name = symbols.of_short(name)?;
    let Value::List(stack) = slots.get_mut(name.index())? else { return None };
    stack.pop_first()
}

#[inline(always)]
fn key(name: &Value, slots: &[Value], case: Symbol) -> Option<PropertyKey> {
    PropertyKey::of_short(name, || LetterCase(&slots[case.index()]).is_ignored())
}

pub(super) fn gprop(Operands { slots, from, symbols, properties, case }: Operands<'_>) -> Option<Value> {
    let [list, name] = inputs(slots, from)?;
    let key = key(name, slots, case)?;
    let Some(list) = symbols.of_short(list) else {
        return (list.is_word() && !list.is_long_word()).then_some(Value::EMPTY_LIST);
    };
    Some(properties.get(list, &key).map_or(Value::EMPTY_LIST, Value::clone))
}

pub(super) fn pprop(Operands { slots, from, symbols, properties, case }: Operands<'_>) -> Option<Value> {
    let [list, name, value] = inputs(slots, from)?;
    properties.set(symbols.of_short(list)?, key(name, slots, case)?, name, value.clone());
    DONE
}

pub(super) fn remprop(Operands { slots, from, symbols, properties, case }: Operands<'_>) -> Option<Value> {
    let [list, name] = inputs(slots, from)?;
    properties.remove(symbols.of_short(list)?, &key(name, slots, case)?);
    DONE
}

pub(super) fn mdsetitem(Operands { slots, from, .. }: Operands<'_>) -> Option<Value> {
    let [Value::List(indexes), Value::Array(array), value] = inputs(slots, from)? else {
        return None;
    };
    let (row, rest) = indexes.split()?;
    let (column, _) = rest.split().filter(|(_, others)| others.is_empty() && !value.is_container())?;
    let Value::Array(row) = array.get(array.offset(row.float()?)?)? else { return None };
    row.set(row.offset(column.float()?)?, value.clone()).then_some(Value::Nothing)
}
