//! What exists before a script starts.

use std::rc::Rc;

use crate::syntax::{Arity, Definition, Description, Dialect, Signature, Syntax, Usage};
use crate::value::{Symbol, Symbols};

pub trait Environment {
    fn symbols(&self) -> &Symbols;
    fn symbols_mut(&mut self) -> &mut Symbols;
    /// What a call of `name` runs.
    fn callable(&self, name: Symbol) -> Option<Callable>;
    /// The built-in of that name, even if a procedure has taken it.
    fn builtin_named(&self, name: Symbol) -> Option<Description>;
    /// Whether a built-in's name is one that a program for UCBLogo could not foresee.
    fn is_extension(&self, name: Symbol) -> bool;
    /// Whether it is the name of a built-in that the chosen Logo lacks.
    fn is_hidden(&self, name: Symbol) -> bool;
    fn syntax(&self, dialect: Dialect) -> Syntax;
    fn has_value(&self, variable: Symbol) -> bool;
    /// Whether `global` has named it.
    fn is_global(&self, variable: Symbol) -> bool;
    fn is_buried(&self, variable: Symbol) -> bool;
}

#[derive(Clone)]
pub enum Callable {
    Builtin(Description),
    Defined(Rc<Definition>),
    /// A closure of the embedding program, with its number of inputs.
    Native(usize),
}

impl Callable {
    pub fn signature(&self) -> Signature {
        match self {
            Self::Builtin(builtin) => builtin.signature,
            Self::Defined(definition) => Signature { arity: definition.arity(), usage: Usage::Other },
            Self::Native(inputs) => Signature { arity: Arity::exactly(*inputs), usage: Usage::Other },
        }
    }
}

/// In the logo dialect, a name that is no procedure or built-in may stand for a variable.
#[derive(Clone, Copy)]
pub enum Accessor {
    /// The variable without its colon.
    Getter,
    /// `setNAME`, for this variable.
    Setter(Symbol),
}

impl Accessor {
    pub fn of(name: Symbol, symbols: &Symbols, is_variable: impl Fn(Symbol) -> bool) -> Option<Self> {
        if is_variable(name) {
            return Some(Self::Getter);
        }
        let (prefix, variable) = symbols.name(name).split_at_checked(3)?;
        let variable = symbols.find(variable).filter(|_| prefix.eq_ignore_ascii_case("set"))?;
        is_variable(variable).then_some(Self::Setter(variable))
    }

    pub fn signature(self) -> Signature {
        match self {
            Self::Getter => Signature { arity: Arity::exactly(0), usage: Usage::Operation },
            Self::Setter(_) => Signature { arity: Arity::exactly(1), usage: Usage::Other },
        }
    }
}
