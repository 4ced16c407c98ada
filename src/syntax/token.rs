//! The second cut: the words of a list that is run, into numbers, names and operators.

use std::rc::Rc;

use super::cut::{Cut, Cutter};
use super::wide::{narrowed, regrouped};

use super::item::{Group, Item, ItemKind, quoted_word, word_value};
use super::lexer::{has_escapes, unescape};
use super::{Dialect, Operator, Syntax};
use crate::interrupt::Interrupt;
use crate::source::Span;
use crate::value::{List, ListBuilder, Symbol, Symbols, Value, Word, is_long_integer, parse_number};

#[derive(Clone)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
    pub starts_line: bool,
    /// Like `starts_line`, but also inside brackets.
    pub is_first_on_line: bool,
    /// What a name such as `%` is between two values, unless a script has defined it.
    pub sign: Option<Operator>,
}

#[derive(Clone)]
pub enum TokenKind {
    Number(f64),
    /// A quoted word or an array.
    Literal(Value),
    List(Rc<Group>),
    Variable(Symbol),
    Name(Symbol),
    Infix(Operator),
    /// A `-` with a blank before it and none after it.
    Negation,
    Open {
        is_closed: bool,
    },
    Close,
    Comma,
}

impl Token {
    pub fn new(kind: TokenKind, span: Span) -> Self {
        Self { kind, span, starts_line: false, is_first_on_line: false, sign: None }
    }
}

/// The kind and the length of the first piece of `word[at..]`.
fn next_piece(word: &str, at: usize, cutter: &Cutter) -> (Cut, usize) {
    // A lone `"|+|` or `"\(` is how programs put an operator into a list that they mean to run.
    if cutter.escapes && at == 0 {
        let plain = unescape(word);
        if let (cut @ (Cut::Infix(_) | Cut::Open | Cut::Close), length) = cutter.first(&plain)
            && length == plain.len()
        {
            return (cut, word.len());
        }
    }
    cutter.first(&word[at..])
}

fn has_escaped_spelling(item: &Item) -> bool {
    match &item.kind {
        ItemKind::Atom(Value::Word(word)) => word.spelling().is_some(),
        _ => item.spelling().is_some_and(has_escapes),
    }
}

fn classify(piece: &str, cutter: &Cutter, symbols: &mut Symbols) -> TokenKind {
    if cutter.is_quoted(piece) {
        let quoted =
            piece.strip_prefix('“').map_or_else(|| &piece[1..], |inside| inside.strip_suffix('”').unwrap_or(inside));
        return TokenKind::Literal(match quoted {
            _ if !cutter.escapes && has_escapes(quoted) => quoted.into(),
            _ if cutter.escapes && cutter.syntax.rules.newline_escape => {
                let parts: Vec<_> = quoted.split("\\\\").map(|part| part.replace("\\n", "\\\n")).collect();
                quoted_word(&parts.join("\\\\"))
            }
            _ => quoted_word(quoted),
        });
    }
    let text = if cutter.escapes { &unescape(piece) } else { piece };
    let narrow = narrowed(text);
    if is_long_integer(narrow.trim_start_matches('0')) && !cutter.syntax.rules.rounds_integers {
        return TokenKind::Literal(narrow.trim_start_matches('0').into());
    }
    match (parse_number(&narrow), text.strip_prefix([':', '：'])) {
        (Some(number), _) => TokenKind::Number(number),
        (None, Some(name)) => TokenKind::Variable(symbols.intern(name)),
        (None, None) if text.starts_with('？') && text.len() <= 6 && narrowed(text).is_ascii() => {
            TokenKind::Name(symbols.intern(&narrowed(text)))
        }
        (None, None) => TokenKind::Name(symbols.intern(Operator::of_sign(text).map_or(text, |sign| sign.names().0))),
    }
}

pub fn tokenize(items: &[Item], syntax: Syntax, symbols: &mut Symbols, interrupt: &Interrupt) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::with_capacity(items.len());
    // Each open parenthesis, and whether it is a full-width one.
    let mut unclosed: Vec<(usize, bool)> = Vec::new();
    for item in regrouped(items, syntax).iter().take_while(|_| interrupt.tick()) {
        let Some(word) = item.spelling() else {
            let kind = match &item.kind {
                ItemKind::Token(token) => {
                    tokens.push((**token).clone());
                    continue;
                }
                ItemKind::List(group) => TokenKind::List(Rc::clone(group)),
                ItemKind::Atom(Value::Number(number) | Value::Numeral(number)) => TokenKind::Number(number.get()),
                _ => TokenKind::Literal(item.value()),
            };
            tokens.push(Token { starts_line: item.starts_line, ..Token::new(kind, item.span) });
            continue;
        };
        let escapes = has_escaped_spelling(item) && (!syntax.rules.logic_signs || word.contains(['\\', '\n']));
        let cutter = Cutter { syntax, escapes };
        // Text up to `text_end` has only such signs left as `further` finds.
        let (mut at, mut text_end) = (0, 0);
        while at < word.len() && interrupt.tick() {
            let (mut cut, mut length) = (Cut::Text, text_end.max(at) - at);
            if length == 0 {
                (cut, length) = next_piece(word, at, &cutter);
                if cut == Cut::Text && cutter.may_cut_further(&word[at..at + length], symbols) {
                    text_end = at + length;
                }
            }
            if at < text_end {
                let in_wide_parentheses = unclosed.last().is_some_and(|&(_, is_wide)| is_wide);
                (cut, length) = cutter.further(&word[at..text_end], at == 0, in_wide_parentheses);
            }
            let piece = &word[at..at + length];
            let kind = match cut {
                Cut::Infix(Operator::Subtract) if at == 0 && word.len() > piece.len() => TokenKind::Negation,
                Cut::Infix(operator) => TokenKind::Infix(operator),
                Cut::Comma => TokenKind::Comma,
                Cut::Text => classify(piece, &cutter, symbols),
                Cut::Open => {
                    unclosed.push((tokens.len(), !piece.is_ascii()));
                    TokenKind::Open { is_closed: false }
                }
                Cut::Close => {
                    if let Some((open, _)) = unclosed.pop() {
                        tokens[open].kind = TokenKind::Open { is_closed: true };
                    }
                    TokenKind::Close
                }
            };
            tokens.push(Token {
                kind,
                span: item.span.part(at, at + length),
                starts_line: item.starts_line && at == 0,
                is_first_on_line: at == 0 && syntax.rules.bare_branches && item.is_first_on_line(),
                sign: Operator::of_sign(piece),
            });
            at += length;
        }
    }
    tokens
}

/// The list with its words cut as running it would cut them, for `runparse`.
pub fn run_parse(list: &List) -> List {
    let mut pieces = ListBuilder::default();
    for item in list.iter().map(Item::computed) {
        let Some(word) = item.spelling().filter(|word| parse_number(word).is_none()) else {
            pieces.push(item.value().number().map_or_else(|| item.value(), Value::from));
            continue;
        };
        let escapes = has_escaped_spelling(&item);
        let cutter = Cutter { syntax: Dialect::Logo.into(), escapes };
        let mut start = 0;
        // A minus that stood alone would subtract, so it stays joined to what it negates.
        let mut at = usize::from(word.len() > 1 && word.starts_with('-'));
        while at < word.len() {
            at += next_piece(word, at, &cutter).1;
            let piece = &word[std::mem::replace(&mut start, at)..at];
            pieces.push(if escapes { word_value(piece, Span::default()) } else { Word::new(piece).into() });
        }
    }
    pieces.finish(List::EMPTY)
}
