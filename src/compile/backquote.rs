//! Compiles a backquoted list, whose items after commas are computed.

use super::emit::{Callee, Operand};
use super::{Compiler, Dest};
use crate::analysis::destructure::{self, Quoted};
use crate::builtins::SPLICED;
use crate::diagnostic::Problem;
use crate::limits::MAX_NESTING;
use crate::syntax::Item;
use crate::value::Value;

impl Compiler<'_> {
    /// Collects a list for each item, and joins those. `level` counts the inner backquotes around the items.
    pub(super) fn backquote(&mut self, items: &[Item], level: u32, callee: Callee, dest: Dest) {
        if self.depth > MAX_NESTING || self.is_enormous() || !self.may_read(0) {
            return self.fail_when_reached(Problem::too_deep(callee.span));
        }
        self.depth += 1;
        let (parts, list) = (self.collection(callee), self.standard("list"));
        for quoted in destructure::backquoted(items, level) {
            self.scoped(|this| {
                let part = callee.operand(this.register());
                match &quoted {
                    Quoted::Unquoted { prefix, code, .. } => this.unquote(prefix, code, part, callee),
                    Quoted::List(_, group, level) => {
                        this.backquote(group.items(), *level, callee, Dest::value(part.slot))
                    }
                    Quoted::Word(word) => this.emit_constant(part.slot, word.value(), callee),
                }
                if !matches!(quoted, Quoted::Unquoted { is_spliced: true, .. }) {
                    this.emit_primitive(list, callee, &[part], Dest::value(part.slot));
                }
                this.emit_collect(parts.slot, part.slot, callee);
            });
        }
        self.emit_primitive(&SPLICED, callee, &[parts], dest);
        self.depth -= 1;
    }

    fn unquote(&mut self, prefix: &str, code: &Item, part: Operand, callee: Callee) {
        self.consumer = callee.name;
        self.items(destructure::as_code(code), callee, Dest::value(part.slot));
        if !prefix.is_empty() {
            let (prefix, word) = (self.fresh(Value::from(prefix), callee), self.standard("word"));
            self.emit_primitive(word, callee, &[prefix, part], Dest::value(part.slot));
        }
    }
}
