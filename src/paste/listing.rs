//! The grammar of opcode listings: arrays from C, Java or Python, and columns from a spreadsheet.
//!
//! A listing runs to the end of its text, and Logo may stand above it. Its declaration is dropped
//! unread, so only words that cannot be Logo count as one.

use std::ops::Range;

use chumsky::error::Cheap;
use chumsky::prelude::*;
use rustc_hash::FxHashSet;

use super::opcodes::ListingToken::{
    self, Close, Comma, Constructor, Filler, LineComment, LineEnd, Number, Open, Padding,
};
use super::opcodes::{Listing, halts};
use crate::interrupt::Interrupt;
use crate::syntax::{Dialect, Lexeme, is_blank, lex};

/// What a name means in Logo.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NameMeaning {
    Nothing,
    /// A built-in that outputs, and so cannot start a statement.
    Operation,
    /// A built-in that never outputs, with the most inputs that it takes without parentheses.
    PlainCommand(usize),
    /// Any other procedure.
    Command,
}

/// One word of a declaration, such as `static`, `int[]` or `std::vector<int>`.
#[derive(Clone, Copy)]
struct DeclarationWord<'a> {
    name: &'a str,
    /// Whether it has `::`, `<…>` or `*`, none of which can follow a Logo command.
    is_generic: bool,
    is_array: bool,
}

/// What stands before an array, such as `int commands[] =`.
#[derive(Clone)]
struct ArrayDeclaration<'a> {
    terms: Vec<DeclarationWord<'a>>,
    has_equals: bool,
}

type Extra = extra::Err<Cheap>;
type Parsed<'a> = (Option<ArrayDeclaration<'a>>, Vec<(ListingToken, Range<usize>)>);

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "auto", "byte", "char", "const", "constexpr", "double", "export", "final", "float", "int", "let", "local", "long", "mut",
    "private", "protected", "public", "readonly", "short", "signed", "static", "unsigned", "val", "var",
];

fn blanks<'a>() -> impl Parser<'a, &'a str, (), Extra> + Copy {
    any().filter(|&c| c != '\n' && is_blank(c)).repeated()
}

fn term<'a>() -> impl Parser<'a, &'a str, DeclarationWord<'a>, Extra> + Clone {
    let name = text::unicode::ident();
    let within = |marks: &'static str| any().filter(move |&c: &char| c.is_alphanumeric() || marks.contains(c));
    // Generic arguments nest at most four deep here, so that no text can make the parser recurse.
    let arguments = (0..4).fold(empty().filter(|()| false).boxed(), |inner, _| {
        within("_:, []*?").ignored().or(inner).repeated().delimited_by(just('<'), just('>')).boxed()
    });
    let generic = choice((just("::").then(name).ignored(), arguments, blanks().then(one_of("*&")).ignored()));
    let dimension = blanks().then(within("_, ").repeated().delimited_by(just('['), just(']')));
    let owner = just("self.").or(just("this.")).or_not();
    group((owner.ignore_then(name), generic.repeated().count(), dimension.repeated().count())).map(
        |(name, generics, dimensions)| DeclarationWord { name, is_generic: generics > 0, is_array: dimensions > 0 },
    )
}

fn declaration<'a>() -> impl Parser<'a, &'a str, ArrayDeclaration<'a>, Extra> + Clone {
    let terms = term().then_ignore(blanks()).repeated().at_least(1).at_most(8).collect();
    let annotation = just(": ").then(none_of("=\n").repeated().at_most(200));
    let end = just(':').or_not().then(just('=')).to(true).or(just('{').rewind().to(false));
    terms.then_ignore(annotation.or_not()).then(end).map(|(terms, has_equals)| ArrayDeclaration { terms, has_equals })
}

fn token<'a>() -> impl Parser<'a, &'a str, (ListingToken, Range<usize>), Extra> + Clone {
    let digits = text::digits(10);
    // `3-1` and `9x` are not numbers of a listing.
    let more = any().filter(|&c: &char| c.is_alphanumeric() || c == '-' || c == '.');
    let number = group((just('-').or_not(), digits, just('.').then(digits).or_not(), more.not()));
    let name = text::unicode::ident();
    let new = just("new").then(blanks()).then(term().ignored().or(just("[]").or(just("()")).ignored()));
    let method = group((name, just('.'), name, just('(').rewind())).ignored();
    let kotlin = name.filter(|name: &&str| name.ends_with("Of")).then(just('(').rewind()).ignored();
    let go =
        just('[').then(one_of("0123456789.").repeated()).then(just(']')).repeated().at_least(1).then(name).ignored();
    let function = choice((method, kotlin, just("std::").then(term()).ignored(), name.then(just('!')).ignored()));
    let block_comment = any().and_is(just("*/").not()).repeated().delimited_by(just("/*"), just("*/"));
    let line_comment = choice((just(";"), just("#"), just("//"))).then(none_of('\n').repeated());
    choice((
        number.to(Number),
        go.then(just('{').rewind()).to(Constructor),
        one_of("[{(").to(Open),
        one_of("]})").then(just(';').or_not()).to(Close),
        one_of(",，、").to(Comma),
        just('\n').to(LineEnd),
        one_of("\"'“”‘’").ignored().or(block_comment).to(Filler),
        line_comment.to(LineComment),
        choice((just("None"), just("null"), just("NULL"))).to(Padding),
        choice((new.ignored(), function, just('&').ignored())).to(Constructor),
    ))
    .map_with(|token, extra| (token, SimpleSpan::into_range(extra.span())))
    .padded_by(blanks())
    .boxed()
}

fn listing<'a>(interrupt: &'a Interrupt) -> impl Parser<'a, &'a str, Parsed<'a>, Extra> + Clone {
    let preamble = token().filter(|(token, _)| matches!(token, LineEnd | LineComment | Filler));
    let declared = preamble.repeated().ignore_then(blanks()).ignore_then(declaration());
    declared.or_not().then(token().filter(move |_| interrupt.tick()).repeated().collect())
}

impl ArrayDeclaration<'_> {
    /// Whether this declaration cannot be Logo. `has_commas` and `is_braced` describe the array.
    fn is_foreign(&self, has_commas: bool, is_braced: bool, known: &dyn Fn(&str) -> NameMeaning) -> bool {
        let is_marked = self.terms.iter().any(|term| term.is_generic || term.is_array);
        let (first, last) = (self.terms[0], self.terms[self.terms.len() - 1]);
        if !self.has_equals && !is_marked {
            return false;
        }
        if self.terms.len() == 1 {
            return has_commas || known(first.name) == NameMeaning::Nothing;
        }
        let is_lua = first.name == "local" && known(last.name) == NameMeaning::Nothing;
        let starts_logo = matches!(known(first.name), NameMeaning::Command | NameMeaning::PlainCommand(_))
            && !first.is_generic
            && !is_lua;
        let has_type = self.terms[..self.terms.len() - 1].iter().all(|term| KEYWORDS.contains(&term.name));
        !starts_logo && (has_type || is_marked || is_braced && has_commas)
    }
}

/// The kind of place at which a listing may start. The later ones need more evidence that it is not Logo.
#[derive(Clone, Copy, PartialEq, Eq)]
enum StartKind {
    /// The start of the text.
    Top,
    LineStart,
    /// The start of a line, under a command that plainly has all its inputs.
    StatementStart,
    MidLine,
}

/// Whether what was parsed at the start of `text` is a listing rather than Logo.
fn is_listing(
    text: &str,
    parsed: &Parsed<'_>,
    place: StartKind,
    is_entry: bool,
    known: &dyn Fn(&str) -> NameMeaning,
) -> bool {
    let (declaration, tokens) = parsed;
    let has = |wanted| tokens.iter().any(|(token, _)| *token == wanted);
    let opening = tokens.iter().find(|(token, _)| matches!(token, Open | Number));
    let opening = opening.map(|(token, range)| (*token, &text[range.clone()]));
    let is_braced = opening == Some((Open, "{"));
    let has_open = |bracket| tokens.iter().any(|(token, range)| *token == Open && &text[range.clone()] == bracket);
    if !has(Number) || is_entry && (has_open("[") || has_open("(")) {
        return false;
    }
    match (declaration, place) {
        (None, StartKind::Top) => !has(Constructor) || text.trim_start().starts_with("new"),
        // Under a command, `[` may open the list that the command needs.
        (None, StartKind::LineStart) => is_braced && !has(Constructor),
        (None, StartKind::StatementStart) => {
            let is_tuple = opening == Some((Open, "("));
            (is_braced || (is_tuple || has_open("[")) && has(Comma)) && !has(Constructor)
        }
        (None, StartKind::MidLine) => false,
        (Some(declaration), _) => {
            let has_type = declaration.terms.iter().any(|term| term.is_generic || term.is_array);
            let is_evident = declaration.terms.len() > 1 && has_type && has(Comma);
            let is_bracketed = opening.is_some_and(|(token, _)| token == Open);
            (is_bracketed || has(Comma) && place == StartKind::Top)
                && (place != StartKind::MidLine || is_evident)
                && declaration.is_foreign(has(Comma), is_braced, known)
        }
    }
}

fn is_balanced(tokens: &[(ListingToken, Range<usize>)]) -> bool {
    let depth = tokens.iter().try_fold(0_usize, |depth, (token, _)| match token {
        Open => Some(depth + 1),
        Close => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}

/// The procedures that `text` defines, in lower case.
fn defined_procedures(text: &str, interrupt: &Interrupt) -> FxHashSet<String> {
    let (mut procedures, mut previous) = (FxHashSet::default(), "");
    for (lexeme, range) in lex(text, Dialect::Turtle).take_while(|_| interrupt.tick()) {
        if lexeme == Lexeme::Word && previous.eq_ignore_ascii_case("to") {
            procedures.insert(text[range.clone()].to_lowercase());
        }
        previous = &text[range];
    }
    procedures
}

/// How many inputs the last command lacks after `word`, if that is plain without parsing.
fn missing_inputs_after(
    word: &str,
    missing_inputs: Option<usize>,
    known: &dyn Fn(&str) -> NameMeaning,
) -> Option<usize> {
    let is_variable = word.strip_prefix(':').is_some_and(|name| name.chars().all(char::is_alphanumeric));
    let is_number = word.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte));
    if is_variable || is_number || word.starts_with('"') {
        return missing_inputs.map(|count| count.saturating_sub(1));
    }
    match known(word) {
        NameMeaning::PlainCommand(inputs) => Some(inputs),
        _ => word.eq_ignore_ascii_case("end").then_some(0),
    }
}

/// The places outside all brackets where an array may start.
fn possible_starts(text: &str, known: &dyn Fn(&str) -> NameMeaning, interrupt: &Interrupt) -> Vec<(usize, StartKind)> {
    let (mut places, mut depth, mut place, mut missing_inputs) = (Vec::new(), 0_usize, StartKind::LineStart, None);
    for (lexeme, range) in lex(text, Dialect::Turtle).take_while(|_| interrupt.tick()) {
        let word = &text[range.clone()];
        let is_type = || KEYWORDS.contains(&word) || word.contains('<') || text[range.end..].starts_with("[]");
        let may_start = match lexeme {
            Lexeme::Word | Lexeme::OpenArray => place != StartKind::MidLine || is_type(),
            _ => lexeme == Lexeme::OpenList && place == StartKind::StatementStart,
        };
        if may_start && depth == 0 {
            places.push((range.start, place));
        }
        match lexeme {
            Lexeme::Word if depth == 0 => missing_inputs = missing_inputs_after(word, missing_inputs, known),
            Lexeme::OpenList | Lexeme::OpenArray => {
                missing_inputs = missing_inputs.map(|count| count.saturating_sub(usize::from(depth == 0)));
                depth += 1;
            }
            Lexeme::CloseList | Lexeme::CloseArray => depth = depth.saturating_sub(1),
            _ => {}
        }
        place = match lexeme {
            Lexeme::LineEnd if missing_inputs == Some(0) => StartKind::StatementStart,
            Lexeme::LineEnd => StartKind::LineStart,
            _ => StartKind::MidLine,
        };
    }
    places
}

/// The listing that `text` is or ends with. `known` tells which names are procedures. `is_entry` says that the text was
/// typed at a REPL, where `[…]` is always a list.
pub fn find_listing(
    text: &str,
    is_entry: bool,
    known: &dyn Fn(&str) -> NameMeaning,
    interrupt: &Interrupt,
) -> Option<Listing> {
    let may_start_below = text.contains(['=', '{']) || text.contains(['[', '(']) && text.contains([',', '，', '、']);
    let procedures = if may_start_below { defined_procedures(text, interrupt) } else { FxHashSet::default() };
    let known = &|name: &str| {
        if procedures.contains(&name.to_lowercase()) { NameMeaning::Command } else { known(name) }
    };
    let grammar = listing(interrupt);
    let (parsed, rest) = grammar.clone().then(any().repeated().to_slice()).parse(text).into_output()?;
    if is_listing(text, &parsed, StartKind::Top, is_entry, known) {
        let mut tokens = parsed.1;
        if rest.trim().is_empty() && is_balanced(&tokens) {
            return Some(Listing { start: 0, tokens, is_cut_short: false });
        }
        // In `9 * 9` the 9 is no opcode.
        if rest.starts_with(['+', '-', '*', '/', '=', '<', '>']) {
            tokens.pop();
        }
        if halts(text, &tokens) {
            return Some(Listing { start: 0, tokens, is_cut_short: true });
        }
    }
    // An attempt that reads a run of numbers and then fails rules out every start within that run.
    let mut ruled_out = 0;
    let places = if may_start_below { possible_starts(text, known, interrupt) } else { Vec::new() };
    places.into_iter().take_while(|_| interrupt.tick()).find_map(|(start, place)| {
        let tail = Some(&text[start..]).filter(|_| start >= ruled_out)?;
        match grammar.parse(tail).into_result() {
            Ok(parsed) if is_listing(tail, &parsed, place, is_entry, known) && is_balanced(&parsed.1) => {
                return Some(Listing { start, tokens: parsed.1, is_cut_short: false });
            }
            Ok((None, _)) => ruled_out = text.len(),
            Ok(_) => {}
            Err(errors) => {
                let reached = errors.first().map_or(0, |error| error.span().start);
                ruled_out = start + tail[..reached].rfind('\n').unwrap_or(0);
            }
        }
        None
    })
}
