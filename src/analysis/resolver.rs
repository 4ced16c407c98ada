//! What a name means where it is called. The analysis, the compiler, the VM and the editor functions all ask here.
//!
//! A name is looked up in this order:
//!
//! 1. The user's procedures.
//! 2. The built-ins. The workspace's `Vocabulary` lays the words of `--like` and `--lang` over the standard table.
//! 3. In the logo dialect only, variables: `size` reads `:size`, and `setsize` sets it.
//!
//! The callers differ only in what they know to exist. The compiler sees the workspace as it is when code is reached,
//! and the analysis sees what a script will have defined by then.

use crate::syntax::{Arity, CallStyle, Dialect, Signature};
use crate::value::{Symbol, Symbols};

/// The procedures and built-ins that some code can call. The provided methods hold the order of lookup.
pub trait Resolver {
    /// What the implementer knows of a procedure or a built-in.
    type Procedure;

    fn symbols(&self) -> &Symbols;
    fn user_procedure(&self, name: Symbol) -> Option<Self::Procedure>;
    /// The built-in of that name in the chosen vocabulary, even if a procedure has taken the name.
    fn builtin_procedure(&self, name: Symbol) -> Option<Self::Procedure>;

    /// The procedure or built-in that a call of `name` runs.
    #[inline]
    fn procedure(&self, name: Symbol) -> Option<Self::Procedure> {
        self.user_procedure(name).or_else(|| self.builtin_procedure(name))
    }

    /// What `name` means in code of `dialect` that can see the variables which `is_variable` accepts.
    #[inline]
    fn resolve(
        &self,
        name: Symbol,
        dialect: Dialect,
        is_variable: impl Fn(Symbol) -> bool,
    ) -> Option<Meaning<Self::Procedure>> {
        match self.procedure(name) {
            Some(procedure) => Some(Meaning::Procedure(procedure)),
            None if dialect == Dialect::Logo => Accessor::of(name, self.symbols(), is_variable).map(Meaning::Accessor),
            None => None,
        }
    }
}

/// What a name resolves to.
pub enum Meaning<P> {
    Procedure(P),
    Accessor(Accessor),
}

impl<P> Meaning<P> {
    /// How the parser must read a call of the name.
    pub fn signature(&self, of_procedure: impl FnOnce(&P) -> Signature) -> Signature {
        match self {
            Self::Procedure(procedure) => of_procedure(procedure),
            Self::Accessor(Accessor::Getter) => Signature { arity: Arity::exactly(0), style: CallStyle::Operation },
            Self::Accessor(Accessor::Setter(_)) => Signature { arity: Arity::exactly(1), style: CallStyle::Other },
        }
    }
}

/// A variable that is called like a procedure.
#[derive(Clone, Copy)]
pub enum Accessor {
    /// `NAME`, which reads the variable of that name.
    Getter,
    /// `setNAME`, which sets this variable.
    Setter(Symbol),
}

impl Accessor {
    /// The accessor that `name` is unless a procedure or a built-in outranks it.
    pub fn of(name: Symbol, symbols: &Symbols, is_variable: impl Fn(Symbol) -> bool) -> Option<Self> {
        if is_variable(name) {
            return Some(Self::Getter);
        }
        let variable = symbols.find(Self::variable_set_by(symbols.name(name))?)?;
        is_variable(variable).then_some(Self::Setter(variable))
    }

    /// The `NAME` in `setNAME`.
    pub fn variable_set_by(name: &str) -> Option<&str> {
        let (prefix, variable) = name.split_at_checked(3)?;
        prefix.eq_ignore_ascii_case("set").then_some(variable)
    }
}
