//! Shares one chunk among built lists that differ only in their numbers, such as those of `run list :command
//! :distance`.
//!
//! The numbers become the chunk's first registers, so a loop that builds such lists compiles only once.

use std::rc::Rc;

use super::{Callee, Chunk, Compiler, Meaning, Want};
use crate::runtime::{Action, Procedure};
use crate::source::Span;
use crate::syntax::{ExprKind, Item, Token, TokenKind, Usage};
use crate::value::{List, Symbol};

impl Compiler<'_> {
    /// A block that finds the numbers among the list's items in its first registers. `None` if other numbers could
    /// make the list parse in another way.
    pub fn pattern(mut self, list: &List, name: Symbol, want: Want) -> Option<Rc<Chunk>> {
        let mut numbers = 0;
        let items: Vec<_> = (list.iter())
            .map(|value| match value.float() {
                Some(_) => {
                    numbers += 1;
                    Item::token(Token::new(TokenKind::Variable(Symbol(numbers - 1)), Span::default()))
                }
                None => Item::computed(value),
            })
            .collect();
        self.runs_next = true;
        let tokens = self.tokenize(&items);
        let is_plain = |token: &Token| match token.kind {
            TokenKind::Name(name) => match self.resolve(name) {
                // A form can be laid out in another way for an input that is written out.
                Some(Meaning::Procedure(Procedure::Builtin(builtin))) if !matches!(builtin.action, Action::Call(_)) => {
                    false
                }
                Some(Meaning::Procedure(procedure)) => {
                    matches!(procedure.signature().usage, Usage::Operation | Usage::Other)
                }
                _ => false,
            },
            TokenKind::Comma => false,
            _ => true,
        };
        // A number that starts a statement would be an opcode, or a mistake.
        let statements = self.parse(&tokens, matches!(want, Want::Value | Want::Either), usize::MAX);
        if !tokens.iter().all(is_plain)
            || !statements
                .iter()
                .all(|statement| !statement.has_unknown && matches!(statement.expr.kind, ExprKind::Call(_)))
        {
            return None;
        }
        let callee = Callee { name, span: Span::default() };
        let tokens = tokens.into();
        self.code.numbers = numbers;
        Some(
            self.separate_chunk(numbers as usize, callee, want, |this, dest| this.tokens(&tokens, false, callee, dest)),
        )
    }
}
