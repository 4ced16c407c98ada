//! Following one variable's name through a run, to see where it gets its values.
//!
//! Under dynamic scope a name stands for a stack of variables: the global one, and one for each of its bindings. A
//! return uncovers an older one, which is no change.

use crate::value::{Symbol, Value};
use crate::vm::{CodePlace, Machine};

/// A table with more rows than this is not searched for the row that was changed in place.
const MOST_ROWS: usize = 4096;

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

    /// The change since the last call, if any. `changed_in_place` is the identity of an array that has been changed.
    pub fn observe(&mut self, machine: &Machine, changed_in_place: usize, cause: &Cause) -> Option<Change> {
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
        let is_other_value = !value.is_copy_of(last) || holds(value, changed_in_place);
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

/// Whether a value is the array or list with that identity, or a table that has it as a row.
fn holds(value: &Value, identity: usize) -> bool {
    let is_it = |value: &Value| value.is_container() && value.identity() == Some(identity);
    let has_row = || match value {
        Value::Array(table) => table.iter().take(MOST_ROWS).take_while(Value::is_container).any(|row| is_it(&row)),
        _ => false,
    };
    identity != 0 && (is_it(value) || has_row())
}
