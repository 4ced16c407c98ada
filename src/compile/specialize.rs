//! Calls of built-ins that compile to instructions of their own, in place of a general call.

use super::code::{Instr, Slot};
use super::emit::{Callee, Operand};
use super::{Compiler, Dest};
use crate::builtins::{INT_QUOTIENT, ROUND_QUOTIENT};
use crate::runtime::{Kind, Primitive, Shortcut, pure};
use crate::syntax::{Call, Expr, ExprKind, Operator};
use crate::value::{Symbol, Value, small_integer};

static AS_NUMBER: Primitive = pure!("", "truth", |inputs| Ok(usize::from(inputs.truth(0)?).into()));

impl Compiler<'_> {
    /// Compiles `mditem list row column :array` so that it needs no list, if `call` is that.
    pub(super) fn element(&mut self, primitive: &'static Primitive, call: &Call, dest: Dest) -> bool {
        let (Some(Shortcut::MdItem), Some(_), [indexes, array]) = (primitive.shortcut, dest.slot(), &call.inputs[..])
        else {
            return false;
        };
        let (ExprKind::Call(listing), ExprKind::Variable(_)) = (&indexes.kind, &array.kind) else { return false };
        let list = self.primitive_of(listing.name).filter(|list| list.shortcut == Some(Shortcut::List));
        let Some(list) = list.filter(|_| listing.inputs.len() == 2) else { return false };
        let (pair, array) = (self.operands(&listing.inputs, listing.name), self.operand(array));
        let indexes = Operand { slot: self.register(), span: indexes.span };
        self.emit(Instr::Element { row: pair[0].slot, column: pair[1].slot, array: array.slot }, call.into());
        self.emit_primitive(list, listing.into(), &pair, Dest::value(indexes.slot));
        self.emit_primitive(primitive, call.into(), &[indexes, array], dest);
        true
    }

    /// Compiles `int a / b` or `round a / b` so that no float stands between the two, if `call` is that.
    pub(super) fn whole_quotient(&mut self, primitive: &Primitive, call: &Call, dest: Dest) -> bool {
        let fused = match primitive.shortcut {
            _ if self.school().rules.rounds_integers => return false,
            Some(Shortcut::Int) => &INT_QUOTIENT,
            Some(Shortcut::Round) => &ROUND_QUOTIENT,
            _ => return false,
        };
        let divides = |primitive: &Primitive| primitive.shortcut == Some(Shortcut::Divide);
        let consumer = self.consumer;
        let (callee, pair) = match &call.inputs[0].kind {
            ExprKind::Chain(first, links) if matches!(links[..], [.., (Operator::Divide, ..)]) => {
                let (_, callee, pair) = self.chain_operands(first, links);
                (callee, pair.to_vec())
            }
            ExprKind::Call(inner) if inner.inputs.len() == 2 && self.primitive_of(inner.name).is_some_and(divides) => {
                (inner.into(), self.operands(&inner.inputs, inner.name))
            }
            _ => return false,
        };
        self.consumer = consumer;
        self.emit_primitive(fused, callee, &pair, dest);
        true
    }

    /// Emits the built-in's own instruction if it has one for these operands, and otherwise a general call.
    pub(super) fn apply_primitive(
        &mut self,
        primitive: &'static Primitive,
        callee: Callee,
        inputs: &[Operand],
        dest: Dest,
    ) {
        if let Some(dst) = dest.slot().filter(|_| self.school().truths_are_numbers && primitive.is_predicate()) {
            self.emit_primitive(primitive, callee, inputs, dest);
            return self.emit_primitive(&AS_NUMBER, callee, &[callee.operand(dst)], dest);
        }
        let slots: Vec<_> = inputs.iter().take(4).map(|input| input.slot).collect();
        let instr = match (primitive.shortcut, dest.slot(), &slots[..]) {
            (Some(Shortcut::Add), Some(dst), &[a, b]) => {
                let is_swapped = !self.fuse_product(a, b) && self.fuse_product(b, a);
                if is_swapped { Instr::Add { dst, a: b, b: a } } else { Instr::Add { dst, a, b } }
            }
            (Some(Shortcut::Subtract), Some(dst), &[a, b]) => {
                self.fuse_product(a, b);
                Instr::Subtract { dst, a, b }
            }
            (Some(Shortcut::Multiply), Some(dst), &[a, b]) => Instr::Multiply { dst, a, b },
            (Some(Shortcut::Divide), Some(dst), &[a, b]) => Instr::Divide { dst, a, b },
            (Some(Shortcut::Remainder), Some(dst), &[a, b]) => Instr::Remainder { dst, a, b },
            (Some(Shortcut::First), Some(dst), &[a]) => Instr::First { dst, a },
            (Some(Shortcut::ButFirst), Some(dst), &[a]) => Instr::ButFirst { dst, a },
            (Some(Shortcut::Fput), Some(dst), &[a, b]) => Instr::Fput { dst, a, b },
            (Some(Shortcut::Lput), Some(dst), &[item, list]) if dst == list => Instr::Append { list, item },
            (Some(Shortcut::Item), Some(dst), &[a, b]) => match self.constant_index(a) {
                Some(index) => Instr::ItemAt { dst, index, thing: b },
                None => Instr::Item { dst, a, b },
            },
            (Some(Shortcut::SetItem), None, &[index, array, value]) if !self.mode.is_tracing => {
                if self.mode.is_debugging {
                    self.emit(Instr::SaveItem { index, array }, callee);
                }
                match self.constant_index(index) {
                    Some(index) => Instr::SetItemAt { index, array, value },
                    None => Instr::SetItem { index, array, value },
                }
            }
            (Some(Shortcut::Truth(truth)), Some(dst), _) => return self.emit_constant(dst, truth.into(), callee),
            _ => return self.emit_primitive(primitive, callee, inputs, dest),
        };
        self.emit_for(instr, primitive, callee, inputs, dest);
    }

    /// Makes the last instruction a `MultiplyAdd` if it leaves its product in `operand`, and says whether it does.
    /// A register that has just been computed for a built-in is read by nothing else.
    fn fuse_product(&mut self, other: Slot, operand: Slot) -> bool {
        let Some(last @ &mut Instr::Multiply { dst, a, b }) = self.code.instrs.last_mut() else { return false };
        let is_fused = dst == operand && dst != other && dst.is_register();
        if is_fused {
            *last = Instr::MultiplyAdd { dst, a, b };
        }
        is_fused
    }

    fn constant_index(&self, slot: Slot) -> Option<u16> {
        small_integer(self.workspace.constant_in(slot)?)?.try_into().ok()
    }

    /// Compiles `make`, `local` or `localmake` of names that are written out, if `call` is that.
    pub(super) fn assignment(&mut self, primitive: &Primitive, call: &Call) -> bool {
        let Some(shortcut @ (Shortcut::Make | Shortcut::Local | Shortcut::LocalMake)) = primitive.shortcut else {
            return false;
        };
        let inputs = if shortcut == Shortcut::Local { &call.inputs[..] } else { &call.inputs[..1] };
        let mut names = Vec::new();
        for name in inputs.iter().map(Expr::literal) {
            match name {
                Some(Value::List(list)) if shortcut == Shortcut::Local => names.extend(list.iter()),
                other => names.push(other.unwrap_or_default()),
            }
        }
        let names: Option<Vec<_>> = names.iter().map(|name| Some(self.workspace.intern(&name.text()?))).collect();
        let Some(names) = names else {
            return false;
        };
        self.declare(&names);
        if self.mode.is_tracing || names.iter().any(|&name| self.workspace.is_traced(Kind::Variable, name)) {
            return false;
        }
        self.scoped(|this| {
            this.consumer = call.name;
            if shortcut == Shortcut::Make {
                return this.expr(&call.inputs[1], Dest::value(names[0]));
            }
            let value = if shortcut == Shortcut::LocalMake {
                this.operand(&call.inputs[1])
            } else {
                Callee::from(call).operand(Symbol::UNSET)
            };
            for name in names {
                let local = this.local(name, value.slot);
                this.emit_reading(local, call.into(), &[value]);
            }
        });
        true
    }
}
