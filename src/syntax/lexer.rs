//! The first cut: text into words, brackets, comments and line ends.

use std::ops::Range;

use logos::Logos;

use super::Dialect;
use crate::value::parse_number;

/// A piece of source text, as an editor would colour it.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(extras = Dialect)]
#[logos(skip r"[\s\u{200B}\u{2060}\u{FEFF}\u{1A}--\n]+")]
#[non_exhaustive]
pub enum Lexeme {
    /// `[`
    #[token("[")]
    OpenList,
    /// `]`
    #[token("]")]
    CloseList,
    /// `{`
    #[token("{")]
    OpenArray,
    /// `}`, with its `@origin`.
    #[regex(r"\}(@-?[0-9]+)?")]
    CloseArray,
    /// The end of a line.
    #[token("\n")]
    LineEnd,
    /// A comment, without its line end.
    #[regex(r";[^\n]*", allow_greedy = true)]
    Comment,
    /// Everything up to the next blank, bracket or comment.
    #[regex(r"[^\s\u{200B}\u{2060}\u{FEFF}\u{1A}\[\]{};]", word)]
    Word,
    /// `~` and the line end that it cancels.
    Continuation,
    /// A word with a `|` that nothing closes.
    OpenBar,
}

pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}' | '\u{2060}' | '\u{FEFF}' | '\u{1A}')
}

/// The length of a `~` and its line end at the start of `text`. Blanks may stand between them.
pub(super) fn continuation(text: &str) -> Option<usize> {
    let after = text.strip_prefix('~')?.trim_start_matches([' ', '\t']);
    (after.is_empty() || after.starts_with('\n')).then(|| text.len() - after.len() + after.len().min(1))
}

fn starts_comment(text: &str) -> bool {
    let hash = text.strip_prefix('#');
    text.starts_with("//") || hash.is_some_and(|after| after.chars().next().is_none_or(is_blank))
}

/// Bars and backslashes nest a word's end in ways that a pattern would hide, so it is walked.
fn word(lexer: &mut logos::Lexer<Lexeme>) -> Lexeme {
    let (source, start) = (lexer.source(), lexer.span().start);
    let text = &source[start..];
    let first_on_line = || {
        let before = source[..start].trim_end_matches(|c| c != '\n' && is_blank(c));
        before.is_empty() || before.ends_with('\n')
    };
    let is_turtle = lexer.extras == Dialect::Turtle;
    let is_comment = text.starts_with("#!") && first_on_line()
        || is_turtle && (starts_comment(text) || text.starts_with('#') && first_on_line());
    let (lexeme, length) = if is_comment {
        (Lexeme::Comment, text.find('\n').unwrap_or(text.len()))
    } else if let Some(length) = continuation(text) {
        (Lexeme::Continuation, length)
    } else {
        word_end(text, is_turtle)
    };
    lexer.bump(length - lexer.span().len());
    lexeme
}

/// Whether a comment ends in `~`, and the next line starts with more of a word.
fn continues_word(comment: &str) -> bool {
    comment.split_once('\n').is_some_and(|(line, next)| line.ends_with('~') && next.starts_with(char::is_alphanumeric))
}

fn word_end(text: &str, is_turtle: bool) -> (Lexeme, usize) {
    let mut characters = text.char_indices();
    let mut barred = false;
    let mut numeric = is_turtle;
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            '|' => barred = !barred,
            _ if barred => {}
            '~' if continuation(&text[at..]).is_some() => {
                characters.find(|&(_, c)| c == '\n');
            }
            ';' if !is_turtle && continues_word(&text[at..]) => drop(characters.find(|&(_, c)| c == '\n')),
            '[' | ']' | '{' | '}' | ';' => return (Lexeme::Word, at),
            '#' | '/' if numeric && starts_comment(&text[at..]) && is_numbers(&text[..at]) => {
                return (Lexeme::Word, at);
            }
            c if is_blank(c) => return (Lexeme::Word, at),
            _ => {}
        }
        numeric &= !matches!(character, '#' | '/');
    }
    (if barred { Lexeme::OpenBar } else { Lexeme::Word }, text.len())
}

/// Whether `text` is one or more numbers with only separators between and around them.
pub fn is_numbers(text: &str) -> bool {
    let pieces = text.split(|c| matches!(c, ',' | '，' | ';') || is_blank(c));
    let mut pieces = pieces.filter(|piece| !piece.is_empty()).peekable();
    pieces.peek().is_some() && pieces.all(|piece| parse_number(piece).is_some())
}

/// Cuts `text` into lexemes with their byte ranges. Blanks are left out. It never fails.
pub fn lex(text: &str, dialect: Dialect) -> impl Iterator<Item = (Lexeme, Range<usize>)> {
    let lexemes = Lexeme::lexer_with_extras(text, dialect).spanned();
    lexemes.map(|(lexeme, range)| (lexeme.unwrap_or(Lexeme::Word), range))
}

/// The characters that a written word stands for: without its bars, backslashes, `~`s and comments.
pub fn unescape(written: &str) -> String {
    let mut text = String::with_capacity(written.len());
    let mut characters = written.char_indices();
    let mut barred = false;
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => text.extend(characters.next().map(|(_, c)| c)),
            '|' => barred = !barred,
            '~' if !barred && written[at..].contains('\n') && continuation(&written[at..]).is_some() => {
                characters.find(|&(_, c)| c == '\n');
            }
            ';' if !barred => drop(characters.find(|&(_, c)| c == '\n')),
            other => text.push(other),
        }
    }
    text
}

pub(super) fn has_escapes(written: &str) -> bool {
    written.bytes().any(|byte| matches!(byte, b'\\' | b'|' | b'\n'))
}
