//! Backquote: a list with computed parts.

use super::code::Instr;
use super::emit::{Callee, Operand};
use super::{Compiler, Dest};
use crate::builtins::SPLICED;
use crate::diagnostic::Problem;
use crate::limits::MAX_NESTING;
use crate::syntax::Item;
use crate::value::Value;

impl Compiler<'_> {
    pub(super) fn backquote(&mut self, items: &[Item], callee: Callee, dest: Dest) {
        self.quoted_list(items, 0, callee, dest);
    }

    /// Collects a list of sentences, and joins them. Inside `level` further backquotes, as many
    /// commas belong to those.
    fn quoted_list(&mut self, mut items: &[Item], level: u32, callee: Callee, dest: Dest) {
        if self.depth > MAX_NESTING || self.is_enormous() || !self.may_read(0) {
            return self.mistake(Problem::too_deep(callee.span));
        }
        self.depth += 1;
        let (parts, list) = (self.collection(callee), self.named("list"));
        let mut inner_level = level;
        while let [item, rest @ ..] = items {
            items = rest;
            let spelling = item.spelling().unwrap_or_default();
            let (prefix, marked) =
                spelling.split_at(usize::from(spelling.starts_with("\",") || spelling.starts_with(":,")));
            self.scoped(|this| {
                let part = callee.operand(this.register());
                let mut is_spliced = false;
                match (marked.strip_prefix(',').filter(|_| level == 0), item.group()) {
                    (Some(after), _) => {
                        is_spliced = after.starts_with('@');
                        let code = match (after.strip_prefix('@').unwrap_or(after), items) {
                            ("", [next, rest @ ..]) => {
                                items = rest;
                                next.clone()
                            }
                            (attached, _) => Item { span: item.span, ..Item::computed(attached.into()) },
                        };
                        this.unquote(prefix, &code, part, callee);
                    }
                    (None, Some(group)) => this.quoted_list(group.items(), inner_level, callee, Dest::value(part.slot)),
                    (None, None) => this.emit_constant(part.slot, item.value(), callee),
                }
                if !is_spliced {
                    this.emit_primitive(list, callee, &[part], Dest::value(part.slot));
                }
                this.emit(Instr::Collect { list: parts.slot, src: part.slot }, callee);
            });
            inner_level = match marked {
                "`" => level + 1,
                "," | ",@" => level.saturating_sub(1),
                _ => level,
            };
        }
        self.emit_primitive(&SPLICED, callee, &[parts], dest);
        self.depth -= 1;
    }

    fn unquote(&mut self, prefix: &str, code: &Item, part: Operand, callee: Callee) {
        self.consumer = callee.name;
        self.items(
            code.group().map_or(std::slice::from_ref(code), |group| group.items()),
            callee,
            Dest::value(part.slot),
        );
        if !prefix.is_empty() {
            let (prefix, word) = (self.fresh(Value::from(prefix), callee), self.named("word"));
            self.emit_primitive(word, callee, &[prefix, part], Dest::value(part.slot));
        }
    }
}
