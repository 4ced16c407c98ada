//! Backquote: a list with computed parts.

use super::code::Instr;
use super::emit::{Caller, Operand};
use super::{Compiler, Dest};
use crate::builtins::SPLICED;
use crate::diagnostic::Problem;
use crate::limits::MAX_NESTING;
use crate::syntax::Item;
use crate::value::Value;

impl Compiler<'_> {
    pub(super) fn backquote(&mut self, items: &[Item], caller: Caller, dest: Dest) {
        self.quoted_list(items, 0, caller, dest);
    }

    /// Collects a list of sentences, and joins them. Inside `level` further backquotes, as many
    /// commas belong to those.
    fn quoted_list(&mut self, mut items: &[Item], level: u32, caller: Caller, dest: Dest) {
        if self.depth > MAX_NESTING || self.is_enormous() || !self.may_read(0) {
            return self.mistake(Problem::too_deep(caller.span));
        }
        self.depth += 1;
        let (parts, list) = (self.collection(caller), self.named("list"));
        let mut inner_level = level;
        while let [item, rest @ ..] = items {
            items = rest;
            let spelling = item.spelling().unwrap_or_default();
            let (prefix, marked) =
                spelling.split_at(usize::from(spelling.starts_with("\",") || spelling.starts_with(":,")));
            self.scoped(|this| {
                let part = caller.operand(this.register());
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
                        this.unquote(prefix, &code, part, caller);
                    }
                    (None, Some(group)) => this.quoted_list(group.items(), inner_level, caller, Dest::value(part.slot)),
                    (None, None) => this.emit_constant(part.slot, item.value(), caller),
                }
                if !is_spliced {
                    this.emit_primitive(list, caller, &[part], Dest::value(part.slot));
                }
                this.emit(Instr::Collect { list: parts.slot, src: part.slot }, caller);
            });
            inner_level = match marked {
                "`" => level + 1,
                "," | ",@" => level.saturating_sub(1),
                _ => level,
            };
        }
        self.emit_primitive(&SPLICED, caller, &[parts], dest);
        self.depth -= 1;
    }

    fn unquote(&mut self, prefix: &str, code: &Item, part: Operand, caller: Caller) {
        self.consumer = caller.name;
        self.items(
            code.group().map_or(std::slice::from_ref(code), |group| group.items()),
            caller,
            Dest::value(part.slot),
        );
        if !prefix.is_empty() {
            let (prefix, word) = (self.fresh(Value::from(prefix), caller), self.named("word"));
            self.emit_primitive(word, caller, &[prefix, part], Dest::value(part.slot));
        }
    }
}
