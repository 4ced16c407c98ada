//! Counted and conditional loops. Each tests at its foot, so a turn costs one jump.

use super::code::Instr;
use super::emit::{Callee, Operand};
use super::{Compiler, Dest};
use crate::analysis::shapes;
use crate::runtime::{Primitive, operation};
use crate::source::Span;
use crate::syntax::{Call, Dialect, Expr, ExprKind, Item};
use crate::value::Value;

/// `repeat 360 / 7` and a negative count are common in school programs, which expect no error.
static TIMES: Primitive = operation("", "times", |_, inputs| Ok((inputs.number(0)? + 1e-9).floor().into()));
static NUMBER: Primitive = operation("", "number", |_, inputs| Ok(inputs.number(0)?.into()));
static USUAL_STEP: Primitive =
    operation("", "from to", |_, inputs| Ok(if inputs.number(0)? > inputs.number(1)? { -1.0 } else { 1.0 }.into()));

impl Compiler<'_> {
    /// Lays out `body` and then `foot`, which jumps back to the body. The loop starts at the foot.
    pub(super) fn loop_around(
        &mut self,
        callee: Callee,
        body: impl FnOnce(&mut Self),
        foot: impl FnOnce(&mut Self, u32),
    ) {
        let start = self.jump(callee);
        let top = self.here();
        self.scoped(body);
        self.land(start);
        foot(self, top);
    }

    /// `repeat`, or `forever` without `times`.
    pub(super) fn repeat(&mut self, times: Option<&Expr>, block: &Expr, callee: Callee) {
        let limit = match times.map(|times| (times, &times.kind)) {
            None => self.constant(f64::MAX.into(), callee),
            Some((_, &ExprKind::Literal(Value::Number(times)))) if times.get().fract() == 0.0 => {
                self.constant(Value::Number(times), callee)
            }
            Some((times, _)) => {
                let limit = self.saved_operand(times, callee);
                self.emit_primitive(&TIMES, callee, &[limit], Dest::value(limit.slot));
                limit
            }
        };
        let block = self.evaluated_once(block, callee);
        let (counter, zero) = (self.workspace.special.repcount, self.constant(0.0.into(), callee));
        self.with_bindings(&[(counter, zero)], callee, |this| {
            let foot = |this: &mut Self, to| _ = this.emit(Instr::Repeat { counter, limit: limit.slot, to }, callee);
            this.loop_around(callee, |this| this.run(&block, callee, Dest::Discard), foot);
        });
    }

    pub(super) fn repeat_while(&mut self, call: &Call, until: bool, test_first: bool) {
        let callee = call.into();
        let (condition, block) =
            if test_first { (&call.inputs[0], &call.inputs[1]) } else { (&call.inputs[1], &call.inputs[0]) };
        let block = self.evaluated_once(block, callee);
        let start = if test_first { self.jump(callee) } else { Vec::new() };
        let top = self.here();
        self.run(&block, callee, Dest::Discard);
        self.land(start);
        let again = self.branch(condition, !until, callee);
        self.aim(again, top);
    }

    /// `for [name from to step] block`.
    pub(super) fn count_through(&mut self, control: &[Item], span: Span, block: &Expr, callee: Callee) {
        let tokens = self.tokenize(control.get(1..).unwrap_or_default());
        // The numbers here are never opcodes.
        let bounds = self.parse_as(Dialect::Logo, &tokens, true, 4);
        let variable = match shapes::counter(control, bounds.len(), span.or(callee.span), &mut self.workspace.symbols) {
            Ok(variable) => variable,
            Err(problem) => return self.fail_when_reached(problem),
        };
        self.declare(&[variable]);
        let state: Vec<Operand> = (0..3)
            .map(|index| Operand {
                slot: self.register(),
                span: bounds.get(index).map_or(span, |bound| bound.expr.span),
            })
            .collect();
        self.consumer = callee.name;
        for (bound, &operand) in bounds.iter().zip(&state) {
            match bound.expr.kind {
                ExprKind::List(_) => self.run(&bound.expr, callee, Dest::value(operand.slot)),
                _ => self.expr(&bound.expr, Dest::value(operand.slot)),
            }
            self.emit_for(Instr::Number { a: operand.slot }, &NUMBER, callee, &[operand], Dest::value(operand.slot));
        }
        if bounds.len() == 2 {
            self.emit_primitive(&USUAL_STEP, callee, &state[..2], Dest::value(state[2].slot));
        }
        let block = self.evaluated_once(block, callee);
        self.with_bindings(&[(variable, state[0])], callee, |this| {
            let foot = |this: &mut Self, to| _ = this.emit(Instr::For { variable, state: state[0].slot, to }, callee);
            this.loop_around(callee, |this| this.run(&block, callee, Dest::Discard), foot);
        });
    }

    /// `ask turtles block`: the block once for each, and then the turtle that obeyed before.
    pub(super) fn ask(&mut self, call: &Call) {
        let callee: Callee = call.into();
        let (turtles, block) =
            (self.saved_operand(&call.inputs[0], callee), self.evaluated_once(&call.inputs[1], callee));
        let (sentence, who, set_turtle) = (self.named("sentence"), self.named("who"), self.named("setturtle"));
        let (before, each) = (callee.operand(self.register()), Operand { slot: self.register(), ..turtles });
        self.emit_primitive(sentence, callee, &[turtles], Dest::value(turtles.slot));
        self.emit_primitive(who, callee, &[], Dest::value(before.slot));
        self.each_item(&[turtles], &[each.slot], callee, |this| {
            this.emit_primitive(set_turtle, callee, &[each], Dest::Discard);
            this.run(&block, callee, Dest::Discard);
        });
        self.emit_primitive(set_turtle, callee, &[before], Dest::Discard);
    }
}
