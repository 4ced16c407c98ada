//! Warnings of built-ins that are called where a variable without its colon may have been meant.
//!
//! The resolver always picks the built-in, so nothing here changes what a program does.

use rustc_hash::FxHashSet;

use super::variables::VariableFacts;
use super::{Accessor, Environment};
use crate::diagnostic::Problem;
use crate::message::CheckMessage;
use crate::source::Span;
use crate::syntax::{Call, Expr, ExprKind};
use crate::value::Symbol;

/// The first call of each built-in in the logo dialect, and the first that lacks inputs.
#[derive(Clone, Default)]
pub(super) struct BuiltinCalls {
    seen: FxHashSet<(Symbol, bool)>,
    calls: Vec<BuiltinCall>,
    /// The built-ins whose value is stored under their own name, as in `make "heading heading`.
    stored: FxHashSet<Symbol>,
}

#[derive(Clone)]
struct BuiltinCall {
    name: Symbol,
    span: Span,
    /// Whether the call has the inputs that it needs.
    has_valid_arity: bool,
    /// Whether the call looks just like a variable: it has no inputs, and its value is used.
    is_bare: bool,
}

impl BuiltinCalls {
    pub fn note(&mut self, call: &Call, environment: &dyn Environment, has_enough_inputs: bool, gives_value: bool) {
        if let [a, b] = &call.inputs[..] {
            let stored = |name: &Expr, value: &Expr| {
                let ExprKind::Call(value) = &value.kind else { return None };
                let name = environment.symbols().find(&name.literal()?.text()?)?;
                (value.name == name && value.inputs.is_empty()).then_some(name)
            };
            self.stored.extend(stored(a, b).or_else(|| stored(b, a)));
        }
        let is_mistake = |input: &Expr| matches!(input.kind, ExprKind::Mistake(_));
        let has_valid_arity = has_enough_inputs && !call.inputs.first().is_some_and(is_mistake);
        if self.seen.contains(&(call.name, has_valid_arity)) || !call.name_span.is_known() {
            return;
        }
        // In `max :max 7` and `setcolor :color` the author tells the two apart.
        let reads_own_variable = |input: &Expr| match input.kind {
            ExprKind::Variable(read) => Accessor::of(call.name, environment.symbols(), |name| name == read).is_some(),
            _ => false,
        };
        if !has_valid_arity || !call.inputs.iter().any(reads_own_variable) {
            self.seen.insert((call.name, has_valid_arity));
            let is_bare = gives_value && call.inputs.is_empty();
            self.calls.push(BuiltinCall { name: call.name, span: call.name_span, has_valid_arity, is_bare });
        }
    }

    /// Forgets the calls of a name that turns out to be a procedure's.
    pub fn forget(&mut self, name: Symbol) {
        self.calls.retain(|call| call.name != name);
    }

    /// Takes over another file's calls of the built-ins that have none here.
    pub fn take_from(&mut self, other: &mut Self) {
        let known: FxHashSet<_> = self.calls.iter().map(|call| (call.name, call.has_valid_arity)).collect();
        self.calls.extend(other.calls.drain(..).filter(|call| !known.contains(&(call.name, call.has_valid_arity))));
        self.stored.extend(&other.stored);
    }

    /// Warns of the calls that clash with one of `variables` or of the environment's, and forgets those calls.
    pub fn take_clashes(&mut self, variables: &VariableFacts, environment: &dyn Environment) -> Vec<Problem> {
        let symbols = environment.symbols();
        let is_variable = |name| variables.is_declared(name) || environment.has_value(name);
        let mut problems = Vec::new();
        self.calls.retain(|&BuiltinCall { name, span, has_valid_arity, is_bare }| {
            // A shared name alone is no reason to warn: books call `list` beside `:list` on every page.
            let is_doubtful = || {
                environment.is_extension(name)
                    || variables.is_declared(name) && !variables.read.contains(&name)
                    || is_bare && !has_setter(name, environment)
            };
            let builtin = || symbols.name(name).to_owned();
            problems.push(match Accessor::of(name, symbols, is_variable) {
                Some(Accessor::Getter) if !has_valid_arity || !self.stored.contains(&name) && is_doubtful() => {
                    Problem::warning(span, CheckMessage::BuiltinHidesVariable { name: builtin() })
                        .hint(CheckMessage::ReadWithColon { name: builtin() })
                        .fix(span, format!(":{}", builtin()))
                }
                Some(Accessor::Setter(variable)) if environment.is_extension(name) => {
                    let variable = symbols.name(variable);
                    let message = CheckMessage::BuiltinHidesSetter { name: builtin(), variable: variable.into() };
                    Problem::warning(span, message)
                        .hint(CheckMessage::SetWithMake { variable: variable.into() })
                        .fix(span, format!("make \"{variable}"))
                }
                _ => return true,
            });
            false
        });
        problems
    }
}

/// Whether a built-in reads what another sets, as `pos` does. Programs often save such a value under that name.
fn has_setter(name: Symbol, environment: &dyn Environment) -> bool {
    let symbols = environment.symbols();
    let setter = symbols.find(&format!("set{}", symbols.name(name).trim_end_matches("cor")));
    setter.is_some_and(|setter| environment.standard_builtin(setter).is_some())
}
