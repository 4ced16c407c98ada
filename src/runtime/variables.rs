//! Variables, with dynamic scope by shallow binding.
//!
//! Every symbol has one slot, which holds its current value, so reading a variable is one load.
//! Making it local saves the old value on a stack until the procedure ends. The VM's registers and
//! common constants are slots too, so that an instruction need not ask what its operands are.

use crate::value::{Symbol, Value};

pub struct Binding {
    pub name: Symbol,
    /// Whether a loop or template made it and will undo it, rather than the procedure's end.
    pub is_scoped: bool,
    pub saved: Value,
}

#[derive(Default)]
pub struct Variables {
    pub slots: Vec<Value>,
    pub bindings: Vec<Binding>,
    /// Where the running procedure's bindings start. `None` outside all procedures.
    pub scope: Option<u32>,
}

impl Variables {
    pub fn get(&self, name: Symbol) -> Option<&Value> {
        self.slots.get(name.index()).filter(|value| !value.is_nothing())
    }

    pub fn set(&mut self, name: Symbol, value: Value) {
        self.slots[name.index()].assign(value);
    }

    pub fn bind(&mut self, name: Symbol, value: Value, is_scoped: bool) {
        let saved = std::mem::replace(&mut self.slots[name.index()], value);
        self.bindings.push(Binding { name, is_scoped, saved });
    }

    /// The bindings of the running procedure.
    pub fn locals(&self) -> &[Binding] {
        self.scope.map_or(&[], |scope| &self.bindings[scope as usize..])
    }

    /// Makes `name` local to the running procedure. It is saved only once, so that a loop or a
    /// chain of tail calls takes no memory.
    pub fn localize(&mut self, name: Symbol, value: Value) {
        if self.scope.is_some() && self.locals().iter().all(|binding| binding.name != name) {
            self.bind(name, value, false);
        } else if self.scope.is_some() || !value.is_nothing() {
            self.set(name, value);
        }
    }

    pub fn unbind_to(&mut self, height: usize) {
        while self.bindings.len() > height
            && let Some(binding) = self.bindings.pop()
        {
            self.set(binding.name, binding.saved);
        }
    }

    /// Undoes the latest `count` scoped bindings. Locals made since then stay.
    pub fn unbind_scoped(&mut self, count: usize) {
        for _ in 0..count {
            if let Some(at) = self.bindings.iter().rposition(|binding| binding.is_scoped) {
                let binding = self.bindings.remove(at);
                self.set(binding.name, binding.saved);
            }
        }
    }

    pub fn unbind_scoped_above(&mut self, height: usize) {
        let above = self.bindings.get(height..).unwrap_or_default();
        self.unbind_scoped(above.iter().filter(|binding| binding.is_scoped).count());
    }
}
