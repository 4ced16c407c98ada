//! Shares one chunk among built lists that differ only in their numbers, as with `run list :command :distance`.
//!
//! The numbers become the chunk's first registers, so a loop that builds such lists compiles only once.

use std::rc::Rc;

use super::{Callee, Chunk, Compiler, Want};
use crate::analysis::Resolver;
use crate::runtime::{Action, Procedure};
use crate::source::Span;
use crate::syntax::{CallStyle, ExprKind, Item, Statement, Token, TokenKind};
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
            // A form is left out because it may be compiled in another way for a literal input.
            TokenKind::Name(name) => self.workspace.procedure(name).is_some_and(|procedure| {
                !matches!(procedure, Procedure::Builtin(builtin) if !matches!(builtin.action, Action::Call(_)))
                    && matches!(procedure.signature().style, CallStyle::Operation | CallStyle::Other)
            }),
            TokenKind::Comma => false,
            _ => true,
        };
        // A number that starts a statement would be an opcode, or a mistake.
        let statements = self.parse(&tokens, matches!(want, Want::Value | Want::Either), usize::MAX);
        let is_call =
            |statement: &Statement| !statement.has_unknown && matches!(statement.expr.kind, ExprKind::Call(_));
        self.code.numbers = numbers;
        let is_shareable = tokens.iter().all(is_plain) && statements.iter().all(is_call);
        let compile = |this: &mut Self, callee, dest| this.tokens(&tokens.into(), false, callee, dest);
        is_shareable.then(|| self.separate_chunk(numbers as usize, Callee::unplaced(name), want, compile))
    }
}
