//! Built-ins that are called where a variable without its colon may have been meant.
//!
//! The built-in always wins, so this changes no program. It only decides what is worth a warning.

use rustc_hash::FxHashSet;

use super::variables::Variables;
use super::{Accessor, Environment};
use crate::diagnostic::Problem;
use crate::message::CheckMessage;
use crate::source::Span;
use crate::syntax::{Call, Expr, ExprKind};
use crate::value::Symbol;

/// The first call of each built-in in the logo dialect, and the first that lacks inputs.
#[derive(Default)]
pub(super) struct BuiltinCalls {
    seen: FxHashSet<(Symbol, bool)>,
    calls: Vec<BuiltinCall>,
}

struct BuiltinCall {
    name: Symbol,
    span: Span,
    /// Whether it has the inputs that it needs.
    fits: bool,
}

impl BuiltinCalls {
    pub fn note(&mut self, call: &Call, environment: &dyn Environment, has_enough_inputs: bool) {
        let is_mistake = |input: &Expr| matches!(input.kind, ExprKind::Mistake(_));
        let fits = has_enough_inputs && !call.inputs.first().is_some_and(is_mistake);
        if self.seen.contains(&(call.name, fits)) || !call.name_span.is_known() {
            return;
        }
        // In `max :max 7` and `setcolor :color` the author tells the two apart.
        let reads_own_variable = |input: &Expr| match input.kind {
            ExprKind::Variable(read) => Accessor::of(call.name, environment.symbols(), |name| name == read).is_some(),
            _ => false,
        };
        if !fits || !call.inputs.iter().any(reads_own_variable) {
            self.seen.insert((call.name, fits));
            self.calls.push(BuiltinCall { name: call.name, span: call.name_span, fits });
        }
    }

    /// Warns of the calls that clash with one of `variables` or of the environment's, and forgets those calls.
    pub fn take_clashes(&mut self, variables: &Variables, environment: &dyn Environment) -> Vec<Problem> {
        let symbols = environment.symbols();
        let is_variable = |name| variables.is_declared(name) || environment.has_value(name);
        let mut problems = Vec::new();
        self.calls.retain(|&BuiltinCall { name, span, fits }| {
            // Books call `list` and `word` beside `:list` and `:word` on every page.
            let is_doubtful = |variable| {
                environment.is_extension(name) || variables.is_declared(variable) && !variables.is_read(variable)
            };
            let builtin = || symbols.name(name).to_owned();
            problems.push(match Accessor::of(name, symbols, is_variable) {
                Some(Accessor::Getter) if !fits || is_doubtful(name) => {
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
