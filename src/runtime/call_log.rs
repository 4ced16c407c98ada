//! The record of what a run's code calls, by which an exercise's rules are checked.
//!
//! Code is compiled when it is first reached, so the compiler's notes cover every procedure that ran and every list
//! that was run, and leave out the procedures that nothing called.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashSet;

use super::{Procedure, Workspace};
use crate::analysis::Resolver;
use crate::source::Span;
use crate::syntax::{Expr, ExprKind};
use crate::value::Symbol;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Called {
    /// A built-in by its main name, whichever name or operator stood for it.
    Builtin(&'static str),
    Opcode(u8),
    Procedure(Symbol),
}

#[derive(Default)]
pub struct CallLog {
    /// A call in computed code has the default span.
    pub calls: RefCell<FxHashSet<(Called, Span)>>,
    /// Whether a solver was asked for a closed tour. A tour that it draws may also be closed by chance.
    pub has_asked_for_closed_tour: Cell<bool>,
}

impl Workspace {
    /// Notes a call of `name`, if calls are logged.
    pub fn log_call(&self, name: Symbol, span: Span) {
        match self.call_log.as_ref().and_then(|_| self.procedure(name)) {
            Some(Procedure::Builtin(primitive)) => self.log(Called::Builtin(primitive.name()), span),
            Some(_) => self.log(Called::Procedure(name), span),
            None => {}
        }
    }

    /// Notes the calls in an expression, but not those in its lists.
    pub fn log_calls_in(&self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Call(call) => {
                self.log_call(call.name, call.name_span);
                call.inputs.iter().for_each(|input| self.log_calls_in(input));
            }
            ExprKind::Chain(first, links) => {
                self.log_calls_in(first);
                for (operator, span, operand) in links {
                    self.log(Called::Builtin(operator.builtin()), *span);
                    self.log_calls_in(operand);
                }
            }
            ExprKind::Negate(operand) => self.log_calls_in(operand),
            ExprKind::Opcode(opcode, distance) => {
                self.log(Called::Opcode(*opcode), expr.span);
                distance.iter().for_each(|distance| self.log_calls_in(distance));
            }
            _ => {}
        }
    }

    fn log(&self, called: Called, span: Span) {
        if let Some(log) = &self.call_log {
            log.calls.borrow_mut().insert((called, span.or(Span::default())));
        }
    }
}
