//! The second cut: the words of a list that is run, into numbers, names and operators.

use std::rc::Rc;

use logos::Logos;

use super::item::{Group, Item, ItemKind, quoted_word, word_value};
use super::lexer::{has_escapes, unescape};
use super::{Dialect, Operator};
use crate::poll::Poll;
use crate::source::Span;
use crate::value::{List, ListBuilder, Symbol, Symbols, Value, Word, parse_number};

#[derive(Clone)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
    pub starts_line: bool,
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

#[derive(Logos, Clone, Copy, PartialEq)]
enum Cut {
    #[token("+", |_| Operator::Add)]
    #[token("-", |_| Operator::Subtract)]
    #[token("*", |_| Operator::Multiply)]
    #[token("/", |_| Operator::Divide)]
    #[token("=", |_| Operator::Equal)]
    #[token("<>", |_| Operator::NotEqual)]
    #[token("<", |_| Operator::Less)]
    #[token(">", |_| Operator::Greater)]
    #[token("<=", |_| Operator::LessOrEqual)]
    #[token(">=", |_| Operator::GreaterOrEqual)]
    Infix(Operator),
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[regex("[,，]")]
    Comma,
    /// Anything else: `piece_length` finds its end.
    #[regex(r"[^-+*/=<>(),，]")]
    Text,
}

/// The length of the quoted word, number or name at the start of `word`.
fn piece_length(word: &str, escapes: bool, dialect: Dialect) -> usize {
    let quoted = word.starts_with('"');
    let mut characters = word.char_indices();
    let mut barred = false;
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' if escapes => drop(characters.next()),
            '|' if escapes => barred = !barred,
            _ if barred => {}
            '(' | ')' => return at,
            _ if quoted => {}
            '+' | '-' if is_exponent_sign(word, at) => {}
            '+' | '-' | '*' | '/' | '=' | '<' | '>' => return at,
            ',' | '，' if dialect == Dialect::Turtle => return at,
            _ => {}
        }
    }
    word.len()
}

fn is_exponent_sign(word: &str, at: usize) -> bool {
    let mantissa = word[..at].strip_suffix(['e', 'E']);
    mantissa.and_then(parse_number).is_some() && word[at + 1..].starts_with(|c: char| c.is_ascii_digit())
}

/// Calls `take` with each piece of a word and its offset. A `-` that starts a longer word negates.
fn cut_word<'a>(word: &'a str, escapes: bool, dialect: Dialect, mut take: impl FnMut(Cut, &'a str, usize)) {
    let mut lexer = Cut::lexer(word);
    // A lone `"|+|` or `"\(` is how programs put an operator into a list that they mean to run.
    if escapes
        && let [Ok(cut @ (Cut::Infix(_) | Cut::Open | Cut::Close))] =
            Cut::lexer(&unescape(word)).collect::<Vec<_>>()[..]
    {
        return take(cut, word, 0);
    }
    while let Some(cut) = lexer.next() {
        let start = lexer.span().start;
        let cut = cut.ok().filter(|&cut| cut != Cut::Comma || dialect == Dialect::Turtle).unwrap_or(Cut::Text);
        if cut == Cut::Text {
            lexer.bump(piece_length(&word[start..], escapes, dialect).saturating_sub(lexer.span().len()));
        }
        take(cut, lexer.slice(), start);
    }
}

fn has_escaped_spelling(item: &Item) -> bool {
    match &item.kind {
        ItemKind::Atom(Value::Word(word)) => word.spelling().is_some(),
        _ => item.spelling().is_some_and(has_escapes),
    }
}

fn classify(piece: &str, escapes: bool, symbols: &mut Symbols) -> TokenKind {
    if let Some(quoted) = piece.strip_prefix('"') {
        return TokenKind::Literal(if escapes || !has_escapes(quoted) { quoted_word(quoted) } else { quoted.into() });
    }
    let text = if escapes { &unescape(piece) } else { piece };
    match (parse_number(text), text.strip_prefix(':')) {
        (Some(number), _) => TokenKind::Number(number),
        (None, Some(name)) => TokenKind::Variable(symbols.intern(name)),
        (None, None) => TokenKind::Name(symbols.intern(text)),
    }
}

pub fn tokenize(items: &[Item], dialect: Dialect, symbols: &mut Symbols, poll: &Poll<'_>) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::with_capacity(items.len());
    let mut unclosed = Vec::new();
    for item in items.iter().take_while(|_| poll.tick()) {
        let Some(word) = item.spelling() else {
            let kind = match &item.kind {
                ItemKind::List(group) => TokenKind::List(Rc::clone(group)),
                ItemKind::Atom(Value::Number(number) | Value::Numeral(number)) => TokenKind::Number(number.get()),
                _ => TokenKind::Literal(item.value()),
            };
            tokens.push(Token { kind, span: item.span, starts_line: item.starts_line });
            continue;
        };
        let escapes = has_escaped_spelling(item);
        cut_word(word, escapes, dialect, |cut, piece, at| {
            let kind = match cut {
                _ if !poll.tick() => return,
                Cut::Infix(Operator::Subtract) if at == 0 && word.len() > piece.len() => TokenKind::Negation,
                Cut::Infix(operator) => TokenKind::Infix(operator),
                Cut::Comma => TokenKind::Comma,
                Cut::Text => classify(piece, escapes, symbols),
                Cut::Open => {
                    unclosed.push(tokens.len());
                    TokenKind::Open { is_closed: false }
                }
                Cut::Close => {
                    if let Some(open) = unclosed.pop() {
                        tokens[open].kind = TokenKind::Open { is_closed: true };
                    }
                    TokenKind::Close
                }
            };
            let span = item.span.part(at, at + piece.len());
            tokens.push(Token { kind, span, starts_line: item.starts_line && at == 0 });
        });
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
        let mut sign = "";
        cut_word(word, escapes, Dialect::Logo, |_, piece, at| {
            // A minus that stood alone would subtract, so it stays joined to what it negates.
            if at == 0 && piece == "-" && word.len() > 1 {
                sign = piece;
                return;
            }
            let piece = format!("{}{piece}", std::mem::take(&mut sign));
            pieces.push(if escapes { word_value(&piece, Span::default()) } else { Word::new(piece).into() });
        });
    }
    pieces.finish(List::EMPTY)
}
