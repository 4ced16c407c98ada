//! Compiles `sort`.
//!
//! A template cannot be called from Rust, so the emitted loop drives the merge sort: it asks for the next pair, applies
//! the template, and passes the answer back.

use super::code::Instr;
use super::emit::Callee;
use super::{Compiler, Dest};
use crate::builtins::sort;
use crate::syntax::Call;

impl Compiler<'_> {
    pub(super) fn sort(&mut self, call: &Call, dest: Dest) {
        let callee: Callee = call.into();
        let data = self.saved_operand(&call.inputs[0], callee);
        let Some(template) = call.inputs.get(1).map(|template| self.prepare(template, callee)) else {
            return self.emit_primitive(&sort::SORTED, callee, &[data], dest);
        };
        let [state, pair, later, earlier, truth] = [(); 5].map(|()| callee.operand(self.register()));
        let (first, last, emptyp) = (self.standard("first"), self.standard("last"), self.standard("emptyp"));
        self.emit_primitive(&sort::START, callee, &[data], Dest::value(state.slot));
        let compare = |this: &mut Self| {
            this.emit_primitive(first, callee, &[pair], Dest::value(later.slot));
            this.emit_primitive(last, callee, &[pair], Dest::value(earlier.slot));
            this.consumer = callee.name;
            this.apply_to(&template, &[later, earlier], callee, Dest::value(truth.slot));
            let in_order = this.branch_on(truth, false, callee);
            this.emit_primitive(&sort::TAKE_LATER, callee, &[state], Dest::Discard);
            let taken = this.jump(callee);
            this.patch_to_here(in_order);
            this.emit_primitive(&sort::TAKE_EARLIER, callee, &[state], Dest::Discard);
            this.patch_to_here(taken);
        };
        self.emit_loop(callee, compare, |this, to| {
            this.emit_primitive(&sort::NEXT_PAIR, callee, &[state], Dest::value(pair.slot));
            this.emit_for(Instr::IfEmpty { when: false, a: pair.slot, to }, emptyp, callee, &[pair], Dest::Discard);
        });
        self.emit_primitive(&sort::RESULT, callee, &[state, data], dest);
    }
}
