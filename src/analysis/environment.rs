//! What the analysis can see of the workspace in which a script would run.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Resolver;
use crate::syntax::{Arity, CallStyle, Definition, Description, Dialect, Signature, Syntax};
use crate::value::{Symbol, Symbols};

/// The names that exist before a script starts.
pub trait Environment {
    fn symbols(&self) -> &Symbols;
    fn symbols_mut(&mut self) -> &mut Symbols;
    fn user_callable(&self, name: Symbol) -> Option<Callable>;
    /// The built-in of that name in the chosen vocabulary.
    fn chosen_builtin(&self, name: Symbol) -> Option<Description>;
    /// The built-in of that name in the standard table, which the chosen vocabulary may hide or replace.
    fn standard_builtin(&self, name: Symbol) -> Option<Description>;
    /// Whether a built-in's name is one that UCBLogo lacks, so that a program may use it for something else.
    fn is_extension(&self, name: Symbol) -> bool;
    fn syntax(&self, dialect: Dialect) -> Syntax;
    fn has_value(&self, variable: Symbol) -> bool;
    /// Whether `global` has declared the variable.
    fn is_global(&self, variable: Symbol) -> bool;
    fn is_buried(&self, variable: Symbol) -> bool;
}

/// A procedure or a built-in, without the means to run it.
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
            Self::Defined(definition) => Signature { arity: definition.arity(), style: CallStyle::Other },
            Self::Native(inputs) => Signature { arity: Arity::exactly(*inputs), style: CallStyle::Other },
        }
    }
}

/// Resolves names in a script that has not run, so that its procedures are not in the environment yet.
#[derive(Clone, Copy)]
pub struct ScriptResolver<'a> {
    pub environment: &'a dyn Environment,
    pub definitions: &'a FxHashMap<Symbol, Rc<Definition>>,
}

impl Resolver for ScriptResolver<'_> {
    type Procedure = Callable;

    fn symbols(&self) -> &Symbols {
        self.environment.symbols()
    }

    fn user_procedure(&self, name: Symbol) -> Option<Callable> {
        self.definitions.get(&name).cloned().map(Callable::Defined).or_else(|| self.environment.user_callable(name))
    }

    fn builtin_procedure(&self, name: Symbol) -> Option<Callable> {
        self.environment.chosen_builtin(name).map(Callable::Builtin)
    }
}
