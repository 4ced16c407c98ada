//! Following one variable's name through a run, to see where it gets its values.
//!
//! Under dynamic scope a name stands for a stack of variables: the global one, and one for each of its bindings. A
//! return uncovers an older one, which is no change.

use std::collections::VecDeque;
use std::iter::successors;

use crate::value::{Changed, List, Symbol, Value};
use crate::vm::{CodePlace, Machine};

/// The search for what was changed in place looks at no more items of a value than this.
const MOST_ITEMS: usize = 1 << 16;
/// A list or an array with so many words in a row is taken to hold no array after them, since a big table has many such.
const MOST_WORDS: usize = 8;

/// The code that has run since the last hook.
#[derive(Clone)]
pub struct Cause {
    pub step: u64,
    /// The height of its call, which may be a caller of the one whose statement has that step.
    pub height: usize,
    pub place: CodePlace,
}

pub struct Change {
    pub variable: Symbol,
    /// Which of the name's variables has changed: the number of bindings up to its own, or 0 for the global one.
    pub binding: usize,
    /// False for a new local variable that has no value, or the value of the one that it hides.
    pub is_other_value: bool,
    pub cause: Cause,
}

pub struct Watcher {
    name: String,
    /// `None` until the program has used the name.
    symbol: Option<Symbol>,
    /// Each of the name's variables with its last value, from the global one up. See [`Change::binding`].
    variables: Vec<(usize, Value)>,
}

impl Watcher {
    pub fn new(machine: &Machine, name: &str) -> Self {
        let workspace = &machine.runtime.workspace;
        let symbol = workspace.symbols.find(name);
        let own = workspace.variables.bindings.iter().zip(1..).filter(|(binding, _)| Some(binding.name) == symbol);
        // Each binding has saved the value of the variable under it.
        let (mut variables, mut under) = (Vec::new(), 0);
        own.for_each(|(binding, number)| {
            variables.push((std::mem::replace(&mut under, number), binding.saved.clone()))
        });
        variables.push((under, workspace.variable(name).cloned().unwrap_or_default()));
        Self { name: name.into(), symbol, variables }
    }

    /// A change in place of the variable with this [`Change::binding`], while another one hides it.
    pub fn observe_hidden(&self, binding: usize, changed: Changed, cause: &Cause) -> Option<Change> {
        let hidden = self.variables.split_last()?.1;
        let (_, value) = &hidden[hidden.binary_search_by_key(&binding, |(number, _)| *number).ok()?];
        let change = Change { variable: self.symbol?, binding, is_other_value: true, cause: cause.clone() };
        holds(value, changed).then_some(change)
    }

    /// The change of the visible variable since the last call, if any.
    pub fn observe(&mut self, machine: &Machine, changed_in_place: Option<Changed>, cause: &Cause) -> Option<Change> {
        let workspace = &machine.runtime.workspace;
        self.symbol = self.symbol.or_else(|| workspace.symbols.find(&self.name));
        let (variable, bindings) = (self.symbol?, &workspace.variables.bindings);
        let has_ended = |(number, _): &mut (usize, Value)| {
            number
                .checked_sub(1)
                .is_some_and(|index| bindings.get(index).is_none_or(|binding| binding.name != variable))
        };
        while self.variables.pop_if(has_ended).is_some() {}
        let (value, (top, last)) = (&workspace.variables.slots[variable.index()], self.variables.last_mut()?);
        let is_other_value = !value.is_copy_of(last) || changed_in_place.is_some_and(|changed| holds(value, changed));
        // Only the running call can have made a binding since the last hook.
        let mut newer = workspace.variables.scope.height().max(*top)..bindings.len();
        if let Some(index) = newer.rfind(|&index| bindings[index].name == variable) {
            self.variables.push((index + 1, value.clone()));
            let is_other_value = is_other_value && !value.is_nothing();
            return Some(Change { variable, binding: index + 1, is_other_value, cause: cause.clone() });
        }
        is_other_value.then(|| {
            *last = value.clone();
            Change { variable, binding: *top, is_other_value, cause: cause.clone() }
        })
    }

    /// Forgets the variables of the call that is about to return, since the next call's may take their places.
    pub fn leave_call(&mut self, machine: &Machine) {
        let height = machine.runtime.workspace.variables.scope.height();
        while self.variables.pop_if(|(number, _)| *number > height).is_some() {}
    }
}

/// Whether a value is what has been changed, or has that inside it.
fn holds(value: &Value, changed: Changed) -> bool {
    let (mut waiting, mut items_left) = (VecDeque::from([value.clone()]), MOST_ITEMS);
    while let Some(value) = waiting.pop_front() {
        let items: Box<dyn Iterator<Item = Value>> = match (&value, value.list(), changed) {
            (Value::Array(array), _, Changed::Array(identity)) if array.identity() == identity => return true,
            (Value::Array(array), ..) => Box::new(array.iter()),
            (_, Some(list), Changed::Pair(identity))
                if successors(Some(list.clone()), List::rest)
                    .take(items_left)
                    .any(|pair| pair.identity() == identity) =>
            {
                return true;
            }
            (_, Some(list), _) => Box::new(list.iter()),
            _ => continue,
        };
        let mut words = 0;
        for item in items.take(items_left) {
            (items_left, words) =
                (items_left - 1, if item.is_container() || item.list().is_some() { 0 } else { words + 1 });
            if item.is_container() {
                waiting.push_back(item);
            } else if words == MOST_WORDS && matches!(changed, Changed::Array(_)) {
                break;
            }
        }
    }
    false
}
