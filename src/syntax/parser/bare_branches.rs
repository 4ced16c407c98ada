//! PC Logo's `if … then … else …`, whose branches run to the end of the line and need no brackets.

use super::{ExprParser, ParserState, TokenStream, call_expr};
use crate::syntax::{Call, CallStyle, Expr, ExprKind, Group, Item, Signature, Token, TokenKind};

impl<'a> ParserState<'a> {
    pub(super) fn bare_branches(
        &self,
        mut call: Call,
        signature: Signature,
        input: &mut TokenStream<'a, '_>,
        expr: &ExprParser<'a>,
    ) -> Expr {
        let skip = |input: &mut TokenStream<'a, '_>, keyword| {
            let is_there = input.peek_ref().is_some_and(|token| self.style(token) == Some(keyword));
            is_there.then(|| input.skip()).is_some()
        };
        let is_if = signature.style == CallStyle::BareIf;
        if is_if && self.next_input(input).is_some() {
            call.inputs.push(self.expr(input, expr));
            skip(input, CallStyle::Then);
        }
        call.inputs.extend(self.branch(input, expr));
        let is_list = |token: &Token| matches!(token.kind, TokenKind::List(_));
        if is_if && (skip(input, CallStyle::Else) || input.peek_ref().is_some_and(is_list)) {
            call.inputs.extend(self.branch(input, expr));
        }
        let (has_valid_arity, span) = (signature.arity.allows(call.inputs.len()), call.name_span);
        call_expr(call, signature, has_valid_arity, span)
    }

    /// A list, or else the tokens up to the end of the line or an `else` that belongs to no `if` among them.
    fn branch(&self, input: &mut TokenStream<'a, '_>, expr: &ExprParser<'a>) -> Option<Expr> {
        let first = input.peek_ref()?;
        let after = self.tokens.get(self.position(input) + 1);
        let is_alone = after.is_none_or(|next| self.operator(next).is_none());
        if matches!(first.kind, TokenKind::List(_)) || matches!(first.kind, TokenKind::Variable(_)) && is_alone {
            return Some(self.expr(input, expr));
        }
        let (mut items, mut parentheses, mut ifs) = (Vec::<Item>::new(), 0, 0);
        while let Some(token) = input.peek_ref() {
            let starts_line = token.starts_line || token.is_first_on_line;
            match (&token.kind, self.style(token)) {
                _ if starts_line && parentheses == 0 && self.parentheses.get() == 0 => break,
                (TokenKind::Close, _) if parentheses == 0 => break,
                (_, Some(CallStyle::Else)) if ifs == 0 => break,
                (TokenKind::Open { is_closed: true }, _) => parentheses += 1,
                (TokenKind::Close, _) => parentheses -= 1,
                (_, Some(CallStyle::BareIf)) => ifs += 1,
                (_, Some(CallStyle::Else)) => ifs -= 1,
                _ => {}
            }
            items.push(Item::token(Token { starts_line: false, ..token.clone() }));
            input.skip();
        }
        let span = first.span.to(items.last()?.span);
        Some(Expr::new(ExprKind::List(Group::written(items)), span))
    }
}
