//! Nests lexemes into items, and reports the brackets that do not pair up. Scripts are read here, and so is the data
//! that a program reads as it runs.

use std::ops::Range;
use std::rc::Rc;

use chumsky::prelude::*;
use rustc_hash::FxHashMap;

use super::item::{Group, Item, ItemKind, word_value};
use super::lexer::{Brackets, Lexeme};
use super::{Dialect, Opener, Syntax};
use crate::diagnostic::Problem;
use crate::interrupt::Interrupt;
use crate::limits::MAX_NESTING;
use crate::message::SyntaxMessage;
use crate::source::{Position, Source, Span};
use crate::value::{Array, List, Value};

#[derive(Clone, Copy, PartialEq)]
struct PlacedLexeme {
    lexeme: Lexeme,
    span: Span,
    starts_line: bool,
}

/// What a text holds, which decides how its brackets are read.
#[derive(Clone, Copy, PartialEq)]
pub enum TextKind {
    Script,
    /// A saved workspace, in which lists past the limit on nesting are read as plain data.
    Workspace,
    /// The inside of a list.
    Data,
}

/// The result of reading a text.
pub struct ReadText {
    pub items: Vec<Item>,
    pub problems: Vec<Problem>,
    pub comments: Vec<Span>,
    /// Whether more lines could complete the text.
    pub unfinished: bool,
}

/// Pairs up brackets. It inserts or drops those that do not pair, so that later mistakes are still found.
struct Balancer<'a> {
    source: &'a Source,
    balanced: Vec<PlacedLexeme>,
    open: Vec<PlacedLexeme>,
    problems: Vec<Problem>,
    comments: Vec<Span>,
    /// The lists and arrays past the nesting limit, which were read as plain data, by the start of their spans.
    deep: FxHashMap<u32, Value>,
}

impl Balancer<'_> {
    fn close(&mut self, lexeme: Lexeme, span: Span) {
        self.balanced.push(PlacedLexeme { lexeme, span, starts_line: false });
    }

    /// Reports the brackets that are open, and closes them. `advice` says where a closing bracket belongs.
    fn close_all(&mut self, advice: fn(&'static str) -> SyntaxMessage) {
        let end = self.balanced.last().map(|last| last.span).unwrap_or_default();
        while let Some(opener) = self.open.pop() {
            let (open, close, closer) = match opener.lexeme {
                Lexeme::OpenList => ("[", "]", Lexeme::CloseList),
                _ => ("{", "}", Lexeme::CloseArray),
            };
            let problem = Problem::syntax(opener.span, SyntaxMessage::UnclosedBracket { open });
            let after = &self.source.text[self.source.range(opener.span).end..];
            let line = after.chars().take(500).take_while(|&c| c != '\n');
            let mut comment = line.clone().skip_while(|&c| !matches!(c, ';' | '#'));
            self.problems.push(problem.hint(if comment.any(|c| close.starts_with(c)) {
                SyntaxMessage::BracketInComment { close }
            } else if line.clone().any(|c| c == '】') && self.source.slice(opener.span) == "[" {
                SyntaxMessage::MixedBrackets
            } else {
                advice(close)
            }));
            self.close(closer, Span { start: end.end, ..end });
        }
    }

    fn close_innermost(&mut self, placed: PlacedLexeme) {
        let written = self.source.slice(placed.span).split('@').next().unwrap_or_default();
        let Some(opener) = self.open.pop() else {
            let problem = Problem::syntax(placed.span, SyntaxMessage::StrayBracket { close: written.into() });
            self.problems.push(problem.hint(SyntaxMessage::RemoveBracket));
            return;
        };
        let expected = if opener.lexeme == Lexeme::OpenList { Lexeme::CloseList } else { Lexeme::CloseArray };
        if placed.lexeme != expected && self.problems.len() < 100 {
            let Position { line, column, .. } = self.source.resolve(opener.span).start;
            let opened = self.source.slice(opener.span);
            let message = SyntaxMessage::MismatchedBracket { close: written.into(), open: opened.into(), line, column };
            self.problems.push(Problem::syntax(placed.span, message));
        }
        self.close(expected, placed.span);
    }
}

/// The index of an array's first item, from its closing `}` or `}@0`.
pub fn array_origin(closer: &str) -> i64 {
    closer.strip_prefix("}@").and_then(|origin| origin.parse::<i32>().ok()).map_or(1, i64::from)
}

/// Reads on to the end of a list or array whose opening bracket has been taken, without recursion.
fn read_deep(text: &str, lexemes: impl Iterator<Item = (Lexeme, Range<usize>)>) -> Option<Value> {
    let mut open = vec![Vec::new()];
    for (lexeme, range) in lexemes {
        let value = match lexeme {
            Lexeme::OpenList | Lexeme::OpenArray => {
                open.push(Vec::new());
                continue;
            }
            Lexeme::CloseList => open.pop()?.into_iter().collect(),
            Lexeme::CloseArray => Array::new(open.pop()?, array_origin(&text[range])).into(),
            Lexeme::Word => word_value(&text[range], Span::default()),
            Lexeme::LineEnd | Lexeme::Comment | Lexeme::Continuation | Lexeme::OpenBar => continue,
        };
        match open.last_mut() {
            Some(items) => items.push(value),
            None => return Some(value),
        }
    }
    None
}

/// Lexes and balances a text, and says whether more lines could complete it.
///
/// With `closes_at_end`, an `end` that starts a line closes the brackets that its procedure left open. That is right
/// only for a text that is known to have a mistake.
fn balance<'a>(
    source: &'a Source,
    syntax: Syntax,
    content: TextKind,
    closes_at_end: bool,
    interrupt: &Interrupt,
) -> (Balancer<'a>, bool) {
    let around = if content == TextKind::Data { Brackets::IN_DATA } else { Brackets::default() };
    let (balanced, open, problems, comments, deep) = Default::default();
    let mut balancer = Balancer { source, balanced, open, problems, comments, deep };
    let (mut starts_line, mut continued, mut unfinished) = (true, false, false);
    let mut lexemes = syntax.lex_within(&source.text, around).take_while(|_| interrupt.tick());
    while let Some((lexeme, range)) = lexemes.next() {
        let span = source.span.part(range.start, range.end);
        let text = &source.text[range];
        if closes_at_end && starts_line && syntax.closes(Opener::Chinese, text) {
            balancer.close_all(|close| SyntaxMessage::CloseBeforeEnd { close });
        }
        let placed = PlacedLexeme { lexeme, span, starts_line: starts_line && balancer.open.is_empty() };
        unfinished = lexeme == Lexeme::Continuation;
        match lexeme {
            Lexeme::LineEnd => {
                starts_line |= !std::mem::take(&mut continued);
                continue;
            }
            Lexeme::Comment => {
                continued = text.ends_with('~') && !starts_line;
                balancer.comments.push(span);
                continue;
            }
            Lexeme::Continuation => continue,
            Lexeme::OpenBar => {
                let bar = text.rfind('|').unwrap_or(0);
                let problem = Problem::syntax(span.part(bar, bar + 1), SyntaxMessage::UnclosedBar);
                balancer.problems.push(problem.hint(SyntaxMessage::HowBarsWork));
                balancer.balanced.clear();
                return (balancer, true);
            }
            Lexeme::OpenList | Lexeme::OpenArray if balancer.open.len() >= MAX_NESTING as usize => {
                let Some(value) =
                    (content == TextKind::Workspace).then(|| read_deep(&source.text, &mut lexemes)).flatten()
                else {
                    balancer.problems.push(Problem::too_deep(span));
                    balancer.balanced.clear();
                    return (balancer, false);
                };
                balancer.deep.insert(span.start, value);
                balancer.balanced.push(PlacedLexeme { lexeme: Lexeme::Word, ..placed });
            }
            Lexeme::OpenList | Lexeme::OpenArray => {
                balancer.open.push(placed);
                balancer.balanced.push(placed);
            }
            Lexeme::CloseList | Lexeme::CloseArray => balancer.close_innermost(placed),
            Lexeme::Word => balancer.balanced.push(placed),
        }
        starts_line = false;
    }
    unfinished |= !balancer.open.is_empty();
    balancer.close_all(|close| SyntaxMessage::CloseBeforeProgramEnds { close });
    (balancer, unfinished)
}

fn grammar<'a>(
    source: &'a Rc<Source>,
    deep: &'a FxHashMap<u32, Value>,
    interrupt: &'a Interrupt,
) -> impl Parser<'a, &'a [PlacedLexeme], Vec<Item>> {
    let placed = |lexeme| any().filter(move |placed: &PlacedLexeme| placed.lexeme == lexeme && interrupt.tick());
    let item = |first: PlacedLexeme, last: PlacedLexeme, kind| Item {
        kind,
        span: first.span.to(last.span),
        starts_line: first.starts_line,
    };
    recursive(|items| {
        let word = placed(Lexeme::Word).map(move |word| match deep.get(&word.span.start) {
            Some(data) => item(word, word, Item::computed(data.clone()).kind),
            None => item(word, word, ItemKind::Written(Rc::clone(source))),
        });
        let list = group((placed(Lexeme::OpenList), items.clone(), placed(Lexeme::CloseList)))
            .map(move |(open, items, close)| item(open, close, ItemKind::List(Group::written(items))));
        let array = group((placed(Lexeme::OpenArray), items, placed(Lexeme::CloseArray))).map(
            move |(open, items, close): (_, Vec<_>, PlacedLexeme)| {
                let array = Array::new(items.iter().map(Item::value).collect(), array_origin(source.slice(close.span)));
                item(open, close, ItemKind::Atom(array.into()))
            },
        );
        choice((word, list, array)).repeated().collect().map(|mut items: Vec<Item>| {
            items.shrink_to_fit();
            items
        })
    })
}

/// Reads a text into items. With `lacks_end`, the text is known to have a procedure whose `end` was not found.
pub fn read(
    source: &Rc<Source>,
    syntax: Syntax,
    content: TextKind,
    lacks_end: bool,
    interrupt: &Interrupt,
) -> ReadText {
    let (mut balancer, unfinished) = balance(source, syntax, content, false, interrupt);
    if lacks_end || !balancer.problems.is_empty() {
        (balancer, _) = balance(source, syntax, content, true, interrupt);
    }
    let items = grammar(source, &balancer.deep, interrupt).parse(&balancer.balanced).into_output().unwrap_or_default();
    ReadText { items, problems: balancer.problems, comments: balancer.comments, unfinished }
}

/// Reads text as the inside of a list, for `parse` and `readlist`. There a `;` is no comment.
pub fn read_data(text: &str) -> Result<List, Problem> {
    let mut escaped = false;
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        if character == ';' && !escaped || character == '#' && plain.is_empty() && text.starts_with("#!") {
            plain.push('\\');
        }
        escaped = character == '\\' && !escaped;
        plain.push(character);
    }
    let reading = read(&Source::unplaced(plain), Dialect::Logo.into(), TextKind::Data, false, &Interrupt::never());
    match reading.problems.into_iter().next() {
        Some(problem) => Err(Problem { span: Span::default(), ..problem }),
        None => Ok(reading.items.iter().map(Item::value).collect()),
    }
}

/// A line as one word, for `readword`. Its bars stay in it, and its backslashes escape.
pub fn read_word(line: &str) -> Value {
    let mut characters = line.chars();
    let unescaped =
        std::iter::from_fn(|| characters.next().map(|c| if c == '\\' { characters.next().unwrap_or(c) } else { c }));
    unescaped.collect::<String>().into()
}
